package libc

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// FiniteReal is the bytes of a real number of some size, as a C++ stream reads
// it: zero unless all the text is a number, and the largest if it is too large.
func FiniteReal(c *native.Call, text string, size int64) (value []byte, ok bool) {
	largest, known := map[int64]parsed{
		4: {bits: 0x7f7fffff}, 8: {bits: 0x7fefffffffffffff}, longSize: {bits: math.MaxUint64, high: 0x7ffe},
	}[size]
	if !known {
		return nil, false
	}
	number := parseReal(c, func(i int) int {
		if i >= len(text) {
			return EOF
		}
		return int(text[i])
	}, size)
	switch {
	case number.length == 0 || number.length < len(text):
		return parsed{}.bytes(size), false
	case number.infinite:
		return largest.signed(strings.HasPrefix(text, "-"), size).bytes(size), false
	}
	return number.bytes(size), true
}

// signed sets the sign of a real number.
func (p parsed) signed(negative bool, size int64) parsed {
	if negative && size == longSize {
		p.high |= 1 << 15
	} else if negative {
		p.bits |= 1 << (8*size - 1)
	}
	return p
}

// parseReal reads a float, a double or a long double, by its size:
//
//	[sign] ("inf" | "infinity" | "nan" | ["0x"] digits ["." digits] [("e" | "p") [sign] digits])
func parseReal(c *native.Call, at lookahead, size int64) parsed {
	start, negative := at.sign(0)
	text, end := at.real(start)
	if text == "" {
		return parsed{}
	}
	var number parsed
	var tiny bool
	if size == longSize {
		number, tiny = parseLong(c, text)
	} else {
		number, tiny = parseShort(text, size)
	}
	significand, _, _ := strings.Cut(text, "p")
	if !strings.HasPrefix(text, "0x") {
		significand, _, _ = strings.Cut(text, "e")
	}
	number.length = end
	number.outOfRange = number.infinite && text != "inf" || tiny && strings.Trim(significand, "0x.") != ""
	return number.signed(negative, size)
}

// real finds the number without a sign that starts at i, and spells it as Go does.
func (at lookahead) real(start int) (text string, end int) {
	for _, word := range []string{"infinity", "inf", "nan"} {
		if at.has(start, word) {
			return word[:3], start + len(word)
		}
	}
	first, base, marker := start, 10, "e"
	if at.has(start, "0x") && (digitValue(at(start+2)) < 16 || at(start+2) == '.' && digitValue(at(start+3)) < 16) {
		first, base, marker = start+2, 16, "p"
	}
	if end = at.digits(first, base); at(end) == '.' {
		end = at.digits(end+1, base)
	}
	if end == first || end == first+1 && at(first) == '.' {
		return "", 0
	}
	exponent := marker + "0"
	if at.has(end, marker) {
		if digits, _ := at.sign(end + 1); isDigit(at(digits)) {
			end, exponent = at.digits(digits, 10), ""
		}
	}
	return strings.ToLower(at.text(start, end)) + exponent, end
}

// parseShort reads a float or a double. It is tiny if it is zero or has lost precision.
func parseShort(text string, size int64) (number parsed, tiny bool) {
	value, _ := strconv.ParseFloat(text, int(8*size)) // out of range, it is infinite
	if math.IsNaN(value) {
		value = math.Float64frombits(0x7ff8 << 48)
	}
	if number.infinite = math.IsInf(value, 0); size == 4 {
		number.bits = uint64(math.Float32bits(float32(value)))
		return number, value < 0x1p-126
	}
	number.bits = math.Float64bits(value)
	return number, value < 0x1p-1022
}

func parseLong(c *native.Call, text string) (number parsed, tiny bool) {
	c.Charge(2000 + int64(len(text))*int64(len(text))/64)
	n, err := wide.Parse(text)
	switch {
	case text == "nan":
		n = wide.FromReal(nil)
	case err != nil: // the exponent is beyond even math/big
		rough, _ := strconv.ParseFloat(text, 64)
		n = wide.FromReal(big.NewFloat(rough))
	}
	return parsed{bits: n.Low, high: n.High, infinite: n == wide.Number{Low: 1 << 63, High: 0x7fff}}, n.High == 0
}
