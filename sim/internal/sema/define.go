package sema

import (
	"cmp"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// A function's IR parameters are, in order: where to build a class result, the
// object, the declared parameters, and the slots of any further arguments.

// body is the state of the function being checked.
type body struct {
	function *function
	// this is the pointer to the object, and must be pure.
	this ir.Expr
	// building is the part that a constructor or a destructor is for.
	building        *part
	result, varargs *ir.Local
	// returned is the variable that is built straight in the result.
	returned string
	// returns is set once a return statement, or a way never to return, is seen.
	returns bool
	// deduces is set if the result is auto.
	deduces bool
	// broken is set if code was left out for an error that adds nothing to those already reported.
	broken bool
	block  *block
	jumps
	// setup and temporaries belong to the full expression being checked.
	setup, temporaries []ir.Expr
}

func pointerLocal(name string, to *types.Type, span source.Span) *ir.Local {
	return &ir.Local{Name: name, Type: types.PointerTo(to), Align: 8, Span: span}
}

// passed is the IR type of a parameter.
func (c *checker) passed(t *types.Type) *types.Type {
	if cl := c.classOf(t); cl != nil && !cl.byBytes() {
		return types.PointerTo(t)
	}
	return stored(t)
}

// returned is the IR type of a result.
func returned(t *types.Type) *types.Type {
	if t.Kind == types.Class {
		return voidType
	}
	return stored(t)
}

// lower is the IR function for f. Its body comes when it is defined.
func (c *checker) lower(f *function) *ir.Func {
	if f.ir != nil {
		return f.ir
	}
	f.ir = c.linkFunction(f)
	if other := c.functions[f.ir]; other != nil {
		if f.lazy && f.hasBody() && !other.hasBody() { // only this source file has the template's definition
			c.functions[f.ir] = f
		}
		return f.ir
	}
	c.functions[f.ir] = f
	*f.ir = ir.Func{Name: f.name(), Span: f.span, Kernel: f.isKernel(), Library: f.bundled() || f.implicit, Result: voidType}
	if f.bundled() && !f.hasBody() {
		f.ir.Builtin, f.ir.Variadic, f.ir.Result = f.ident, f.t.Variadic, returned(f.t.Elem)
		if f.t.Elem.Kind == types.Class {
			f.ir.Params = append(f.ir.Params, pointerLocal("", f.t.Elem, f.span))
		}
		for _, t := range f.t.Params {
			f.ir.Params = append(f.ir.Params, &ir.Local{Type: c.passed(t), Align: t.Align()})
		}
	}
	return f.ir
}

// define checks a function's body, if it has one that is not checked yet.
func (c *checker) define(f *function) {
	if f.state != unchecked || !f.hasBody() {
		return
	}
	fn := c.lower(f)
	if !c.guard(func() { c.refuseClash(f, c.functions[fn]) }) {
		f.state = failed
		return
	}
	repeatable := f.lazy || f.flags&syntax.Inline != 0
	// An auto result takes checking again, since each source file has its own types.
	if other := c.functions[fn]; (fn.Body != nil || other.state == failed) && (f.t.Elem != nil || !repeatable) {
		if f.state = checked; other.unit != f.unit && !repeatable {
			c.report(c.definedTwice(f, other))
		}
		return
	}
	if first := *fn; first.Body != nil { // calls may have been followed from that body already
		defer func() { *fn = first }()
	}
	c.functions[fn], f.state = f, checking
	defer c.detach(f.scope.child(blockScope))()
	if f.lazy && f.span.Visible() {
		c.origin = &diag.Related{Place: c.blame.Place(), Message: f.name() + " is used here"}
	}
	c.lazy, c.unit = f.lazy, f.unit
	before := len(c.errors)
	if !c.guard(func() { c.deepen(f.span); c.checkBody(f) }) || len(c.errors) > before || c.body.broken {
		f.state = failed
		return
	}
	f.state = checked
}

func (c *checker) checkBody(f *function) {
	b, fn := c.body, f.ir
	b.function, b.result, b.deduces = f, pointerLocal("", voidType, f.span), f.t.Elem == nil
	code, whole := &syntax.Block{}, f.span
	if !f.implicit {
		code, whole = f.decl.Body, f.span.To(f.decl.Body.Span)
		if t := f.t.Elem; t == nil || t.Kind == types.Class {
			b.returned = soleResult(code)
		}
	}
	if f.t.Elem != nil && f.t.Elem.Kind == types.Class {
		c.requireComplete(f.t.Elem, f.span)
	}
	var params []*ir.Local
	var object ir.Expr
	if f.hasThis() {
		this := pointerLocal("this", f.owner.t.Qualified(f.quals), f.span)
		this.Scope, params, b.this = whole, append(params, this), load(localRef(this, f.span))
		object = deref(b.this, f.span)
	}
	if f.ident == syntax.Constructor || f.ident == syntax.Destructor {
		b.building = cmp.Or(f.part, f.owner.whole())
	}
	block := c.inBlock(whole, func() {
		if f.closure() != nil {
			params[0].Name = ""
			c.openClosure(f.owner, object)
		}
		c.step(source.Span{}, func() ir.Expr { params = append(params, c.declareParameters(f)...); return nil })
		switch role := f.role(); {
		case f.implicit && role != defaultConstructor && role != destructor:
			from := deref(load(localRef(params[1], f.span)), f.span)
			if c.step(source.Span{}, func() ir.Expr { return c.memberwise(f, object, from) }); f.ident == assignment {
				c.emit(&ir.Return{X: b.this})
			}
		case f.implicit && role == defaultConstructor:
			c.initialiseParts(f.owner, object, nil)
		case f.ident == syntax.Constructor:
			c.initialiseParts(f.owner, object, f.decl.MemberInits)
		case role == destructor:
			c.step(source.Span{}, func() ir.Expr { return c.setTables(b.building, object) })
			c.atBlockEnd(c.destroyParts(f.owner, object))
		}
		c.statements(code.Stmts)
	})
	c.checkGotos()
	if f.t.Elem == nil {
		f.t.Elem = voidType
	}
	if !b.returns && f.t.Elem.Kind != types.Void && !f.implicit && f.span.Visible() && f.name() != "main" && len(c.errors) == 0 {
		c.warn(c.errorf(f.span, "%s should return %s, but has no return statement", f.name(), f.t.Elem).
			help("add one, or make it void; on real hardware its caller gets garbage, or crashes"))
	}
	if f.t.Elem.Kind == types.Class {
		b.result.Type = types.PointerTo(f.t.Elem)
		params = slices.Insert(params, 0, b.result)
	}
	fn.Span, fn.End, fn.Params, fn.Result, fn.Body = f.span, code.End, params, returned(f.t.Elem), block
	fn.NoThrow = !f.implicit && f.span.Visible() && c.isNoexcept(f)
	fn.NoInline = f.flags&syntax.NoInline != 0
	if !f.implicit && f.decl.Specs.LaunchBounds != nil {
		fn.MaxThreads = int(c.integerConstant(f.decl.Specs.LaunchBounds, "a launch bound").Bits)
	}
}

func (c *checker) declareParameters(f *function) (locals []*ir.Local) {
	declare := func(p parameter) *variable {
		if !isVariable(withoutPointer(p.t)) {
			p.t = f.t.Params[len(locals)].Qualified(p.t.Quals) // long double would read differently here
		}
		c.requireComplete(p.t, p.Span)
		v := c.newLocal(p.Name, p.t, p.NameSpan)
		if passed := c.passed(p.t); passed.Kind != p.t.Kind && !f.isKernel() {
			v.local.Type, v.local.Align, v.local.Indirect = passed, 8, true
		}
		locals = append(locals, v.local)
		return v
	}
	if f.implicit {
		for _, t := range f.t.Params {
			declare(parameter{&syntax.Param{}, t})
		}
		return locals
	}
	c.parameters(f.syntax(), declare)
	if f.t.Variadic {
		c.body.varargs = pointerLocal("", charType, f.span)
		locals = append(locals, c.body.varargs)
	}
	return locals
}
