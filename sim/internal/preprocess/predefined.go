package preprocess

import (
	_ "embed"
	"strconv"

	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
)

//go:embed predefined.txt
var predefinedText string

var predefinedFile = source.NewFile("predefined macros", predefinedText, true)

// computed are the macros whose value depends on where they are used.
var computed = map[string]func(p *preprocessor, use source.Span) token.Token{
	"__FILE__":      func(p *preprocessor, _ source.Span) token.Token { return stringToken(p.input().name) },
	"__BASE_FILE__": func(p *preprocessor, _ source.Span) token.Token { return stringToken(p.main.Name) },
	"__LINE__": func(p *preprocessor, use source.Span) token.Token {
		return numberToken(use.Line() + p.input().lineShift)
	},
	"__INCLUDE_LEVEL__": func(p *preprocessor, _ source.Span) token.Token { return numberToken(len(p.inputs) - 1) },
	"__COUNTER__": func(p *preprocessor, _ source.Span) token.Token {
		p.counter++
		return numberToken(p.counter - 1)
	},
}

func stringToken(text string) token.Token { return token.Token{Kind: token.String, Text: quote(text)} }
func numberToken(n int) token.Token       { return token.Token{Kind: token.Number, Text: strconv.Itoa(n)} }
