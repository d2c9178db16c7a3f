package check

import (
	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/race"
	"github.com/warpglass/warpglass/sim/trace"
)

// describeRace gives what it takes to draw a conflict, and to run it again in either order.
func describeRace(c *race.Conflict, cell string) *diag.Conflict {
	space := trace.Host
	switch c.Allocation.Space {
	case memory.Shared:
		space = trace.Shared
	case memory.Device, memory.Managed:
		space = trace.Global
	case memory.Constant:
		space = trace.Constant
	}
	return &diag.Conflict{
		Cell: cell, Space: string(space), Allocation: int(c.Allocation.ID), Offset: c.Offset,
		Accesses:    [2]diag.Access{describeParty(c.First, c.Gap), describeParty(c.Second, c.Gap)},
		Unforceable: whyUnforceable(c),
	}
}

func describeParty(p race.Party, gap race.Gap) diag.Access {
	ops := [...]trace.Op{race.Read: trace.Read, race.Write: trace.Store, race.Accumulate: trace.Atomic}
	access := diag.Access{Place: p.Span.Place(), Op: string(ops[min(p.Action, race.Accumulate)]), Who: "the host"}
	switch t := threadOf(p); {
	case t != nil && gap >= race.Streams:
		access.Who, access.Thread = "the kernel "+p.Op.Name, &t.Thread
	case t != nil:
		access.Who, access.Thread = t.String(), &t.Thread
	case p.Op != nil:
		access.Who = p.Op.Name
	}
	return access
}

func whyUnforceable(c *race.Conflict) string {
	switch {
	case c.Gap == race.Host:
		return "the simulator finishes each launch and copy before the host goes on, so the host cannot come first here, as it can with a GPU"
	case c.Gap == race.Streams:
		return "the simulator finishes each launch and copy before the next begins, so they cannot overlap here, as they can on a GPU"
	case c.Unfenced:
		return "the simulator shows each write to all threads at once, so the data cannot arrive after its signal here, as it can on a GPU"
	}
	return ""
}
