package sema

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// A symbol joins the declarations of one entity in several source files, and in the readings
// of one file for host and for device. No two entities have the same one. It is made only of
// other symbols and of identifiers, never of the names that messages show, which leave things out.
// What has no linkage is known by its identity: see unlinked.

type symbols struct {
	functions map[string]*ir.Func
	globals   map[string]*ir.Global
}

func newSymbols() *symbols { return &symbols{map[string]*ir.Func{}, map[string]*ir.Global{}} }

// onlyIn ends the symbol of what no other source file can name.
func onlyIn(unit int) string { return " in " + strconv.Itoa(unit) }

// typeSymbol is the symbol of a type.
func (c *checker) typeSymbol(t *types.Type) string {
	var text strings.Builder
	c.writeType(&text, t)
	return text.String()
}

func (c *checker) writeType(text *strings.Builder, t *types.Type) {
	text.WriteByte('A' + byte(t.Kind))
	text.WriteByte('0' + byte(t.Quals))
	switch t.Kind {
	case types.Class, types.MemberPointer:
		text.WriteString(c.classes[t.Record].scope.symbol)
	case types.Enumeration:
		text.WriteString(c.enums[t.Enum].symbol)
	case types.Array:
		text.WriteString(strconv.FormatInt(t.Len, 10))
	case types.Function:
		c.writeParameters(text, t)
	}
	if t.Elem != nil {
		c.writeType(text, t.Elem)
	}
}

func (c *checker) writeParameters(text *strings.Builder, t *types.Type) {
	text.WriteByte('(')
	for _, param := range t.Params {
		c.writeType(text, param)
		text.WriteByte(',')
	}
	if t.Variadic {
		text.WriteString("...")
	}
	text.WriteByte(')')
}

// argumentsSymbol is the symbol of a template's arguments.
func (c *checker) argumentsSymbol(args []entity) string {
	var text strings.Builder
	for _, arg := range args {
		switch arg := arg.(type) {
		case *types.Type:
			c.writeType(&text, arg)
		case pack:
			text.WriteString(c.argumentsSymbol(arg))
		case *template:
			text.WriteString(arg.symbol)
		case *variable:
			text.WriteString(c.targetSymbol(arg.global))
		case constant:
			if arg.ownType {
				c.writeType(&text, arg.x.Type())
			}
			if target := arg.target(); target != nil {
				text.WriteString("&" + c.targetSymbol(target))
			} else {
				text.WriteString("=" + arg.String())
			}
		}
		text.WriteByte(',')
	}
	return "<" + bounded(text.String()) + ">"
}

// targetSymbol is the symbol of the function or the global that a template's argument stands for.
func (c *checker) targetSymbol(target any) string {
	if symbol, ok := c.linked[target]; ok {
		return symbol
	}
	if fn, ok := target.(*ir.Func); ok { // one that only forwards its call
		return c.numbered(fn.Name, fn) + onlyIn(c.unit)
	}
	g := target.(*ir.Global)
	return c.numbered(g.Name+placeSymbol(g.Span), g) + onlyIn(c.unit)
}

// unlinked is the symbol of a type that is local or has no name, and that is declared in s. Another
// reading of the same text gives it the same one, so a kernel can be an instance for a lambda.
func (c *checker) unlinked(s *scope, span source.Span, identity any) string {
	var bound strings.Builder
	for ; s.kind == bindingScope; s = s.parent {
		bound.WriteString(c.argumentsSymbol(s.args))
	}
	around := s.symbol
	_, isLambda := identity.(*syntax.Lambda)
	switch {
	case s.kind == blockScope && c.body.function != nil:
		around = c.functionSymbol(c.body.function)
	case s.kind != namespaceScope || !span.Visible():
	case c.holder == nil && isLambda, c.holder != nil && (c.holder.Specs.Has(syntax.Static) || !c.holder.Specs.Has(syntax.Inline|syntax.Extern)):
		around += onlyIn(c.unit)
	}
	if around += bound.String() + placeSymbol(span); c.expansion != nil {
		around += "." + strconv.Itoa(c.expansion.index)
	}
	return c.numbered(around, identity) + "::"
}

func placeSymbol(span source.Span) string {
	if span.File == nil {
		return "@"
	}
	return "@" + span.File.Name + ":" + strconv.Itoa(int(span.Start))
}

// namesake is a description that may fit several things, in the reading of one source file that has this root.
type namesake struct {
	root        *scope
	description string
}

