package compile

import (
	"sync/atomic"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// Cache keeps a program's lowered functions from one run to the next. A Check runs one
// program many times, and lowering it each time was half of its work.
type Cache struct {
	checked *ir.Program
	// idle is nil while a run has it. A run writes to the sites, so a second at once gets its own.
	idle atomic.Pointer[linker]
}

// NewCache makes an empty cache.
func NewCache(checked *ir.Program) *Cache { return &Cache{checked: checked} }

// Load gives the program for one run, whose builtins come from runtime. The run cannot tell
// whether others came before it. Call unload when it is over.
func (c *Cache) Load(runtime native.Runtime) (program *bytecode.Program, unload func()) {
	l := c.idle.Swap(nil)
	if l == nil {
		l = link(c.checked)
	}
	r := &loaded{linker: l, Program: *l.program, runtime: runtime, bound: map[sided]*function{}, reachable: map[sided]bool{}}
	r.Compile = r.compile
	r.AddressTaken = func(index int, onDevice bool) bool {
		return l.inData[sided{index, onDevice}] || r.reachable[sided{index, onDevice}]
	}
	return &r.Program, func() {
		r.unbind()
		c.idle.Store(l)
	}
}

// loaded is a program as one run has it.
type loaded struct {
	bytecode.Program
	linker  *linker
	runtime native.Runtime
	// bound are the functions that it has called, and reachable those whose addresses they take.
	bound     map[sided]*function
	reachable map[sided]bool
}

func (r *loaded) compile(index int, variant bytecode.Variant) *bytecode.Func {
	key := sided{index, variant != bytecode.Host}
	if r.bound[key] == nil {
		r.bound[key] = r.lowered(key)
		r.bind(r.bound[key])
	}
	return r.bound[key].emit(variant)
}

func (r *loaded) lowered(key sided) *function {
	if r.Explains || r.Breaks != nil { // the code then has marks that other runs must not meet
		return r.prepare(key)
	}
	if r.linker.kept[key] == nil {
		r.linker.kept[key] = r.prepare(key)
	}
	return r.linker.kept[key]
}

func (r *loaded) bind(f *function) {
	for _, index := range f.takes {
		r.reachable[sided{index, f.onDevice}] = true
	}
	for _, in := range f.instrs() {
		if in.site.Declared != nil {
			in.site.Builtin, _ = r.runtime.Builtin(in.site.Declared, f.onDevice)
		}
	}
}

// unbind takes all of the run out of the sites. Its builtins would keep its memory alive.
func (r *loaded) unbind() {
	for _, f := range r.bound {
		for _, in := range f.instrs() {
			if in.site.Watched, in.site.Counted = 0, 0; in.site.Declared != nil {
				in.site.Builtin = native.Builtin{}
			}
		}
	}
}
