package nvcc

import (
	"regexp"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/tensor"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// Cost is the machine code of an operation, for one warp.
type Cost struct {
	// Issue counts its instructions, and Latency the cycles until its result.
	Issue, Latency float64
	// These count the instructions that need one of the scarcer units.
	Special, Double, Shuffle, Barrier, Texture float64
	// Logic counts the shifts, comparisons and bit operations, which run at half the rate of the rest.
	Logic       float64
	TensorFlops int64
}

func plain(issue, latency float64) Cost { return Cost{Issue: issue, Latency: latency} }

func mixed(issue, latency, special, double float64) Cost {
	return Cost{Issue: issue, Latency: latency, Special: special, Double: double}
}

// All are measured on an H100, with one warp and a loop that feeds each result to the next.
var (
	simple, wide       = plain(1, 4.5), plain(2, 9)
	conversion, double = mixed(1, 20, 1, 0), mixed(1, 8.5, 0, 1)
	logic              = Cost{Issue: 1, Latency: 4.5, Logic: 1}
	addressCost        = simple
	branchCost         = plain(1, 32)
	loopCost           = plain(3, 20)
	// A kernel begins by loading its stack pointer and its parameters, and ends with one instruction.
	exitCost = plain(4, 0)
	// A volatile variable is loaded, changed and stored.
	volatileCost = plain(3, 45)
	callCost     = plain(8, 40)
)

var costs = func() (all [len(bytecode.Infos)]Cost) {
	for op := range all {
		if all[op] = simple; bytecode.Infos[op].Wide {
			all[op] = wide
		}
		if bytecode.Infos[op].Branch != 0 {
			all[op] = logic
		}
	}
	for cost, ops := range map[Cost][]bytecode.Op{
		{}:     {bytecode.Move32, bytecode.Move64, bytecode.Truncate, bytecode.ExtendI32, bytecode.ExtendU32},
		simple: {bytecode.OffsetI32, bytecode.OffsetU32, bytecode.Add64},
		logic: {
			bytecode.And32, bytecode.Or32, bytecode.Xor32, bytecode.Shl32, bytecode.ShrI32, bytecode.ShrU32,
			bytecode.MinI32, bytecode.MaxI32, bytecode.MinU32, bytecode.MaxU32,
		},
		double: {
			bytecode.AddF64, bytecode.SubF64, bytecode.MulF64, bytecode.FusedF64,
			bytecode.EqF64, bytecode.NeF64, bytecode.LtF64, bytecode.LeF64, bytecode.GtF64, bytecode.GeF64,
		},
		conversion: {
			bytecode.F32ToF64, bytecode.F64ToF32, bytecode.I32ToF64, bytecode.U32ToF64, bytecode.I64ToF32, bytecode.I64ToF64,
			bytecode.U64ToF32, bytecode.U64ToF64, bytecode.GPUF32ToI32, bytecode.GPUF32ToU32,
			bytecode.GPUF64ToI32, bytecode.GPUF64ToU32, bytecode.GPUF64ToI64, bytecode.GPUF64ToU64,
		},
		plain(4, 14):         {bytecode.Mul64},
		plain(3, 18):         {bytecode.DivI32ByConstant, bytecode.DivU32ByConstant},
		plain(4, 20):         {bytecode.RemI32ByConstant, bytecode.RemU32ByConstant},
		mixed(20, 80, 2, 0):  {bytecode.DivI32, bytecode.RemI32, bytecode.DivU32, bytecode.RemU32},
		mixed(25, 130, 2, 0): {bytecode.DivI64, bytecode.RemI64, bytecode.DivU64, bytecode.RemU64},
		mixed(10, 54, 2, 0):  {bytecode.GPUDivF32},
		mixed(16, 117, 1, 8): {bytecode.DivF64},
	} {
		for _, op := range ops {
			all[op] = cost
		}
	}
	return all
}()

// maths has the functions of math.h, each as a float's and a double's. Those on one line are taken to cost the same as the first.
var maths = func() map[string][2]Cost {
	all := map[string][2]Cost{}
	for names, both := range map[string][2]Cost{
		"sqrt":                     {mixed(10, 56, 1, 0), mixed(18, 92, 1, 8)},
		"rsqrt":                    {mixed(4, 40, 1, 0), mixed(14, 67, 1, 5)},
		"exp exp10":                {mixed(8, 42, 1, 0), mixed(24, 150, 0, 15)},
		"exp2":                     {mixed(4, 40, 1, 0), mixed(24, 150, 0, 15)},
		"log log2 log10 log1p":     {mixed(25, 88, 0, 0), mixed(83, 290, 1, 30)},
		"pow":                      {mixed(74, 260, 3, 0), mixed(183, 780, 1, 85)},
		"sin cos sinpi cospi":      {mixed(25, 113, 1, 0), mixed(41, 233, 2, 16)},
		"tan sinh cosh expm1":      {mixed(24, 110, 2, 0), mixed(72, 260, 2, 23)},
		"tanh cbrt rcbrt":          {mixed(15, 62, 2, 0), mixed(41, 167, 0, 14)},
		"erf asin acos atan hypot": {mixed(22, 85, 1, 0), mixed(85, 386, 2, 42)},
		"atan2 asinh acosh atanh":  {mixed(34, 135, 2, 0), mixed(103, 377, 1, 37)},
		"fmod remainder":           {mixed(20, 80, 1, 0), mixed(40, 160, 1, 10)},
		"erfc erfcx erfinv erfcinv normcdf normcdfinv lgamma tgamma j0 j1 jn y0 y1 yn": {mixed(50, 160, 4, 0), mixed(150, 600, 4, 70)},
		"__exp __exp10 __log __log2 __log10 __tanh":                                    {mixed(5, 43, 1, 0)},
		"__sin __cos": {mixed(2, 22, 1, 0)},
		"__pow __tan": {mixed(9, 82, 2, 0)},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name], all[name+"f"] = both, both
		}
	}
	return all
}()

