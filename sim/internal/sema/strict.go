package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file refuses code that has a plain meaning here, but that nvcc would not build.

// checkNarrowing judges a fraction that braces put into an integer. g++ refuses that, while device code only gets a warning.
func (c *checker) checkNarrowing(op operand, to *types.Type) {
	if _, constant := op.x.(*ir.Const); !constant || !op.t.IsFloat() || !to.IsInteger() || !op.span.Visible() || c.unevaluated || c.inC(op.span) {
		return
	}
	m := c.errorf(op.span, "%s would lose its fraction as %s, which braces do not allow", op, to.Plain()).
		help("make the variable float, or write a whole number")
	if f := c.body.function; f != nil && !f.onDevice() {
		panic(m)
	}
	c.doubt(false, m)
}

// refuseOnHost is for what g++ refuses, while nvcc only warns of it in code that g++ never sees.
func (c *checker) refuseOnHost(m *mistake) {
	if f := c.body.function; f == nil || f.onHost() || c.unevaluated {
		panic(m)
	}
	c.warn(m)
}

// checkCastKeyword keeps const_cast and reinterpret_cast each to its own job.
func (c *checker) checkCastKeyword(keyword string, op operand, to *types.Type, span source.Span) {
	if op.t == nil || !span.Visible() || to.Kind != types.Pointer || decayed(op.t).Kind != types.Pointer {
		return
	}
	from := decayed(op.t).Elem
	switch {
	case keyword == "reinterpret_cast" && !covers(to.Elem, from):
		panic(c.errorf(span, "reinterpret_cast cannot drop the %sof %s", from.Qualifiers(), op).
			help("cast to %s", types.PointerTo(to.Elem.Qualified(from.Qualifiers()))))
	case keyword == "const_cast" && from.Kind != types.Pointer && !types.Same(from.Plain(), to.Elem.Plain()):
		panic(c.errorf(span, "const_cast changes only const and volatile, so it cannot make %s of %s", to, op).help("use reinterpret_cast"))
	}
}

// checkLoopNames refuses a declaration in a loop's body that repeats one in its head.
func (c *checker) checkLoopNames(body syntax.Stmt) {
	braces, ok := body.(*syntax.Block)
	if !ok || !braces.Span.Visible() || c.inC(braces.Span) {
		return
	}
	for _, s := range braces.Stmts {
		decl, _ := s.(*syntax.DeclStmt)
		if decl == nil {
			continue
		}
		simple, _ := decl.Decl.(*syntax.SimpleDecl)
		for i := 0; simple != nil && i < len(simple.Items); i++ {
			if name := simple.Items[i].Name; name != nil {
				if v, ok := c.scope.names[name.Ident].(*variable); ok {
					c.report(c.errorf(name.Span, "'%s' is already the variable of this loop", v.name).see(v.span, "declared here").help("choose another name"))
				}
			}
		}
	}
}

// checkStaticMember refuses a first value, inside its class, for a static member that may change.
func (c *checker) checkStaticMember(item *syntax.Declarator, t *types.Type) {
	home := c.scope.owner()
	if home.kind == classScope && item.Init != nil && item.Span.Visible() && !item.Specs.Has(syntax.Inline|syntax.Constexpr) && t.Qualifiers()&types.Const == 0 {
		panic(c.errorf(item.Name.Span, "'%s' is static and not const, so it cannot get its first value inside the class", item.Name.Ident).
			help("write inline before it; or leave the value out, and define %s%s after the class", home.prefix, item.Name.Ident))
	}
}
