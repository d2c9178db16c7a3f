package sema

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

const executionSpaces = syntax.Host | syntax.Device | syntax.Kernel

// function is a function, a function template, or an instance of one.
type function struct {
	ident string
	// span is the name in the definition, and first in the first declaration.
	span, first source.Span
	// scope is where the names in decl are looked up.
	scope *scope
	// decl is the definition, or until there is one, the first declaration.
	decl *syntax.Declarator
	// t is nil for a template. Its Elem is nil until an auto result is deduced.
	t        *types.Type
	defaults []*defaultArgument
	flags    syntax.Flags
	// owner is the class of a member, and quals are those of its object.
	owner *class
	quals types.Quals
	ref   types.Kind
	// slot is a virtual function's place in its class's table.
	slot int
	pure bool
	// part is the base that this form of a constructor or a destructor is for, and partOf tells it from other forms.
	part   *part
	partOf string
	// converts is the body of the lambda that this turns into a pointer.
	converts *function
	access   syntax.Access
	// implicit functions are written by the compiler, "= default" included.
	implicit, deleted bool
	// lazy functions are checked only when used; specialised ones replace a template's body.
	lazy, specialised bool
	// prefix and namespace are those of the scope that it belongs to: its name and its symbol.
	prefix, namespace string
	unit              int
	private           bool

	// head and instances belong to a template, pattern and args to an instance.
	head      []*syntax.TemplateParam
	instances []*function
	// definition is a later declaration of the template that has its body.
	definition *function
	pattern    *function
	args       []entity

	ir, thunk *ir.Func
	state     state
}

type state uint8

const (
	unchecked state = iota
	checking
	checked
	failed
)

type defaultArgument struct {
	x     syntax.Expr
	scope *scope
}

// parameter is one parameter after packs are expanded.
type parameter struct {
	*syntax.Param
	t *types.Type // keeps its const
}

func (f *function) bundled() bool  { return !f.span.Visible() }
func (f *function) hasThis() bool  { return f.owner != nil && f.flags&syntax.Static == 0 }
func (f *function) isKernel() bool { return f.flags&syntax.Kernel != 0 }

func (f *function) onDevice() bool {
	return f.flags&(syntax.Device|syntax.Kernel) != 0 || f.implicit
}

func (f *function) onHost() bool {
	return f.flags&syntax.Host != 0 || f.flags&executionSpaces == 0
}

// declaredConstexpr leaves out lambdas, which are constexpr without being asked.
func (f *function) declaredConstexpr() bool {
	return f.flags&syntax.Constexpr != 0 && f.closure() == nil
}

func (f *function) hasBody() bool { return f.implicit || f.decl.Body != nil }

// required is how many arguments a call must give.
func (f *function) required() int {
	n := len(f.t.Params)
	for n > 0 && n <= len(f.defaults) && f.defaults[n-1] != nil {
		n--
	}
	return n
}

// name is what the learner calls the function.
func (f *function) name() string {
	ident := f.ident
	switch {
	case f.closure() != nil:
		return strings.Trim(f.owner.t.String(), "()")
	case ident == syntax.Constructor:
		ident = f.owner.ident
	case ident == syntax.Destructor:
		ident = "~" + f.owner.ident
	case ident == syntax.Conversion && f.t != nil && f.t.Elem != nil:
		ident = "operator " + f.t.Elem.String()
	}
	if f.pattern != nil {
		ident += spellArguments(f.args, (*types.Type).String)
	}
	return f.qualification() + ident
}

func (f *function) qualification() string {
	if f.owner != nil {
		return f.owner.scope.prefix // which a typedef may have changed
	}
	return f.prefix
}

// String is the name with the types of the parameters.
func (f *function) String() string {
	if f.t == nil {
		return f.name() + "<...>(...)"
	}
	var params []string
	for _, t := range f.t.Params {
		params = append(params, t.String())
	}
	return f.name() + "(" + strings.Join(params, ", ") + ")"
}

