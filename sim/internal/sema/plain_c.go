package sema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/dialect"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file holds what a .c file means differently from C++. Package dialect has dealt with its words.

// inC reports whether some code is C. The bundled headers are C++ wherever they are included.
func (c *checker) inC(span source.Span) bool {
	return c.units[c.unit].Dialect == dialect.C && span.Visible()
}

// convertsInC reports whether gcc converts one scalar to another, if only with a warning.
func (c *checker) convertsInC(op operand, to *types.Type) bool {
	if !c.inC(op.span) {
		return false
	}
	from := decayed(op.t)
	return from.IsScalar() && to.IsScalar() &&
		(from.Kind != types.Pointer || !to.IsFloat()) && (to.Kind != types.Pointer || !from.IsFloat())
}

// doubtInC warns of the conversions that C allows but that are seldom meant.
func (c *checker) doubtInC(op operand, to *types.Type) {
	if op.t == nil || !c.inC(op.span) || c.isNull(op) || to.Kind == types.Bool {
		return
	}
	from := decayed(op.t)
	if from.Kind != types.Pointer && to.Kind != types.Pointer || !from.IsScalar() {
		return
	}
	for from.Kind == types.Pointer && to.Kind == types.Pointer {
		if from, to = from.Elem, to.Elem; from.Kind == types.Void || to.Kind == types.Void || from.Kind == types.Function || isVariable(from) || isVariable(to) {
			return
		}
	}
	if from.Kind == types.Pointer || to.Kind == types.Pointer || from.IsFloat() != to.IsFloat() || from.Size() != to.Size() {
		c.warn(c.errorf(op.span, "%s is used as another type here, which C allows but does not convert", op).help("check for a missing & or *, or a wrong declaration"))
	}
}

// defineTentative ends a source file. As under gcc, "int t[];" has one element if nothing later gave it a size.
func (c *checker) defineTentative() {
	for _, v := range c.tentative {
		if c.variables[v.global].defined {
			continue
		}
		if isUnsized(v.t) {
			c.warn(c.errorf(v.span, "the array '%s' never gets a size, so C gives it one element", v.name).
				help("write its size between the brackets, or write extern if another file defines it"))
			v.t = types.ArrayOf(v.t.Elem, 1)
		}
		c.guard(func() { c.defineGlobal(v, nil, syntax.Specs{}) })
	}
	c.tentative = nil
}

// tagHome is the scope in which a struct or an enum is declared. In C, one that is nested belongs outside.
func (c *checker) tagHome(span source.Span) *scope {
	home := c.scope.owner()
	for c.inC(span) && home.kind == classScope {
		home = home.parent.owner()
	}
	return home
}

// isOpen reports whether f is declared as f(), which in C says nothing of its parameters.
func (f *function) isOpen() bool {
	return len(f.t.Params) == 0 && !f.hasBody() && !strings.Contains(f.decl.Type.Where().Text(), "void)")
}

// declareInC settles a function against the one of its name, since C has no overloads. It reports whether that is all.
func (c *checker) declareInC(f *function, set *overloads) (done bool) {
	if f.flags |= syntax.LinkC; len(set.list) == 0 {
		return false
	}
	switch old := set.list[0]; {
	case !f.hasBody() && (old.bundled() || f.isOpen()):
		return true
	case old.bundled(), old.isOpen():
		f.private, set.list = f.private || old.private && !old.bundled(), []*function{f}
		if f.hasBody() {
			c.defineSoon(f)
		}
		return true
	case !sameParameters(f.t, old.t):
		panic(c.errorf(f.span, "%s does not match %s, and C has only one function of each name", f, old).see(old.span, "the earlier declaration"))
	}
	return false
}

