package hint

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
)

//go:embed fixes.txt
var fixesText string

// fixRule is described at the top of fixes.txt.
type fixRule struct {
	said                    *regexp.Regexp
	where, find, put, title string
}

var fixRules = sync.OnceValue(func() (rules []fixRule) {
	for _, lines := range paragraphs(fixesText) {
		where, find, _ := strings.Cut(lines[1], " ")
		put := strings.ReplaceAll(strings.Trim(lines[2], "`"), `\n`, "\n")
		rules = append(rules, fixRule{regexp.MustCompile(lines[0]), where, find, put, lines[3]})
	}
	return rules
})

// AddFixes gives a fix to each diagnostic whose help comes down to one edit.
func AddFixes(diagnostics []diag.Diagnostic, files []*source.File) {
	for i, d := range diagnostics {
		for _, rule := range fixRules() {
			if diagnostics[i].Fix == nil {
				diagnostics[i].Fix = rule.apply(d, files)
			}
		}
	}
}

var group = regexp.MustCompile(`\$?\{\d\}`)

func (r fixRule) apply(d diag.Diagnostic, files []*source.File) *diag.Fix {
	groups := r.said.FindStringSubmatch(d.Message + " | " + d.Help)
	if groups == nil {
		return nil
	}
	fill := func(template string, quote func(string) string) string {
		return group.ReplaceAllStringFunc(template, func(mark string) string {
			if n, err := strconv.Atoi(strings.Trim(mark, "{}")); err == nil {
				return quote(groups[n])
			}
			return mark
		})
	}
	span := r.searched(d, files)
	if span.File == nil || slices.ContainsFunc(groups[1:], isShortened) {
		return nil
	}
	old, find := span.File.Text[span.Start:span.End], regexp.MustCompile(fill(r.find, regexp.QuoteMeta))
	found := find.FindStringSubmatchIndex(old)
	if found == nil {
		return nil
	}
	put := fill(r.put, strings.NewReplacer("$", "$$").Replace)
	text := string(find.ExpandString(nil, put, old, found))
	span.Start, span.End = span.Start+int32(found[0]), span.Start+int32(found[1])
	return &diag.Fix{Title: fill(r.title, Shorten), Edits: []diag.Edit{{Place: span.Place(), Text: text}}}
}

// searched is the text in which a rule looks. It has no file if there is none.
func (r fixRule) searched(d diag.Diagnostic, files []*source.File) source.Span {
	place := d.Place
	if r.where == "related" {
		if place = (diag.Place{}); len(d.Related) > 0 {
			place = d.Related[0].Place
		}
	}
	at := slices.IndexFunc(files, func(f *source.File) bool { return f.Name == place.File })
	switch {
	case at < 0 || place.Line == 0:
		return source.Span{}
	case r.where == "top":
		return source.Span{File: files[at]}
	case r.where == "marked":
		return files[at].Span(place)
	}
	return files[at].WholeLine(place.Line)
}

// isShortened reports whether a message may have left out some of the learner's text.
func isShortened(text string) bool { return strings.Contains(text, "...") }
