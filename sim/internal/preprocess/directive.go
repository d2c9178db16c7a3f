package preprocess

import (
	"slices"
	"strconv"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/literal"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// condition is an open #if.
type condition struct {
	span    source.Span
	taken   bool // one of its groups has been chosen
	sawElse bool
}

// directiveLine reads the directive that is next: its name, the tokens after
// the name, and the span of # and name.
func (p *preprocessor) directiveLine(in *input) (name string, rest []item, at source.Span) {
	start := in.next
	for in.next++; in.next < len(in.items) && !in.items[in.next].startsLine; {
		p.spend(in.items[in.next].cost(), in.items[start].Span)
		in.next++
	}
	line := in.items[start:in.next:in.next]
	p.spend(1, line[0].Span)
	switch {
	case len(line) == 1:
		return "", nil, line[0].Span
	case line[1].Kind == token.Number: // as in the output of a preprocessor
		return "line", line[1:], line[0].Span
	}
	return line[1].Text, line[2:], spanOf(line[:2])
}

// directive obeys the directive that is next.
func (p *preprocessor) directive(in *input) {
	switch name, rest, at := p.directiveLine(in); name {
	case "", "ident":
	case "include":
		p.include(rest, at)
	case "define":
		p.define(rest, at)
	case "undef":
		p.bind(p.macroName(rest, at), nil)
	case "if", "ifdef", "ifndef":
		taken := p.holds(name, rest, at)
		if in.conditions = append(in.conditions, condition{span: at, taken: taken}); !taken {
			p.skipGroup(in)
		}
	case "elif", "else":
		p.nextGroup(in, name, rest, at)
	case "endif":
		p.innermostCondition(in, at)
		in.conditions = in.conditions[:len(in.conditions)-1]
	case "line":
		p.setLine(in, p.expandAll(rest, at), at)
	case "error":
		p.fail(at.To(spanOf(rest)), "", "#error %s", spell(rest))
	case "warning":
		p.warn(at.To(spanOf(rest)), "#warning "+spell(rest))
	case "pragma":
		p.pragma(rest)
	case "include_next", "import", "assert", "unassert":
		p.failAs(diag.Unsupported, at, "", "#%s is not supported here", name)
	default:
		p.failUnknown(name, at)
	}
}

func (p *preprocessor) failUnknown(name string, at source.Span) {
	known := []string{"include", "define", "undef", "ifdef", "ifndef", "elif", "else", "endif", "error", "pragma"}
	help := commentHelp
	for _, near := range nearNames(name) {
		if slices.Contains(known, near) {
			help = "did you mean #" + near + "?"
			break
		}
	}
	p.fail(at, help, "a line that starts with # is a directive, and there is none named #%s", name)
}

func (p *preprocessor) holds(directive string, rest []item, at source.Span) bool {
	if directive == "if" {
		return p.evaluate(rest, at)
	}
	return p.isDefined(p.macroName(rest, at)) == (directive == "ifdef")
}

func (p *preprocessor) innermostCondition(in *input, at source.Span) *condition {
	if len(in.conditions) == 0 {
		p.fail(at, "", "this %s has no #if before it", at.Text())
	}
	return &in.conditions[len(in.conditions)-1]
}

func (p *preprocessor) nextGroup(in *input, directive string, rest []item, at source.Span) {
	c := p.innermostCondition(in, at)
	if c.sawElse {
		p.fail(at, "", "this #%s comes after the #else of the %s on line %d", directive, c.span.Text(), c.span.Line())
	}
	c.sawElse = directive == "else"
	if !c.taken && (c.sawElse || p.evaluate(rest, at)) {
		c.taken = true
		return
	}
	p.skipGroup(in)
}

// skipGroup moves to the #elif, #else or #endif that ends the current group. It
// visits only directives, so a guarded header costs next to nothing.
func (p *preprocessor) skipGroup(in *input) {
	first, _ := slices.BinarySearch(in.directives, in.next)
	depth := 0
	for _, hash := range in.directives[first:] {
		p.spend(1, in.items[hash].Span)
		if hash+1 == len(in.items) || in.items[hash+1].startsLine {
			continue
		}
		switch name := in.items[hash+1].Text; name {
		case "if", "ifdef", "ifndef":
			depth++
		case "elif", "else", "endif":
			if depth == 0 {
				in.next = hash
				return
			}
			if name == "endif" {
				depth--
			}
		}
	}
	in.next = len(in.items)
}

// setLine obeys #line, which changes __LINE__ and __FILE__. Spans stay true to
// the text in the editor.
func (p *preprocessor) setLine(in *input, items []item, at source.Span) {
	const help = `write #line 100, or #line 100 "name.cu"`
	line, err := strconv.ParseUint(spell(items[:min(len(items), 1)]), 10, 31)
	if err != nil {
		p.fail(at, help, "#line needs a line number")
	}
	in.lineShift = int(line) - in.file.Line(in.items[in.next-1].Span.End) - 1
	if len(items) > 1 {
		name, ok := stringValue(items[1])
		if !ok {
			p.fail(items[1].Span, help, "the file name of a #line goes in double quotes")
		}
		in.name = name
	}
}

// stringValue is the text of a narrow string literal.
func stringValue(it item) (string, bool) {
	if it.Kind != token.String || it.Text[0] != '"' {
		return "", false
	}
	_, data, err := literal.String([]string{it.Text})
	return string(data), err == nil
}
