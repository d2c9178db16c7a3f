package libc

import (
	"github.com/warpglass/warpglass/sim/internal/native"
)

var randomFunctions = table{
	"rand":    (*Library).rand,
	"random":  (*Library).rand,
	"srand":   (*Library).srand,
	"srandom": (*Library).srand,
	"rand_r":  randWithSeed,
	"srand48": func(l *Library, c *native.Call) { l.rand48 = c.Args[0]<<16 | 0x330e },
	"lrand48": func(l *Library, c *native.Call) { c.Result = l.next48() >> 17 },
	"mrand48": func(l *Library, c *native.Call) { c.ReturnInt(int64(int32(l.next48() >> 16))) },
	"erand48": func(_ *Library, c *native.Call) { c.ReturnDouble(float64(next48At(c)) / (1 << 48)) },
	"nrand48": func(_ *Library, c *native.Call) { c.Result = next48At(c) >> 17 },
	"drand48": func(l *Library, c *native.Call) { c.ReturnDouble(float64(l.next48()) / (1 << 48)) },
}

func (l *Library) rand(c *native.Call)  { c.Result = uint64(l.random.next()) }
func (l *Library) srand(c *native.Call) { l.random.seed(uint32(c.Args[0])) }

// additiveGenerator gives the sequence of glibc's rand(): each term is the sum
// of those 3 and 31 places back, and loses its lowest bit on the way out.
type additiveGenerator struct {
	terms [32]uint32 // the last ones, by their place modulo 32
	place uint
}

func (g *additiveGenerator) seed(seed uint32) {
	const modulus = 1<<31 - 1
	g.terms[0] = max(seed, 1)
	for i := 1; i < 31; i++ {
		g.terms[i] = uint32((int64(int32(g.terms[i-1]))*16807%modulus + modulus) % modulus)
	}
	for g.place = 31; g.place < 34; g.place++ {
		g.terms[g.place%32] = g.terms[(g.place-31)%32]
	}
	for range 310 {
		g.next()
	}
}

func (g *additiveGenerator) next() uint32 {
	term := g.terms[(g.place-3)%32] + g.terms[(g.place-31)%32]
	g.terms[g.place%32] = term
	g.place++
	return term >> 1
}

// randWithSeed joins 11, 10 and 10 bits from three steps of the C standard's generator.
func randWithSeed(_ *Library, c *native.Call) {
	state := uint32(Load(c, c.Pointer(0), 4))
	for _, bits := range [...]int{11, 10, 10} {
		state = state*1103515245 + 12345
		c.Result = c.Result<<bits | uint64(state>>16)%(1<<bits)
	}
	Store(c, c.Pointer(0), 4, uint64(state))
}

// step48 is the generator that POSIX defines.
func step48(state uint64) uint64 { return (state*0x5deece66d + 0xb) % (1 << 48) }

func (l *Library) next48() uint64 {
	l.rand48 = step48(l.rand48)
	return l.rand48
}

// next48At steps the state that the first argument points to.
func next48At(c *native.Call) uint64 {
	state := step48(uint64(Load(c, c.Pointer(0), 6)))
	Store(c, c.Pointer(0), 6, state)
	return state
}
