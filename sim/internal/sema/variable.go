package sema

import (
	"cmp"
	endian "encoding/binary"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

const memorySpaces = syntax.Device | syntax.Shared | syntax.Constant | syntax.Managed

type variable struct {
	name, prefix string
	span         source.Span
	t            *types.Type // as declared, so perhaps a reference
	flags        syntax.Flags
	// A variable is a local of some body, or a global.
	local  *ir.Local
	body   *body
	global *ir.Global
	// known is the value of a constant, which is used without reading memory.
	known *ir.Const
	// register is set for threadIdx and its kin.
	register *ir.Register
	defined  bool
	unit     int
	// owner and access are set for a static member.
	owner  *class
	access syntax.Access
	// declared is what decltype gives for a name that stands for a field or a part. copied marks a lambda's own copy.
	declared *types.Type
	copied   bool
}

// storage is the place that holds the variable, which for a reference is a pointer.
func (v *variable) storage(span source.Span) ir.Expr {
	if v.local != nil {
		return localRef(v.local, span)
	}
	return &ir.GlobalRef{Node: at(stored(v.t), span), Global: v.global}
}

// uncaptured is a local constant as a lambda sees it. Its value needs no capture, and its address is that of a copy.
func (v *variable) uncaptured(span source.Span) operand {
	data := endian.LittleEndian.AppendUint64(nil, v.known.Bits)[:v.t.Size()]
	op := objectAt(globalRef(&ir.Global{Name: v.name, Span: v.span, Type: v.t, Align: v.t.Align(), Space: ir.Literal, Data: data}, span))
	op.short = constantAt(v.known, span)
	return op
}

// use is the operand that names a variable.
func (c *checker) use(v *variable, span source.Span) (op operand) {
	c.checkAccess(v.owner, v.access, v.name, span)
	switch {
	case v.register != nil:
		op = c.registerValue(v, span)
	case v.local != nil && v.body != c.body && !c.unevaluated && v.known != nil:
		op = v.uncaptured(span)
	case v.local != nil && v.body != c.body && !c.unevaluated && c.body.function.closure() != nil:
		panic(c.errorf(span, "the lambda uses '%s', but does not capture it", v.name).see(c.body.function.span, "its captures").
			help("put %s between its brackets, or write [=] to copy all that it uses", v.name))
	case v.local != nil && v.body != c.body && !c.unevaluated:
		panic(c.errorf(span, "'%s' is a local variable of another function, so it cannot be used here", v.name))
	case v.t.IsReference():
		op = referent(load(v.storage(span)), referenceTo(v.t.Elem), span)
	case v.local != nil && (v.local.Indirect || v.local == v.body.result):
		op = objectAt(deref(cast(load(v.storage(span)), types.PointerTo(v.t)), span))
	default:
		if op = objectAt(v.storage(span)); v.known != nil {
			op.short = constantAt(v.known, span)
		}
	}
	op.variable, op.declared = v, cmp.Or(v.declared, v.t)
	return op
}

// declareVariable declares a variable. For a local, it returns its initialisation.
func (c *checker) declareVariable(item *syntax.Declarator, access syntax.Access) ir.Expr {
	if item.Bindings != nil && (c.scope.owner().kind != blockScope || item.Specs.Has(syntax.Static)) {
		panic(c.unsupported(item.Span, "a structured binding that is not local"))
	}
	if c.scope.owner().kind != blockScope {
		c.declareGlobal(item, access)
		return nil
	}
	if item.Name.Qualified() {
		panic(c.errorf(item.Name.Span, "'%s' cannot be declared inside a function", excerpt(item.Name.Span)))
	}
	if item.Specs.Has(syntax.Static|syntax.Extern|memorySpaces) || item.Specs.Has(syntax.Constexpr) && !c.declaresScalar(item) {
		return c.declareGlobal(item, access)
	}
	return c.full(func() ir.Expr {
		var v *variable
		t, init := c.variableType(item, func(t *types.Type) { v = c.introduceLocal(item, t) })
		return effects(item.Span, c.initialiseLocal(v, t, init, item.Specs), c.bindParts(v, item.Bindings))
	})
}

// declaresScalar tells a constexpr number, which stays a local, from a table or a struct.
func (c *checker) declaresScalar(item *syntax.Declarator) (scalar bool) {
	c.rehearse(func() {
		c.scope = c.scope.child(blockScope)
		if hasAuto(item.Type) || c.bareTemplate(item.Type) != nil {
			t, _ := c.variableType(item, func(*types.Type) {})
			scalar = t.IsScalar()
		} else {
			scalar = c.typeOf(item.Type).IsScalar()
		}
	})
	return scalar
}

// variableType finds a variable's type and checks its initialiser. It calls
// declare as early as it can, since "p = malloc(sizeof *p)" uses the name.
func (c *checker) variableType(item *syntax.Declarator, declare func(*types.Type)) (t *types.Type, init *initializer) {
	qualify := func(t *types.Type) *types.Type {
		if item.Specs.Has(syntax.Constexpr) {
			return t.Qualified(types.Const)
		}
		return t
	}
	if hasAuto(item.Type) && item.Init != nil {
		init = c.initializer(item.Init)
		if init.form == syntax.BraceForm && len(init.args[0].list.items) == 1 {
			init.args[0], init.form = init.args[0].list.items[0].operand, syntax.ParenForm
		}
		if len(init.args) != 1 {
			panic(c.errorf(item.Init.Span, "'auto' needs exactly one value to take its type from"))
		}
		if t = qualify(c.deduceAuto(item.Type, item.Init.Args[0], init.args[0])); item.Bindings != nil && init.args[0].is(types.Array) {
			t = c.copiedArray(t, &init.args[0])
		}
		declare(t)
		return t, init
	}
	if c.bareTemplate(item.Type) != nil {
		init = c.initializer(item.Init)
		t = qualify(c.initialisedType(item.Type, init))
		declare(t)
		return t, init
	}
	t = qualify(c.typeOf(item.Type))
	declare(t)
	if init = c.initializer(item.Init); isUnsized(t) && init != nil {
		t = c.sizeFromInitializer(t, init)
	}
	return t, init
}

func (c *checker) newLocal(name string, t *types.Type, span source.Span) *variable {
	local := &ir.Local{Name: name, Type: stored(t), Align: stored(t).Align(), Span: span, Indirect: t.IsReference()}
	if block := c.body.block; block != nil && span.File == block.span.File {
		local.Scope = source.Span{File: span.File, Start: span.Start, End: max(block.span.End, span.End)}
	}
	return &variable{name: name, span: span, t: t, local: local, body: c.body}
}

func (c *checker) introduceLocal(item *syntax.Declarator, t *types.Type) *variable {
	v := c.newLocal(item.Name.Ident, t, item.Name.Span)
	c.introduce(c.scope, v.name, v, v.span)
	return v
}

func (c *checker) initialiseLocal(v *variable, t *types.Type, init *initializer, specs syntax.Specs) (x ir.Expr) {
	c.checkVariable(v, t, init)
	local, block := v.local, c.body.block
	v.t, local.Type = t, stored(t)
	local.Align = c.alignment(specs, local.Type.Align())
	place := v.storage(v.span)
	switch {
	case c.buildsResult(v):
		v.local = c.body.result
		x = c.initialise(c.resultPlace(v.span), t, init)
		c.ifThrown(c.resultPlace(v.span))
		return x
	case isVariable(t):
		local.Type, local.Align, local.Indirect = types.PointerTo(t.Innermost()), 8, true
		x = assign(v.storage(v.span), &ir.Alloca{Node: at(local.Type, v.span), Name: v.name, Bytes: sizeOf(t, v.span)})
		place = c.use(v, v.span).x
		x = effects(v.span, x, c.initialise(place, t, init))
	case t.IsReference():
		op := c.soleValue(t, init)
		c.extendOwner(op)
		x = assign(place, c.bind(op, t, "", c.extendLifetime))
	default:
		x = c.initialise(place, t, init)
		if first, ok := x.(*ir.Assign); ok && t.IsScalar() && t.Quals == types.Const {
			if v.known = c.knownValue(first.Value, specs, v.name); v.known != nil {
				x = assign(place, v.known)
			}
		}
	}
	block.locals = append(block.locals, local)
	cleanup := c.destroy(place)
	if c.atBlockEnd(cleanup); x != nil || cleanup != nil {
		c.body.live = &liveVariable{v, c.body.live, cleanup != nil}
	}
	return x
}

// knownValue is the value of a const number, if its initialiser is constant.
func (c *checker) knownValue(x ir.Expr, specs syntax.Specs, name string) *ir.Const {
	if x.Type().Kind == types.Pointer {
		return nil
	}
	if specs.Has(syntax.Constexpr) {
		return c.mustEvaluate(x, "the value of '"+name+"'")
	}
	if known, ok := c.evaluate(x); ok {
		return known
	}
	return nil
}

func (c *checker) checkVariable(v *variable, t *types.Type, init *initializer) {
	switch {
	case isUnsized(t) && v.flags&syntax.Shared != 0:
		panic(c.errorf(v.span, "the array '%s' needs a size", v.name).help("write it between the brackets, or write extern __shared__ to have the launch give it"))
	case isUnsized(t):
		panic(c.errorf(v.span, "the array '%s' needs a size", v.name).help("write it between the brackets, or give the elements in braces"))
	case init == nil && t.IsReference():
		panic(c.errorf(v.span, "the reference '%s' must be given something to refer to", v.name))
	case init == nil && t.Innermost().IsScalar() && t.Qualifiers()&types.Const != 0 && v.flags&memorySpaces == 0 && !c.inC(v.span):
		panic(c.errorf(v.span, "'%s' is const, so it must get its value where it is declared", v.name))
	}
	c.requireConcrete(t, v.span)
}
