package syntax

import "github.com/warpglass/warpglass/sim/diag"

// block = "{" {statement} "}"
func (p *parser) block() *Block {
	defer p.enter(nil)()
	start, block := p.at, &Block{}
	p.enclosed("{", "}", func() {
		for !p.is("}") {
			if p.atEnd() || p.is("__global__") || p.is("template") {
				p.neverClosed(start)
			}
			stmt := p.statement()
			if item := functionDefined(stmt); item != nil {
				p.refuseNestedFunction(start, item)
			}
			block.Stmts = append(block.Stmts, stmt)
		}
	})
	block.At, block.End = p.since(start), p.previous().Span
	return block
}

func functionDefined(stmt Stmt) *Declarator {
	if decl, ok := stmt.(*DeclStmt); ok {
		if simple, ok := decl.Decl.(*SimpleDecl); ok && len(simple.Items) == 1 && simple.Items[0].Body != nil {
			return simple.Items[0]
		}
	}
	return nil
}

// refuseNestedFunction tells a lost brace from a function written inside another on purpose.
func (p *parser) refuseNestedFunction(open int, item *Declarator) {
	if item.Span.Indent() <= p.tokens[open].Span.Indent() {
		p.neverClosed(open)
	}
	p.stop(diag.Compile, item.Name.Span, "a function cannot be defined inside another function",
		"move it out, above the function that calls it")
}

// body is the statement that an if, a loop or a switch controls, with any labels before it.
func (p *parser) body() Stmt {
	defer p.enter(nil)()
	start := p.at
	var stmts []Stmt
	for {
		stmt := p.statement()
		stmts = append(stmts, stmt)
		switch stmt.(type) {
		case *Label, *Case:
		default:
			if len(stmts) == 1 {
				return stmt
			}
			return &Block{stmtAt{p.since(start)}, stmts, p.previous().Span}
		}
	}
}

// statement = block | if | switch | loop | label | jump | simpleStatement
func (p *parser) statement() Stmt {
	defer p.ascend(p.descend())
	p.stranger = nil
	for p.is("[") && p.ahead(1).Text == "[" {
		p.skipBrackets()
	}
	start := p.at
	switch p.token().Text {
	case "{":
		return p.block()
	case "if":
		return p.ifStatement()
	case "switch":
		return p.switchStatement()
	case "for":
		return p.forStatement()
	case "while", "do":
		return p.whileStatement()
	case "case", "default":
		return p.caseLabel()
	case "break", "continue", "goto":
		jump := &Jump{Keyword: p.next().Text}
		if jump.Keyword == "goto" {
			if p.is("*") {
				p.unsupported("computed goto")
			}
			jump.Label = p.ident().Text
		}
		p.expect(";")
		jump.At = p.since(start)
		return jump
	case "return":
		ret := &Return{}
		if p.next(); p.is("{") {
			ret.X = p.list()
		} else if !p.is(";") {
			ret.X = p.expression()
		}
		p.expect(";")
		ret.At = p.since(start)
		return ret
	case "try":
		return p.tryStatement()
	case "asm", "__asm", "__asm__":
		p.unsupported("this form of inline assembly")
	}
	if isIdent(p.token()) && p.ahead(1).Text == ":" {
		p.at += 2
		return &Label{stmtAt{p.since(start)}, p.tokens[start].Text}
	}
	return p.simpleStatement()
}

// simpleStatement = declaration | [expression] ";"
func (p *parser) simpleStatement() (stmt Stmt) {
	start := p.at
	declaration := func() {
		decl := p.declaration(Public)
		stmt = &DeclStmt{stmtAt{p.since(start)}, decl}
	}
	expression := func() {
		x := p.expression()
		p.expect(";")
		stmt = &ExprStmt{stmtAt{p.since(start)}, x}
	}
	switch {
	case p.accept(";"):
		return &Block{stmtAt: stmtAt{p.since(start)}}
	case p.is("using"), p.is("static_assert"), p.is("namespace"):
		declaration()
	case !p.startsType():
		expression()
	case p.ambiguousType():
		p.either(declaration, expression)
	default:
		declaration()
	}
	return stmt
}

