package vm

import (
	"cmp"
	"math/bits"
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// callNative runs a part of the builtin that a strand is at, for each active lane.
func (m *Machine) callNative(s *strand, call func(*native.Call)) {
	in, r := s.in, s.registers(&s.frame)
	site, c := in.Site, &m.calls[bit(m.OnDevice())]
	c.Machine = m
	for lane := range bytecode.EachLane(s.active) {
		if m.lane = lane; call == nil {
			m.unsupported("the function %s", site.Name)
		}
		c.Args, c.Types, c.Result = c.Args[:0], site.Types, 0
		for i, reg := range site.Args {
			value := get(r, reg, lane)
			if rep := site.Types[i].Rep(); rep != types.NoRep {
				value = rep.Wrap(value)
			}
			c.Args = append(c.Args, value)
		}
		m.Charge(int64(site.Builtin.Work))
		call(c)
		if in.Rep != types.NoRep {
			set(r, in.D, lane, held(c.Result, in.Rep))
		}
	}
	m.updateTable()
}

func (m *Machine) callPure(s *strand, in *bytecode.Instr, r unsafe.Pointer) {
	site, vector := in.Site, in.D.Kind() != bytecode.Scalar
	var args [3]unsafe.Pointer
	for i, reg := range site.Args {
		if args[i] = at(r, reg); vector {
			args[i] = m.vector(r, reg, site.Types[i].Size() == 8, &m.scratch[1+i])
		}
	}
	if vector {
		m.fuel -= cmp.Or(int64(in.Cost), int64(site.Builtin.Work)*int64(bits.OnesCount32(s.active)))
		site.Builtin.Pure(s.active, at(r, in.D), args[0], args[1], args[2])
		return
	}
	result := &m.scratch[0][0]
	m.fuel -= int64(cmp.Or(in.Cost, site.Builtin.Work))
	*result = 0
	site.Builtin.Pure(1, unsafe.Pointer(result), args[0], args[1], args[2])
	set(r, in.D, 0, *result)
}

// OnDevice reports whether device code is running.
func (m *Machine) OnDevice() bool { return m.reads == memory.DeviceRead }

// thread is the running thread, or nil for the host.
func (m *Machine) thread() *check.Thread {
	if !m.OnDevice() {
		return nil
	}
	return m.grid.thread(m.strand.warp, m.lane)
}

// Who starts a sentence about the running thread.
func (m *Machine) Who() string { return m.thread().String() }

// Thread is the running thread's blockIdx and threadIdx.
func (m *Machine) Thread() (block, thread [3]uint32) {
	t := m.thread()
	return check.Index(t.Thread.Block, t.Grid), check.Index(int64(t.Thread.Thread), t.Block)
}
