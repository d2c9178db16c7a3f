package main

import (
	"runtime/debug"

	"github.com/warpglass/warpglass/sim"
)

// collectLazily suits the garbage collector to a process that only simulates.
// Compiling makes much garbage on a small heap, which the default collects so
// often that it takes a third of a short run.
func collectLazily(limits sim.Limits) {
	const ownBytes = 256 << 20
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(limits.MemoryBytes + ownBytes)
}
