package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// lessonHeading is a lesson's front matter.
type lessonHeading struct {
	Title   string `yaml:"title"`
	Summary string `yaml:"summary"`
	Skip    string `yaml:"skip"`
	View    string `yaml:"view"`
	// Terms are those that the lesson explains, and Everyday the words that it does not mean as terms.
	Terms    map[string]string `yaml:"terms"`
	Everyday []string          `yaml:"everyday"`
	Solution string            `yaml:"solution"`
	Input    inputPlan         `yaml:"input"`
}

type recipeHeading struct {
	Title    string   `yaml:"title"`
	Summary  string   `yaml:"summary"`
	Group    string   `yaml:"group"`
	View     string   `yaml:"view"`
	Everyday []string `yaml:"everyday"`
}

func (h *lessonHeading) basics() *heading { return &heading{h.Title, h.Summary} }
func (h *recipeHeading) basics() *heading { return &heading{h.Title, h.Summary} }

func (l *loader) addLesson(e entry, part *Part) error {
	e.used = new(int)
	var head lessonHeading
	headText, markdown, err := e.readPage(TextFile, &head)
	if err != nil {
		return err
	}
	lesson := &Lesson{Page: e.page(), Part: part, Skip: strings.TrimSuffix(strings.TrimPrefix(head.Skip, "if "), ".")}
	lesson.Title, lesson.Summary, lesson.View = head.Title, head.Summary, head.View
	at := func(key string, err error) error {
		return e.errorf(TextFile, lineWith(headText, 1, key+":"), "%w", err)
	}
	if l.course.Lesson(lesson.Name) != nil {
		return e.errorf("", 0, "another lesson is already called %s", lesson.Name)
	}
	if err := checkView(head.View); err != nil {
		return at("view", err)
	}
	if err := e.loadPrograms(lesson); err != nil {
		return err
	}
	switch head.Solution {
	case "", "shown":
		lesson.Solution = lesson.solution
	case "withheld":
	default:
		return at("solution", errors.New("a solution is shown or withheld"))
	}
	if lesson.Rubric.Input, err = e.loadInput(head.Input); err != nil {
		return at("input", err)
	}
	if err := checkInputSize(lesson.Rubric.Input); err != nil {
		return at("input", err)
	}
	if lesson.Rubric.Criteria, err = e.loadCriteria(lesson.Rubric.Input); err != nil {
		return err
	}
	if err := e.loadAnswers(lesson, l.plan.Strict); err != nil {
		return err
	}

	l.course.Lessons = append(l.course.Lessons, lesson)
	lesson.Number = len(l.course.Lessons)
	if e.picked {
		l.glossary.borrow(l.library.terms.complete(head.Terms), lesson)
	} else {
		lesson.problems = append(lesson.problems, l.glossary.add(l.own.terms.complete(head.Terms), lesson, at)...)
	}
	l.finish = append(l.finish, func() {
		w := l.newWriter(e, &lesson.Page, markdown, head.Everyday)
		if w.lesson = lesson; !l.attempt(e, w.writeLesson) {
			l.course.Lessons = slices.DeleteFunc(l.course.Lessons, func(other *Lesson) bool { return other == lesson })
		}
	})
	return nil
}

func (l *loader) addRecipe(e entry) error {
	e.used = new(int)
	var head recipeHeading
	headText, markdown, err := e.readPage(e.file, &head)
	if err != nil {
		return err
	}
	recipe := &Recipe{Page: e.page(), Group: cmp.Or(head.Group, "Recipes")}
	recipe.Title, recipe.Summary, recipe.View = head.Title, head.Summary, head.View
	if l.course.Recipe(recipe.Name) != nil {
		return e.errorf(e.file, 0, "another recipe is already called %s", recipe.Name)
	}
	if err := checkView(head.View); err != nil {
		return e.errorf(e.file, lineWith(headText, 1, "view:"), "%w", err)
	}
	l.course.Recipes = append(l.course.Recipes, recipe)
	l.finish = append(l.finish, func() {
		w := l.newWriter(e, &recipe.Page, markdown, head.Everyday)
		if w.recipe = recipe; !l.attempt(e, w.writeRecipe) {
			l.course.Recipes = slices.DeleteFunc(l.course.Recipes, func(other *Recipe) bool { return other == recipe })
		}
	})
	return nil
}

// views are the visualizer's tabs that a page or a figure can name.
var views = []string{"Warps", "Lanes", "Memory", "Variables", "Program", "Timeline", "Profile", "Table"}

func checkView(name string) error {
	if name == "" || slices.Contains(views, name) {
		return nil
	}
	return fmt.Errorf("there is no view called %s, only %s", name, strings.Join(views, ", "))
}
