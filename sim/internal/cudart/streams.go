package cudart

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
)

// stream is a queue of work, all of which has already been executed.
type stream struct {
	idle     int64 // when its work ends, on the host's clock
	flags    int64
	priority int64
}

const nonBlocking = 1 // the one flag of a stream

// The handles that need no creating.
const (
	legacyStream    = 1 // and 0
	perThreadStream = 2
)

// An engine does one thing at a time, whichever stream asks.
type engine int

const (
	noEngine engine = iota // for work that leaves room for more of its kind
	computeEngine
	uploadEngine
	downloadEngine
	engines
)

// timeline says when the GPU will have done what it has been given.
type timeline struct {
	// The default stream waits for every blocking stream, and they for it.
	legacy                stream
	blockingIdle, allIdle int64
	engineIdle            [engines]int64
	// outputReady is when the first kernel since the last synchronisation ends, or 0.
	outputReady int64
}

// done is when a stream counts as idle.
func (t *timeline) done(s *stream) int64 {
	if s == &t.legacy {
		return t.blockingIdle
	}
	return s.idle
}

// enqueue gives a stream work that cannot begin before a time, and is when it ends.
func (t *timeline) enqueue(s *stream, e engine, earliest, duration int64) int64 {
	blocking := s.flags&nonBlocking == 0
	if blocking {
		earliest = max(earliest, t.legacy.idle)
	}
	s.idle = max(earliest, t.done(s), t.engineIdle[e]) + duration
	if e != noEngine {
		t.engineIdle[e] = s.idle
	}
	if blocking {
		t.blockingIdle = max(t.blockingIdle, s.idle)
	}
	t.allIdle = max(t.allIdle, s.idle)
	return s.idle
}

// waitUntil blocks the host, which then sees the device's output and any fault.
func (c *call) waitUntil(end int64) code {
	if c.now = max(c.now, end); c.now >= c.outputReady || c.fault != success {
		c.Synchronize()
		c.outputReady = 0
	}
	c.sticky = c.fault
	return c.sticky
}

// query is waitUntil for a host that will not wait.
func (c *call) query(end int64) code {
	if end > c.now {
		return errNotReady
	}
	return c.waitUntil(end)
}

var streamFunctions = table{
	"cudaStreamCreate":                 (*call).createStream,
	"cudaStreamCreateWithFlags":        (*call).createStream,
	"cudaStreamCreateWithPriority":     (*call).createStream,
	"cudaStreamDestroy":                onStream(0, (*call).destroyStream),
	"cudaStreamSynchronize":            onStream(0, func(c *call, s *stream) code { return c.waitUntil(c.done(s)) }),
	"cudaStreamQuery":                  onStream(0, func(c *call, s *stream) code { return c.query(c.done(s)) }),
	"cudaStreamGetFlags":               onStream(0, func(c *call, s *stream) code { return c.put(1, s.flags) }),
	"cudaStreamGetPriority":            onStream(0, func(c *call, s *stream) code { return c.put(1, s.priority) }),
	"cudaDeviceGetStreamPriorityRange": func(c *call) code { return c.putPair(0, device.GreatestPriority) },
}

// findStream is the stream with a handle, or nil.
func (c *call) findStream(handle uint64) *stream {
	if handle <= legacyStream {
		return &c.legacy
	}
	return c.streams[handle]
}

// onStream gives a function the stream that an argument names, or the default
// one if the call has no such argument.
func onStream(i int, f func(c *call, s *stream) code) function {
	return func(c *call) code {
		if i >= len(c.Args) {
			return f(c, &c.legacy)
		}
		if s := c.findStream(c.Args[i]); s != nil {
			return f(c, s)
		}
		return c.badHandle(i, "stream", "cudaStreamCreate")
	}
}

// Handles are small numbers that point nowhere, and none is given out twice.
const handleStep = 16

// newHandle stores a fresh handle through the first argument.
func (c *call) newHandle() (uint64, code) {
	if err := c.put(0, int64(c.lastHandle+handleStep)); err != success {
		return 0, err
	}
	libc.Reserve(c.Call, 0)
	c.lastHandle += handleStep
	return c.lastHandle, success
}

func (c *call) wasHandle(handle uint64) bool {
	return handle > handleStep && handle <= c.lastHandle && handle%handleStep == 0
}

func (c *call) badHandle(i int, noun, creator string) code {
	d := diag.Diagnostic{
		Kind:    diag.NullPointer,
		Message: fmt.Sprintf("the %s %s was never created", noun, c.argument(i)),
		Help:    fmt.Sprintf("call %s(&%s) first", creator, c.argument(i)),
	}
	if c.wasHandle(c.Args[i]) {
		d.Kind, d.Message = diag.UseAfterFree, fmt.Sprintf("the %s %s has been destroyed", noun, c.argument(i))
		d.Help = "destroy it once, after its last use"
	}
	return c.fail(errInvalidHandle, d)
}

func (c *call) createStream() code {
	if err := c.checkFlags(1, nonBlocking); err != success {
		return err
	}
	s := &stream{}
	if len(c.Args) > 1 {
		s.flags = c.Int(1)
	}
	if len(c.Args) > 2 {
		s.priority = max(device.GreatestPriority, min(c.Int(2), 0))
	}
	handle, err := c.newHandle()
	if err == success {
		c.streams[handle] = s
	}
	return err
}

func (c *call) destroyStream(*stream) code {
	if c.Args[0] <= perThreadStream {
		return c.refuse(errInvalidHandle, "%s is the default stream, which cannot be destroyed", c.argument(0))
	}
	delete(c.streams, c.Args[0])
	c.Memory().Release(libc.RecordBytes)
	return success
}