// condition = expression | specifiers declarator initializer
func (p *parser) condition() (cond Node) {
	if !p.startsType() {
		return p.expression()
	}
	p.either(func() {
		decl := p.simpleDeclaration(Public)
		if len(decl.Items) != 1 || decl.Items[0].Init == nil || decl.Items[0].Init.Form == ParenForm {
			p.unexpected("'='")
		}
		cond = decl
	}, func() { cond = p.expression() })
	return cond
}

// header = "(" [simpleStatement] condition ")"
func (p *parser) header() (init Stmt, cond Node) {
	p.enclosed("(", ")", func() {
		if p.semicolonBeforeParen() {
			init = p.simpleStatement()
		}
		cond = p.condition()
	})
	return init, cond
}

// semicolonBeforeParen reports whether a ";" comes before the ")" that ends a header.
func (p *parser) semicolonBeforeParen() bool {
	depth, found := 0, false
	for i := 0; depth >= 0 && p.at+i < len(p.tokens); i++ {
		switch p.tokens[p.at+i].Text {
		case "(", "[", "{":
			depth++
		case ")", "]":
			if depth--; depth < 0 {
				return found
			}
		case "}":
			depth--
		case ";":
			found = found || depth == 0
		}
	}
	return false
}

// if = "if" ["constexpr"] header statement ["else" statement]
func (p *parser) ifStatement() Stmt {
	defer p.enter(nil)()
	start := p.at
	p.next()
	s := &If{Constexpr: p.accept("constexpr")}
	s.Init, s.Cond = p.header()
	if s.Then = p.body(); p.accept("else") {
		s.Else = p.body()
	}
	s.At = p.since(start)
	return s
}

// switch = "switch" header statement
func (p *parser) switchStatement() Stmt {
	defer p.enter(nil)()
	start, s := p.at, &Switch{}
	p.next()
	s.Init, s.Cond = p.header()
	s.Body = p.body()
	s.At = p.since(start)
	return s
}

// caseLabel = "case" conditional ["..." conditional] ":" | "default" ":"
func (p *parser) caseLabel() Stmt {
	start, s := p.at, &Case{}
	if p.next().Text == "case" {
		if s.Low = p.conditional(); p.accept("...") {
			s.High = p.conditional()
		}
	}
	p.expect(":")
	s.At = p.since(start)
	return s
}

// while = "while" "(" condition ")" statement | "do" statement "while" "(" expression ")" ";"
func (p *parser) whileStatement() Stmt {
	defer p.enter(nil)()
	start, s := p.at, &For{TestsLast: p.accept("do")}
	if s.TestsLast {
		s.Body = p.body()
	}
	header := p.at
	p.expect("while")
	p.enclosed("(", ")", func() { s.Cond = p.condition() })
	if s.Header = p.since(header).Span; s.TestsLast {
		p.expect(";")
	} else {
		s.Body = p.body()
	}
	s.At = p.since(start)
	return s
}

// for = "for" "(" simpleStatement [condition] ";" [expression] ")" statement
//
//	| "for" "(" specifiers declarator ":" (expression | list) ")" statement
func (p *parser) forStatement() Stmt {
	defer p.enter(nil)()
	start, s := p.at, &For{}
	var ranged *RangeFor
	p.next()
	p.enclosed("(", ")", func() {
		if !p.semicolonBeforeParen() && p.startsType() {
			ranged = p.rangeHeader()
			return
		}
		if s.Init = p.simpleStatement(); !p.is(";") {
			s.Cond = p.condition()
		}
		if p.expect(";"); !p.is(")") {
			s.Post = p.expression()
		}
	})
	s.Header = p.since(start).Span
	s.Body = p.body()
	if s.At = p.since(start); ranged != nil {
		ranged.At, ranged.Header, ranged.Body = s.At, s.Header, s.Body
		return ranged
	}
	return s
}

func (p *parser) rangeHeader() *RangeFor {
	start := p.token().Span
	var decl *SimpleDecl
	if p.try(func() { decl = p.simpleDeclaration(Public) }) != nil || len(decl.Items) != 1 || decl.Items[0].Init != nil {
		p.fail(start, "the three parts of a for loop are separated by ';'", "write it as for (int i = 0; i < n; i++)")
	}
	p.expect(":")
	return &RangeFor{Var: decl.Items[0], Range: p.clause()}
}
