package syntax

import (
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/hint"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// explain turns the failure that ended the parse into the most useful message.
// A bracket without a partner is the likeliest cause. Next comes an unknown name
// earlier in the statement: the parser had to guess whether that was a type.
func (p *parser) explain(f *failure) diag.Diagnostic {
	if f.Kind != diag.Compile {
		return f.Diagnostic
	}
	for _, cause := range []func(*failure) *diag.Diagnostic{p.unpaired, p.strayElse, p.openEndedType} {
		if d := cause(f); d != nil {
			return *d
		}
	}
	if stranger := f.state.stranger; stranger != nil && stranger.Span.Visible() && !f.certain {
		return hint.Unknown(stranger.Text, stranger.Span, f.state.scope.visible())
	}
	return p.outOfHeader(f)
}

// outOfHeader moves a mistake that showed only in a bundled header to the last of the learner's tokens before it.
func (p *parser) outOfHeader(f *failure) diag.Diagnostic {
	for i := f.at; i >= 0 && f.span.File != nil && f.span.File.Bundled; i-- {
		if t := &p.tokens[i]; t.Span.Visible() && t.Kind != token.EOF {
			return *p.runsOn(i)
		}
	}
	return f.Diagnostic
}

// unfinishedBeforeHeader finds code that parsed only by taking in the start of a bundled header.
func (p *parser) unfinishedBeforeHeader() *diag.Diagnostic {
	for _, start := range p.headers {
		if !among(&p.tokens[start-1], ";", "{", "}") {
			return p.runsOn(start - 1)
		}
	}
	return nil
}

func (p *parser) runsOn(last int) *diag.Diagnostic {
	help := "finish it, as with a ';', or remove it"
	if p.enclosing(last+1) >= 0 {
		help = "move the #include to the top of the file"
	}
	return p.errorAt(last, fmt.Sprintf("the code up to %s runs on into the #include after it", describe(&p.tokens[last])), help)
}

func (p *parser) errorAt(i int, message, help string) *diag.Diagnostic {
	return &p.failure(diag.Compile, p.tokens[i].Span, message, help).Diagnostic
}

// seeing adds a related place to an error, if it is on another line.
func (p *parser) seeing(d *diag.Diagnostic, i int, message string) *diag.Diagnostic {
	if t := &p.tokens[i]; t.Kind != token.EOF && t.Span.Visible() && t.Span.Line() != d.Line {
		d.Related = append(d.Related, diag.Related{Place: t.Span.Place(), Message: message})
	}
	return d
}

func describe(t *token.Token) string {
	if t.Kind == token.EOF {
		return "the end of the file"
	}
	return "'" + hint.Shorten(written(t)) + "'"
}

// written is a token as the learner sees it, which for the end of a macro's use is that macro's name or bracket.
func written(t *token.Token) string {
	if text := t.Span.Text(); t.Span.Visible() && t.Kind != token.Punct {
		return text
	}
	return t.Text
}

func among(t *token.Token, texts ...string) bool { return slices.Contains(texts, t.Text) }

// unexpected reports that the current token is not what the grammar wants.
func (p *parser) unexpected(wanted string) {
	before, t, help := p.previous(), p.token(), ""
	switch {
	case t.Text == "{" && before.Text == ";" && p.at > 1 && p.tokens[p.at-2].Text == ")":
		p.fail(before.Span, "this ';' cuts the function off from its body", "remove it")
	case before.Text == "," && wanted == "a name" && p.startsLine(p.at) && (keywords[t.Text] || t.Text == "}"):
		p.fail(before.Span, "this line ends with ',', so its declaration goes on", "end it with ';'")
	case before.Text == "," && among(t, ")", ","):
		p.fail(before.Span, "nothing follows this ','", "remove it, or add what is missing after it")
	case wanted == "a value" && among(t, ";", ")", "]", ",", "}") && (precedence[before.Text] > 0 || assignments[before.Text]):
		p.fail(before.Span, "a value is missing after "+describe(before), "")
	case keywords[t.Text] && wanted == "a name":
		help = fmt.Sprintf("'%s' is a reserved word of C++, so choose another name", t.Text)
	}
	span := t.Span
	if t.Kind == token.EOF {
		span = before.Span
	}
	p.fail(span, fmt.Sprintf("expected %s, but found %s", wanted, describe(t)), help)
}

const forLoop = "for (int i = 0; i < n; i++) { ... }"

// missing reports that a punctuator is absent. It belongs after the previous
// token, which is often on the line before the one where the parser noticed.
func (p *parser) missing(text string) {
	before, t := p.previous(), p.token()
	lacks := func(text, help string) {
		p.fail(before.Span, fmt.Sprintf("a '%s' is missing after %s", text, describe(before)), help)
	}
	// What comes next could be another argument, parameter or statement.
	another := t.Kind != token.Punct && t.Kind != token.EOF || among(t, "&", "!", "~")
	inFor := p.beforeEnclosing().Text == "for"
	switch {
	case text == "(" && among(before, "if", "for", "while", "switch"):
		example := before.Text + " (x < n) { ... }"
		if before.Text == "for" {
			example = forLoop
		}
		p.stop(diag.Compile, before.Span, fmt.Sprintf("'%s' must be followed by parentheses", before.Text), "write it as "+example)
	case !t.Span.Visible() || t.Kind != token.Punct && t.Kind != token.EOF && written(t) != t.Text && !p.startsLine(p.at):
	case inFor && among(t, ";", ")"):
		p.fail(t.Span, "a for loop has three parts, with two ';' between them", "write it as "+forLoop)
	case text == ")" && t.Text == ";":
		p.fail(t.Span, "a ';' cannot stand inside these parentheses", "parameters and arguments are separated by commas")
	case (text == ")" && isIdent(p.beforeEnclosing()) || text == "}") && another:
		lacks(",", "put commas between the items of a list, or an operator between two values")
	case text == ";" && before.Text == ")" && p.enclosing(p.at) < 0 && p.startsLine(p.at) && t.Span.Indent() > before.Span.Indent():
		p.fail(before.Span, "the body of this function has no braces", "add '{' after this line, and '}' after the function's last")
	case text == ";" && t.Text == ":" && p.startsLine(p.at+1):
		p.fail(t.Span, "this line ends with ':'", "end it with ';'")
	case before.Span.Visible() && p.startsLine(p.at):
		lacks(text, fmt.Sprintf("add '%s' at the end of this line", text))
	case text == ";" && (t.Text == "}" || keywords[t.Text] || inFor && another):
		lacks(text, "add it there")
	case another && t.Kind != token.Punct && !keywords[t.Text]:
		p.fail(before.Span.To(t.Span), fmt.Sprintf("something is missing between %s and %s", describe(before), describe(t)),
			fmt.Sprintf("add an operator such as * or +, or the '%s' that belongs here", text))
	}
	p.unexpected("'" + text + "'")
}

// strayElse explains an else by the if that it was meant for.
func (p *parser) strayElse(f *failure) *diag.Diagnostic {
	if p.tokens[f.at].Text != "else" || f.at < 2 {
		return nil
	}
	if p.tokens[f.at-1].Text == ";" && among(&p.tokens[f.at-2], "}", ";") {
		return p.errorAt(f.at-1, "this ';' ends the if, so the 'else' after it has none", "remove it")
	}
	if !among(&p.tokens[f.at-1], ";", "}") {
		return nil
	}
	for i := f.at - 1; i > 0 && p.tokens[i].Text != "{"; i = p.outside(i) - 1 {
		switch open := p.outside(i); {
		case p.tokens[i].Text != ")" || open == 0 || p.tokens[open-1].Text != "if":
		case p.tokens[i+1].Text == ";":
			return p.seeing(p.errorAt(i+1, "this ';' is all that the if controls", "remove it"), f.at, "so this 'else' has no 'if' before it")
		case p.tokens[i+1].Text != "{":
			d := p.errorAt(open-1, "this if controls only one statement", "put braces around the lines that belong to it")
			return p.seeing(d, f.at, "so this 'else' has no 'if' before it")
		default:
			i = 1
		}
	}
	return p.errorAt(f.at, "this 'else' has no 'if' before it", "an else comes straight after the statement or the block of an if")
}

// openEndedType finds a struct whose missing ';' made the next line a part of its declaration.
func (p *parser) openEndedType(f *failure) *diag.Diagnostic {
	first := f.at
	for !p.startsLine(first) && !among(&p.tokens[first-1], ";", "{") {
		first--
	}
	if first == 0 || p.tokens[first-1].Text != "}" || p.tokens[first].Text == ";" {
		return nil
	}
	for i := p.outside(first-1) - 1; i >= 0 && !among(&p.tokens[i], ";", "}", "{", ")"); i-- {
		if among(&p.tokens[i], "struct", "class", "union", "enum") {
			return p.errorAt(first-1, fmt.Sprintf("a ';' is missing after the '}' of this %s", p.tokens[i].Text), "add ';' at the end of this line")
		}
	}
	return nil
}

// startsLine reports whether a token is the first of its line.
func (p *parser) startsLine(i int) bool {
	if i == 0 || i >= len(p.tokens)-1 {
		return true
	}
	before, span := p.tokens[i-1].Span, p.tokens[i].Span
	return span.File != before.File || span.File != nil && span.Line() > before.File.Line(before.End)
}
