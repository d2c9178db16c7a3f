package vm

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file finds the learner's own code behind what is running.

// origin is the learner's code that is running, or that called the library code that is.
func (m *Machine) origin() bytecode.Origin {
	if origin := m.strand.origin(); origin.Span.Visible() {
		return origin
	}
	return m.host.origin()
}

func (s *strand) origin() bytecode.Origin {
	for _, in := range s.frames() {
		if in.Site.Span.Visible() {
			return in.Site.Origin
		}
	}
	return bytecode.Origin{}
}

// Span is the learner's code that is running.
func (m *Machine) Span() source.Span { return m.origin().Span }

// Argument is the text and type of an argument of the learner's call.
func (m *Machine) Argument(i int) (text string, t *types.Type) {
	call := m.origin().Call
	if call == nil || i >= len(call.Args) {
		return "", nil
	}
	arg := ir.Unconverted(call.Args[i])
	if arg.Where().Visible() {
		text = arg.Where().Text()
	}
	return text, arg.Type()
}

// withoutArguments takes the template arguments out of a name, and leaves an operator's signs.
func withoutArguments(name string) string {
	var kept []byte
	for i, depth := 0, 0; i < len(name); i++ {
		switch {
		case depth == 0 && strings.HasPrefix(name[i:], "operator"):
			return string(kept) + name[i:]
		case name[i] == '<':
			depth++
		case name[i] == '>':
			depth--
		case depth == 0:
			kept = append(kept, name[i])
		}
	}
	return string(kept)
}

// Callee is the library's function that the learner's code is calling, without template arguments, or "".
// A constructor or a destructor goes by its class.
func (m *Machine) Callee() string {
	call := m.origin().Call
	if call == nil || call.Func == nil || !call.Func.Library {
		return ""
	}
	name, ok := m.callees[call.Func]
	if !ok {
		parts := strings.Split(withoutArguments(include.PublicNames(call.Func.Name)), "::")
		if n := len(parts); n > 2 && (strings.TrimPrefix(parts[n-1], "~") == parts[n-2] || strings.Contains(parts[n-1], "__")) {
			parts = parts[:n-1]
		}
		if name = strings.Join(parts, "::"); m.callees == nil {
			m.callees = map[*ir.Func]string{}
		}
		m.callees[call.Func] = name
	}
	return name
}

// Target is the variable that the result of the learner's call is assigned to, or "".
func (m *Machine) Target() string {
	origin := m.origin()
	place := origin.Target
	if call := origin.Call; place == nil && call != nil && len(call.Args) > 0 { // where a class is the result
		if address, ok := call.Args[0].(*ir.Addr); ok {
			place = address.Place
		}
	}
	if ref, ok := place.(*ir.LocalRef); ok {
		return ref.Local.Name
	}
	return ""
}
