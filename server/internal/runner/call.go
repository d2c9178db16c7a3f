package runner

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/sim"
)

// call is one job on its way through the pool.
type call struct {
	pool   *Pool
	ticket *ticket
	job    Job
	out    chan<- [][]byte
}

// wait gives the worker that the job is granted, or else the reply that ends it.
func (c *call) wait(ctx context.Context) (*process, []byte) {
	var notify chan<- [][]byte
	if len(c.ticket.granted) == 0 {
		notify = c.out
	}
	deadline := time.After(c.pool.config.Deadline)
	for {
		select {
		case worker := <-c.ticket.granted:
			return worker, nil
		case notify <- c.notice(protocol.Queued):
			notify = nil
		case <-ctx.Done():
			return nil, stopped(c.job.Request.ID).Encode()
		case <-deadline:
			return nil, c.busy()
		}
	}
}

// attempt runs the job on a worker. It gives the reply that ends the job, or
// nil if the job was set aside.
func (c *call) attempt(ctx context.Context, worker *process) []byte {
	var toldToStop atomic.Bool
	killer := time.AfterFunc(c.pool.config.Deadline, func() {
		c.pool.config.Log.Warn("killing a worker that is overdue", "told_to_stop", toldToStop.Load())
		worker.kill()
	})
	defer func() {
		if !killer.Stop() {
			worker.drain() // a kill is under way, so the worker must not be used again
		}
	}()
	stopWorker := func() {
		toldToStop.Store(true)
		killer.Reset(stopGrace)
		worker.send(order{Stop: true})
	}
	worker.send(order{Job: &c.job.Job})

	stop, yield := ctx.Done(), c.ticket.yield
	// A job that is hung, or held up by its client, does no work but still has a worker.
	start, idling := time.Now(), time.Tick(idlingFactor*foregroundTime)
	next := frame{Replies: c.notice(protocol.Started), Events: c.job.Sent}
	for next.End == nil {
		// Reading no frame until the last is passed on is what holds the worker up.
		frames, out := worker.frames, c.out
		if next.Replies == nil {
			out = nil
		} else {
			frames = nil
		}
		select {
		case out <- next.Replies:
			if c.job.Hear != nil {
				c.job.Hear(next.Replies)
			}
			c.job.Sent, next = next.Events, frame{}
		case f, alive := <-frames:
			if next = f; !alive {
				return c.died(ctx)
			}
			if f.Usage != nil {
				c.charge(*f.Usage)
			}
		case <-idling:
			c.charge(usage{Time: time.Since(start) / idlingFactor})
		case <-stop:
			stop, yield = nil, nil
			stopWorker()
		case <-yield:
			stopWorker()
			worker.skipJob()
			return nil
		}
	}
	return next.End
}

func (c *call) charge(used usage) {
	c.pool.change(func(*queue) { c.ticket.charge(used) })
}

func (c *call) notice(kind protocol.Type) [][]byte {
	return [][]byte{protocol.Reply{Type: kind, ID: c.job.Request.ID}.Encode()}
}

func (c *call) busy() []byte {
	return protocol.Failure(c.job.Request.ID, protocol.Busy,
		"The server has too many programs waiting. Try again in a moment.").Encode()
}

func (c *call) died(ctx context.Context) []byte {
	if ctx.Err() != nil {
		return stopped(c.job.Request.ID).Encode()
	}
	return protocol.Failure(c.job.Request.ID, protocol.WorkerDied,
		"The process that ran your program died or hung, and has been replaced. Try again.").Encode()
}

// stopped ends a request that has no report.
func stopped(id int64) protocol.Reply {
	return protocol.Reply{Type: protocol.Done, ID: id, Status: sim.StatusStopped}
}
