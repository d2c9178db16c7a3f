package check

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/race"
	"github.com/warpglass/warpglass/sim/internal/source"
)

func threadOf(p race.Party) *Thread {
	if p.Op == nil || p.Op.Grid[0] == 0 {
		return nil
	}
	return &Thread{Thread: diag.Thread{Launch: p.Op.Launch, Block: p.Block, Thread: p.Thread}, Grid: p.Op.Grid, Block: p.Op.Block}
}

// doer starts a sentence about one side of a conflict.
func doer(p race.Party, gap race.Gap) string {
	verb := [...]string{race.Read: " reads", race.Write: " writes"}[min(p.Action, race.Write)]
	if p.Action.Atomic() {
		verb = " atomically updates"
	}
	switch t := threadOf(p); {
	case p.Op == nil:
		return "the host" + verb
	case t == nil:
		return p.Op.Name + verb
	case gap >= race.Streams:
		return "the kernel " + p.Op.Name + verb
	default:
		return t.String() + verb
	}
}

func explainRace(c *race.Conflict, name string) diag.Diagnostic {
	cell := fmt.Sprintf("byte %d of %s", c.Offset, name)
	if element := cmp.Or(c.Second.Element, c.First.Element); element != nil {
		cell = bytecode.Cell(name, c.Allocation, element, c.Offset)
	}
	first, second := doer(c.First, c.Gap), doer(c.Second, c.Gap)
	d := diag.Diagnostic{
		Kind: diag.Race, Place: c.Second.Span.Place(), Help: raceHelp(c, cell),
		Message: fmt.Sprintf("%s %s, and %s it, with nothing to decide which comes first", second, cell, first),
		Related: related(c.First.Span, "%s it here", first), Race: describeRace(c, cell),
	}
	if t := threadOf(c.Second); t != nil {
		d.Thread = &t.Thread
	}
	switch {
	case c.Gap == race.Host:
		d.Kind, d.Message = diag.MissingSync, fmt.Sprintf("%s %s without waiting for the GPU, where %s it", second, cell, first)
	case c.Second.Op.Frees:
		d.Kind, d.Race = diag.UseAfterFree, nil
		d.Message = fmt.Sprintf("%s is freed in one stream while %s it in another, with nothing to decide which comes first", name, first)
	case c.Gap == race.Streams:
		d.Message = fmt.Sprintf("%s %s, and %s it in another stream, with nothing to decide which comes first", second, cell, first)
	case c.Unfenced, reliesOnLockstep(c):
		d.Severity = diag.Warning
	}
	for _, p := range []race.Party{c.First, c.Second} {
		if c.Gap >= race.Streams && threadOf(p) != nil {
			d.Related = append(d.Related, related(p.Op.Span, "%s is launched here", p.Op.Name)...)
		}
	}
	return d
}

// reliesOnLockstep recognises the classic end of a reduction, which works on most GPUs.
func reliesOnLockstep(c *race.Conflict) bool {
	return c.Gap == race.Lanes && c.First.Volatile && c.Second.Volatile && !losesUpdate(c) && c.First.Action != c.Second.Action
}

// losesUpdate reports whether both sides belong to one statement such as total += x.
func losesUpdate(c *race.Conflict) bool {
	a, b := c.First.Span, c.Second.Span
	return c.First.Action != c.Second.Action && a.Visible() && a.Line() == b.Line() && a.Text() == b.Text()
}

