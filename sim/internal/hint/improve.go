package hint

import (
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
)

const drawToAFile = "there is no window to draw in: write the pixels to a PPM, PGM or BMP file, which the page shows. " +
	"Files with numbered names play as an animation"

// Improve looks at the text around each compile error for a better explanation
// than the stage that failed could give. Errors with one explanation become one.
func Improve(diagnostics []diag.Diagnostic, files []*source.File) (improved []diag.Diagnostic) {
	for _, d := range diagnostics {
		at := slices.IndexFunc(files, func(f *source.File) bool { return f.Name == d.File })
		if d.Kind == diag.Unsupported && strings.Contains(d.Message, "(graphics and display)") {
			d.Help = drawToAFile
		}
		if d.Severity != diag.Error || d.Kind != diag.Compile || d.Line == 0 || at < 0 {
			improved = append(improved, d)
			continue
		}
		span := files[at].Span(d.Place)
		better, ok := habitAt(span)
		if !ok {
			better, ok = habitAbove(span)
		}
		if !ok {
			better, ok = brokenMacro(span, d, files)
		}
		if !ok {
			better, ok = lostSemicolon(span)
		}
		if !ok {
			better = withMacro(withContainers(d), span, files)
		}
		improved = Fold(improved, better)
	}
	return improved
}

// Fold adds an error to a list, unless that has it already. The same message
// again is the same mistake, such as one undeclared name used on several lines.
func Fold(errors []diag.Diagnostic, d diag.Diagnostic) []diag.Diagnostic {
	for i := range errors {
		first := &errors[i]
		if first.Place == d.Place && first.Severity == d.Severity {
			return errors
		}
		if first.Message == d.Message {
			if len(first.Related) < diag.MaxRelated && first.Line != d.Line {
				first.Related = append(first.Related, diag.Related{Place: d.Place, Message: "the same happens here"})
			}
			return errors
		}
	}
	return append(errors, d)
}

func mistake(span source.Span, message, help string) diag.Diagnostic {
	return diag.Diagnostic{Severity: diag.Error, Kind: diag.Compile, Place: span.Place(), Message: message, Help: help}
}
