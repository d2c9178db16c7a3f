package sema

import (
	"slices"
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
		return c.suffixedNumber(x, n)
	case n.LongDouble:
		return c.longLiteral(x, n.Bits)
	}
	op := valueOf(&ir.Const{Node: at(types.Basic(n.Kind), x.Span), Bits: n.Bits})
	op.null = op.isZero() && (x.Kind != token.Char || c.nullIsLoose())
	return op
}

func (c *checker) stringLiteral(x *syntax.StringLiteral) operand {
	elem, data, err := literal.String(x.Pieces)
	if err != nil {
		panic(c.errorf(x.Span, "%v", err))
	}
	op := c.text(types.Basic(elem), data, x.Span)
	if x.Suffix != "" {
		return c.callOverloads(c.literalOperator(x.Suffix, x.Span), []operand{op, valueOf(integer(sizeType, op.t.Len-1, x.Span))}, x.Span)
	}
	return op
}

func (c *checker) literalOperator(suffix string, span source.Span) *callee {
	ident := syntax.LiteralOperator + suffix
	set, ok := c.find(nil, ident, anything).(*overloads)
	if !ok {
		m := c.errorf(span, "nothing gives '%s' a meaning after a number or a string", suffix)
		if suffix[0] != '_' {
			m.help("for the library's suffixes, include their header and write using namespace std::literals; to multiply, write *")
		}
		panic(m)
	}
	return &callee{ident: ident, functions: set.list}
}

// suffixedNumber calls the operator that takes the number's own type, or else its text.
func (c *checker) suffixedNumber(x *syntax.Literal, n literal.Num) operand {
	set, digits := c.literalOperator(n.Suffix, x.Span), strings.TrimSuffix(x.Text, n.Suffix)
	number := valueOf(&ir.Const{Node: at(types.Basic(n.Kind), x.Span), Bits: n.Bits})
	if n.LongDouble {
		long := *x
		long.Text = digits + "L"
		number = c.longLiteral(&long, n.Bits)
	}
	if !slices.ContainsFunc(set.functions, func(f *function) bool { return f.t != nil && f.accepts(1) && !isPointerLike(f.t.Params[0]) }) {
		number = c.text(charType, []byte(digits), x.Span)
	}
	return c.callOverloads(set, []operand{number}, x.Span)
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
	} else if f.closure() != nil {
		text = f.ident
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
				c.scope.set(name, c.newClass(c.scope, name, name, c.unlinked(c.scope, param.Span, param), param.Span).t)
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