// numbered tells apart the things that one description fits, as all that a macro makes has one place.
func (c *checker) numbered(description string, identity any) string {
	key := namesake{c.scope.root(), bounded(description)}
	if c.namesakes[key] == nil {
		c.namesakes[key] = map[any]int{}
	}
	numbers := c.namesakes[key]
	if numbers[identity] == 0 {
		numbers[identity] = len(numbers) + 1
	}
	return key.description + "#" + strconv.Itoa(numbers[identity])
}

// tagSymbol is the symbol of a class or an enum that is declared in home, perhaps with no name.
func (c *checker) tagSymbol(home *scope, ident string, span source.Span, identity any) string {
	if ident == "" || home.owner().kind == blockScope {
		return c.unlinked(home, span, identity)
	}
	return home.symbol + ident + "::"
}

func (c *checker) functionSymbol(f *function) string {
	var text strings.Builder
	if f.linksByName() || f.ident == "main" && f.owner == nil && f.namespace == "" {
		text.WriteString(f.ident)
	} else {
		if f.owner == nil {
			text.WriteString(f.namespace + f.ident)
		} else {
			fmt.Fprint(&text, f.owner.scope.symbol, f.ident, " ", f.quals, f.ref, f.partOf)
		}
		if f.ident == syntax.Conversion && !hasAuto(f.decl.Name.Type) {
			c.writeType(&text, f.t.Elem)
		}
		switch {
		case f.pattern == nil:
		case f.bundled():
			text.WriteString(c.argumentsSymbol(f.args) + placeSymbol(f.pattern.span))
		default: // another source file may declare the template in its own words
			text.WriteString(c.argumentsSymbol(f.args) + c.signatureOf(f.pattern))
		}
		c.writeParameters(&text, f.t)
	}
	if f.bundled() {
		text.WriteString(" bundled")
	}
	if f.bundled() || f.private && f.owner == nil { // the symbol of a class says who can see it
		text.WriteString(onlyIn(f.unit))
	}
	return text.String()
}

func (c *checker) linkFunction(f *function) *ir.Func {
	table := c.onHost
	if f.isKernel() {
		table = c.onDevice
	}
	if f.linksByName() {
		c.byName = append(c.byName, f)
	}
	symbol := c.functionSymbol(f)
	fn := intern(table.functions, symbol)
	c.linked[fn] = symbol
	return fn
}

// refuseClash stops two bodies in one source file from passing for one, should their symbols ever be the same.
func (c *checker) refuseClash(f, other *function) {
	if f.implicit || other.implicit || !f.hasBody() || !other.hasBody() || f.decl.Body == other.decl.Body || f.scope.root() != other.scope.root() {
		return
	}
	if f.linksByName() {
		panic(c.errorf(f.span, "%s is defined twice", f).see(other.span, "the first definition").
			help(`extern "C" makes one function of all that have a name: rename one of them`))
	}
	panic(c.unsupported(f.span, "telling "+f.String()+" from another function that is spelt like it").
		see(other.span, "the other").help("rename one of them"))
}

func (c *checker) linkGlobal(home *scope, v *variable, space ir.Space) *ir.Global {
	table, symbol := c.onDevice, home.symbol+v.name
	if space == ir.Host {
		table = c.onHost
	}
	isConst := v.t.Qualifiers()&types.Const != 0 && v.flags&syntax.Extern == 0 && !c.inC(v.span)
	switch {
	case home.kind == blockScope && (v.flags&syntax.Extern == 0 || space == ir.DynamicShared):
		return c.linkStatic(v)
	case home.kind == blockScope:
		symbol = home.namespace().symbol + v.name
	case home.kind == classScope:
	case v.flags&syntax.Static != 0 || isConst || space == ir.DynamicShared:
		symbol += onlyIn(c.unit)
	}
	g := intern(table.globals, symbol)
	c.linked[g] = symbol
	return g
}

// linkStatic gives a function's own variable. It needs a symbol only if the body may be checked again, for its auto result.
func (c *checker) linkStatic(v *variable) *ir.Global {
	if !c.body.deduces {
		return &ir.Global{}
	}
	symbol := c.numbered(c.functionSymbol(c.body.function)+v.name+placeSymbol(v.span), c.holder)
	if c.body.function.ir.Body == nil {
		delete(c.onHost.globals, symbol) // a rehearsal may have declared it
	}
	return intern(c.onHost.globals, symbol)
}

func intern[T any](table map[string]*T, symbol string) *T {
	if table[symbol] == nil {
		table[symbol] = new(T)
	}
	return table[symbol]
}
