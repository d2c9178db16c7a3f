// Package preprocess turns a source file and the files that it includes into
// the tokens that the parser reads, as the preprocessor behind nvcc does. Every
// token keeps a span in the text that a reader would point at. Any input ends
// soon, with tokens or with exactly one error.
//
// It departs from the standard in one way. Our headers use plain names such as
// n and min, so their tokens never expand a learner's macro, except in #if.
package preprocess

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// The limits on one source file and all that it includes.
const (
	// maxSourceBytes is the size of the largest file.
	maxSourceBytes = 2 << 20
	// maxTokens counts the tokens read from files and those made by macros.
	maxTokens = 3_000_000
	// MaxDepth is how deep includes, macro arguments and #if expressions nest.
	MaxDepth = 200

	maxWarnings = 20
	// usualMacros is about how many the prelude and a few more headers define.
	usualMacros = 800
	// bytesPerToken makes long tokens count as several, so that maxTokens bounds text too.
	bytesPerToken = 16
)

// Config says where headers come from. Any function may be nil.
type Config struct {
	// Prelude names a bundled header to read before the main file, or is empty.
	Prelude string
	// Forced are files of the learner's to read between the prelude and the main file.
	Forced []*source.File
	// Local finds the run's own files, by cleaned path.
	Local func(path string) (*source.File, bool)
	// Folders are searched through Local, as -I asks.
	Folders []string
	// Elsewhere is asked last, for a name as #include spells it.
	Elsewhere func(name string) (*source.File, bool)
	// Bundled finds our headers. Each is scanned once if it is always the same *File.
	Bundled func(name string) (*source.File, bool)
	// Lacked names the feature behind a real header that we do not have.
	Lacked func(name string) (feature string, ok bool)
	// Defines are further predefined macros, such as __CUDA_ARCH__.
	Defines map[string]string
}

type preprocessor struct {
	config Config
	main   *source.File

	macros  map[string]binding
	pushed  map[string][]*macro // by #pragma push_macro
	once    map[string]bool     // the files that said #pragma once
	counter int                 // the next __COUNTER__

	pack       uint64
	savedPacks []savedPack

	spent int
	text  Text
	out   []token.Token // of the stretch that is being read
	// recorder is set while that stretch is a bundled header's.
	recorder *recorder

	inputs  []*input // the open files, innermost last
	frames  []frame  // the open macro expansions, innermost last
	scanned map[*source.File]*scannedFile
	// active are the macros whose expansions are being read. Their names are
	// hidden there, so no macro is entered twice at once, and expansion ends.
	active map[*macro]bool
	// inCondition is set while the line of an #if is expanded.
	inCondition bool
	// spacePending carries the space before a macro to the token that follows.
	spacePending bool

	depth       int
	diagnostics []diag.Diagnostic
}

// stop unwinds to Read after the first error.
type stop struct{}

// Run preprocesses main. The tokens end with an EOF at the end of main, and are
// nil if the last diagnostic is an error. Runs may be concurrent.
func Run(main *source.File, config Config) ([]token.Token, []diag.Diagnostic) {
	text, diagnostics := Read(main, config)
	return text.Tokens(), diagnostics
}

// Read is Run without the joining of stretches, which copies every token.
func Read(main *source.File, config Config) (text Text, diagnostics []diag.Diagnostic) {
	p := &preprocessor{
		config: config, main: main, macros: make(map[string]binding, usualMacros), pushed: map[string][]*macro{}, once: map[string]bool{},
		scanned: map[*source.File]*scannedFile{}, active: map[*macro]bool{},
	}
	defer func() {
		if r := recover(); r != nil && r != (stop{}) {
			panic(r)
		}
		diagnostics = p.diagnostics
	}()
	p.start()
	for _, file := range config.Forced {
		p.emitFile(file)
	}
	p.emitFile(main)
	end := int32(len(main.Text))
	p.out = append(p.out, token.Token{Spaced: true, Span: source.Span{File: main, Start: end, End: end}})
	p.endStretch()
	return p.text, nil
}

// start reads what comes before the learner's files.
func (p *preprocessor) start() {
	for name, compute := range computed {
		m := &macro{compute: compute}
		p.macros[name] = binding{m, m}
	}
	p.emitFile(predefinedFile)
	for name, value := range p.config.Defines {
		given := scan(source.NewFile("given macros", name+" "+value, true))
		p.define(given.items, source.Span{})
	}
	if p.config.Prelude == "" {
		return
	}
	prelude, ok := lookUp(p.config.Bundled, p.config.Prelude)
	if !ok {
		p.failAs(diag.Internal, source.Span{}, "", "the bundled header %s is missing", p.config.Prelude)
	}
	p.emitFile(prelude)
}

func (p *preprocessor) emitFile(file *source.File) {
	p.open(file, source.Span{})
	p.emitAll()
}

func (p *preprocessor) emitAll() {
	for it := p.expanded(); it.Kind != token.EOF; it = p.expanded() {
		p.emit(it)
	}
}

func (p *preprocessor) emit(it item) {
	switch {
	case it.Kind == stray, it.is("#"), it.is("##"):
		p.failStray(it)
	case it.isWord("_Pragma"):
		p.pragmaOperator(it)
	default:
		p.out = append(p.out, it.Token)
	}
}

// spend charges tokens to the budget, on behalf of the text at span.
func (p *preprocessor) spend(tokens int, span source.Span) {
	if p.spent += tokens; p.spent > maxTokens {
		p.failAs(diag.Limit, span, "look for a macro that uses another several times, which uses a third, and so on",
			"the program grows past the limit of %d million tokens here, as its macros and includes are expanded", maxTokens/1_000_000)
	}
}

// descend guards a recursive call; the caller undoes it with p.depth--.
func (p *preprocessor) descend(span source.Span, what string) {
	if p.depth++; p.depth > MaxDepth {
		p.failAs(diag.Limit, span, "", "%s nest deeper than the limit of %d", what, MaxDepth)
	}
}

func (p *preprocessor) warn(span source.Span, message string, related ...diag.Related) {
	if len(p.diagnostics) < maxWarnings {
		p.diagnostics = append(p.diagnostics, diag.Diagnostic{
			Severity: diag.Warning, Kind: diag.Compile, Place: span.Place(), Message: message, Related: related,
		})
	}
}

// fail reports the learner's mistake and does not return.
func (p *preprocessor) fail(span source.Span, help, format string, args ...any) {
	p.failAs(diag.Compile, span, help, format, args...)
}

func (p *preprocessor) failAs(kind diag.Kind, span source.Span, help, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if span.File != nil && span.File.Bundled {
		// Our lines are never shown, so point at the #include that led here.
		message += fmt.Sprintf(" (in <%s>, line %d)", span.File.Name, span.Line())
		span = source.Span{}
		for _, in := range p.inputs {
			if in.includedAt.Visible() {
				span = in.includedAt
			}
		}
	}
	p.diagnostics = append(p.diagnostics, diag.Diagnostic{
		Severity: diag.Error, Kind: kind, Place: span.Place(), Message: message, Help: help,
	})
	panic(stop{})
}
