package cudart

import (
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// capture turns the work of some streams into a graph.
type capture struct {
	graph   *graph
	id      uint64
	origin  *stream
	streams []*stream
	relaxed bool
	// A broken capture takes no more work, and gives no graph.
	broken, ended bool
	began         source.Span
}

const relaxedMode = 2 // the last cudaStreamCaptureMode

var captureFunctions = table{
	"cudaStreamBeginCapture":   (*call).beginCapture,
	"cudaStreamEndCapture":     (*call).endCapture,
	"cudaStreamIsCapturing":    func(c *call) { c.putCaptureStatus() },
	"cudaStreamGetCaptureInfo": (*call).captureInfo,
	"cudaThreadExchangeStreamCaptureMode": func(c *call) {
		mode := c.object(0).number()
		c.put(0, c.captureMode)
		c.captureMode = mode
	},
}

func (c *call) beginCapture() {
	s := c.stream(0)
	c.require(c.Int(1) >= 0 && c.Int(1) <= relaxedMode, "%d is not a mode of capture", c.Int(1))
	switch {
	case s == c.legacy:
		panic(c.refuse(errCaptureUnsupported, "the default stream cannot be captured; make one with cudaStreamCreate"))
	case s.capture != nil:
		panic(c.refuse(errIllegalState, "%s is being captured already", c.argument(0)))
	}
	g := c.newGraph()
	s.capture = &capture{graph: g, id: g.handle, origin: s, streams: []*stream{s}, relaxed: c.Args[1] == relaxedMode, began: c.Span()}
	c.captures = append(c.captures, s.capture)
}

func (c *call) endCapture() {
	s := c.stream(0)
	c.put(1, 0)
	k := s.capture
	switch {
	case k == nil:
		panic(c.refuse(errIllegalState, "%s is not being captured", c.argument(0)))
	case k.origin != s:
		panic(c.spoil(errCaptureUnmatched, k, "a capture must end in the stream where it began"))
	}
	result := success
	if k.broken {
		result = c.refuse(errCaptureInvalidated, "an earlier call spoiled the capture, so there is no graph")
	} else if !k.joined() {
		result = c.spoil(errCaptureUnjoined, k, fmt.Sprintf("another stream joined the capture and was given work; "+
			"record an event there, and have %s wait for it", c.argument(0)))
	}
	if c.closeCapture(k); result != success {
		panic(result)
	}
	c.put(1, int64(k.graph.handle))
}

// joined reports whether the first stream waits for all that the others were given.
func (k *capture) joined() bool {
	seen := map[*node]bool{}
	for todo := slices.Clone(k.origin.frontier); len(todo) > 0; todo = todo[1:] {
		if !seen[todo[0]] {
			seen[todo[0]], todo = true, append(todo, todo[0].after...)
		}
	}
	return !slices.ContainsFunc(k.streams, func(s *stream) bool {
		return slices.ContainsFunc(s.frontier, func(n *node) bool { return !seen[n] })
	})
}

func (c *call) closeCapture(k *capture) {
	for _, s := range k.streams {
		s.capture, s.frontier = nil, nil
	}
	k.ended, k.graph.borrowed = true, false
	c.captures = slices.DeleteFunc(c.captures, func(other *capture) bool { return other == k })
	if k.broken {
		c.dropGraph(k.graph)
	}
}

// joinCapture makes a stream wait for an event of a capture, and so become part of it.
func (c *call) joinCapture(s *stream, e *event) {
	switch k := e.capture; {
	case s == c.legacy:
		panic(c.spoil(errCaptureImplicit, k, "the default stream cannot join a capture"))
	case s.capture == nil:
		s.capture, k.streams = k, append(k.streams, s)
	case s.capture != k:
		k.broken = true
		panic(c.spoil(errCaptureMerge, s.capture, "the stream and the event belong to different captures"))
	}
	s.frontier = slices.Clone(s.frontier) // an event may share it
	for _, n := range e.frontier {
		if c.Charge(int64(len(s.frontier))); !slices.Contains(s.frontier, n) {
			s.frontier = append(s.frontier, n)
		}
	}
}

// spoil breaks a capture, and explains the call that did so.
func (c *call) spoil(result code, k *capture, reason string) code {
	k.broken = true
	d := diag.Diagnostic{
		Severity: diag.Note, Kind: diag.FailedCall,
		Message: fmt.Sprintf("%s returns %s, and spoils the capture: %s", c.name, c.outcome(result), reason),
		Related: []diag.Related{{Place: k.began.Place(), Message: "the capture begins here"}},
	}
	if c.name == chevrons { // which has no code to return
		d.Severity, d.Kind, d.Message = diag.Error, diag.BadLaunch, "the launch does not run, and spoils the capture: "+reason
		d.Help = "give the captured stream as the fourth value in <<<...>>>"
	}
	c.Report(d)
	return result
}

// spoilAll fails a call if any capture is of the kind that it breaks.
func (c *call) spoilAll(result code, breaks func(*capture) bool, reason string) {
	spoiled := false
	for _, k := range c.captures {
		if c.Charge(int64(len(k.streams))); breaks(k) {
			c.spoil(result, k, reason)
			spoiled = true
		}
	}
	if spoiled {
		panic(result)
	}
}

// blocks reports whether the default stream would have to wait for the capture.
func (k *capture) blocks() bool { return slices.ContainsFunc(k.streams, (*stream).blocks) }

// checkOpen fails a call on a stream that a capture keeps from taking work.
func (c *call) checkOpen(s *stream) {
	if s == c.legacy {
		c.spoilAll(errCaptureImplicit, (*capture).blocks, "it uses the default stream, which would wait for the captured one")
	} else if s.capture != nil && s.capture.broken {
		panic(errCaptureInvalidated) // the call that broke it was explained
	}
}

// checkSafe fails a call that would happen now and not in the graph, unless the program has allowed those.
func (c *call) checkSafe() {
	c.spoilAll(errCaptureUnsupported, func(k *capture) bool { return !k.relaxed && c.captureMode != relaxedMode },
		"a graph would not repeat this call; make it before the capture or after")
}

// putCaptureStatus answers the first two arguments, and gives the stream.
func (c *call) putCaptureStatus() *stream {
	s := c.stream(0)
	if s == c.legacy && slices.ContainsFunc(c.captures, (*capture).blocks) {
		panic(c.refuse(errCaptureImplicit, "the default stream cannot be used while a blocking stream is captured"))
	}
	c.put(1, bit(s.capture != nil)+bit(s.capture != nil && s.capture.broken))
	return s
}

func (c *call) captureInfo() {
	s := c.putCaptureStatus()
	if s.capture == nil {
		return
	}
	c.checkEdgesGoWithNodes(5, 4)
	c.offer(2, int64(s.capture.id))
	c.offer(3, int64(s.capture.graph.handle))
	if c.Args[4] != 0 {
		list := c.lend(&s.capture.graph.lent, 8*int64(len(s.frontier)))
		for i, n := range s.frontier {
			libc.Store(c.Call, list.Add(8*int64(i)), 8, n.handle)
		}
		c.put(4, int64(list))
	}
	c.offer(5, 0)
	c.offer(6, int64(len(s.frontier)))
}
