package cublas

import (
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
)

// This file states each routine that multiplies as a product.

const (
	gemmSizes  = "transa transb m n k alpha "
	gemmParams = gemmSizes + "A lda B ldb beta C ldc"
	gemmTyped  = gemmSizes + "A Atype lda B Btype ldb beta C Ctype ldc"
	gemvParams = "trans m n alpha A lda x incx beta y incy"
	gerParams  = "m n alpha " + twoVectors + " A lda"
)

var productRoutines = []routine{
	{"S D C Z H XtS XtD", "gemm", gemmParams, (*call).gemm},
	{"S D C Z H", "gemmBatched", gemmParams + " batchCount", (*call).gemm},
	{"S D C Z H", "gemmStridedBatched", gemmSizes + "A lda strideA B ldb strideB beta C ldc strideC batchCount", (*call).gemm},
	{"S", "gemmEx", gemmTyped, (*call).gemm},
	{"-", "GemmEx", gemmTyped + " computeType algo", (*call).gemm},
	{"-", "GemmBatchedEx", gemmTyped + " batchCount computeType algo", (*call).gemm},
	{"-", "GemmStridedBatchedEx", gemmSizes + "A Atype lda strideA B Btype ldb strideB beta C Ctype ldc strideC batchCount computeType algo", (*call).gemm},
	{"S D C Z", "gemv", gemvParams, (*call).gemv},
	{"S D C Z", "gemvBatched", gemvParams + " batchCount", (*call).gemv},
	{"S D C Z", "gemvStridedBatched", "trans m n alpha A lda strideA x incx stridex beta y incy stridey batchCount", (*call).gemv},
	{"S D", "ger", gerParams, (*call).ger},
	{"C Z", "geru", gerParams, (*call).ger},
	{"C Z", "gerc", gerParams, (*call).ger},
	{"S D", "symv", "uplo n alpha A lda x incx beta y incy", (*call).symv},
	{"S D", "syr", "uplo n alpha x incx A lda", (*call).syr},
	{"S D", "syr2", "uplo n alpha " + twoVectors + " A lda", (*call).syr},
	{"S D", "trmv", "uplo trans diag n A lda x incx", (*call).trmv},
	{"S D", "symm", "side uplo m n alpha A lda B ldb beta C ldc", (*call).symm},
	{"S D", "syrk", "uplo trans n k alpha A lda beta C ldc", (*call).syrk},
	{"S D", "syr2k", "uplo trans n k alpha A lda B ldb beta C ldc", (*call).syrk},
	{"S D", "trmm", "side uplo trans diag m n alpha A lda B ldb C ldc", (*call).trmm},
}

func (c *call) gemm() {
	opA, opB := c.operation("transa"), c.operation("transb")
	c.sizes("m", "n", "k")
	t := term{c.matrix("A", opA, "m", "k"), c.matrix("B", opB, "k", "n")}
	p := product{terms: []term{t}, c: c.matrix("C", plain, "m", "n"), compute: c.computeType()}
	if c.Has("Atype") {
		c.checkTypes(&p)
	}
	if c.Has("algo") {
		const defaultAlgorithm, lastAlgorithm, firstTensor, lastTensor, autotune = -1, 23, 99, 115, 999
		if a := c.Number("algo"); (a < defaultAlgorithm || a > lastAlgorithm) && (a < firstTensor || a > lastTensor) && a != autotune {
			panic(c.illegal("algo", "", "give CUBLAS_GEMM_DEFAULT"))
		}
	}
	p.compute.tf32 = t.a.Format.Number == gpulib.Float && (p.compute.tf32 || c.shortensFloats() && !c.isPedantic())
	c.multiply(p, 0)
}

// computeTypes are the values of cublasComputeType_t. A line ends with those of cudaDataType that once stood in their place.
var computeTypes = map[int64]computeType{
	64: {half, false}, 65: {half, false}, 2: {half, false}, // 16F
	68: {float, false}, 69: {float, false}, 78: {float, false}, 0: {float, false}, 4: {float, false}, // 32F
	74: {float, true}, 75: {float, true}, 77: {float, true}, // 32F_FAST, for each of which an H100 takes TF32
	70: {double, false}, 71: {double, false}, 79: {double, false}, 1: {double, false}, 5: {double, false}, // 64F
	72: {int32s, false}, 73: {int32s, false}, 10: {int32s, false}, // 32I
}

func (c *call) isPedantic() bool {
	const pedantic32F = 69
	return c.NumberOr("computeType", 0) == pedantic32F
}

func (c *call) computeType() computeType {
	if !c.Has("computeType") {
		return computeType{format: c.format("alpha")}
	}
	t, ok := computeTypes[c.Number("computeType")]
	if !ok {
		panic(c.Refuse(notSupported, c.Given("computeType"), "give one such as CUBLAS_COMPUTE_32F"))
	}
	t.format.Complex = c.format("C").Complex
	return t
}

