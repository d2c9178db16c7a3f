// Package cufft is cuFFT, with gonum for the arithmetic. It computes in complex128 whatever the precision.
package cufft

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/gpulib"
	"github.com/warpglass/warpglass/sim/internal/libc"
)

var (
	invalidPlan   = gpulib.Status{Code: 1, Name: "CUFFT_INVALID_PLAN"}
	invalidType   = gpulib.Status{Code: 3, Name: "CUFFT_INVALID_TYPE"}
	invalidValue  = gpulib.Status{Code: 4, Name: "CUFFT_INVALID_VALUE"}
	internalError = gpulib.Status{Code: 5, Name: "CUFFT_INTERNAL_ERROR"}
	execFailed    = gpulib.Status{Code: 6, Name: "CUFFT_EXEC_FAILED"}
	invalidSize   = gpulib.Status{Code: 8, Name: "CUFFT_INVALID_SIZE"}
)

var version = gpulib.Version{12, 0, 0}

// kind is a cufftType.
type kind struct {
	name            string
	number          gpulib.Number
	realIn, realOut bool
}

var kinds = map[int64]kind{
	0x29: {"C2C", gpulib.Float, false, false}, 0x69: {"Z2Z", gpulib.Double, false, false},
	0x2a: {"R2C", gpulib.Float, true, false}, 0x6a: {"D2Z", gpulib.Double, true, false},
	0x2c: {"C2R", gpulib.Float, false, true}, 0x6c: {"Z2D", gpulib.Double, false, true},
}

// plan is what a cufftHandle stands for.
type plan struct {
	// shape is nil until the plan is made.
	*shape
	stream uint64
}

func (*plan) Sort() gpulib.Sort {
	return gpulib.Sort{Noun: "plan", Making: "make it first, as with cufftPlan1d(&NAME, ...)", Missing: invalidPlan, Bytes: libc.RecordBytes}
}

// shape is a batch of transforms.
type shape struct {
	kind
	// lengths has the outermost dimension first.
	lengths []int64
	batch   int64
	// in and out are nil if the elements lie side by side.
	in, out *layout
}

// layout is where the elements of one side lie: within an array of the sizes in embed, stride apart, with distance between transforms.
type layout struct {
	embed            []int64
	stride, distance int64
}

// AddTo adds the library's functions.
func AddTo(t gpulib.Table) {
	for form, params := range map[string]string{
		"1d": "nx type batch", "2d": "nx ny type", "3d": "nx ny nz type",
		"Many": manyParams,
	} {
		t.Add("cufftPlan"+form, "plan "+params, internalError, func(c *gpulib.Call) {
			c.Put("plan", 0, invalidValue)
			c.NeedGPU()
			c.Create(&plan{shape: readShape(c)}, invalidValue)
		})
		t.Add("cufftMakePlan"+form, "plan "+params+" workSize", internalError, makePlan)
		t.Add("cufftGetSize"+form, "plan "+params+" workSize", internalError, estimate)
		t.Add("cufftEstimate"+form, params+" workSize", internalError, estimate)
	}
	t.Add("cufftMakePlanMany64", "plan "+manyParams+" workSize", internalError, makePlan)
	t.Add("cufftGetSizeMany64", "plan "+manyParams+" workSize", internalError, estimate)
	t.Add("cufftXtMakePlanMany", "plan rank n inembed istride idist inputtype onembed ostride odist outputtype batch workSize executiontype", internalError, makePlan)
	t.Add("cufftXtExec", "plan input output direction", execFailed, func(c *gpulib.Call) { execute(c, madePlan(c).kind) })
	t.Add("cufftCreate", "plan", internalError, func(c *gpulib.Call) { c.Create(&plan{}, invalidValue) })
	t.Add("cufftDestroy", "plan", invalidPlan, gpulib.Destroy[*plan])
	t.Add("cufftSetStream", "plan stream", invalidValue, func(c *gpulib.Call) { gpulib.Get[*plan](c).stream = c.Stream() })
	t.Add("cufftGetVersion", "version", invalidValue, func(c *gpulib.Call) { c.Put("version", 1000*version[0]+100*version[1]+version[2], invalidValue) })
	t.Add("cufftGetProperty", "type value", invalidType, version.Property(invalidType))

	// No transform here needs a work area.
	t.Add("cufftGetSize", "plan workSize", invalidPlan, func(c *gpulib.Call) {
		madePlan(c)
		c.Put("workSize", 0, invalidValue)
	})
	for _, name := range []string{"cufftSetWorkArea", "cufftSetAutoAllocation"} {
		t.Add(name, "plan setting", invalidPlan, func(c *gpulib.Call) { gpulib.Get[*plan](c) })
	}

	for _, k := range kinds {
		params := "plan input output"
		if !k.realIn && !k.realOut {
			params += " direction"
		}
		t.Add("cufftExec"+k.name, params, execFailed, func(c *gpulib.Call) { execute(c, k) })
	}
}

