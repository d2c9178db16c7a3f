// Package consteval computes at compile time what C++ asks to be constant:
// array sizes, template arguments, constexpr calls and the first values of
// globals. It interprets the IR over objects of its own, and gives up at
// anything whose value only a run can know.
package consteval

import (
	"maps"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// Limits on one evaluation.
const (
	MaxSteps = 20_000_000
	MaxDepth = 512
	MaxBytes = 64 << 20
)

// Program says what an evaluation may use.
type Program interface {
	// Callable reports whether a function may run at compile time, and if so gives it its body.
	Callable(*ir.Func) bool
	// Readable reports whether a global keeps its first value for ever.
	Readable(*ir.Global) bool
}

// Failure says where an expression stopped being constant.
type Failure struct {
	Span source.Span
	// TooLong is set when the evaluation passed a limit.
	TooLong bool
}

// Scalar evaluates a number.
func Scalar(program Program, x ir.Expr) (bits uint64, failure *Failure) {
	if constant, ok := x.(*ir.Const); ok {
		return constant.Bits, nil
	}
	m := newMachine(program)
	failure = m.run(func() { bits = m.number(x) })
	return bits, failure
}

// Initialise runs init, which gives g its first value, and stores that value in g.
func Initialise(program Program, g *ir.Global, init ir.Expr) *Failure {
	m := newMachine(program)
	target := &object{global: g, size: g.Type.Size(), readable: true, writable: true}
	m.globals[g] = target
	return m.run(func() {
		m.eval(init)
		var relocs []ir.Reloc
		for _, offset := range slices.Sorted(maps.Keys(target.pointers)) {
			v := target.pointers[offset]
			reloc := ir.Reloc{Offset: offset, Func: v.fn, Addend: int64(v.bits)}
			if v.object != nil {
				if reloc.Global = v.object.global; reloc.Global == nil {
					m.giveUp(init)
				}
			}
			relocs = append(relocs, reloc)
		}
		g.Data, g.Relocs = target.data, relocs
	})
}

type machine struct {
	program      Program
	globals      map[*ir.Global]*object
	frame        *frame
	steps, depth int
	bytes        int64
}

type frame struct {
	locals map[*ir.Local]*object
	old    value // what the Update in progress read
	result value
	// seeking is the case that a switch is skipping ahead to.
	seeking *ir.Label
}

func newMachine(program Program) *machine {
	return &machine{program: program, globals: map[*ir.Global]*object{}, frame: &frame{locals: map[*ir.Local]*object{}}}
}

func (m *machine) run(work func()) (failure *Failure) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if failure, ok = r.(*Failure); !ok {
				panic(r)
			}
		}
	}()
	work()
	return nil
}

func (m *machine) giveUp(x ir.Expr) { panic(&Failure{Span: x.Where()}) }

func (m *machine) spend(steps int) {
	if m.steps += steps; m.steps > MaxSteps || m.depth > MaxDepth || m.bytes > MaxBytes {
		panic(&Failure{TooLong: true})
	}
}
