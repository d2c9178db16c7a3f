package sema

import (
	"cmp"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file says whether an implicit conversion exists and how good it is;
// convert.go carries it out.

type rank uint8

const (
	exact rank = iota
	promotion
	standard
	userDefined
	ellipsis
)

type conversion struct {
	rank rank
	// to is the parameter's type. It is nil where any argument does equally well.
	to *types.Type
	// via is the constructor or conversion function, and then the rank of what follows it.
	via  *function
	then rank
	// distance breaks ties: a near base beats a far one, which beats void *, which beats bool.
	distance int
	// requalified is set when a pointer gains const or volatile.
	requalified bool
	// toList is set when braces become an initializer_list, which beats all else.
	toList bool
	// anyCategory marks the object of a member function that has no & or &&.
	anyCategory bool
}

const (
	toVoidPointer = 1 << 20
	toBool        = 1 << 21
)

// allowed says which conversions a context permits.
type allowed uint8

const (
	standardOnly allowed = iota
	userToo
	explicitToo
)

// compare is negative if a is the better conversion, and zero if neither is.
func (a conversion) compare(b conversion) int {
	if a.to == nil || b.to == nil {
		return cmp.Compare(a.rank, b.rank)
	}
	if a.toList != b.toList {
		return cmp.Compare(oneIf(b.toList), oneIf(a.toList))
	}
	if a.rank == userDefined && b.rank == userDefined && a.via != b.via {
		return 0
	}
	if order := cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.then, b.then), cmp.Compare(a.distance, b.distance)); order != 0 {
		return order
	}
	x, y := a.to, b.to
	switch {
	case x.IsReference() && y.IsReference() && x.Kind != y.Kind && !a.anyCategory && !b.anyCategory: // both fit, so the argument is an rvalue
		return cmp.Compare(y.Kind, x.Kind)
	case x.Elem != nil && x.Kind == y.Kind && types.Same(x.Elem.Plain(), y.Elem.Plain()):
		return cmp.Compare(oneIf(covers(x.Elem, y.Elem)), oneIf(covers(y.Elem, x.Elem)))
	default:
		return cmp.Compare(oneIf(a.requalified), oneIf(b.requalified))
	}
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// covers reports whether a has all the qualifiers of b.
func covers(a, b *types.Type) bool { return b.Qualifiers()&^a.Qualifiers() == 0 }

// match finds the implicit conversion of an operand to a type.
func (c *checker) match(op operand, to *types.Type, allow allowed) (conv conversion, ok bool) {
	switch {
	case to.IsReference():
		conv, ok = c.matchReference(op, to, allow)
	case op.list != nil:
		conv, ok = c.matchList(op, to, allow)
	case op.callee != nil && to.IsScalar() && to.Elem != nil && to.Elem.Kind == types.Function:
		f := c.functionOfType(op.callee, to.Elem)
		ok = f != nil && f.hasThis() == (to.Kind == types.MemberPointer)
	case c.wideNumbers(op.t, to) && op.t.Record != to.Record:
		conv.rank, ok = standard, to.Kind != types.Enumeration
	case op.is(types.Class) || to.Kind == types.Class:
		if conv, ok = c.matchObject(op.t, to); !ok && allow != standardOnly {
			conv, ok = c.matchUser(op, to)
		}
	case op.callee != nil:
		if c.onlyFunction(op.callee) != nil {
			conv, ok = c.standardConversion(c.typed(op), to)
		}
	default:
		conv, ok = c.standardConversion(op, to)
	}
	conv.to = to
	return conv, ok
}

// matchObject matches an object to its own type or one of its bases.
func (c *checker) matchObject(from, to *types.Type) (conversion, bool) {
	switch {
	case from == nil:
		return conversion{}, false
	case types.Same(from.Plain(), to.Plain()):
		return conversion{}, true
	case from.Kind == types.Array && isUnsized(to):
		return conversion{}, types.Same(from.Elem.Plain(), to.Elem.Plain())
	case from.Kind != types.Class || to.Kind != types.Class:
		return conversion{}, false
	}
	path, ok := c.classOf(from).pathTo(c.classes[to.Record])
	return conversion{rank: standard, distance: len(path)}, ok
}

func (c *checker) matchUser(op operand, to *types.Type) (conversion, bool) {
	via := c.userConversion(op, to, userToo)
	if via == nil {
		return conversion{}, false
	}
	return conversion{rank: userDefined, via: via.function, then: via.then.rank}, true
}

func (c *checker) matchReference(op operand, to *types.Type, allow allowed) (conversion, bool) {
	if to.Elem.Kind == types.Function {
		return c.match(op, types.PointerTo(to.Elem), standardOnly)
	}
	takesRvalues := to.Kind == types.RvalueReference || to.Elem.Qualifiers() == types.Const
	if conv, related := c.matchObject(op.t, to.Elem); related {
		if op.category == lvalue {
			return conv, covers(to.Elem, op.t) && to.Kind == types.Reference
		}
		return conv, covers(to.Elem, op.t) && takesRvalues
	}
	if takesRvalues {
		return c.match(op, to.Elem, allow)
	}
	if allow != standardOnly && op.is(types.Class) {
		return c.matchUser(op, to)
	}
	return conversion{}, false
}

