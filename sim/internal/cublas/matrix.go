package cublas

import (
	"encoding/binary"
	"fmt"
	"math/cmplx"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// matrix is an argument of level 2 or 3, or a batch of them. A vector is a matrix of one column.
type matrix struct {
	// Operand is the first of the batch, as it is stored.
	gpulib.Operand
	op operation
	// symmetric makes the Triangle stand for its mirror image too.
	symmetric bool
	// One of the batch lies stride elements after the last, unless addresses lists where they are.
	stride    int64
	addresses *gpulib.Operand
}

// matrix takes an argument that has so many rows and columns once op is applied. The sizes are named by their parameters.
func (c *call) matrix(param string, op operation, rows, columns string) matrix {
	if op != plain {
		rows, columns = columns, rows
	}
	leading := "ld" + strings.ToLower(param)
	if least := max(c.Number(rows), 1); c.Number(leading) < least {
		help := fmt.Sprintf("cuBLAS stores a matrix column by column, so %s is the step from one column to the next: at least %d", leading, least)
		if strings.HasPrefix(strings.ToLower(c.routine), "gemm") {
			help += ". If the matrices are stored row by row, as in C, compute the transposed product: swap A with B, and m with n"
		} else if c.Number(leading) == c.Number(columns) {
			help += ". A matrix that is stored row by row, as in C, looks transposed to cuBLAS"
		}
		panic(c.illegal(leading, fmt.Sprintf(", but %s is stored with %s = %d rows", c.Spelling(param), rows, c.Number(rows)), help))
	}
	m := c.batched(param, gpulib.Row(c.Number(rows)), gpulib.Axis{Count: c.Number(columns), Step: c.Number(leading)})
	m.op = op
	return m
}

// column takes a vector argument.
func (c *call) column(param string, n int64) matrix {
	return c.batched(param, gpulib.Axis{Count: n, Step: c.Number("inc" + param)}, gpulib.Row(1))
}

// steppingColumn is column for the routines that refuse a step of zero.
func (c *call) steppingColumn(param string, n int64) matrix {
	if c.Number("inc"+param) == 0 {
		panic(c.illegal("inc"+param, "", stepHelp))
	}
	return c.column(param, n)
}

func (c *call) batched(param string, axes ...gpulib.Axis) matrix {
	m := matrix{Operand: c.Operand(param, c.format(param), axes...), stride: c.NumberOr("stride"+param, 0)}
	if c.Types[c.Index(param)].Elem.Kind == types.Pointer {
		list := c.Operand(param, gpulib.Format{Number: gpulib.Word}, gpulib.Row(max(c.Number("batchCount"), 0)))
		m.addresses = &list
	}
	return m
}

// batchCount is 1 for a routine that is not batched.
func (c *call) batchCount() int64 {
	if !c.Has("batchCount") {
		return 1
	}
	return c.size("batchCount")
}

// triangular takes the square matrix A, of which one triangle is used.
func (c *call) triangular(size string) matrix {
	t, op := c.triangle(), c.operation("trans")
	t.Strict = c.choice("diag", "NU", "give CUBLAS_DIAG_NON_UNIT or CUBLAS_DIAG_UNIT") == 1
	a := c.matrix("A", op, size, size)
	a.Triangle = t
	return a
}

// symmetric takes a square matrix of which one triangle is stored.
func (c *call) symmetric(param, size string) matrix {
	t := c.triangle()
	m := c.matrix(param, plain, size, size)
	m.Triangle, m.symmetric = t, true
	return m
}

// turned is the transpose of a real matrix.
func (m matrix) turned() matrix {
	m.op = transposed - min(m.op, transposed)
	return m
}

// shape is the size after op.
func (m matrix) shape() (rows, columns int64) {
	if m.op != plain {
		return m.Axes[1].Count, m.Axes[0].Count
	}
	return m.Axes[0].Count, m.Axes[1].Count
}

// open opens one of the batch, as it is after any transposing.
func (m matrix) open(r *gpulib.Run, i int64, use gpulib.Use) gpulib.View {
	o := m.Operand
	if o.Pointer = o.Pointer.Add(i * m.stride * o.Format.Size()); m.addresses != nil {
		list := *m.addresses
		list.Pointer, list.Axes = list.Pointer.Add(8*i), []gpulib.Axis{gpulib.Row(1)}
		var address [8]byte
		copy(address[:], r.Open(list, gpulib.Read).Raw())
		o.Name, o.Pointer = fmt.Sprintf("%s[%d]", o.Name, i), memory.Pointer(binary.LittleEndian.Uint64(address[:]))
	} else if i > 0 {
		o.Name = fmt.Sprintf("number %d in %s", i, o.Name)
	}
	if m.op != plain {
		return r.Open(o, use).Transposed()
	}
	return r.Open(o, use)
}

// load gives one of the batch after op, column by column, with nothing left implied.
func load[T gpulib.Value](r *gpulib.Run, m matrix, i int64) []T {
	values := gpulib.Load[T](m.open(r, i, gpulib.Read))
	if numbers, isComplex := any(values).([]complex128); isComplex && m.op == adjoint {
		for i, z := range numbers {
			numbers[i] = cmplx.Conj(z)
		}
	}
	n, _ := m.shape()
	for j := int64(0); j < n && (m.symmetric || m.Triangle.Strict); j++ {
		if m.Triangle.Strict {
			values[j*n+j] = 1
			continue
		}
		for i := range j {
			values[j*n+i] += values[i*n+j] // one of the two is zero
			values[i*n+j] = values[j*n+i]
		}
	}
	return values
}

// as converts a scalar to the type that a kernel computes in.
func as[T gpulib.Value](z complex128) (x T) {
	switch p := any(&x).(type) {
	case *float32:
		*p = float32(real(z))
	case *float64:
		*p = real(z)
	case *complex128:
		*p = z
	}
	return x
}

// inType picks the form of a kernel that suits a format.
func inType[F any](f gpulib.Format, singles, doubles, complexes F) F {
	switch {
	case f.Complex:
		return complexes
	case f == double || f == int32s:
		return doubles
	}
	return singles
}

func (m matrix) hasShape(rows, columns int64) bool {
	r, c := m.shape()
	return r == rows && c == columns
}

func (m matrix) size() string {
	rows, columns := m.shape()
	return fmt.Sprintf("%d x %d", rows, columns)
}
