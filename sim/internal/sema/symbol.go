package sema

import (
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// symbols join the declarations of one function or variable in several source
// files, and in the readings of one file for host and for device.
type symbols struct {
	functions map[string]*ir.Func
	globals   map[string]*ir.Global
}

func newSymbols() *symbols { return &symbols{map[string]*ir.Func{}, map[string]*ir.Global{}} }

// symbolOf spells a type so that no other is spelt alike.
func (c *checker) symbolOf(t *types.Type) string {
	var text strings.Builder
	text.WriteString(t.String())
	var classes func(t *types.Type)
	classes = func(t *types.Type) {
		if t.Kind == types.Class && c.classes[t.Record].symbol != t.Record.Name {
			text.WriteString(" " + c.classes[t.Record].symbol)
		}
		if t.Kind == types.Enumeration && (c.enums[t.Enum].private || t.Enum.Name == unnamedEnum) {
			text.WriteString(c.enums[t.Enum].origin)
		}
		if t.Elem != nil {
			classes(t.Elem)
		}
		for _, param := range t.Params {
			classes(param)
		}
	}
	classes(t)
	return text.String()
}

// enclosingSymbol tells apart the types that the instances of one template declare in a scope.
func (c *checker) enclosingSymbol(home *scope) string {
	if home.class != nil {
		return " in " + home.class.symbol
	}
	if f := c.body.function; f != nil && home.kind == blockScope {
		return " in " + c.functionSymbol(f)
	}
	return home.prefix // which in a variable template has its arguments
}

func (c *checker) functionSymbol(f *function) string {
	symbol := f.name()
	if f.owner != nil {
		symbol += fmt.Sprint(" of ", f.owner.symbol, " ", f.quals, f.ref, f.partOf)
	}
	switch {
	case f.pattern == nil:
	case f.bundled():
		symbol += fmt.Sprint(spellArguments(f.args, c.symbolOf), f.pattern.span.Start)
	default: // another source file may declare the template in its own words
		symbol += spellArguments(f.args, c.symbolOf) + c.signatureOf(f.pattern)
	}
	if f.linksByName() {
		symbol = f.ident
	} else if symbol != "main" {
		symbol += c.symbolOf(&types.Type{Kind: types.Function, Elem: voidType, Params: f.t.Params, Variadic: f.t.Variadic})
	}
	if f.private || f.bundled() || f.implicit {
		symbol += fmt.Sprint(" in ", f.unit, f.bundled())
	}
	return symbol
}

func (c *checker) linkFunction(f *function) *ir.Func {
	table := c.onHost
	if f.isKernel() {
		table = c.onDevice
	}
	if f.linksByName() {
		c.byName = append(c.byName, f)
	}
	return intern(table.functions, c.functionSymbol(f))
}

func (c *checker) linkGlobal(home *scope, v *variable, space ir.Space) *ir.Global {
	table, symbol := c.onDevice, home.prefix+v.name
	if space == ir.Host {
		table = c.onHost
	}
	isConst := v.t.Qualifiers()&types.Const != 0 && v.flags&syntax.Extern == 0 && !c.inC(v.span)
	switch {
	case home.kind == blockScope && (v.flags&syntax.Extern == 0 || space == ir.DynamicShared):
		return &ir.Global{}
	case home.kind == classScope:
		symbol = home.class.symbol + "::" + v.name
	case home.kind == blockScope:
	case home.private || v.flags&syntax.Static != 0 || isConst || space == ir.DynamicShared:
		symbol += fmt.Sprint(" in ", c.unit)
	}
	return intern(table.globals, symbol)
}

func intern[T any](table map[string]*T, symbol string) *T {
	if table[symbol] == nil {
		table[symbol] = new(T)
	}
	return table[symbol]
}