// IsMaths reports whether a builtin is one such as sqrtf or exp.
func IsMaths(name string) bool {
	_, ok := maths[name]
	return ok
}

var (
	roundedName    = regexp.MustCompile(`^__[fd](add|sub|mul|div|rcp|sqrt|rsqrt)_r[nzud]$|^(__)?fdividef$`)
	conversionName = regexp.MustCompile(`^(floor|ceil|trunc|l*round|l*rint|nearbyint)f?$|^__(popc|clz|ffs|brev)|2.*_r[nzud]$`)
)

// Flops is how many floating-point operations a builtin is, if it is plain arithmetic.
func Flops(name string) int64 {
	switch {
	case name == "fma" || name == "fmaf" || strings.HasPrefix(name, "__fma"):
		return 2
	case strings.HasPrefix(name, "__f16") || !strings.HasPrefix(name, "__") && name != "fdividef":
		return 0
	case roundedName.MatchString(name):
		return 1
	}
	return 0
}

// costOf is that of an operation, whatever is around it.
func costOf(op *bytecode.Operation) Cost {
	if op.Op.Arithmetic() {
		return costs[op.Op]
	}
	switch op.Op {
	case bytecode.Load, bytecode.Store, bytecode.Atomic, bytecode.ThreadIndex, bytecode.ActiveMask, bytecode.FirstLane:
		return simple
	case bytecode.Fetch, bytecode.Put:
		return plain(float64(int64(op.Imm)/max(op.Site.Align, 1)), 0)
	case bytecode.Barrier, bytecode.Gate:
		return Cost{Issue: 1, Barrier: 1}
	case bytecode.Meet:
		if op.Mode == bytecode.SyncWarp {
			return simple
		}
		return Cost{Issue: 1, Latency: 26, Shuffle: 1}
	case bytecode.Pure:
		return costOfBuiltin(op.Site.Name, op.Rep == types.F64)
	case bytecode.Native:
		if strings.HasPrefix(op.Site.Name, "__texture_") || op.Site.Name == "__surface_access" {
			return Cost{Issue: 2, Latency: 300, Texture: 1}
		}
		return callCost
	case bytecode.Call, bytecode.CallIndirect, bytecode.Launch:
		return callCost
	case bytecode.Fence:
		return plain(1, 500)
	case bytecode.Exit:
		return exitCost
	}
	return Cost{}
}

func costOfBuiltin(name string, isDouble bool) Cost {
	if both, ok := maths[name]; ok && isDouble {
		return both[1]
	} else if ok {
		return both[0]
	}
	switch {
	case name == "__fragment_place": // a GPU loads a fragment whole
		return Cost{}
	case strings.Contains(name, "sqrt_r"):
		return costOfBuiltin("sqrt", isDouble)
	case name == "__fdividef" || conversionName.MatchString(name):
		return conversion
	case Flops(name) > 0 && (strings.Contains(name, "div") || strings.Contains(name, "rcp")):
		if isDouble {
			return costs[bytecode.DivF64]
		}
		return costs[bytecode.GPUDivF32]
	case isDouble:
		return double
	}
	return simple
}

// cost is that of an instruction, less what rides on its neighbours for nothing.
func (a *analysis) cost(in *Instr) Cost {
	if a.Outline.Values[in.Result].Volatile {
		return volatileCost
	}
	switch in.Op {
	case bytecode.Mul32, bytecode.Shl32: // a product and its sum are one instruction
		if a.uses[in.Result] == 1 && a.users[in.Result].Op == bytecode.Add32 {
			return Cost{}
		}
	case bytecode.Xor32, bytecode.Xor64: // and so is a float's sign
		if mask := a.Outline.Values[in.Args[1]]; mask.Constant && (mask.Bits == 1<<31 || mask.Bits == 1<<63) {
			return Cost{}
		}
	case bytecode.Atomic:
		a.sortAtomic(in)
	case bytecode.Meet:
		if in.Mode == bytecode.Collective {
			const kindOfA = 5 // among the arguments of __multiply_fragments
			fragment, _ := a.constant(in.Args[kindOfA])
			return Cost{Issue: 2, Latency: 35, TensorFlops: tensor.Fragment(fragment).Flops()}
		}
	}
	return costOf(in.Operation)
}

// sortAtomic finds which of its two short cuts nvcc can take with an atomic.
func (a *analysis) sortAtomic(in *Instr) {
	op := in.Mode &^ bytecode.Unread
	by, known := a.constant(in.Args[len(in.Args)-1])
	in.Increments = op == bytecode.AtomicAdd && in.Unread() && known && by == 1 && in.Rep.Size() == 4
	switch op {
	case bytecode.AtomicAdd, bytecode.AtomicSub, bytecode.AtomicMin, bytecode.AtomicMax, bytecode.AtomicAnd, bytecode.AtomicOr, bytecode.AtomicXor:
		in.Gathers = in.Rep == types.I32 || in.Rep == types.U32 || known && in.Rep != types.F32 && in.Rep != types.F64
	}
}
