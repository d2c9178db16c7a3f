package check

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/amount"
)

// This file explains threads that miss each other at a barrier, or wait for ever.

const barrierHelp = "every thread of a block must reach the same __syncthreads(): " +
	"move it out of the if or loop, and keep only the work inside"

// SkippedBarrier explains threads that ran to the kernel's end past a barrier.
func SkippedBarrier(waiting, skipped Group) diag.Diagnostic {
	return waiting.finding(diag.DivergentBarrier,
		fmt.Sprintf("%s at this barrier, but %s", waiting.does("wait"), skipped.does("end the kernel without reaching it")), barrierHelp)
}

// DifferentBarriers explains a block whose threads wait in two places.
func DifferentBarriers(waiting, others Group) diag.Diagnostic {
	d := waiting.finding(diag.DivergentBarrier,
		fmt.Sprintf("%s at this barrier, but %s", waiting.does("wait"), others.does("take another path to a barrier")), barrierHelp)
	d.Related = related(others.At, "%s", others.does("wait here"))
	return d
}

// Deadlock explains a kernel in which nothing will ever change again. The groups are those of
// one block, and the first spins. Of the grid's blocks, some are resident and some are yet to start.
func Deadlock(groups []Group, resident, unstarted int64) diag.Diagnostic {
	d := stuck(groups, "check that each lock is released, and that no thread waits for one that is held at a barrier")
	if resident > 1 {
		d.Message += fmt.Sprintf(". So it is in %s", amount.Of(resident-1, "other block"))
	}
	if unstarted > 0 {
		d.Message += fmt.Sprintf(", which fill the GPU, so that %d more cannot start", unstarted)
		d.Help = "if these blocks wait for the rest of the grid, do the later step in another launch, or launch cooperatively and call the grid's sync(). If not, " + d.Help
	}
	return d
}

// StuckBarriers explains a block whose threads wait at barriers that are each for a part of it.
func StuckBarriers(groups []Group) diag.Diagnostic {
	return stuck(groups, "every thread of a group must make the same calls on it, and a numbered barrier needs as many threads as it counts")
}

// StuckGrid explains a barrier of the grid that some blocks never reach.
func StuckGrid(waiting Group, arrived, blocks int64) diag.Diagnostic {
	return waiting.finding(diag.Deadlock, fmt.Sprintf("%s: only %d of the grid's %d blocks reach this barrier", waiting.does("wait here for ever"), arrived, blocks),
		"every block must call the grid's sync() as often as the others: do not return before it, and keep only the work inside an if")
}

// NotCooperative explains a barrier of the grid in an ordinary launch.
func NotCooperative(t *Thread, kernel string) diag.Diagnostic {
	return diag.Diagnostic{
		Kind: diag.BadLaunch, Message: fmt.Sprintf("%s waits for the whole grid, but %s was not launched cooperatively", t, kernel),
		Help:    "launch it with cudaLaunchCooperativeKernel, which makes sure that all blocks run at once. The kernel stops, and later CUDA calls return cudaErrorLaunchFailure",
		Related: related(t.LaunchedAt, "launched here"),
	}
}

func stuck(groups []Group, help string) diag.Diagnostic {
	d := groups[0].finding(diag.Deadlock, groups[0].does("wait here for ever")+": every thread that could end the wait has left or waits too", help)
	for _, g := range groups[1:] {
		d.Related = append(d.Related, related(g.At, "%s", g.does("wait here"))...)
	}
	return d
}
