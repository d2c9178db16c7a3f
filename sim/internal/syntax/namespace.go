package syntax

// namespace = ["inline"] "namespace" [identifier {"::" identifier}] "{" declarations "}"
//
//	| "namespace" identifier "=" name ";"
func (p *parser) namespace() Decl {
	start := p.at
	inline := p.accept("inline")
	p.expect("namespace")
	if p.ahead(1).Text != "=" {
		return p.namespaceBody(start, inline)
	}
	alias := p.ident().Text
	p.expect("=")
	target, sym, _ := p.name(inType)
	p.expect(";")
	p.declare(alias, sym)
	return &NamespaceAlias{declAt{p.since(start)}, alias, target}
}

func (p *parser) namespaceBody(start int, inline bool) Decl {
	defer p.ascend(p.descend())
	d := &NamespaceDecl{Inline: inline}
	if !p.is("{") {
		d.Name = p.ident().Text
	}
	d.At = p.since(start)
	members := p.scope.names[d.Name].members
	if members == nil {
		members = &scope{parent: p.scope}
		p.declare(d.Name, symbol{isNamespace, members})
		if inline || d.Name == "" {
			p.scope.uses = append(p.scope.uses, members)
		}
	}
	defer p.enter(members)()
	if open := p.at; p.accept("::") {
		d.Decls = []Decl{p.namespaceBody(start, false)}
	} else {
		p.expect("{")
		d.Decls = p.declarations(&open)
	}
	return d
}

// using = "using" ("namespace" name | identifier "=" type | ["typename"] name {"," name}) ";"
func (p *parser) using(access Access) Decl {
	start := p.at
	p.expect("using")
	if p.ahead(1).Text == "=" {
		name, _, _ := p.name(inDeclarator)
		p.expect("=")
		t := p.typeName()
		p.expect(";")
		p.declare(name.Ident, symbol{isType, p.membersOf(t)})
		specs := Specs{Flags: Typedef}
		return &SimpleDecl{declAt{p.since(start)}, specs, t, []*Declarator{{At: name.At, Name: name, Type: t, Specs: specs}}, access}
	}
	d := &UsingDecl{Namespace: p.accept("namespace"), Access: access}
	for more := true; more; more = p.accept(",") {
		saysType := p.accept("typename")
		name, sym, _ := p.name(inType)
		d.Names, d.Pack = append(d.Names, name), p.accept("...")
		switch {
		case d.Namespace && sym.members != nil:
			p.scope.uses = append(p.scope.uses, sym.members)
		case saysType:
			p.declare(name.Ident, symbol{isType, sym.members})
		case sym.class != 0 && (sym.members == nil || !name.Inherits()):
			p.declare(name.Ident, sym)
		}
	}
	p.expect(";")
	d.At = p.since(start)
	return d
}

// Inherits reports whether a name is like Base::Base, which in a using-declaration means the constructors.
func (n *Name) Inherits() bool {
	return len(n.Qualifier) > 0 && n.Qualifier[len(n.Qualifier)-1].Ident == n.Ident
}
