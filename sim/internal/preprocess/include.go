package preprocess

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// includeCost is charged in tokens for finding a file, even an empty one.
const includeCost = 50

// input is a file that is being read.
type input struct {
	*scannedFile
	next       int // the index of the next item
	includedAt source.Span
	conditions []condition // the open #if groups, innermost last
	// name and lineShift are what __FILE__ and __LINE__ report; #line sets them.
	name      string
	lineShift int
}

func (p *preprocessor) input() *input { return p.inputs[len(p.inputs)-1] }

// bundledScans holds the latest *scannedFile of each bundled name, for all runs.
var bundledScans sync.Map

func scanBundled(file *source.File) *scannedFile {
	cached, _ := bundledScans.Load(file.Name)
	f, ok := cached.(*scannedFile)
	if !ok || f.file != file {
		f = scan(file)
		bundledScans.Store(file.Name, f)
	}
	return f
}

func (p *preprocessor) scanLocal(file *source.File) *scannedFile {
	start := source.Span{File: file}
	if len(file.Text) > maxSourceBytes {
		p.failAs(diag.Limit, start, "compute large data in the program, rather than listing it in the source",
			"%s is larger than the limit of %d MiB for a source file", file.Name, maxSourceBytes>>20)
	}
	if head := file.Text[:min(len(file.Text), 2)]; head == "\xff\xfe" || head == "\xfe\xff" || strings.Contains(head, "\x00") {
		p.fail(start, "save it again with the encoding UTF-8", "%s is saved as UTF-16, or is not text", file.Name)
	}
	return scan(file)
}

// open makes file the next to be read. One of ours is read at once.
func (p *preprocessor) open(file *source.File, at source.Span) {
	if len(p.inputs) > MaxDepth {
		p.failAs(diag.Limit, at, "if a header can include itself, start it with #pragma once",
			"includes nest deeper than the limit of %d", MaxDepth)
	}
	f := p.scanned[file]
	if f == nil {
		if file.Bundled {
			f = scanBundled(file)
		} else {
			f = p.scanLocal(file)
		}
		p.scanned[file] = f
	}
	p.inputs = append(p.inputs, &input{scannedFile: f, includedAt: at, name: file.Name})
	if file.Bundled {
		p.readBundled()
	}
}

// read is the next token of the open files, once the directives before it are
// obeyed. While a macro's arguments are read, the end of a file is the end.
// In one of our headers, so is the end of a stretch.
func (p *preprocessor) read(inArguments bool) item {
	for len(p.inputs) > 0 {
		in := p.input()
		ended := in.next == len(in.items)
		if ended && inArguments || in.file.Bundled && (ended || in.atInclude()) {
			break
		}
		if ended {
			p.close(in)
			continue
		}
		it := &in.items[in.next]
		if it.startsLine && it.is("#") {
			p.directive(in)
			continue
		}
		in.next++
		p.spend(it.cost(), it.Span)
		return *it
	}
	return item{}
}

func (p *preprocessor) close(in *input) {
	if in.openComment.File != nil {
		p.fail(in.openComment, "end it with */", "this comment is never closed")
	}
	if n := len(in.conditions); n > 0 {
		p.fail(in.conditions[n-1].span, "add #endif after the lines that it governs", "this %s has no #endif",
			in.conditions[n-1].span.Text())
	}
	p.inputs = p.inputs[:len(p.inputs)-1]
}

// header is the operand of #include or __has_include.
type header struct {
	name   string
	quoted bool
	span   source.Span
}

