package vm

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/race"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// Launch is a kernel launch that runs.
type Launch struct {
	// Index counts the launches that ran, from 0.
	Index int
	// Title is what reports call the kernel.
	Title       string
	Kernel      *bytecode.Kernel
	Grid, Block [3]uint32
	Args        [][]byte
	Span        source.Span
	Memory      *memory.Memory
	// SharedBytes is a block's shared memory, static and dynamic.
	SharedBytes int64
	program     *bytecode.Program
}

// FuncName is the name of the function that p points to, or "".
func (l *Launch) FuncName(p memory.Pointer) string {
	if index, ok := l.program.FuncAt(p); ok {
		return l.program.Funcs[index].Name
	}
	return ""
}

// Name is what the kernel calls an allocation: the first parameter that points to
// its start, or else the name that it was made with.
func (l *Launch) Name(a *memory.Allocation) string {
	for _, argument := range l.arguments() {
		if argument.Pointer && memory.Pointer(argument.Value) == a.Start() {
			return argument.Name
		}
	}
	return a.Name
}

// Extent is a dim3 as reports and traces give it.
func Extent(v [3]uint32) [3]int { return [3]int{int(v[0]), int(v[1]), int(v[2])} }

// launch hands each lane's <<<...>>> to the runtime.
func (m *Machine) launch(in *bytecode.Instr, r unsafe.Pointer) {
	if m.OnDevice() {
		m.grid.hasChildren = true
	}
	for m.lane = range bytecode.EachLane(m.strand.active) {
		m.config.Runtime.Launch(m, m.readLaunch(in, r))
	}
	m.updateTable()
}

func (m *Machine) readLaunch(in *bytecode.Instr, r unsafe.Pointer) native.Launch {
	arg := func(i int) uint64 { return get(r, in.Site.Args[i], m.lane) }
	dim3 := func(i int) (extent [3]uint32) {
		for axis, data := 0, m.Read(memory.Pointer(arg(i)), 12); axis < 3; axis++ {
			extent[axis] = binary.LittleEndian.Uint32(data[4*axis:])
		}
		return extent
	}
	l := native.Launch{Kernel: memory.Pointer(arg(0)), Grid: dim3(1), Block: dim3(2), SharedBytes: arg(3), Stream: arg(4)}
	for i := bytecode.ShapeArgs; i < len(in.Site.Args); i++ {
		if t := in.Site.Types[i]; t.Rep() == types.NoRep {
			l.Args = append(l.Args, bytes.Clone(m.Read(memory.Pointer(arg(i)), t.Size())))
		} else {
			l.Args = append(l.Args, binary.LittleEndian.AppendUint64(nil, arg(i))[:t.Size()])
		}
	}
	return l
}

// Kernel describes the kernel that p points to, or is nil.
func (m *Machine) Kernel(p memory.Pointer) *native.Kernel {
	index, ok := m.program.FuncAt(p)
	k := m.program.Kernels[index]
	if !ok || k == nil {
		return nil
	}
	k.LocalBytes = m.function(index, bytecode.Device).SlotBytes
	return &k.Kernel
}

// Trap ends the running kernel.
func (m *Machine) Trap(fault native.Fault) { panic(fault) }

// Doom ends the running warp, and later the kernel. Each thread may print as it
// fails, so the kernel ends at once if very many do, or the output is nearly full.
func (m *Machine) Doom(fault native.Fault) {
	const mostDoomed, leastRoom = 1024, 4 << 10
	if m.grid.doomed++; m.grid.doomed == mostDoomed || m.OutputRoom() < leastRoom {
		m.Trap(fault)
	}
	m.grid.doom, m.block.failed = fault, true
	for _, s := range m.strand.warp.strands {
		s.state = done
	}
}

// The work of starting a launch, a block and a warp.
const launchWork, blockWork, warpWork = 5000, 120, 30

// Execute runs a legal launch to its end, or to the fault that it returns.
func (m *Machine) Execute(l native.Launch) (fault native.Fault) {
	m.Charge(launchWork)
	g := m.newGrid(l)
	copies := m.passArguments(g)
	if m.config.Launched(&g.Launch); m.counter != nil {
		m.counter.Begin(&g.Launch)
	}
	if m.races != nil {
		m.reportMisreads()
		m.settleArguments(g)
		m.races.Begin(&race.Operation{Name: g.Title, Span: g.Span, Launch: g.Index, Grid: g.Grid, Block: g.Block})
	}
	m.grid, m.reads = g, memory.DeviceRead
	copy(m.specials[3*ir.BlockDim:], slices.Concat(g.Block[:], g.Grid[:]))
	m.specials[bytecode.Cooperative], m.specials[bytecode.DynamicSharedBytes] = bit(l.Cooperative), uint32(l.SharedBytes)
	m.strand = &g.idle
	defer func() {
		r := recover()
		if m.bind(nil); m.races != nil {
			m.lastThreads = g.blocks * check.Volume(g.Block)
			m.races.End()
			m.reportMisreads()
		}
		m.grid, m.reads, m.strand, m.lane = nil, memory.HostRead, m.host, 0
		m.settleCounts(true)
		defer m.endCounts(r == nil && g.doom == native.NoFault)
		for _, b := range g.resident {
			m.retire(b, false)
		}
		if m.config.Ended != nil {
			m.config.Ended(&g.Launch)
		}
		for _, a := range copies {
			m.memory.Free(a, source.Span{})
		}
		m.updateTable()
		if f, ok := r.(native.Fault); ok {
			fault = cmp.Or(g.doom, f)
		} else if r != nil {
			panic(r)
		}
	}()
	m.runGrid(g)
	return g.doom
}

// arguments are the pointers and the larger integers that a kernel of the learner's is given.
func (l *Launch) arguments() (all []check.Argument) {
	for i, param := range l.Kernel.Func.Params {
		parts, _ := bytecode.Parts(param.Type)
		for _, part := range parts {
			t := part.Type
			if param.Name != "" && !l.Kernel.Func.Library && (t.Kind == types.Pointer || t.IsInteger() && t.Size() >= 4) {
				value := int64(held(bytecode.Decode(l.Args[i][part.Offset:][:t.Size()]), t.Rep()))
				all = append(all, check.Argument{Name: param.Name + part.Path, Value: value, Pointer: t.Kind == types.Pointer})
			}
		}
	}
	return all
}
