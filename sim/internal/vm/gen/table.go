package main

import (
	"fmt"
	"slices"
	"strings"
)

// op is one arithmetic operation. Its Go text reads the operands a, b and c.
type op struct {
	Name string
	// Result and Operands are Go types. A comparison's Result is bool.
	Result   string
	Operands []string
	// Expr is the result, unless Rare holds for it as v: then Fix is.
	Expr, Rare, Fix string
	// Shapes name the lane loops, with V or S for each operand.
	Shapes []string
	// Swapped is the operation that gives the same result for b and a.
	Swapped        string
	Work, LaneWork int
}

const (
	i32, u32, i64, u64, f32, f64 = "int32", "uint32", "int64", "uint64", "float32", "float64"
)

// suffix is how a Go type appears in the name of an operation.
func suffix(t string) string { return strings.ToUpper(t[:1]) + t[len(t)-2:] }

func unary(name, result, operand, expr string) op {
	return op{Name: name, Result: result, Operands: []string{operand}, Expr: expr, Shapes: []string{"V"}, Work: 1, LaneWork: 2}
}

func binary(name, t, expr string) op {
	return op{Name: name, Result: t, Operands: []string{t, t}, Expr: expr, Shapes: []string{"VS", "VV"}, Work: 1, LaneWork: 2}
}

func multiplyAdd(name, t, expr string) op {
	return op{Name: name, Result: t, Operands: []string{t, t, t}, Expr: expr, Shapes: []string{"VSS", "VVS", "VSV", "VVV"}, Swapped: name, Work: 2, LaneWork: 3}
}

func (o op) commutes() op             { o.Swapped = o.Name; return o }
func (o op) shaped(s ...string) op    { o.Shapes = s; return o }
func (o op) weighs(one, lanes int) op { o.Work, o.LaneWork = one, lanes; return o }
func (o op) unless(rare, fix string) op {
	o.Rare, o.Fix = rare, fix
	return o
}

func table() []op {
	ops := slices.Concat(integers("32", i32, u32), integers("64", i64, u64), byConstants(), addresses(), floats(), conversions(), comparisons())
	for i, o := range ops {
		// The weights are for the threaded loop, where 64 bits take twice the steps.
		if o.X86().Lanes == "" {
			ops[i].LaneWork = 10 + 5*o.LaneWork
		} else if o.Wide() || width(o.Operands[0]) == "64" {
			ops[i].LaneWork *= 2
		}
	}
	return ops
}

// integers are total: a shift by the width or more gives what a GPU gives, and
// so does a division by zero, which CheckDivisor has reported by then.
func integers(bits, signed, unsigned string) []op {
	ops := []op{
		unary("Move"+bits, unsigned, unsigned, "a").shaped("S", "V"),
		binary("Add"+bits, unsigned, "a + b").commutes(),
		binary("Sub"+bits, unsigned, "a - b").shaped("VS", "SV", "VV"),
		binary("Mul"+bits, unsigned, "a * b").commutes(),
		binary("And"+bits, unsigned, "a & b").commutes(),
		binary("Or"+bits, unsigned, "a | b").commutes(),
		binary("Xor"+bits, unsigned, "a ^ b").commutes(),
	}
	shift := func(name, t, expr string) op {
		o := binary(name, t, expr)
		o.Operands[1] = u32
		return o
	}
	ops = append(ops, shift("Shl"+bits, unsigned, "a << b"))
	for _, t := range []string{signed, unsigned} {
		ops = append(ops,
			shift("Shr"+suffix(t), t, "a >> b"),
			binary("Min"+suffix(t), t, "min(a, b)").commutes(),
			binary("Max"+suffix(t), t, "max(a, b)").commutes(),
			binary("Div"+suffix(t), t, "quotient(a, b)").weighs(3, 12),
			binary("Rem"+suffix(t), t, "remainder(a, b)").weighs(3, 12))
	}
	return ops
}

// byConstants divide by c with multiplications: b is the reciprocal, 2^64/c rounded up.
func byConstants() (ops []op) {
	for _, t := range []string{i32, u32} {
		for _, o := range [][2]string{{"Div", "quotientBy"}, {"Rem", "remainderBy"}} {
			by := op{Name: o[0] + suffix(t) + "ByConstant", Result: t, Operands: []string{t, u64, u64}, Expr: o[1] + "(a, b, c)"}
			ops = append(ops, by.shaped("VSS").weighs(2, 4))
		}
	}
	return ops
}

func addresses() []op {
	ops := []op{multiplyAdd("MulAdd32", u32, "a*b + c").weighs(1, 2)}
	for _, t := range []string{i32, u32, u64} {
		ops = append(ops, op{
			Name: "Offset" + suffix(t), Result: u64, Operands: []string{u64, t, u64}, Expr: "a + " + convert(u64, t, "b") + "*c",
			Shapes: []string{"SVS", "VSS", "VVS"}, Work: 1, LaneWork: 3,
		})
	}
	return ops
}