// parameters reads a list of parameters into the current scope.
func (c *checker) parameters(n *syntax.FuncType, declare func(parameter) *variable) (params []parameter) {
	for _, p := range n.Params {
		var variables pack
		one := func() {
			t := c.typeOf(c.withoutLength(p.Type))
			if t.Kind == types.Array || t.Kind == types.Function {
				t = decayed(t)
			}
			if t.Kind == types.Void {
				panic(c.errorf(p.Span, "a parameter cannot have the type void"))
			}
			if params = append(params, parameter{p, t}); declare != nil {
				variables = append(variables, declare(parameter{p, t}))
			}
		}
		c.expandIf(p.Pack, p.Span, one)
		switch {
		case declare == nil || p.Name == "":
		case p.Pack:
			c.scope.set(p.Name, variables)
		default:
			c.introduce(c.scope, p.Name, variables[0], p.NameSpan)
		}
	}
	return params
}

func (c *checker) functionType(n *syntax.FuncType) (*types.Type, []parameter) {
	defer c.enter(c.scope.child(blockScope))()
	c.body = &body{}
	if cl := c.scope.parent.memberOf(); cl != nil { // as in "-> decltype(this->size())"
		c.body.this = integer(types.PointerTo(cl.t.Qualified(n.Quals)), 0, n.Span)
	}
	var declare func(parameter) *variable
	if n.Span.Visible() || hasExpression(n.Result) { // the parameters may be named, as in decltype(a + b)
		declare = func(p parameter) *variable { return c.newLocal(p.Name, p.t, p.NameSpan) }
	}
	t := &types.Type{Kind: types.Function, Elem: voidType, Variadic: n.Variadic}
	params := c.parameters(n, declare)
	for _, p := range params {
		t.Params = append(t.Params, p.t.Plain())
	}
	switch {
	case n.Result == nil:
	case hasAuto(n.Result) && c.auto == nil:
		t.Elem = nil
	default:
		t.Elem = c.resultType(c.typeOf(n.Result), n.Result.Where())
	}
	if parametersIn(t) > maxParameters {
		panic(c.overLimit(n.Span, "this function has more than the limit of %d parameters, with those of the functions in its type", maxParameters))
	}
	return t, params
}

// maxParameters bounds every walk over a function's type, which each typedef of a function pointer can double.
const maxParameters = 4096

func parametersIn(t *types.Type) (n int) {
	for ; t != nil; t = t.Elem {
		for _, param := range t.Params {
			if n += 1 + parametersIn(param); n > maxParameters {
				return n
			}
		}
	}
	return n
}

func hasExpression(result syntax.Type) bool {
	switch n := innermostSyntax(result).(type) {
	case *syntax.TypeOf:
		return true
	case *syntax.NamedType:
		return n.Name.Qualified() || n.Name.Args != nil
	default:
		return false
	}
}

func (c *checker) resultType(t *types.Type, span source.Span) *types.Type {
	if t.Kind == types.Array || t.Kind == types.Function {
		panic(c.errorf(span, "a function cannot return %s", t).help("return a pointer or a struct, or fill an array that the caller passes in"))
	}
	if t.Kind == types.Class && !c.isWide(t) { // only an object's qualifiers outlast the call
		return t
	}
	return t.Plain()
}

// sign works out a function's type and default arguments from its declaration.
func (c *checker) sign(f *function) {
	n, ok := f.decl.Type.(*syntax.FuncType)
	if !ok {
		f.t = c.typeOf(f.decl.Type)
		return
	}
	t, params := c.functionType(n)
	if f.t = t; f.ident == syntax.Conversion {
		if t.Elem = nil; !hasAuto(f.decl.Name.Type) {
			t.Elem = c.resultType(c.typeOf(f.decl.Name.Type), f.span)
		}
	}
	for i, p := range params {
		if p.Default != nil {
			f.defaults = append(f.defaults, make([]*defaultArgument, i-len(f.defaults))...)
			f.defaults = append(f.defaults, &defaultArgument{p.Default, c.scope})
		}
	}
	if f.isKernel() && t.Elem != nil && t.Elem.Kind != types.Void {
		panic(c.errorf(f.span, "the kernel %s returns %s, but a kernel must return void", f.ident, t.Elem).
			help("make it void, and store the result through a pointer to device memory; a helper that kernels call is __device__"))
	}
}
