package preprocess

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// frame is a run of tokens that is read before the rest of the file.
type frame struct {
	items []item
	// macro is whose expansion this is. If it is nil, the items are an argument
	// or a directive's line, and reading stops at their end.
	macro *macro
}

// cost is what a token counts for against maxTokens.
func (it *item) cost() int { return 1 + len(it.Text)/bytesPerToken }

// frame is the innermost frame that is still read from, or nil for the file.
func (p *preprocessor) frame() *frame {
	for n := len(p.frames); n > 0; n-- {
		f := &p.frames[n-1]
		if len(f.items) > 0 || f.macro == nil {
			return f
		}
		delete(p.active, f.macro)
		p.frames = p.frames[:n-1]
	}
	return nil
}

// next is the next token, unexpanded, with the macro that it could expand to.
func (p *preprocessor) next(inArguments bool) (it item, m *macro) {
	if f := p.frame(); f == nil {
		it = p.read(inArguments)
	} else if len(f.items) > 0 {
		it, f.items = f.items[0], f.items[1:]
	}
	it.Spaced, p.spacePending = it.Spaced || p.spacePending, false
	if m = p.lookup(&it); m != nil && (it.hidden || p.active[m]) {
		it.hidden, m = true, nil
	}
	return it, m
}

func (p *preprocessor) parenthesisIsNext() bool {
	var ahead []item
	if f := p.frame(); f != nil {
		ahead = f.items
	} else {
		in := p.input()
		ahead = in.items[in.next:]
	}
	return len(ahead) > 0 && ahead[0].is("(")
}

// expanded is the next token that is no use of a macro.
func (p *preprocessor) expanded() item {
	for {
		it, m := p.next(false)
		switch {
		case m == nil, m.function && !p.parenthesisIsNext():
			return it
		case m.compute != nil:
			p.spoilRecording()
			made := m.compute(p, it.Span)
			it.Kind, it.Text = made.Kind, made.Text
			p.spend(it.cost(), it.Span)
			return it
		}
		u := use{macro: m, span: it.Span}
		if m.function {
			p.arguments(&u, it.Text)
		}
		p.checkBrackets(&u)
		items := p.substitute(&u, m.body)
		items = withoutPlacemarkers(items)
		if len(items) > 0 {
			items[0].Spaced = false
		}
		p.active[m], p.spacePending = true, it.Spaced
		p.frames = append(p.frames, frame{items, m})
	}
}

// isolate calls read with items as the only input. read must reach their end.
func (p *preprocessor) isolate(items []item, at source.Span, read func()) {
	p.descend(at, "macro calls")
	p.frames = append(p.frames, frame{items: items})
	read()
	p.frames = p.frames[:len(p.frames)-1]
	p.spacePending = false
	p.depth--
}

func (p *preprocessor) expandAll(items []item, at source.Span) []item {
	out := make([]item, 0, len(items))
	p.isolate(items, at, func() {
		for it := p.expanded(); it.Kind != token.EOF; it = p.expanded() {
			out = append(out, it)
		}
	})
	return out
}

// use is one use of a macro.
type use struct {
	*macro
	span source.Span
	args []argument
	// omitted is set when not even a comma stands for the variadic argument.
	omitted bool
}

type argument struct {
	written  []item
	expanded []item // nil until it is needed
}

// arguments = "(" [tokens {"," tokens}] ")"
func (p *preprocessor) arguments(u *use, name string) {
	p.next(true)
	var items []item
	start, depth := 0, 1
	for depth > 0 {
		it, _ := p.next(true)
		if it.Kind == token.EOF {
			p.failUnclosedUse(u, name, items)
		}
		p.spend(1, u.span)
		depth += it.nesting()
		if depth == 0 || depth == 1 && it.is(",") && (!u.variadic || len(u.args) < len(u.params)-1) {
			u.args = append(u.args, argument{written: items[start:len(items):len(items)]})
			start, u.span = len(items), u.span.To(it.Span)
		} else {
			items = append(items, it)
		}
	}
	switch given, want := len(u.args), len(u.params); {
	case u.variadic && given == want-1:
		u.args, u.omitted = append(u.args, argument{}), true
	case given == 1 && len(items) == 0 && want <= 1:
		u.omitted = true
	case given > want:
		p.fail(u.span, "every comma outside parentheses ends an argument, even between < and > or { and }",
			"the macro %s takes %s, but is given %d", name, amount.Of(want, "argument"), given)
	case given < want:
		p.fail(u.span, "", "the macro %s takes %s, but is given %d", name, amount.Of(want, "argument"), given)
	}
}

