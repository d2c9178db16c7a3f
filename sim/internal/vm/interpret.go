package vm

import (
	"math/bits"
	"unsafe"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/race"
)

// interpret runs a strand until it ends, waits or gives way.
func (m *Machine) interpret(s *strand) {
	code, r := s.current()
	in := s.in
	for {
		in = m.runQuickly(s, code, in, r)
	left:
		if s.in = in; m.forcing != nil && m.postpone(s, in, r) {
			return
		}
		switch in.Op {
		case bytecode.Lanes, bytecode.Compare, bytecode.Pure, bytecode.Split, bytecode.Leap:
			in = m.runLanes(s, code, in, r)
			continue
		case bytecode.Sweep:
			m.sweep(in, r)
			in = instrAt(code, in.Imm)
			continue
		case bytecode.ThreadIndex:
			if d, index := (*lanes32)(at(r, in.D)), &s.warp.threadIdx[in.Imm]; in.Masked {
				blendLanes(d, index, s.active)
			} else {
				*d = *index
			}
		case bytecode.FirstLane:
			setAll(r, in.D, s.active, get(r, in.A, bytecode.Lowest(s.active)))
		case bytecode.ActiveMask:
			setAll(r, in.D, s.active, uint64(s.active))
		case bytecode.CheckDivisor, bytecode.CheckDivisors:
			m.checkDivisors(s, in, r)

		case bytecode.Call, bytecode.CallIndirect, bytecode.Return, bytecode.Exit, bytecode.Barrier, bytecode.Gate, bytecode.Meet, bytecode.Pause:
			if !m.transfer(s, in, r) {
				return
			}
			code, r = s.current()
			in = s.in
			continue
		case bytecode.Native:
			if m.chunk != nil { // an assertion has failed
				giveUp()
			}
			if m.callNative(s, in.Site.Builtin.Call); s.state == done {
				return
			}
		case bytecode.Launch:
			m.launch(in, r)

		case bytecode.Load, bytecode.Store:
			in = m.finishAccess(s, code, in, r, m.attend(s, in, r, race.Action(bit(in.Op == bytecode.Store))))
			goto left
		case bytecode.Atomic:
			if m.races != nil {
				m.inspect(s, in, r, atomicAction(in.Mode))
			}
			m.countAlone(s, in, r)
			m.atomic(s, in, r)
		case bytecode.Fence:
			if m.races != nil && s.warp != nil {
				m.catchUp()
				m.races.Fence(s.warp.index)
			}
		case bytecode.Fetch, bytecode.Put, bytecode.Blank, bytecode.Extract, bytecode.Insert:
			m.useStage(s, in, r)
		case bytecode.Fresh:
			m.freshen(s, in, r)
		case bytecode.Alloca:
			m.alloca(s, in, r)
		case bytecode.Mark:
			m.mark(s, in, r)

		default: // what the scalar loop left
			switch op := in.Op.General(); {
			case op.Arithmetic():
				computeScalar(in, r)
			case op == bytecode.Load:
				m.loadSlowly(s, in, r, m.inspectScalar(s, in, r, race.Read))
			case op == bytecode.Store:
				m.storeSlowly(s, in, r, m.inspectScalar(s, in, r, race.Write))
			default:
				if m.refuel(); s == m.host {
					m.config.Runtime.CatchUp(m)
				}
				continue
			}
		}
		in = instrAt(in, 1)
	}
}

// runQuickly runs what the threaded loop or the scalar loop can, and gives the first instruction that is left.
func (m *Machine) runQuickly(s *strand, code, in *bytecode.Instr, r unsafe.Pointer) *bytecode.Instr {
	if in.Routine != controls.leave {
		return runThreaded(m, s, code, in, r, in.Routine)
	}
	if in.Op.InScalarLoop() {
		return m.runScalars(code, in, r, int64(bits.OnesCount32(s.active)))
	}
	return in
}

// finishAccess does a Load or a Store that has been attended to, and then runs quickly.
func (m *Machine) finishAccess(s *strand, code, in *bytecode.Instr, r unsafe.Pointer, matched bool) *bytecode.Instr {
	switch {
	case matched && in.Routine != controls.leave:
		return runThreaded(m, s, code, in, r, accesses.resume)
	case in.Op == bytecode.Load:
		m.load(s, in, r, matched)
	default:
		m.store(s, in, r, matched)
	}
	return m.runQuickly(s, code, instrAt(in, 1), r)
}

// runLanes does arithmetic or a jump for the active lanes, and gives the next instruction.
func (m *Machine) runLanes(s *strand, code, in *bytecode.Instr, r unsafe.Pointer) *bytecode.Instr {
	switch in.Op {
	case bytecode.Lanes:
		if in.Masked && s.active != s.lanes {
			m.computeMasked(s, in, r)
		} else {
			laneLoops[in.Form](at(r, in.D), at(r, in.A), at(r, in.B), at(r, in.C))
		}
	case bytecode.Compare:
		holds, d := laneTests[in.Form](at(r, in.A), at(r, in.B)), (*lanes32)(at(r, in.D))
		for lane := range bytecode.EachLane(s.active) {
			d[lane] = holds >> lane & 1
		}
	case bytecode.Pure:
		m.callPure(s, in, r)
	case bytecode.Split:
		m.spend(s, in)
		holds := laneTests[in.Form](at(r, in.A), at(r, in.B)) & s.active
		if m.watcher != nil && in.Site.Test != nil {
			m.watcher.Branch(s.activeLanes(), in.Site, holds)
		}
		in.Parted += int64(bit(holds != 0 && holds != s.active))
		return instrAt(code, s.split(holds, in.Imm, in.Alt))
	default:
		m.spend(s, in)
		return instrAt(code, s.leap(in.Imm))
	}
	return instrAt(in, 1)
}

// transfer runs an instruction that may change the frame or the active lanes, and
// reports whether the strand goes on.
func (m *Machine) transfer(s *strand, in *bytecode.Instr, r unsafe.Pointer) bool {
	m.spend(s, in)
	switch in.Op {
	case bytecode.Call:
		m.invoke(s, in, int(in.Imm))
	case bytecode.CallIndirect:
		m.lane = bytecode.Lowest(s.active)
		m.invoke(s, in, m.functionAt(memory.Pointer(get(r, in.A, m.lane))))
	case bytecode.Return:
		if len(s.callers) == 0 {
			return false
		}
		m.leave(s, in, r)
	case bytecode.Exit:
		m.exitKernel(s, in)
	case bytecode.Barrier:
		m.arrive(s, in, r)
	case bytecode.Gate:
		m.reachGate(s, in, r)
	case bytecode.Meet:
		m.meet(s, in, r)
	case bytecode.Pause:
		return m.pause(s)
	}
	return s.state == ready
}

// computeMasked leaves D as it is in the lanes that wait, by the shorter of two ways.
func (m *Machine) computeMasked(s *strand, in *bytecode.Instr, r unsafe.Pointer) {
	d, spare := at(r, in.D), unsafe.Pointer(&m.scratch[0])
	if waiting := s.lanes &^ s.active; 2*bits.OnesCount32(waiting) < bits.OnesCount32(s.active) {
		blend(spare, d, in.D.Kind(), waiting)
		laneLoops[in.Form](d, at(r, in.A), at(r, in.B), at(r, in.C))
		blend(d, spare, in.D.Kind(), waiting)
	} else {
		laneLoops[in.Form](spare, at(r, in.A), at(r, in.B), at(r, in.C))
		blend(d, spare, in.D.Kind(), s.active)
	}
}
