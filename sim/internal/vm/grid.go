package vm

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// grid is a launch in progress.
type grid struct {
	Launch
	function int
	// params are the arguments as registers hold them.
	params []uint64
	// blocks counts all, and started those that have begun.
	blocks, started int64
	// resident are the blocks that have begun and not ended.
	resident []*block
	// dynamicAt is where the dynamic part of shared memory starts.
	dynamicAt int64
	threadIdx []threadIndexes // for each warp
	since     int64           // the work before the launch
	// random is nil for index order, and order then holds the next blocks to start.
	random *rand.Rand
	order  []int
	// stride, unless zero, is how far apart the blocks start, from scatteredFrom on.
	stride, scatteredFrom int64
	// idle is the running strand between blocks.
	idle strand
	// arrived counts the blocks at the grid's barrier, and rounds the times that it has opened.
	cooperative     bool
	arrived, rounds int64
	// doom is the fault that the kernel will end with, and doomed counts the threads that met it.
	doom        native.Fault
	doomed      int
	hasChildren bool

	// While probing, changed is set by any write that changes memory.
	probing, changed bool
}

func (g *grid) thread(w *warp, lane int) *check.Thread {
	t := &check.Thread{Thread: diag.Thread{Launch: g.Index}, Grid: g.Grid, Block: g.Block, LaunchedAt: g.Span}
	if w != nil {
		t.Thread.Block, t.Thread.Thread = w.block.index, w.index*warpSize+lane
	}
	return t
}

func (m *Machine) newGrid(l native.Launch) *grid {
	index, _ := m.program.FuncAt(l.Kernel)
	k := m.program.Kernels[index]
	g := &grid{
		Launch:   Launch{Index: m.launches, Kernel: k, Grid: l.Grid, Block: l.Block, Args: l.Args, Span: l.Span, Memory: m.memory, program: m.program},
		function: index, cooperative: l.Cooperative, blocks: check.Volume(l.Grid), since: m.Worked(), dynamicAt: amount.RoundUp(k.SharedBytes, 16),
		threadIdx: make([]threadIndexes, device.Warps(check.Volume(l.Block))),
	}
	g.Title = cmp.Or(l.Title, k.Func.Name)
	m.launches++
	g.SharedBytes = g.dynamicAt + int64(l.SharedBytes)
	m.Charge(4 * check.Volume(l.Block))
	for t := range check.Volume(l.Block) {
		for axis, value := range check.Index(t, l.Block) {
			g.threadIdx[t/warpSize][axis][t%warpSize] = value
		}
		g.threadIdx[t/warpSize][bytecode.ThreadRank][t%warpSize] = uint32(t)
	}
	if m.config.Seed != 0 {
		g.random = rand.New(rand.NewPCG(m.config.Seed, uint64(g.Index)))
	}
	return g
}

// passArguments puts each struct in constant memory, as a GPU does, and gives those copies.
func (m *Machine) passArguments(g *grid) (copies []*memory.Allocation) {
	for i, param := range g.Kernel.Func.Params {
		// A launch through a pointer of the wrong type may pass too little.
		if i == len(g.Args) {
			g.Args = append(g.Args, nil)
		}
		g.Args[i] = append(g.Args[i], make([]byte, max(param.Type.Size()-int64(len(g.Args[i])), 0))...)
		if rep := param.Type.Rep(); rep != types.NoRep {
			g.params = append(g.params, held(bytecode.Decode(g.Args[i]), rep))
			continue
		}
		a := m.declare(memory.Constant)
		m.Reserve(int64(len(g.Args[i])))
		a.Bind(g.Args[i])
		a.Name, a.Type, a.Origin, a.Variable = param.Name, param.Type, param.Span, true
		g.params, copies = append(g.params, uint64(a.Start())), append(copies, a)
	}
	return copies
}

