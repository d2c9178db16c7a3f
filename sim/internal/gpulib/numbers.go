package gpulib

import (
	"math"
	"slices"
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/minifloat"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// Number is a way to store a real number.
type Number uint8

// The numbers, of which zero is none. Only Raw can give a Word, which a float cannot hold.
const (
	Float Number = iota + 1
	Double
	Half
	BFloat16
	Int8
	Int32
	Uint32
	Word
)

func (n Number) cType() *types.Type {
	return types.Basic([...]types.Kind{
		Float: types.Float, Double: types.Double, Half: types.UShort, BFloat16: types.UShort,
		Int8: types.SChar, Int32: types.Int, Uint32: types.UInt, Word: types.ULong,
	}[n])
}

// Format is a way to store an element.
type Format struct {
	Number  Number
	Complex bool
}

// DataTypes are the values of cudaDataType that the simulator has.
var DataTypes = map[int64]Format{
	0: {Float, false}, 1: {Double, false}, 2: {Half, false}, 3: {Int8, false},
	4: {Float, true}, 5: {Double, true}, 10: {Int32, false}, 14: {BFloat16, false},
}

func (f Format) parts() int64 {
	if f.Complex {
		return 2
	}
	return 1
}

// Size is the bytes of an element.
func (f Format) Size() int64 {
	return f.parts() * [...]int64{Float: 4, Double: 8, Half: 2, BFloat16: 2, Int8: 1, Int32: 4, Uint32: 4, Word: 8}[f.Number]
}

// Real is the format of one part of an element.
func (f Format) Real() Format { return Format{Number: f.Number} }

// View is an operand that has been opened. What lies outside its allocation reads as zero, and is not written.
type View struct {
	Operand
	run   *Run
	data  []byte
	start int64
}

// Part is count places along the last axis, from first on.
func (v View) Part(first, count int64) View {
	v.Axes = slices.Clone(v.Axes)
	last := &v.Axes[len(v.Axes)-1]
	v.start += min(last.place(first), last.place(first+count-1)) * v.Format.Size()
	last.Count = count
	return v
}

// Transposed swaps the two axes of a matrix.
func (v View) Transposed() View {
	if v.Axes[0].Count > 1 && v.Axes[1].Count > 1 { // a row is loaded just as a column is
		v.Axes = []Axis{v.Axes[1], v.Axes[0]}
		v.Triangle.Upper, v.Triangle.Lower = v.Triangle.Lower, v.Triangle.Upper
	}
	return v
}

// Raw is the bytes of a view that is one row, or nil if any are outside its allocation. They are the program's own.
func (v View) Raw() []byte {
	if v.start < 0 || v.Bytes() > int64(len(v.data))-v.start {
		return nil
	}
	return v.data[v.start:][:v.Bytes()]
}

// Value is a type that kernels compute in.
type Value interface {
	float32 | float64 | complex128
}

// Make gives n zeros, which count against the memory limit until Repay is called or the kernel ends.
func Make[T Value](r *Run, n int64) []T {
	var zero T
	r.Borrow(libc.Product(n, int64(unsafe.Sizeof(zero))))
	return make([]T, n)
}

// Load gives a copy of the elements, side by side. Those outside a triangle are zero.
func Load[T Value](v View) []T {
	values := Make[T](v.run, v.Count())
	move(v, values, false)
	return values
}

// LoadInto is Load with room that the caller has.
func LoadInto[T Value](v View, values []T) {
	clear(values)
	move(v, values, false)
}

// Store rounds values to the view's format, and writes them.
func Store[T Value](v View, values []T) { move(v, values, true) }

func move[T Value](v View, values []T, out bool) {
	switch values := any(values).(type) {
	case []float32:
		moveParts(v, values, 1, out)
	case []float64:
		moveParts(v, values, 1, out)
	case []complex128:
		moveParts(v, unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(values))), 2*len(values)), 2, out)
	}
}

// moveParts moves the real parts, and then any imaginary ones. Each element takes width of the values.
func moveParts[F float32 | float64](v View, values []F, width int64, out bool) {
	if v.run.Charge(v.Count() * v.Format.parts() / 2); v.Format.Size() == 2 || v.Axes[0].Step > 1 {
		v.run.Charge(v.Count())
	}
	for l := range v.lines(v.start, int64(len(v.data))) {
		v.run.Charge(lineWork)
		for part := range v.Format.parts() {
			dense := values[l.index*width+part:]
			switch v.Format.Number {
			case Float:
				if out && !v.Verbatim {
					settle(dense, l.count, width)
				}
				moveLine[float32](v.data, l, dense, width, out)
			case Double:
				moveLine[float64](v.data, l, dense, width, out)
			case Half:
				moveSmall(minifloat.Half, v.data, l, dense, width, out)
			case BFloat16:
				moveSmall(minifloat.BFloat16, v.data, l, dense, width, out)
			case Int8:
				moveLine[int8](v.data, l, dense, width, out)
			case Int32:
				if out {
					wrap(dense[:l.count])
				}
				moveLine[int32](v.data, l, dense, width, out)
			default:
				moveLine[uint32](v.data, l, dense, width, out)
			}
			l.offset += v.Format.Real().Size()
		}
	}
}

func moveLine[N float32 | float64 | int8 | int32 | uint32, F float32 | float64](data []byte, l line, dense []F, width int64, out bool) {
	_, _ = data[l.offset+(l.count-1)*l.step], dense[(l.count-1)*width] // with the ends in bounds, so is the rest
	stored, held := unsafe.Pointer(&data[l.offset]), unsafe.Pointer(&dense[0])
	step, spacing := l.step, width*int64(unsafe.Sizeof(dense[0]))
	if out {
		for i := range l.count {
			*(*N)(unsafe.Add(stored, i*step)) = N(*(*F)(unsafe.Add(held, i*spacing)))
		}
		return
	}
	for i := range l.count {
		*(*F)(unsafe.Add(held, i*spacing)) = F(*(*N)(unsafe.Add(stored, i*step)))
	}
}

func moveSmall[F float32 | float64](f minifloat.Format, data []byte, l line, dense []F, width int64, out bool) {
	for i := range l.count {
		if bits := (*uint16)(unsafe.Pointer(&data[l.offset+i*l.step])); out {
			*bits = uint16(f.Nearest(float64(dense[i*width])))
		} else {
			dense[i*width] = F(f.Value(uint32(*bits)))
		}
	}
}

// settle gives each NaN the bits that a GPU's float arithmetic does. Go's differ between processors, and print with their sign.
func settle[F float32 | float64](values []F, count, width int64) {
	for i := range count {
		if x := &values[i*width]; *x != *x {
			*x = F(native.DeviceNaN)
		}
	}
}

// wrap keeps the low 32 bits of whole numbers, as a GPU's integer arithmetic does.
func wrap[F float32 | float64](values []F) {
	for i, x := range values {
		values[i] = F(int32(int64(math.Mod(float64(x), 1<<32))))
	}
}
