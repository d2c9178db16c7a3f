package literal

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/warpglass/warpglass/sim/internal/types"
)

// encoding is what a prefix such as L makes of the characters after it.
type encoding struct {
	kind types.Kind
	size int
}

var encodings = map[string]encoding{
	"":   {types.Char, 1},
	"u8": {types.Char, 1},
	"u":  {types.Char16, 2},
	"U":  {types.Char32, 4},
	"L":  {types.WChar, 4},
}

// Char reads a character literal. The value is extended to 64 bits by the
// signedness of its type. Several characters, as in 'ab', make an int of the last four.
func Char(text string) (types.Kind, uint64, error) {
	prefix, body, _ := strings.Cut(text, "'")
	e := encodings[prefix]
	data, err := e.appendEscaped(nil, strings.TrimSuffix(body, "'"))
	switch {
	case err != nil:
		return 0, 0, err
	case len(data) == 0:
		return 0, 0, errors.New(`there is no character between these quotes: write ' ' for a space, or "" for empty text`)
	case len(data) > e.size && prefix != "":
		return 0, 0, fmt.Errorf("single quotes hold one character, and %s has more: text goes in double quotes", text)
	case len(data) > e.size:
		var packed int32
		for _, c := range data {
			packed = packed<<8 | int32(c)
		}
		return types.Int, uint64(packed), nil
	case e.kind == types.Char:
		return e.kind, uint64(int8(data[0])), nil
	}
	unit := binary.LittleEndian.Uint32(append(data, 0, 0))
	if e.kind == types.WChar {
		return e.kind, uint64(int32(unit)), nil
	}
	return e.kind, uint64(unit), nil
}

// String joins adjacent string literals into the little-endian elements of one
// array, without the zero that ends it.
func String(pieces []string) (elem types.Kind, data []byte, err error) {
	joined := ""
	for _, piece := range pieces {
		prefix, _, _ := splitString(piece)
		if prefix != "" && joined != "" && prefix != joined {
			return 0, nil, fmt.Errorf(`a %s"..." string cannot be joined to a %s"..." string`, joined, prefix)
		}
		joined = max(joined, prefix)
	}
	e := encodings[joined]
	for _, piece := range pieces {
		if _, body, raw := splitString(piece); raw {
			data = e.appendText(data, body)
		} else if data, err = e.appendEscaped(data, body); err != nil {
			return 0, nil, err
		}
	}
	return e.kind, data, nil
}

// string = prefix `"` body `"` | prefix `R"` delimiter "(" body ")" delimiter `"`
func splitString(text string) (prefix, body string, raw bool) {
	prefix, body, _ = strings.Cut(text, `"`)
	body = strings.TrimSuffix(body, `"`)
	if prefix, raw = strings.CutSuffix(prefix, "R"); raw {
		delimiter, rest, _ := strings.Cut(body, "(")
		body = strings.ReplaceAll(strings.TrimSuffix(rest, ")"+delimiter), "\r\n", "\n")
	}
	return prefix, body, raw
}

func (e encoding) appendUnit(data []byte, unit uint32) []byte {
	return binary.LittleEndian.AppendUint32(data, unit)[:len(data)+e.size]
}

// appendText leaves narrow text as it was saved, be that UTF-8 or not.
func (e encoding) appendText(data []byte, text string) []byte {
	if e.size == 1 {
		return append(data, text...)
	}
	for _, r := range text {
		if e.size == 2 && utf16.RuneLen(r) == 2 {
			var high rune
			high, r = utf16.EncodeRune(r)
			data = e.appendUnit(data, uint32(high))
		}
		data = e.appendUnit(data, uint32(r))
	}
	return data
}

func (e encoding) appendEscaped(data []byte, body string) ([]byte, error) {
	for {
		plain, escape, _ := strings.Cut(body, `\`)
		if data = e.appendText(data, plain); escape == "" {
			return data, nil
		}
		var err error
		if data, body, err = e.appendEscape(data, escape); err != nil {
			return nil, err
		}
	}
}

// appendEscape reads one escape from text, which starts after the backslash.
func (e encoding) appendEscape(data []byte, text string) (_ []byte, rest string, _ error) {
	const letters, controls = "abeEfnrtv", "\a\b\x1b\x1b\f\n\r\t\v"
	switch c := text[0]; {
	case digitValue(c) < 8:
		unit, n := leadingDigits(text, 8, 3)
		return e.appendUnit(data, unit), text[n:], nil
	case c == 'x':
		unit, n := leadingDigits(text[1:], 16, len(text))
		if n == 0 {
			return nil, "", errors.New(`\x must be followed by hexadecimal digits; for a backslash, write \\`)
		}
		return e.appendUnit(data, unit), text[1+n:], nil
	case c == 'u' || c == 'U':
		want := 4
		if c == 'U' {
			want = 8
		}
		code, n := leadingDigits(text[1:], 16, want)
		if n < want {
			return nil, "", fmt.Errorf(`\%c must be followed by %d hexadecimal digits; for a backslash, write \\`, c, want)
		}
		if !utf8.ValidRune(rune(code)) {
			return nil, "", fmt.Errorf(`\%s is not a Unicode character`, text[:1+n])
		}
		return e.appendText(data, string(rune(code))), text[1+n:], nil
	case strings.IndexByte(letters, c) >= 0:
		return e.appendUnit(data, uint32(controls[strings.IndexByte(letters, c)])), text[1:], nil
	}
	// Any other character stands for itself.
	_, n := utf8.DecodeRuneInString(text)
	return e.appendText(data, text[:n]), text[n:], nil
}

// leadingDigits reads at most limit digits, and says how many there were.
func leadingDigits(text string, base, limit int) (value uint32, n int) {
	for ; n < min(limit, len(text)) && digitValue(text[n]) < base; n++ {
		value = value*uint32(base) + uint32(digitValue(text[n]))
	}
	return value, n
}
