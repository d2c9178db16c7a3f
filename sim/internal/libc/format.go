package libc

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// spec is one conversion of a printf format:
//
//	"%" [position "$"] flags [width] ["." precision] [length] verb
type spec struct {
	left, plus, space, alternate, zero bool

	width     int64
	precision int64 // negative if there is none
	size      int64 // of an integer argument, in bytes
	long      bool  // the length is L
	verb      byte
}

// field is a converted value. Runs of zeros are counts, so that a huge
// precision costs nothing until it is written.
type field struct {
	prefix        string
	leadingZeros  int64
	body          string
	trailingZeros int64
	suffix        string
	// padsWithZeros says whether the 0 flag applies.
	padsWithZeros bool
}

// sink collects formatted text. It counts all of it, but keeps only room bytes.
type sink struct {
	kept        []byte
	room, total int64
}

func (s *sink) space(n int64) int64 {
	s.total += n
	return min(n, s.room-int64(len(s.kept)))
}

func (s *sink) write(text string) { s.kept = append(s.kept, text[:s.space(int64(len(text)))]...) }

func (s *sink) repeat(character string, n int64) {
	s.kept = append(s.kept, strings.Repeat(character, int(s.space(n)))...)
}

func (s *sink) writeField(spec spec, f field) {
	padding := max(0, spec.width-int64(len(f.prefix)+len(f.body)+len(f.suffix))-f.leadingZeros-f.trailingZeros)
	switch {
	case spec.left:
		defer s.repeat(" ", padding)
	case spec.zero && f.padsWithZeros:
		f.leadingZeros += padding
	default:
		s.repeat(" ", padding)
	}
	s.write(f.prefix)
	s.repeat("0", f.leadingZeros)
	s.write(f.body)
	s.repeat("0", f.trailingZeros)
	s.write(f.suffix)
}

func (s spec) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case s.plus:
		return "+"
	case s.space:
		return " "
	}
	return ""
}

// cased puts a field in the case of the verb.
func (s spec) cased(f field) field {
	if isUpper(int(s.verb)) {
		f.prefix, f.body, f.suffix = strings.ToUpper(f.prefix), strings.ToUpper(f.body), strings.ToUpper(f.suffix)
	}
	return f
}

// integer converts for d, i, u, o, x, X, b and B.
func (s spec) integer(bits uint64) field {
	f := field{padsWithZeros: s.precision < 0}
	unused := 64 - 8*s.size
	magnitude, base := bits<<unused>>unused, 10
	switch verb := toLower(int(s.verb)); verb {
	case 'd', 'i':
		value := int64(bits) << unused >> unused
		if f.prefix = s.sign(value < 0); value < 0 {
			magnitude = uint64(-value)
		}
	case 'o':
		base = 8
	case 'x', 'b':
		if base = 16; verb == 'b' {
			base = 2
		}
		if s.alternate && magnitude != 0 {
			f.prefix = "0" + string(s.verb)
		}
	}
	if magnitude != 0 || s.precision != 0 {
		f.body = strconv.FormatUint(magnitude, base)
	}
	f.leadingZeros = max(0, s.precision-int64(len(f.body)))
	if base == 8 && s.alternate && f.body != "0" {
		f.leadingZeros = max(f.leadingZeros, 1)
	}
	return s.cased(f)
}

func (s spec) pointer(address uint64) field {
	if address == 0 {
		return field{body: "(nil)"}
	}
	s.verb, s.alternate, s.size = 'x', true, 8
	f := s.integer(address)
	f.prefix = s.sign(false) + f.prefix
	return f
}

// real converts for f, e, g, a and their capitals.
func (s spec) real(value float64) field {
	f := field{prefix: s.sign(math.Signbit(value))}
	switch value = math.Abs(value); {
	case math.IsNaN(value):
		f.body = "nan"
	case math.IsInf(value, 1):
		f.body = "inf"
	case toLower(int(s.verb)) == 'a':
		f.hexadecimalDouble(value, s.precision)
	default:
		f.decimal(s, decimalDigits{1100, func(verb byte, precision int) string { return strconv.FormatFloat(value, verb, precision, 64) }})
	}
	return s.finish(f)
}

