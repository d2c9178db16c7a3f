package lessons

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// TextFile is what makes a folder a lesson.
const TextFile = "lesson.md"

// The other files of a course's folder.
const (
	planFile     = "course.yaml"
	glossaryFile = "glossary.yaml"
	recipeFolder = "recipes"
)

// builtinPrefix picks from the built-in course, in course.yaml.
const builtinPrefix = "builtin/"

//go:embed course
var embedded embed.FS

func builtinFiles() fs.FS {
	files, _ := fs.Sub(embedded, "course") // the name is valid
	return files
}

// Builtin loads the course that comes with Warpglass. Callers share it.
func Builtin() (*Course, error) { return builtin() }

var builtin = sync.OnceValues(func() (*Course, error) { return Load(builtinFiles()) })

// LoadError has an error for each lesson or recipe that could not be loaded.
type LoadError []*Broken

func (e LoadError) Error() string {
	lines := make([]string, len(e))
	for i, broken := range e {
		lines[i] = broken.Err.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets [errors.As] find the first [FileError].
func (e LoadError) Unwrap() []error {
	errs := make([]error, len(e))
	for i, broken := range e {
		errs[i] = broken.Err
	}
	return errs
}

// Broken is a lesson or a recipe that could not be loaded. Its Page has only a Name and a Source.
type Broken struct {
	Page
	IsRecipe bool
	Err      error
}

// plan is course.yaml.
type plan struct {
	Title string `yaml:"title"`
	// Strict holds lessons to the form of the built-in ones.
	Strict  bool       `yaml:"strict"`
	Parts   []partPlan `yaml:"parts"`
	Recipes []string   `yaml:"recipes"`

	text string
}

type partPlan struct {
	Title   string   `yaml:"title"`
	Summary string   `yaml:"summary"`
	Lessons []string `yaml:"lessons"`
}

// entry is a lesson's folder or a recipe's file, in this course or the built-in one.
type entry struct {
	folder
	// file is a recipe's.
	file   string
	picked bool
}

var entryName = regexp.MustCompile(`^(?:\d+-)?([a-z0-9][a-z0-9-]*)$`)

func (e entry) base() string { return strings.TrimSuffix(cmp.Or(e.file, e.name), ".md") }

// page has no Name if the entry's is not fit for a URL.
func (e entry) page() Page {
	page := Page{Source: path.Join(e.name, e.file)}
	if name := entryName.FindStringSubmatch(e.base()); name != nil {
		page.Name = name[1]
	}
	return page
}

// Matches reports whether a pattern, as for path.Match, fits a page's name or that of its folder or file.
func (p *Page) Matches(pattern string) bool {
	return slices.ContainsFunc([]string{p.Name, p.Source, strings.TrimSuffix(path.Base(p.Source), ".md")}, func(name string) bool {
		matches, _ := path.Match(pattern, name) // a malformed pattern fits nothing
		return matches
	})
}

func isIgnored(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

// shelf lists a course's lessons and recipes, in the order of their names.
type shelf struct {
	lessons, recipes []entry
	terms            termFile
	// explained has each lesson's terms, for the built-in course.
	explained []map[string]string
}

func readShelf(files fs.FS, picked bool) (s shelf, err error) {
	found, err := fs.ReadDir(files, ".")
	for _, each := range found {
		if each.IsDir() && !isIgnored(each.Name()) && each.Name() != recipeFolder {
			s.lessons = append(s.lessons, entry{folder: folder{files: files, name: each.Name()}, picked: picked})
		}
	}
	recipes, _ := fs.Glob(files, recipeFolder+"/*.md") // the pattern is valid
	for _, file := range recipes {
		if !isIgnored(path.Base(file)) {
			s.recipes = append(s.recipes, entry{folder{files: files, name: recipeFolder}, path.Base(file), picked})
		}
	}
	return s, err
}

// unwrap goes into the one folder that zipping a course's folder leaves at the top.
func unwrap(files fs.FS) (fs.FS, error) {
	top, err := readShelf(files, false)
	if err != nil || len(top.lessons) != 1 || (folder{files: files, name: "."}).has(planFile) || top.lessons[0].has(TextFile) {
		return files, err
	}
	only := top.lessons[0]
	if inside, _ := fs.Glob(files, only.name+"/*/"+TextFile); inside == nil && !only.has(planFile) {
		return files, nil
	}
	return fs.Sub(files, only.name)
}

// loader makes a Course in two passes, since a page's links and terms need all the others' front matter.
type loader struct {
	root         folder
	plan         plan
	own, library shelf
	course       *Course
	glossary     *glossary
	broken       LoadError
	// finish has what is left to do for each page.
	finish []func()
}

// Load reads a course. If only some of its pages load, it returns them with a LoadError.
func Load(files fs.FS) (*Course, error) {
	files, err := unwrap(files)
	if err != nil {
		return nil, err
	}
	files = &listings{FS: files}
	l := &loader{root: folder{files: files, name: "."}, glossary: newGlossary()}
	if l.root.has(planFile) {
		if l.plan.text, err = l.root.read(planFile); err != nil {
			return nil, err
		}
		if err := l.root.decode(planFile, 0, l.plan.text, &l.plan); err != nil {
			return nil, err
		}
	}
	if l.own, err = readShelf(files, false); err != nil {
		return nil, err
	}
	if l.library, err = builtinShelf(); err != nil {
		return nil, err
	}
	if l.own.terms, err = readTermFile(l.root); err != nil {
		return nil, err
	}
	l.course = &Course{Title: cmp.Or(l.plan.Title, "The course")}
	if err := errors.Join(l.addLessons(), l.addRecipes(), l.glossary.addFile(l.own.terms)); err != nil {
		return nil, err
	}
	l.borrowTerms()
	for _, finish := range l.finish {
		finish()
	}
	l.course.arrange()
	l.course.Terms = l.glossary.sorted(l.course)
	switch {
	case l.course.Lessons == nil && l.root.has(TextFile):
		return nil, errors.New("this is one lesson's folder: a course is the folder that holds it")
	case l.broken != nil:
		return l.course, l.broken
	case l.course.Lessons == nil:
		return nil, fmt.Errorf("no lessons: a course has a folder for each, holding its %s", TextFile)
	}
	return l.course, nil
}

// pick gives the entries that some lines of course.yaml name, but for those already taken.
func (l *loader) pick(patterns []string, own, library []entry, taken map[entry]bool) (picked []entry, err error) {
	for _, line := range patterns {
		pattern, isBuiltin := strings.CutPrefix(line, builtinPrefix)
		from, found := own, strings.ContainsAny(pattern, "*?[")
		if isBuiltin {
			from = library
		}
		for _, e := range from {
			if page := e.page(); page.Matches(pattern) {
				if found = true; !taken[e] {
					picked, taken[e] = append(picked, e), true
				}
			}
		}
		if !found {
			return nil, l.root.errorf(planFile, lineWith(l.plan.text, 1, line),
				"there is no %s; a built-in lesson or recipe is written as %sNAME", line, builtinPrefix)
		}
	}
	return picked, nil
}

func (l *loader) addLessons() error {
	parts := l.plan.Parts
	if parts == nil {
		parts = []partPlan{{}}
	}
	taken := map[entry]bool{}
	for i, planned := range parts {
		if i == len(parts)-1 { // it gets those that are not listed
			planned.Lessons = append(planned.Lessons, "*")
		}
		entries, err := l.pick(planned.Lessons, l.own.lessons, l.library.lessons, taken)
		if err != nil {
			return err
		}
		part := &Part{Title: planned.Title, Summary: planned.Summary}
		for _, e := range entries {
			l.attempt(e, func() error { return l.addLesson(e, part) })
		}
	}
	return nil
}

func (l *loader) addRecipes() error {
	entries, err := l.pick(append(l.plan.Recipes, "*"), l.own.recipes, l.library.recipes, map[entry]bool{})
	for _, e := range entries {
		l.attempt(e, func() error { return l.addRecipe(e) })
	}
	return err
}

// attempt does some of the work for an entry, and reports whether it went well.
func (l *loader) attempt(e entry, work func() error) bool {
	err := e.errorf(e.file, 0, "name it with a-z, digits and hyphens, as in 01-first-steps")
	if e.page().Name != "" {
		err = work()
	}
	if err != nil {
		l.broken = append(l.broken, &Broken{Page: e.page(), IsRecipe: e.file != "", Err: err})
	}
	return err == nil
}

// builtinShelf is read once, since every course can pick from it and has its glossary.
var builtinShelf = sync.OnceValues(func() (shelf, error) {
	s, err := readShelf(&listings{FS: builtinFiles()}, true)
	if err != nil {
		return s, err
	}
	s.terms, err = readTermFile(folder{files: builtinFiles(), name: "."})
	for _, e := range s.lessons {
		var head lessonHeading
		if _, _, err := e.readPage(TextFile, &head); err == nil { // the built-in course's own test reports a mistake
			s.explained = append(s.explained, s.terms.complete(head.Terms))
		}
	}
	return s, err
})

// borrowTerms gives any course the built-in glossary, beneath its own.
func (l *loader) borrowTerms() {
	for _, terms := range l.library.explained {
		l.glossary.borrow(terms, nil)
	}
	l.glossary.borrow(l.library.terms.terms, nil)
}

// arrange numbers the lessons that have loaded, and lists their parts.
func (c *Course) arrange() {
	for i, lesson := range c.Lessons {
		lesson.Number = i + 1
		if lesson.Part.Lessons = append(lesson.Part.Lessons, lesson); len(lesson.Part.Lessons) == 1 {
			c.Parts = append(c.Parts, lesson.Part)
		}
	}
}
