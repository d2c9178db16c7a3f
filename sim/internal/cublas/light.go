package cublas

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

// This file is cuBLASLt, in which objects describe a product and its matrices.

// layout, recipe and preference keep their attributes by number.
type (
	layout     [7]int64
	recipe     [9]int64
	preference [9]int64
)

// The attributes of a layout.
const (
	layoutType = iota
	layoutOrder
	layoutRows
	layoutColumns
	layoutLeading
	layoutBatch
	layoutStride
)

// The attributes of a recipe.
const (
	recipeCompute = iota
	recipeScale
	recipePointerMode
	recipeTransA
	recipeTransB
	recipeEpilogue = iota + 2
	recipeBias
)

// The bytes of each attribute, or 0 for one that is lacking. No preference changes anything here.
var (
	layoutWidths     = layout{layoutType: 4, layoutOrder: 4, layoutRows: 8, layoutColumns: 8, layoutLeading: 8, layoutBatch: 4, layoutStride: 8}
	recipeWidths     = recipe{recipeCompute: 4, recipeScale: 4, recipePointerMode: 4, recipeTransA: 4, recipeTransB: 4, recipeEpilogue: 4, recipeBias: 8}
	preferenceWidths = preference{1: 8, 5: 4, 4, 4, 4} // the most workspace, and the least alignment of each matrix
)

// The bits of an epilogue.
const noEpilogue, reluEpilogue, biasEpilogue = 1, 2, 4

func lightSort(noun, name string) gpulib.Sort {
	return gpulib.Sort{Noun: noun, Making: "call cublasLt" + name + "Create(&NAME, ...) first", Missing: invalidValue, Bytes: libc.RecordBytes}
}

func (*layout) Sort() gpulib.Sort     { return lightSort("layout", "MatrixLayout") }
func (*recipe) Sort() gpulib.Sort     { return lightSort("description", "MatmulDesc") }
func (*preference) Sort() gpulib.Sort { return lightSort("preference", "MatmulPreference") }

func addLight(t gpulib.Table) {
	t.Add("cublasLtCreate", "handle", notInitialized, create)
	t.Add("cublasLtDestroy", "handle", notInitialized, gpulib.Destroy[*handle])
	addObject(t, "MatrixLayout", "type rows cols ld", &layoutWidths, func(l *layout) []int64 { return l[:] }, func(c *gpulib.Call) *layout {
		return &layout{c.Number("type"), 0, c.Number("rows"), c.Number("cols"), c.Number("ld"), 1}
	})
	addObject(t, "MatmulDesc", "compute scale", &recipeWidths, func(r *recipe) []int64 { return r[:] }, func(c *gpulib.Call) *recipe {
		return &recipe{recipeCompute: c.Number("compute"), recipeScale: c.Number("scale"), recipeEpilogue: noEpilogue}
	})
	addObject(t, "MatmulPreference", "", &preferenceWidths, func(p *preference) []int64 { return p[:] }, func(*gpulib.Call) *preference { return &preference{} })
	t.Add("cublasLtMatmulAlgoGetHeuristic", "handle desc Adesc Bdesc Cdesc Ddesc preference wanted results found", invalidValue, suggest)
	t.Add("cublasLtMatmul", "handle desc alpha A Adesc B Bdesc beta C Cdesc D Ddesc algo workspace bytes stream", executionFailed, matmul)
}

// addObject adds the functions of a kind of object.
func addObject[T gpulib.Object](t gpulib.Table, name, params string, widths T, attributes func(T) []int64, build func(*gpulib.Call) T) {
	attribute := func(c *gpulib.Call) (value *int64, width int64) {
		all, i := attributes(gpulib.Get[T](c)), c.Number("attribute")
		if i < 0 || i >= int64(len(all)) || attributes(widths)[i] == 0 {
			libc.Unsupported(c.Call, "this attribute of cuBLASLt")
		}
		if width = attributes(widths)[i]; c.Number("bytes") != width {
			panic(c.Refuse(invalidValue, c.Given("bytes"), fmt.Sprintf("this attribute has %d bytes", width)))
		}
		return &all[i], width
	}
	t.Add("cublasLt"+name+"Create", "object "+params, invalidValue, func(c *gpulib.Call) { c.Create(build(c), invalidValue) })
	t.Add("cublasLt"+name+"Destroy", "object", invalidValue, func(c *gpulib.Call) {
		if c.Args[0] != 0 {
			gpulib.Destroy[T](c)
		}
	})
	t.Add("cublasLt"+name+"SetAttribute", "object attribute value bytes", invalidValue, func(c *gpulib.Call) {
		value, width := attribute(c)
		*value = libc.Load(c.Call, c.Address("value"), width)
	})
	t.Add("cublasLt"+name+"GetAttribute", "object attribute value bytes written", invalidValue, func(c *gpulib.Call) {
		value, width := attribute(c)
		if libc.Store(c.Call, c.Out("value", invalidValue), width, uint64(*value)); c.Address("written") != 0 {
			c.Put("written", width, invalidValue)
		}
	})
}

