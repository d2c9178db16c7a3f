package lessons

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/warpglass/warpglass/sim/diag"
)

//go:embed kinds
var kindFiles embed.FS

// Explanation tells a beginner what one kind of diagnostic means.
type Explanation struct {
	Kind diag.Kind
	// Group is the heading that it is listed under.
	Group, Title, Summary string
	// Markdown is the text, and HTML the same for a page.
	Markdown string
	HTML     Markup
	// Example is a whole program that gets the diagnostic, and Mended the same
	// program without the mistake. Both are empty if no program alone can show the kind.
	Example, Mended string
}

// Explanations has one for each kind, group by group.
func Explanations() ([]*Explanation, error) { return explanations() }

var explanations = sync.OnceValues(func() ([]*Explanation, error) {
	files, err := fs.Glob(kindFiles, "kinds/*/*.md")
	var all []*Explanation
	for _, file := range files {
		e, loadErr := folder{files: kindFiles, name: path.Dir(file)}.loadExplanation(path.Base(file))
		all, err = append(all, e), errors.Join(err, loadErr)
	}
	return all, err
})

// checkKinds refuses a name that is no kind of diagnostic.
func checkKinds(kinds ...string) error {
	files, _ := fs.Glob(kindFiles, "kinds/*/*.md") // the pattern is valid
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".md")
	}
	for _, kind := range kinds {
		if !slices.Contains(files, kind) {
			return fmt.Errorf("there is no kind of finding called %q, only %s", kind, strings.Join(files, ", "))
		}
	}
	return nil
}

var (
	// example is the first program under the heading "Example", and change is each diff in a text.
	example = regexp.MustCompile("(?s)\n## Example\n.*?```cuda\n(.*?\n)```")
	change  = regexp.MustCompile("(?s)```diff\n(.*?\n)```")
)

func (f folder) loadExplanation(file string) (*Explanation, error) {
	var head heading
	_, markdown, err := f.readPage(file, &head)
	if err != nil {
		return nil, err
	}
	_, group, _ := strings.Cut(strings.ReplaceAll(path.Base(f.name), "-", " "), " ")
	e := &Explanation{
		Kind: diag.Kind(strings.TrimSuffix(file, ".md")), Group: strings.ToUpper(group[:1]) + group[1:],
		Title: head.Title, Summary: head.Summary, Markdown: strings.TrimSpace(markdown) + "\n",
	}
	w := newWriter(entry{folder: f, file: file}, &Page{}, markdown)
	if w.writeText(); w.mistakes != nil {
		return nil, errors.Join(w.mistakes...)
	}
	e.HTML = w.page.Text
	if program := example.FindStringSubmatch(markdown); program != nil {
		e.Example, e.Mended = program[1], program[1]
		for _, diff := range change.FindAllStringSubmatch(markdown, -1) {
			if e.Mended, err = applyDiff(e.Mended, diff[1]); err != nil {
				return nil, f.errorf(file, 0, "%w", err)
			}
		}
	}
	return e, nil
}

// applyDiff makes one change, whose lines start with "-", "+" or a space.
func applyDiff(text, diff string) (string, error) {
	before, after := "\n", "\n"
	for line := range strings.Lines(diff) {
		rest := strings.TrimSuffix(line[1:], "\n") + "\n"
		if line[0] != '+' {
			before += rest
		}
		if line[0] != '-' {
			after += rest
		}
	}
	if text = "\n" + text; strings.Count(text, before) != 1 {
		return "", fmt.Errorf("the example must have these lines just once:%s", before)
	}
	return strings.Replace(text, before, after, 1)[1:], nil
}
