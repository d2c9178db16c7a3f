package syntax

import "slices"

var virtualWords = map[string]Flags{"override": Override, "final": Final}

// functionTail = {"override" | "final"} ("=" ("default" | "delete" | "0") | functionBody)
func (p *parser) functionTail(item *Declarator, fn *FuncType, inClass bool) {
	for virtualWords[p.token().Text] != 0 {
		item.Specs.Flags |= virtualWords[p.next().Text]
	}
	if p.accept("=") {
		item.Defaulted, item.Deleted, item.Pure = p.is("default"), p.is("delete"), inClass && p.is("0")
		if !item.Defaulted && !item.Deleted && !item.Pure {
			p.unexpected("'default' or 'delete'")
		}
		p.next()
		return
	}
	if p.is("try") && inClass {
		p.unsupported("a try block around a whole member function")
	}
	if !p.is("{") && !p.is(":") && !p.is("try") {
		return
	}
	if !inClass {
		p.functionBody(item, fn)
		return
	}
	// The body may use members that are declared after it.
	start, scope, sharing := p.at, p.scope, p.sharing
	for !p.atEnd() && (!p.is("{") || p.at > start && !slices.Contains([]string{")", "}", "..."}, p.previous().Text)) {
		if p.is("(") || p.is("{") {
			p.skipBrackets()
		} else {
			p.next()
		}
	}
	p.skipBrackets()
	item.Body = &Block{}
	p.deferred = append(p.deferred, func() {
		resume, outer := p.at, p.sharing
		defer p.enter(scope)()
		p.at, p.sharing = start, sharing
		p.functionBody(item, fn)
		p.at, p.sharing = resume, outer
	})
}

// functionBody = [":" memberInit {"," memberInit}] block | try
func (p *parser) functionBody(item *Declarator, fn *FuncType) {
	defer p.enter(nil)()
	for _, param := range fn.Params {
		p.declareIn(p.scope, param.Name, symbol{class: isValue})
	}
	for more := p.accept(":"); more; more = p.accept(",") {
		name, _, _ := p.name(inType)
		if !p.is("(") && !p.is("{") {
			p.unexpected("'('")
		}
		item.MemberInits = append(item.MemberInits, MemberInit{name, p.initializer(), p.accept("...")})
	}
	if p.is("try") {
		if fn.Result == nil {
			p.unsupported("a try block around a whole member function")
		}
		whole := p.tryStatement()
		item.Body = &Block{whole.stmtAt, []Stmt{whole}, p.previous().Span}
		return
	}
	item.Body = p.block()
}
