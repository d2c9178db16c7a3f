package sema

import (
	"math"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

const unnamedEnum = "(unnamed enum)"

func (c *checker) enumDefinition(n *syntax.EnumType) *types.Type {
	t, home := c.declareEnum(n), c.tagHome(n.Span)
	members, enum := c.enums[t.Enum], t.Enum
	if !n.Opaque && len(enum.Members) > 0 {
		panic(c.errorf(n.Span, "%s is defined twice", t))
	}
	fixed := n.Scoped || n.Underlying != nil
	defer c.enter(members)()
	// Inside the braces an enumerator is still a plain integer.
	next := integer(enum.Underlying, 0, n.Span)
	for _, member := range n.Members {
		if member.Value != nil {
			next = c.integerConstant(member.Value, "the value of an enumerator")
		}
		if next = cast(next, promoted(next.Type())); fixed {
			next = cast(cast(next, enum.Underlying), enum.Promoted)
		}
		value := int64(next.(*ir.Const).Bits)
		c.introduce(members, member.Name, constant{x: integer(next.Type(), value, member.Span)}, member.Span)
		enum.Members = append(enum.Members, types.Enumerator{Name: member.Name, Value: value})
		if !fixed {
			widen(enum, value, next.Type().Rep().Signed())
		}
		following := next.Type()
		if value == math.MaxInt32 || value == math.MaxUint32 {
			following = longType
		}
		next = integer(following, value+1, member.Span)
	}
	if !fixed && !hasNegative(enum) {
		enum.Underlying = map[int64]*types.Type{4: uintType, 8: sizeType}[enum.Promoted.Size()]
	}
	for i, member := range n.Members {
		value := constant{x: integer(t, enum.Members[i].Value, member.Span)}
		if members.set(member.Name, value); !n.Scoped {
			c.introduce(home, member.Name, value, member.Span)
		}
	}
	return t
}

func (c *checker) declareEnum(n *syntax.EnumType) *types.Type {
	home := c.tagHome(n.Span)
	if n.Name != nil {
		if t := home.tags[n.Name.Ident]; t != nil && t.Kind == types.Enumeration {
			return t
		}
	}
	enum := &types.Enum{Name: unnamedEnum, Scoped: n.Scoped, Underlying: intType}
	if n.Underlying != nil {
		if enum.Underlying = c.typeOf(n.Underlying).Plain(); !enum.Underlying.IsInteger() {
			panic(c.errorf(n.Underlying.Where(), "an enum must be based on an integer type, not %s", enum.Underlying))
		}
	}
	enum.Promoted = promoted(enum.Underlying)
	t, members := &types.Type{Kind: types.Enumeration, Enum: enum}, c.scope.child(enumScope)
	if c.enums[enum] = members; n.Name == nil {
		members.symbol = c.unlinked(c.scope, n.Span, n)
		return t
	}
	enum.Name = home.prefix + n.Name.Ident
	members.prefix, members.symbol = enum.Name+"::", c.tagSymbol(home, n.Name.Ident, n.Span, n)
	home.setTag(n.Name.Ident, t)
	return t
}

// widen makes an enum with no stated type big enough for a value.
func widen(enum *types.Enum, value int64, signed bool) {
	need := longType
	switch {
	case value < 0 && !signed:
		need = sizeType
	case value >= math.MinInt32 && value <= math.MaxInt32:
		need = intType
	case value > 0 && value <= math.MaxUint32:
		need = uintType
	}
	if enum.Promoted = commonType(enum.Promoted, need); enum.Promoted == uintType && hasNegative(enum) {
		enum.Promoted = longType
	}
	enum.Underlying = enum.Promoted
}

func hasNegative(enum *types.Enum) bool {
	return enum.Promoted.Kind != types.ULong && slices.ContainsFunc(enum.Members, func(member types.Enumerator) bool { return member.Value < 0 })
}
