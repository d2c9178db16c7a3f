package sema

import (
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file refuses a declaration of a function that C++ does not allow. Left alone, most would
// be ignored, and show only as a wrong result or as an error at some call.

// checkForm judges the learner's declaration of a function, whose type may not be known yet.
func (c *checker) checkForm(f *function) {
	refuse := func(help, problem string) { panic(c.errorf(f.span, "%s %s", f.name(), problem).help("%s", help)) }
	item := f.decl
	outside := f.owner != nil && item.Name.Qualified() && !item.Specs.Has(syntax.Friend)
	switch {
	case f.owner != nil && f.ident == f.owner.ident:
		refuse("remove the type before its name", "is a constructor, so it has no return type")
	case item.MemberInits != nil && f.ident != syntax.Constructor:
		refuse("assign to the members inside its braces", "is not a constructor, so no list of first values can follow its parameters")
	case outside && item.Specs.Has(syntax.Virtual|syntax.Static|syntax.Explicit):
		refuse("remove it here", "may be marked virtual, static or explicit only inside its class")
	case item.Specs.Has(syntax.Static) && (f.ident == syntax.Constructor || f.ident == syntax.Destructor || f.ident == syntax.Conversion):
		refuse("remove static", "works on an object, so it cannot be static")
	case f.quals != 0 && (!f.hasThis() || f.ident == syntax.Constructor || f.ident == syntax.Destructor):
		refuse("remove it: it is for a member function that does not change its object", "cannot have "+f.quals.String()+"after its parameters")
	case !isFunctionSyntax(item) || slices.ContainsFunc(f.syntax().Params, func(p *syntax.Param) bool { return p.Pack }):
	case f.ident == syntax.Destructor && len(f.syntax().Params) > 0:
		refuse("remove them", "is a destructor, so it takes no parameters")
	default:
		c.checkOperands(f)
	}
}

// checkOperands holds an operator to its number of operands, of which a member's object is the first.
func (c *checker) checkOperands(f *function) {
	symbol, isOperator := strings.CutPrefix(f.ident, "operator")
	if !isOperator || !strings.ContainsAny(symbol, "+-*/%^&|~!=<>,[") || symbol[0] == ' ' {
		return
	}
	least, most := 2, 2
	switch symbol {
	case "!", "~", "->":
		least, most = 1, 1
	case "+", "-", "*", "&", "++", "--":
		least = 1
	}
	switch operands := len(f.syntax().Params) + oneIf(f.hasThis()); {
	case operands > most && f.hasThis():
		panic(c.errorf(f.span, "%s is a member, so its object is the first operand, and it has a parameter too many", f.name()).
			help("write friend before it, or leave out its first parameter"))
	case operands > most || operands < least:
		m := c.errorf(f.span, "%s has %s, but %s takes %d", f.name(), amount.Of(operands, "operand"), symbol, min(max(operands, least), most))
		if operands < least && f.owner == nil {
			m.help("if it is a member, write its class and :: before the word operator")
		}
		panic(m)
	}
}

// checkSpecialMember refuses a copy constructor that lacks its &, and "= default" where the compiler has no body to give.
func (c *checker) checkSpecialMember(f *function) {
	switch {
	case f.head == nil && f.copiesByValue():
		panic(c.errorf(f.span, "a copy constructor must take a reference, since passing a %s by value is itself a copy", f.owner.ident).
			help("write %[1]s(const %[1]s &other)", f.owner.ident))
	case f.implicit && !f.hasUsualForm():
		panic(c.errorf(f.span, "%s cannot be '= default'", f).
			help("that is for a destructor, a constructor with no parameters, and the usual forms of copying and moving"))
	}
}

// hasUsualForm reports whether f is declared as the compiler would declare a special member.
func (f *function) hasUsualForm() bool {
	if f.role() == ordinary || f.defaults != nil || f.t.Variadic {
		return false
	}
	return f.ident != assignment || f.t.Params[0].IsReference() && f.t.Elem != nil && types.Same(f.t.Elem, referenceTo(f.owner.t))
}

// checkDefaultsGivenOnce refuses a definition that repeats a default value from the declaration before it.
func (c *checker) checkDefaultsGivenOnce(f, old *function) {
	for i, given := range f.defaults[:min(len(f.defaults), len(old.defaults))] {
		if first := old.defaults[i]; given != nil && first != nil && f.hasBody() && first.x.Where().Visible() && first.scope.owner().kind != blockScope {
			panic(c.errorf(given.x.Where(), "this parameter of %s already has a default value", f.name()).
				see(first.x.Where(), "given here").help("keep it in the first declaration only"))
		}
	}
}

// checkDefaults refuses a parameter without a default value after one that has one.
func (c *checker) checkDefaults(f *function) {
	for i := range f.t.Params {
		if i > 0 && i <= len(f.defaults) && f.defaults[i-1] != nil && (i == len(f.defaults) || f.defaults[i] == nil) && !f.lazy {
			panic(c.errorf(f.span, "a parameter of %s without a default value follows one that has one", f.name()).
				help("move the parameters with default values to the end"))
		}
	}
}
