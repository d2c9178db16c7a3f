package mathlib

import (
	"math"

	"github.com/warpglass/warpglass/sim/internal/native"
)

// side makes NaNs as the host or the device does. A NaN prints with its sign,
// and the ones that Go's operators make differ between processors.
type side struct{ onDevice bool }

// positiveNaN names the functions whose NaN glibc makes without a sign.
var positiveNaN = map[string]bool{"asin": true, "acos": true, "log10": true, "tgamma": true}

// doubleNaN gives the NaN that a function makes of its arguments.
func (s side) doubleNaN(name string) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x):
			return x
		case math.IsNaN(y):
			return y
		case positiveNaN[name] && !s.onDevice:
			return -undefined
		}
		return undefined
	}
}

func (s side) singleNaN(name string) func(x, y float32) float32 {
	return func(x, y float32) float32 {
		if s.onDevice {
			return native.DeviceNaN
		}
		return float32(s.doubleNaN(name)(float64(x), float64(y)))
	}
}

// settle replaces any NaN with the device's.
func settle[T float](x T) T {
	if x == x {
		return x
	}
	if _, single := any(x).(float32); single {
		return T(native.DeviceNaN)
	}
	return T(undefined)
}
