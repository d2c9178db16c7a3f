package native

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// TestFMA32RoundsOnce adds a tiny amount to products that lie halfway between two
// floats, where rounding to a double first would lose which side the sum is on.
func TestFMA32RoundsOnce(t *testing.T) {
	random, twice := rand.New(rand.NewPCG(1, 2)), 0
	exact := func(v float32) *big.Float { return big.NewFloat(float64(v)).SetPrec(400) }
	for range 20_000 {
		odd := func() float32 { return float32(math.Ldexp(float64(4097+2*random.IntN(800)), random.IntN(90)-80)) }
		x, y := odd(), odd()
		z := float32(math.Ldexp(float64(x)*float64(y)*(random.Float64()-0.5), -random.IntN(70)))
		sum := exact(x)
		want, _ := sum.Add(sum.Mul(sum, exact(y)), exact(z)).Float32()
		if got := FMA32(x, y, z); got != want {
			t.Fatalf("FMA32(%x, %x, %x) = %x, want %x", x, y, z, got, want)
		}
		if float32(math.FMA(float64(x), float64(y), float64(z))) != want {
			twice++
		}
	}
	if twice == 0 {
		t.Error("no case would have rounded twice")
	}
}
