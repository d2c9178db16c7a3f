package syntax

import (
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/token"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// naming says whether a declarator has a name.
type naming uint8

const (
	named naming = iota
	maybeNamed
	unnamed
)

// declared is the result of parsing a declarator.
type declared struct {
	name *Name
	// within is the class or namespace of a qualified name.
	within *scope
	pack   bool
	// bindings are the names of "auto [a, b]".
	bindings []*Name
	// build wraps the type that the declaration starts with.
	build func(Type) Type
}

// typeName = specifiers abstractDeclarator
func (p *parser) typeName() Type {
	specs, base := p.specifiers(true)
	return p.declarator(unnamed, &specs).build(base)
}

// pointerOps = {("*" | "&" | "&&") {qualifier}}
func (p *parser) pointerOps(t Type) Type {
	return p.pointerPrefix(&Specs{})(t)
}

var pointerKinds = map[string]types.Kind{"*": types.Pointer, "&": types.Reference, "&&": types.RvalueReference}

func (p *parser) pointerPrefix(specs *Specs) func(Type) Type {
	var class Type
	if p.startsMemberPointer(0) {
		name, _, _ := p.name(inType)
		class = &NamedType{typeAt: typeAt{name.At}, Name: name}
		p.expect("::")
	}
	kind, ok := pointerKinds[p.token().Text]
	if !ok {
		return func(t Type) Type { return t }
	}
	defer p.ascend(p.descend())
	span := p.next().Span
	quals := p.qualifiers()
	p.flags(specs) // nvcc allows "float *__device__ f()"
	rest := p.pointerPrefix(specs)
	return func(t Type) Type {
		at := typeAt{At{t.Where().To(span)}}
		if class != nil {
			t = &MemberPointerType{at, class, t}
		} else {
			t = &PointerType{at, kind, t}
		}
		if quals != 0 {
			t = &QualifiedType{at, quals, t}
		}
		return rest(t)
	}
}

// startsMemberPointer reports whether "Class::*" stands some tokens ahead.
func (p *parser) startsMemberPointer(ahead int) bool {
	defer func(start int) { p.at = start }(p.at)
	for p.at = min(p.at+ahead, len(p.tokens)-1); isIdent(p.token()); {
		if p.next(); p.is("<") {
			p.skipAngles()
		}
		if !p.accept("::") {
			break
		}
		if p.is("*") {
			return true
		}
	}
	return false
}

// flags = {flag | attribute}
func (p *parser) flags(specs *Specs) {
	for p.attributes(specs); p.role() == flagWord; p.attributes(specs) {
		specs.Flags |= specifierWords[p.next().Text].flags
	}
}

func (p *parser) qualifiers() (quals types.Quals) {
	for p.role() == qualifierWord {
		quals |= specifierWords[p.next().Text].quals
	}
	return quals
}

// declarator = pointerOps ["..."] [name | "(" declarator ")"] {"[" [expression] "]" | parameters}
func (p *parser) declarator(how naming, specs *Specs) declared {
	defer p.ascend(p.descend())
	prefix := p.pointerPrefix(specs)
	d := declared{build: func(t Type) Type { return t }}
	if how == maybeNamed && p.accept("...") {
		d.pack = true
	}
	switch {
	case p.is("(") && p.startsInnerDeclarator(how):
		p.enclosed("(", ")", func() { d = p.declarator(how, specs) })
	case how != unnamed && (p.startsName() || p.is("operator") || p.is("~")):
		d.name, _, d.within = p.name(inDeclarator)
	case how == named && p.is("["):
		d.name, d.bindings = p.bindings()
	case how == named:
		p.unexpected("a name")
	}
	if d.within != nil {
		defer p.enter(p.inside(d.within))()
	}
	inner, suffix := d.build, p.suffixes(how, specs)
	d.build = func(t Type) Type { return inner(suffix(prefix(t))) }
	return d
}

// bindings = "[" identifier {"," identifier} "]"
//
// The object that they are parts of is named after them all.
func (p *parser) bindings() (whole *Name, names []*Name) {
	start := p.at
	if !slices.ContainsFunc(p.tokens[max(start-3, 0):start], func(t token.Token) bool { return t.Text == "auto" }) {
		p.fail(p.token().Span, "the brackets of an array come after its name", "write int a[3], not int[3] a")
	}
	var idents []string
	p.enclosed("[", "]", func() {
		for more := true; more; more = p.accept(",") {
			t := p.ident()
			names, idents = append(names, &Name{At: At{t.Span}, Part: &Part{Ident: t.Text, IdentSpan: t.Span}}), append(idents, t.Text)
			p.declare(t.Text, symbol{class: isValue})
		}
	})
	return &Name{At: p.since(start), Part: &Part{Ident: "[" + strings.Join(idents, ", ") + "]"}}, names
}

// inside is a scope in which the members of a class are visible, for the rest
// of a declaration such as "void Stack<T>::push(Item x) { ... }".
func (p *parser) inside(members *scope) *scope {
	s := &scope{parent: p.scope}
	for ; members != nil && members != p.global; members = members.parent {
		if !members.templateHead {
			s.uses = append(s.uses, members)
		}
	}
	return s
}

// startsInnerDeclarator tells "(*p)" from a list of parameters.
func (p *parser) startsInnerDeclarator(how naming) bool {
	if _, ok := pointerKinds[p.ahead(1).Text]; ok || how == named || p.startsMemberPointer(1) {
		return true
	}
	p.at++
	defer func() { p.at-- }()
	return how == maybeNamed && p.startsName() && !p.startsType()
}

func (p *parser) suffixes(how naming, specs *Specs) func(Type) Type {
	defer p.ascend(p.descend())
	start := p.at
	var wrap func(Type) Type
	switch {
	case p.is("[") && p.ahead(1).Text != "[":
		array := &ArrayType{}
		p.enclosed("[", "]", func() {
			if p.qualifiers(); !p.is("]") {
				array.Len = p.assignment()
			}
		})
		array.At = p.since(start)
		wrap = func(t Type) Type { array.Elem = t; return array }
	case p.is("(") && (how != named && !p.startsArguments() || how == named && p.startsParameters()):
		fn := p.parameters(specs)
		wrap = func(t Type) Type {
			if fn.Result == nil {
				fn.Result = t
			}
			return fn
		}
	default:
		return func(t Type) Type { return t }
	}
	rest := p.suffixes(how, specs)
	return func(t Type) Type { return wrap(rest(t)) }
}

// startsArguments tells the cast in "array<int, size_t(N)>" from the type in "function<int(T)>".
// Without "typename", a member of a template's parameter is a value.
func (p *parser) startsArguments() bool {
	start := p.at
	defer func() { p.at = start }()
	if p.next(); !p.startsName() {
		return false
	}
	sym, after := p.peekName()
	return sym.class&isValue != 0 || p.ahead(1).Text == "::" && !isIdent(after) && p.scope.isTemplateParameter(p.token().Text)
}

// startsParameters tells "f(int n)" from the initialiser of "dim3 grid(int(n), 4)".
func (p *parser) startsParameters() bool {
	start := p.at
	defer func() { p.at = start }()
	p.next()
	if p.is(")") || p.is("...") {
		return true
	}
	if !p.startsType() {
		// A name is a mistyped or missing type if a function's body follows.
		unknown := isIdent(p.token())
		p.at = start
		p.skipBrackets()
		if first := &p.tokens[start+1]; unknown && among(&p.tokens[start+2], ",", ")") {
			const help = "write it as void f(int n, float *out)"
			if p.is("{") {
				p.stop(diag.Compile, first.Span, "each parameter needs a type before its name", help)
			}
			if p.scope == p.global && p.scope.lookup(first.Text).class == 0 && p.startsType() {
				p.stop(diag.Compile, first.Span, "the types of the parameters go inside the parentheses, not after them as in the oldest C", help)
			}
		}
		return unknown && p.is("{")
	}
	if !p.ambiguousType() {
		return true
	}
	p.at = start
	stranger := p.stranger
	defer func() { p.stranger = stranger }()
	return p.try(func() { p.parameters(&Specs{}) }) == nil
}

// ambiguousType reports whether the type here could also start an expression, as in "float(n) / 2".
func (p *parser) ambiguousType() bool {
	after := p.ahead(1)
	switch {
	case p.startsName():
		_, after = p.peekName()
	case p.is("typename") || p.is("decltype"):
		return true
	case p.role() != basicWord:
		return false
	}
	return after.Text == "(" || after.Text == "{"
}

// parameters = "(" [parameter {"," parameter}] ["..."] ")" functionSuffix
func (p *parser) parameters(specs *Specs) *FuncType {
	defer p.enter(nil)()
	start, fn := p.at, &FuncType{}
	p.enclosed("(", ")", func() {
		if p.is("void") && p.ahead(1).Text == ")" {
			p.next()
		}
		p.commaList(")", func() {
			if fn.Variadic = p.accept("..."); !fn.Variadic {
				fn.Params = append(fn.Params, p.parameter())
			}
		})
	})
	p.generic = nil
	p.functionSuffix(fn, specs)
	fn.At = p.since(start)
	return fn
}

// functionSuffix = qualifiers ["&" | "&&"] [exceptionSpec] ["->" type]
func (p *parser) functionSuffix(fn *FuncType, specs *Specs) {
	if fn.Quals = p.qualifiers(); p.is("&") || p.is("&&") {
		fn.Ref = pointerKinds[p.next().Text]
	}
	p.exceptionSpec(fn)
	if p.attributes(specs); p.accept("->") {
		fn.Result = p.typeName()
	}
}

// parameter = specifiers declarator ["=" initialiser]
func (p *parser) parameter() *Param {
	start := p.at
	specs, base := p.specifiers(true)
	d := p.declarator(maybeNamed, &specs)
	param := &Param{At: p.since(start), Type: d.build(base), Pack: d.pack}
	param.NameSpan = param.Span
	if d.name != nil {
		param.Name, param.NameSpan = d.name.Ident, d.name.Span
		p.declareIn(p.scope, param.Name, symbol{class: isValue})
	}
	if p.accept("=") {
		if p.inAngles {
			param.Default = p.conditional()
		} else {
			param.Default = p.clause()
		}
	}
	return param
}

// initializer = "=" clause | arguments | list
func (p *parser) initializer() *Initializer {
	start, init := p.at, &Initializer{}
	switch {
	case p.accept("="):
		init.Args = []Expr{p.clause()}
	case p.is("("):
		init.Form, init.Args = ParenForm, p.arguments()
	case p.is("{"):
		init.Form, init.Args = BraceForm, []Expr{p.list()}
	default:
		return nil
	}
	init.At = p.since(start)
	return init
}
