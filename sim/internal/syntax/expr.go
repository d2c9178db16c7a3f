package syntax

import "github.com/warpglass/warpglass/sim/internal/token"

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10, ".*": 11, "->*": 11,
}

var assignments = map[string]bool{
	"=": true, "+=": true, "-=": true, "*=": true, "/=": true, "%=": true,
	"&=": true, "|=": true, "^=": true, "<<=": true, ">>=": true,
}

// infix is the operator here and its width in tokens, or "" where > closes
// angle brackets or the operator belongs to a fold.
func (p *parser) infix() (string, int) {
	op, width := p.operator()
	if p.token().Kind != token.Punct || p.inAngles && op[0] == '>' && op != ">=" || p.chevronsAt(0) || p.ahead(width).Text == "..." {
		return "", 0
	}
	return op, width
}

// expression = assignment {"," assignment}
func (p *parser) expression() Expr {
	defer p.ascend(p.depth)
	start := p.at
	x := p.assignment()
	for op, _ := p.infix(); op == ","; op, _ = p.infix() {
		p.descend()
		p.next()
		y := p.assignment()
		x = &Binary{exprAt{p.since(start)}, ",", x, y}
	}
	return x
}

// assignment = conditional [assignmentOperator clause] | throw
func (p *parser) assignment() Expr {
	defer p.ascend(p.descend())
	if p.is("throw") {
		return p.throw()
	}
	start := p.at
	x := p.conditional()
	op, width := p.infix()
	if !assignments[op] {
		return x
	}
	p.at += width
	y := p.clause()
	return &Binary{exprAt{p.since(start)}, op, x, y}
}

// conditional = binary ["?" [expression] ":" assignment]
func (p *parser) conditional() Expr {
	start := p.at
	x := p.binary(1)
	if !p.accept("?") {
		return x
	}
	c := &Conditional{Cond: x}
	if !p.is(":") {
		c.Then = p.expression()
	}
	p.expect(":")
	c.Else = p.assignment()
	c.At = p.since(start)
	return c
}

// binary = unary {operator unary}, by precedence climbing
func (p *parser) binary(lowest int) Expr {
	defer p.ascend(p.depth)
	start := p.at
	x := p.unary()
	for {
		op, width := p.infix()
		if precedence[op] < lowest {
			return x
		}
		p.descend()
		p.at += width
		y := p.binary(precedence[op] + 1)
		x = &Binary{exprAt{p.since(start)}, op, x, y}
	}
}

// unary = prefixOperator unary | "(" type ")" unary | sizeof | new | delete | postfix
func (p *parser) unary() Expr {
	start := p.at
	if p.is("::") && (p.ahead(1).Text == "new" || p.ahead(1).Text == "delete") || p.is("__extension__") {
		p.next()
	}
	switch op := p.token().Text; op {
	case "++", "--", "+", "-", "!", "~", "*", "&":
		defer p.ascend(p.descend())
		p.next()
		x := p.unary()
		return &Unary{exprAt{p.since(start)}, op, false, x}
	case "&&":
		if isIdent(p.ahead(1)) {
			p.unsupported("the address of a label")
		}
	case "sizeof", "alignof", "__alignof__":
		return p.measure()
	case "new":
		return p.newExpr()
	case "delete":
		defer p.ascend(p.descend())
		p.next()
		array := p.accept("[")
		if array {
			p.expect("]")
		}
		x := p.unary()
		return &Delete{exprAt{p.since(start)}, array, x}
	case "(":
		if t := p.parenthesisedType(); t != nil {
			return p.cast(start, t)
		}
	}
	return p.postfix(start, p.primary())
}

// parenthesisedType reads "(" type ")" if that is what stands here.
func (p *parser) parenthesisedType() (t Type) {
	p.at++
	starts := p.startsType()
	ambiguous := starts && p.ambiguousType()
	p.at--
	parse := func() { p.enclosed("(", ")", func() { t = p.typeName() }) }
	switch {
	case !starts:
	case !ambiguous:
		parse()
	case p.try(parse) != nil:
		return nil
	default:
		if _, ok := t.(*FuncType); ok { // (T()) makes a T
			p.at = p.outside(p.at - 1)
			return nil
		}
	}
	return t
}

func (p *parser) cast(start int, t Type) Expr {
	defer p.ascend(p.descend())
	if p.is("{") {
		init := p.initializer()
		return p.postfix(start, &Construct{exprAt{p.since(start)}, t, init, true})
	}
	x := p.unary()
	return &Cast{exprAt: exprAt{p.since(start)}, Type: t, X: x}
}

