package literal

import (
	"math"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim/internal/types"
)

func TestNumber(t *testing.T) {
	float := func(f float32) Num { return Num{Kind: types.Float, Bits: uint64(math.Float32bits(f))} }
	double := func(f float64) Num { return Num{Kind: types.Double, Bits: math.Float64bits(f)} }
	for text, want := range map[string]Num{
		"0":                    {Kind: types.Int},
		"2147483647":           {Kind: types.Int, Bits: math.MaxInt32},
		"2147483648":           {Kind: types.Long, Bits: 1 << 31},
		"0x80000000":           {Kind: types.UInt, Bits: 1 << 31},
		"020000000000":         {Kind: types.UInt, Bits: 1 << 31},
		"4294967296u":          {Kind: types.ULong, Bits: 1 << 32},
		"0xFFFFFFFFl":          {Kind: types.Long, Bits: math.MaxUint32},
		"0x8000000000000000":   {Kind: types.ULong, Bits: 1 << 63},
		"0x8000000000000000LL": {Kind: types.ULongLong, Bits: 1 << 63},
		"9223372036854775808":  {Kind: types.ULongLong, Bits: 1 << 63},
		"1lu":                  {Kind: types.ULong, Bits: 1},
		"1LL":                  {Kind: types.LongLong, Bits: 1},
		"1Ull":                 {Kind: types.ULongLong, Bits: 1},
		"0b1010'0101":          {Kind: types.Int, Bits: 0xa5},
		"1'000'000":            {Kind: types.Int, Bits: 1e6},
		"0'17":                 {Kind: types.Int, Bits: 15},
		"0x1e3f":               {Kind: types.Int, Bits: 0x1e3f},
		"10ms":                 {Kind: types.ULongLong, Bits: 10, Suffix: "ms"},
		"1.5_km":               {Kind: types.Double, Bits: math.Float64bits(1.5), LongDouble: true, Suffix: "_km"},
		"2.L":                  {Kind: types.Double, Bits: math.Float64bits(2), LongDouble: true},
		".5":                   double(0.5),
		"09.5":                 double(9.5),
		"1E+3":                 double(1000),
		"1'0.2'5e0'1":          double(102.5),
		"0x1.8p1":              double(3),
		"0X.8P-1":              double(0.25),
		"1e999":                double(math.Inf(1)),
		"1e3f":                 float(1000),
		"0xAp0F":               float(10),
		"1e-45f":               float(math.SmallestNonzeroFloat32),
		"16777217.0f":          float(16777218), // as nvcc 13 reads it
		"16777221.0f":          float(16777220),
		// By way of a double, this would round to a tie and then down to 1.
		"1.00000005960464477539062500001f": float(1 + 0x1p-23),
	} {
		if got, err := Number(text); err != nil || got != want {
			t.Errorf("Number(%s) = %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestChar(t *testing.T) {
	for _, c := range []struct {
		text string
		kind types.Kind
		want int64
	}{
		{`'a'`, types.Char, 'a'},
		{`'\''`, types.Char, '\''},
		{`'\\'`, types.Char, '\\'},
		{`'\0'`, types.Char, 0},
		{`'\e'`, types.Char, 27},
		{`'\377'`, types.Char, -1},
		{`'\x80'`, types.Char, -128},
		{`u8'a'`, types.Char, 'a'},
		{`'ab'`, types.Int, 0x6162},
		{`'abcde'`, types.Int, 0x62636465},
		{`'\xff\0\0\0'`, types.Int, -1 << 24},
		{`'é'`, types.Int, 0xc3a9},
		{`u'\xffff'`, types.Char16, 0xffff},
		{`U'🙂'`, types.Char32, '🙂'},
		{`L'\u00e9'`, types.WChar, 'é'},
		{`L'\xffffffff'`, types.WChar, -1},
	} {
		if kind, bits, err := Char(c.text); err != nil || kind != c.kind || int64(bits) != c.want {
			t.Errorf("Char(%s) = %v, %#x, %v; want %v, %#x", c.text, kind, bits, err, c.kind, c.want)
		}
	}
}

func TestString(t *testing.T) {
	for _, c := range []struct {
		pieces string
		kind   types.Kind
		want   string
	}{
		{`""`, types.Char, ""},
		{`"\a\b\f\n\r\t\v\?\"\\\%"`, types.Char, "\a\b\f\n\r\t\v?\"\\%"},
		{`"\1011\x4" "1\08"`, types.Char, "A1\x041\x008"},
		{"\"gr\xf6\xdfe\"", types.Char, "gr\xf6\xdfe"},
		{`u8"\u00e9" "\U0001F642"`, types.Char, "é🙂"},
		{"R\"x(a\\n)\"\r\n)x\"", types.Char, "a\\n)\"\n"},
		{`"a" u"🙂"`, types.Char16, "a\x00\x3d\xd8\x42\xde"},
		{`LR"(é)" "\x100"`, types.WChar, "\xe9\x00\x00\x00\x00\x01\x00\x00"},
		{`U"\n"`, types.Char32, "\n\x00\x00\x00"},
	} {
		if kind, data, err := String(strings.Split(c.pieces, " ")); err != nil || kind != c.kind || string(data) != c.want {
			t.Errorf("String(%s) = %v, %q, %v; want %v, %q", c.pieces, kind, data, err, c.kind, c.want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"1f":                   "1.0f",
		"09":                   "octal",
		"0b12":                 "0 and 1",
		"0b1.1":                "fraction",
		"0x":                   "no digits",
		"1e+":                  "exponent",
		"0x1.8":                "needs an exponent",
		"0xe+1":                "space",
		"1.2.3":                "decimal point",
		"2x":                   "a product needs *",
		"1lL":                  "not a number",
		"1uu":                  "not a number",
		"1.0u":                 "not a number",
		"18446744073709551616": "too large",
		`''`:                   "no character",
		`u'🙂'`:                 "one character",
		`"C:\xyz"`:             "hexadecimal digits",
		`"C:\Users"`:           "8 hexadecimal digits",
		`"\ud800"`:             "not a Unicode character",
		`u"a" L"b"`:            "cannot be joined",
	} {
		var err error
		switch text[len(text)-1] {
		case '"':
			_, _, err = String(strings.Fields(text))
		case '\'':
			_, _, err = Char(text)
		default:
			_, err = Number(text)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want one that says %q", text, err, want)
		}
	}
}
