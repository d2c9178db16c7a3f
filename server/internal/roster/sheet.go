package roster

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/warpglass/warpglass/internal/plaintext"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// sheet is what a roster file says.
type sheet struct {
	Entries []store.Member
	// Used are the headings of the columns that were read, and Skipped says which lines were left out, and why.
	Used, Skipped []string
}

type row struct {
	line  int
	cells []string
}

// textGuard is how a spreadsheet is told that a cell is text: ="007", or an apostrophe before a digit or a formula's first sign.
var textGuard = regexp.MustCompile(`^="(.*)"$|^'([-+=@0-9].*)$`)

// unseen comes along when a cell is pasted from a web page.
var unseen = strings.NewReplacer("\u200b", "", "\u200e", "", "\ufeff", "")

func (r row) cell(i int) string {
	if i >= len(r.cells) {
		return ""
	}
	cell := strings.Join(strings.Fields(norm.NFC.String(unseen.Replace(r.cells[i]))), " ")
	return textGuard.ReplaceAllString(cell, "$1$2")
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// rowsAboveHeader is how far down a file its header may be.
const rowsAboveHeader = 30

// readSheet reads all of a file, or refuses it with the line of each mistake.
func readSheet(file []byte) (sheet, error) {
	text := plaintext.AsOnUnix(file)
	if before, _, found := bytes.Cut(text, []byte{0}); found {
		return sheet{}, site.Invalid("This is not plain text: line %d has a NUL character. Open it in your spreadsheet, save it as CSV, and import that.",
			1+bytes.Count(before, []byte("\n")))
	}
	var separator rune
	var header, best int
	for _, tried := range ",;\t|" {
		top, _ := readRows(text, tried, true, rowsAboveHeader) // a mistake is reported once the separator is known
		for i, r := range top {
			if score := columnsOf(r.cells).score(); score > best {
				separator, header, best = tried, i, score
			}
		}
	}
	if best == 0 {
		return sheet{}, site.Invalid("The file has no header row with a column of names. Head its columns Name (or First name and Last name), Student id, Email and Section. Only the name is needed.")
	}
	most := header + 1 + store.MostMembers
	// Lenient reading would let a quote that is never closed swallow the rest of the file.
	rows, err := readRows(text, separator, false, most+1)
	if errors.Is(err, csv.ErrBareQuote) {
		rows, err = readRows(text, separator, true, most+1)
	}
	if broken, ok := errors.AsType[*csv.ParseError](err); ok {
		return sheet{}, site.Invalid("Line %d has a quotation mark that is not closed at the end of its cell.", broken.StartLine)
	}
	if len(rows) > most {
		return sheet{}, site.ErrFull
	}
	return entriesOf(rows[header], rows[header+1:])
}

// readRows reads up to most rows that are not blank.
func readRows(text []byte, separator rune, lenient bool, most int) (rows []row, err error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, lenient, separator != '\t'
	for len(rows) < most {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		if line, _ := reader.FieldPos(0); !isBlank(cells) {
			rows = append(rows, row{line, cells})
		}
	}
	return rows, nil
}

var (
	// Canvas adds rows to a gradebook, and a report may have a foot.
	canvasRow = regexp.MustCompile(`(?i)^(points possible|student, test|test student)$`)
	foot      = regexp.MustCompile(`(?i)^((grand )?totals?|generated|exported|printed)\b|^#`)
	staffRole = regexp.MustCompile(`(?i)teacher|instructor|assistant|designer|observer|manager|^ta(enrollment)?$`)
	rounded   = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
	// wholeNumber is an id that has been through a column of decimals.
	wholeNumber = regexp.MustCompile(`^(\d+)[.,]00?$`)
)

func entriesOf(header row, rows []row) (s sheet, err error) {
	c := columnsOf(header.cells).withoutEmpty(rows)
	for _, places := range c {
		if len(places) > 0 {
			s.Used = append(s.Used, header.cell(places[0]))
		}
	}
	var mistakes []string
	type place struct{ entry, line int }
	seen := map[string]place{}
	for _, r := range rows {
		if len(header.cells) == 1 { // with one column, a comma needs no quotes
			r.cells = []string{strings.Join(r.cells, ", ")}
		}
		m := store.Member{
			Role: store.Learner, Name: c.nameOf(r), StudentID: wholeNumber.ReplaceAllString(c.of(r, studentID), "$1"),
			Email: strings.TrimPrefix(c.of(r, email), "mailto:"), Section: c.of(r, section),
		}
		why := ""
		switch label := cmp.Or(m.Name, r.cell(0)); {
		case slices.Equal(r.cells, header.cells):
			why = "the header again"
		case canvasRow.MatchString(label), foot.MatchString(label) && m.StudentID == "" && m.Email == "":
			why = fmt.Sprintf("%.40q is not a person", label)
		case staffRole.MatchString(c.of(r, role)):
			why = fmt.Sprintf("%.40s has the role %.40s", m.Name, c.of(r, role))
		case !store.IsName(m.Name) && m.StudentID == "" && m.Email == "":
			why = "it names nobody"
		}
		if why != "" {
			s.Skipped = append(s.Skipped, fmt.Sprintf("line %d: %s", r.line, why))
			continue
		}
		key := strings.ToUpper(cmp.Or(m.StudentID, m.Email))
		first, repeated := seen[key]
		mistake := mistakeIn(m, r, header)
		switch {
		case mistake != "":
			mistakes = append(mistakes, fmt.Sprintf("Line %d %s.", r.line, mistake))
		case !repeated || key == "":
			seen[key] = place{len(s.Entries), r.line}
			s.Entries = append(s.Entries, m)
		case store.NameKey(s.Entries[first.entry].Name) != store.NameKey(m.Name):
			mistakes = append(mistakes, fmt.Sprintf("Lines %d and %d give %s to two people: %s and %s.", first.line, r.line, cmp.Or(m.StudentID, m.Email), s.Entries[first.entry].Name, m.Name))
		default:
			s.Skipped = append(s.Skipped, fmt.Sprintf("line %d: %s is on line %d already", r.line, m.Name, first.line))
		}
	}
	const mostShown = 8
	switch {
	case len(mistakes) > mostShown:
		mistakes = append(mistakes[:mostShown], fmt.Sprintf("There are %d more mistakes.", len(mistakes)-mostShown))
	case len(mistakes) == 0 && len(s.Entries) == 0:
		mistakes = []string{fmt.Sprintf("The file has a header on line %d, and no learners under it.", header.line)}
	}
	if len(mistakes) > 0 {
		return sheet{}, site.Invalid("Nothing was imported.\n%s", strings.Join(mistakes, "\n"))
	}
	return s, nil
}

// mistakeIn ends a sentence that starts with a line's number, if anything is wrong there.
func mistakeIn(m store.Member, r, header row) string {
	switch {
	case len(r.cells) > len(header.cells) && !isBlank(r.cells[len(header.cells):]):
		return "has more cells than the header. A name with a comma in it needs quotation marks"
	case m.Name == "":
		return "has no name"
	case rounded.MatchString(m.StudentID):
		return "has the student id " + m.StudentID + ", which a spreadsheet has rounded. Format the column as text, and save it again"
	case utf8.RuneCountInString(m.Name) > store.LongestName:
		return fmt.Sprintf("has a name of more than %d characters", store.LongestName)
	case utf8.RuneCountInString(m.StudentID) > store.LongestIdentifier, utf8.RuneCountInString(m.Email) > store.LongestIdentifier:
		return fmt.Sprintf("has an id or an address of more than %d characters", store.LongestIdentifier)
	case utf8.RuneCountInString(m.Section) > longestSection:
		return fmt.Sprintf("has a section of more than %d characters", longestSection)
	}
	return ""
}
