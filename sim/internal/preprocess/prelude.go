package preprocess

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// roomForMain is how many tokens a lesson adds to the prelude's, so that the result is allocated once.
const roomForMain = 4000

// opening is the state after the predefined macros, the given ones and a prelude.
type opening struct {
	prelude *source.File
	defines string
	state
}

// openings holds the latest *opening without given macros, under false, and the
// latest with some, under true: the two that compiling for host and device needs.
var openings sync.Map

// start does what comes before the main file. That is most of the work for a
// small program, and the same for all of them, so its outcome is kept.
func (p *preprocessor) start() {
	prelude, ok := lookUp(p.config.Bundled, p.config.Prelude)
	if !ok && p.config.Prelude != "" {
		p.failAs(diag.Internal, source.Span{}, "", "the bundled header %s is missing", p.config.Prelude)
	}
	var defines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p.config.Defines)) {
		fmt.Fprintf(&defines, "#define %s %s\n", name, p.config.Defines[name])
	}
	cached, _ := openings.Load(defines.Len() > 0)
	o, ok := cached.(*opening)
	if !ok || o.prelude != prelude || o.defines != defines.String() {
		o = p.readOpening(prelude, defines.String())
		openings.Store(defines.Len() > 0, o)
	}
	p.state = o.clone()
}

func (p *preprocessor) readOpening(prelude *source.File, defines string) *opening {
	p.state = state{macros: map[string]binding{}, pushed: map[string][]*macro{}, once: map[string]bool{}}
	for name, compute := range computed {
		m := &macro{compute: compute}
		p.macros[name] = binding{m, m}
	}
	p.emitFile(predefinedFile)
	p.emitFile(source.NewFile("given macros", defines, true))
	if prelude != nil {
		p.emitFile(prelude)
	}
	return &opening{prelude, defines, p.state}
}

func (s state) clone() state {
	s.macros, s.pushed, s.once = maps.Clone(s.macros), maps.Clone(s.pushed), maps.Clone(s.once)
	for name, stack := range s.pushed {
		s.pushed[name] = slices.Clone(stack)
	}
	s.savedPacks = slices.Clone(s.savedPacks)
	s.out = slices.Grow(slices.Clip(s.out), roomForMain)
	return s
}
