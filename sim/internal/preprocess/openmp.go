package preprocess

import (
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// openMP obeys the words after "#pragma omp". A team of one thread, which OpenMP
// allows whatever was asked for, needs nothing done. But programs also share out
// work by omp_get_thread_num(), so where a region's threads can run one after
// another, it becomes a loop over them.
func (p *preprocessor) openMP(items []item, at source.Span) {
	if !slices.ContainsFunc(p.diagnostics, func(d diag.Diagnostic) bool { return d.Kind == diag.InSequence }) {
		p.diagnostics = append(p.diagnostics, diag.Diagnostic{
			Severity: diag.Note, Kind: diag.InSequence, Place: at.Place(), Message: "OpenMP pragmas run in sequence here, on one core",
			Help: "they give no speed-up and show no race; a region whose threads share a loop or wait for each other has a team of one",
		})
	}
	items = p.expandAll(items, at)
	clause := func(name string) []item {
		if i := slices.IndexFunc(items, func(it item) bool { return it.isWord(name) }); i >= 0 {
			inside, _ := parenthesized(items[i+1:])
			return inside
		}
		return nil
	}
	hasLibrary := p.meaning("__OMP_H", false).bundled != nil
	if !hasLibrary || len(items) == 0 || !items[0].isWord("parallel") || slices.ContainsFunc(items, needsTeamOfOne) || p.threadsMeet() {
		return
	}
	write := func(text string, operand []item, otherwise string) {
		if len(operand) == 0 {
			text += otherwise
		}
		for _, it := range slices.Concat(scan(source.NewFile("", text, true)).items, operand) {
			it.Span = at
			p.emit(it)
		}
	}
	write("for (int __turn = 0; __omp_turn(__turn++, (", clause("if"), "1")
	write(") ? (", clause("num_threads"), "__omp_wanted")
	write(") : 1);)", nil, "")
}

// needsTeamOfOne reports whether a word of a directive shares work among threads,
// makes them wait, or gives each a copy of a value.
func needsTeamOfOne(it item) bool {
	return slices.Contains([]string{
		"for", "loop", "sections", "single", "master", "masked", "task", "taskloop", "barrier", "reduction", "firstprivate", "threadprivate",
	}, it.Text)
}

// threadsMeet reports whether a file of the learner's has such a directive apart from "parallel",
// which any region might reach.
func (p *preprocessor) threadsMeet() bool {
	for _, file := range p.scanned {
		for _, hash := range file.directives {
			p.spend(1, file.items[hash].Span)
			if line := file.items[hash+1:]; len(line) > 2 && line[1].isWord("omp") && needsTeamOfOne(line[2]) {
				return true
			}
		}
	}
	return false
}
