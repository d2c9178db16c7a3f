package cublas

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
)

// product is the kernel of every routine that multiplies: c = alpha times the sum of its terms, plus beta times c.
type product struct {
	alpha, beta scalar
	terms       []term
	c           matrix
	batch       int64
	compute     computeType
	// cuBLASLt has beta multiply an addend in place of c, and may then add a bias to each column and make what is negative zero.
	addend, bias *matrix
	rectified    bool
}

// term is one matrix times another.
type term struct{ a, b matrix }

// computeType is how a product is summed.
type computeType struct {
	format gpulib.Format
	// tf32 cuts floats to the 11 bits that tensor cores multiply.
	tf32 bool
}

// multiply completes a product from the call's other arguments, and launches it. Without a parameter for it, beta is as given.
func (c *call) multiply(p product, beta float64) {
	_, k := p.terms[0].a.shape()
	if p.batch = c.batchCount(); p.batch == 0 || p.c.Count() == 0 {
		return
	}
	if p.compute == (computeType{}) {
		p.compute.format = p.c.Format
	}
	p.alpha, p.beta = constant(1), constant(beta)
	if c.Has("alpha") {
		if c.routine != "gemv" { // which reads its scalars without looking
			c.notNull("alpha", "beta", "C")
		}
		p.alpha = c.scalar("alpha")
	}
	if c.Has("beta") && k > 0 && p.alpha.mayMatter() {
		c.notNull("A", "B")
	}
	if c.Has("beta") {
		p.beta = c.scalar("beta")
		p.c.Advice = func(d *diag.Diagnostic) {
			if d.Kind == diag.Uninitialized {
				d.Help = "the result is added to beta times what is there: make beta 0, or give the array values first"
			}
		}
		c.checkApart(&p)
	}
	if c.isStaged() {
		c.launchStaged(&p)
	} else {
		c.launchProduct(&p)
	}
}

// tileNanoseconds is what one block takes over its tile of a product of matrices, however few others there are.
const tileNanoseconds = 5000

func (c *call) launchProduct(p *product) {
	run := inType(p.compute.format, runProduct[float32], runProduct[float64], runProduct[complex128])
	k := gpulib.Kernel{Name: c.Name, At: c.Span(), Cost: p.cost(), Body: func(r *gpulib.Run) { run(r, p) }}
	if m, n := p.c.shape(); m > 1 && n > 1 {
		k.Latency = tileNanoseconds
	}
	c.Submit(c.stream, &k)
}

// overlapsNext reports whether one of a strided batch is sure to share elements with the next.
func (m matrix) overlapsNext() bool {
	apart, rows, columns := max(m.stride, -m.stride), m.Axes[0], m.Axes[1]
	return apart == 0 || apart > 0 && rows.Step == 1 && apart/columns.Step < columns.Count && apart%columns.Step < rows.Count
}

// checkApart reports a result that is to take the place of a factor, or of another result.
func (c *call) checkApart(p *product) {
	if p.batch > 1 && c.Has("strideC") && p.c.overlapsNext() {
		c.Report(diag.Diagnostic{
			Kind:    diag.Race,
			Message: fmt.Sprintf("the results of %s overlap: %s", c.Name, c.Given("strideC")),
			Help:    "a stride counts the elements from one matrix to the next, which is usually ldc times n",
		})
	}
	for _, factor := range []matrix{p.terms[0].a, p.terms[0].b} {
		if factor.Pointer == p.c.Pointer && factor.Count() > 1 && p.alpha.mayMatter() {
			c.Report(diag.Diagnostic{
				Kind:    diag.Race,
				Message: fmt.Sprintf("%s writes its result to %s, which it also reads as a factor", c.Name, p.c.Name),
				Help:    "on a GPU some threads overwrite elements that others have yet to read, though here they do not: put the result in another array",
			})
			return
		}
	}
}

func (p *product) cost() device.Work {
	const most = 1 << 56 // so that sums cannot overflow
	var w device.Work
	var flops int64
	for _, t := range p.terms {
		_, k := t.a.shape()
		flops += min(libc.Product(p.batch, libc.Product(p.c.Count(), 2*k)), most)
		w.Bytes += min(libc.Product(p.batch, t.a.Bytes()), most) + min(libc.Product(p.batch, t.b.Bytes()), most)
	}
	w.Bytes += min(libc.Product(p.batch, p.c.Bytes()), most)
	switch f := p.terms[0].a.Format; {
	case f.Size() < 4 || p.compute.tf32: // a tensor core's speed is by the byte
		w.TensorFlops = flops / 4 * f.Real().Size()
	case f.Complex:
		w.Flops32 = 4 * flops
	default: // with the tensor cores, doubles are as quick as floats
		w.Flops32 = flops
	}
	return w
}

func runProduct[T gpulib.Value](r *gpulib.Run, p *product) {
	alpha, beta := as[T](p.alpha.value(r)), as[T](p.beta.value(r))
	m, n := p.c.shape()
	for i := range p.batch {
		var factors [][2][]T
		for _, t := range p.terms {
			if alpha != 0 && t.a.Count() > 0 {
				factors = append(factors, [2][]T{load[T](r, t.a, i), load[T](r, t.b, i)})
			}
		}
		var addend []T
		if beta != 0 {
			addend = gpulib.Load[T](cmp.Or(p.addend, &p.c).open(r, i, gpulib.Read))
		}
		view := p.c.open(r, i, gpulib.Write)
		sums := gpulib.Make[T](r, m*n)
		for _, f := range factors {
			p.compute.accumulate(r, any(sums), any(f[0]), any(f[1]), m, n)
			spreadNaNs(r, sums, f[0], f[1], int(m))
		}
		if beta == 0 {
			scale(alpha, sums)
		} else {
			combine(alpha, sums, beta, addend)
		}
		applyEpilogue(r, p, sums)
		gpulib.Store(view, sums)
		r.Repay()
	}
}

func applyEpilogue[T gpulib.Value](r *gpulib.Run, p *product, sums []T) {
	if p.bias != nil {
		bias := load[T](r, *p.bias, 0)
		for column := range slices.Chunk(sums, len(bias)) {
			combine(1, column, 1, bias)
		}
	}
	if p.rectified {
		switch sums := any(sums).(type) {
		case []float32:
			rectify(sums)
		case []float64:
			rectify(sums)
		}
	}
}

func rectify[F float32 | float64](x []F) {
	for i := range x {
		x[i] = max(x[i], 0)
	}
}

func scale[T gpulib.Value](alpha T, x []T) {
	for i := range x {
		x[i] *= alpha
	}
}

// combine sets x to alpha x + beta y.
func combine[T gpulib.Value](alpha T, x []T, beta T, y []T) {
	for i := range x {
		x[i] = alpha*x[i] + beta*y[i]
	}
}