// measure = ("sizeof" | "alignof") ("(" type ")" | unary) | "sizeof" "..." "(" identifier ")"
func (p *parser) measure() Expr {
	defer p.ascend(p.descend())
	start := p.at
	m := &Measure{Align: p.next().Text != "sizeof"}
	defer p.stopEvaluating()()
	if p.accept("...") {
		size := &PackSize{}
		p.enclosed("(", ")", func() { size.Name = p.ident().Text })
		size.At = p.since(start)
		return size
	}
	if open := p.at; p.is("(") {
		if t := p.parenthesisedType(); t != nil && p.is("{") {
			m.X = p.cast(open, t)
		} else if t != nil {
			m.X = t
		}
	}
	if m.X == nil {
		m.X = p.unary()
	}
	m.At = p.since(start)
	return m
}

// new = "new" [arguments] (specifiers pointerOps {"[" expression "]"} | "(" type ")") [initializer]
func (p *parser) newExpr() Expr {
	start, n := p.at, &New{}
	if p.next(); p.is("(") {
		if n.Type = p.parenthesisedType(); n.Type == nil {
			n.Placement = p.arguments()
		}
	}
	if n.Type == nil {
		specs, base := p.specifiers(true)
		n.Type = p.pointerOps(base)
		slot := &n.Type
		defer p.ascend(p.depth)
		for ; p.is("["); p.descend() {
			array := &ArrayType{Elem: *slot}
			p.enclosed("[", "]", func() { array.Len = p.expression() })
			array.At, *slot, slot = p.since(start), array, &array.Elem
		}
		p.attributes(&specs)
	}
	if p.is("(") || p.is("{") {
		n.Init = p.initializer()
	}
	n.At = p.since(start)
	return n
}

// postfix = primary {"[" (expression | list) "]" | [launch] arguments | ("." | "->") name | "++" | "--"}
func (p *parser) postfix(start int, x Expr) Expr {
	defer p.ascend(p.depth)
	for ; ; p.descend() {
		switch op := p.token().Text; op {
		case "[":
			index := &Index{X: x}
			p.enclosed("[", "]", func() {
				if p.is("{") {
					index.Index = p.list()
				} else {
					index.Index = p.expression()
				}
			})
			index.At, x = p.since(start), index
		case "(":
			args := p.arguments()
			x = &Call{exprAt: exprAt{p.since(start)}, Func: x, Args: args}
		case "<<":
			if p.ahead(1).Text != "<" {
				p.refuseTwoChevrons()
				return x
			}
			config := p.launch()
			args := p.arguments()
			x = &Call{exprAt{p.since(start)}, x, config, args}
		case ".", "->":
			p.next()
			name, _, _ := p.name(afterDot)
			x = &Member{exprAt{p.since(start)}, x, op == "->", name}
		case "++", "--":
			p.next()
			x = &Unary{exprAt{p.since(start)}, op, true, x}
		default:
			return x
		}
	}
}

// arguments = "(" [clause {"," clause}] ")"
func (p *parser) arguments() (args []Expr) {
	p.enclosed("(", ")", func() { p.commaList(")", func() { args = append(args, p.element()) }) })
	return args
}

// element = clause ["..."]
func (p *parser) element() Expr {
	start := p.at
	x := p.clause()
	if p.accept("...") {
		return &Expansion{exprAt{p.since(start)}, x}
	}
	return x
}

// clause = assignment | list
func (p *parser) clause() Expr {
	if p.is("{") {
		return p.list()
	}
	return p.assignment()
}

// list = "{" {(designated | element) ","} "}", the last comma being optional
func (p *parser) list() Expr {
	defer p.ascend(p.descend())
	start, list := p.at, &List{}
	p.enclosed("{", "}", func() {
		for more := true; more && !p.is("}"); more = p.accept(",") {
			list.Items = append(list.Items, p.designated())
		}
	})
	list.At = p.since(start)
	return list
}

// designated = ("." identifier | "[" conditional "]") ["="] clause
func (p *parser) designated() Expr {
	start, d := p.at, &Designated{}
	switch {
	case p.accept("."):
		d.Field = p.ident().Text
	case p.is("[") && !p.startsLambda():
		p.enclosed("[", "]", func() { d.Index = p.conditional() })
	default:
		return p.element()
	}
	if p.is(".") || p.is("[") {
		defer p.ascend(p.descend())
		inner := p.designated()
		d.Value, d.Nested = &List{exprAt{At{inner.Where()}}, []Expr{inner}}, true
	} else {
		p.accept("=")
		d.Value = p.clause()
	}
	d.At = p.since(start)
	return d
}

func (p *parser) startsLambda() bool {
	start := p.at
	defer func() { p.at = start }()
	p.skipBrackets()
	return !p.is("=") && !p.is(".") && !p.is("[")
}
