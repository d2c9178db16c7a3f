package sema

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// __int128 and long double are stored, copied and passed as structs of two
// halves, and computed by package wide.

var wideFunc = func() *ir.Func {
	fn := &ir.Func{Name: wide.BuiltinName, Builtin: wide.BuiltinName, Result: sizeType, Library: true}
	for range 5 {
		fn.Params = append(fn.Params, &ir.Local{Type: sizeType, Align: 8})
	}
	return fn
}()

func (c *checker) wideNamed(name string) *types.Type {
	kind := wide.Kind(slices.Index(wide.Names[:], name))
	if kind == wide.LongDouble && c.inDeviceCode() {
		return doubleType // as nvcc has it in device code
	}
	return c.wideType(kind)
}

func (c *checker) wideType(kind wide.Kind) *types.Type {
	if c.wide[kind] == nil {
		cl := c.newClass(c.scope.root(), wide.Names[kind], wide.Names[kind], wide.Names[kind], source.Span{})
		cl.dataSize, cl.plainData = 16, true
		*cl.t.Record = types.Record{Name: cl.ident, Complete: true, Size: 16, Align: 16, Fields: []*types.Field{
			{Name: "low", Type: sizeType}, {Name: "high", Type: sizeType, Offset: 8},
		}}
		c.wide[kind] = cl.t
	}
	return c.wide[kind]
}

// wideKind tells which of the wide types t is, if any. t may be nil.
func (c *checker) wideKind(t *types.Type) (wide.Kind, bool) {
	i := slices.IndexFunc(c.wide[:], func(known *types.Type) bool { return t != nil && known != nil && known.Record == t.Record })
	return wide.Kind(i), i >= 0
}

func (c *checker) isWide(t *types.Type) bool {
	_, ok := c.wideKind(t)
	return ok
}

// wideNumbers reports whether two types are numbers, and at least one of them is wide.
func (c *checker) wideNumbers(a, b *types.Type) bool {
	number := func(t *types.Type) bool { return t != nil && isArithmetic(t) || c.isWide(t) }
	return (c.isWide(a) || c.isWide(b)) && number(a) && number(b)
}

// halves is a number in two pure parts, which are valid after first.
type halves struct {
	first, low, high ir.Expr
	kind             wide.Kind
}

func (c *checker) halvesOf(op operand) halves {
	span := op.span
	if kind, ok := c.wideKind(op.t); ok {
		first, place := settle(c.place(op), span)
		parts := c.fieldsOf(place)
		readLow, low := spill(load(parts[0]))
		readHigh, high := spill(load(parts[1]))
		return halves{effects(span, first, readLow, readHigh), low, high, kind}
	}
	x, none := c.value(op).x, integer(sizeType, 0, span)
	if op.t.IsFloat() {
		held := temporary(doubleType, span)
		return halves{assign(held, cast(x, doubleType)), load(reinterpret(held, sizeType)), none, wide.Double}
	}
	first, low := spill(cast(x, sizeType))
	if !x.Type().Rep().Signed() {
		return halves{first, low, none, wide.Int128}
	}
	return halves{first, low, cast(binary(ir.Shr, cast(low, longType), integer(intType, 63, span), span), sizeType), wide.Int128}
}

// compute is one half of the result of an operation.
func compute(operation wide.Operation, a, b halves) ir.Expr {
	span := a.low.Where()
	return &ir.Call{Node: at(sizeType, span), Func: wideFunc, Args: []ir.Expr{integer(sizeType, operation.Code(), span), a.low, a.high, b.low, b.high}}
}

func computeBoth(operation wide.Operation, a, b halves, first ir.Expr) halves {
	findLow, low := spill(compute(operation, a, b))
	operation.High = true
	findHigh, high := spill(compute(operation, a, b))
	return halves{effects(low.Where(), first, findLow, findHigh), low, high, operation.To}
}

func (h halves) as(kind wide.Kind) halves {
	if h.kind == kind || max(h.kind, kind) <= wide.Uint128 {
		h.kind = kind
		return h
	}
	return computeBoth(wide.Operation{From: h.kind, To: kind}, h, h, h.first)
}

func (c *checker) wideOperand(h halves, span source.Span) operand {
	t := c.wideType(h.kind)
	return operand{t: t, span: span, build: func(dst ir.Expr) ir.Expr {
		parts := c.fieldsOf(dst)
		return effects(span, h.first, assign(parts[0], h.low), assign(parts[1], h.high))
	}}
}

