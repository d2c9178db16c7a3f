// Package token defines what the preprocessor hands to the parser.
package token

import "github.com/warpglass/warpglass/sim/internal/source"

// Kind is the class of a token.
type Kind uint8

// The kinds.
const (
	EOF    Kind = iota
	Word        // an identifier or a keyword
	Number      // a preprocessing number, not yet checked
	Char        // a character literal, with its prefix and quotes
	String      // one string literal, with its prefix and quotes
	Punct       // a C++ punctuator; <<< arrives as << and <, and "and" as &&
	Pack        // #pragma pack: Text is the alignment now in force, or "0" for none
)

// Token is one token after preprocessing.
type Token struct {
	Kind Kind
	// Spaced is set when white space or a line break comes before the token.
	Spaced bool
	Text   string
	// Span is where the reader sees the token: its own text if it was written
	// in place or as a macro's argument, else the whole use of the macro.
	Span source.Span
}
