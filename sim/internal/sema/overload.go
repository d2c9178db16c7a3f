package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// candidate is a function that a call could use.
type candidate struct {
	*function
	// conversions are those of the object, if the call has one, and the arguments.
	conversions []conversion
	// then follows a conversion function.
	then conversion
}

func (f *function) accepts(count int) bool {
	return count >= f.required() && (count <= len(f.t.Params) || f.t.Variadic)
}

// consider matches a call to one function or template, or gives nil.
func (c *checker) consider(f *function, set *callee, args []operand, allow allowed) *candidate {
	if f.head != nil {
		f = c.deduceCall(f, set.explicit, args)
	} else if set.explicit != nil {
		return nil
	}
	if f == nil || !f.accepts(len(args)) || len(args) == 1 && f.copiesByValue() {
		return nil
	}
	conversions := make([]conversion, 0, usualArguments) // on the stack, since most functions do not fit
	if set.object != nil {
		conversions = append(conversions, conversion{})
	}
	for i, arg := range args {
		conv, ok := conversion{rank: ellipsis}, true
		if i < len(f.t.Params) {
			conv, ok = c.match(arg, f.t.Params[i], allow)
		}
		if !ok {
			return nil
		}
		conversions = append(conversions, conv)
	}
	if set.object != nil { // last, since it is the arguments that rule most members out
		var ok bool
		if conversions[0], ok = c.matchThis(f, set); !ok {
			return nil
		}
	}
	return &candidate{function: f, conversions: append([]conversion(nil), conversions...)}
}

const usualArguments = 6

// matchThis matches the object of a call to a member function.
func (c *checker) matchThis(f *function, set *callee) (conversion, bool) {
	if !f.hasThis() {
		return conversion{}, true
	}
	object, self := set.object, f.owner.t.Qualified(f.quals)
	conv, related := c.matchObject(object.t, self)
	if !related || !covers(self, object.t) {
		return conv, false
	}
	// What a using-declaration brings from a base counts as the derived class's own.
	if conv.rank != exact && slices.ContainsFunc(set.functions, func(other *function) bool { return other.owner != f.owner }) {
		conv, self = conversion{}, object.t.WithQuals(f.quals)
	}
	if conv.to, conv.anyCategory = referenceTo(self), f.ref == types.Void; conv.anyCategory {
		return conv, true
	}
	conv.to = &types.Type{Kind: f.ref, Elem: self}
	_, binds := c.matchReference(*object, conv.to, standardOnly)
	return conv, binds
}

func (c *checker) considerAll(set *callee, args []operand) (viable []*candidate) {
	// Once a function fits without a constructor or a conversion function, none that needs one
	// can win. It could only tie, which ours are written not to do, so they are spared the search.
	forBundled := userToo
	for _, f := range set.functions {
		allow := userToo
		if f.bundled() {
			allow = forBundled
		}
		found := c.consider(f, set, args, allow)
		if found == nil {
			continue
		}
		viable = append(viable, found)
		if !slices.ContainsFunc(found.conversions, func(conv conversion) bool { return conv.rank > standard }) &&
			!slices.ContainsFunc(args, func(arg operand) bool { return arg.list != nil }) {
			forBundled = standardOnly
		}
	}
	return viable
}

// best is the candidate that beats all others, or else two that tie. Both are nil if there is none.
func (c *checker) best(viable []*candidate) (best, rival *candidate) {
	for _, next := range viable {
		if best == nil || c.beats(next, best) {
			best = next
		}
	}
	for _, other := range viable {
		if other.function != best.function && !c.beats(best, other) {
			return best, other
		}
	}
	return best, nil
}

func (c *checker) beats(a, b *candidate) bool {
	better := false
	for i, conv := range a.conversions {
		order := conv.compare(b.conversions[i])
		if order > 0 {
			return false
		}
		better = better || order < 0
	}
	if order := a.then.compare(b.then); better || order != 0 {
		return better || order < 0
	}
	if (a.pattern == nil) != (b.pattern == nil) {
		return a.pattern == nil
	}
	if a.pattern != nil {
		if narrower := c.moreSpecial(a.pattern, b.pattern); narrower != c.moreSpecial(b.pattern, a.pattern) {
			return narrower
		}
	}
	// The real headers may not declare all that ours do.
	return !a.bundled() && b.bundled() && sameParameters(a.t, b.t)
}

// choose picks the function that a call means.
func (c *checker) choose(set *callee, args []operand, span source.Span) *function {
	best, rival := c.best(c.considerAll(set, args))
	if best == nil {
		panic(c.noMatch(set, args, span))
	}
	c.refuseTie(best, rival, args, span)
	return best.function
}

func (c *checker) refuseTie(best, rival *candidate, args []operand, span source.Span) {
	if rival != nil && best.bundled() && len(args) == 2 && args[0].t != nil && args[1].t != nil {
		panic(c.errorf(span, "%s has no form for %s and %s", best.ident, args[0], args[1]).
			help("give both the same type: a float constant is written 0.0f, and a variable is converted by (float)x"))
	}
	if rival != nil {
		panic(c.errorf(span, "this could mean %s or %s, and neither fits better", best.function, rival.function).
			see(best.span, "one choice").see(rival.span, "the other").help("cast the arguments to the types that you mean"))
	}
}
