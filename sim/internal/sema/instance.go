package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file holds what is particular to function templates.

func (f *function) syntax() *syntax.FuncType { return f.decl.Type.(*syntax.FuncType) }

// instanceOf is the function that a template gives for some arguments, or nil
// if they are incomplete or make nonsense of its declaration.
func (c *checker) instanceOf(tmpl *function, args []entity) (f *function) {
	c.try(func() {
		defer c.detach(tmpl.scope)()
		c.deepen(tmpl.span)
		c.scope = c.bindAll(tmpl.head, tmpl.scope, args, tmpl.span)
		if i := slices.IndexFunc(tmpl.instances, func(known *function) bool { return sameArguments(known.args, args) }); i >= 0 {
			f = tmpl.instances[i]
			return
		}
		c.countInstance(tmpl.span)
		made := *tmpl
		made.head, made.instances, made.pattern, made.args, made.scope, made.lazy = nil, nil, tmpl, args, c.scope, true
		c.sign(&made)
		f, tmpl.instances = &made, append(tmpl.instances, &made)
		if definition := tmpl.definition; definition != nil {
			c.adopt(f, definition)
		}
	})
	return f
}

// adoptDefinition gives a template the body that a later declaration has. The
// first declaration stays in charge of the signature, as it holds the defaults.
func (c *checker) adoptDefinition(tmpl, definition *function) {
	if tmpl.definition != nil {
		panic(c.errorf(definition.span, "the template %s is defined twice", tmpl.name()).see(tmpl.definition.span, "the first definition"))
	}
	tmpl.definition = definition
	for _, f := range tmpl.instances {
		if !f.specialised {
			c.adopt(f, definition)
		}
	}
}

func (c *checker) adopt(f, definition *function) {
	f.decl, f.span, f.flags = definition.decl, definition.span, f.flags|definition.flags
	f.scope = c.bindAll(definition.head, definition.scope, slices.Clone(f.args), f.span)
}

// specialiseFunction handles "template <> int max<int>(int a, int b) { ... }".
func (c *checker) specialiseFunction(item *syntax.Declarator) {
	defer c.enter(c.scope)()
	f, home := c.newFunction(item, syntax.Public)
	c.sign(f)
	var found *function
	if set, ok := home.member(f.ident, anything).(*overloads); ok {
		for _, tmpl := range set.list {
			if tmpl.head == nil {
				continue
			}
			next := c.deduceSignature(tmpl, c.templateArgs(item.Name.Args), f.t)
			if next != nil && sameParameters(next.t, f.t) && (found == nil || c.moreSpecial(tmpl, found.pattern)) {
				found = next
			}
		}
	}
	if found == nil {
		panic(c.errorf(f.span, "%s does not match any template called %s", f, f.ident))
	}
	found.decl, found.scope, found.span, found.specialised, found.lazy = item, f.scope, f.span, true, f.lazy
	if found.flags |= f.flags; item.Body != nil && !f.lazy {
		c.defineSoon(found)
	}
}

// functionDeduction starts from the arguments that were written out, or is nil if they do not suit.
func (c *checker) functionDeduction(tmpl *function, explicit []entity) *deduction {
	d := c.newDeduction(tmpl.head, tmpl.scope, loosely)
	var ok bool
	if d.args, ok = arrange(tmpl.head, explicit); !ok {
		return nil
	}
	d.given = slices.Clone(d.args)
	return d
}

// deduceCall is the instance that a call of a template asks for, or nil.
func (c *checker) deduceCall(tmpl *function, explicit []entity, args []operand) *function {
	d, params := c.functionDeduction(tmpl, explicit), tmpl.syntax().Params
	if d == nil {
		return nil
	}
	for i, param := range params {
		switch {
		case param.Pack && i == len(params)-1:
			rest := args[min(i, len(args)):]
			if !d.each(len(rest), func(n int) bool { return d.operand(param.Type, rest[n]) }) {
				return nil
			}
		case i < len(args) && !param.Pack && !d.operand(param.Type, args[i]):
			return nil
		}
	}
	return c.instanceOf(tmpl, d.args)
}

// deduceSignature is the instance with the function type t, or with no t, the one that explicit settles.
func (c *checker) deduceSignature(tmpl *function, explicit []entity, t *types.Type) *function {
	d := c.functionDeduction(tmpl, explicit)
	if d == nil || t != nil && !d.function(tmpl.syntax(), t) {
		return nil
	}
	return c.instanceOf(tmpl, d.args)
}

func (c *checker) deduceConversion(tmpl *function, to *types.Type) *function {
	d := c.functionDeduction(tmpl, nil)
	if !d.operand(tmpl.decl.Name.Type, operand{t: withoutReference(to), category: lvalue}) {
		return nil
	}
	return c.instanceOf(tmpl, d.args)
}

// bindMadeUp binds each parameter to a stand-in that equals nothing but the stand-in of the same position.
func (c *checker) bindMadeUp(head []*syntax.TemplateParam, parent *scope) *scope {
	bindings := parent.child(bindingScope)
	for i, param := range head {
		for len(c.dummies) <= i {
			c.dummies = append(c.dummies, c.newClass(parent.root(), "", "(any type)", source.Span{}).t)
		}
		var arg entity = c.dummies[i]
		if param.Type != nil {
			const unlikely = 1_000_003
			arg = constant{integer(intType, int64(unlikely+i), param.Span), true}
		}
		if param.Pack {
			arg = pack{arg}
		}
		bindings.set(param.Name, arg)
	}
	return bindings
}

// madeUpParameters are the types of a template's parameters for stand-in
// arguments. One is nil if it needs real arguments, as "typename T::type" does.
func (c *checker) madeUpParameters(tmpl *function) (params []*types.Type) {
	defer c.detach(c.bindMadeUp(tmpl.head, tmpl.scope))()
	c.muted = true
	for _, param := range tmpl.syntax().Params {
		var t *types.Type
		c.expansion = &expansion{length: -1}
		c.try(func() { t = c.typeOf(param.Type) })
		if t != nil && !t.IsReference() {
			t = decayed(t)
		}
		params = append(params, t)
	}
	return params
}

func (c *checker) sameTemplate(a, b *function) bool {
	return slices.EqualFunc(a.head, b.head, func(x, y *syntax.TemplateParam) bool { return (x.Type == nil) == (y.Type == nil) && x.Pack == y.Pack }) &&
		slices.EqualFunc(c.madeUpParameters(a), c.madeUpParameters(b), func(x, y *types.Type) bool {
			return x == y || x != nil && y != nil && types.Same(x, y)
		})
}

// moreSpecial reports whether b can take whatever a can.
func (c *checker) moreSpecial(a, b *function) bool {
	d := c.newDeduction(b.head, b.scope, strictly)
	own, other := a.syntax().Params, b.syntax().Params
	if (a.owner == nil) != (b.owner == nil) { // two operators, whose parameters do not line up
		return a.owner != nil
	}
	for i, t := range c.madeUpParameters(a) {
		if i >= len(other) {
			return !own[i].Pack
		}
		if other[i].Pack {
			return true
		}
		if own[i].Pack || t != nil && !d.ordered(other[i].Type, t) {
			return false
		}
	}
	return true
}
