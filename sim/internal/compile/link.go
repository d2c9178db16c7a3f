package compile

import (
	"cmp"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// linker holds what the functions of a program share, over all its runs.
type linker struct {
	program *bytecode.Program
	funcs   map[*ir.Func]*summary
	globals map[*ir.Global]memory.ID
	// pointedTo are the functions that a call through a pointer may reach.
	pointedTo []*ir.Func
	// inData are the functions that a global points to from the start.
	inData map[sided]bool
	kept   map[sided]*function
	roles  map[*ir.Func]accessRoles
	unwinding
}

type sided struct {
	index    int
	onDevice bool
}

// summary is what one walk over a function's body shows.
type summary struct {
	index    int
	size     int // in nodes
	callees  []*ir.Func
	shared   []*ir.Global
	indirect bool // it calls through a pointer
	// ownFrame is set if inlining would change how long its memory lives.
	ownFrame bool
	throws   bool
	// usesGPU covers its callees too once knowsUse is set.
	usesGPU, knowsUse bool
	result            *ir.Local
}

func link(checked *ir.Program) *linker {
	p := &bytecode.Program{Kernels: map[int]*bytecode.Kernel{}}
	l := &linker{
		program: p, funcs: map[*ir.Func]*summary{}, globals: map[*ir.Global]memory.ID{},
		inData: map[sided]bool{}, kept: map[sided]*function{}, roles: map[*ir.Func]accessRoles{},
	}
	l.addFunc(checked.Entry)
	l.prepareUnwinding(checked.Terminate)
	for funcs, globals := 0, 0; funcs < len(p.Funcs) || globals < len(p.Globals); {
		if funcs < len(p.Funcs) {
			l.summarise(p.Funcs[funcs])
			funcs++
		} else {
			addresses := l.relocate(p.Globals[globals].Global)
			p.Globals[globals].Addresses = addresses
			globals++
		}
	}
	l.spreadThrows()
	for index, fn := range p.Funcs {
		if fn.Kernel {
			p.Kernels[index] = l.layOutKernel(fn)
		}
	}
	return l
}

func (l *linker) addFunc(fn *ir.Func) *summary {
	if l.funcs[fn] == nil {
		l.funcs[fn] = &summary{index: len(l.program.Funcs)}
		l.program.Funcs = append(l.program.Funcs, fn)
	}
	return l.funcs[fn]
}

func (l *linker) pointTo(fn *ir.Func) {
	if l.addFunc(fn); !fn.Kernel {
		l.pointedTo = append(l.pointedTo, fn)
	}
}

func (l *linker) addGlobal(g *ir.Global) memory.ID {
	if g.Space == ir.DynamicShared {
		return bytecode.DynamicSharedID
	}
	if l.globals[g] == 0 {
		l.globals[g] = bytecode.FirstGlobalID + memory.ID(len(l.program.Globals))
		l.program.Globals = append(l.program.Globals, bytecode.Global{Global: g})
	}
	return l.globals[g]
}

func (l *linker) relocate(g *ir.Global) (addresses []memory.Pointer) {
	for _, r := range g.Relocs {
		if r.Func != nil {
			l.pointTo(r.Func)
			index := l.funcs[r.Func].index
			addresses = append(addresses, bytecode.FuncPointer(index))
			if l.inData[sided{index, g.Space != ir.Host}] = true; g.Space == ir.Literal {
				l.inData[sided{index, false}] = true
			}
		} else {
			addresses = append(addresses, l.addGlobal(r.Global).Start().Add(r.Addend))
		}
	}
	return addresses
}

// mostInlinedBytes is the largest variable that may move into a caller's frame.
const mostInlinedBytes = 256

func (l *linker) summarise(fn *ir.Func) {
	if fn.Body == nil {
		return
	}
	s := l.funcs[fn]
	ir.Walk(fn.Body, func(node ir.Expr) {
		s.size++
		switch n := node.(type) {
		case *ir.Call:
			if n.Func == nil {
				s.indirect = true
			} else {
				l.addFunc(n.Func)
				s.callees = append(s.callees, n.Func)
			}
		case *ir.FuncAddr:
			l.pointTo(n.Func)
		case *ir.GlobalRef:
			l.addGlobal(n.Global)
			l.addGlobal(n.Global.For(true))
			if n.Global.Space == ir.Shared || n.Global.Space == ir.DynamicShared {
				s.shared = append(s.shared, n.Global)
			}
		case *ir.Launch:
			s.usesGPU = true
		case *ir.Throw:
			s.throws = true
		case *ir.Alloca:
			s.ownFrame = true
		case *ir.Addr:
			// A returned address of a variable is caught only if the frame ends.
			ref, ok := n.Place.(*ir.LocalRef)
			s.ownFrame = s.ownFrame || ok && ref.Local.Name != "" && !fn.Library && isPointer(fn.Result)
		case *ir.LocalRef:
			s.ownFrame = s.ownFrame || n.Local.Type.Size() > mostInlinedBytes
		}
	})
}

// layOutKernel places the shared variables of a kernel and of all that it calls.
func (l *linker) layOutKernel(kernel *ir.Func) *bytecode.Kernel {
	k := &bytecode.Kernel{Kernel: native.Kernel{Func: kernel}}
	var shared []*ir.Global
	seen := map[any]bool{kernel: true}
	for queue := []*ir.Func{kernel}; len(queue) > 0; queue = queue[1:] {
		s := l.funcs[queue[0]]
		callees := s.callees
		if s.indirect {
			callees = slices.Concat(callees, l.pointedTo)
		}
		queue, shared = appendNew(queue, callees, seen), appendNew(shared, s.shared, seen)
	}
	slices.SortStableFunc(shared, func(a, b *ir.Global) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	for _, g := range shared {
		if g.Space == ir.DynamicShared {
			k.Dynamic = cmp.Or(k.Dynamic, g)
			continue
		}
		position := amount.RoundUp(k.SharedBytes, g.Align)
		k.Shared = append(k.Shared, bytecode.SharedVariable{ID: l.globals[g], Position: position, Size: g.Type.Size()})
		k.SharedBytes = position + g.Type.Size()
	}
	return k
}

func appendNew[T comparable](list, more []T, seen map[any]bool) []T {
	for _, item := range more {
		if !seen[item] {
			seen[item] = true
			list = append(list, item)
		}
	}
	return list
}
