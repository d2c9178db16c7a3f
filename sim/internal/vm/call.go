package vm

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

const (
	// hostStack is Linux's usual limit, of which each call takes callBytes beside its variables.
	hostStack, callBytes = 8 << 20, 32
	// A GPU thread has at most localBytes for its variables.
	localBytes = 512 << 10
	callWork   = 15
	// deepestOnDevice is far more calls than a GPU's default stack of 1 KiB holds.
	deepestOnDevice = 1024
)

// function is compiled code, with the variables in memory of its calls.
type function struct {
	*bytecode.Func
	variant     bytecode.Variant
	activations *activations
	// entered is set once the running launch has called it.
	entered bool
}

// activations holds, for each depth of call, an allocation for each slot and then
// for each Alloca. On the device all threads use the same ones, for their own bytes.
type activations [][]*memory.Allocation

func (m *Machine) function(index int, variant bytecode.Variant) *function {
	if fn := m.functions[index][variant]; fn != nil {
		return fn
	}
	return m.compile(index, variant)
}

// compile takes its work off the limit, and not off the fuel, which is also the program's clock.
func (m *Machine) compile(index int, variant bytecode.Variant) *function {
	side, variants := min(variant, bytecode.Device), &m.functions[index]
	isFirst := variant == bytecode.Host || variants[bytecode.Device] == nil && variants[bytecode.Observed] == nil
	variants[variant] = &function{Func: m.program.Compile(index, variant), variant: variant, activations: &m.activations[index][side]}
	m.threadCode(variants[variant].Code)
	if isFirst {
		m.config.Work -= variants[variant].Work
		m.refuel()
	}
	return variants[variant]
}

// enter makes fn the strand's innermost call, with its frame at base.
func (m *Machine) enter(s *strand, fn *function, base int) {
	m.growStack(s, base+fn.Words)
	s.frame = frame{fn: fn, base: base, floor: len(s.waiting), lanes: s.active}
	s.in = &fn.Code[0]
	copy(s.stack[base:], fn.Image)
	if fn.variant == bytecode.Host {
		if m.stackBytes += callBytes + fn.SlotBytes; m.stackBytes > hostStack {
			m.overflow(s)
		}
	} else if len(s.callers) > deepestOnDevice || fn.SlotBytes > localBytes {
		m.overflow(s)
	} else if !fn.entered {
		fn.entered, m.entered = true, append(m.entered, fn)
	}
	if len(fn.Slots)+fn.Allocas == 0 {
		return
	}
	r := s.registers(&s.frame)
	for i, a := range m.activation(s)[:len(fn.Slots)] {
		if a.Freed {
			a.Bind(a.Data)
		}
		set(r, fn.Addresses[i], 0, uint64(a.Start()))
	}
}

func (m *Machine) activation(s *strand) []*memory.Allocation {
	fn, depth := s.fn, s.beneath+len(s.callers)
	if missing := depth + 1 - len(*fn.activations); missing > 0 {
		m.Reserve(int64(missing) * int64(unsafe.Sizeof(fn.Slots)))
		*fn.activations = append(*fn.activations, make(activations, missing)...)
	}
	list := &(*fn.activations)[depth]
	if *list != nil {
		return *list
	}
	*list = make([]*memory.Allocation, len(fn.Slots)+fn.Allocas)
	for i, local := range fn.Slots {
		var a *memory.Allocation
		if size := local.Type.Size(); fn.variant == bytecode.Host {
			a = m.allocateOnStack(size)
		} else {
			a = m.declare(memory.Local)
			a.Size, a.Position = size, m.localSlots
			m.localSlots++
		}
		a.Name, a.Type, a.Origin, a.Variable = local.Name, local.Type, local.Span, true
		(*list)[i] = a
	}
	m.updateTable()
	return *list
}

func (m *Machine) allocateOnStack(size int64) *memory.Allocation {
	a := m.memory.Allocate(memory.Stack, size)
	if a == nil {
		m.OutOfMemory(size)
	}
	return a
}

// overflow ends a run whose stack is full, and blames a large variable or the recursion.
func (m *Machine) overflow(s *strand) {
	room := int64(hostStack)
	if m.OnDevice() {
		room, m.lane = localBytes, bytecode.Lowest(s.active)
	}
	for _, local := range s.fn.Slots {
		if local.Type.Size() > room/8 {
			m.tooLarge(local.Name, local.Type.Size(), room, local.Span)
		}
	}
	d := diag.Diagnostic{
		Message: fmt.Sprintf("%s runs out of stack in %s, %d calls deep", m.Who(), s.fn.Source.Name, len(s.callers)),
		Help:    "check that the recursion reaches a case that stops it",
	}
	if len(s.callers) > 0 {
		d.Place = s.callers[len(s.callers)-1].call.Site.Span.Place()
	}
	m.endAtLimit(d)
}

func (m *Machine) tooLarge(name string, size, room int64, at source.Span) {
	m.endAtLimit(diag.Diagnostic{
		Place:   at.Place(),
		Message: fmt.Sprintf("%s takes %s, and the stack, which all local variables share, has only %s", cmp.Or(name, "a value"), amount.Bytes(size), amount.Bytes(room)),
		Help:    "a real program has the same limit: allocate large arrays with malloc or cudaMalloc",
	})
}

