package judge

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/lessons/grade"
	"github.com/warpglass/warpglass/sim"
)

// recordFile is where check.h puts a run's inputs and results.
const recordFile = "check.record"

// shownValues is how many elements a Row has.
const shownValues = 6

type record struct {
	given, results []array
	// complaint is the first of the harness's requirements that did not hold.
	complaint string
	// ended is set if the harness ran to its end.
	ended bool
}

// array is an entry of a record.
type array struct {
	name string
	real bool
	// columns is 0 for a plain array, and negative for a single value.
	elementBytes, columns int
	// address is 0 unless it lasts to the end of the run.
	address uint64
	values  []float64
	// rubbish is what an output's elements start as.
	rubbish float64
}

// element is one of an array's.
type element struct {
	array
	index int
}

// readRecord takes as much as is well formed, since an answer can write to the file too.
func readRecord(report sim.Report) (r record) {
	data, _ := written(report, recordFile)
	for {
		head, rest, _ := bytes.Cut(data, []byte("\n"))
		if complaint, ok := strings.CutPrefix(string(head), "complaint "); ok {
			r.complaint, data = cmp.Or(r.complaint, fmt.Sprintf("%.300s", complaint)), rest
			continue
		}
		r.ended = string(head) == "end"
		var a array
		var role string
		var count int
		_, err := fmt.Sscan(string(head), &role, &a.real, &a.elementBytes, &count, &a.columns, &a.address)
		fields := strings.SplitN(string(head), " ", 7)
		if err != nil || len(fields) < 7 || count < 0 || count >= len(rest)/8 {
			return r
		}
		a.name, a.values = fields[6], make([]float64, count+1)
		for i := range a.values {
			a.values[i] = math.Float64frombits(binary.LittleEndian.Uint64(rest[8*i:]))
		}
		a.values, a.rubbish, data = a.values[:count], a.values[count], rest[8*(count+1):]
		if role == "given" {
			r.given = append(r.given, a)
		} else {
			r.results = append(r.results, a)
		}
	}
}

func (t trial) compareRecords(want, got record) (grade.Detail, *element) {
	for i, expected := range want.results {
		if i >= len(got.results) || got.results[i].name != expected.name {
			return grade.Detail{Message: fmt.Sprintf("The program ended before Check could look at %s.", expected.name), Rows: givenRows(want.given, nil)}, nil
		}
		actual := got.results[i]
		if len(actual.values) != len(expected.values) {
			return grade.Detail{
				Message: fmt.Sprintf("%s should have %d elements, but has %d.", expected.name, len(expected.values), len(actual.values)),
				Rows:    append(givenRows(want.given, nil), expected.row(grade.Expected, -1), actual.row(grade.Got, -1)),
			}, nil
		}
		first, count := t.differences(expected, actual)
		if count == 0 {
			continue
		}
		wrong := &element{actual, first}
		message := fmt.Sprintf("%s should be %s, but %s.", wrong, expected.text(first), wrong.state())
		if count > 1 {
			message = fmt.Sprintf("Of %d elements, %d are wrong. First, %s", len(actual.values), count, message)
		}
		return grade.Detail{Message: message, Rows: append(givenRows(want.given, wrong), expected.row(grade.Expected, first), actual.row(grade.Got, first))}, wrong
	}
	if !got.ended {
		return grade.Detail{Message: "The program ended before Check had finished with it."}, nil
	}
	return grade.Detail{}, nil
}

// differences finds the elements that are out of tolerance. A float is measured against the
// array's usual size if it is smaller, since a sum that nearly cancels keeps its terms' errors.
func (c Comparison) differences(want, got array) (first, count int) {
	tolerance, usual := 0.0, 0.0
	if c.Tolerance != nil {
		tolerance = *c.Tolerance
	} else if want.real {
		tolerance = DefaultTolerance
	}
	for _, value := range want.values {
		if size := math.Abs(value); size <= math.MaxFloat64 && value != want.rubbish {
			usual += size / float64(len(want.values))
		}
	}
	for i, value := range want.values {
		if !near(value, got.values[i], c.Absolute+float64(tolerance*max(math.Abs(value), usual))) {
			if count++; count == 1 {
				first = i
			}
		}
	}
	return first, count
}

func near(want, got, margin float64) bool {
	return want == got || math.IsNaN(want) && math.IsNaN(got) || !math.IsInf(want, 0) && math.Abs(got-want) <= margin
}

func (e element) String() string {
	switch {
	case e.columns < 0:
		return e.name
	case e.columns == 0:
		return fmt.Sprintf("%s[%d]", e.name, e.index)
	}
	return fmt.Sprintf("%s[%d] (row %d, column %d)", e.name, e.index, e.index/e.columns, e.index%e.columns)
}

func (e element) state() string {
	switch value := e.values[e.index]; {
	case e.isRubbish(e.index):
		return "still holds the rubbish that it started with"
	case e.elementBytes > 2 && math.Abs(value/e.rubbish-1) < 0.01:
		return fmt.Sprintf("is %s: it started as rubbish, as fresh memory may, and not as 0", e.text(e.index))
	}
	return "is " + e.text(e.index)
}

// isRubbish is never sure of a single byte, for which any value is likely.
func (a array) isRubbish(i int) bool { return a.elementBytes > 1 && a.values[i] == a.rubbish }

func (a array) text(i int) string {
	switch value := a.values[i]; {
	case a.isRubbish(i):
		return "untouched"
	case !a.real || value == math.Trunc(value) && math.Abs(value) < 1e12:
		return strconv.FormatFloat(a.values[i], 'f', 0, 64)
	case a.elementBytes > 4:
		return strconv.FormatFloat(a.values[i], 'g', -1, 64)
	}
	return strconv.FormatFloat(a.values[i], 'g', -1, 32)
}

// row shows the elements around an index, or the first ones if that is negative.
func (a array) row(role grade.Role, marked int) grade.Row {
	row := grade.Row{Name: a.name, Role: role, First: max(0, min(marked-2, len(a.values)-shownValues)), Values: []string{}}
	if a.columns >= 0 {
		row.Length = len(a.values)
	}
	if marked >= 0 {
		row.Marked = &marked
	}
	for i := row.First; i < min(row.First+shownValues, len(a.values)); i++ {
		row.Values = append(row.Values, a.text(i))
	}
	return row
}

// givenRows shows each input that has the shape of the wrong array at the same place as that.
func givenRows(given []array, wrong *element) (rows []grade.Row) {
	for _, a := range given {
		marked := -1
		if wrong != nil && len(a.values) == len(wrong.values) && a.columns == wrong.columns && a.columns >= 0 {
			marked = wrong.index
		}
		rows = append(rows, a.row(grade.Given, marked))
	}
	return rows
}

// inputRows show what a whole program was given.
func (t trial) inputRows() (rows []grade.Row) {
	add := func(name, text string) {
		if text = strings.TrimSpace(text); text != "" && t.Harness == "" {
			rows = append(rows, grade.Row{Name: name, Role: grade.Given, Values: []string{shorten(text)}})
		}
	}
	add("arguments", strings.Join(t.Input.Args, " "))
	add("stdin", t.Input.Stdin)
	for _, file := range t.Input.Files {
		if isText(file.Data) {
			add(file.Name, string(file.Data))
		} else {
			add(file.Name, fmt.Sprintf("%d bytes", len(file.Data)))
		}
	}
	return rows
}
