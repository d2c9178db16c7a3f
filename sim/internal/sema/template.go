package sema

import (
	"regexp"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// Limits on templates. The depth is g++'s.
const (
	maxInstantiationDepth = 900
	maxInstances          = 10_000
	// Each instance can multiply the length of a pack.
	maxTemplateArguments = 4096
)

// template is a class, alias or variable template.
type template struct {
	ident, prefix, symbol string
	span                  source.Span
	isClass               bool
	pattern
	partials  []pattern
	instances []instance
	guides    []*function
	// members are definitions outside the class, such as "template <class T> void Stack<T>::pop() {}".
	members []outsideMember
}

// pattern is a template's own definition, or a partial specialisation.
type pattern struct {
	head  []*syntax.TemplateParam
	scope *scope
	// args are those that a specialisation is written for.
	args []syntax.Node
	// One of class and item is set, once there is a definition.
	class *syntax.ClassType
	item  *syntax.Declarator
}

type instance struct {
	args   []entity
	entity entity
}

func (c *checker) deepen(span source.Span) {
	if c.depth++; c.depth > maxInstantiationDepth {
		panic(c.overLimit(span, "templates, default values or constructors nest more than %d deep here", maxInstantiationDepth).
			help("look for a recursion that never ends"))
	}
}

func (c *checker) countInstance(span source.Span) {
	if c.instances++; c.instances > maxInstances {
		panic(c.overLimit(span, "the program needs more than %d instances of templates", maxInstances).
			help("look for a recursion that never ends"))
	}
}

func (c *checker) templateDeclaration(d *syntax.TemplateDecl) {
	inner := d.Decl
	if guide, ok := inner.(*syntax.Guide); ok {
		c.declareGuide(guide, d.Params)
		return
	}
	for nested, ok := inner.(*syntax.TemplateDecl); ok; nested, ok = inner.(*syntax.TemplateDecl) {
		inner = nested.Decl
	}
	simple, ok := inner.(*syntax.SimpleDecl)
	if !ok || len(simple.Items) > 1 {
		panic(c.errorf(d.Span, "a template must declare one function, class, alias or variable"))
	}
	p := pattern{head: d.Params, scope: c.scope}
	var name *syntax.Name
	switch base := simple.Base.(type) {
	case *syntax.ClassType:
		name, p.class = base.Name, base
	case *syntax.NamedType:
		name = base.Name
	}
	if len(simple.Items) == 1 {
		name, p.class, p.item = simple.Items[0].Name, nil, simple.Items[0]
	}
	switch {
	case name == nil:
		panic(c.errorf(d.Span, "a template needs a name"))
	case c.declareOutsideMember(d, name):
	case inner != d.Decl:
		panic(c.errorf(d.Span, "there are too many 'template <...>' here"))
	case p.item != nil && isFunctionSyntax(p.item) && len(d.Params) == 0:
		c.specialiseFunction(p.item)
	case p.item != nil && isFunctionSyntax(p.item):
		c.declareFunction(p.item, simple.Access, d.Params)
	case simple.Specs.Has(syntax.Friend):
		c.loneType(simple)
	case name.Args != nil:
		c.specialise(name, p)
	default:
		c.declareTemplate(name, p)
	}
}

func isFunctionSyntax(item *syntax.Declarator) bool {
	_, ok := item.Type.(*syntax.FuncType)
	return ok && !item.Specs.Has(syntax.Typedef)
}

func (c *checker) declareTemplate(name *syntax.Name, p pattern) {
	home := c.scope.owner()
	if name.Qualified() {
		home = c.qualifier(name)
	}
	old, ok := home.names[name.Ident].(*template)
	if !ok {
		c.introduce(home, name.Ident, &template{ident: name.Ident, prefix: home.prefix, symbol: home.symbol + name.Ident, span: name.Span, isClass: p.item == nil, pattern: p}, name.Span)
		return
	}
	if p.item != nil || !old.isClass || p.class != nil && old.class != nil || len(p.head) != len(old.head) {
		panic(c.errorf(name.Span, "the template '%s' is already declared differently", name.Ident).see(old.span, "the first declaration"))
	}
	if p.class == nil {
		return
	}
	p.head = withDefaults(p.head, old.head)
	old.pattern = p
}

// withDefaults is head with the default arguments that an earlier declaration gave.
func withDefaults(head, earlier []*syntax.TemplateParam) []*syntax.TemplateParam {
	head = slices.Clone(head)
	for i, param := range head {
		if param.Default == nil && earlier[i].Default != nil {
			completed := *param
			completed.Default, head[i] = earlier[i].Default, &completed
		}
	}
	return head
}

func (c *checker) templateNamed(name *syntax.Name) *template {
	within := c.qualifier(name)
	found := c.find(within, name.Ident, onlyTypes)
	if found == nil {
		panic(c.unknown(within, name.Ident, name.Span))
	}
	tmpl := c.asTemplate(found)
	if tmpl == nil {
		panic(c.errorf(name.Span, "'%s' is not a template, so it cannot be specialised", name.Ident))
	}
	return tmpl
}

// specialise records a partial or full specialisation, which is a pattern with an empty head.
func (c *checker) specialise(name *syntax.Name, p pattern) {
	tmpl := c.templateNamed(name)
	if p.args = name.Args; p.class == nil && p.item == nil {
		return
	}
	if tmpl.isClass != (p.class != nil) || !tmpl.isClass && tmpl.item.Specs.Has(syntax.Typedef) {
		panic(c.errorf(name.Span, "this cannot be a specialisation of '%s', which is another kind of template", name.Ident).
			see(tmpl.span, "declared here"))
	}
	if name.Qualified() {
		p.scope = c.scope.inside(c.qualifier(name))
	}
	tmpl.partials = append(tmpl.partials, p)
	if len(p.head) == 0 && tmpl.isClass { // it is no template any more, so it is checked now
		c.requireComplete(c.instantiate(tmpl, c.templateArgs(name.Args), name.Span).(*types.Type), name.Span)
	}
}

// instantiate gives a template's class, type or variable for some arguments.
func (c *checker) instantiate(tmpl *template, given []entity, span source.Span) entity {
	args, ok := arrange(tmpl.head, given)
	if !ok {
		panic(c.errorf(span, "%s takes %s, but is given %d", tmpl.ident, amount.Of(len(tmpl.head), "template argument"), len(given)))
	}
	bindings := c.bindAll(tmpl.head, tmpl.scope, args, span)
	for _, known := range tmpl.instances {
		if sameArguments(known.args, args) {
			return known.entity
		}
	}
	c.blameOn(span)
	c.countInstance(span)
	var made entity
	if tmpl.isClass {
		name := tmpl.prefix + tmpl.ident + spellArguments(tmpl.shown(args), (*types.Type).String)
		cl := c.newClass(tmpl.scope, tmpl.ident, name, tmpl.symbol+c.argumentsSymbol(args)+"::", tmpl.span)
		cl.template, cl.args, cl.pending, made = tmpl, args, true, cl.t
	} else {
		made = c.instantiateItem(tmpl, args, bindings, span)
	}
	tmpl.instances = append(tmpl.instances, instance{args, made})
	return made
}

var usualArgument = regexp.MustCompile(`^std::(allocator|default_delete|less|hash|equal_to|deque)<`)

// shown leaves out the last arguments of a library class if they are the usual ones, as people do.
func (tmpl *template) shown(args []entity) []entity {
	for n := len(args) - 1; n > 0 && !tmpl.span.Visible() && tmpl.head[n].Default != nil; n-- {
		if t, ok := args[n].(*types.Type); !ok || t.Kind != types.Class || !usualArgument.MatchString(t.Record.Name) {
			break
		}
		args = args[:n]
	}
	return args
}

// instantiateItem makes an instance of an alias or a variable template.
func (c *checker) instantiateItem(tmpl *template, args []entity, bindings *scope, span source.Span) entity {
	defer c.detach(bindings)()
	c.deepen(span)
	if tmpl.item.Specs.Has(syntax.Typedef) {
		return c.typeOf(tmpl.item.Type)
	}
	p, bindings := c.choosePattern(tmpl, args, span)
	c.scope = bindings.child(namespaceScope)
	c.scope.symbol = tmpl.symbol + c.argumentsSymbol(args)
	// Its name must not hide the template from its own first value.
	item, ident := *p.item, tmpl.ident+spellArguments(args, (*types.Type).String)
	item.Name = &syntax.Name{At: item.Name.At, Part: &syntax.Part{Ident: ident}}
	item.Specs.Flags |= syntax.Inline
	c.declareGlobal(&item, syntax.Public)
	return c.scope.names[ident]
}

// choosePattern finds the most specialised definition that fits args, and binds its parameters.
func (c *checker) choosePattern(tmpl *template, args []entity, span source.Span) (*pattern, *scope) {
	var best *pattern
	var bindings *scope
	for i := range tmpl.partials {
		p := &tmpl.partials[i]
		if fitted := c.fit(tmpl, p, args); fitted != nil && (best == nil || c.narrower(tmpl, p, best)) {
			best, bindings = p, fitted
		}
	}
	if best == nil {
		return &tmpl.pattern, c.bindAll(tmpl.head, tmpl.scope, slices.Clone(args), span)
	}
	return best, bindings
}

// spelled is the full list of arguments that a specialisation is for, given its own.
func (c *checker) spelled(tmpl *template, p *pattern, bindings *scope) []entity {
	defer c.detach(bindings)()
	args, _ := arrange(tmpl.head, c.templateArgs(p.args))
	c.bindAll(tmpl.head, tmpl.scope, args, tmpl.span)
	return args
}

// fit binds the parameters of a specialisation so that it spells args, or gives nil.
func (c *checker) fit(tmpl *template, p *pattern, args []entity) (bindings *scope) {
	d := c.newDeduction(p.head, p.scope, strictly)
	fits := false
	c.try(func() {
		if d.arguments(p.args, flattened(args)) {
			bindings = c.bindAll(p.head, p.scope, d.args, tmpl.span)
			fits = sameArguments(c.spelled(tmpl, p, bindings), args)
		}
	})
	if !fits {
		return nil
	}
	return bindings
}

// narrower reports whether everything that fits a also fits b.
func (c *checker) narrower(tmpl *template, a, b *pattern) (narrower bool) {
	if len(a.head) == 0 || len(b.head) == 0 {
		return len(a.head) == 0
	}
	defer c.enter(c.scope)()
	c.muted = true
	c.try(func() { narrower = c.fit(tmpl, b, c.spelled(tmpl, a, c.bindMadeUp(a.head, a.scope))) != nil })
	return narrower
}

// defineInstance reads the definition of a class template for one instance, if there is one yet.
func (c *checker) defineInstance(cl *class) {
	tmpl := cl.template
	defer c.detach(c.scope)()
	c.deepen(c.blame)
	cl.pending = false
	p, bindings := c.choosePattern(tmpl, cl.args, c.blame)
	if cl.pending = p.class == nil; cl.pending {
		return
	}
	cl.scope.parent, cl.partial = bindings, p != &tmpl.pattern
	if c.lazy = len(p.head) > 0; c.lazy && tmpl.span.Visible() {
		c.origin = &diag.Related{Place: c.blame.Place(), Message: cl.t.String() + " is used here"}
	}
	if c.defineClass(cl, p.class); c.lazy {
		for _, member := range tmpl.members {
			c.attach(cl, member)
		}
	}
}
