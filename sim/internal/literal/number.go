// Package literal gives the type and value of C++17 literals, as nvcc reads
// them on x86-64 Linux. Its input is a token's text, and its errors are
// sentences for the learner.
package literal

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/types"
)

// Num is the value of a number.
type Num struct {
	Kind types.Kind
	// Bits is the integer, or the IEEE bits of the float or double.
	Bits uint64
	// LongDouble marks a double that was written with the suffix L.
	LongDouble bool
	// Suffix is a user-defined suffix, such as the ms of 10ms. Kind is then
	// what its operator receives: unsigned long long, or a long double.
	Suffix string
}

// librarySuffixes are the user-defined suffixes that need no underscore.
var librarySuffixes = []string{"h", "min", "s", "ms", "us", "ns", "i", "il", "if"}

// numeral is a number's text, cut into its parts.
type numeral struct {
	text   string
	base   int
	digits string // with any point and exponent, without prefix and separators
	float  bool
	suffix string
}

// Number reads an integer or floating literal.
func Number(text string) (Num, error) {
	n, err := splitNumeral(text)
	switch {
	case err != nil:
		return Num{}, err
	case n.float:
		return n.floating()
	default:
		return n.integer()
	}
}

// numeral = ["0x" | "0b"] digits ["." digits] [("e" | "p") ["+" | "-"] digits] suffix
func splitNumeral(text string) (numeral, error) {
	n := numeral{text: text, base: 10}
	body, digits, exponent := text, 10, "eE"
	switch {
	case strings.HasPrefix(text, "0x"), strings.HasPrefix(text, "0X"):
		n.base, body, digits, exponent = 16, text[2:], 16, "pP"
	case strings.HasPrefix(text, "0b"), strings.HasPrefix(text, "0B"):
		n.base, body = 2, text[2:]
	}
	end := skipDigits(body, 0, digits)
	if hasAt(body, end, ".") {
		n.float, end = true, skipDigits(body, end+1, digits)
	}
	if strings.Trim(body[:end], ".") == "" {
		return n, fmt.Errorf("the number %s has no digits", text)
	}
	if hasAt(body, end, exponent) {
		start := end + 1
		if hasAt(body, start, "+-") {
			start++
		}
		if n.float, end = true, skipDigits(body, start, 10); end == start {
			return n, fmt.Errorf("the exponent of %s has no digits", text)
		}
	} else if n.float && n.base == 16 {
		return n, fmt.Errorf("the hexadecimal fraction %s needs an exponent, such as p0", text)
	}
	n.digits, n.suffix = strings.ReplaceAll(body[:end], "'", ""), body[end:]
	if n.base == 10 && !n.float && n.digits[0] == '0' {
		n.base = 8
	}
	return n, nil
}

func hasAt(text string, at int, set string) bool {
	return at < len(text) && strings.IndexByte(set, text[at]) >= 0
}

// skipDigits passes digits, and the separators that stand between two of them.
func skipDigits(text string, start, base int) int {
	at := start
	for at < len(text) {
		separator := text[at] == '\'' && at > start && at+1 < len(text) && digitValue(text[at+1]) < base
		if !separator && digitValue(text[at]) >= base {
			break
		}
		at++
	}
	return at
}

// digitValue is the value of a hexadecimal digit, or 16 for any other byte.
func digitValue(c byte) int {
	switch {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return int(c|0x20-'a') + 10
	}
	return 16
}

func (n numeral) userSuffix() bool {
	return strings.HasPrefix(n.suffix, "_") && !strings.ContainsAny(n.suffix, ".+-'") ||
		slices.Contains(librarySuffixes, n.suffix)
}

