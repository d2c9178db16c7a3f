package sema

import (
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
)

// expansion is the state of a "...": the pattern before it is checked once for each index.
type expansion struct {
	index int
	// length is that of the packs in the pattern, or -1 until one is met.
	length int
}

func (c *checker) expand(span source.Span, pattern func()) {
	outer, e := c.expansion, &expansion{length: -1}
	c.expansion = e
	defer func() { c.expansion = outer }()
	dropped := c.dropped
	if failed := c.catch(pattern); e.length == 0 {
		c.dropped = dropped
	} else if failed != nil {
		panic(failed)
	}
	if e.length < 0 {
		panic(c.errorf(span, "'...' follows something that holds no parameter pack"))
	}
	c.spend(e.length, span)
	for e.index = 1; e.index < e.length; e.index++ {
		pattern()
	}
}

// expandIf checks a pattern once, or if "..." follows it, once for each element of its packs.
func (c *checker) expandIf(expanded bool, span source.Span, pattern func()) {
	if expanded {
		c.expand(span, pattern)
	} else {
		pattern()
	}
}

// packItem is what the name of a pack means in the expansion at hand.
func (c *checker) packItem(items pack, span source.Span) entity {
	e := c.expansion
	switch {
	case e == nil:
		panic(c.errorf(span, "the pack '%s' must be expanded with '...'", excerpt(span)))
	case e.length >= 0 && e.length != len(items):
		panic(c.errorf(span, "the packs that are expanded together here differ in length"))
	}
	if e.length = len(items); e.length == 0 {
		panic(&mistake{}) // expand drops the pattern
	}
	return items[e.index]
}

func (c *checker) packSize(x *syntax.PackSize) operand {
	items, ok := c.find(nil, x.Name, anything).(pack)
	if !ok {
		panic(c.errorf(x.Span, "'%s' is not a parameter pack", x.Name))
	}
	return valueOf(integer(sizeType, int64(len(items)), x.Span))
}

// fold is (pack op ...), (... op pack), or either with a first value on the other side.
func (c *checker) fold(x *syntax.Fold) operand {
	side := func(pattern syntax.Expr) (ops []operand, expanded bool) {
		if pattern == nil {
			return nil, false
		}
		defer c.enter(c.scope)()
		probe := &expansion{length: -1}
		c.expansion = probe
		dropped := c.dropped
		_ = c.catch(func() { c.unevaluatedExpr(pattern) })
		if c.dropped = dropped; probe.length < 0 {
			return []operand{c.expr(pattern)}, false
		}
		c.expand(x.Span, func() { ops = append(ops, c.expr(pattern)) })
		return ops, true
	}
	left, fromRight := side(x.Left)
	right, _ := side(x.Right)
	ops := append(left, right...)
	switch {
	case len(ops) > 0:
	case x.Op == "&&" || x.Op == "||":
		return valueOf(truth(x.Op == "&&", x.Span))
	case x.Op == ",":
		return valueOf(nothing(nil, x.Span))
	default:
		panic(c.errorf(x.Span, "an empty pack cannot be folded with '%s'", x.Op))
	}
	for last := len(ops) - 1; last > 0; last-- {
		if fromRight {
			ops = append(ops[:last-1], c.binary(x.Op, ops[last-1], ops[last], x.Span))
		} else {
			ops[1] = c.binary(x.Op, ops[0], ops[1], x.Span)
			ops = ops[1:]
		}
	}
	return ops[0]
}
