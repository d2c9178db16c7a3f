package sema

import (
	"github.com/warpglass/warpglass/sim/internal/consteval"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

var registers = map[string]ir.Register{
	"threadIdx": ir.ThreadIdx, "blockIdx": ir.BlockIdx, "blockDim": ir.BlockDim, "gridDim": ir.GridDim,
}

// declareGlobal declares a variable that outlives calls. For a static inside a
// function, it returns the code that initialises it on first use.
func (c *checker) declareGlobal(item *syntax.Declarator, access syntax.Access) ir.Expr {
	home := c.scope.owner()
	defer c.enter(c.scope)()
	if c.holder = item; item.Name.Qualified() {
		home = c.qualifier(item.Name)
		c.scope = c.scope.inside(home)
	}
	var v *variable
	var cleanup ir.Expr
	x := c.full(func() ir.Expr {
		t, init := c.variableType(item, func(t *types.Type) { v = c.introduceGlobal(home, item, t, access) })
		if !isUnsized(t) {
			v.t = t
		}
		if c.checkStaticMember(item, t); !c.isDefinition(item, v) {
			return nil
		}
		x := c.defineGlobal(v, init, item.Specs)
		if v.global.Space == ir.Host {
			cleanup = c.destroy(v.storage(v.span))
		}
		return x
	})
	if x = effects(item.Span, x, c.atExit(cleanup)); x == nil {
		return nil
	}
	if home.kind != blockScope {
		c.startUp = append(c.startUp, &ir.Do{Span: item.Span, X: x})
		return nil
	}
	done := globalRef(&ir.Global{Name: v.name, Span: v.span, Type: boolType, Align: 1}, item.Span)
	return when(unary(ir.Not, load(done), item.Span), effects(item.Span, x, assign(done, truth(true, item.Span))))
}

// isDefinition reports whether a declaration is the one that gives a variable its first value.
func (c *checker) isDefinition(item *syntax.Declarator, v *variable) bool {
	first := c.variables[v.global]
	inClass := c.scope.owner().kind == classScope && !item.Specs.Has(syntax.Inline|syntax.Constexpr)
	switch {
	case item.Init == nil && (item.Specs.Has(syntax.Extern) || inClass):
		if v.global.Space == ir.DynamicShared {
			first.defined = true
		}
		return false
	case item.Init == nil && isUnsized(v.t) && c.inC(item.Span) && c.body.function == nil && !first.defined:
		c.tentative = append(c.tentative, v)
		return false
	case !first.defined:
		return true
	case c.inC(item.Span) && first.unit == c.unit && (item.Init == nil || v.global.Data == nil): // C lets it be declared again
		return item.Init != nil
	case first == v && item.Init == nil && v.owner != nil: // it had its value in the class
		return false
	case first != v && (first.unit == v.unit || v.flags&syntax.Inline != 0 || v.owner != nil || c.body.function != nil):
		v.known = first.known // the same definition, read again for another side or file
		return false
	}
	panic(c.errorf(item.Name.Span, "'%s' is defined twice", v.name).see(first.span, "the first definition").
		help("keep one; to share a variable between files, declare it extern in the others"))
}

func (c *checker) introduceGlobal(home *scope, item *syntax.Declarator, t *types.Type, access syntax.Access) *variable {
	name, span := item.Name.Ident, item.Name.Span
	if isVariable(t) {
		panic(c.errorf(span, "the size of '%s' must be known when the program is compiled", name))
	}
	old, _ := home.names[name].(*variable)
	if old != nil && old.global != nil && (old.span.Visible() || !span.Visible()) && (home.kind != blockScope || item.Specs.Has(syntax.Extern)) {
		if unsized := isUnsized(old.t) || isUnsized(t); !types.Same(old.t, t) && (!unsized || t.Elem == nil || old.t.Elem == nil || !types.Same(old.t.Elem, t.Elem)) {
			panic(c.errorf(span, "'%s' is declared as %s here, but as %s before", name, t, old.t).see(old.span, "the earlier declaration"))
		}
		return old
	}
	if item.Name.Qualified() {
		panic(c.unknown(home, name, span))
	}
	v := &variable{name: name, prefix: home.prefix, span: span, t: t, flags: item.Specs.Flags, unit: c.unit, owner: home.class, access: access}
	if register, ok := registers[name]; ok && !span.Visible() {
		v.register = &register
	}
	space := c.spaceOf(item, t)
	if space == ir.DynamicShared {
		c.checkDynamicShared(v)
	}
	if outer, ok := home.namespace().lookup(name, anything).(*variable); ok && home.kind == blockScope &&
		item.Specs.Has(syntax.Extern) && space != ir.DynamicShared {
		v = outer
	} else if v.global = c.linkGlobal(home, v, space); c.variables[v.global] == nil {
		*v.global = ir.Global{Name: name, Span: span, Type: stored(t), Align: c.alignment(item.Specs, stored(t).Align()), Space: space}
		c.variables[v.global] = v
	}
	c.introduce(home, name, v, span)
	return v
}

// defineGlobal gives a global its first value, or returns the code that will when the program runs.
func (c *checker) defineGlobal(v *variable, init *initializer, specs syntax.Specs) ir.Expr {
	c.checkVariable(v, v.t, init)
	g := v.global
	g.Type, g.Span = stored(v.t), v.span
	g.Align = c.alignment(specs, max(g.Align, g.Type.Align()))
	c.variables[g] = v
	defer func() { v.defined = true }()
	if g.Space == ir.Shared { // nvcc runs no constructor for it
		return nil
	}
	var x ir.Expr
	if v.t.IsReference() {
		x = assign(v.storage(v.span), c.bind(c.soleValue(v.t, init), v.t, "", c.keepForever))
	} else if x = c.initialise(v.storage(v.span), v.t, init); x == nil {
		if v.flags&memorySpaces == 0 && specs.Has(syntax.Constexpr) { // such as a tag, which has no value to give
			g.Space = ir.Literal
		}
		return nil
	}
	program := &compileTime{c: c, constructors: g.Space != ir.Host}
	if failure := consteval.Initialise(program, g, x); failure != nil {
		if g.Space != ir.Host || specs.Has(syntax.Constexpr) {
			m := c.explainFailure(program, failure, x, "the first value of '"+v.name+"'")
			if m.Help == "" && g.Space != ir.Host {
				m.help("leave the value out, and set it from the host with cudaMemcpyToSymbol")
			}
			panic(m)
		}
		c.countEvaluation(failure, x)
		return x
	}
	for i, r := range g.Relocs {
		if r.Global != nil {
			g.Relocs[i].Global = r.Global.For(g.Space != ir.Host)
		}
	}
	constant := v.t.Qualifiers() == types.Const
	if first, ok := x.(*ir.Assign); ok && constant && v.t.IsScalar() {
		v.known = c.knownValue(first.Value, syntax.Specs{}, v.name)
	}
	// Both sides may read these, as nvcc puts their values straight into the code.
	inFunction := c.body.function != nil && c.body.function.onDevice() && v.t.Innermost().IsScalar()
	if v.flags&memorySpaces == 0 && (v.known != nil || specs.Has(syntax.Constexpr) || constant && inFunction) {
		g.Space = ir.Literal
	}
	return nil
}

// keepForever holds the temporary that a global reference is bound to.
func (c *checker) keepForever(op operand) ir.Expr {
	held := globalRef(&ir.Global{Name: excerpt(op.span), Span: op.span, Type: op.t.Plain(), Align: op.t.Align()}, op.span)
	return placeAfter(effects(op.span, put(held, op), c.atExit(c.destroy(held))), held)
}

// atExit arranges for x to be evaluated when the program ends.
func (c *checker) atExit(x ir.Expr) ir.Expr {
	if x == nil {
		return nil
	}
	span := x.Where()
	handler := &ir.Func{Name: "(destructor)", Span: span, Result: voidType, Library: true, Body: &ir.Block{Stmts: []ir.Stmt{&ir.Do{X: x}}}}
	t := types.PointerTo(&types.Type{Kind: types.Function, Elem: voidType})
	return c.callLibrary("atexit", span, valueOf(&ir.FuncAddr{Node: at(t, span), Func: handler})).x
}

// registerValue is the whole of threadIdx or one of its kin, which is in no memory.
func (c *checker) registerValue(v *variable, span source.Span) operand {
	return operand{t: v.t.Plain(), span: span, build: func(dst ir.Expr) ir.Expr {
		var parts []ir.Expr
		for axis, f := range v.t.Record.Fields {
			parts = append(parts, assign(fieldOf(dst, f, span), &ir.Special{Node: at(uintType, span), Register: *v.register, Axis: axis}))
		}
		return effects(span, parts...)
	}}
}
