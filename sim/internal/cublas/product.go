package cublas

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/blas"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/minifloat"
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

// accumulate adds a times b to the m x n sums. gonum stores matrices by rows, so it is asked for the transposed product.
func (t computeType) accumulate(r *gpulib.Run, sums, a, b any, m, n int64) {
	const no = blas.NoTrans
	rows := int(m)
	switch sums := sums.(type) {
	case []float32:
		a, b := a.([]float32), b.([]float32)
		if t.tf32 {
			shorten(a)
			shorten(b)
		}
		k := len(a) / rows
		step := k
		if t.format == half {
			step = halfRun
		}
		for j, columns := range panels(r, m, n, int64(k), 1) {
			out := sums[j*rows:][:columns*rows]
			for l := 0; l < k; l += step {
				arithmetic.Sgemm(no, no, columns, rows, min(step, k-l), 1, b[j*k+l:], k, a[l*rows:], rows, 1, out, rows)
				if t.format == half {
					roundToHalves(r, out)
				}
			}
		}
	case []float64:
		a, b := a.([]float64), b.([]float64)
		k := len(a) / rows
		for j, columns := range panels(r, m, n, int64(k), 2) {
			arithmetic.Dgemm(no, no, columns, rows, k, 1, b[j*k:], k, a, rows, 1, sums[j*rows:], rows)
		}
	case []complex128:
		a, b := a.([]complex128), b.([]complex128)
		k := len(a) / rows
		for j, columns := range panels(r, m, n, int64(k), 5) {
			arithmetic.Zgemm(no, no, columns, rows, k, 1, b[j*k:], k, a, rows, 1, sums[j*rows:], rows)
		}
	}
}

// spreadNaNs makes up for gonum, which skips each zero of b even where it meets an infinity or a NaN of a.
func spreadNaNs[T gpulib.Value](r *gpulib.Run, sums, a, b []T, rows int) {
	k, nan := len(a)/rows, as[T](cmplx.NaN())
	for at, x := range a {
		if x*0 == 0 {
			continue
		}
		r.Charge(int64(len(b) / k))
		for j := range len(b) / k {
			if b[j*k+at/rows] == 0 {
				sums[j*rows+at%rows] = nan
			}
		}
	}
}

// panels charges for a product, and cuts its columns into the first and count of each panel. Most of the work is
// charged at once, so that a product too large for the limit is never begun. The rest lets Stop in between panels.
func panels(r *gpulib.Run, m, n, k, weight int64) iter.Seq2[int, int] {
	const width, perUnit, callTerms, spread = 256, 16, 32, 8
	return func(yield func(first, count int) bool) {
		perColumn := k * (m*weight + callTerms) / perUnit
		r.Charge(libc.Product(n, perColumn-perColumn/spread))
		for j := int64(0); j < n; j += width {
			count := min(width, n-j)
			if r.Charge(count * (perColumn / spread)); !yield(int(j), int(count)) {
				return
			}
		}
	}
}

// halfRun is how many terms a tensor core adds before it rounds a sum that is kept in half precision.
const halfRun = 16

// shortened is x with 11 significant bits, as TF32 and halves have.
func shortened(x float32) float32 {
	const dropped = 13
	bits := math.Float32bits(x)
	if math.IsNaN(float64(x)) {
		return x
	}
	return math.Float32frombits((bits + 1<<(dropped-1) - 1 + bits>>dropped&1) >> dropped << dropped)
}

func shorten(values []float32) {
	for i, x := range values {
		values[i] = shortened(x)
	}
}

func roundToHalves(r *gpulib.Run, values []float32) {
	const leastNormal, greatest = 0x1p-14, 65504
	r.Charge(int64(len(values)) / 2)
	for i, x := range values {
		if size := math.Abs(float64(x)); size >= leastNormal && size <= greatest {
			values[i] = shortened(x)
		} else {
			values[i] = float32(minifloat.Half.Value(minifloat.Half.Nearest(float64(x))))
		}
	}
}