// floats convert every product explicitly, which stops Go from fusing it. A NaN
// gets the bits that the simulated processor would give it, on any platform.
func floats() []op {
	var ops []op
	for _, o := range []struct{ name, sign string }{{"Add", "+"}, {"Sub", "-"}, {"Mul", "*"}, {"Div", "/"}} {
		form := func(name, t, nan string) op {
			f := binary(name, t, fmt.Sprintf("%s(a %s b)", t, o.sign)).unless("v != v", nan)
			switch o.name {
			case "Add", "Mul":
				return f.commutes()
			case "Div":
				f = f.weighs(3, 5)
			}
			return f.shaped("VS", "SV", "VV")
		}
		ops = append(ops,
			form(o.name+"F32", f32, "hostNaN(a, b)"),
			form("GPU"+o.name+"F32", f32, "native.DeviceNaN"),
			form(o.name+"F64", f64, "doubleNaN(a, b, 0)"))
	}
	// The host rounds twice; these only save an instruction.
	apart := func(name, t, nan string) op {
		return multiplyAdd(name, t, t+"(a*b) + c").unless("v != v", nan)
	}
	return append(ops,
		apart("MulAddF32", f32, "hostNaN(c, hostNaN(a, b))"),
		apart("MulAddF64", f64, "doubleNaN(c, a, b)"),
		multiplyAdd("FusedF32", f32, "float64(a)*float64(b) + float64(c)").unless("v != v || native.LikeTie(v) || native.Tiny(v)", "float64(gpuFused(a, b, c))"),
		multiplyAdd("FusedF64", f64, "math.FMA(a, b, c)").unless("v != v", "doubleNaN(a, b, c)"))
}

func conversions() []op {
	ops := []op{
		unary("Extend8", i32, u32, "int32(int8(a))"),
		unary("Extend16", i32, u32, "int32(int16(a))"),
		unary("ExtendI32", i64, i32, "int64(a)"),
		unary("ExtendU32", u64, u32, "uint64(a)"),
		unary("Truncate", u32, u64, "uint32(a)"),
		unary("F32ToF64", f64, f32, "float64(a)"),
		unary("F64ToF32", f32, f64, "float32(a)"),
	}
	for _, t := range []string{i32, u32, i64, u64} {
		ops = append(ops,
			unary(suffix(t)+"ToF32", f32, t, "float32(a)"),
			unary(suffix(t)+"ToF64", f64, t, "float64(a)"),
			unary("GPUF64To"+suffix(t), t, f64, "saturate"+suffix(t)+"(a)").weighs(2, 4))
	}
	// Only between these types does a GPU turn NaN into zero.
	for _, t := range []string{i32, u32} {
		ops = append(ops, unary("GPUF32To"+suffix(t), t, f32, "saturate"+suffix(t)+"(float64(a))").unless("a != a", "0").weighs(2, 4))
	}
	// Out of range, x86 gives the lowest signed number.
	return append(ops,
		unary("F32ToI32", i32, f32, "int32(a)").unless("!(a > -1<<31 && a < 1<<31)", "math.MinInt32"),
		unary("F32ToI64", i64, f32, "int64(a)").unless("!(a > -1<<63 && a < 1<<63)", "math.MinInt64"),
		unary("F64ToI32", i32, f64, "int32(a)").unless("!(a > -1<<31 && a < 1<<31)", "math.MinInt32"),
		unary("F64ToI64", i64, f64, "int64(a)").unless("!(a > -1<<63 && a < 1<<63)", "math.MinInt64"),
		unary("F64ToU64", u64, f64, "hostUnsigned(a)"))
}

func comparisons() []op {
	var ops []op
	for _, t := range []string{i32, u32, i64, u64, f32, f64} {
		for _, c := range []struct{ name, sign, swapped string }{
			{"Eq", "==", "Eq"}, {"Ne", "!=", "Ne"}, {"Lt", "<", "Gt"}, {"Le", "<=", "Ge"}, {"Gt", ">", "Lt"}, {"Ge", ">=", "Le"},
		} {
			if c.name == c.swapped && t[0] == 'u' {
				continue // equality is the same for both signs
			}
			o := binary(c.name+suffix(t), t, "a "+c.sign+" b").shaped("SS", "VS", "VV")
			o.Result, o.Swapped = "bool", c.swapped+suffix(t)
			ops = append(ops, o)
		}
	}
	return ops
}

// access is a scalar load or store of one type, with an index of one type.
type access struct {
	Name, Type, Index string
	Reps              []string
	Shift             int // log2 of the size
	Store             bool
	// Row is set if the index is B*E + C.
	Row bool
}

func accesses() []access {
	var all []access
	for _, index := range []string{i32, u64} {
		for _, a := range []access{
			{Name: "LoadI8", Type: "int8", Reps: []string{"I8"}},
			{Name: "LoadU8", Type: "uint8", Reps: []string{"U8"}},
			{Name: "LoadI16", Type: "int16", Reps: []string{"I16"}, Shift: 1},
			{Name: "LoadU16", Type: "uint16", Reps: []string{"U16"}, Shift: 1},
			{Name: "Load32", Type: u32, Reps: []string{"I32", "U32", "F32"}, Shift: 2},
			{Name: "Load64", Type: u64, Reps: []string{"I64", "U64", "F64"}, Shift: 3},
			{Name: "Store8", Type: "uint8", Reps: []string{"I8", "U8"}, Store: true},
			{Name: "Store16", Type: "uint16", Reps: []string{"I16", "U16"}, Shift: 1, Store: true},
			{Name: "Store32", Type: u32, Reps: []string{"I32", "U32", "F32"}, Shift: 2, Store: true},
			{Name: "Store64", Type: u64, Reps: []string{"I64", "U64", "F64"}, Shift: 3, Store: true},
		} {
			if a.Index = index; index == i32 && !a.Store && a.Shift >= 2 {
				row := a
				row.Name, row.Row = a.Name+"ByRow", true
				all = append(all, row)
			}
			a.Name += "By" + suffix(index)
			all = append(all, a)
		}
	}
	return all
}
