package syntax

import (
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/types"
)

// Lambda is [Captures](parameters) { body }.
type Lambda struct {
	exprAt
	// Default is "=", "&" or empty.
	Default  string
	Captures []Capture
	// Free are the names, "this" among them, that the body takes from outside, in order of use.
	Free []string
	// Call is the operator(). Head has a parameter for each auto among its own.
	Call *Declarator
	Head []*TemplateParam
}

// Capture is one entry in a lambda's brackets: a variable, "this" or "*this".
type Capture struct {
	At
	Name        string
	ByReference bool
	Init        *Initializer
}

// openLambda is a lambda whose body is being parsed, with the scope around it.
type openLambda struct {
	*Lambda
	around *scope
	outer  *openLambda
}

// mention records a use of a name in each lambda that it comes from outside of.
func (p *parser) mention(name string) {
	s := p.scope
	for l := p.lambda; l != nil && !p.unevaluated; l = l.outer {
		for ; s != nil && s != l.around; s = s.parent {
			if s.member(name).class != 0 {
				return
			}
		}
		if !slices.Contains(l.Free, name) {
			l.Free = append(l.Free, name)
		}
	}
}

// lambda = "[" [capture {"," capture}] "]" {space} [parameters] {"mutable" | "constexpr"} ["->" type] block
func (p *parser) lambdaExpr() Expr {
	defer p.ascend(p.descend())
	start, l := p.at, &Lambda{}
	p.refuseBracketedList()
	p.enclosed("[", "]", func() { p.commaList("]", func() { p.capture(l) }) })
	head := p.since(start)

	defer func(outer state) { p.state = outer }(p.state)
	p.lambda, p.unevaluated, p.inAngles = &openLambda{l, p.scope, p.lambda}, false, false
	p.enter(nil)
	for _, capture := range l.Captures {
		if capture.Init != nil {
			p.declareIn(p.scope, capture.Name, symbol{class: isValue})
		}
	}
	l.Call = &Declarator{At: head, Name: &Name{At: head, Part: &Part{Ident: "operator()", IdentSpan: head.Span}}}
	specs, fn := &l.Call.Specs, &FuncType{typeAt: typeAt{head}}
	if p.flags(specs); p.is("(") {
		p.generic = l
		fn = p.parameters(specs)
	}
	p.generic = nil
	p.flags(specs)
	if p.functionSuffix(fn, specs); fn.Result == nil {
		fn.Result = &AutoType{typeAt: typeAt{head}}
	}
	if !specs.Has(Mutable) {
		fn.Quals = types.Const
	}
	l.Call.Type = fn
	p.functionBody(l.Call, fn)
	l.At = p.since(start)
	return l
}

// refuseBracketedList tells a lambda from a Python or MATLAB list.
func (p *parser) refuseBracketedList() {
	start := p.at
	p.skipBrackets()
	lambda := p.is("(") || p.is("{") || p.is("->") || p.is("__attribute__") || p.role() == flagWord
	if p.at = start; !lambda {
		p.fail(p.token().Span, "a list of values is written in braces, not square brackets", "write int a[] = {1, 2, 3};")
	}
}

// capture = "=" | "&" | ["*"] "this" | ["&"] identifier ["..." | initializer]
func (p *parser) capture(l *Lambda) {
	start := p.at
	if after := p.ahead(1).Text; p.is("=") || p.is("&") && (after == "," || after == "]") {
		l.Default = p.next().Text
		return
	}
	capture := Capture{ByReference: p.accept("&")}
	if p.accept("*") {
		capture.Name = "*"
	}
	if p.accept("this") {
		capture.Name += "this"
		p.mention("this")
	} else if capture.Name = p.ident().Text; !p.accept("...") {
		capture.Init = p.initializer()
	}
	if capture.At = p.since(start); capture.Init == nil && capture.Name != "*this" {
		p.mention(capture.Name)
	}
	l.Captures = append(l.Captures, capture)
}

// invent gives the lambda at hand a template parameter, for an auto among its parameters.
func (p *parser) invent(at At) Type {
	name := fmt.Sprintf("auto:%d", len(p.generic.Head)+1)
	pack := false
	for i := 0; !pack && !slices.Contains([]string{",", ")", "=", ""}, p.ahead(i).Text); i++ {
		pack = p.ahead(i).Text == "..."
	}
	p.generic.Head = append(p.generic.Head, &TemplateParam{At: at, Name: name, Pack: pack})
	return &NamedType{typeAt: typeAt{at}, Name: &Name{At: at, Part: &Part{Ident: name, IdentSpan: at.Span}}}
}
