package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var objection = regexp.MustCompile(`SUMMARY: [1-9]`)

// recordSanitizers sets the program's row of sanitizer.tsv: the tools that
// object to it, and the lines that they name.
func recordSanitizers(p program) error {
	var tools, lines []string
	place := regexp.MustCompile(regexp.QuoteMeta(filepath.Base(p.source)) + `:(\d+)`)
	for _, tool := range [][]string{{"memcheck", "--leak-check", "full"}, {"racecheck"}, {"initcheck"}, {"synccheck"}} {
		report, _, err := call("compute-sanitizer", slices.Concat([]string{"--tool"}, tool, []string{p.binary})...)
		if err != nil {
			return err
		}
		if objection.Match(report) {
			tools = append(tools, tool[0])
			for _, found := range place.FindAllSubmatch(report, -1) {
				lines = append(lines, string(found[1]))
			}
		}
	}
	slices.SortFunc(lines, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	list := func(items []string) string { return cmp.Or(strings.Join(slices.Compact(items), ","), "-") }
	name := filepath.Base(p.beside(""))
	return setRow(filepath.Join(filepath.Dir(p.source), "sanitizer.tsv"), name, fmt.Sprintf("%s\t%s\t%s\n", name, list(tools), list(lines)))
}

func setRow(table, name, row string) error {
	const heading = "program\ttools\tlines\n"
	old, err := os.ReadFile(table)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	rows := []string{row}
	for line := range strings.Lines(strings.TrimPrefix(string(old), heading)) {
		if !strings.HasPrefix(line, name+"\t") {
			rows = append(rows, line)
		}
	}
	slices.Sort(rows)
	return write(table, []byte(heading+strings.Join(rows, "")))
}
