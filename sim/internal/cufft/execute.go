package cufft

import (
	"fmt"
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
)

// execute serves the function that is named for a kind. As on a GPU, it is the plan that says what is computed.
func execute(c *gpulib.Call, named kind) {
	p := madePlan(c)
	s, inverse := p.shape, named.realOut
	if !named.realIn && !named.realOut {
		if inverse = c.Number("direction") == 1; !inverse && c.Number("direction") != -1 {
			panic(c.Refuse(invalidValue, c.Given("direction"), "give CUFFT_FORWARD or CUFFT_INVERSE"))
		}
	}
	if named != s.kind {
		problem := fmt.Sprintf("%s is a plan for CUFFT_%s", c.Spelling("plan"), s.name)
		help := fmt.Sprintf("make a plan of its own for each type, here CUFFT_%s", named.name)
		if s.realIn && inverse || s.realOut && !inverse {
			panic(c.Refuse(invalidValue, problem, help))
		}
		c.Report(diag.Diagnostic{
			Kind: diag.BadLaunch, Message: fmt.Sprintf("in %s, %s", c.Name, problem),
			Help: help + ". cuFFT returns CUFFT_SUCCESS, and takes the arrays to be of the plan's types",
		})
	}
	in, out := s.operand(c, "input", s.realIn, s.in), s.operand(c, "output", s.realOut, s.out)
	if overlaps(out.Axes) {
		c.Report(diag.Diagnostic{
			Kind: diag.Race, Message: fmt.Sprintf("%s writes several results to one element of %s", c.Name, out.Name),
			Help: fmt.Sprintf("each row of the result has %d elements: leave room for all of them in the plan's onembed, ostride and odist", out.Axes[0].Count),
		})
	}
	c.Launch(p.stream, s.cost(min(in.Bytes(), 1<<60)+out.Bytes()), func(r *gpulib.Run) { s.run(r, in, out, inverse) })
}

// overlaps reports whether some steps along one axis lead to the same element as one step along another.
func overlaps(axes []gpulib.Axis) bool {
	for i, a := range axes {
		for j, b := range axes {
			if i != j && b.Count > 1 && a.Step > 0 && b.Step >= 0 && b.Step%a.Step == 0 && b.Step/a.Step < a.Count {
				return true
			}
		}
	}
	return false
}

// last is the length of the innermost dimension, and bins how much of its spectrum is stored.
func (s *shape) last() int64 { return s.lengths[len(s.lengths)-1] }

func (s *shape) bins() int64 {
	if s.realIn || s.realOut {
		return s.last()/2 + 1
	}
	return s.last()
}

// operand is one side of the batch.
func (s *shape) operand(c *gpulib.Call, param string, isReal bool, l *layout) gpulib.Operand {
	inPlace := c.Address("input") == c.Address("output")
	counts := slices.Clone(s.lengths)
	if !isReal {
		counts[len(counts)-1] = s.bins()
	}
	embed, step := slices.Clone(counts), int64(1)
	if l != nil {
		embed, step = l.embed, l.stride
	} else if isReal && inPlace { // each row leaves room for its spectrum
		embed[len(embed)-1] = 2 * s.bins()
	}
	var axes []gpulib.Axis
	for i, count := range slices.Backward(counts) {
		axes, step = append(axes, gpulib.Axis{Count: count, Step: step}), libc.Product(step, embed[i])
	}
	if l != nil {
		step = l.distance
	}
	o := c.Operand(param, s.format(isReal), append(axes, gpulib.Axis{Count: s.batch, Step: step})...)
	if pair := 2 * o.Format.Real().Size(); uint64(o.Pointer)%uint64(pair) != 0 {
		panic(c.Refuse(invalidValue, fmt.Sprintf("%s does not start at a multiple of %d bytes", o.Name, pair),
			"even real numbers must be aligned as complex ones are, so start at an even index"))
	}
	o.Advice = func(d *diag.Diagnostic) {
		switch {
		case d.Kind != diag.OutOfBounds && d.Kind != diag.Uninitialized || !s.realIn && !s.realOut:
		case inPlace:
			d.Help = fmt.Sprintf("in place, each row of %d real numbers needs room for the %d complex ones of its spectrum: pad it to %d", s.last(), s.bins(), 2*s.bins())
		case !isReal:
			d.Help += fmt.Sprintf("; the spectrum of %d real numbers has %d complex ones", s.last(), s.bins())
		}
	}
	return o
}

