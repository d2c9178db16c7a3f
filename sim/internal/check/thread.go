package check

import (
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// Thread is one thread of a launch. A nil Thread is the host.
type Thread struct {
	diag.Thread
	Grid, Block [3]uint32
	// LaunchedAt is the <<<...>>> call.
	LaunchedAt source.Span
}

// Index is the x, y and z of a linear index in a grid or a block.
func Index(linear int64, extent [3]uint32) [3]uint32 {
	x, y := int64(extent[0]), int64(extent[1])
	return [3]uint32{uint32(linear % x), uint32(linear / x % y), uint32(linear / (x * y))}
}

// Volume is how many there are in a grid or a block.
func Volume(extent [3]uint32) int64 { return int64(extent[0]) * int64(extent[1]) * int64(extent[2]) }

func indexText(linear int64, extent [3]uint32) string {
	switch i := Index(linear, extent); {
	case extent[2] > 1:
		return fmt.Sprintf("(%d, %d, %d)", i[0], i[1], i[2])
	case extent[1] > 1:
		return fmt.Sprintf("(%d, %d)", i[0], i[1])
	}
	return fmt.Sprint(linear)
}

// String starts a sentence about the thread.
func (t *Thread) String() string {
	if t == nil {
		return "the host"
	}
	return "thread " + indexText(int64(t.Thread.Thread), t.Block) + t.ofBlock()
}

func (t *Thread) ofBlock() string {
	if Volume(t.Grid) == 1 {
		return ""
	}
	return " of block " + indexText(t.Thread.Block, t.Grid)
}

// global is blockIdx.x * blockDim.x + threadIdx.x.
func (t *Thread) global() int64 {
	return int64(Index(t.Thread.Block, t.Grid)[0])*int64(t.Block[0]) + int64(Index(int64(t.Thread.Thread), t.Block)[0])
}

// across is gridDim.x * blockDim.x.
func (t *Thread) across() int64 { return int64(t.Grid[0]) * int64(t.Block[0]) }

// Group is some threads of one block, and where they are.
type Group struct {
	// First is the lowest of them.
	First *Thread
	Count int64
	At    source.Span
}

// does is the group as the subject of a verb, given in its plural form.
func (g Group) does(verb string) string {
	if g.Count > 1 {
		return fmt.Sprintf("%s and %s %s", g.First, amount.Of(g.Count-1, "other"), verb)
	}
	head, rest, _ := strings.Cut(verb, " ")
	return strings.TrimSpace(fmt.Sprintf("%s %ss %s", g.First, head, rest))
}

func (g Group) finding(kind diag.Kind, message, help string) diag.Diagnostic {
	return diag.Diagnostic{Kind: kind, Place: g.At.Place(), Message: message, Help: help, Thread: &g.First.Thread}
}
