package hint

import (
	"regexp"
	"strings"
	"sync"
)

// paragraphs gives the lines of each rule in one of the package's tables, without its comments.
func paragraphs(table string) (all [][]string) {
	for paragraph := range strings.SplitSeq(strings.TrimSpace(table), "\n\n") {
		if !strings.HasPrefix(paragraph, "// ") {
			all = append(all, strings.Split(paragraph, "\n"))
		}
	}
	return all
}

// rule has better words for an error, where a pattern matches.
type rule struct {
	pattern       *regexp.Regexp
	message, help string
}

// lazyRules spares a program that compiles the cost of the patterns.
func lazyRules(table string) func() []rule {
	return sync.OnceValue(func() (all []rule) {
		for _, lines := range paragraphs(table) {
			all = append(all, rule{regexp.MustCompile(lines[0]), lines[1], lines[2]})
		}
		return all
	})
}

// words fills the rule's message and help from a match in some text.
func (r rule) words(text string, match []int) (message, help string) {
	fill := func(template string) string { return string(r.pattern.ExpandString(nil, template, text, match)) }
	return fill(r.message), fill(r.help)
}
