// Package lessons loads, renders and grades a course: a folder of markdown and
// .cu files, laid out as docs/lessons.md describes. The built-in course has no
// special powers, and no code here knows a lesson by name.
package lessons

import (
	"html/template"

	"github.com/warpglass/warpglass/sim/diag"
)

// FileName is what a lesson's program is called in the editor and in diagnostics.
const FileName = "main.cu"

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

	Starter  string
	Solution string
	// SolutionHTML is the solution as a highlighted code block.
	SolutionHTML template.HTML

	Rubric Rubric
}

// Rubric is all that is needed to judge an answer.
type Rubric struct {
	Criteria []Criterion
}

// Criterion is one thing that an answer must do.
type Criterion struct {
	Title string
}

// Outcome is how an answer fared on one criterion.
type Outcome string

// The outcomes.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped" // an earlier failure left nothing to judge
)

// Verdict is the judgement on one criterion.
type Verdict struct {
	Title   string  `json:"title"`
	Outcome Outcome `json:"outcome"`
	// Message says, in plain text, what went wrong.
	Message string `json:"message,omitempty"`
	// Diagnostic is the mistake behind the message, if the simulator found one.
	Diagnostic *diag.Diagnostic `json:"diagnostic,omitempty"`
}

// Result is the judgement on an answer.
type Result struct {
	Passed   bool      `json:"passed"`
	Criteria []Verdict `json:"criteria"`
}
