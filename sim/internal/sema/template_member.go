package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file joins a class template to the members that are defined outside it.

type outsideMember struct {
	pattern
	decl syntax.Decl
}

// declareOutsideMember handles a declaration whose name is qualified by a class template.
func (c *checker) declareOutsideMember(d *syntax.TemplateDecl, name *syntax.Name) bool {
	i := slices.IndexFunc(name.Qualifier, func(part *syntax.Part) bool { return part.Args != nil })
	if i < 0 || c.scope.kind == bindingScope { // there, attach has already chosen the class
		return false
	}
	if len(d.Params) == 0 { // "template <> void Stack<int>::pop() {}" replaces one member
		defer c.enter(c.scope.child(bindingScope))()
		if v, ok := c.qualifier(name).names[name.Ident].(*variable); ok {
			v.defined = false
		}
		c.declaration(d.Decl)
		return true
	}
	tmpl := c.templateNamed(&syntax.Name{At: name.At, Global: name.Global, Qualifier: name.Qualifier[:i], Part: name.Qualifier[i]})
	member := outsideMember{pattern{head: d.Params, scope: c.scope, args: name.Qualifier[i].Args}, d.Decl}
	tmpl.members = append(tmpl.members, member)
	for _, known := range tmpl.instances {
		if t, ok := known.entity.(*types.Type); ok && t.Kind == types.Class && t.Record.Complete {
			c.attach(c.classes[t.Record], member)
		}
	}
	return true
}

// attach gives an instance a member that is defined outside its class.
func (c *checker) attach(cl *class, member outsideMember) {
	forPrimary := len(member.args) == len(member.head) && !slices.ContainsFunc(member.args, func(arg syntax.Node) bool {
		if expansion, ok := arg.(*syntax.Expansion); ok {
			arg = expansion.X
		}
		return c.newDeduction(member.head, member.scope, strictly).parameter(arg) < 0
	})
	if forPrimary == cl.partial {
		return
	}
	if bindings := c.fit(cl.template, &member.pattern, cl.args); bindings != nil {
		defer c.detach(bindings)()
		c.lazy = true
		c.guard(func() { c.declaration(member.decl) })
	}
}
