package sema

import (
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/hint"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/literal"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/token"
	"github.com/warpglass/warpglass/sim/internal/types"
)

func (c *checker) literal(x *syntax.Literal) operand {
	var n literal.Num
	var err error
	switch {
	case x.Kind == token.Number:
		n, err = literal.Number(x.Text)
	case x.Kind == token.Char:
		n.Kind, n.Bits, err = literal.Char(x.Text)
	case x.Text == "nullptr":
		n.Kind = types.Nullptr
	case x.Text == "__null":
		n.Kind = types.Long
	default:
		return valueOf(truth(x.Text == "true", x.Span))
	}
	switch {
	case err != nil:
		panic(c.errorf(x.Span, "%v", err))
	case n.Suffix != "":
		panic(c.unsupported(x.Span, "user-defined literals"))
	case n.LongDouble:
		return c.longLiteral(x, n.Bits)
	}
	return valueOf(&ir.Const{Node: at(types.Basic(n.Kind), x.Span), Bits: n.Bits})
}

func (c *checker) stringLiteral(x *syntax.StringLiteral) operand {
	elem, data, err := literal.String(x.Pieces)
	if err != nil {
		panic(c.errorf(x.Span, "%v", err))
	}
	return c.text(types.Basic(elem), data, x.Span)
}

// text is a string literal. Equal ones share their memory, as under g++.
func (c *checker) text(elem *types.Type, data []byte, span source.Span) operand {
	key := elem.String() + ":" + string(data)
	g := c.strings[key]
	if g == nil {
		t := types.ArrayOf(elem.Qualified(types.Const), int64(len(data))/elem.Size()+1)
		g = &ir.Global{Name: hint.Shorten(strconv.Quote(string(data))), Span: span, Type: t, Align: t.Align(), Space: ir.Literal, Data: data}
		c.strings[key] = g
	}
	op := objectAt(globalRef(g, span))
	op.text = true
	return op
}

// functionName is __func__ or one of its kin.
func (c *checker) functionName(name *syntax.Name) (op operand, ok bool) {
	pretty := name.Ident == "__PRETTY_FUNCTION__"
	if !pretty && name.Ident != "__func__" && name.Ident != "__FUNCTION__" {
		return op, false
	}
	text := ""
	if f := c.body.function; f != nil && pretty {
		text = c.signature(f)
	} else if f != nil {
		plain := *f
		plain.pattern = nil
		text = strings.TrimPrefix(plain.name(), plain.qualification())
	}
	return c.text(charType, []byte(text), name.Span), true
}

// signature is the function as g++ prints it, which is what a failed assert shows.
func (c *checker) signature(f *function) string {
	spell := func(t *types.Type) string { return strings.NewReplacer(" *", "*", " &", "&").Replace(t.String()) }
	shown, with := *f, ""
	if tmpl := f.pattern; tmpl != nil { // it shows the template's own words, and then what they stand for
		defer c.detach(f.scope.child(bindingScope))()
		var bindings []string
		for i, param := range tmpl.head {
			arg, name := spellArguments(f.args[i:i+1], spell), param.Name
			if param.Type != nil {
				name = excerpt(param.Span)
			} else if !param.Pack {
				c.scope.set(name, c.newClass(c.scope, name, name, param.Span).t)
			}
			bindings = append(bindings, name+" = "+arg[1:len(arg)-1])
		}
		c.muted = true
		c.try(func() { shown.t, _ = c.functionType(f.syntax()) })
		shown.pattern, with = nil, " [with "+strings.Join(bindings, "; ")+"]"
	}
	var params []string
	for _, t := range shown.t.Params {
		params = append(params, spell(t))
	}
	text := shown.name() + "(" + strings.Join(params, ", ") + ")"
	if shown.t.Elem != nil && f.ident != syntax.Constructor && f.ident != syntax.Destructor {
		text = spell(shown.t.Elem) + " " + text
	}
	return strings.TrimSpace(text+" "+f.quals.String()) + with
}