// convertWide converts a number to or from a wide type.
func (c *checker) convertWide(op operand, to *types.Type) operand {
	h, span := c.halvesOf(op), op.span
	if kind, ok := c.wideKind(to); ok {
		return c.wideOperand(h.as(kind), span)
	}
	if h.kind == wide.LongDouble && to.IsFloat() && include.IsMaths(span.File) { // it would lose its precision
		panic(c.unsupported(span, "this function of a long double").help("convert the argument to double"))
	}
	var x ir.Expr
	switch {
	case to.Kind == types.Bool:
		return valueOf(c.wideBinary(ir.Ne, op, valueOf(integer(intType, 0, span)), span).x)
	case to.IsFloat():
		kind := map[types.Kind]wide.Kind{types.Float: wide.Float, types.Double: wide.Double}[to.Kind]
		bits := temporary(sizeType, span)
		x = after(effects(span, h.first, assign(bits, compute(wide.Operation{From: h.kind, To: kind}, h, h))), load(reinterpret(bits, to.Plain())))
	default:
		h = h.as(wide.Int128)
		x = cast(after(h.first, h.low), to)
	}
	if known, ok := c.evaluate(x); ok { // so that 1.5L can be used in any code
		x = known
	}
	return valueOf(x).spanning(span)
}

// commonWide is the type of arithmetic on two numbers, of which one is wide.
func (c *checker) commonWide(a, b *types.Type) *types.Type {
	x, first := c.wideKind(a)
	y, second := c.wideKind(b)
	switch {
	case first && second:
		return c.wideType(max(x, y))
	case second:
		return c.commonWide(b, a)
	case b.IsFloat() && x != wide.LongDouble:
		return b.Plain()
	default:
		return a.Plain()
	}
}

func (c *checker) wideBinary(op ir.Op, x, y operand, span source.Span) operand {
	t := c.commonWide(x.t, y.t)
	if op == ir.Shl || op == ir.Shr {
		t = x.t
	}
	kind, stillWide := c.wideKind(t)
	if (t.IsFloat() || stillWide && kind == wide.LongDouble) && op >= ir.Rem && op < ir.Eq {
		panic(c.errorf(span, "this operator is for integers, not for %s and %s", x, y))
	}
	if !stillWide {
		t = promoted(t)
		return valueOf(binary(op, c.convert(x, t, ""), c.convert(y, t, ""), span))
	}
	a, b := c.halvesOf(x).as(kind), c.halvesOf(y).as(kind)
	operation, first := wide.Operation{Op: op, From: kind, To: kind}, effects(span, a.first, b.first)
	if op >= ir.Eq {
		return valueOf(after(first, cast(compute(operation, a, b), boolType))).spanning(span)
	}
	return c.wideOperand(computeBoth(operation, a, b, first), span)
}

// wideUnary handles +, -, ~, ++ and --.
func (c *checker) wideUnary(symbol string, postfix bool, x operand, span source.Span) operand {
	h := c.halvesOf(x)
	switch symbol {
	case "+":
		return c.wideOperand(h, span)
	case "-":
		return c.wideOperand(computeBoth(wide.Operation{Op: ir.Neg, From: h.kind, To: h.kind}, h, h, h.first), span)
	case "~":
		return c.wideBinary(ir.Xor, x, valueOf(integer(intType, -1, span)), span)
	}
	c.requireWritable(x)
	first, place := pin(x.x)
	changed := c.wideUpdate(symbol[:1], objectAt(place), valueOf(integer(intType, 1, span)), span)
	if !postfix {
		return then(first, changed)
	}
	old := c.halvesOf(objectAt(place))
	old.first = effects(span, first, old.first, c.discard(changed))
	return c.wideOperand(old, span)
}

// wideUpdate is a compound assignment with a wide operand.
func (c *checker) wideUpdate(symbol string, x, y operand, span source.Span) operand {
	c.requireWritable(x)
	first, place := pin(x.x)
	x = objectAt(place).spanning(x.span)
	return then(first, c.assign(x, c.wideBinary(binaryOps[symbol], x, y, span), span))
}

// longLiteral is a number with the suffix L. asDouble is its value where long double is double.
func (c *checker) longLiteral(x *syntax.Literal, asDouble uint64) operand {
	if t := c.wideNamed(wide.Names[wide.LongDouble]); t.IsFloat() {
		return valueOf(&ir.Const{Node: at(t, x.Span), Bits: asDouble})
	}
	n, err := wide.Parse(strings.ReplaceAll(x.Text[:len(x.Text)-1], "'", ""))
	if err != nil { // its exponent is beyond any range
		n = wide.FromReal(new(big.Float).SetFloat64(math.Float64frombits(asDouble)))
	}
	low, high := integer(sizeType, int64(n.Low), x.Span), integer(sizeType, int64(n.High), x.Span)
	return c.wideOperand(halves{low: low, high: high, kind: wide.LongDouble}, x.Span)
}
