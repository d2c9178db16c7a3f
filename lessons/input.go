package lessons

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim"
)

// inputPlan is what a whole program is given.
type inputPlan struct {
	Args      []string `yaml:"args"`
	Stdin     string   `yaml:"stdin"`
	StdinFile string   `yaml:"stdin_file"`
	// Files are paths in the lesson's folder. "PATH as NAME" gives one another name in the run.
	Files []string `yaml:"files"`
}

func (f folder) loadInput(plan inputPlan) (sim.Input, error) {
	input := sim.Input{Args: plan.Args, Stdin: plan.Stdin}
	if plan.StdinFile != "" {
		data, err := f.readData(plan.StdinFile)
		if input.Stdin += string(data); err != nil {
			return input, err
		}
	}
	for _, line := range plan.Files {
		file, name, _ := strings.Cut(line, " as ")
		data, err := f.readData(file)
		if err != nil {
			return input, err
		}
		input.Files = append(input.Files, sim.DataFile{Name: slashed(cmp.Or(name, file)), Data: data})
	}
	return input, nil
}

// checkInputSize sees that a page can send an input with each Run: in base64 and beside the code, it must fit one message.
func checkInputSize(input sim.Input) error {
	size := len(input.Stdin)
	for _, file := range input.Files {
		size += len(file.Data)
	}
	if size > maxDataBytes {
		return fmt.Errorf("the input is over the limit of %d MiB in all", maxDataBytes>>20)
	}
	return nil
}
