package sema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/hint"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
)

// sighting is a place where the learner declared a name, or used it without a declaration.
type sighting struct {
	name string
	span source.Span
	// in is the function around it, or nil.
	in *function
	// isField is set for the declaration of a struct's variable.
	isField bool
}

func (c *checker) unknown(within *scope, ident string, span source.Span) *mistake {
	if within != nil {
		return c.raise(span, hint.Unknown(within.prefix+ident, span, within.memberNames()))
	}
	if strings.HasPrefix(ident, "__builtin_") {
		return c.unsupported(span, ident)
	}
	var visible, locals []string
	usesStd := false
	for s := c.scope; s != nil; s = s.parent {
		if visible = append(visible, s.memberNames()...); s.kind == blockScope {
			locals = visible
		}
		usesStd = usesStd || slices.ContainsFunc(s.uses, func(used *scope) bool { return used.prefix == "std::" })
	}
	d := hint.Unknown(ident, span, append(visible, syntax.Keywords()...))
	if inStd := hint.Unknown("std::"+ident, span, nil); usesStd && inStd.Kind == diag.Unsupported {
		d = inStd
	}
	if i := slices.IndexFunc(locals, func(name string) bool { return strings.HasPrefix(name, ident) }); i >= 0 && d.Help == hint.Declare {
		d.Help = "did you mean '" + locals[i] + "'?"
	}
	c.strangers = append(c.strangers, sighting{name: ident, span: span, in: c.body.function})
	return c.raise(span, d)
}

// poisonPointer keeps the uses of p quiet after "flaot *p", which reads as a product.
func (c *checker) poisonPointer(x *syntax.Binary) {
	t, p := nameIn(x.X), nameIn(x.Y)
	if x.Op == "*" && t != nil && p != nil && t.Ident != p.Ident && !t.Qualified() && c.scope.kind == blockScope &&
		c.scope.lookup(t.Ident, anything) == nil && c.scope.lookup(p.Ident, anything) == nil {
		c.poison(p)
	}
}

// explainStrangers looks, once all is read, for a declaration that each unknown name was meant to find.
func (c *checker) explainStrangers() {
	for _, use := range c.strangers {
		at := slices.IndexFunc(c.errors, func(d diag.Diagnostic) bool { return d.Place == use.span.Place() && d.Kind == diag.Compile })
		if at < 0 {
			continue
		}
		m := &mistake{Diagnostic: c.errors[at]}
		if declared, ok := c.meantBy(use, m.Help == hint.Declare); ok && !strings.Contains(m.Help, " = ...") {
			m.explainReach(use, declared)
		} else if i := slices.IndexFunc(c.declared, func(d sighting) bool {
			return m.Help == "did you mean '"+d.name+"'?" && (d.in == nil || d.in == use.in)
		}); i >= 0 {
			m.see(c.declared[i].span, "'%s' is declared here", c.declared[i].name)
		}
		if c.errors[at] = m.Diagnostic; m.cause.Visible() { // a call may already pass what the function lacks
			c.errors = slices.DeleteFunc(c.errors, func(d diag.Diagnostic) bool { return d.Place != m.Place && relates(d, m.cause) })
		}
	}
	c.strangers = nil
}

// meantBy prefers the last declaration above the use in its function, then any other there or outside all functions.
func (c *checker) meantBy(use sighting, anywhere bool) (best sighting, ok bool) {
	top := 0
	for _, d := range c.declared {
		rank := 0
		switch {
		case d.name != use.name:
		case d.in == use.in && d.span.Start < use.span.Start && d.in != nil:
			rank = 4
		case d.in == use.in || d.in == nil:
			rank = 3
		case anywhere && !strings.Contains(lineOf(d.span), "for"):
			rank = 2 - oneIf(d.in.name() != "main")
		}
		if rank > top || rank == 4 {
			best, top = d, rank
		}
	}
	return best, top > 0
}

var endsLoop = regexp.MustCompile(`^for\b.*\) ?;(?: ?\{| ?//.*)?$`)

func (m *mistake) explainReach(use, declared sighting) {
	above := declared.span.File == use.span.File && declared.span.Start < use.span.Start
	m.Related = m.Related[:min(len(m.Related), diag.MaxRelated-2)]
	switch {
	case declared.in != nil && declared.in != use.in:
		m.help("a function sees only its own variables, not those of %s: pass '%s' as a parameter", declared.in.name(), use.name)
		if use.in != nil {
			m.because(use.in.span, "%s has no parameter of that name", use.in.name())
		}
	case declared.span.File != use.span.File:
		m.help("declare it in this file too, or in a header that both files include")
	case !above:
		m.help("C++ reads from the top down: move its declaration above this line")
	case declared.isField:
		m.help("it is a field of a struct, so say whose: write a.%s, or p->%[1]s through a pointer", use.name)
	case declared.in == nil:
		m.help("it is declared inside a namespace or a class: write that name and :: before it")
	case endsLoop.MatchString(lineOf(declared.span)):
		use := m.Place
		m.Place, m.Message = declared.span.File.WholeLine(declared.span.Line()).Place(), "the ';' after this for is all that the loop repeats"
		m.Help, m.Related = "remove the ';'", []diag.Related{{Place: use, Message: "so '" + declared.name + "' no longer exists here"}}
		return
	default:
		m.help("a variable lasts only until the end of its braces or its loop: declare it before them")
	}
	m.see(declared.span, "'%s' is declared here", use.name)
}
