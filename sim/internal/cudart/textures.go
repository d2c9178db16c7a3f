package cudart

import (
	"math/bits"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/texture"
)

// view is what a texture or a surface looks at.
type view struct {
	memory *memory.Allocation
	start  int64
	layout layout
	// resource is the cudaResourceDesc that described it.
	resource value
}

// layout is the shape of a view, as a bit. Each function of crt/texel_functions.h can read a set of them.
type layout uint64

const (
	linearLayout layout = 1 << iota
	lineLayout
	linesLayout
	planesLayout
	volumeLayout
	cubeLayout
)

func (l layout) String() string {
	return [...]string{"linear memory", "a 1D array", "layers of 1D arrays", "a 2D image", "a 3D array", "a cubemap"}[bits.TrailingZeros64(uint64(l))]
}

type textureObject struct {
	view
	texture.Texture
	sampling value // the cudaTextureDesc
}

func (*textureObject) sort() sort {
	return sort{"texture", "get one from a cudaCreateTextureObject that succeeds", errInvalidValue}
}

type surfaceObject struct {
	view
	texture.Image
}

func (*surfaceObject) sort() sort {
	return sort{"surface", "get one from a cudaCreateSurfaceObject that succeeds", errInvalidValue}
}

// The values of cudaResourceType.
const (
	arrayResource   = 0
	linearResource  = 2
	pitchedResource = 3
)

var textureFunctions = table{
	"cudaCreateTextureObject":          (*call).createTexture,
	"cudaDestroyTextureObject":         unlessNull(destroy[*textureObject]),
	"cudaGetTextureObjectResourceDesc": func(c *call) { c.putValue(0, get[*textureObject](c, 1).resource) },
	"cudaGetTextureObjectTextureDesc":  func(c *call) { c.putValue(0, get[*textureObject](c, 1).sampling) },
	"cudaCreateSurfaceObject":          (*call).createSurface,
	"cudaDestroySurfaceObject":         unlessNull(destroy[*surfaceObject]),
	"cudaGetSurfaceObjectResourceDesc": func(c *call) { c.putValue(0, get[*surfaceObject](c, 1).resource) },
	"cudaDeviceGetTexture1DLinearMaxWidth": func(c *call) {
		c.checkDevice(c.Int(2))
		c.put(0, widestLinear(c.format(c.object(1))))
	},
}

// widestLinear is how many texels a texture over linear memory can have.
func widestLinear(f texture.Format) int64 { return device.LinearTextureBytes / max(f.Bytes(), 4) }

// view reads the cudaResourceDesc that the second argument points to.
func (c *call) view(resource value) (view, texture.Image) {
	v := view{resource: resource, layout: planesLayout}
	var image texture.Image
	var over value
	switch resource.int("resType") {
	case arrayResource:
		a := getWithin[*array](c, 1, uint64(resource.int("res.array.array")))
		v.memory, v.layout = a.memory, a.layout()
		return v, a.image()
	case linearResource:
		over, v.layout = resource.at("res.linear"), linearLayout
		image.Format = c.format(over.at("desc"))
		image.Size = [3]int64{over.size("sizeInBytes") / image.Bytes(), 1, 1}
		c.require(image.Size[0] <= widestLinear(image.Format), "the most is %d texels", widestLinear(image.Format))
	case pitchedResource:
		over = resource.at("res.pitch2D")
		image = c.pitchedImage(over)
	default:
		panic(c.refuse(errInvalidValue, "resType is %d, which is no kind of resource", resource.int("resType")))
	}
	e := c.endAt(1, over.pointer("devPtr"))
	e.field = "devPtr"
	if problem, bad := c.unusable(e); bad {
		panic(c.fail(errInvalidValue, problem))
	}
	if e.kind == pageableMemory {
		panic(c.fail(errInvalidValue, c.wrongSide(e, "a texture reads device memory", "copy the data to memory from cudaMalloc")))
	}
	v.memory, v.start = e.Allocation, e.pointer.Offset()
	c.require(v.start%device.TextureAlignment == 0, "devPtr must be a multiple of %d bytes into its allocation", device.TextureAlignment)
	return v, image
}

func (c *call) pitchedImage(over value) texture.Image {
	image := texture.Image{
		Format: c.format(over.at("desc")), Pitch: over.size("pitchInBytes"),
		Size: [3]int64{max(over.size("width"), 1), max(over.size("height"), 1), 1},
	}
	most := device.Property("maxTexture2DLinear")
	c.require(image.Size[0] <= most[0] && image.Size[1] <= most[1] && image.Pitch <= most[2],
		"the most is %d x %d texels, with a pitch of %d", most[0], most[1], most[2])
	c.require(image.Pitch%device.TexturePitchAlignment == 0,
		"the pitch is %d, and must be a multiple of %d; cudaMallocPitch gives one that is", image.Pitch, device.TexturePitchAlignment)
	return image
}

func (c *call) createTexture() {
	t := &textureObject{}
	t.view, t.Image = c.view(c.object(1))
	if c.Pointer(2) == 0 {
		panic(c.refuse(errInvalidHandle, "the cudaTextureDesc is null"))
	}
	t.sampling = c.object(2)
	if c.Pointer(3) != 0 || t.sampling.int("sRGB") != 0 || t.layout == cubeLayout && t.sampling.int("seamlessCubemap") != 0 {
		libc.Unsupported(c.Call, "views of a texture's resource, sRGB and seamless cubemaps")
	}
	t.Linear, t.Scaled = t.sampling.int("filterMode") != 0, t.sampling.int("readMode") != 0
	t.Normalized = t.sampling.int("normalizedCoords") != 0 || t.layout == cubeLayout
	for axis := range t.Modes {
		t.Modes[axis] = texture.Mode(t.sampling.at("addressMode").index(axis).number())
		c.require(uint64(t.Modes[axis]) <= uint64(texture.Border), "addressMode[%d] is not a mode; start from a zeroed cudaTextureDesc", axis)
	}
	for channel := range t.BorderColor {
		t.BorderColor[channel] = t.sampling.at("borderColor").index(channel).float()
	}
	canScale := t.Kind != texture.Float && t.Bits < 32
	switch {
	case t.Linear && t.Kind != texture.Float && (!t.Scaled || !canScale):
		panic(c.refuse(errInvalidFilter, "a linear filter gives floats: use float texels, or integers of 8 or 16 bits with cudaReadModeNormalizedFloat"))
	case t.Scaled && !canScale:
		panic(c.refuse(errInvalidNorm, "cudaReadModeNormalizedFloat is only for integers of 8 or 16 bits"))
	}
	c.create(t)
}

func (c *call) createSurface() {
	s, resource := &surfaceObject{}, c.object(1)
	c.require(resource.int("resType") == arrayResource, "a surface needs an array, from cudaMallocArray")
	s.view, s.Image = c.view(resource)
	c.create(s)
}
