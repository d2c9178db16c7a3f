// Package plaintext reads the text files that people hand in, as their editors and spreadsheets save them.
package plaintext

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/warpglass/warpglass/internal/lineend"
)

// AsOnUnix undoes each way in which Windows saves text, and the line ends of Excel's "CSV (Macintosh)".
func AsOnUnix(data []byte) []byte {
	unmarked := unicode.UTF8.NewDecoder()
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252.NewDecoder()
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked), data) // decoders replace what they cannot read
	return []byte(lineend.Unix(string(text)))
}
