package native

import (
	"math/bits"
	"unsafe"
)

// Pure computes a function of up to three numbers for each lane in mask. Each
// pointer leads to an array of lanes, or to one number when mask is 1. Build one
// with Pure1, Pure2 or Pure3.
type Pure func(mask uint32, result, x, y, z unsafe.Pointer)

// Number is the Go type for a C type of the same size. A bool, a char and a
// short travel as an int32.
type Number interface {
	int32 | uint32 | int64 | uint64 | float32 | float64
}

// Pure1 is the builtin for a function that has no effects and costs work a lane.
func Pure1[X, R Number](work int32, f func(X) R) Builtin {
	return Builtin{Work: work, Pure: func(mask uint32, result, x, _, _ unsafe.Pointer) {
		for ; mask != 0; mask &= mask - 1 {
			i := uintptr(bits.TrailingZeros32(mask))
			*(*R)(unsafe.Add(result, i*unsafe.Sizeof(R(0)))) = f(
				*(*X)(unsafe.Add(x, i*unsafe.Sizeof(X(0)))))
		}
	}}
}

// Pure2 is Pure1 for two arguments.
func Pure2[X, Y, R Number](work int32, f func(X, Y) R) Builtin {
	return Builtin{Work: work, Pure: func(mask uint32, result, x, y, _ unsafe.Pointer) {
		for ; mask != 0; mask &= mask - 1 {
			i := uintptr(bits.TrailingZeros32(mask))
			*(*R)(unsafe.Add(result, i*unsafe.Sizeof(R(0)))) = f(
				*(*X)(unsafe.Add(x, i*unsafe.Sizeof(X(0)))),
				*(*Y)(unsafe.Add(y, i*unsafe.Sizeof(Y(0)))))
		}
	}}
}

// Pure3 is Pure1 for three arguments.
func Pure3[X, Y, Z, R Number](work int32, f func(X, Y, Z) R) Builtin {
	return Builtin{Work: work, Pure: func(mask uint32, result, x, y, z unsafe.Pointer) {
		for ; mask != 0; mask &= mask - 1 {
			i := uintptr(bits.TrailingZeros32(mask))
			*(*R)(unsafe.Add(result, i*unsafe.Sizeof(R(0)))) = f(
				*(*X)(unsafe.Add(x, i*unsafe.Sizeof(X(0)))),
				*(*Y)(unsafe.Add(y, i*unsafe.Sizeof(Y(0)))),
				*(*Z)(unsafe.Add(z, i*unsafe.Sizeof(Z(0)))))
		}
	}}
}
