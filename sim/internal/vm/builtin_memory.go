package vm

import (
	"bytes"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/race"
	"github.com/warpglass/warpglass/sim/trace"
)

// This file is the program's memory as builtins use it. Each access is checked like the program's own.

// Memory gives unchecked access.
func (m *Machine) Memory() *memory.Memory { return m.memory }

const allocationWork = 150

// Allocate makes zeroed memory for the learner's call, or returns nil at the limit.
func (m *Machine) Allocate(space memory.Space, size int64) *memory.Allocation {
	a, origin := m.memory.Allocate(space, size), m.origin()
	if a == nil {
		return nil
	}
	m.Charge(allocationWork + size/16)
	if a.Origin = origin.Span; origin.Target != nil {
		a.Name, a.Type = origin.Target.Where().Text(), origin.Target.Type().Elem
		if ref, ok := origin.Target.(*ir.LocalRef); ok {
			a.Name = ref.Local.Name
		}
	}
	return a
}

// reachable is the part of the n bytes at p that a builtin may use, and how many
// bytes come before that part. It reports the rest.
func (m *Machine) reachable(p memory.Pointer, n int64, use memory.Use) (data []byte, skipped int64) {
	if data = m.bytesAt(p, n, use, m.lane); data != nil || n == 0 {
		m.chargeBytes(n)
		return data, 0
	}
	name := m.strand.in.Site.Name
	if m.strand.in.Op == bytecode.Launch {
		name = "the launch"
	}
	if fault := m.misuse(check.Access{Use: use, Pointer: p, Bytes: n, Align: 1, Builtin: name}); fault != native.NoFault {
		m.fault(fault)
	}
	m.chargeBytes(n)
	skipped = min(max(-p.Offset(), 0), n)
	p = p.Add(skipped)
	return m.bytesAt(p, min(n-skipped, m.memory.Find(p).Size-p.Offset()), use, m.lane), skipped
}

// Read gives n bytes of guest memory.
func (m *Machine) Read(p memory.Pointer, n int64) []byte {
	data, skipped := m.reachable(p, n, m.reads)
	m.inspectBuiltin(p.Add(skipped), int64(len(data)), race.Read, nil)
	if int64(len(data)) == n {
		return data
	}
	padded := make([]byte, n)
	copy(padded[skipped:], data)
	return padded
}

// ReadString gives the bytes before a NUL, and at most limit if that is not negative.
func (m *Machine) ReadString(p memory.Pointer, limit int64) string {
	var rest []byte
	if a := m.memory.Find(p); a != nil {
		rest = m.bytesAt(p, a.Size-p.Offset(), m.reads, m.lane)
	}
	if limit >= 0 {
		rest = rest[:min(int64(len(rest)), limit)]
	}
	text, _, ended := bytes.Cut(rest, []byte{0})
	if m.chargeBytes(int64(len(text))); !ended && int64(len(text)) != limit {
		m.Read(p, int64(len(text))+1)
	} else {
		m.inspectBuiltin(p, int64(len(text)), race.Read, nil)
	}
	return string(text)
}

// change lets a builtin write the part of the n bytes at p that it may.
// given holds them, if that is known.
func (m *Machine) change(p memory.Pointer, n int64, given []byte, write func(data []byte, skipped int64)) {
	data, skipped := m.reachable(p, n, m.use(trace.Store))
	if skipped > 0 {
		given = nil
	}
	m.inspectBuiltin(p.Add(skipped), int64(len(data)), race.Write, given)
	if m.table != nil || len(data) == 0 {
		if write(data, skipped); m.config.Recorder != nil {
			m.config.Recorder.Filled(m.memory.Find(p), p.Offset()+skipped, int64(len(data)))
		}
		return
	}
	m.access.Addresses[m.lane] = p.Add(skipped)
	a := m.begin(m.strand, &bytecode.Site{Origin: m.origin(), Align: 1}, trace.Store, 1<<m.lane, int64(len(data)))
	write(data, skipped)
	a.noteAfter(m.lane)
	m.finish(a)
}

// Write puts bytes in guest memory.
func (m *Machine) Write(p memory.Pointer, from []byte) {
	m.change(p, int64(len(from)), from, func(data []byte, skipped int64) { copy(data, from[skipped:]) })
}

// Copy moves n bytes, which may overlap.
func (m *Machine) Copy(to, from memory.Pointer, n int64) {
	var state memory.Written
	source := m.memory.Find(from)
	if source != nil && source.Holds(from.Offset(), n) && !source.Written.All(from.Offset(), n) {
		state = memory.NewWritten(n)
		state.Copy(0, source.Written, from.Offset(), n)
	}
	if m.Write(to, m.Read(from, n)); m.config.Recorder != nil && !m.OnDevice() && to.ID() != from.ID() {
		m.config.Recorder.Copied(m.memory.Find(to), to.Offset(), source, from.Offset(), n, m.Span())
	}
	if a := m.memory.Find(to); state != nil && a != nil && a.Holds(to.Offset(), n) && !a.Freed && a.Space != memory.Local {
		m.memory.Follow(a)
		a.Written.Copy(to.Offset(), state, 0, n)
		a.Inherit(source, m.Span())
	}
}

// Fill sets n bytes.
func (m *Machine) Fill(p memory.Pointer, value byte, n int64) {
	m.change(p, n, nil, func(data []byte, _ int64) {
		memory.Repeat(data, []byte{value})
	})
}