// standardConversion matches one scalar type to another.
func (c *checker) standardConversion(op operand, to *types.Type) (conversion, bool) {
	if c.convertsInC(op, to) {
		return conversion{rank: standard}, true
	}
	from := decayed(op.t)
	switch to = to.Plain(); {
	case !from.IsScalar() || !to.IsScalar():
		return conversion{}, false
	case types.Same(from, to):
		return conversion{}, true
	case isArithmetic(from) && (to.IsInteger() || to.IsFloat()):
		if from.Kind == types.Enumeration && from.Enum.Underlying.Kind == to.Kind && to.Size() < intType.Size() {
			return conversion{rank: promotion, distance: -1}, true
		}
		if types.Same(promotedType(op), to) || from.Kind == types.Float && to.Kind == types.Double {
			return conversion{rank: promotion}, true
		}
		return conversion{rank: standard}, true
	case to.Kind == types.Bool:
		return conversion{rank: standard, distance: toBool}, from.Elem != nil
	case c.isNull(op):
		return conversion{rank: standard}, isPointerLike(to)
	case from.Kind == types.MemberPointer && to.Kind == types.MemberPointer:
		return c.matchMemberPointer(from, to)
	case from.Kind != types.Pointer || to.Kind != types.Pointer:
		return conversion{}, false
	case op.text && types.Same(from.Elem.Plain(), to.Elem): // nvcc only warns of char *s = "text"
		return conversion{rank: standard}, true
	case requalifies(from.Elem, to.Elem):
		return conversion{requalified: true}, true
	case !covers(to.Elem, from.Elem):
		return conversion{}, false
	case to.Elem.Kind == types.Void:
		return conversion{rank: standard, distance: toVoidPointer}, from.Elem.Kind != types.Function
	default:
		conv, related := c.matchObject(from.Elem, to.Elem)
		return conv, related && from.Elem.Kind == types.Class
	}
}

// requalifies reports whether a pointer to from becomes one to to by gaining qualifiers safely.
func requalifies(from, to *types.Type) bool {
	switch {
	case !covers(to, from):
		return false
	case types.Same(from.Plain(), to.Plain()):
		return true
	default:
		return from.Kind == types.Pointer && to.Kind == types.Pointer && to.Quals&types.Const != 0 && requalifies(from.Elem, to.Elem)
	}
}

func (c *checker) matchList(op operand, to *types.Type, allow allowed) (conversion, bool) {
	items := op.list.items
	if elem := c.listElement(to); elem != nil {
		conv, ok := c.matchElements(op, elem)
		conv.toList = true
		return conv, ok
	}
	if to.Kind == types.Array && to.Elem.IsScalar() && int64(len(items)) <= to.Len {
		return c.matchElements(op, to.Elem)
	}
	if len(items) == 1 && !items[0].designated() && (to.IsScalar() || to.Kind == types.Class && items[0].t != nil && items[0].t.Record == to.Record) {
		return c.match(items[0].operand, to, allow)
	}
	if to.IsScalar() {
		return conversion{}, len(items) == 0
	}
	if allow == standardOnly || to.Kind != types.Class && to.Kind != types.Array {
		return conversion{}, false
	}
	return conversion{rank: userDefined}, c.try(func() {
		c.rehearse(func() { c.construct(to, &initializer{args: []operand{op}, span: op.span}) })
	})
}

// conversionFunctions lists those of a class, which may be nil, and of its bases.
func (c *checker) conversionFunctions(cl *class, allow allowed) (found []*function) {
	if cl == nil {
		return nil
	}
	for _, f := range cl.functions(syntax.Conversion) {
		if allow == explicitToo || f.flags&syntax.Explicit == 0 {
			found = append(found, f)
		}
	}
	own := found
	for _, b := range cl.bases {
		for _, f := range c.conversionFunctions(b.class, allow) {
			hides := func(mine *function) bool { return mine.t != nil && f.t != nil && types.Same(mine.t.Elem, f.t.Elem) }
			if !slices.ContainsFunc(own, hides) {
				found = append(found, f)
			}
		}
	}
	return found
}

// userConversion picks the constructor or conversion function that makes a to of op, or nil.
func (c *checker) userConversion(op operand, to *types.Type, allow allowed) *candidate {
	var viable []*candidate
	if cl := c.classOf(to); cl != nil {
		for _, f := range c.specialMembers(cl, syntax.Constructor) {
			if f.flags&syntax.Explicit != 0 {
				continue
			}
			if found := c.consider(f, &callee{}, []operand{op}, standardOnly); found != nil {
				viable = append(viable, found)
			}
		}
	}
	for _, f := range append(c.conversionFunctions(c.classOf(op.t), allow), c.genericConversion(c.classOf(op.t), to)...) {
		if f.head != nil {
			if f = c.deduceConversion(f, to); f == nil {
				continue
			}
		}
		found := c.consider(f, &callee{object: &op}, nil, standardOnly)
		if found == nil {
			continue
		}
		t := c.resultOf(f, op.span)
		result := operand{t: withoutReference(t)}
		if t.Kind == types.Reference {
			result.category = lvalue
		}
		var ok bool
		if found.then, ok = c.match(result, to, standardOnly); ok {
			viable = append(viable, found)
		}
	}
	if best, rival := c.best(viable); rival == nil {
		return best
	}
	return nil
}