// size is the number of elements in one transform.
func (s *shape) size() int64 {
	n := int64(1)
	for _, length := range s.lengths {
		n = libc.Product(n, length)
	}
	return n
}

// cost counts a pass over memory for each dimension, and more for one that is too long for a block to hold.
func (s *shape) cost(bytes int64) device.Work {
	const stagesPerPass, flopsPerStage = 12, 5
	var stages, passes int64
	for _, length := range s.lengths {
		n := int64(bits.Len64(uint64(length - 1)))
		stages, passes = stages+n, passes+amount.DivideUp(n, stagesPerPass)
	}
	w := device.Work{Bytes: libc.Product(bytes, passes), Flops32: libc.Product(libc.Product(s.size(), s.batch), flopsPerStage*stages)}
	if s.number == gpulib.Double {
		w.Flops32, w.Flops64 = 0, w.Flops32
	}
	return w
}

func (s *shape) run(r *gpulib.Run, in, out gpulib.Operand, inverse bool) {
	// A GPU leaves a spectrum of several dimensions half transformed.
	use := gpulib.Read
	if s.realOut && len(s.lengths) > 1 {
		use = gpulib.Update
	}
	from, to := r.Open(in, use), r.Open(out, gpulib.Write)
	transforms := make([]*transform, len(s.lengths))
	for i, n := range s.lengths {
		transforms[i] = newTransform(r, n, inverse, (s.realIn || s.realOut) && i == len(s.lengths)-1)
	}
	inner, outer := transforms[len(transforms)-1], transforms[:len(transforms)-1]
	for first, count := range r.Pieces(s.batch, max(1, gpulib.Piece/s.size())) {
		values := gpulib.Load[complex128](from.Part(first, count))
		if !s.realOut {
			inner.along(r, values, 1)
			values = resize(r, values, s.last(), s.bins())
		}
		step := s.bins()
		for _, t := range slices.Backward(outer) {
			t.along(r, values, step)
			step *= t.length
		}
		if use == gpulib.Update {
			gpulib.Store(from.Part(first, count), values)
		}
		if s.realOut {
			s.checkSymmetry(r, values)
			values = resize(r, values, s.bins(), s.last())
			inner.along(r, values, 1)
		}
		if s.number == gpulib.Float {
			for one := range slices.Chunk(values, len(values)/int(count)) {
				dropNoise(one)
			}
		}
		gpulib.Store(to.Part(first, count), values)
	}
}

// checkSymmetry notes rows that are the spectrum of no real signal: the first bin and the middle one are their own conjugates.
func (s *shape) checkSymmetry(r *gpulib.Run, rows []complex128) {
	var largest, stray float64
	for row := range slices.Chunk(rows, int(s.bins())) {
		for _, z := range row {
			largest = max(largest, math.Abs(real(z)), math.Abs(imag(z)))
		}
		stray = max(stray, math.Abs(imag(row[0])))
		if s.last()%2 == 0 {
			stray = max(stray, math.Abs(imag(row[len(row)-1])))
		}
	}
	const rounding = 1e-3
	if stray > rounding*largest {
		r.Report(diag.Diagnostic{
			Severity: diag.Note, Kind: diag.OtherNumbers,
			Message: "this is not the spectrum of any real signal, so a GPU may give other numbers for it",
			Help: "bin k must be the conjugate of bin -k, so bin 0, and bin n/2 of an even length, must be real. " +
				"What breaks that is ignored here, but cuFFT leaves the result undefined",
		})
	}
}

// dropNoise makes a plain zero of what only the rounding of doubles has left. No transform in floats could give such a number.
func dropNoise(values []complex128) {
	var largest float64
	for _, z := range values {
		largest = max(largest, math.Abs(real(z)), math.Abs(imag(z)))
	}
	noise := largest * 0x1p-46
	clean := func(x float64) float64 {
		if math.Abs(x) <= noise && noise < math.MaxFloat32 {
			return 0
		}
		return x
	}
	for i, z := range values {
		values[i] = complex(clean(real(z)), clean(imag(z)))
	}
}

// resize cuts each row of a real signal's spectrum to the half that is stored, or completes it from that half.
func resize(r *gpulib.Run, values []complex128, from, to int64) []complex128 {
	if from == to {
		return values
	}
	rows := int64(len(values)) / from
	resized := gpulib.Make[complex128](r, rows*to)
	for i := range rows {
		row := resized[i*to:][:to]
		copy(row, values[i*from:][:from])
		for j := from; j < to; j++ {
			row[j] = cmplx.Conj(row[to-j])
		}
	}
	return resized
}
