package hint

import (
	_ "embed"
	"regexp"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
)

//go:embed habits.txt
var habitsText string

var habits = lazyRules(habitsText)

// habitAt finds the rule of habits.txt that explains an error.
func habitAt(span source.Span) (diag.Diagnostic, bool) {
	l := lineAt(span.File, span.Line())
	from, to := l.offset(span.Start), l.offset(span.End)
	from, to = len(strings.TrimRight(l.code[:from], " \t")), len(l.code)-len(strings.TrimLeft(l.code[to:], " \t"))
	for _, h := range habits() {
		for _, match := range h.pattern.FindAllStringSubmatchIndex(l.code, -1) {
			if match[0] <= to && match[1] >= from {
				message, help := h.words(l.text, match)
				return mistake(l.span(match[0], match[1]), message, help), true
			}
		}
	}
	return diag.Diagnostic{}, false
}

// habitAbove finds a habit at the end of the line before, whose ':' or '{' led the parser on.
func habitAbove(span source.Span) (diag.Diagnostic, bool) {
	l := lineAt(span.File, span.Line()-1)
	end := len(strings.TrimRight(l.code, " \t"))
	if end == 0 || l.code[end-1] != ':' && l.code[end-1] != '{' {
		return diag.Diagnostic{}, false
	}
	return habitAt(l.span(end-1, end))
}

var (
	endsStatement  = regexp.MustCompile(`^\s+(?:.*\breturn|[^=]*[^=!<>]=[^=].*[\w)\]]|\w.*\))\s*$`)
	headsBlock     = regexp.MustCompile(`^[\s}]*(?:(?:else\s+)?if|for|while|switch|[A-Z_]+)\s*\(.*\)\s*$`)
	startsLikeMore = regexp.MustCompile(`^\s*(?:[*(]\S|\+\+|--).*;\s*$`)
)

// lostSemicolon finds a line that lacks its ';' where the next one reads as more of it.
func lostSemicolon(span source.Span) (diag.Diagnostic, bool) {
	for _, number := range []int{span.Line(), span.Line() - 1} {
		l, next := lineAt(span.File, number), lineAt(span.File, number+1)
		code := strings.TrimRight(l.code, " \t")
		last := code[strings.LastIndexAny(code, " \t")+1:]
		reaches := l.offset(span.End) >= len(code)
		if reaches && endsStatement.MatchString(code) && !headsBlock.MatchString(code) && next.indent() <= l.indent() &&
			strings.Count(code, "(") == strings.Count(code, ")") && (last == "return" || startsLikeMore.MatchString(next.code)) {
			at := l.span(len(code)-len(last), len(code))
			return mistake(at, "a ';' is missing after '"+Shorten(at.Text())+"'", "add ';' at the end of this line"), true
		}
	}
	return diag.Diagnostic{}, false
}
