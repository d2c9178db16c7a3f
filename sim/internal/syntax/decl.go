package syntax

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// declarations parses up to the end of the file, or up to the partner of the brace at *open.
func (p *parser) declarations(open *int) (decls []Decl) {
	defer p.ascend(p.descend())
	for {
		switch {
		case p.atEnd() && open != nil:
			p.neverClosed(*open)
		case p.atEnd(), open != nil && p.accept("}"):
			return decls
		case p.is("}"):
			p.stop(diag.Compile, p.token().Span, "this '}' has no '{' to close",
				"remove it, or look above for a missing '{'")
		case p.is("extern") && p.ahead(1).Kind == token.String && p.ahead(2).Text == "{":
			language, brace := p.ahead(1).Text, p.at+2
			p.at += 3
			decls = append(decls, linked(language, p.declarations(&brace)...)...)
		case !p.accept(";"):
			p.refuseStatement()
			if d := p.member(Public); d != nil {
				decls = append(decls, d)
			}
		}
	}
}

// linked gives declarations the linkage of extern "C", if that is the language.
func linked(language string, decls ...Decl) []Decl {
	for _, d := range decls {
		if simple, ok := d.(*SimpleDecl); ok && language == `"C"` {
			for _, item := range simple.Items {
				item.Specs.Flags |= LinkC
			}
		}
	}
	return decls
}

// refuseStatement explains code that stands outside any function.
func (p *parser) refuseStatement() {
	statement := false
	switch t := p.token(); t.Text {
	case "if", "for", "while", "do", "return", "switch", "else":
		statement = true
	default:
		if isIdent(t) {
			sym, _ := p.peekName()
			statement = sym.class&isValue != 0 && !p.startsSpecialMember()
		}
	}
	if statement {
		p.stop(diag.Compile, p.token().Span, "this statement is outside any function",
			"move it into a function such as main, or remove the '}' above that ends the function too early")
	}
}

// declaration = namespace | using | template | instantiation | guide | staticAssert | simpleDeclaration
//
// It is nil for what has no effect here: "extern template".
func (p *parser) declaration(access Access) Decl {
	p.stranger = nil
	if p.is("extern") && p.ahead(1).Kind == token.String {
		language := p.ahead(1).Text
		p.tokens[p.at+1] = p.tokens[p.at]
		return linked(language, p.declaration(access))[0]
	}
	switch {
	case p.is("namespace"), p.is("inline") && p.ahead(1).Text == "namespace":
		return p.namespace()
	case p.is("using"):
		return p.using(access)
	case p.is("template") && p.ahead(1).Text != "<":
		return p.instantiation()
	case p.startsGuide():
		return p.guide()
	case p.is("extern") && p.ahead(1).Text == "template":
		for !p.accept(";") && !p.atEnd() {
			p.next()
		}
		return nil
	case p.is("template"):
		return p.template(access)
	case p.is("static_assert"):
		return p.staticAssert()
	}
	start := p.at
	d := p.simpleDeclaration(access)
	if n := len(d.Items); n == 0 || d.Items[n-1].Body == nil {
		p.expect(";")
		d.At = p.since(start)
	}
	return d
}

// staticAssert = "static_assert" "(" conditional ["," string] ")" ";"
func (p *parser) staticAssert() Decl {
	start, d := p.at, &StaticAssert{}
	p.next()
	p.enclosed("(", ")", func() {
		if d.Cond = p.conditional(); p.accept(",") {
			for p.token().Kind == token.String {
				text := p.next().Text
				d.Message += text[1 : len(text)-1]
			}
		}
	})
	p.expect(";")
	d.At = p.since(start)
	return d
}

// simpleDeclaration = specifiers [item {"," item}]
func (p *parser) simpleDeclaration(access Access) *SimpleDecl {
	start, d := p.at, &SimpleDecl{Access: access}
	d.Specs, d.Base = p.specifiers(false)
	p.refuseMissingType(d.Base, d.Specs)
	for more := !p.is(";"); more; more = p.accept(",") {
		item := p.item(d)
		if d.Items = append(d.Items, item); item.Body != nil {
			break
		}
	}
	d.At = p.since(start)
	return d
}

// refuseMissingType explains what would otherwise be read as a type followed by nonsense.
func (p *parser) refuseMissingType(base Type, specs Specs) {
	switch base := base.(type) {
	case *ClassType, *EnumType:
		if role := p.role(); role == basicWord || role == typeWord || p.atEnd() || p.is("template") {
			p.missing(";")
		}
	case *NamedType:
		if name := base.Name; p.is("(") && p.declared[name.Ident] == 0 && (name.Ident == "main" || specs.Has(Kernel)) {
			help := "write int main()"
			if specs.Has(Kernel) {
				help = "write __global__ void " + name.Ident
			}
			p.stop(diag.Compile, name.Span, fmt.Sprintf("%s needs a return type", name.Ident), help)
		}
	}
}

// item = declarator [":" bits] [initializer | functionBody] | ":" bits
func (p *parser) item(decl *SimpleDecl) *Declarator {
	start := p.at
	item := &Declarator{Type: decl.Base, Specs: decl.Specs}
	inClass := p.scope.owner().className != ""
	var within *scope
	if !inClass || !p.is(":") {
		d := p.declarator(named, &item.Specs)
		item.Name, item.Type, item.Bindings, within = d.name, d.build(decl.Base), d.bindings, d.within
		if p.attributes(&item.Specs); decl.Base == nil {
			p.requireSpecialMember(item)
		}
		p.declareItem(item, decl.Base == nil)
	}
	item.At = p.since(start)
	if within != nil {
		defer p.enter(p.inside(within))()
	}
	if fn, ok := item.Type.(*FuncType); ok {
		p.functionTail(item, fn, inClass)
		return item
	}
	if inClass && p.accept(":") {
		item.Bits = p.conditional()
	}
	item.Init = p.initializer()
	return item
}

// requireSpecialMember refuses a declarator with no type before it, unless it is a constructor, a destructor or a conversion.
func (p *parser) requireSpecialMember(item *Declarator) {
	switch fn, ok := item.Type.(*FuncType); {
	case !ok || fn.Result != nil:
		p.fail(p.previous().Span, "a constructor, a destructor or a conversion must end with its parameters, in parentheses", "")
	case item.Name.Ident != Conversion && item.Name.IdentSpan.Text() == "operator":
		p.fail(item.Name.Span, item.Name.Ident+" needs a return type", "write one before the word operator")
	}
}

func (p *parser) declareItem(item *Declarator, special bool) {
	switch name := item.Name; {
	case special:
		if name.Ident != Destructor && name.Ident != Conversion {
			name.Ident, name.Args = Constructor, nil
		}
	case name.Qualified():
	case item.Specs.Has(Typedef):
		p.declare(name.Ident, symbol{isType, p.membersOf(item.Type)})
	case item.Specs.Has(Kernel):
		p.declare(name.Ident, symbol{class: isValue | isKernel})
	default:
		p.declare(name.Ident, symbol{class: isValue})
	}
}
