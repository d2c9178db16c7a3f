package cublas

import (
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// call is one call of a routine.
type call struct {
	*gpulib.Call
	*handle
	routine string
}

// illegal refuses an argument, after the line that cuBLAS prints for it.
func (c *call) illegal(param, problem, help string) gpulib.Status {
	c.complain(param)
	return c.Refuse(invalidValue, c.Given(param)+problem, help)
}

const (
	sizeHelp      = "a size cannot be negative"
	stepHelp      = "give the step from one element to the next, which is 1 if they lie side by side"
	operationHelp = "give CUBLAS_OP_N, CUBLAS_OP_T or CUBLAS_OP_C"
)

// size is an argument that counts something.
func (c *call) size(param string) int64 {
	if c.Number(param) < 0 {
		panic(c.illegal(param, "", sizeHelp))
	}
	return c.Number(param)
}

// choice is an argument that is one of some constants, which count from 0. The first interface has a letter for each.
func (c *call) choice(param, letters, help string) int64 {
	n := c.Number(param)
	if c.isLegacy() {
		n, help = int64(strings.IndexByte(letters, byte(n)&^0x20)), "give one of the letters "+letters
	}
	if n < 0 || n >= int64(len(letters)) {
		panic(c.illegal(param, "", help))
	}
	return n
}

// operation is a cublasOperation_t.
type operation int64

const (
	plain operation = iota
	transposed
	adjoint
)

func (c *call) operation(param string) operation {
	return operation(c.choice(param, "NTC", operationHelp))
}

func (c *call) onLeft() bool {
	return c.choice("side", "LR", "give CUBLAS_SIDE_LEFT or CUBLAS_SIDE_RIGHT") == 0
}

func (c *call) triangle() gpulib.Triangle {
	upper := c.choice("uplo", "LU", "give CUBLAS_FILL_MODE_LOWER or CUBLAS_FILL_MODE_UPPER") == 1
	return gpulib.Triangle{Upper: upper, Lower: !upper}
}

var (
	float  = gpulib.Format{Number: gpulib.Float}
	double = gpulib.Format{Number: gpulib.Double}
	half   = gpulib.Format{Number: gpulib.Half}
	bfloat = gpulib.Format{Number: gpulib.BFloat16}
	int8s  = gpulib.Format{Number: gpulib.Int8}
	int32s = gpulib.Format{Number: gpulib.Int32}

	floatComplex  = gpulib.Format{Number: gpulib.Float, Complex: true}
	doubleComplex = gpulib.Format{Number: gpulib.Double, Complex: true}
)

// format is that of what an argument is or leads to.
func (c *call) format(param string) gpulib.Format {
	if c.Has(param + "type") {
		return c.dataType(param + "type")
	}
	t := c.Types[c.Index(param)]
	for t.Kind == types.Pointer {
		t = t.Elem
	}
	switch t.Kind {
	case types.Void:
		return c.computeType().format
	case types.Float:
		return float
	case types.Double:
		return double
	case types.Int:
		return int32s
	}
	return map[int64]gpulib.Format{2: half, 8: floatComplex, 16: doubleComplex}[t.Size()]
}

func (c *call) dataType(param string) gpulib.Format {
	const complexBytes = 7
	f, ok := gpulib.DataTypes[c.Number(param)]
	if c.Number(param) == complexBytes {
		libc.Unsupported(c.Call.Call, "products of CUDA_C_8I")
	} else if !ok {
		panic(c.Refuse(notSupported, c.Given(param), "give a type that cuBLAS multiplies, such as CUDA_R_32F or CUDA_R_16F"))
	}
	return f
}

// notNull refuses null pointers, for the routines that look.
func (c *call) notNull(params ...string) {
	for _, param := range params {
		if c.Has(param) && c.Types[c.Index(param)].Kind == types.Pointer && c.Address(param) == 0 {
			help := "give it memory first, with cudaMalloc"
			if param == "alpha" || param == "beta" {
				help = "pass the address of a variable that holds the number, even for 0"
			}
			panic(c.Fail(invalidValue, diag.Diagnostic{Kind: diag.NullPointer, Message: fmt.Sprintf("in %s, %s is a null pointer", c.Name, param), Help: help}))
		}
	}
}

func (c *call) sizes(params ...string) {
	for _, param := range params {
		c.size(param)
	}
}
