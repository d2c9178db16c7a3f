package diag

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/mattn/go-runewidth"

	"github.com/warpglass/warpglass/internal/lineend"
)

const (
	tabWidth = 4
	// shownCells is the most of a source line that is shown, and leadCells the
	// most of that which comes before the mark in a line that is cut.
	shownCells, leadCells = 120, 40
	ellipsis              = "..."
)

// cells measures text the same way in every locale.
var cells = &runewidth.Condition{StrictEmojiNeutral: true}

// Render writes d for a terminal, with the source lines that it points at. text
// gives the contents of a file by name, or "" if they are not at hand.
//
//	shift.cu:7:12: error[race]: thread 31 reads s[32] with no barrier
//	  6 |   s[t] = in[t];
//	    |   ---- written here
//	  7 |   out[t] = s[(t + 1) % 64];
//	    |            ^^^^^^^^^^^^^^^
//	help: put __syncthreads() between lines 6 and 7
func Render(w io.Writer, d Diagnostic, text func(file string) string) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s%s[%s]: %s", d.prefix(), d.Severity, d.Kind, printable(d.Message))
	if d.Count > 1 {
		fmt.Fprintf(&out, " (%d times)", d.Count)
	}
	out.WriteByte('\n')

	marks := marksOf(d)
	gutter := len(strconv.Itoa(slices.MaxFunc(marks, func(a, b mark) int { return a.Line - b.Line }).Line))
	file, shown := d.File, ""
	for _, m := range marks {
		line, ok := sourceLine(m.Place, text)
		if !ok {
			if m.label != "" {
				fmt.Fprintf(&out, "%snote: %s\n", m.prefix(), printable(m.label))
			}
			continue
		}
		if m.File != file {
			file, shown = m.File, ""
			fmt.Fprintf(&out, "%s:\n", printable(file))
		}
		excerpt, indent, width := layOut(line, m.Place)
		if row := fmt.Sprintf("  %*d | %s", gutter, m.Line, excerpt); row != shown {
			shown = row
			fmt.Fprintln(&out, strings.TrimRight(row, " "))
		}
		underline := strings.Repeat(" ", indent) + strings.Repeat(m.stroke, width) + " " + printable(m.label)
		fmt.Fprintf(&out, "  %*s | %s\n", gutter, "", strings.TrimRight(underline, " "))
	}
	if d.Help != "" {
		fmt.Fprintf(&out, "help: %s\n", printable(d.Help))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// prefix is the file:line:column that editors and terminals make a link of.
func (p Place) prefix() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d: ", printable(p.File), p.Line, max(p.Column, 1))
}

// mark is a place to underline.
type mark struct {
	Place
	stroke, label string
}

// marksOf lists the places of d in reading order, those of its own file first.
func marksOf(d Diagnostic) []mark {
	marks := []mark{{d.Place, "^", ""}}
	for _, r := range d.Related {
		marks = append(marks, mark{r.Place, "-", r.Message})
	}
	fileOrder := func(m mark) string {
		if m.File == d.File {
			return ""
		}
		return "/" + m.File
	}
	slices.SortStableFunc(marks, func(a, b mark) int {
		return cmp.Or(cmp.Compare(fileOrder(a), fileOrder(b)), cmp.Compare(a.Line, b.Line))
	})
	return marks
}

func sourceLine(p Place, text func(file string) string) (line string, ok bool) {
	if p.Line < 1 {
		return "", false
	}
	source, n := lineend.Mark(text(p.File)), 0
	for line := range strings.SplitSeq(source, "\n") {
		if n++; n == p.Line {
			return strings.TrimRight(line, "\r"), source != ""
		}
	}
	return "", false
}

// layOut is the part of a line to show for a place, and the terminal cells
// before and under the place.
func layOut(line string, p Place) (excerpt string, indent, width int) {
	var before, inside, after strings.Builder
	column, cell := 1, 0
	for _, r := range line {
		part := &after
		if column < p.Column {
			part = &before
		} else if column < p.EndColumn || p.EndLine > p.Line {
			part = &inside
		}
		column += utf16.RuneLen(r)
		switch r {
		case '\ufeff':
		case '\t':
			part.WriteString(strings.Repeat(" ", tabWidth-cell%tabWidth))
			cell += tabWidth - cell%tabWidth
		default:
			part.WriteRune(visible(r))
			cell += cells.RuneWidth(visible(r))
		}
	}
	lead := before.String()
	if indent = cells.StringWidth(lead); cell > shownCells && indent > leadCells {
		lead = cells.TruncateLeft(lead, indent-leadCells+len(ellipsis), ellipsis)
		indent = cells.StringWidth(lead)
	}
	excerpt = cells.Truncate(lead+inside.String()+after.String(), shownCells, ellipsis)
	return excerpt, indent, max(1, min(cells.StringWidth(inside.String()), shownCells-indent))
}

// visible replaces what could move the cursor, restyle a terminal or reorder a line.
func visible(r rune) rune {
	if unicode.IsGraphic(r) {
		return r
	}
	return unicode.ReplacementChar
}

func printable(text string) string { return strings.Map(visible, text) }
