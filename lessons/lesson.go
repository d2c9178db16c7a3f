// Package lessons loads, renders and grades a course: a folder of markdown and
// .cu files, laid out as docs/lessons.md describes. The built-in course has no
// special powers, and no code here knows a lesson by name.
package lessons

import (
	"embed"
	"html/template"
	"io/fs"
)

// FileName is what a lesson's program is called in the editor and in diagnostics.
const FileName = "main.cu"

//go:embed course
var builtin embed.FS

// Builtin loads the course that comes with Warpglass.
func Builtin() (Course, error) {
	folder, err := fs.Sub(builtin, "course")
	if err != nil {
		return nil, err
	}
	return Load(folder)
}

// Course is a sequence of lessons.
type Course []*Lesson

// Find returns the lesson of that name, or nil.
func (c Course) Find(name string) *Lesson {
	for _, lesson := range c {
		if lesson.Name == name {
			return lesson
		}
	}
	return nil
}

// Lesson is one idea, a program that shows it and a task.
type Lesson struct {
	// Name is the lesson's folder without its leading number, and its name in URLs.
	Name string
	// Number is its position in the course, from 1.
	Number  int
	Title   string
	Summary string

	Text  template.HTML
	Task  template.HTML
	Hints []template.HTML

	Starter string
	// Solution is a program that passes, and SolutionHTML the same as a highlighted code block.
	Solution     string
	SolutionHTML template.HTML

	Rubric Rubric

	answers []answer
}
