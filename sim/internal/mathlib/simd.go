package mathlib

import (
	"cmp"
	"fmt"
)

// parts is how a word is cut: into bytes or halves, with or without a sign.
type parts struct {
	bits   int
	signed bool
}

func (p parts) of(word uint32, i int) int32 {
	top := word << (32 - p.bits*(i+1))
	if p.signed {
		return int32(top) >> (32 - p.bits)
	}
	return int32(top >> (32 - p.bits))
}

func (p parts) saturate(x int32) int32 {
	if p.signed {
		return max(-1<<(p.bits-1), min(x, 1<<(p.bits-1)-1))
	}
	return max(0, min(x, 1<<p.bits-1))
}

// each applies f to the matching parts of two words.
func (p parts) each(f func(x, y int32) int32) func(x, y uint32) uint32 {
	return func(x, y uint32) (result uint32) {
		for i := range 32 / p.bits {
			result |= uint32(f(p.of(x, i), p.of(y, i))) & (1<<p.bits - 1) << (p.bits * i)
		}
		return result
	}
}

const simdWork = 10

func addSIMD(t table) {
	for _, count := range []int{2, 4} {
		signed, unsigned := parts{32 / count, true}, parts{32 / count, false}
		name := func(stem string) string { return fmt.Sprint("__v", stem, count) }
		binary := func(stem string, p parts, f func(x, y int32) int32) { t.add(name(stem), of2(simdWork, p.each(f))) }
		for stem, f := range map[string]func(int32) int32{"abs": abs[int32], "neg": func(x int32) int32 { return -x }} {
			wraps, saturates := signed.each(func(x, _ int32) int32 { return f(x) }), signed.each(func(x, _ int32) int32 { return signed.saturate(f(x)) })
			t.add(name(stem), of1(simdWork, func(x uint32) uint32 { return wraps(x, 0) }))
			t.add(name(stem+"ss"), of1(simdWork, func(x uint32) uint32 { return saturates(x, 0) }))
		}
		binary("add", signed, func(x, y int32) int32 { return x + y })
		binary("sub", signed, func(x, y int32) int32 { return x - y })
		binary("haddu", unsigned, mean[int32](0))
		for sign, p := range map[string]parts{"s": signed, "u": unsigned} {
			binary("add"+sign+"s", p, func(x, y int32) int32 { return p.saturate(x + y) })
			binary("sub"+sign+"s", p, func(x, y int32) int32 { return p.saturate(x - y) })
			binary("absdiff"+sign, p, func(x, y int32) int32 { return abs(x - y) })
			binary("avg"+sign, p, func(x, y int32) int32 { return (x + y + int32(cmp.Compare(x+y, 0))) / 2 })
			binary("max"+sign, p, func(x, y int32) int32 { return max(x, y) })
			binary("min"+sign, p, func(x, y int32) int32 { return min(x, y) })
			t.add(name("sad"+sign), of2(simdWork, func(x, y uint32) (total uint32) {
				for i := range count {
					total += uint32(abs(p.of(x, i) - p.of(y, i)))
				}
				return total
			}))
		}
		// Each test has its answer for less, equal and greater.
		test := func(stem string, p parts, answers ...int32) {
			binary("set"+stem, p, func(x, y int32) int32 { return answers[1+cmp.Compare(x, y)] })
			binary("cmp"+stem, p, func(x, y int32) int32 { return -answers[1+cmp.Compare(x, y)] })
		}
		test("eq", signed, 0, 1, 0)
		test("ne", signed, 1, 0, 1)
		for stem, answers := range map[string][]int32{"lt": {1, 0, 0}, "le": {1, 1, 0}, "gt": {0, 0, 1}, "ge": {0, 1, 1}} {
			test(stem+"s", signed, answers...)
			test(stem+"u", unsigned, answers...)
		}
	}
	t.add("__dp4a", dot[int32](4, 0), dot[uint32](4, 0))
	t.add("__dp2a_lo", dot[int32](2, 0), dot[uint32](2, 0))
	t.add("__dp2a_hi", dot[int32](2, 2), dot[uint32](2, 2))
}

// dot multiplies so many parts of one word with the bytes of another, from a first one on.
func dot[T int32 | uint32](count, first int) overload {
	signed := T(0)-1 < 0
	return of3(simdWork, func(x, y, total T) T {
		for i := range count {
			total += T(parts{32 / count, signed}.of(uint32(x), i) * parts{8, signed}.of(uint32(y), first+i))
		}
		return total
	})
}