// suggest finds the one algorithm that there is, which needs no workspace.
func suggest(c *gpulib.Call) {
	gpulib.Get[*handle](c)
	gpulib.GetAt[*recipe](c, "desc")
	if c.Number("wanted") < 1 {
		panic(c.Refuse(invalidValue, c.Given("wanted"), "ask for at least one algorithm"))
	}
	c.Fill(c.Out("results", invalidValue), 0, c.Types[c.Index("results")].Elem.Size())
	c.Put("found", 1, invalidValue)
}

func lightFormat(c *gpulib.Call, dataType int64) gpulib.Format {
	f, ok := gpulib.DataTypes[dataType]
	if !ok {
		libc.Unsupported(c.Call, fmt.Sprintf("products of cudaDataType %d", dataType))
	}
	return f
}

// lightMatrix takes an argument as the layout after it describes it.
func (c *call) lightMatrix(param string, op int64) matrix {
	l, name := gpulib.GetAt[*layout](c.Call, param+"desc"), c.Spelling(param+"desc")
	inner, outer, line := l[layoutRows], l[layoutColumns], "column"
	if l[layoutOrder] != 0 {
		inner, outer, line = outer, inner, "row"
	}
	switch {
	case l[layoutOrder]>>1 != 0 || op == int64(adjoint) && l[layoutOrder] != 0:
		libc.Unsupported(c.Call.Call, "this order of a matrix in cuBLASLt")
	case op < 0 || op > int64(adjoint):
		panic(c.Refuse(invalidValue, fmt.Sprintf("the operation on %s is %d", param, op), operationHelp))
	case inner < 0 || outer < 0 || l[layoutBatch] < 0:
		panic(c.Refuse(invalidValue, name+" has a size below zero", sizeHelp))
	case l[layoutLeading] < inner:
		panic(c.Refuse(invalidValue, fmt.Sprintf("%s has an ld of %d, but each %s has %d elements", name, l[layoutLeading], line, inner),
			fmt.Sprintf("ld is the step from one %s to the next", line)))
	}
	m := matrix{
		Operand: c.Operand(param, lightFormat(c.Call, l[layoutType]), gpulib.Row(inner), gpulib.Axis{Count: outer, Step: l[layoutLeading]}),
		op:      operation(op), stride: l[layoutStride],
	}
	if l[layoutOrder] != 0 {
		return m.turned()
	}
	return m
}

func matmul(lib *gpulib.Call) {
	gpulib.Get[*handle](lib)
	r := gpulib.GetAt[*recipe](lib, "desc")
	c := &call{lib, &handle{stream: lib.Stream(), pointerMode: r[recipePointerMode]}, "Matmul"}
	if r[recipePointerMode]>>1 != 0 || r[recipeEpilogue]&^(noEpilogue|reluEpilogue|biasEpilogue) != 0 {
		libc.Unsupported(c.Call.Call, "this pointer mode or epilogue of cuBLASLt")
	}
	if r[recipeBias] != 0 && r[recipeEpilogue]&biasEpilogue == 0 {
		panic(c.Refuse(invalidValue, "a bias is set, but the epilogue has no use for one", "choose an epilogue with BIAS in its name, or set the bias to a null pointer"))
	}
	t, addend := term{c.lightMatrix("A", r[recipeTransA]), c.lightMatrix("B", r[recipeTransB])}, c.lightMatrix("C", 0)
	p := product{
		terms: []term{t}, addend: &addend, c: c.lightMatrix("D", 0), batch: gpulib.GetAt[*layout](lib, "Ddesc")[layoutBatch],
		compute: computeTypes[r[recipeCompute]], rectified: r[recipeEpilogue]&reluEpilogue != 0,
	}
	m, k := t.a.shape()
	_, n := t.b.shape()
	if !t.b.hasShape(k, n) || !addend.hasShape(m, n) || !p.c.hasShape(m, n) {
		panic(c.Refuse(invalidValue, fmt.Sprintf("A is %s, B is %s, C is %s and D is %s", t.a.size(), t.b.size(), addend.size(), p.c.size()),
			"after any transposing, A must be m x k, B k x n, and C and D m x n"))
	}
	p.compute.format.Complex = p.c.Format.Complex
	p.compute.tf32 = p.compute.tf32 && t.a.Format.Number == gpulib.Float
	if !p.hasKernel() {
		panic(c.Refuse(notSupported, "no kernel suits the types of the matrices and of the sums", typesHelp))
	}
	if p.batch == 0 || p.c.Count() == 0 {
		return
	}
	if r[recipeEpilogue]&biasEpilogue != 0 {
		p.bias = &matrix{Operand: p.c.Operand}
		p.bias.Name, p.bias.Pointer, p.bias.Axes = "the bias", memory.Pointer(r[recipeBias]), []gpulib.Axis{gpulib.Row(m), gpulib.Row(1)}
	}
	c.notNull("alpha", "beta")
	scale := lightFormat(lib, r[recipeScale])
	p.alpha, p.beta = c.scalarsOf("alpha", scale, 1, gpulib.Read), c.scalarsOf("beta", scale, 1, gpulib.Read)
	c.launchProduct(&p)
}
