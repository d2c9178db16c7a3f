// Package source holds source files and stretches of them. It is the one place
// where byte offsets become the lines and columns that people see.
package source

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/warpglass/warpglass/internal/lineend"
	"github.com/warpglass/warpglass/sim/diag"
)

// File is a source file. It never changes, so runs can share bundled ones.
type File struct {
	Name string
	Text string
	// Bundled marks our own headers, whose lines are never shown to the learner.
	Bundled bool
	lines   []int32 // the offset at which each line starts
	// plain is how many bytes at the start are ASCII. There a column needs no counting, however long its line.
	plain int32
}

// NewFile indexes the lines of text.
func NewFile(name, text string, bundled bool) *File {
	text = lineend.Mark(text)
	f := &File{Name: name, Text: text, Bundled: bundled, lines: []int32{0}}
	for int(f.plain) < len(text) && text[f.plain] < utf8.RuneSelf {
		f.plain++
	}
	for at := 0; ; {
		n := strings.IndexByte(text[at:], '\n')
		if n < 0 {
			return f
		}
		at += n + 1
		f.lines = append(f.lines, int32(at))
	}
}

// Line is the number, from 1, of the line that holds a byte offset.
func (f *File) Line(offset int32) int {
	return sort.Search(len(f.lines), func(i int) bool { return f.lines[i] > offset })
}

func (f *File) position(offset int32) (line, column int) {
	line = f.Line(offset)
	start := f.lines[line-1]
	counted := max(start, min(offset, f.plain))
	column = 1 + int(counted-start)
	for _, r := range f.Text[counted:offset] {
		column += utf16.RuneLen(r)
	}
	return line, column
}

// WholeLine is a line without its line break. It is empty if the file has no such line.
func (f *File) WholeLine(number int) Span {
	if number < 1 || number > len(f.lines) {
		return Span{File: f}
	}
	start, text := f.lines[number-1], f.Text
	if number < len(f.lines) {
		text = text[:f.lines[number]-1]
	}
	return Span{f, start, start + int32(len(strings.TrimRight(text[start:], "\r")))}
}

// Span undoes Span.Place.
func (f *File) Span(p diag.Place) Span {
	return Span{f, f.offset(p.Line, p.Column), f.offset(p.EndLine, p.EndColumn)}
}

func (f *File) offset(line, column int) int32 {
	whole := f.WholeLine(line)
	for i, r := range f.Text[whole.Start:whole.End] {
		if column -= utf16.RuneLen(r); column < 1 {
			return whole.Start + int32(i)
		}
	}
	return whole.End
}

// Span is the bytes from Start up to End of a file. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int32
}

// Visible reports whether the span lies in a file of the learner's.
func (s Span) Visible() bool { return s.File != nil && !s.File.Bundled }

// To is the least span that covers s and last, or s if they are in different files.
func (s Span) To(last Span) Span {
	if s.File == nil {
		return last
	}
	if s.File != last.File {
		return s
	}
	return Span{s.File, min(s.Start, last.Start), max(s.End, last.End)}
}

// Text is the source text of the span, on one line.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return strings.Join(strings.Fields(s.File.Text[s.Start:s.End]), " ")
}

// Line is the line on which the span starts, or 0 if it is nowhere.
func (s Span) Line() int {
	if s.File == nil {
		return 0
	}
	return s.File.Line(s.Start)
}

// Indent is the width of the white space that starts the span's line, with four columns to a tab.
func (s Span) Indent() (width int) {
	for _, c := range []byte(s.File.Text[s.File.lines[s.Line()-1]:]) {
		switch c {
		case ' ':
			width++
		case '\t':
			width += 4
		default:
			return width
		}
	}
	return width
}

// Place is the span as editors count.
func (s Span) Place() diag.Place {
	if s.File == nil {
		return diag.Place{}
	}
	p := diag.Place{File: s.File.Name}
	p.Line, p.Column = s.File.position(s.Start)
	p.EndLine, p.EndColumn = s.File.position(s.End)
	return p
}