// runGrid runs one block at a time. A block that waits for another is parked, and
// the next starts, up to as many as the GPU holds at once.
func (m *Machine) runGrid(g *grid) {
	most := device.SMs * max(device.ResidentBlocks(check.Volume(g.Block), g.SharedBytes), 1)
	var stuck stall
	for shares := m.mayShare(g); g.started < g.blocks || len(g.resident) > 0; {
		if shares && g.started > 0 && len(g.resident) == 0 && m.Worked()-g.since >= sampleWork {
			m.share(g)
			shares = false
			continue
		}
		// A doomed kernel starts only the rest of the blocks that a GPU would be running.
		if g.started < g.blocks && int64(len(g.resident)) < most && (g.doom == native.NoFault || g.started%most != 0) {
			m.runResident(g, m.startBlock(g))
			continue
		}
		if g.doom != native.NoFault {
			return
		}
		parked, rounds := len(g.resident), g.rounds
		for _, b := range slices.Clone(g.resident) {
			m.runResident(g, b)
		}
		m.watchForDeadlock(g, &stuck, len(g.resident) < parked || g.rounds > rounds)
	}
}

func (m *Machine) runResident(g *grid, b *block) {
	m.bind(b)
	if m.runBlock(b) {
		g.resident = slices.DeleteFunc(g.resident, func(other *block) bool { return other == b })
		m.retire(b, true)
	}
}

// nextBlock shuffles only among blocks that a GPU could start together.
func (g *grid) nextBlock() int64 {
	n := g.started
	g.started++
	if g.stride > 0 && n >= g.scatteredFrom {
		return g.scattered(n)
	}
	if g.random == nil {
		return n
	}
	if n%device.SMs == 0 {
		g.order = g.random.Perm(int(min(device.SMs, g.blocks-n)))
	}
	return n - n%device.SMs + int64(g.order[n%device.SMs])
}

// bind makes a block the running one, or none.
func (m *Machine) bind(b *block) {
	g := m.grid
	var shared []byte
	before := m.block
	m.catchUp()
	m.forcing, m.matched = m.order.within(g, b), match{}
	if m.block, m.watcher = b, nil; b != nil {
		shared, m.watcher = b.shared, b.watcher
		index := check.Index(b.index, g.Grid)
		copy(m.specials[3*ir.BlockIdx:], index[:])
	}
	table := m.memory.Table()
	place := func(id memory.ID, position, size int64) {
		if table[id].Position = position; b == nil {
			position, size = 0, 0
		}
		a := table[id]
		if a.Bind(shared[position:][:size]); m.races != nil && before != nil {
			before.keepShared(a)
		}
		if m.races != nil && b != nil {
			m.restoreShared(b, a)
		}
	}
	for _, v := range g.Kernel.Shared {
		place(v.ID, v.Position, v.Size)
	}
	if d := g.Kernel.Dynamic; d != nil {
		a := table[bytecode.DynamicSharedID]
		a.Name, a.Type, a.Origin = d.Name, d.Type, d.Span
		place(a.ID, g.dynamicAt, g.SharedBytes-g.dynamicAt)
	}
	if m.races != nil && b != nil {
		b.ran = true
		m.races.Run(&b.order)
	}
	m.updateTable()
}

// scatter makes the remaining blocks start from all over the grid, so that their pace is a fair
// sample. The first blocks may be the only ones with anything to do.
func (g *grid) scatter() {
	const goldenSection = 0.6180339887
	if g.scatteredFrom = g.started; g.random != nil {
		g.scatteredFrom = amount.RoundUp(g.started, device.SMs)
	}
	rest := max(g.blocks-g.scatteredFrom, 1)
	for g.stride = int64(float64(rest)*goldenSection) + 1; gcd(g.stride, rest) > 1; {
		g.stride++
	}
}

// scattered is the block that starts nth.
func (g *grid) scattered(n int64) int64 {
	high, low := bits.Mul64(uint64(n-g.scatteredFrom), uint64(g.stride))
	return g.scatteredFrom + int64(bits.Rem64(high, low, uint64(g.blocks-g.scatteredFrom)))
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
