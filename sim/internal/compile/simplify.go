package compile

import (
	"math"
	"math/bits"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/types"
)

func (f *function) simplify() {
	f.count()
	s := &simplifier{function: f, same: make([]version, len(f.regs)), versions: make([]int32, len(f.regs))}
	for _, in := range f.instrs() {
		if in.isMove() && f.trusted(in.d) && f.trusted(in.args[0]) {
			s.same[in.d] = version{reg: in.args[0]}
		}
	}
	for _, b := range f.blocks {
		s.block(b)
	}
	f.dropUnused()
	f.writeInPlace()
}

// simplifier finds the temporaries that equal another register.
type simplifier struct {
	*function
	// same is what each temporary is a copy of.
	same []version
	// versions counts the writes so far to each register that is not trusted.
	versions []int32
	current  *block
}

// version is a register's value between two writes in a block, or anywhere if
// block is nil.
type version struct {
	reg   reg
	count int32
	block *block
}

func (s *simplifier) now(r reg) version {
	if r == 0 || s.trusted(r) {
		return version{reg: r}
	}
	return version{r, s.versions[r], s.current}
}

func (s *simplifier) original(r reg) reg {
	for int(r) < len(s.same) && s.same[r].reg != 0 && s.same[r] == s.now(s.same[r].reg) {
		r = s.same[r].reg
	}
	return r
}

type computation struct {
	op   bytecode.Op
	imm  int32
	args [operands]version
}

func (s *simplifier) block(b *block) {
	s.current = b
	known, widened := map[computation]reg{}, map[reg]version{}
	for _, in := range b.code {
		for i, r := range in.args {
			in.args[i] = s.original(r)
		}
		// An int that became a size_t on its way to a subscript serves as it was.
		for i, t := range in.terms {
			if narrow := widened[in.args[1+i]]; narrow.reg != 0 && narrow == s.now(narrow.reg) && t.rep == types.U64 && !s.onDevice {
				in.terms = slices.Clone(in.terms)
				in.args[1+i], in.terms[i].rep = narrow.reg, types.I32
			}
		}
		if in.op == bytecode.ExtendI32 && s.trusted(in.d) {
			widened[in.d] = s.now(in.args[0])
		}
		if in.d != 0 && in.pure() && !in.isMove() {
			s.reduce(in)
			c := computation{op: in.op, imm: in.imm}
			for i, r := range in.args {
				c.args[i] = s.now(r)
			}
			if known[c] != 0 {
				*in = *s.moveTo(in.d, known[c], in.site)
			} else if s.trusted(in.d) {
				known[c] = in.d
			}
		}
		if in.isMove() && s.trusted(in.d) {
			s.same[in.d] = s.now(in.args[0])
		}
		s.versions[in.d]++
	}
}

// reduce makes a division by a constant a shift, a mask or a multiplication.
func (f *function) reduce(in *instr) {
	if len(in.args) != 2 || !f.regs[in.args[1]].constant {
		return
	}
	divisor, wide := f.regs[in.args[1]].bits, f.regs[in.args[1]].wide
	switch power := bits.OnesCount64(divisor) == 1; {
	case power && (in.op == bytecode.DivU32 || in.op == bytecode.DivU64):
		in.op, in.args[1] = byWidth(wide, bytecode.ShrU32, bytecode.ShrU64), f.small(int64(bits.TrailingZeros64(divisor)))
	case power && (in.op == bytecode.RemU32 || in.op == bytecode.RemU64):
		in.op, in.args[1] = byWidth(wide, bytecode.And32, bytecode.And64), f.constant(wide, divisor-1)
	case bytecode.ByConstant[in.op] != 0 && divisor > 1 && divisor <= math.MaxInt32:
		in.op, in.args = bytecode.ByConstant[in.op], []reg{in.args[0], f.constant(true, math.MaxUint64/divisor+1), f.constant(true, divisor)}
	}
}

// mergePairs offers each instruction whose result only the next one reads. If
// merge returns true, the first has taken on the work of both.
func (f *function) mergePairs(merge func(first, second *instr) bool) {
	f.count()
	for _, b := range f.blocks {
		code := b.code[:1]
		for _, in := range b.code[1:] {
			before := code[len(code)-1]
			if !f.trusted(before.d) || f.regs[before.d].uses != 1 || !slices.Contains(in.args, before.d) || !merge(before, in) {
				code = append(code, in)
			}
		}
		b.code = code
	}
}

// writeInPlace makes t = a + b; x = t into x = a + b, if nothing in between mentions x.
func (f *function) writeInPlace() {
	f.count()
	// Instructions are numbered through the function, from 1.
	mentioned, definitions, now := make([]int, len(f.regs)), make([]*instr, len(f.regs)), 0
	for _, b := range f.blocks {
		start := now
		b.code = slices.DeleteFunc(b.code, func(in *instr) bool {
			if now++; in.isMove() {
				t := in.args[0]
				if f.trusted(t) && f.regs[t].uses == 1 && mentioned[t] > start && mentioned[in.d] <= mentioned[t] {
					definitions[t].d, definitions[in.d], mentioned[in.d] = in.d, definitions[t], mentioned[t]
					return true
				}
			}
			for _, r := range in.args {
				mentioned[r] = now
			}
			mentioned[in.d], definitions[in.d] = now, in
			return false
		})
	}
}

var multiplyAdds = map[[2]bytecode.Op]bytecode.Op{
	{bytecode.Mul32, bytecode.Add32}:   bytecode.MulAdd32,
	{bytecode.MulF32, bytecode.AddF32}: bytecode.MulAddF32,
	{bytecode.MulF64, bytecode.AddF64}: bytecode.MulAddF64,
}

// fuseScalars saves instructions in sum += a*b, in a[row*width + column], and in a branch on an inlined comparison.
func (f *function) fuseScalars() {
	f.mergePairs(func(first, second *instr) bool {
		if f.regs[second.d].vector != f.regs[first.d].vector {
			return false
		}
		if second.d == 0 && second.op == bytecode.NeI32 && second.args[1] == f.small(0) && first.op.Arithmetic() &&
			bytecode.Infos[first.op].Branch != 0 && !f.onDevice {
			first.d, first.site = 0, second.site
			return true
		}
		if op, ok := multiplyAdds[[2]bytecode.Op{first.op, second.op}]; ok {
			first.op, first.d, first.args = op, second.d, append(first.args[:2:2], second.args[1-slices.Index(second.args, first.d)])
			return true
		}
		if f.onDevice || second.op != bytecode.Load || second.index != types.I32 || second.rep.Size() < 4 {
			return false
		}
		switch sum := first.args; first.op {
		case bytecode.Add32:
			second.args = []reg{second.args[0], sum[0], sum[1], f.small(1)}
		case bytecode.MulAdd32:
			second.args = []reg{second.args[0], sum[0], sum[2], sum[1]}
		default:
			return false
		}
		*first = *second
		first.op = byWidth(first.rep.Size() == 8, bytecode.Load32ByRow, bytecode.Load64ByRow)
		return true
	})
}
