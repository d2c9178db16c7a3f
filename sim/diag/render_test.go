package diag

import (
	"strings"
	"testing"
)

func at(file string, line, column, endColumn int) Place {
	return Place{File: file, Line: line, Column: column, EndLine: line, EndColumn: endColumn}
}

func TestRender(t *testing.T) {
	files := map[string]string{
		"a.cu":    "s[t] = in[t];\r\nout[t] = s[t + 1];\r\n" + strings.Repeat("\n", 7) + "f(a,\n  b);\n",
		"b.h":     "int s[64];",
		"cr.cu":   "a;\rb;\r\r\nc;\n",
		"wide.cu": "\ufeff\t/*线🙂*/\tx = y;\nputs(\"\x1b[2J\xff\"); z",
		"long.cu": strings.Repeat("a+", 500) + "oops" + strings.Repeat("+b", 500),
	}
	for _, c := range []struct {
		name string
		d    Diagnostic
		want string
	}{
		{"no place", Diagnostic{Help: "write one"}, "\nerror[compile]: bad\nhelp: write one\n"},
		{"no text", Diagnostic{Place: at("gone.cu", 1, 2, 3), Related: []Related{{at("gone.cu", 4, 1, 2), "from here"}}}, `
gone.cu:1:2: error[compile]: bad
gone.cu:4:1: note: from here
`},
		{"related places", Diagnostic{Place: at("a.cu", 2, 10, 18), Count: 3, Help: "wait", Related: []Related{
			{at("b.h", 1, 5, 6), "declared here"}, {at("a.cu", 1, 1, 5), "written here"}, {at("a.cu", 2, 1, 4), "kept here"},
		}}, `
a.cu:2:10: error[compile]: bad (3 times)
  1 | s[t] = in[t];
    | ---- written here
  2 | out[t] = s[t + 1];
    |          ^^^^^^^^
    | --- kept here
b.h:
  1 | int s[64];
    |     - declared here
help: wait
`},
		{"several lines", Diagnostic{Place: Place{"a.cu", 10, 2, 11, 5}}, `
a.cu:10:2: error[compile]: bad
  10 | f(a,
     |  ^^^
`},
		{"end of the file", Diagnostic{Place: at("a.cu", 12, 1, 1)}, `
a.cu:12:1: error[compile]: bad
  12 |
     | ^
`},
		{"mixed line ends", Diagnostic{Place: at("cr.cu", 2, 1, 2)}, `
cr.cu:2:1: error[compile]: bad
  2 | b;
    | ^
`},
		{"tabs and wide characters", Diagnostic{Place: at("wide.cu", 1, 15, 16)}, `
wide.cu:1:15: error[compile]: bad
  1 |     /*线🙂*/    x = y;
    |                     ^
`},
		{"control characters", Diagnostic{Place: at("wide.cu", 2, 16, 17), Help: "\a"}, `
wide.cu:2:16: error[compile]: bad
  2 | puts("�[2J�"); z
    |                ^
help: �
`},
		{"long line", Diagnostic{Place: at("long.cu", 1, 1001, 1005)}, `
long.cu:1:1001: error[compile]: bad
  1 | ...+` + strings.Repeat("a+", 18) + "oops" + strings.Repeat("+b", 36) + `+...
    | ` + strings.Repeat(" ", 40) + "^^^^\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.d.Severity, c.d.Kind, c.d.Message = Error, Compile, "bad"
			var got strings.Builder
			if err := Render(&got, c.d, func(file string) string { return files[file] }); err != nil {
				t.Fatal(err)
			}
			if "\n"+got.String() != c.want {
				t.Errorf("got\n%s\nwant%s", got.String(), c.want)
			}
		})
	}
}
