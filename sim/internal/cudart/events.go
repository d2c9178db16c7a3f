package cudart

import (
	"math"

	"github.com/warpglass/warpglass/sim/internal/libc"
)

// event marks a point in a stream.
type event struct {
	time  int64 // 0 until it is recorded
	timed bool
}

const disableTiming = 2 // among the flags of an event

var eventFunctions = table{
	"cudaEventCreate":          (*call).createEvent,
	"cudaEventCreateWithFlags": (*call).createEvent,
	"cudaEventDestroy":         onEvent(0, (*call).destroyEvent),
	"cudaEventSynchronize":     onEvent(0, func(c *call, e *event) code { return c.waitUntil(e.time) }),
	"cudaEventQuery":           onEvent(0, func(c *call, e *event) code { return c.query(e.time) }),
	"cudaEventElapsedTime":     (*call).elapsedTime,
	"cudaEventRecord": onEventAndStream(0, 1, func(c *call, e *event, s *stream) {
		e.time = c.enqueue(s, noEngine, c.now, 0)
	}),
	"cudaStreamWaitEvent": onEventAndStream(1, 0, func(c *call, e *event, s *stream) {
		c.enqueue(s, noEngine, e.time, 0)
	}),
}

func (c *call) event(i int) (*event, code) {
	if e := c.events[c.Args[i]]; e != nil {
		return e, success
	}
	return nil, c.badHandle(i, "event", "cudaEventCreate")
}

// onEvent gives a function the event that an argument names.
func onEvent(i int, f func(c *call, e *event) code) function {
	return func(c *call) code {
		e, err := c.event(i)
		if err != success {
			return err
		}
		return f(c, e)
	}
}

func onEventAndStream(i, j int, f func(c *call, e *event, s *stream)) function {
	return onStream(j, func(c *call, s *stream) code {
		e, err := c.event(i)
		if err == success {
			f(c, e, s)
		}
		return err
	})
}

func (c *call) createEvent() code {
	if err := c.checkFlags(1, 7); err != success {
		return err
	}
	handle, err := c.newHandle()
	if err == success {
		c.events[handle] = &event{timed: len(c.Args) == 1 || c.Args[1]&disableTiming == 0}
	}
	return err
}

func (c *call) destroyEvent(*event) code {
	delete(c.events, c.Args[0])
	c.Memory().Release(libc.RecordBytes)
	return success
}

func (c *call) elapsedTime() code {
	var times [3]int64 // by argument
	for i := 1; i <= 2; i++ {
		switch e, err := c.event(i); {
		case err != success:
			return err
		case !e.timed:
			return c.refuse(errInvalidHandle, "%s was created with cudaEventDisableTiming", c.argument(i))
		case e.time == 0:
			return c.refuse(errInvalidHandle, "%[1]s was never recorded; call cudaEventRecord(%[1]s) first", c.argument(i))
		default:
			times[i] = e.time
		}
	}
	for i := 2; i >= 1; i-- {
		if times[i] > c.now {
			return c.refuse(errNotReady, "the GPU has not reached %[1]s yet; call cudaEventSynchronize(%[1]s) first", c.argument(i))
		}
	}
	return c.put(0, int64(math.Float32bits(float32(float64(times[2]-times[1])/1e6))))
}
