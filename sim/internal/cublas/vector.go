package cublas

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/cmplxs"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
)

// Level 1 computes in complex128 whatever the precision. So a float's product and sum round once, as on a GPU.

const twoVectors = "x incx y incy"

var vectorRoutines = []routine{
	{"S D C Z", "axpy", "n alpha " + twoVectors, (*call).axpy},
	{"S D C Z Cs Zd", "scal", "n alpha x incx", (*call).scal},
	{"S D C Z", "copy", "n " + twoVectors, (*call).copy},
	{"S D C Z", "swap", "n " + twoVectors, (*call).swap},
	{"S D", "dot", "n " + twoVectors + " result", (*call).dot},
	{"C Z", "dotu", "n " + twoVectors + " result", (*call).dot},
	{"C Z", "dotc", "n " + twoVectors + " result", (*call).dot},
	{"S D Sc Dz", "nrm2", "n x incx result", (*call).nrm2},
	{"S D Sc Dz", "asum", "n x incx result", (*call).asum},
	{"Is Id Ic Iz", "amax", "n x incx result", func(c *call) { c.extreme(1) }},
	{"Is Id Ic Iz", "amin", "n x incx result", func(c *call) { c.extreme(-1) }},
	{"S D C Z Cs Zd", "rot", "n " + twoVectors + " c s", (*call).rot},
	{"S D", "rotm", "n " + twoVectors + " param", (*call).rotm},
	{"S D", "rotg", "a b c s", (*call).rotg},
	{"S D", "rotmg", "d1 d2 x1 y1 param", (*call).rotmg},
}

// pass is one walk along x, and along y if the routine has one.
type pass struct {
	n       int64
	vectors []gpulib.Operand
	uses    []gpulib.Use
}

// pass takes a use for each vector. A routine with one vector does nothing unless its step is positive.
func (c *call) pass(uses ...gpulib.Use) pass {
	p := pass{n: max(c.Number("n"), 0), uses: uses}
	if len(uses) == 1 && c.Number("incx") <= 0 {
		p.n = 0
	}
	for _, param := range []string{"x", "y"}[:len(uses)] {
		p.vectors = append(p.vectors, c.Operand(param, c.format(param), gpulib.Axis{Count: p.n, Step: c.Number("inc" + param)}))
	}
	return p
}

// verbatim is a pass that only moves numbers.
func (p pass) verbatim() pass {
	for i := range p.vectors {
		p.vectors[i].Verbatim = true
	}
	return p
}

func (p pass) cost() (w device.Work) {
	for i, use := range p.uses {
		if w.Bytes += p.vectors[i].Bytes(); use == gpulib.Update {
			w.Bytes += p.vectors[i].Bytes()
		}
	}
	return w
}

// walk shows the vectors a piece at a time, and keeps the changes to those that are written.
func (p pass) walk(r *gpulib.Run, visit func(x, y []complex128)) {
	var views []gpulib.View
	most := int64(gpulib.Piece)
	for i, o := range p.vectors {
		if views = append(views, r.Open(o, p.uses[i])); p.uses[i] != gpulib.Read && o.Axes[0].Step == 0 {
			most = 1 // each element is the last one again
		}
	}
	room := gpulib.Make[complex128](r, 2*min(p.n, most))
	for first, count := range r.Pieces(p.n, most) {
		values := [2][]complex128{room[:count], room[count:][:count]}
		for i, v := range views {
			gpulib.LoadInto(v.Part(first, count), values[i])
		}
		visit(values[0], values[1])
		for i, v := range views {
			if p.uses[i] != gpulib.Read {
				gpulib.Store(v.Part(first, count), values[i])
			}
		}
	}
}

func (c *call) axpy() {
	if p := c.pass(gpulib.Read, gpulib.Update); p.n > 0 {
		alpha := c.scalar("alpha")
		c.launch(p.cost(), func(r *gpulib.Run) {
			if a := alpha.value(r); a != 0 {
				p.walk(r, func(x, y []complex128) { arithmetic.Zaxpy(len(x), a, x, 1, y, 1) })
			}
		})
	}
}

func (c *call) scal() {
	if p := c.pass(gpulib.Update); p.n > 0 {
		alpha := c.scalar("alpha")
		c.launch(p.cost(), func(r *gpulib.Run) {
			a := alpha.value(r)
			p.walk(r, func(x, _ []complex128) { cmplxs.Scale(a, x) })
		})
	}
}

func (c *call) copy() {
	if p := c.pass(gpulib.Read, gpulib.Write).verbatim(); p.n > 0 {
		c.launch(p.cost(), func(r *gpulib.Run) { p.walk(r, func(x, y []complex128) { copy(y, x) }) })
	}
}

func (c *call) swap() {
	if p := c.pass(gpulib.Update, gpulib.Update).verbatim(); p.n > 0 {
		c.launch(p.cost(), func(r *gpulib.Run) { p.walk(r, func(x, y []complex128) { arithmetic.Zswap(len(x), x, 1, y, 1) }) })
	}
}

// reduce launches a pass that has one result.
func (c *call) reduce(p pass, compute func(*gpulib.Run) complex128) {
	var result scalar
	if c.isLegacy() {
		result = constant(0)
	} else {
		c.Out("result", invalidValue)
		result = c.scalars("result", 1, gpulib.Write)
	}
	c.launch(p.cost(), func(r *gpulib.Run) { result.store(r, compute(r)) }, result)
	if c.isLegacy() {
		c.returnNumber(result)
	}
}

