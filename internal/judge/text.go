package judge

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/warpglass/warpglass/sim"
)

// printsAsReference is also true of a run of the author's that expects nothing, which any program would pass.
func (t trial) printsAsReference() bool {
	isRun := t.Harness == "" && len(t.Cases) > 0
	return t.Output == nil && (t.SameOutput || isRun && len(t.Writes) == 0)
}

func (t trial) compareOutput(want, got sim.Report) string {
	switch {
	case t.Output != nil:
		return t.CompareText(*t.Output, got.Stdout)
	case t.printsAsReference():
		return t.CompareText(want.Stdout, got.Stdout)
	}
	return ""
}

func written(report sim.Report, name string) ([]byte, bool) {
	for _, file := range report.Files {
		if file.Name == name {
			return file.Data, file.Data != nil
		}
	}
	return nil, false
}

// lacks says what a reference's run leaves nothing to compare with.
func (t trial) lacks(want sim.Report) string {
	for _, file := range t.Writes {
		if _, ok := written(want, file.Name); !ok && file.Data == nil {
			return "It does not write " + file.Name + "."
		}
	}
	if t.Harness != "" && !readRecord(want).ended {
		return "The harness left no results. It must run to its end, and its arrays may have a million elements in all."
	}
	return ""
}

func (t trial) compareFiles(want, got sim.Report) string {
	for _, file := range t.Writes {
		expected := file.Data
		if expected == nil {
			expected, _ = written(want, file.Name)
		}
		actual, ok := written(got, file.Name)
		switch {
		case !ok:
			return fmt.Sprintf("The program did not write %s.", file.Name)
		case isText(expected):
			if difference := t.CompareText(string(expected), string(actual)); difference != "" {
				return fmt.Sprintf("In %s: %s", file.Name, difference)
			}
		case len(actual) != len(expected):
			return fmt.Sprintf("%s should have %d bytes, but has %d.", file.Name, len(expected), len(actual))
		default:
			for i := range expected {
				if !near(float64(expected[i]), float64(actual[i]), t.Absolute) {
					return fmt.Sprintf("Byte %d of %s should be %d, but is %d.", i, file.Name, expected[i], actual[i])
				}
			}
		}
	}
	return ""
}

func isText(data []byte) bool { return utf8.Valid(data) && !bytes.Contains(data, []byte{0}) }

// CompareText says how one text differs from the expected one, or gives "". Blank
// lines and the width of spaces do not count.
func (c Comparison) CompareText(want, got string) string {
	wanted, printed := c.lines(want), c.lines(got)
	if c.AnyOrder {
		wanted, printed = c.unpaired(wanted, printed)
	}
	for i, line := range wanted {
		if i == len(printed) {
			return fmt.Sprintf("Expected “%s”, which was never printed.", shorten(line))
		}
		if !c.sameLine(line, printed[i]) {
			return c.contrast(line, printed[i])
		}
	}
	if len(printed) > len(wanted) {
		return fmt.Sprintf("Got a line too many: “%s”.", shorten(printed[len(wanted)]))
	}
	return ""
}

// contrast quotes two lines, or of long ones the first words that differ.
func (c Comparison) contrast(want, got string) string {
	wanted, printed := strings.Fields(want), strings.Fields(got)
	if max(len(want), len(got)) > longestQuote {
		for i := range min(len(wanted), len(printed)) {
			if !c.sameLine(wanted[i], printed[i]) {
				return fmt.Sprintf("Word %d of the line that starts “%.30s” should be “%s”, but is “%s”.", i+1, want, shorten(wanted[i]), shorten(printed[i]))
			}
		}
		return fmt.Sprintf("The line that starts “%.30s” should have %d words, but has %d.", want, len(wanted), len(printed))
	}
	return fmt.Sprintf("Expected “%s” but got “%s”.", want, got)
}

const longestQuote = 120

func shorten(text string) string {
	if short := fmt.Sprintf("%.*s", longestQuote, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

func (c Comparison) lines(text string) (all []string) {
	ignored, err := regexp.Compile(c.Ignore)
	for line := range strings.Lines(text) {
		line = strings.Join(strings.Fields(line), " ")
		if line != "" && (c.Ignore == "" || err != nil || !ignored.MatchString(line)) {
			all = append(all, line)
		}
	}
	return all
}

// unpaired takes out the lines that match one on the other side.
func (c Comparison) unpaired(wanted, printed []string) (missing, extra []string) {
	if missing, extra = without(wanted, printed), without(printed, wanted); !c.isLoose() {
		return missing, extra
	}
	for len(missing) > 0 {
		i := slices.IndexFunc(extra, func(line string) bool { return c.sameLine(missing[0], line) })
		if i < 0 {
			break
		}
		missing, extra = missing[1:], slices.Delete(extra, i, i+1)
	}
	return missing, extra
}

func without(lines, others []string) (left []string) {
	count := map[string]int{}
	for _, line := range others {
		count[line]++
	}
	for _, line := range lines {
		if count[line]--; count[line] < 0 {
			left = append(left, line)
		}
	}
	return left
}

func (c Comparison) isLoose() bool { return c.Tolerance != nil || c.Absolute > 0 }

var printedNumber = regexp.MustCompile(`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`)

func (c Comparison) sameLine(want, got string) bool {
	if want == got || !c.isLoose() {
		return want == got
	}
	tolerance := 0.0
	if c.Tolerance != nil {
		tolerance = *c.Tolerance
	}
	return slices.Equal(printedNumber.Split(want, -1), printedNumber.Split(got, -1)) &&
		slices.EqualFunc(printedNumber.FindAllString(want, -1), printedNumber.FindAllString(got, -1), func(a, b string) bool {
			x, _ := strconv.ParseFloat(a, 64) // too large a number reads as infinity
			y, _ := strconv.ParseFloat(b, 64)
			return near(x, y, c.Absolute+float64(tolerance*math.Abs(x)))
		})
}
