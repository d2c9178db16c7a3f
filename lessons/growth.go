package lessons

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// These bound the markdown that takes far more memory than its text. A short row
// gets a cell for every column, and each use of a picture or a link's address is a copy.
const (
	maxTableCells = 10_000
	maxPageBytes  = 32 << 20
)

// tableScreen sees each paragraph before goldmark makes a table of it, and counts the page's cells.
type tableScreen struct {
	w     *writer
	cells int
}

func (s *tableScreen) Transform(paragraph *ast.Paragraph, _ text.Reader, _ parser.Context) {
	lines, cells := paragraph.Lines(), 0
	for i := 1; i < lines.Len(); i++ {
		line := lines.At(i)
		// The rows are the header above this line, and all that are below it.
		cells = max(cells, columnsOf(line.Value(s.w.source))*(lines.Len()-i))
	}
	if s.cells+cells > maxTableCells {
		s.w.refuse(paragraph, fmt.Errorf("the page's tables have more than the limit of %d cells", maxTableCells))
		lines.SetSliced(0, 1)
		return
	}
	s.cells += cells
}

// columnsOf counts those of the line of dashes under a table's header, and is 0 for any other line.
func columnsOf(line []byte) (columns int) {
	if len(bytes.Trim(line, "-:| \t\n\v\f\r")) > 0 {
		return 0
	}
	for column := range bytes.SplitSeq(line, []byte("|")) {
		if bytes.ContainsRune(column, '-') {
			columns++
		}
	}
	return columns
}

// withinSize renders a node, unless the page is already too large. It reports that once.
func (w *writer) withinSize(node ast.Node, render func(ast.Node) (string, error)) (string, error) {
	before := w.bytes
	if before > maxPageBytes {
		return "", nil
	}
	rendered, err := render(node)
	if w.bytes > maxPageBytes { // a node inside it has been refused
		return "", err
	}
	if w.bytes = before + len(rendered); w.bytes > maxPageBytes {
		return "", fmt.Errorf("the page grows past the limit of %d MiB, in which each use of a picture or a link counts", maxPageBytes>>20)
	}
	return rendered, err
}
