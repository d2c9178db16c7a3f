package lessons

import (
	"errors"
	"fmt"
	"strings"
)

// Rubric is all that is needed to judge an answer. It survives JSON, so that
// another process can do the judging.
type Rubric struct {
	Criteria []Criterion
	// Harnesses holds the text of each file that a criterion names.
	Harnesses map[string]string
	// Reference is the program whose results an answer must match.
	Reference string
}

// Criterion is one thing that an answer must do. Whatever else it asks, its
// runs must finish with no finding.
type Criterion struct {
	Title string `yaml:"title"`
	// Harness names a program that includes the answer and calls into it. With
	// none, the answer is run as it stands.
	Harness string `yaml:"harness"`
	// Cases describe the harness's runs, as in "33 numbers in blocks of 32". Its
	// arguments are a random seed and then the numbers in that text.
	Cases []string `yaml:"cases"`
	// SameOutput makes an answer that is run as it stands print what the
	// reference prints. A harness's output is always compared.
	SameOutput bool `yaml:"same_output"`
	// Advice follows the message of a failure.
	Advice string `yaml:"advice"`
	// Catches are wrong answers that must fail this criterion.
	Catches []WrongAnswer `yaml:"catches" json:"-"`
}

// WrongAnswer is the solution with one piece of text replaced.
type WrongAnswer struct {
	Name    string `yaml:"name"`
	Replace string `yaml:"replace"`
	With    string `yaml:"with"`
}

func (w WrongAnswer) apply(solution string) string {
	return strings.Replace(solution, w.Replace, w.With, 1)
}

func (c Criterion) validate(solution string) error {
	if c.Title == "" {
		return errors.New("a criterion needs a title")
	}
	if (c.Harness == "") != (len(c.Cases) == 0) {
		return errors.New("a criterion has both a harness and cases, or neither")
	}
	for _, wrong := range c.Catches {
		if n := strings.Count(solution, wrong.Replace); n != 1 {
			return fmt.Errorf("the text that %q replaces must be in %s once, and is there %d times",
				wrong.Name, solutionFile, n)
		}
	}
	return nil
}
