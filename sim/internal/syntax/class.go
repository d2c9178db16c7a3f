package syntax

var accessWords = map[string]Access{"public": Public, "protected": Protected, "private": Private}

// classSpecifier = ("struct" | "class" | "union") attributes [name] ["final"] [":" bases] "{" members "}"
//
//	| ("struct" | "class" | "union") name
func (p *parser) classSpecifier() Type {
	defer p.ascend(p.descend())
	start := p.at
	class := &ClassType{Tag: p.next().Text, Pack: p.packing()}
	p.attributes(&class.Specs)
	var sym symbol
	var within *scope
	if p.startsName() {
		class.Name, sym, within = p.name(inDeclarator)
	}
	if p.is("final") && (p.ahead(1).Text == "{" || p.ahead(1).Text == ":") {
		p.next()
		class.Specs.Flags |= Final
	}
	class.At = p.since(start)
	if !p.is("{") && !p.is(":") {
		if class.Name == nil {
			p.unexpected("a name or '{'")
		}
		if sym.class == 0 || p.is(";") && !class.Name.Qualified() {
			p.classScope(class.Name)
		}
		return &NamedType{class.typeAt, class.Tag, class.Name}
	}
	members := &scope{className: "(unnamed)"}
	if class.Name != nil {
		if members = sym.members; !class.Name.Qualified() && class.Name.Args == nil || members == nil {
			members = p.classScope(class.Name)
		}
	}
	outer := p.scope
	if within != nil {
		outer = p.inside(within)
	}
	if members.encloses(outer) { // as after a missing brace: a scope that was its own parent would be searched for ever
		members = &scope{className: members.className}
	}
	members.parent = outer
	if p.classBody(class, members); class.Name == nil && p.sharing == nil {
		p.unnamed[class] = members
	}
	p.attributes(&class.Specs)
	return class
}

// classScope declares a class, if it is new, and returns the scope of its members.
func (p *parser) classScope(name *Name) *scope {
	members := p.scope.owner().names[name.Ident].members
	if members == nil {
		members = &scope{parent: p.scope, className: name.Ident}
	}
	p.declare(name.Ident, symbol{isType, members})
	return members
}

func (p *parser) classBody(class *ClassType, members *scope) {
	access := Public
	if class.Tag == "class" {
		access = Private
	}
	for more := p.accept(":"); more; more = p.accept(",") {
		base := p.base(access)
		class.Bases = append(class.Bases, base)
		if inherited := p.membersOf(base.Type); inherited != nil {
			members.uses = append(members.uses, inherited)
		}
	}
	outermost, waiting := p.scope.owner().className == "", p.deferred
	if outermost {
		p.deferred = nil
	}
	leave, open := p.enter(members), p.at
	p.enclosed("{", "}", func() {
		for !p.is("}") {
			if level, ok := accessWords[p.token().Text]; ok {
				access = level
				p.next()
				p.expect(":")
			} else if p.atEnd() {
				p.neverClosed(open)
			} else if !p.accept(";") {
				if member := p.member(access); member != nil {
					class.Members = append(class.Members, member)
				}
			}
		}
	})
	leave()
	if outermost {
		bodies := p.deferred
		p.deferred = waiting
		for _, parse := range bodies {
			parse()
		}
	}
}

// base = ["virtual"] ["public" | "protected" | "private"] ["virtual"] name ["..."]
func (p *parser) base(access Access) Base {
	virtual := p.accept("virtual")
	if level, ok := accessWords[p.token().Text]; ok {
		access = level
		p.next()
	}
	virtual = p.accept("virtual") || virtual
	return Base{Access: access, Virtual: virtual, Type: p.typeSpecifier(), Pack: p.accept("...")}
}

// enumSpecifier = "enum" ["class" | "struct"] [name] [":" type] ["{" enumerators "}"]
func (p *parser) enumSpecifier() Type {
	start := p.at
	p.expect("enum")
	enum := &EnumType{Scoped: p.accept("class") || p.accept("struct")}
	p.attributes(&Specs{})
	if p.startsName() {
		enum.Name, _, _ = p.name(inDeclarator)
	}
	if p.accept(":") {
		_, enum.Underlying = p.specifiers(true)
	}
	enum.At, enum.Opaque = p.since(start), !p.is("{")
	if enum.Opaque && enum.Name == nil {
		p.unexpected("a name or '{'")
	}
	if enum.Opaque && !p.is(";") {
		return &NamedType{enum.typeAt, "enum", enum.Name}
	}
	members := &scope{parent: p.scope}
	if enum.Name != nil {
		p.declare(enum.Name.Ident, symbol{isType, members})
	}
	if !enum.Opaque {
		p.enclosed("{", "}", func() { p.enumerators(enum, members) })
	}
	return enum
}

// enumerators = {identifier ["=" conditional] ","}, the last comma being optional
func (p *parser) enumerators(enum *EnumType, members *scope) {
	for more := true; more && !p.is("}"); more = p.accept(",") {
		name := p.ident()
		member := Enumerator{At: At{name.Span}, Name: name.Text}
		if p.attributes(&Specs{}); p.accept("=") {
			member.Value = p.conditional()
		}
		enum.Members = append(enum.Members, member)
		p.declareIn(members, name.Text, symbol{class: isValue})
		if !enum.Scoped {
			p.declare(name.Text, symbol{class: isValue})
		}
	}
}
