package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// checkAccess refuses a private or protected member of owner to code outside it.
func (c *checker) checkAccess(owner *class, access syntax.Access, name string, span source.Span) {
	if access == syntax.Public || owner == nil || !span.Visible() {
		return
	}
	f := c.body.function
	for f.closure() != nil {
		f = f.closure().outer
	}
	if f != nil && slices.Contains(owner.friends, f.ident) {
		return
	}
	for s := c.scope; s != nil; s = s.parent {
		if cl := s.class; cl != nil &&
			(cl == owner || slices.Contains(owner.friends, cl.ident) || access == syntax.Protected && cl.derivesFrom(owner)) {
			return
		}
	}
	level := "private"
	if access == syntax.Protected {
		level = "protected"
	}
	panic(c.errorf(span, "'%s' is a %s member of %s", name, level, owner.t).
		help("use a public member function, or declare it after 'public:'"))
}

// exposes reports whether a class has made a member of its base public.
func (c *checker) exposes(t *types.Type, name string) bool {
	cl := c.classOf(t)
	return cl != nil && (slices.Contains(cl.exposed, name) || slices.ContainsFunc(cl.bases, func(b base) bool { return c.exposes(b.class.t, name) }))
}
