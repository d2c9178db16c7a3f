// Package prelude spares the front end the declarations that every .cu file
// gets unasked but few use. They are most of what a small program compiles.
//
// A declaration can matter to a program only if its name is written somewhere:
// in the program, or in another declaration that matters. So a program that
// compiles after Trim means what it meant before. One that does not compile may
// lose a suggested spelling, and should be read again whole.
package prelude

import (
	"slices"
	"sync"

	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/preprocess"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// implicit are the names that the checker looks up though nobody wrote them.
var implicit = []string{"exit", "atexit", "__argc", "__argv", "dim3"}

// Trim takes what the preprocessor made of a file, and leaves out the prelude's
// functions, structs and enums that the file cannot reach.
func Trim(tokens []token.Token) []token.Token {
	x := whole()
	if len(tokens) < len(x.tokens) || !slices.Equal(tokens[:len(x.tokens)], x.tokens) {
		return tokens
	}
	own := tokens[len(x.tokens):]
	kept, size := make([]bool, len(x.pieces)), len(own)
	var keep func(pieces []int)
	keep = func(pieces []int) {
		for _, i := range pieces {
			if !kept[i] {
				kept[i], size = true, size+len(x.pieces[i])
				for _, t := range x.pieces[i] {
					keep(x.byName[t.Text])
				}
			}
		}
	}
	keep(x.always)
	for _, t := range own {
		if t.Kind == token.Word {
			keep(x.byName[t.Text])
		}
	}
	trimmed := make([]token.Token, 0, size)
	for i, piece := range x.pieces {
		if kept[i] {
			trimmed = append(trimmed, piece...)
		}
	}
	return append(trimmed, own...)
}

// index is the prelude, cut into pieces that each declare one thing.
type index struct {
	tokens []token.Token
	pieces [][]token.Token
	byName map[string][]int
	always []int
}

var whole = sync.OnceValue(func() *index {
	tokens, _ := preprocess.Run(source.NewFile("empty.cu", "", false), preprocess.Config{Prelude: include.Prelude, Bundled: include.Open})
	x := &index{tokens: tokens[:len(tokens)-1], byName: map[string][]int{}}
	x.addAll(x.tokens)
	for _, name := range implicit {
		x.always = append(x.always, x.byName[name]...)
	}
	return x
})

// add records a piece, which is always kept if it has no names.
func (x *index) add(piece []token.Token, names ...token.Token) {
	for _, name := range names {
		if name.Kind == token.Word {
			x.byName[name.Text] = append(x.byName[name.Text], len(x.pieces))
		}
	}
	if len(names) == 0 {
		x.always = append(x.always, len(x.pieces))
	}
	x.pieces = append(x.pieces, piece)
}

// find is the index of the first of some punctuators outside all brackets, or -1.
func find(tokens []token.Token, texts ...string) int {
	depth := 0
	for i, t := range tokens {
		if t.Text == ")" || t.Text == "}" {
			depth--
		}
		if depth == 0 && slices.Contains(texts, t.Text) {
			return i
		}
		if t.Text == "(" || t.Text == "{" {
			depth++
		}
	}
	return -1
}

// addAll reads declarations, in the plain style that the bundled headers keep to.
func (x *index) addAll(tokens []token.Token) {
	for len(tokens) > 0 {
		end := find(tokens, ";", "}") + 1
		if end < len(tokens) && tokens[end].Text == ";" {
			end++
		}
		x.addDeclaration(tokens[:end])
		tokens = tokens[end:]
	}
}

func (x *index) addDeclaration(d []token.Token) {
	body, params := find(d, "{"), find(d, "(")
	switch first := d[0].Text; {
	case first == "namespace":
		x.add(d[:body+1])
		x.addAll(d[body+1 : len(d)-1])
		x.add(d[len(d)-1:])
	case first == "using" && d[1].Text == "::":
		x.addEach(d, 1, func(item []token.Token) token.Token { return item[len(item)-1] })
	case first == "enum":
		x.add(d, d[1:]...)
	case first == "struct" && body > 0 && find(d[:body], ":") < 0:
		x.add(d, d[body-1])
	case first == "typedef" || first == "struct" || params < 0 || find(d[:params], "operator", "=", "{") >= 0:
		x.add(d)
	case body > 0 || first == "template":
		x.add(d, d[params-1])
	default:
		specifiers := params - 1
		for d[specifiers-1].Text == "*" {
			specifiers--
		}
		x.addEach(d, specifiers, func(item []token.Token) token.Token { return item[find(item, "(")-1] })
	}
}

// addEach makes a declaration of each item in a list that follows some shared tokens.
func (x *index) addEach(d []token.Token, shared int, nameOf func(item []token.Token) token.Token) {
	for rest := d[shared:]; len(rest) > 0; {
		end := find(rest, ",", ";")
		x.add(slices.Concat(d[:shared], rest[:end], d[len(d)-1:]), nameOf(rest[:end]))
		rest = rest[end+1:]
	}
}
