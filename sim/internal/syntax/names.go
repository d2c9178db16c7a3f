package syntax

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/token"
)

// nameContext says where a name stands, which decides what < means after it.
type nameContext uint8

const (
	inExpression nameContext = iota
	inType                   // < always opens arguments
	afterDot                 // the class is unknown, so any class's template of that name will do
	inDeclarator             // the name is being declared
)

// name = ["::"] {part "::"} part
//
// It also returns what the name is, and the scope that its qualifier names.
func (p *parser) name(context nameContext) (name *Name, sym symbol, within *scope) {
	start := p.at
	name = &Name{Global: p.accept("::")}
	if name.Global {
		within = p.global
	}
	for {
		name.Part, sym = p.part(context, name.Qualified(), within)
		if !p.is("::") || p.ahead(1).Text == "*" {
			name.At = p.since(start)
			return name, sym, within
		}
		p.next()
		name.Qualifier, within = append(name.Qualifier, name.Part), sym.members
	}
}

// part = ["template"] identifier [templateArgs] | operatorName | "~" identifier | decltype
func (p *parser) part(context nameContext, qualified bool, within *scope) (*Part, symbol) {
	forced := p.accept("template")
	part := &Part{IdentSpan: p.token().Span}
	switch {
	case p.is("decltype"):
		part.Type = p.typeOf()
		return part, symbol{class: isType}
	case p.is("operator"):
		if p.operatorName(part); p.is("<") && part.Type == nil {
			part.Args = p.templateArgs()
		}
		return part, symbol{class: isValue}
	case p.accept("~"):
		name, _, _ := p.name(inType)
		if class := p.scope.owner().className; context == inDeclarator && !qualified && class != "" && name.Ident != class {
			p.stranger = nil // declaring it would not help
			p.fail(name.Span, "a destructor must have the name of its class", "write ~"+class)
		}
		part.Ident = Destructor
		return part, symbol{class: isValue}
	}
	t := p.ident()
	part.Ident = t.Text
	var sym symbol
	switch {
	case within != nil:
		sym = within.member(t.Text)
	case !qualified && (context != afterDot || p.is("::")):
		sym = p.scope.lookup(t.Text)
	}
	unknown := p.declared[t.Text] == 0 || sym.class == 0 && !qualified
	if unknown && context != inDeclarator && context != afterDot && p.stranger == nil {
		p.stranger = t
	}
	possible := isTemplate
	if context == afterDot && !qualified { // so that std::min leaves box.min < x && box.max > (x) alone
		possible = isMemberTemplate
	}
	switch {
	case !p.is("<"):
	case forced || context == inType || context == inDeclarator || sym.class&isTemplate != 0:
		part.Args = p.templateArgs()
	case sym.class == 0 && p.declared[t.Text]&possible != 0:
		_ = p.try(func() {
			args := p.templateArgs()
			if !p.is("(") && !p.is("::") {
				p.unexpected("'('")
			}
			part.Args = args
		})
	}
	return part, sym
}

// operatorName = "operator" (punctuator | "()" | "[]" | ("new" | "delete") ["[]"] | type)
func (p *parser) operatorName(part *Part) {
	p.expect("operator")
	symbol, width := p.operator()
	switch t := p.token(); {
	case symbol == "(" || symbol == "[":
		symbol, width = symbol+p.ahead(1).Text, 2
	case symbol == "new" || symbol == "delete":
		if symbol = " " + symbol; p.ahead(1).Text == "[" && p.ahead(2).Text == "]" {
			symbol, width = symbol+"[]", 3
		}
	case t.Kind == token.String:
		p.next()
		part.Ident = LiteralOperator + p.next().Text
		return
	case t.Kind != token.Punct:
		_, base := p.specifiers(true)
		part.Ident, part.Type = Conversion, p.pointerOps(base)
		return
	}
	for range width {
		p.next()
	}
	part.Ident = "operator" + symbol
}

// templateArgs = "<" [templateArg ["..."] {"," templateArg ["..."]}] ">"
func (p *parser) templateArgs() []Node {
	defer p.ascend(p.descend())
	p.expect("<")
	args := p.expandable(">", p.templateArg)
	p.expect(">")
	return args
}

// templateArg = type | conditional
func (p *parser) templateArg() Node {
	outer := p.inAngles
	p.inAngles = true
	arg := p.typeOrExpr(p.conditional, ",", ">", "...")
	p.inAngles = outer
	return arg
}

// typeOrExpr prefers a type, as C++ does, if one of the followers comes after it.
func (p *parser) typeOrExpr(expr func() Expr, followers ...string) (node Node) {
	if !p.startsType() {
		return expr()
	}
	p.either(func() {
		if node = p.typeName(); !slices.Contains(followers, p.token().Text) {
			p.unexpected("'" + followers[0] + "'")
		}
	}, func() { node = expr() })
	return node
}

// peekName finds what the name at the position is and which token follows it,
// without parsing template arguments, which would then be parsed twice.
func (p *parser) peekName() (sym symbol, after *token.Token) {
	start := p.at
	defer func() { p.at = start }()
	qualified := p.accept("::")
	for within := p.global; isIdent(p.token()); qualified, within = true, sym.members {
		switch name := p.next().Text; {
		case !qualified:
			sym = p.scope.lookup(name)
		case within != nil:
			sym = within.member(name)
		default:
			sym = symbol{}
		}
		if sym.class&isTemplate != 0 && p.is("<") {
			p.skipAngles()
		}
		if p.ahead(1).Text == "*" || !p.accept("::") {
			return sym, p.token()
		}
		p.accept("template")
	}
	return symbol{class: isValue}, p.token()
}

func (p *parser) skipAngles() {
	for depth := 0; !p.atEnd() && !p.is(";") && !p.is(")"); {
		switch p.token().Text {
		case "(", "[", "{":
			p.skipBrackets()
			continue
		case "<":
			depth++
		case ">":
			depth--
		}
		if p.next(); depth == 0 {
			return
		}
	}
}
