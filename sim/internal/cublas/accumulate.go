package cublas

import (
	"iter"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/blas"

	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/minifloat"
)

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
		var totals []float64
		if k > floatRun && t.format != half {
			totals = gpulib.Make[float64](r, m*min(n, panelWidth))
		}
		for j, columns := range panels(r, m, n, int64(k), 1) {
			out := sums[j*rows:][:columns*rows]
			add := func(first, terms int) {
				arithmetic.Sgemm(no, no, columns, rows, terms, 1, b[j*k+first:], k, a[first*rows:], rows, 1, out, rows)
			}
			switch {
			case t.format == half:
				addInHalves(r, out, k, add)
			case totals != nil:
				addInRuns(out, totals, k, add)
			default:
				add(0, k)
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

const panelWidth = 256

// panels charges for a product, and cuts its columns into the first and count of each panel. Most of the work is
// charged at once, so that a product too large for the limit is never begun. The rest lets Stop in between panels.
func panels(r *gpulib.Run, m, n, k, weight int64) iter.Seq2[int, int] {
	const perUnit, callTerms, spread = 16, 32, 8
	return func(yield func(first, count int) bool) {
		perColumn := k * (m*weight + callTerms) / perUnit
		r.Charge(libc.Product(n, perColumn-perColumn/spread))
		for j := int64(0); j < n; j += panelWidth {
			count := min(panelWidth, n-j)
			if r.Charge(count * (perColumn / spread)); !yield(int(j), int(count)) {
				return
			}
		}
	}
}

// floatRun is how many terms are added one after another in float.
const floatRun = 256

// addInRuns has add put k terms in out, a run at a time. A GPU shares a long sum among its threads,
// and so does not drift as one running total would: by 2% over a million terms.
func addInRuns(out []float32, totals []float64, k int, add func(first, terms int)) {
	for i, x := range out {
		totals[i] = float64(x)
	}
	for first := 0; first < k; first += floatRun {
		clear(out)
		add(first, min(floatRun, k-first))
		for i, x := range out {
			totals[i] += float64(x)
		}
	}
	for i := range out {
		out[i] = float32(totals[i])
	}
}

// addInHalves is addInRuns for a sum that a tensor core keeps in half precision.
func addInHalves(r *gpulib.Run, out []float32, k int, add func(first, terms int)) {
	const run = 16
	for first := 0; first < k; first += run {
		add(first, min(run, k-first))
		roundToHalves(r, out)
	}
}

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