// longReal is real for a long double.
func (s spec) longReal(n wide.Number) field {
	f := field{prefix: s.sign(n.Negative())}
	switch value := n.Real(); {
	case value == nil:
		f.body = "nan"
	case value.IsInf():
		f.body = "inf"
	case toLower(int(s.verb)) == 'a':
		f.hexadecimal(n.Low, 15, max(int(n.High&0x7fff), 1)-0x3fff-3, s.precision)
	default:
		f.decimal(s, decimalDigits{16500, value.Abs(value).Text})
	}
	return s.finish(f)
}

func (s spec) finish(f field) field {
	if f.padsWithZeros = f.body != "nan" && f.body != "inf"; f.padsWithZeros && s.alternate && !strings.Contains(f.body, ".") {
		f.body += "."
	}
	return s.cased(f)
}

// decimalDigits spells a finite number that is not negative.
type decimalDigits struct {
	most int64 // more digits than any number of the type has; all later ones are zeros
	text func(verb byte, precision int) string
}

func (f *field) decimal(s spec, digits decimalDigits) {
	verb, precision := byte(toLower(int(s.verb))), s.precision
	if precision < 0 {
		precision = 6
	}
	if verb != 'g' {
		f.spell(digits, verb, precision)
		return
	}
	precision = max(precision, 1) - 1
	f.spell(digits, 'e', precision)
	if exponent, _ := strconv.ParseInt(f.suffix[1:], 10, 64); exponent >= -4 && exponent <= precision {
		f.spell(digits, 'f', precision-exponent)
	}
	if !s.alternate && strings.Contains(f.body, ".") {
		f.body, f.trailingZeros = strings.TrimSuffix(strings.TrimRight(f.body, "0"), "."), 0
	}
}

func (f *field) spell(digits decimalDigits, verb byte, precision int64) {
	f.body, f.suffix = digits.text(verb, int(min(precision, digits.most))), ""
	f.trailingZeros = max(0, precision-digits.most)
	if e := strings.IndexByte(f.body, 'e'); e >= 0 {
		f.body, f.suffix = f.body[:e], f.body[e:]
	}
}

func (f *field) hexadecimalDouble(value float64, precision int64) {
	bits := math.Float64bits(value)
	exponent := int(bits >> 52)
	f.hexadecimal(bits%(1<<52)|uint64(min(exponent, 1))<<52, 13, max(exponent, 1)-1023, precision)
}

// hexadecimal spells a mantissa that has one digit before the point, and so many after it.
// It differs from Go's form: nothing is normalised, unless rounding needs a second digit.
func (f *field) hexadecimal(mantissa uint64, digits int64, exponent int, precision int64) {
	if mantissa == 0 {
		exponent = 0
	}
	if precision >= 0 && precision < digits {
		unit := uint64(1) << (4 * (digits - precision))
		rounded := mantissa + unit/2 - 1 + mantissa/unit%2 // ties go to even
		if rounded < mantissa {
			rounded, exponent = 1<<60, exponent+4
		}
		mantissa = rounded
	}
	text := fmt.Sprintf("%0*x", digits+1, mantissa)
	whole, fraction := text[:1], strings.TrimRight(text[1:], "0")
	if precision >= 0 {
		fraction, f.trailingZeros = text[1:1+min(precision, digits)], max(0, precision-digits)
	}
	f.prefix += "0x"
	f.body = strings.TrimSuffix(whole+"."+fraction, ".")
	f.suffix = "p" + spec{plus: true}.sign(exponent < 0) + strconv.Itoa(max(exponent, -exponent))
}

// RealFormat is one of printf's conversions of a real number, without a width.
type RealFormat struct {
	Verb        byte
	Precision   int64 // negative if there is none
	Plus, Point bool  // the flags + and #
	Room        int64 // the most bytes to give
}

func (r RealFormat) spell(c *native.Call, convert func(spec) field) []byte {
	s, out := spec{verb: r.Verb, precision: min(r.Precision, math.MaxInt32), plus: r.Plus, alternate: r.Point}, sink{room: r.Room}
	out.writeField(s, convert(s))
	c.Charge(formatWork + int64(len(out.kept))/bytesPerUnit)
	return out.kept
}

// Double spells a double.
func (r RealFormat) Double(c *native.Call, value float64) []byte {
	return r.spell(c, func(s spec) field { return s.real(value) })
}

// LongDouble spells the long double at an address.
func (r RealFormat) LongDouble(c *native.Call, at memory.Pointer) []byte {
	n := loadLong(c, at)
	chargeDigits(c, n)
	return r.spell(c, func(s spec) field { return s.longReal(n) })
}