func (p *preprocessor) failUnclosedUse(u *use, name string, items []item) {
	for _, it := range items {
		if it.Kind == stray { // an unclosed quote may have swallowed the parenthesis
			p.failStray(it)
		}
	}
	p.fail(u.span, "count the parentheses: each ( needs a )", "the ( after the macro %s is never closed", name)
}

// substitute is a macro's body, or a part of it, with the arguments put in and
// # and ## applied.
func (p *preprocessor) substitute(u *use, body []item) []item {
	p.spend(1, u.span)
	out := make([]item, 0, len(body))
	for pasting := false; len(body) > 0; {
		if body[0].is("##") {
			pasting, body = true, body[1:]
			continue
		}
		first, start := &body[0], len(out)
		out, body = p.appendOperand(out, u, body, pasting)
		for i := start; i < len(out); i++ {
			p.spend(out[i].cost(), u.span)
		}
		switch {
		case !pasting:
			out[start].Spaced = first.Spaced
		case u.variadic && u.param(first) == len(u.params)-1 && out[start-1].is(","):
			// GNU's ", ## __VA_ARGS__" drops the comma, and never pastes.
			if u.omitted {
				out = append(out[:start-1], out[start:]...)
			}
		default:
			out[start-1] = p.paste(out[start-1], out[start], u.span)
			out = append(out[:start], out[start+1:]...)
		}
		pasting = false
	}
	return out
}

// appendOperand appends at least one item for what starts body.
//
// operand = ["#"] (parameter | "__VA_OPT__" "(" tokens ")") | token
func (p *preprocessor) appendOperand(out []item, u *use, body []item, verbatim bool) (_, rest []item) {
	it, rest := body[0], body[1:]
	var items []item
	switch param := u.param(&it); {
	case u.function && it.is("#"):
		items, rest = p.appendOperand(nil, u, rest, true)
		it.Token = token.Token{Kind: token.String, Text: stringize(withoutPlacemarkers(items)), Span: u.span}
		return append(out, it), rest
	case u.isOptional(&it):
		group, _ := parenthesized(rest)
		if rest = rest[len(group)+2:]; len(p.expandedArgument(u, len(u.params)-1)) > 0 {
			items = p.substitute(u, group)
		}
	case param < 0:
		it.Span = u.span
		return append(out, it), rest
	case verbatim || len(rest) > 0 && rest[0].is("##"):
		items = u.args[param].written
	default:
		items = p.expandedArgument(u, param)
	}
	if len(items) == 0 {
		return append(out, item{Token: token.Token{Kind: placemarker}}), rest
	}
	return append(out, items...), rest
}

func (p *preprocessor) expandedArgument(u *use, param int) []item {
	arg := &u.args[param]
	if arg.expanded == nil {
		arg.expanded = p.expandAll(arg.written, u.span)
	}
	return arg.expanded
}

func withoutPlacemarkers(items []item) []item {
	kept, spaced := items[:0], false
	for _, it := range items {
		if spaced = spaced || it.Spaced; it.Kind != placemarker {
			it.Spaced, spaced = spaced, false
			kept = append(kept, it)
		}
	}
	return kept
}

func (p *preprocessor) paste(left, right item, at source.Span) item {
	switch {
	case left.Kind == placemarker:
		right.Spaced = left.Spaced
		return right
	case right.Kind == placemarker:
		return left
	}
	s := newScanner(left.spelling() + right.spelling())
	it := s.token()
	if s.at < len(s.text) || it.Kind == stray {
		p.fail(at, "## is only for building one name or number from two parts; elsewhere, leave it out",
			"## joins %s and %s, which do not make one token", left.Text, right.Text)
	}
	it.Span, it.Spaced, it.bundled = at, left.Spaced, left.bundled && right.bundled
	p.spend(it.cost(), at)
	return it
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r\n", `\n`, "\n", `\n`)

func quote(text string) string { return `"` + quoteEscaper.Replace(text) + `"` }

// stringize applies # to items, and may change them.
func stringize(items []item) string {
	for i, it := range items {
		if it.Kind != stray || it.Text != `\` {
			items[i].Text = quoteEscaper.Replace(it.Text)
		}
	}
	text := spell(items)
	if backslashes := len(text) - len(strings.TrimRight(text, `\`)); backslashes%2 == 1 {
		text = text[:len(text)-1] // it would escape the closing quote
	}
	return `"` + text + `"`
}

// spell writes tokens as they were written, with single spaces.
func spell(items []item) string {
	var text strings.Builder
	for i := range items {
		if i > 0 && items[i].Spaced {
			text.WriteByte(' ')
		}
		text.WriteString(items[i].spelling())
	}
	return text.String()
}

func spanOf(items []item) source.Span {
	if len(items) == 0 {
		return source.Span{}
	}
	return items[0].Span.To(items[len(items)-1].Span)
}