// declareImplicitly lets C call a function that it has not seen, as gcc 13 does.
func (c *checker) declareImplicitly(name *syntax.Name) {
	c.warn(c.errorf(name.Span, "'%s' is called before it is declared, so C assumes that it returns int", name.Ident).
		help("declare it above this line, or include its header"))
	defer c.detach(c.scope.root())()
	result := &syntax.BasicType{Kind: types.Int}
	c.declareFunction(&syntax.Declarator{At: name.At, Name: name, Type: &syntax.FuncType{Result: result}}, syntax.Public, nil)
}

// calleeInC picks the C form of a library function, and gives an open function the parameters that its arguments imply.
func (c *checker) calleeInC(target operand, args []operand) operand {
	for i, arg := range args {
		if arg.callee != nil && c.onlyFunction(arg.callee) != nil { // as a pointer, it converts to any other
			args[i] = c.value(arg)
		}
	}
	implied := func(t *types.Type) *types.Type {
		t = &types.Type{Kind: types.Function, Elem: t.Elem}
		for _, arg := range args {
			param := promoted(decayed(c.typed(arg).t))
			if param.IsFloat() {
				param = doubleType
			}
			t.Params = append(t.Params, param)
		}
		return t
	}
	if target.callee == nil {
		if ptr := c.value(target); ptr.is(types.Pointer) && ptr.t.Elem.Kind == types.Function && len(ptr.t.Elem.Params) == 0 && len(args) > 0 {
			return valueOf(cast(ptr.x, types.PointerTo(implied(ptr.t.Elem))))
		}
		return target
	}
	set := *target.callee
	if i := slices.IndexFunc(set.functions, func(f *function) bool { return f.head == nil && f.accepts(len(args)) }); i >= 0 {
		set.functions = set.functions[i : i+1]
	} else if f := *set.functions[0]; !f.bundled() && f.isOpen() {
		f.t, f.ir = implied(f.t), nil
		set.functions = []*function{&f}
	}
	target.callee = &set
	return target
}

// compoundLiteral is an object in C, which outside a function lasts for the whole run.
func (c *checker) compoundLiteral(op operand) operand {
	if c.body.function != nil {
		return objectAt(c.place(op)).spanning(op.span)
	}
	return objectAt(c.keepForever(op)).spanning(op.span)
}

// inDeclaredOrder sorts a list whose designators come in any order, and joins those such as .a.x and .a.y.
func (c *checker) inDeclaredOrder(items []item, t *types.Type) []item {
	if !slices.ContainsFunc(items, item.designated) {
		return items
	}
	var members []*field
	if cl := c.classOf(t); cl != nil {
		members = slices.DeleteFunc(slices.Clone(cl.fields), (*field).isPadding)
	}
	type placed struct {
		item
		at int64
	}
	var all []placed
	next := int64(0)
	for _, it := range items {
		switch {
		case it.index != nil:
			next = int64(it.index.Bits)
		case it.field != "" && members != nil:
			named, ok := c.classOf(t).scope.names[it.field].(*field)
			if !ok {
				panic(c.unknown(c.classOf(t).scope, it.field, it.span))
			}
			next = int64(slices.IndexFunc(members, func(f *field) bool { return f.path[0] == named.path[0] }))
		case members == nil:
			it.index = integer(longType, next, it.span).(*ir.Const)
		case next < int64(len(members)):
			it.field = members[next].name
		}
		all, next = append(all, placed{it, next}), next+1
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Compare(a.at, b.at) })
	var sorted []item
	for i, p := range all {
		switch last := len(sorted) - 1; {
		case i == 0 || all[i-1].at != p.at || all[i-1].field != p.field:
			sorted = append(sorted, p.item)
		case p.nested && sorted[last].list != nil:
			sorted[last].list = &list{slices.Concat(sorted[last].list.items, p.list.items)}
		default:
			sorted[last] = p.item
		}
	}
	return sorted
}

// withoutLength drops the n of a parameter "float a[n]", which in C may be another parameter.
func (c *checker) withoutLength(t syntax.Type) syntax.Type {
	if array, ok := t.(*syntax.ArrayType); ok && c.inC(array.Span) {
		unsized := *array
		unsized.Len = nil
		return &unsized
	}
	return t
}