// header = string | "<" {token} ">"
func (p *preprocessor) header(items []item, at source.Span) header {
	const help = `write #include <stdio.h> for a library's header, or #include "mine.h" for your own`
	if len(items) > 0 && items[0].Kind == token.Word {
		items = p.expandAll(items, at)
	}
	if len(items) == 0 {
		p.fail(at, help, "the name of a header is missing")
	}
	first := items[0]
	h := header{span: first.Span}
	switch end := slices.IndexFunc(items, func(it item) bool { return it.is(">") }); {
	case first.Kind == token.String && first.Text[0] == '"':
		h.name, h.quoted = first.Text[1:len(first.Text)-1], true
	case first.Kind == stray:
		p.failStray(first)
	case !first.is("<"):
		p.fail(spanOf(items), help, "the name of a header goes between < and >, or in double quotes")
	case end < 0:
		p.fail(spanOf(items), help, "the > after the header's name is missing")
	default:
		h.name, h.span = spell(items[1:end]), spanOf(items[:end+1])
	}
	h.name = path.Clean(strings.ReplaceAll(h.name, `\`, "/"))
	return h
}

func (p *preprocessor) include(items []item, at source.Span) {
	h := p.header(items, at)
	p.spend(includeCost, h.span)
	file, ok := p.find(h)
	if !ok {
		p.failMissing(h)
	}
	if !p.once[onceKey(file)] {
		p.open(file, h.span)
	}
}

func onceKey(file *source.File) string {
	if file.Bundled {
		return "<" + file.Name
	}
	return file.Name
}

func lookUp[T any](find func(string) (T, bool), name string) (found T, ok bool) {
	if find == nil {
		return found, false
	}
	return find(name)
}

// find searches as nvcc does: beside the including file if the name is quoted,
// then in the folders of -I, then among our headers. Ours see only each other.
func (p *preprocessor) find(h header) (*source.File, bool) {
	from := p.input().file
	if path.IsAbs(h.name) {
		return nil, false
	}
	find, folders := p.local, p.config.Folders
	if from.Bundled {
		find, folders = p.config.Bundled, nil
	}
	if h.quoted {
		folders = append([]string{path.Dir(from.Name)}, folders...)
	}
	for _, folder := range folders {
		if file, ok := lookUp(find, path.Join(folder, h.name)); ok {
			return file, true
		}
	}
	ours, bundled := lookUp(p.config.Bundled, h.name)
	if from.Bundled || bundled && !isHelper(h.name) {
		return ours, bundled
	}
	if own, ok := lookUp(p.config.Elsewhere, h.name); ok {
		return own, true
	}
	return ours, bundled
}

// isHelper reports whether a bundled header only stands in for one that courses hand out.
func isHelper(name string) bool { return name == "wb.h" || strings.HasPrefix(name, "helper_") }

func (p *preprocessor) local(name string) (*source.File, bool) {
	if name == path.Clean(p.main.Name) {
		return p.main, true
	}
	return lookUp(p.config.Local, name)
}

// IsLackedHeader reports whether an error is that of a real header that we do not have.
func IsLackedHeader(d diag.Diagnostic) bool {
	return d.Kind == diag.Unsupported && strings.HasPrefix(d.Message, "<")
}

func (p *preprocessor) failMissing(h header) {
	if feature, ok := lookUp(p.config.Lacked, h.name); ok {
		p.failAs(diag.Unsupported, h.span, "", "<%s> (%s) is not supported here", h.name, feature)
	}
	help := "if it is a header of your own, add it to the program, or name its folder with -I"
	if path.IsAbs(h.name) {
		help = "write its path from this file's folder, not from the root of the disk"
	}
	for _, near := range nearNames(h.name) {
		_, found := p.find(header{name: near, quoted: h.quoted})
		if _, lacked := lookUp(p.config.Lacked, near); found || lacked {
			help = fmt.Sprintf("did you mean %s?", near)
			break
		}
	}
	p.fail(h.span, help, "there is no header named %s", h.name)
}

// nearNames are the names that one slip would turn into name, likeliest first.
// Headers can be looked up but not listed, so these are tried in turn.
func nearNames(name string) []string {
	const longest, alphabet = 64, "abcdefghijklmnopqrstuvwxyz_."
	if len(name) > longest {
		return nil
	}
	name = strings.ToLower(strings.TrimSpace(name))
	near := []string{name, name + ".h", strings.TrimSuffix(name, ".h"), path.Base(name)}
	for i := range len(name) {
		near = append(near, name[:i]+name[i+1:])
		if i > 0 {
			near = append(near, name[:i-1]+name[i:i+1]+name[i-1:i]+name[i+1:])
		}
	}
	for i := range len(name) + 1 {
		for _, c := range alphabet {
			near = append(near, name[:i]+string(c)+name[i:], name[:i]+string(c)+name[min(i+1, len(name)):])
		}
	}
	return near
}
