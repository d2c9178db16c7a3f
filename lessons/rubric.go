package lessons

import "errors"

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
	// MinBarriers is how many barriers the first block of the first launch must pass.
	MinBarriers int `yaml:"min_barriers"`
	// Independent has it judged even after an earlier criterion has failed.
	Independent bool `yaml:"independent"`
	// Advice follows the message of a failure.
	Advice string `yaml:"advice"`
}

func (c Criterion) validate() error {
	switch {
	case c.Title == "":
		return errors.New("a criterion needs a title")
	case (c.Harness == "") != (len(c.Cases) == 0):
		return errors.New("a criterion has both a harness and cases, or neither")
	}
	return nil
}

func (f folder) loadRubric(solution string) (Rubric, error) {
	rubric := Rubric{Harnesses: map[string]string{}, Reference: solution}
	var err error
	rubric.Criteria, err = loadList(f, rubricFile, func(c Criterion) error {
		err := c.validate()
		if err == nil && c.Harness != "" {
			rubric.Harnesses[c.Harness], err = f.read(c.Harness)
		}
		return err
	})
	return rubric, err
}
