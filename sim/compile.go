package sim

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/dialect"
	"github.com/warpglass/warpglass/sim/internal/hint"
	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/prelude"
	"github.com/warpglass/warpglass/sim/internal/preprocess"
	"github.com/warpglass/warpglass/sim/internal/ptx"
	"github.com/warpglass/warpglass/sim/internal/sema"
	"github.com/warpglass/warpglass/sim/internal/syntax"
)

// check runs the front end. The program is nil if any diagnostic is an error.
func check(p Program) (*ir.Program, []diag.Diagnostic) {
	program, diagnostics := checkWith(p, frontEnd{trim: prelude.Trim})
	if program != nil {
		return program, diagnostics
	}
	if i := slices.IndexFunc(diagnostics, preprocess.IsLackedHeader); i >= 0 {
		if program, said := checkWith(p, frontEnd{trim: prelude.Trim, skipLacked: true}); program != nil {
			note := diagnostics[i]
			note.Severity, note.Kind = diag.Note, diag.Compile
			note.Message += ", but the program compiles without it"
			return program, append(said, note)
		}
	}
	if !slices.ContainsFunc(diagnostics, hint.MayBeSlip) {
		return nil, diagnostics
	}
	// Only the whole prelude can suggest a spelling.
	return checkWith(p, frontEnd{trim: prelude.Whole})
}

func checkWith(p Program, front frontEnd) (*ir.Program, []diag.Diagnostic) {
	if len(p.Sources) == 0 {
		return nil, []diag.Diagnostic{{
			Severity: diag.Error, Kind: diag.Compile, Message: "there is no source file to run",
			Help: "put main in a file whose name ends in .cu; a header is compiled only where it is included",
		}}
	}
	if !slices.Contains([]string{"", "cu", "c++", "c"}, p.Language) {
		return nil, []diag.Diagnostic{{Severity: diag.Error, Kind: diag.Compile, Message: fmt.Sprintf("the language is cu, c++ or c, not %.40q", p.Language)}}
	}
	front.files = newFileSet(p)
	units := front.parse(p.Sources, nil)
	var forDevice []sema.Unit
	if units != nil && front.files.mention("__CUDA_ARCH__") {
		if forDevice = front.parse(p.Sources, map[string]string{"__CUDA_ARCH__": "900"}); forDevice == nil {
			units = nil
		}
	}
	var program *ir.Program
	if units != nil {
		var said []diag.Diagnostic
		program, said = sema.Check(units, forDevice)
		front.diagnostics = append(front.diagnostics, said...)
	}
	if program == nil {
		return nil, hint.Improve(front.diagnostics, front.files.all())
	}
	return program, front.diagnostics
}

type frontEnd struct {
	files       *fileSet
	trim        func(preprocess.Text) []syntax.Segment
	diagnostics []diag.Diagnostic
	// skipLacked reads the system's headers that are lacking as empty.
	skipLacked bool
}

// parse reads each source with what it includes. It gives nil after an error.
func (f *frontEnd) parse(sources []File, defines map[string]string) (units []sema.Unit) {
	config := preprocess.Config{
		Prelude: include.Prelude, Bundled: include.Open, Lacked: include.LackedHeader, Defines: defines,
		Forced: f.files.defines, Local: f.files.at, Folders: f.files.IncludeDirs, Elsewhere: f.files.byLastName,
	}
	if f.skipLacked {
		config.Bundled = include.OpenOrEmpty
	}
	for _, named := range sources {
		file, _ := f.files.at(path.Clean(named.Name))
		language := dialect.Chosen(f.files.Language, file.Name)
		text, diagnostics := preprocess.Read(file, language.Configure(config))
		if f.add(diagnostics...); text == nil {
			return nil
		}
		if refusal := language.Respell(text, f.files.mention); refusal != nil {
			f.add(*refusal)
			return nil
		}
		segments := f.trim(ptx.Lower(text))
		if language == dialect.CUDA {
			if f.add(prelude.MissingIncludes(segments, f.files.all())...); slices.ContainsFunc(f.diagnostics, isError) {
				return nil
			}
		}
		decls, mistake := syntax.ParseSegments(segments)
		if mistake != nil {
			f.add(*mistake)
			return nil
		}
		units = append(units, sema.Unit{
			File: file, Decls: decls, Dialect: language, Incomplete: f.skipLacked,
			RelaxedConstexpr: slices.ContainsFunc(f.files.Defines, relaxesConstexpr),
		})
	}
	return units
}

func relaxesConstexpr(define string) bool {
	name, _, _ := strings.Cut(define, "=")
	return name == "__CUDACC_RELAXED_CONSTEXPR__"
}

func isError(d diag.Diagnostic) bool { return d.Severity == diag.Error }

// add leaves out what an earlier reading of the same text has said.
func (f *frontEnd) add(diagnostics ...diag.Diagnostic) {
	for _, d := range diagnostics {
		if !slices.ContainsFunc(f.diagnostics, func(said diag.Diagnostic) bool { return said.Place == d.Place && said.Message == d.Message }) {
			f.diagnostics = append(f.diagnostics, d)
		}
	}
}
