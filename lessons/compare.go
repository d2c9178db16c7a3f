package lessons

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim"
)

// compareOutput says how got's output differs from want's, or gives nil. A
// stream on which the reference prints nothing is ignored, so a harness that
// reports on stderr leaves the learner free to debug with printf.
func compareOutput(want, got sim.Report) *failure {
	return cmp.Or(compareLines(want.Stderr, got.Stderr), compareLines(want.Stdout, got.Stdout))
}

// compareLines ignores the order of lines, which a GPU does not promise, and the width of spaces.
func compareLines(want, got string) *failure {
	if want == "" {
		return nil
	}
	wanted, printed := lines(want), lines(got)
	missing, isMissing := firstUnmatched(wanted, printed)
	extra, isExtra := firstUnmatched(printed, wanted)
	switch {
	case isMissing && isExtra:
		return &failure{message: fmt.Sprintf("Expected “%s” but got “%.120s”.", missing, extra)}
	case isMissing:
		return &failure{message: fmt.Sprintf("Expected “%s”, which was never printed.", missing)}
	case isExtra:
		return &failure{message: fmt.Sprintf("Got a line too many: “%.120s”.", extra)}
	}
	return nil
}

func lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			all = append(all, strings.Join(words, " "))
		}
	}
	return all
}

// firstUnmatched pairs lines off with equal ones among others, and gives the first left over.
func firstUnmatched(lines, others []string) (string, bool) {
	unpaired := map[string]int{}
	for _, line := range others {
		unpaired[line]++
	}
	for _, line := range lines {
		if unpaired[line] == 0 {
			return line, true
		}
		unpaired[line]--
	}
	return "", false
}
