package libc

import (
	"fmt"
	"math"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// scanner is one call of a function of the scanf family.
type scanner struct {
	directives
	in       *Stream
	call     *native.Call
	format   int   // which of the call's arguments it is
	listed   bool  // the next is a va_list
	argument int   // the last of the call's arguments that was used
	start    int64 // how much of the input was taken before the call
	assigned int64
	starved  bool // the input ended where more was needed
}

// scan reads an input as argument i of a call directs.
func scan(c *native.Call, in *Stream, i int, listed bool) {
	s := scanner{directives: directives{text(c, i)}, in: in, call: c, format: i, argument: i, listed: listed, start: in.taken}
	for matched := true; matched && s.rest != ""; {
		switch character := int(s.next()); {
		case IsSpace(character):
			s.in.SkipSpace(s.call)
		case character == '%':
			c.Charge(formatWork)
			matched = s.convert()
		default:
			matched = s.expect(character)
		}
	}
	if c.ReturnInt(s.assigned); s.starved && s.assigned == 0 {
		c.ReturnInt(EOF)
	}
}

func (s *scanner) expect(character int) bool {
	s.starved = s.in.Peek(s.call, 0) == EOF
	return len(s.in.TakeWhile(s.call, 1, func(c int) bool { return c == character })) > 0
}

// convert reads: "%" [position "$"] ["*"] [width] ["m"] [length] verb.
func (s *scanner) convert() bool {
	conversion := s.rest
	if position := s.position(); position > 0 {
		s.argument = s.format + position - 1
	}
	discard, width, allocates, size, verb := s.skip("*"), s.number(), s.skip("m"), s.length(), s.next()
	switch verb {
	case '%':
		s.in.SkipSpace(s.call)
		return s.expect('%')
	case 'n':
		if !discard {
			Store(s.call, s.destination(), size, uint64(s.in.taken-s.start))
		}
		return true
	case 'c':
		width = max(width, 1)
	case '[':
	default:
		s.in.SkipSpace(s.call)
	}
	if s.starved = s.in.Peek(s.call, 0) == EOF; s.starved {
		return false
	}
	if width == 0 {
		width = math.MaxInt64
	}
	if isRealVerb(verb) && strings.Contains(conversion[:len(conversion)-len(s.rest)], "L") {
		size = longSize
	}
	value := s.read(verb, width, size)
	if value == nil || discard {
		return value != nil
	}
	to := s.destination()
	switch {
	case strings.IndexByte("cs[", verb) < 0:
		s.checkType(conversion[:len(conversion)-len(s.rest)], verb, int64(len(value)))
	case size == 8:
		value = widen(value)
	}
	if allocates {
		block := Allocate(s.call, memory.Heap, int64(len(value))).Start()
		Store(s.call, to, 8, uint64(block))
		to = block
	}
	s.call.Write(to, value)
	s.assigned++
	return true
}

func widen(text []byte) (characters []byte) {
	for _, character := range text {
		characters = append(characters, littleEndian(uint64(character), wideSize)...)
	}
	return characters
}

// read gives the bytes to store for a conversion, or nil if the input does not fit it.
func (s *scanner) read(verb byte, width, size int64) []byte {
	at := lookahead(func(i int) int {
		if int64(i) >= width {
			return EOF
		}
		return s.in.Peek(s.call, i)
	})
	var number parsed
	switch toLower(int(verb)) {
	case 'c':
		return s.in.Take(s.call, width)
	case 's':
		return s.word(width, func(c int) bool { return !IsSpace(c) })
	case '[':
		return s.word(width, s.set())
	case 'd':
		number = parseInteger(at, 10, true)
	case 'i':
		number = parseInteger(at, 0, true)
	case 'u':
		number = parseInteger(at, 10, false)
	case 'o':
		number = parseInteger(at, 8, false)
	case 'b':
		number = parseInteger(at, 2, false)
	case 'x':
		number = parseInteger(at, 16, false)
	case 'p':
		number, size = parseInteger(at, 16, false), 8
	case 'f', 'e', 'g', 'a':
		size = max(size, 4)
		number = parseReal(s.call, at, size)
		number.length = at.pastBareExponent(number.length)
	}
	if number.length == 0 {
		signs, _ := at.sign(0)
		s.in.Take(s.call, int64(signs)) // a sign is consumed even when no number follows
		return nil
	}
	s.in.Take(s.call, int64(number.length))
	return number.bytes(size)
}

// pastBareExponent is where scanf stops after a real number. It cannot go back, so it takes the e of "100ergs" too.
func (at lookahead) pastBareExponent(end int) int {
	text, marker := strings.ToLower(at.text(0, end)), "e"
	if strings.Contains(text, "x") {
		marker = "p"
	}
	if end == 0 || strings.ContainsAny(text, marker+"n") || !at.has(end, marker) { // inf and nan have an n
		return end
	}
	end, _ = at.sign(end + 1)
	return end
}

func (s *scanner) word(width int64, passes func(int) bool) []byte {
	if word := s.in.TakeWhile(s.call, width, passes); len(word) > 0 {
		return append(word, 0)
	}
	return nil
}

// set reads what follows "%[": ["^"] ["]"] {character | character "-" character} "]".
func (s *scanner) set() func(int) bool {
	var members [256]bool
	negated := s.skip("^")
	for first := true; s.rest != "" && (first || !s.skip("]")); first = false {
		low := s.next()
		high := low
		if len(s.rest) > 1 && s.rest[0] == '-' && s.rest[1] != ']' && s.rest[1] >= low {
			high, s.rest = s.rest[1], s.rest[2:]
		}
		for c := int(low); c <= int(high); c++ {
			members[c] = true
		}
	}
	return func(c int) bool { return members[c] != negated }
}

// destination is the next argument, which must be an address.
func (s *scanner) destination() memory.Pointer {
	s.argument++
	c, i := s.call, s.argument
	if s.listed {
		return memory.Pointer(load64(c, c.Pointer(s.format+1).Add(8*int64(i-s.format-1))))
	}
	if i < len(c.Args) && c.Types[i].Kind == types.Pointer {
		return c.Pointer(i)
	}
	d := diag.Diagnostic{
		Kind:    diag.NullPointer,
		Message: "the format reads more values than there are variables to hold them",
		Help:    "give the address of one variable for each % in the format",
	}
	if i < len(c.Args) {
		d.Message = fmt.Sprintf("a value is to be read into %s, which needs its address", ArgumentName(c, i))
		d.Help = "put & before it"
	}
	c.Report(d)
	c.Crash(native.SigSegv)
	return 0
}

func isRealVerb(verb byte) bool { return strings.IndexByte("fegaFEGA", verb) >= 0 }

// checkType warns of a number that is stored in a variable of another type, which
// then holds garbage.
func (s *scanner) checkType(conversion string, verb byte, size int64) {
	if s.listed || verb == 'p' {
		return
	}
	t, isReal := s.call.Types[s.argument].Elem, isRealVerb(verb)
	if !t.IsScalar() || t.IsFloat() == isReal && t.Size() == size {
		return
	}
	stored := fmt.Sprintf("an integer of %d bytes", size)
	if isReal {
		stored = map[int64]string{4: "a float", 8: "a double", longSize: "a long double"}[size]
	}
	warnOfFormat(s.call, fmt.Sprintf("%%%s stores %s, but %s has type %s*", conversion, stored, ArgumentName(s.call, s.argument), t),
		"scanf needs %d for an int, %ld for a long, %f for a float and %lf for a double")
}
