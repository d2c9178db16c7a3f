// Package answer does what a request of the protocol asks: a job goes in, and its replies
// come out, encoded. It needs only the simulator and the grader, so that a server's worker
// process and an exported page's WebAssembly answer with the same code.
package answer

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/warpglass/warpglass/internal/judge"
	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
)

// Job is a valid request, with all that is needed to answer it.
type Job struct {
	Request protocol.Request
	Limits  sim.Limits
	// Rubric is set for a check.
	Rubric *judge.Rubric
	// Sent is how many of the run's events an earlier attempt delivered.
	Sent int
}

// Sink takes a group of replies, with the count of the run's events so far, theirs included.
// It is called by one goroutine at a time, and holds the run up until it returns.
type Sink func(replies [][]byte, events int)

// Worker does jobs, and keeps the latest program compiled between them. Its zero value is ready.
type Worker struct {
	latest atomic.Pointer[compiledProgram]
}

// Do does a job. It sends the replies to sink as they arise, and returns the last, a Done or an Error.
func (w *Worker) Do(ctx context.Context, job Job, sink Sink) []byte {
	replies := newStream(sink, job)
	end := w.work(ctx, job, replies)
	replies.end()
	return end.Encode()
}

// WarmUp makes the simulator build its tables, and read the usual headers, before a learner waits for them.
func WarmUp() {
	const source = `#include <stdio.h>
		#include <algorithm>
		#include <chrono>
		#include <iostream>
		#include <vector>
		__global__ void kernel() { printf("%d", 1); }
		int main() { std::cout << std::vector<int>(1).size(); kernel<<<1, 1>>>(); return cudaDeviceSynchronize(); }`
	sim.Run(context.Background(), sim.Program{Sources: []sim.File{{Name: "warm.cu", Text: source}}}, sim.Options{})
}

// work gives the reply that ends a job.
func (w *Worker) work(ctx context.Context, job Job, replies *stream) protocol.Reply {
	var end protocol.Reply
	switch request := job.Request; request.Type {
	case protocol.Check:
		end = check(ctx, job, replies)
	case protocol.Compile:
		compiled := sim.Compile(ctx, request.Program)
		end = protocol.Reply{Status: compiled.Status, Diagnostics: compiled.Diagnostics}
	default:
		if request.Type == protocol.Run {
			w.Forget() // a Run seldom has the last one's text
		}
		e := execution{request, w.compile(ctx, request.Program), sim.Options{
			Limits: job.Limits, Seed: request.Seed, Order: request.Order, Window: request.Window, Listener: replies.listener(),
		}}
		if request.Type == protocol.Run {
			end = e.tell(ctx)
		} else {
			end = e.lookInto(ctx)
		}
	}
	end.Type, end.ID = cmp.Or(end.Type, protocol.Done), job.Request.ID
	return end
}

func check(ctx context.Context, job Job, replies *stream) protocol.Reply {
	program := job.Request.Program
	result, err := job.Rubric.Grade(ctx, append(program.Sources, program.Headers...), job.Request.Seed)
	switch {
	case ctx.Err() != nil:
		return protocol.Reply{Status: sim.StatusStopped}
	case err != nil:
		return protocol.Failure(job.Request.ID, protocol.Internal, fmt.Sprintf("Check could not judge this program: %v", err))
	}
	replies.send(protocol.Reply{Type: protocol.Result, Result: &result})
	return protocol.Reply{Status: sim.StatusFinished}
}

// execution is a request that runs its program.
type execution struct {
	request  protocol.Request
	compiled sim.Compiled
	options  sim.Options
}

func (e execution) run(ctx context.Context) sim.Report {
	return e.compiled.Run(ctx, e.request.Program.Input, e.options)
}

// tell answers a Run with all that the page shows of one.
func (e execution) tell(ctx context.Context) protocol.Reply {
	e.options.Timeline, e.options.Story = true, true
	report := e.run(ctx)
	done := protocol.Reply{
		Status: report.Status, ExitCode: report.ExitCode, Diagnostics: report.Diagnostics, Files: report.Files,
		Profile: protocol.NewProfile(report.Launches), Replay: report.Replay, Story: report.Story,
	}
	if t := report.Timeline; t != nil && len(t.Activities) > 0 {
		done.Timeline = t
	}
	return done
}

// lookInto repeats a run to answer a Trace, a Survey or an Ask. The client has its output and findings already.
func (e execution) lookInto(ctx context.Context) protocol.Reply {
	// With no diagnostics sent, a fault of the simulator's must not pass for the answer.
	var fault string
	sendSteps := e.options.Listener.Trace
	e.options.Listener = sim.Listener{Diagnostic: func(d diag.Diagnostic) {
		if d.Kind == diag.Internal {
			fault = d.Message
		}
	}}
	request, done := e.request, protocol.Reply{Status: e.compiled.Status}
	switch {
	case request.Type == protocol.Trace:
		e.options.TraceOnly, e.options.Listener.Trace = true, sendSteps
		done.Status = e.run(ctx).Status
	case request.Type == protocol.Survey:
		e.options.Survey = request.Survey
		report := e.run(ctx)
		done.Status, done.Survey = report.Status, report.Survey
	case request.Seek != nil:
		done.Stop = new(e.compiled.Seek(ctx, request.Program.Input, e.options, *request.Seek))
	default:
		done.Origin = new(e.compiled.Origin(ctx, request.Program.Input, e.options, *request.Question))
	}
	switch {
	case request.Type == protocol.Ask && ctx.Err() != nil:
		return protocol.Reply{Status: sim.StatusStopped}
	case fault != "":
		return protocol.Failure(request.ID, protocol.Internal, fmt.Sprintf("There is no answer, as %s. This is a bug in Warpglass: please report it, with the program.", fault))
	}
	return done
}
