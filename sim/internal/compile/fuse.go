package compile

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
)

// sumPart is an instruction's part in a*b + c.
type sumPart uint8

const (
	noPart sumPart = iota
	multiplies
	adds
	subtracts
	negates
	copies
)

var (
	sumParts = map[bytecode.Op]sumPart{
		bytecode.GPUMulF32: multiplies, bytecode.GPUAddF32: adds, bytecode.GPUSubF32: subtracts, bytecode.Move32: copies,
		bytecode.MulF64: multiplies, bytecode.AddF64: adds, bytecode.SubF64: subtracts, bytecode.Move64: copies,
	}
	// The 16-bit floats have builtins, whose names end alike.
	smallParts = map[string]sumPart{"mul": multiplies, "add": adds, "sub": subtracts, "neg": negates}
)

// format tells the kinds of float apart, by their sign bit and the start of their builtins' names.
type format struct {
	sign   uint64
	prefix string
}

// partOf also gives the numbers that the instruction works on.
func (f *function) partOf(in *instr) (sumPart, format, []reg) {
	own := format{sign: 1 << 31}
	if f.regs[in.d].wide {
		own.sign = 1 << 63
	}
	switch in.op {
	case bytecode.Xor32, bytecode.Xor64:
		if mask := f.regs[in.args[1]]; mask.constant && mask.bits == own.sign {
			return negates, own, in.args[:1]
		}
	case bytecode.Pure:
		if stem, operation, ok := strings.Cut(in.site.Name, "f16_"); ok {
			return smallParts[operation], format{1 << 15, stem + "f16_"}, in.args[operands:]
		}
	}
	return sumParts[in.op], own, in.args
}

// product is a multiplication, with registers that keep its factors.
type product struct {
	format
	x, y reg
	// negative is set if one factor was negated, and rounded if anything but a sum needs the product.
	negative, rounded bool
}

// held is what a register is known to hold: a product or something else, maybe negated.
type held struct {
	*product
	negated bool
	// rank is how late nvcc takes a value to be known: parameters come first, then what is
	// read or given by a branch in the order of the code, and arithmetic just after its operands.
	rank int
}

// rankStep leaves room between reads for the arithmetic on them.
const rankStep = 1 << 10

type sum struct {
	in        *instr
	terms     [2]held
	subtracts bool
}

// fuseProducts rounds a product and a sum once, as nvcc does wherever they are in
// a kernel, provided that only sums use the product.
func (f *function) fuseProducts() {
	if !f.onDevice {
		return
	}
	sums := f.findSums()
	f.rewrite(func(w *rewriter, in *instr) {
		if s, ok := sums[in]; ok {
			w.fuse(s)
		}
		w.add(in)
	})
	f.simplify()
}

// sumFinder follows products through copies and negations to their uses.
type sumFinder struct {
	*function
	sums  map[*instr]sum
	holds map[reg]held
	// now is the rank of the latest read, and start that of the current block.
	now, start int
}

func (f *function) findSums() map[*instr]sum {
	f.count()
	f.findLive()
	s := &sumFinder{function: f, sums: map[*instr]sum{}, holds: map[reg]held{}, now: len(f.params)}
	for i, r := range f.params {
		s.holds[r] = held{rank: i + 1}
	}
	for _, b := range f.blocks {
		s.now += rankStep
		s.start = s.now
		w := &rewriter{function: f}
		for _, in := range b.code {
			w.site = in.site
			s.holds[in.d] = s.follow(w, in)
			w.add(in)
		}
		// What a variable holds is known only to the end of the block.
		for _, in := range b.code {
			if !f.trusted(in.d) {
				if b.liveOut.has(f.crossingAt[in.d]) {
					s.holds[in.d].round()
				}
				delete(s.holds, in.d)
			}
		}
		b.code = w.code
	}
	return s.sums
}

func (s *sumFinder) holding(r reg) held {
	if h, ok := s.holds[r]; ok || s.regs[r].preset {
		return h
	}
	return held{rank: s.start}
}

// follow notes how an instruction uses products, and gives what its result holds.
func (s *sumFinder) follow(w *rewriter, in *instr) (result held) {
	does, kind, args := s.partOf(in)
	switch {
	case in.op == bytecode.Mark:
		return result
	case does == copies || does == negates:
		result = s.holding(args[0])
		result.negated = result.negated != (does == negates)
		return result
	case does == adds || does == subtracts:
		s.sums[in] = sum{in, [2]held{s.holds[args[0]], s.holds[args[1]]}, does == subtracts}
	}
	for _, r := range args {
		if result.rank = max(result.rank, s.holding(r).rank+1); does != adds && does != subtracts {
			s.holds[r].round()
		}
	}
	if !in.pure() && in.op != bytecode.Pure {
		s.now += rankStep
		result.rank = s.now
	}
	// nvcc works out a product of constants while it compiles.
	if does == multiplies && (!s.regs[args[0]].constant || !s.regs[args[1]].constant) {
		result.product = &product{format: kind, x: w.kept(args[0]), y: w.kept(args[1]), negative: s.holds[args[0]].negated != s.holds[args[1]].negated}
	}
	return result
}

// kept is a register that will go on holding what r holds now.
func (w *rewriter) kept(r reg) reg {
	if w.trusted(r) {
		return r
	}
	return w.compute(byWidth(w.regs[r].wide, bytecode.Move32, bytecode.Move64), r)
}

func (h held) round() {
	if h.product != nil {
		h.rounded = true
	}
}

// chosen is the term to fuse. Of two products it is the one of lower rank, unless only that one is subtracted.
func (s sum) chosen(kind format) (i int, ok bool) {
	fusable := func(i int) bool { return s.terms[i].product != nil && !s.terms[i].rounded && s.terms[i].format == kind }
	subtracted := func(i int) bool { return s.terms[i].negated != s.terms[i].negative != (i == 1 && s.subtracts) }
	switch {
	case !fusable(0):
		return 1, fusable(1)
	case !fusable(1):
		return 0, true
	case subtracted(0) != subtracted(1) && subtracted(0),
		subtracted(0) == subtracted(1) && s.terms[1].rank < s.terms[0].rank && kind.prefix == "":
		return 1, true
	}
	return 0, true
}

func (w *rewriter) fuse(s sum) {
	_, kind, args := w.partOf(s.in)
	i, ok := s.chosen(kind)
	if !ok {
		return
	}
	wide, p := w.regs[s.in.d].wide, s.terms[i]
	signed := func(r reg, negated bool) reg {
		if negated {
			return w.compute(byWidth(wide, bytecode.Xor32, bytecode.Xor64), r, w.constant(wide, kind.sign))
		}
		return r
	}
	fused := []reg{signed(p.x, p.negated != (i == 1 && s.subtracts)), p.y, signed(args[1-i], i == 0 && s.subtracts)}
	if s.in.op != bytecode.Pure {
		s.in.op, s.in.args = byWidth(wide, bytecode.FusedF32, bytecode.FusedF64), fused
		return
	}
	site, bits := s.in.site, &ir.Local{Type: s.in.site.Types[0]}
	site.Name, site.Types, s.in.args = kind.prefix+"fma", append(site.Types, bits.Type), append(s.in.args[:operands], fused...)
	site.Declared = &ir.Func{Builtin: site.Name, Params: []*ir.Local{bits, bits, bits}, Result: bits.Type}
}
