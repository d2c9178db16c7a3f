package sema

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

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
	found := c.matchingInstance(f, home)
	found.decl, found.scope, found.span, found.specialised, found.lazy = item, f.scope, f.span, true, f.lazy
	if found.flags |= f.flags; item.Body != nil && !f.lazy {
		c.defineSoon(found)
	}
}

// matchingInstance finds the instance of a template that a declaration without a head names.
func (c *checker) matchingInstance(f *function, home *scope) (found *function) {
	if set, ok := home.member(f.ident, anything).(*overloads); ok {
		for _, tmpl := range set.list {
			if tmpl.head == nil {
				if tmpl.lazy && tmpl.owner != nil && c.redeclares(f, tmpl) {
					return tmpl
				}
				continue
			}
			next := c.deduceSignature(tmpl, c.templateArgs(f.decl.Name.Args), f.t)
			if next != nil && sameParameters(next.t, f.t) && (found == nil || c.moreSpecial(tmpl, found.pattern)) {
				found = next
			}
		}
	}
	if found == nil {
		panic(c.errorf(f.span, "%s does not match any template called %s", f, f.ident))
	}
	return found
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
	if !takes(tmpl.syntax(), len(args)) {
		return nil
	}
	d := c.functionDeduction(tmpl, explicit)
	if d == nil || !d.call(tmpl.syntax().Params, args) {
		return nil
	}
	return c.instanceOf(tmpl, d.args)
}

// takes rules a template out by the number of arguments, before anything is substituted into it.
func takes(n *syntax.FuncType, count int) bool {
	if slices.ContainsFunc(n.Params, func(p *syntax.Param) bool { return p.Pack }) {
		return true
	}
	return count == len(n.Params) || count > len(n.Params) && n.Variadic || count < len(n.Params) && n.Params[count].Default != nil
}

func (d *deduction) call(params []*syntax.Param, args []operand) bool {
	for i, param := range params {
		switch {
		case param.Pack && i == len(params)-1:
			return d.each(len(args), func(n int) bool { return d.operand(param.Type, args[n]) })
		case param.Pack:
			args = args[min(d.givenLength(param.Type), len(args)):]
		case len(args) > 0:
			if !d.operand(param.Type, args[0]) {
				return false
			}
			args = args[1:]
		}
	}
	return true
}

// givenLength is the number of parameters that a pack before the last stands for. Nothing is
// deduced from those, so they are as many as were written out.
func (d *deduction) givenLength(pattern syntax.Type) (length int) {
	defer d.c.detach(d.scope.child(bindingScope))()
	d.c.muted, d.c.expansion = true, &expansion{length: -1}
	for i, arg := range d.given {
		if arg != nil {
			d.c.scope.set(d.head[i].Name, arg)
		}
	}
	d.c.try(func() { d.c.typeOf(pattern) })
	return max(d.c.expansion.length, 0)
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
			name := fmt.Sprintf("(any type %d)", len(c.dummies))
			c.dummies = append(c.dummies, c.newClass(parent.root(), "", name, name, source.Span{}).t)
		}
		var arg entity = c.dummies[i]
		if param.Type != nil {
			const unlikely = 1_000_003
			arg = constant{x: integer(intType, int64(unlikely+i), param.Span), madeUp: true}
		}
		if param.Pack {
			arg = pack{arg}
		}
		bindings.set(param.Name, arg)
	}
	return bindings
}

// madeUp is a type in a template's declaration, for stand-in arguments. It is
// nil if it needs real ones, as "typename T::type" does.
func (c *checker) madeUp(tmpl *function, node syntax.Type) (t *types.Type) {
	defer c.detach(c.bindMadeUp(tmpl.head, tmpl.scope))()
	c.muted, c.expansion = true, &expansion{length: -1}
	if c.try(func() { t = c.typeOf(node) }); t != nil && !t.IsReference() {
		return decayed(t)
	}
	return t
}

var word = regexp.MustCompile(`\w+|\S`)

// signatureOf spells what tells a template from its overloads, whatever its parameters are called.
func (c *checker) signatureOf(tmpl *function) string {
	var text strings.Builder
	spell := func(node syntax.Type, isPack bool) {
		if fmt.Fprint(&text, ";", isPack); node == nil {
			return
		}
		if t := c.madeUp(tmpl, node); t != nil {
			text.WriteString(c.typeSymbol(t))
			return
		}
		for _, w := range word.FindAllString(node.Where().Text(), -1) {
			if i := slices.IndexFunc(tmpl.head, func(p *syntax.TemplateParam) bool { return p.Name == w }); i >= 0 {
				w = fmt.Sprint("$", i)
			}
			text.WriteString(w)
		}
	}
	for _, param := range tmpl.head {
		spell(param.Type, param.Pack)
	}
	spell(tmpl.syntax().Result, false)
	for _, param := range tmpl.syntax().Params {
		spell(param.Type, param.Pack)
	}
	return text.String()
}

func (c *checker) sameTemplate(a, b *function) bool {
	return len(a.head) == len(b.head) && len(a.syntax().Params) == len(b.syntax().Params) && c.signatureOf(a) == c.signatureOf(b)
}

// moreSpecial reports whether b can take whatever a can.
func (c *checker) moreSpecial(a, b *function) bool {
	d := c.newDeduction(b.head, b.scope, strictly)
	own, other := a.syntax().Params, b.syntax().Params
	if (a.owner == nil) != (b.owner == nil) { // two operators, whose parameters do not line up
		return a.owner != nil
	}
	for i, param := range own {
		if i >= len(other) {
			return !own[i].Pack
		}
		if other[i].Pack {
			return true
		}
		if t := c.madeUp(a, param.Type); param.Pack || t != nil && !d.ordered(other[i].Type, t) {
			return false
		}
	}
	return true
}
