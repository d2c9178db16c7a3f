// Package hint explains a name that nothing declares. The parser and the
// checker both meet such names, and must tell a slip from a habit of another
// language, and both from real CUDA that the simulator lacks.
package hint

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// habits are words that people bring from Python, MATLAB and C.
var habits = map[string]string{
	"elif": "write else if", "elseif": "write else if",
	"True": "write true", "False": "write false", "None": "write nullptr",
	"print": `write printf("%d\n", x), with a format for each value`,
	"disp":  `write printf("%d\n", x), with a format for each value`,
	"def":   "a function starts with the type that it returns: int twice(int x) { ... }",
	"len":   "an array does not know its own length in C++: keep the length in a variable",
	"range": "write for (int i = 0; i < n; i++)",
	"end":   "a block ends with '}'", "pass": "an empty block is written {}",
	"restrict": "write __restrict__", "_Bool": "write bool", "_Static_assert": "write static_assert",
}

// Unknown is the error for a name that is not declared. A member of a
// namespace or class is given as "owner::name". Candidates are the names that
// were visible, nearest scope first.
func Unknown(name string, span source.Span, candidates []string) diag.Diagnostic {
	d := diag.Diagnostic{Severity: diag.Error, Kind: diag.Compile, Place: span.Place()}
	d.Message = fmt.Sprintf("'%s' is not declared", Shorten(name))
	bare := name
	if at := strings.LastIndex(name, "::"); at >= 0 {
		bare = name[at+2:]
		d.Message = fmt.Sprintf("%s has no member named '%s'", name[:at], Shorten(bare))
	}
	if advice, ok := include.RemovedName(name); ok {
		d.Message, d.Help = fmt.Sprintf("'%s' does not exist in CUDA 13", name), advice
	} else if header, ok := include.HeaderFor(name); ok {
		d.Help = fmt.Sprintf("add #include <%s> at the top of the file", header)
	} else if feature, ok := lacked(name, span); ok {
		d.Kind, d.Message = diag.Unsupported, fmt.Sprintf("the simulator does not support %s (%s)", name, feature)
	} else if habit, ok := habits[name]; ok {
		d.Help = habit
	} else if near := nearest(bare, candidates); near != "" {
		d.Help = fmt.Sprintf("did you mean '%s'?", near)
	} else if bare == name {
		d.Help = "declare it, with its type, above the line that uses it"
	}
	return d
}

func lacked(name string, span source.Span) (feature string, ok bool) {
	if span.File != nil {
		if rest := strings.TrimLeft(span.File.Text[span.End:], " \t"); strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "<") {
			return include.LackedFunction(name)
		}
	}
	return include.LackedName(name)
}

// nearest is the candidate that a slip of the fingers would most easily turn into name.
func nearest(name string, candidates []string) (best string) {
	const longest = 64
	if len(name) > longest {
		return ""
	}
	loose := func(s string) string { return strings.ToLower(strings.Trim(s, "_")) }
	least := (len(name)+1)/4 + 1
	for _, candidate := range candidates {
		if candidate == name || candidate == "" {
			continue
		}
		if distance := levenshtein.Distance(loose(name), loose(candidate), nil); distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// Shorten keeps a piece of the learner's text to a length that suits a message.
func Shorten(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-3]) + "..."
	}
	return text
}