func raceHelp(c *race.Conflict, cell string) string {
	early, late := inOrder(c)
	switch {
	case c.Gap == race.Host:
		return "a launch or an asynchronous copy returns before its work is done: call cudaDeviceSynchronize() or cudaStreamSynchronize(stream) first"
	case c.Gap == race.Streams:
		return "put both in one stream, or record an event after the first and make the other stream wait for it with cudaStreamWaitEvent"
	case c.Unfenced:
		plain := *c
		plain.Unfenced = false
		return "if a lock, a counter or a flag is meant to order them, call __threadfence() before passing the turn on, " +
			"or the other thread may see that before the data. If not: " + raceHelp(&plain, cell)
	case reliesOnLockstep(c):
		return "the lanes of a warp need not run in step, even with volatile: call __syncwarp() between each read and write, " +
			"or keep the value in a register and use v += __shfl_down_sync(0xffffffff, v, offset)"
	case c.Allocation.ID == bytecode.DynamicSharedID && arrayName(early) != arrayName(late) && strings.Count(early.File.Text, "extern __shared__") > 1:
		return fmt.Sprintf("if %s and %s are both extern __shared__ arrays, they start at the same address: declare one, and point the second past the end of the first",
			arrayName(early), arrayName(late))
	case c.Gap == race.Blocks && c.Spread && c.First.Thread == c.Second.Thread && early.Text() == late.Text():
		return "these blocks use the same elements. If each should have its own, the index needs the block, as in blockIdx.x * blockDim.x + threadIdx.x, " +
			"and any loop over the grid a step of gridDim.x * blockDim.x; if they should combine their results, use an atomic, such as atomicAdd"
	case c.Gap == race.Blocks && c.First.Action.Atomic() != c.Second.Action.Atomic() && (c.First.Uniform || c.Second.Uniform):
		return "blocks run in any order, so one can clear a total after another has added to it: clear it before the launch, with cudaMemset"
	case losesUpdate(c) && (c.First.Tested || c.Second.Tested):
		return fmt.Sprintf("another thread can store between this one's test and its store: do both at once, with atomicMax(%s, value), atomicMin or atomicCAS", addressOf(c.Second.Span))
	case losesUpdate(c) && c.Spread:
		return "two threads work out the same index. If each should have its own element, check how the index is made, " +
			"as in blockIdx.x * blockDim.x + threadIdx.x or row * width + column; " +
			fmt.Sprintf("if they should combine their results, use an atomic, such as atomicAdd(%s, value)", addressOf(c.Second.Span))
	case losesUpdate(c):
		return fmt.Sprintf("two threads can read the same old value, and one update is then lost: use an atomic, such as atomicAdd(%s, value)", addressOf(c.Second.Span))
	case early == late:
		return fmt.Sprintf("two threads store different values in %s: check that the index differs between them, or let only one thread store", cell)
	case c.Gap == race.Blocks:
		return "blocks run in any order, and no barrier joins them: write to a second array, or do the later step in another launch"
	case early.File != late.File || !early.Visible():
		return "put __syncthreads() between the two, where every thread of the block reaches it"
	case early.Line() == late.Line():
		return "in a loop, end each round with __syncthreads(); and if one thread's result is another's input in the same round, " +
			"read into a variable, call __syncthreads(), and then write"
	case strings.Contains(early.To(late).Text(), "__syncthreads"):
		return fmt.Sprintf("a barrier stands between lines %d and %d, so check that every thread reaches it; in a loop, "+
			"a second __syncthreads() after line %[2]d keeps the next round from starting too soon", early.Line(), late.Line())
	default:
		return fmt.Sprintf("put __syncthreads() between lines %d and %d, where every thread of the block reaches it", early.Line(), late.Line())
	}
}

func addressOf(cell source.Span) string { return strings.TrimPrefix("&"+cell.Text(), "&*") }

func arrayName(cell source.Span) string {
	name, _, _ := strings.Cut(cell.Text(), "[")
	return name
}

// Unwatched says that some memory is too large to search for races.
func Unwatched(name string) diag.Diagnostic {
	return diag.Diagnostic{
		Severity: diag.Note, Kind: diag.Race, Help: "try a smaller size",
		Message: fmt.Sprintf("races on %s are not looked for from here on, because that would pass the memory limit", cmp.Or(name, "this memory")),
	}
}

// TooManySites says that a program has more accesses in its source than can be watched.
func TooManySites() diag.Diagnostic {
	return diag.Diagnostic{
		Severity: diag.Note, Kind: diag.Race, Help: "check one kernel at a time",
		Message: fmt.Sprintf("races are looked for at %d places in the source, and not at this one or any further", race.MostSites),
	}
}
