package hint

import (
	_ "embed"
	"regexp"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/include"
)

var (
	//go:embed containers.txt
	containerRulesText string
	//go:embed streams.txt
	streamRulesText string
	//go:embed thrust.txt
	thrustRulesText string
	containerRules  = lazyRules(thrustRulesText + "\n" + containerRulesText + "\n" + streamRulesText)

	// hiddenInstance starts a template's name whose arguments say nothing to a learner.
	hiddenInstance = regexp.MustCompile(`std::__\w+<|^(?:argument \d+ of )?std::[a-z_]+<`)
)

// withContainers words an error that involves the C++ library in the names that the learner knows.
func withContainers(d diag.Diagnostic) diag.Diagnostic {
	d.Message, d.Help = plainNames(include.PublicNames(d.Message)), plainNames(include.PublicNames(d.Help))
	for _, rule := range containerRules() {
		if match := rule.pattern.FindStringSubmatchIndex(d.Message); match != nil {
			d.Message, d.Help = rule.words(d.Message, match)
			break
		}
	}
	return d
}

// plainNames calls our iterators just that, and drops our own base classes and a library function's template arguments.
func plainNames(text string) string {
	at := hiddenInstance.FindStringIndex(text)
	if at == nil {
		return text
	}
	name, rest := text[at[0]:at[1]-1], text[at[1]:]
	for depth := 1; depth > 0 && rest != ""; rest = rest[1:] {
		depth += strings.Count(rest[:1], "<") - strings.Count(rest[:1], ">")
	}
	switch hidden := strings.Contains(name, "::__"); {
	case hidden && strings.HasSuffix(name, "_iterator"):
		name = "iterator"
	case hidden && strings.HasPrefix(rest, "::"):
		name, rest = name[:strings.Index(name, "std::")], rest[2:]
	case !hidden && !strings.HasPrefix(rest, " takes ") && !strings.HasPrefix(rest, " must be "):
		name, rest = name+"<", text[at[1]:]
	}
	// The space keeps the rest from looking like the start of a message.
	return text[:at[0]] + name + plainNames(" " + rest)[1:]
}
