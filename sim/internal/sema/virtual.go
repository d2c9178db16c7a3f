package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// virtuals is what a class with virtual functions has.
type virtuals struct {
	dynamic, virtualDestructor bool
	// primary is the base whose table this class extends. Without one, it has its own vptr.
	primary *class
	vptr    *types.Field
	// slots are the functions of the table after its fixed entries.
	slots []*function
	// virtualBases are all of them, direct or not, in their order of construction; tabledBases in that of the table.
	virtualBases []base
	tabledBases  []*class
	asWhole      *part
}

func (f *function) isVirtual() bool { return f.flags&syntax.Virtual != 0 }

func (f *function) overrides(other *function) bool {
	return f.head == nil && f.hasThis() && f.ident == other.ident && f.quals == other.quals && f.ref == other.ref &&
		sameParameters(f.t, other.t) && (f.ident != syntax.Conversion || types.Same(f.t.Elem, other.t.Elem))
}

// overrider is the function of cl itself that takes the place of a base's, or nil.
func (cl *class) overrider(of *function) *function {
	for _, f := range cl.functions(of.ident) {
		if f.owner == cl && f.overrides(of) {
			return f
		}
	}
	return nil
}

// findVirtuals gives each virtual function of a class its slot.
func (c *checker) findVirtuals(cl *class) {
	for _, b := range cl.bases {
		if b.class.dynamic && !b.virtual && cl.primary == nil {
			cl.dynamic, cl.primary = true, b.class
			cl.slots, cl.tabledBases = slices.Clone(b.class.slots), slices.Clone(b.class.tabledBases)
		}
		cl.virtualDestructor = cl.virtualDestructor || b.class.virtualDestructor
	}
	for _, b := range cl.virtualBases {
		if cl.dynamic = true; !slices.Contains(cl.tabledBases, b.class) {
			cl.tabledBases = append(cl.tabledBases, b.class)
		}
	}
	for _, f := range cl.methods {
		if f.ident == syntax.Destructor {
			cl.virtualDestructor = cl.virtualDestructor || f.isVirtual()
			cl.dynamic = cl.dynamic || cl.virtualDestructor
		} else if c.guard(func() { c.checkOverride(f) }); f.isVirtual() {
			if cl.dynamic, f.slot = true, slices.IndexFunc(cl.slots, f.overrides); f.slot < 0 {
				f.slot, cl.slots = len(cl.slots), append(cl.slots, nil)
			}
			cl.slots[f.slot] = f
		}
	}
	if cl.dynamic && cl.primary == nil {
		cl.vptr = &types.Field{Name: "(virtual table)", Span: cl.span, Type: tablePointer}
	}
}

// overridden finds the virtual function of some base that f takes the place of.
func (cl *class) overridden(f *function) *function {
	for _, b := range cl.bases {
		if i := slices.IndexFunc(b.class.slots, f.overrides); i >= 0 {
			return b.class.slots[i]
		}
		if found := b.class.overridden(f); found != nil {
			return found
		}
	}
	return nil
}

func (c *checker) checkOverride(f *function) {
	old := f.owner.overridden(f)
	if old != nil {
		f.flags |= syntax.Virtual
	}
	switch {
	case f.isVirtual() && (f.head != nil || !f.hasThis() || f.ident == syntax.Constructor || f.t.Elem == nil):
		f.flags &^= syntax.Virtual
		panic(c.errorf(f.span, "%s cannot be virtual: constructors, templates, static functions and those that return auto never are", f.name()))
	case old == nil && f.flags&syntax.Override != 0:
		panic(c.errorf(f.span, "%s is marked override, but no base has a virtual function like it", f).
			help("the name, the parameters and any const must match, and the base's must be virtual"))
	case !f.isVirtual() && f.pure:
		panic(c.errorf(f.span, "only a virtual function can be '= 0'").help("write virtual before it"))
	case old == nil:
	case old.flags&syntax.Final != 0:
		panic(c.errorf(f.span, "%s is final, so it cannot be overridden", old).see(old.span, "declared here"))
	case old.sides() != f.sides():
		panic(c.errorf(f.span, "%s must run on the same sides as the function that it overrides", f).see(old.span, "declared here").
			help("give both the same __host__ and __device__ marks"))
	case !types.Same(f.t.Elem, old.t.Elem):
		c.checkCovariant(f, old)
	}
}

func (c *checker) checkCovariant(f, old *function) {
	mine, theirs := f.t.Elem, old.t.Elem
	var ancestor *class
	if mine.Kind == theirs.Kind && mine.Elem != nil && mine.Elem.Kind == types.Class {
		ancestor = c.classOf(theirs.Elem)
	}
	if ancestor == nil || !c.classOf(mine.Elem).derivesFrom(ancestor) {
		panic(c.errorf(f.span, "%s returns %s, but the function that it overrides returns %s", f, mine, theirs).see(old.span, "declared here"))
	}
	for cl := c.classOf(mine.Elem); cl != ancestor; cl = cl.bases[0].class {
		if first := cl.bases[0].class; !first.derivesFrom(ancestor) || first.dynamic != ancestor.dynamic || cl.bases[0].virtual {
			panic(c.unsupported(f.span, "an override whose result has the base's result as other than its first base"))
		}
	}
}

// unwritten is a pure virtual function that nothing overrides, which makes a class abstract.
func (cl *class) unwritten() *function {
	if !cl.dynamic {
		return nil
	}
	for _, p := range cl.whole().all() {
		for _, f := range p.class.slots {
			if final, _ := cl.whole().finalOverrider(p, f); final.pure {
				return final
			}
		}
	}
	if own := cl.functions(syntax.Destructor); len(own) > 0 && own[0].pure {
		return own[0]
	}
	return nil
}

// requireConcrete refuses to make an object of an abstract class.
func (c *checker) requireConcrete(t *types.Type, span source.Span) {
	c.requireComplete(t, span)
	if cl := c.classOf(t.Innermost()); cl != nil && cl.unwritten() != nil {
		f := cl.unwritten()
		panic(c.errorf(span, "there can be no object of %s, because nothing defines %s for it", cl.t, f).see(f.span, "declared '= 0' here").
			help("use a class that overrides it; to refer to one, use a pointer or a reference"))
	}
}

// isSureToRun reports whether the object at a place can have no override of f.
func (c *checker) isSureToRun(f *function, place ir.Expr) bool {
	if _, pointedTo := place.(*ir.Deref); pointedTo || isBase(place) {
		return false
	}
	cl := c.classOf(place.Type())
	if cl == f.owner || !cl.t.Record.Complete {
		return true
	}
	final, _ := cl.whole().finalOverrider(cl.whole().find(f.owner), f)
	return final == f
}

func isBase(place ir.Expr) bool {
	member, ok := place.(*ir.Member)
	return ok && member.Field.Base
}

// dispatch is the call of a virtual function through the table of the object at a pure pointer.
func (c *checker) dispatch(f *function, this ir.Expr) *ir.Call {
	entry := firstSlot + int64(f.slot)
	if f.ident == syntax.Destructor {
		entry = destructorEntry
	}
	call := &ir.Call{Ptr: cast(tableEntry(this, entry), types.PointerTo(f.t))}
	c.dispatched[call.Ptr] = f
	return call
}

// callee is the function that a call names, even through a table, or nil.
func (c *checker) callee(call *ir.Call) *function {
	if call.Func == nil {
		return c.dispatched[call.Ptr]
	}
	return c.functions[call.Func]
}