func (n numeral) badSuffix() error {
	number := strings.TrimSuffix(n.text, n.suffix)
	switch {
	case !n.float && strings.EqualFold(n.suffix, "f"):
		return fmt.Errorf("%s is not a number: a float needs a decimal point, as in %s.0f", n.text, number)
	case n.suffix[0] == '.':
		return fmt.Errorf("the number %s has a decimal point too many", n.text)
	case n.base == 16 && hasAt(n.suffix, 0, "+-"):
		return fmt.Errorf("%s reads as one number with an exponent: put a space after %s", n.text, number)
	}
	return fmt.Errorf("%s is not a number, because of the %s at its end: a name cannot start with a digit, and a product needs *",
		n.text, n.suffix)
}

func (n numeral) floating() (Num, error) {
	num, size := Num{Kind: types.Double}, 64
	switch {
	case n.base == 2:
		return Num{}, fmt.Errorf("the binary number %s cannot have a fraction or an exponent", n.text)
	case strings.EqualFold(n.suffix, "f"):
		num.Kind, size = types.Float, 32
	case strings.EqualFold(n.suffix, "l"):
		num.LongDouble = true
	case n.userSuffix():
		num.LongDouble, num.Suffix = true, n.suffix
	case n.suffix != "":
		return Num{}, n.badSuffix()
	}
	digits := n.digits
	if n.base == 16 {
		digits = "0x" + digits
	}
	// The syntax is checked, so the only error is overflow, and that yields
	// infinity here as it does in nvcc.
	value, _ := strconv.ParseFloat(digits, size)
	if num.Bits = math.Float64bits(value); size == 32 {
		num.Bits = uint64(math.Float32bits(float32(value)))
		if n.base == 10 && isTieThatNvccRoundsUp(digits) {
			num.Bits++
		}
	}
	return num, nil
}

// isTieThatNvccRoundsUp reports whether a decimal lies halfway between a power
// of two, from 2^24 to 2^28, and the next float. nvcc 13 reads 16777217.0f, the
// first integer that a float cannot hold, as 16777218, where IEEE 754 rounds to
// even. It misreads some larger ties too, by no rule that we know.
func isTieThatNvccRoundsUp(digits string) bool {
	value, _ := strconv.ParseFloat(digits, 64)
	fraction, exponent := math.Frexp(value)
	return fraction == 0.5+0x1p-25 && 24 < exponent && exponent <= 29
}

// integerKinds are tried in order; a literal has the first that its suffix
// allows and its value fits.
var integerKinds = []struct {
	kind     types.Kind
	longs    int
	unsigned bool
	most     uint64
}{
	{types.Int, 0, false, math.MaxInt32},
	{types.UInt, 0, true, math.MaxUint32},
	{types.Long, 1, false, math.MaxInt64},
	{types.ULong, 1, true, math.MaxUint64},
	{types.LongLong, 2, false, math.MaxInt64},
	{types.ULongLong, 2, true, math.MaxUint64},
}

func (n numeral) integer() (Num, error) {
	value, err := strconv.ParseUint(n.digits, n.base, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return Num{}, fmt.Errorf("%s is too large for any integer type", n.text)
	case err != nil && n.base == 8:
		return Num{}, fmt.Errorf("%s starts with 0, which makes it octal, and octal has no digit 8 or 9", n.text)
	case err != nil:
		return Num{}, fmt.Errorf("the binary number %s may hold only the digits 0 and 1", n.text)
	case n.userSuffix():
		return Num{Kind: types.ULongLong, Bits: value, Suffix: n.suffix}, nil
	}
	longs := strings.Trim(n.suffix, "uU")
	unsigned := len(longs) < len(n.suffix)
	if len(n.suffix) > len(longs)+1 || !slices.Contains([]string{"", "l", "L", "ll", "LL"}, longs) {
		return Num{}, n.badSuffix()
	}
	// A decimal number stays signed for as long as a signed type can hold it.
	mayBeUnsigned := unsigned || n.base != 10
	num := Num{Kind: types.ULongLong, Bits: value}
	for _, k := range integerKinds {
		if k.longs >= len(longs) && value <= k.most && (k.unsigned && mayBeUnsigned || !k.unsigned && !unsigned) {
			num.Kind = k.kind
			break
		}
	}
	return num, nil
}