// invoke calls a function with the instruction's arguments.
func (m *Machine) invoke(s *strand, in *bytecode.Instr, index int) {
	fn := m.function(index, s.fn.variant)
	m.Charge(callWork + int64(len(fn.Image)/4))
	s.call = in
	s.callers = append(s.callers, s.frame)
	m.enter(s, fn, s.base+s.fn.Words)
	from, to := s.registers(&s.callers[len(s.callers)-1]), s.registers(&s.frame)
	// A function pointer of the wrong type may pass too few or too many.
	for i, arg := range in.Site.Args[:min(len(in.Site.Args), len(fn.Params))] {
		pass(to, fn.Params[i], from, arg, allLanes)
	}
}

// pass copies a register between frames.
func pass(to unsafe.Pointer, d bytecode.Reg, from unsafe.Pointer, a bytecode.Reg, mask uint32) {
	switch {
	case d.Kind() == bytecode.Scalar:
		set(to, d, 0, get(from, a, 0))
	case mask == allLanes && a.Kind() == d.Kind():
		size := d.Stride() * warpSize
		copy(unsafe.Slice((*byte)(at(to, d)), size), unsafe.Slice((*byte)(at(from, a)), size))
	case mask == allLanes && a.Kind() == bytecode.Scalar:
		spread(at(to, d), at(from, a), d.Kind() == bytecode.Vector64)
	case a.Kind() == d.Kind():
		blend(at(to, d), at(from, a), d.Kind(), mask)
	default:
		for lane := range bytecode.EachLane(mask) {
			set(to, d, lane, get(from, a, lane))
		}
	}
}

// functionAt is the function that a pointer leads to.
func (m *Machine) functionAt(p memory.Pointer) int {
	index, ok := m.program.FuncAt(p)
	if ok && !m.program.Funcs[index].Kernel && m.program.AddressTaken(index, m.OnDevice()) {
		return index
	}
	d := diag.Diagnostic{
		Kind: diag.OutOfBounds, Message: m.Who() + " calls through a pointer that does not lead to a function",
		Help: "check that the pointer was given a function's address",
	}
	switch {
	case p == 0:
		d.Kind, d.Message = diag.NullPointer, m.Who()+" calls through a null function pointer"
	case ok && !m.program.Funcs[index].Kernel:
		other := "host"
		if d.Kind = diag.HostPointerOnDevice; !m.OnDevice() {
			d.Kind, other = diag.DevicePointerOnHost, "device"
		}
		d.Message = fmt.Sprintf("%s calls %s through an address that %s code took", m.Who(), m.program.Funcs[index].Name, other)
		d.Help = "each side has its own copy of a function: to hand one to a kernel, put its address in a __device__ variable and read that with cudaMemcpyFromSymbol"
	}
	m.Report(d)
	m.fault(native.InvalidPC)
	return 0
}

// leave returns from the innermost call, which all its lanes have finished.
func (m *Machine) leave(s *strand, in *bytecode.Instr, r unsafe.Pointer) {
	if fn := s.fn; fn.variant == bytecode.Host {
		if m.stackBytes -= callBytes + fn.SlotBytes; len(fn.Slots)+fn.Allocas > 0 {
			m.endVariables(m.activation(s), len(fn.Slots))
		}
	}
	s.popFrame()
	if s.call.Rep != types.NoRep {
		pass(s.registers(&s.frame), s.call.D, r, in.A, s.active)
	}
	s.in = instrAt(s.call, 1)
}

// endVariables makes a host call's memory unreachable. Slots keep their bytes for the next call.
func (m *Machine) endVariables(list []*memory.Allocation, slots int) {
	for _, a := range list[:slots] {
		a.Close()
	}
	for i := slots; i < len(list); i++ {
		m.freeAlloca(&list[i])
	}
}

func (m *Machine) freeAlloca(a **memory.Allocation) {
	if *a != nil {
		m.stackBytes -= (*a).Size
		m.memory.Free(*a, source.Span{})
		*a = nil
	}
}

func (m *Machine) alloca(s *strand, in *bytecode.Instr, r unsafe.Pointer) {
	if m.OnDevice() {
		m.unsupported("variable-length arrays in device code")
	}
	a := &m.activation(s)[len(s.fn.Slots)+int(in.Imm)]
	m.freeAlloca(a)
	size := int64(min(get(r, in.A, 0), memory.MaxSize))
	if size > hostStack-m.stackBytes {
		m.tooLarge(in.Site.Name, size, hostStack, m.Span())
	}
	m.Charge(allocationWork + size/16)
	m.stackBytes += size
	*a = m.allocateOnStack(size)
	m.memory.Blank(*a)
	(*a).Name, (*a).Type, (*a).Origin, (*a).Variable = in.Site.Name, types.ArrayOf(in.Site.Type, types.Unsized), m.Span(), true
	set(r, in.D, 0, uint64((*a).Start()))
	m.updateTable()
}