const manyParams = "rank n inembed istride idist onembed ostride odist type batch"

func makePlan(c *gpulib.Call) {
	p := gpulib.Get[*plan](c)
	if p.shape != nil {
		panic(c.Refuse(invalidPlan, c.Spelling("plan")+" has been made already", "a plan is made once: get another handle from cufftCreate"))
	}
	c.Put("workSize", 0, invalidValue)
	c.NeedGPU()
	p.shape = readShape(c)
}

func estimate(c *gpulib.Call) {
	if c.Has("plan") {
		gpulib.Get[*plan](c)
	}
	readShape(c)
	c.Put("workSize", 0, invalidValue)
}

func madePlan(c *gpulib.Call) *plan {
	p := gpulib.Get[*plan](c)
	if p.shape == nil {
		panic(c.Refuse(invalidPlan, c.Spelling("plan")+" has no sizes yet", "after cufftCreate, call one of the cufftMakePlan functions"))
	}
	return p
}

// format is that of the input or the output.
func (k kind) format(isReal bool) gpulib.Format {
	return gpulib.Format{Number: k.number, Complex: !isReal}
}

func readKind(c *gpulib.Call) kind {
	if !c.Has("type") {
		for _, k := range kinds {
			if k.format(k.realIn) == gpulib.DataTypes[c.Number("inputtype")] && k.format(k.realOut) == gpulib.DataTypes[c.Number("outputtype")] {
				return k
			}
		}
		libc.Unsupported(c.Call, fmt.Sprintf("transforms from %s to %s", c.Spelling("inputtype"), c.Spelling("outputtype")))
	}
	k, ok := kinds[c.Number("type")]
	if !ok {
		panic(c.Refuse(invalidType, c.Given("type"), "give one such as CUFFT_C2C; in cufftPlan1d it comes after the length and before the batch"))
	}
	return k
}

func readShape(c *gpulib.Call) *shape {
	s := &shape{kind: readKind(c), batch: c.NumberOr("batch", 1)}
	for _, param := range []string{"nx", "ny", "nz"} {
		if c.Has(param) {
			s.lengths = append(s.lengths, c.Number(param))
		}
	}
	if c.Has("rank") {
		s.readLayouts(c)
	}
	if s.batch < 1 {
		panic(c.Refuse(invalidSize, c.Given("batch"), "give the number of transforms, which is 1 for a single one"))
	}
	for i, n := range s.lengths {
		if n >= 1 {
			continue
		}
		problem, help := fmt.Sprintf("dimension %d has the length %d", i+1, n), "a length is at least 1"
		if i == 0 {
			panic(c.Refuse(invalidSize, problem, help))
		}
		c.Report(diag.Diagnostic{
			Kind: diag.BadLaunch, Message: fmt.Sprintf("in %s, %s", c.Name, problem),
			Help: help + ". This version of cuFFT returns CUFFT_SUCCESS, and leaves the dimension out",
		})
		s.lengths = s.lengths[:i]
		break
	}
	return s
}

func (s *shape) readLayouts(c *gpulib.Call) {
	if rank := c.Number("rank"); rank < 1 || rank > 3 {
		panic(c.Refuse(invalidValue, c.Given("rank"), "a transform has 1, 2 or 3 dimensions"))
	}
	if c.Address("n") == 0 {
		panic(c.Refuse(invalidValue, "n is a null pointer", "pass an array with the length of each dimension"))
	}
	s.lengths = readSizes(c, "n")
	switch in, out := c.Address("inembed") != 0, c.Address("onembed") != 0; {
	case in != out:
		panic(c.Refuse(invalidValue, "only one of inembed and onembed is null", "give both layouts, or make both null if the elements lie side by side"))
	case in:
		s.in, s.out = readLayout(c, "inembed", "istride", "idist"), readLayout(c, "onembed", "ostride", "odist")
	case c.Number("istride") > 1 || c.Number("ostride") > 1:
		c.Report(diag.Diagnostic{
			Severity: diag.Note, Kind: diag.BadLaunch, Message: c.Name + " ignores its strides and distances, because inembed and onembed are null",
			Help: "pass the array of lengths for both, to have them count",
		})
	}
}

func readLayout(c *gpulib.Call, embed, stride, distance string) *layout {
	for _, param := range []string{stride, distance} {
		if c.Number(param) < 1 {
			panic(c.Refuse(invalidValue, c.Given(param), "a stride is the step between elements, and a distance the step between transforms: each is at least 1"))
		}
	}
	return &layout{readSizes(c, embed), c.Number(stride), c.Number(distance)}
}

// readSizes reads an array that has a number for each dimension.
func readSizes(c *gpulib.Call, param string) (sizes []int64) {
	width := c.Types[c.Index(param)].Elem.Size()
	for i := range c.Number("rank") {
		sizes = append(sizes, libc.Load(c.Call, c.Address(param).Add(i*width), width))
	}
	return sizes
}