func (c *call) dot() {
	if c.Failure = mappingError; !c.isLegacy() {
		c.Out("result", mappingError)
	}
	p, product := c.pass(gpulib.Read, gpulib.Read), arithmetic.Zdotu
	if c.routine == "dotc" {
		product = arithmetic.Zdotc
	}
	if !c.isLegacy() && !c.scalarsOnDevice() && c.isOnDevice("result") {
		lucky := c.wrongMode("result")
		lucky.Severity, lucky.Help = diag.Note, lucky.Help+". This version of cuBLAS stores a dot product there all the same, but crashes in other routines"
		c.Report(lucky)
		c.handle = &handle{stream: c.stream, pointerMode: 1}
		defer c.Wait(c.stream)
	}
	c.reduce(p, func(r *gpulib.Run) (sum complex128) {
		p.walk(r, func(x, y []complex128) { sum += product(len(x), x, 1, y, 1) })
		return sum
	})
}

func (c *call) nrm2() {
	p := c.pass(gpulib.Read)
	c.reduce(p, func(r *gpulib.Run) complex128 {
		var length float64
		p.walk(r, func(x, _ []complex128) {
			// Dznrm2 scales against overflow, which costs the exactness of a length such as 5.
			piece := math.Sqrt(real(arithmetic.Zdotc(len(x), x, 1, x, 1)))
			if piece < 1e-140 || piece > 1e140 {
				piece = arithmetic.Dznrm2(len(x), x, 1)
			}
			length = math.Hypot(length, piece)
		})
		return complex(length, 0)
	})
}

func (c *call) asum() {
	p := c.pass(gpulib.Read)
	c.reduce(p, func(r *gpulib.Run) (sum complex128) {
		p.walk(r, func(x, _ []complex128) { sum += complex(arithmetic.Dzasum(len(x), x, 1), 0) })
		return sum
	})
}

// extreme finds the first element whose magnitude, times a sign, is greatest. It counts from 1, and passes over NaNs.
func (c *call) extreme(sign float64) {
	p := c.pass(gpulib.Read)
	c.reduce(p, func(r *gpulib.Run) complex128 {
		var best, found, place float64
		p.walk(r, func(x, _ []complex128) {
			for _, z := range x {
				size := sign * (math.Abs(real(z)) + math.Abs(imag(z)))
				if place++; found == 0 || size > best || math.IsNaN(best) && !math.IsNaN(size) {
					best, found = size, place
				}
			}
		})
		return complex(found, 0)
	})
}

// turn multiplies each pair of elements by a 2 x 2 matrix.
func (p pass) turn(r *gpulib.Run, xx, xy, yx, yy complex128) {
	p.walk(r, func(x, y []complex128) {
		for i := range x {
			x[i], y[i] = xx*x[i]+xy*y[i], yx*x[i]+yy*y[i]
		}
	})
}

func (c *call) rot() {
	if p := c.pass(gpulib.Update, gpulib.Update); p.n > 0 {
		cosine, sine := c.scalar("c"), c.scalar("s")
		c.launch(p.cost(), func(r *gpulib.Run) {
			c, s := cosine.value(r), sine.value(r)
			p.turn(r, c, s, -cmplx.Conj(s), c)
		})
	}
}

func (c *call) rotm() {
	if p := c.pass(gpulib.Update, gpulib.Update); p.n > 0 {
		param := c.scalars("param", 5, gpulib.Read)
		c.launch(p.cost(), func(r *gpulib.Run) {
			h := func(i int64) complex128 { return param.element(r, i) }
			switch blas.Flag(real(h(0))) {
			case blas.Rescaling:
				p.turn(r, h(1), h(3), h(2), h(4))
			case blas.OffDiagonal:
				p.turn(r, 1, h(3), h(2), 1)
			case blas.Diagonal:
				p.turn(r, h(1), 1, -1, h(4))
			}
		})
	}
}

func (c *call) rotg() {
	a, b := c.scalars("a", 1, gpulib.Update), c.scalars("b", 1, gpulib.Update)
	results := []scalar{c.scalars("c", 1, gpulib.Write), c.scalars("s", 1, gpulib.Write), a, b}
	c.launch(device.Work{}, func(r *gpulib.Run) {
		cosine, sine, radius, z := arithmetic.Drotg(a.real(r), b.real(r))
		for i, x := range []float64{cosine, sine, radius, z} {
			results[i].storeReals(r, x)
		}
	}, results...)
}

func (c *call) rotmg() {
	d1, d2, x1 := c.scalars("d1", 1, gpulib.Update), c.scalars("d2", 1, gpulib.Update), c.scalars("x1", 1, gpulib.Update)
	y1, param := c.scalar("y1"), c.scalars("param", 5, gpulib.Write)
	c.launch(device.Work{}, func(r *gpulib.Run) {
		in := [...]float64{d1.real(r), d2.real(r), x1.real(r), y1.real(r)}
		if sum := in[0] + in[1] + in[2] + in[3]; math.IsInf(sum, 0) || math.IsNaN(sum) { // its rescaling would never end
			param.storeReals(r, float64(blas.Rescaling), math.NaN(), math.NaN(), math.NaN(), math.NaN())
			return
		}
		h, first, second, x := arithmetic.Drotmg(in[0], in[1], in[2], in[3])
		d1.storeReals(r, first)
		d2.storeReals(r, second)
		x1.storeReals(r, x)
		param.storeReals(r, float64(h.Flag), h.H[0], h.H[1], h.H[2], h.H[3])
	}, d1, d2, x1, param)
}
