package hint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// A mistake in a macro shows where the macro is used, but is mended where it is defined.

// definition is the first line of a #define.
type definition struct {
	line
	name, body string
	function   bool
}

var (
	defineLine = regexp.MustCompile(`^\s*#\s*define\s+(\w+)(\([^)]*\))?(.*)`)
	word       = regexp.MustCompile(`[A-Za-z_]\w*`)
)

// definitions lists the macros of some files.
func definitions(files ...*source.File) (all []definition) {
	for _, file := range files {
		number := 0
		for text := range strings.Lines(file.Text) {
			if number++; !strings.Contains(text, "define") {
				continue
			}
			l := lineAt(file, number)
			if parts := defineLine.FindStringSubmatchIndex(l.code); parts != nil {
				all = append(all, definition{l, l.code[parts[2]:parts[3]], l.span(parts[6], parts[7]).Text(), parts[4] >= 0})
			}
		}
	}
	return all
}

func (m definition) place() source.Span { return m.span(0, len(m.code)) }

// used lists the macros that some code names, and then those that they name.
func used(code string, all []definition) (found []definition) {
	const most = 32
	for i := 0; len(found) < most; i++ {
		for _, name := range word.FindAllString(code, -1) {
			named := func(m definition) bool { return m.name == name }
			if at := slices.IndexFunc(all, named); at >= 0 && !slices.ContainsFunc(found, named) {
				found = append(found, all[at])
			}
		}
		if i == len(found) {
			break
		}
		code = found[i].body
	}
	return found
}

var (
	valueAndSemicolon = regexp.MustCompile(`^[-\w(][^;={}]*;$`)
	spacedParameters  = regexp.MustCompile(`^\((\w+)(?:, *\w+)*\) +\S`)
	typedConstant     = regexp.MustCompile(`^(?:const|int|float|double|long|size_t)$`)
	// typeWords are the body of a macro that replaces a type on purpose, as #define int long long does.
	typeWords = regexp.MustCompile(`^(?:(?:unsigned|long|int|double) ?)+$`)
)

// fault says what is wrong with a definition, going by the code that uses it and failed.
func (m definition) fault(use string, d diag.Diagnostic) (message, help string) {
	inExpression := regexp.MustCompile(`[-+*/%<>=(\[,]\s*` + m.name + `\b\s*(?:[^;\s]|;.*\))`).MatchString(use)
	value := strings.Trim(m.body, "=; ")
	switch parameters := spacedParameters.FindStringSubmatch(m.body); {
	case strings.HasPrefix(m.body, "=") && !m.function:
		return "the '=' becomes a part of " + m.name + ", wherever that is used", fmt.Sprintf("write #define %s %s", m.name, value)
	case valueAndSemicolon.MatchString(m.body) && inExpression:
		return "the ';' becomes a part of " + m.name + ", wherever that is used", "remove it: a #define ends with its line"
	case typedConstant.MatchString(m.name) && strings.Contains(m.body, " ") && !typeWords.MatchString(m.body):
		return "a macro has no type", fmt.Sprintf("write #define %s", m.body)
	case parameters != nil && !m.function && strings.Contains(d.Message, "'"+parameters[1]+"'"):
		return "with a space after its name, " + m.name + " has no parameters", "remove the space before the '('"
	case m.body == "" && !m.function && inExpression && strings.ToUpper(m.name) == m.name && !strings.Contains(d.Message, "declared"):
		return m.name + " is given no value, so it stands for nothing", fmt.Sprintf("write #define %s 10", m.name)
	}
	return "", ""
}

// brokenMacro moves an error to the definition that caused it.
func brokenMacro(span source.Span, d diag.Diagnostic, files []*source.File) (diag.Diagnostic, bool) {
	all, use := definitions(files...), lineAt(span.File, span.Line())
	for _, m := range all {
		if last := m.cutShort(); last.code != "" && span.File == last.whole.File && span.Line() == last.whole.Line()+1 {
			return mistake(last.span(0, len(last.code)), "the macro "+m.name+" ends here, as this line has no backslash",
				`end each line of the macro but its last with \`), true
		}
	}
	code := use.code
	for _, m := range used(use.code, all) {
		if message, help := m.fault(code, d); message != "" {
			moved := mistake(m.place(), message, help)
			moved.Related = []diag.Related{{Place: d.Place, Message: "it is used here"}}
			return moved, true
		}
		code += " " + m.body
	}
	return d, false
}

// cutShort is the last line of a macro that leaves a brace open, if the next line ends with a backslash or closes it.
func (m definition) cutShort() line {
	l, open := m.line, 0
	for {
		open += strings.Count(l.code, "{") - strings.Count(l.code, "}")
		next := lineAt(l.whole.File, l.whole.Line()+1)
		if continued := func(l line) bool { return strings.HasSuffix(strings.TrimSpace(l.text), `\`) }; continued(l) {
			l = next
		} else if !strings.Contains(next.code, "#") && (open > 0 || continued(next)) {
			return l
		} else {
			return line{}
		}
	}
}

// withMacro shows the definition of a macro that an error lies in.
func withMacro(d diag.Diagnostic, span source.Span, files []*source.File) diag.Diagnostic {
	l := lineAt(span.File, span.Line())
	code := l.code[l.offset(span.Start):l.offset(span.End)]
	macros := used(word.FindString(code), definitions(files...))
	if len(macros) == 0 || len(d.Related) == diag.MaxRelated || macros[0].whole.Line() == d.Line {
		return d
	}
	m := macros[0]
	if code != m.name && (!m.function || !strings.HasPrefix(code, m.name)) {
		return d
	}
	before, after := l.code[:l.offset(span.Start)], l.code[l.offset(span.End):]
	if m.whole.File == span.File && m.whole.Start > span.Start {
		d.Help = "a macro exists only from its #define down: move that above this line"
	} else if !m.function && (endsWithType.MatchString(before) || assigns.MatchString(after)) {
		d.Message = fmt.Sprintf("%s is a macro, not a variable: it turns into '%s' wherever it stands", m.name, Shorten(m.body))
		d.Help = "give the variable another name"
	}
	d.Related = append(d.Related, diag.Related{Place: m.place().Place(), Message: m.name + " is defined here"})
	return d
}

var (
	endsWithType = regexp.MustCompile(`\b(?:int|float|double|long|unsigned|char|size_t)[\s*&]+$`)
	assigns      = regexp.MustCompile(`^\s*(?:[-+*/]?=[^=]|\+\+|--)`)
)