// mixtures are the formats of the sums, the factors and the result that cuBLAS has kernels for.
var mixtures = [][3]gpulib.Format{
	{half, half, half}, {double, double, double}, {int32s, int8s, int32s},
	{float, float, float}, {float, half, half}, {float, half, float}, {float, bfloat, bfloat}, {float, bfloat, float}, {float, int8s, float},
	{floatComplex, floatComplex, floatComplex}, {doubleComplex, doubleComplex, doubleComplex},
}

const typesHelp = "A and B need one type, and C needs theirs or that of the sums. CUBLAS_COMPUTE_32F suits halves and floats"

func (p *product) hasKernel() bool {
	a, b := p.terms[0].a, p.terms[0].b
	return a.Format == b.Format && slices.Contains(mixtures, [3]gpulib.Format{p.compute.format, a.Format, p.c.Format})
}

func (c *call) checkTypes(p *product) {
	a, b := p.terms[0].a, p.terms[0].b
	if !p.hasKernel() {
		problem := fmt.Sprintf("no kernel multiplies %s by %s to give %s", c.Spelling("Atype"), c.Spelling("Btype"), c.Spelling("Ctype"))
		if c.Has("computeType") {
			problem += " with " + c.Spelling("computeType")
		}
		panic(c.Refuse(notSupported, problem, typesHelp))
	}
	if p.c.Format == int32s && (c.Number("lda")|c.Number("ldb")|int64(a.Pointer|b.Pointer))%4 != 0 {
		panic(c.Refuse(notSupported, "a column of bytes does not start at a multiple of 4", "pad the matrices until lda and ldb are multiples of 4"))
	}
}

// gemv lets through what the documentation forbids, and what the other routines refuse.
func (c *call) gemv() {
	check := func(param string, holds bool, help string) {
		if !holds {
			c.Report(diag.Diagnostic{
				Kind: diag.BadLaunch, Message: fmt.Sprintf("in %s, %s", c.Name, c.Given(param)),
				Help: fmt.Sprintf("%s. This version of cuBLAS does not check, and returns %s", help, success.Name),
			})
		}
	}
	op := operation(c.Number("trans"))
	if c.isLegacy() {
		op = c.operation("trans")
	}
	if c.Has("batchCount") {
		c.sizes("m", "n")
	}
	check("trans", op >= plain && op <= adjoint, operationHelp)
	check("m", c.Number("m") >= 0, sizeHelp)
	check("n", c.Number("n") >= 0, sizeHelp)
	check("incx", c.Number("incx") != 0, stepHelp)
	check("incy", c.Number("incy") != 0, stepHelp)
	if c.Number("m") <= 0 || c.Number("n") <= 0 {
		return
	}
	a := c.matrix("A", plain, "m", "n")
	a.op = op
	rows, columns := a.shape()
	c.multiply(product{terms: []term{{a, c.column("x", columns)}}, c: c.column("y", rows)}, 0)
}

func (c *call) ger() {
	m, n := c.size("m"), c.size("n")
	x, y := c.steppingColumn("x", m), c.steppingColumn("y", n).turned()
	if c.routine == "gerc" {
		y.op = adjoint
	}
	c.multiply(product{terms: []term{{x, y}}, c: c.matrix("A", plain, "m", "n")}, 1)
}

func (c *call) symv() {
	n := c.size("n")
	c.multiply(product{terms: []term{{c.symmetric("A", "n"), c.steppingColumn("x", n)}}, c: c.steppingColumn("y", n)}, 0)
}

// crossed is a b' + b a', which is symmetric.
func crossed(a, b matrix) []term { return []term{{a, b.turned()}, {b, a.turned()}} }

func (c *call) syr() {
	x := c.steppingColumn("x", c.size("n"))
	terms := []term{{x, x.turned()}}
	if c.Has("y") {
		terms = crossed(x, c.steppingColumn("y", c.size("n")))
	}
	c.multiply(product{terms: terms, c: c.symmetric("A", "n")}, 1)
}

func (c *call) trmv() {
	n := c.size("n")
	a, x := c.triangular("n"), c.steppingColumn("x", n)
	c.multiply(product{terms: []term{{a, x}}, c: x}, 0)
}

// sided checks the sizes of a routine whose square matrix may be on either side, and names the size of that.
func (c *call) sided() string {
	left := c.onLeft()
	if c.sizes("m", "n"); left {
		return "m"
	}
	return "n"
}

// multiplySided sets C from B and a square matrix.
func (c *call) multiplySided(a matrix) {
	t := term{a, c.matrix("B", plain, "m", "n")}
	if !c.onLeft() {
		t.a, t.b = t.b, t.a
	}
	c.multiply(product{terms: []term{t}, c: c.matrix("C", plain, "m", "n")}, 0)
}

func (c *call) symm() { c.multiplySided(c.symmetric("A", c.sided())) }
func (c *call) trmm() { c.multiplySided(c.triangular(c.sided())) }

func (c *call) syrk() {
	c.triangle()
	op := c.operation("trans")
	c.sizes("n", "k")
	a := c.matrix("A", op, "n", "k")
	terms := []term{{a, a.turned()}}
	if c.Has("B") {
		terms = crossed(a, c.matrix("B", op, "n", "k"))
	}
	c.multiply(product{terms: terms, c: c.symmetric("C", "n")}, 0)
}
