package syntax

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/hint"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// explain turns the failure that ended the parse into the most useful message.
// An unknown name earlier in the statement is the likelier cause: the parser
// had to guess whether it was a type.
func (p *parser) explain(f *failure) diag.Diagnostic {
	if stranger := f.state.stranger; stranger != nil && !f.certain {
		return hint.Unknown(stranger.Text, stranger.Span, f.state.scope.visible())
	}
	return f.Diagnostic
}

func describe(t *token.Token) string {
	if t.Kind == token.EOF {
		return "the end of the file"
	}
	return "'" + hint.Shorten(t.Text) + "'"
}

// unexpected reports that the current token is not what the grammar wants.
func (p *parser) unexpected(wanted string) {
	t, help := p.token(), ""
	switch {
	case t.Text == "else":
		p.fail(t.Span, "this 'else' has no 'if' before it",
			"put braces around the lines that belong to the if, and no ';' after its condition")
	case keywords[t.Text] && wanted == "a name":
		help = fmt.Sprintf("'%s' is a reserved word of C++, so choose another name", t.Text)
	}
	if macro := t.Span.Text(); t.Span.Visible() && macro != t.Text && isWord(macro) {
		help = fmt.Sprintf("the macro %s put it here; a constant is written #define N 10, with no '=' or ';', "+
			"and its name cannot be used for anything else", hint.Shorten(macro))
	}
	if t.Text == "{" && p.previous().Text == ";" && p.at > 1 && p.tokens[p.at-2].Text == ")" {
		p.fail(p.previous().Span, "this ';' cuts the function off from its body", "remove it")
	}
	span := t.Span
	if t.Kind == token.EOF {
		span = p.previous().Span
	}
	p.fail(span, fmt.Sprintf("expected %s, but found %s", wanted, describe(t)), help)
}

var isWord = regexp.MustCompile(`^\w+$`).MatchString

// missing reports that a punctuator is absent. It belongs after the previous
// token, which is often on the line before the one where the parser noticed.
func (p *parser) missing(text string) {
	before, t := p.previous(), p.token()
	if before.Span.Visible() && (t.Span.File != before.Span.File || t.Span.Line() > before.Span.File.Line(before.Span.End)) {
		p.fail(before.Span, fmt.Sprintf("a '%s' is missing after %s", text, describe(before)),
			fmt.Sprintf("add '%s' at the end of this line", text))
	}
	if text == "(" && slices.Contains([]string{"if", "for", "while", "switch"}, before.Text) {
		example := before.Text + " (x < n) { ... }"
		if before.Text == "for" {
			example = "for (int i = 0; i < n; i++) { ... }"
		}
		p.stop(diag.Compile, before.Span, fmt.Sprintf("'%s' must be followed by parentheses", before.Text), "write it as "+example)
	}
	p.unexpected("'" + text + "'")
}

// neverClosed reports that the file, or a function, ends inside the bracket at
// open. Braces pair off from the inside, so the outermost always looks guilty;
// indentation shows which one really lost its partner.
func (p *parser) neverClosed(open int) {
	var stack []int
	guilty := open
	for i := open; i < p.at && guilty == open; i++ {
		switch t := &p.tokens[i]; {
		case t.Text == "{":
			stack = append(stack, i)
		case t.Text == "}" && len(stack) > 0:
			partner := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if indent(t.Span) < indent(p.tokens[partner].Span) {
				guilty = partner
			}
		}
	}
	t := &p.tokens[guilty]
	shut := map[string]string{"{": "}", "(": ")", "[": "]"}[t.Text]
	p.stop(diag.Compile, t.Span, fmt.Sprintf("this '%s' is never closed", t.Text),
		fmt.Sprintf("add a '%s' after the last line that belongs inside it", shut))
}

// indent is how much white space starts the line of a span.
func indent(span source.Span) int {
	text, start := span.File.Text, int(span.Start)
	for start > 0 && text[start-1] != '\n' {
		start--
	}
	width := 0
	for _, c := range []byte(text[start:]) {
		switch c {
		case ' ':
			width++
		case '\t':
			width += 4
		default:
			return width
		}
	}
	return width
}
