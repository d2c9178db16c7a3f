// Package runner runs programs in warm worker processes, because Go cannot
// recover from a stack overflow or from running out of memory. A Pool takes
// jobs and gives back the protocol's replies, already encoded; Work is what
// each process runs. A worker that dies costs only the job that it had.
//
// A job that works for over 100 ms goes to the background. There it has a lower
// priority, and may be set aside to free its worker for a new job, or its memory
// for an older one. Runs repeat, so it later starts again and leaves out what it
// has already sent.
package runner

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/warpglass/warpglass/server/internal/answer"
	"github.com/warpglass/warpglass/server/internal/protocol"
)

const (
	foregroundTime = 100 * time.Millisecond
	// longTime is well past what a lesson or its Check takes.
	longTime = time.Second
	// idlingFactor is how much time by the clock counts as a unit of work.
	idlingFactor = 10
	// stopGrace is how long a worker has to end a job that it was told to stop.
	stopGrace = 2 * time.Second
	// restartDelay keeps a worker that cannot start from being retried in a tight loop.
	restartDelay = 200 * time.Millisecond
)

// Config sizes a Pool.
type Config struct {
	// Command starts a process that calls Work.
	Command []string
	// Workers is the number of processes, at least 2.
	Workers int
	// Humble workers have a background job's priority in all that they do.
	Humble bool
	// Queue is the most jobs that may wait. A job counts once more for each whole MiB of its request.
	// Visitors may fill three quarters of it.
	Queue int
	// Each is the most jobs that one client may have, running or not.
	Each int
	// MemoryBytes is the budget that running jobs share.
	MemoryBytes int64
	// Deadline bounds a job's wait, and then its time in a worker. It is a
	// backstop: the simulator's work limit ends a run long before.
	Deadline time.Duration
	Log      *slog.Logger
}

// Job is a worker's, and what only the pool needs to know of it.
type Job struct {
	answer.Job
	// RequestBytes is the size of the request's message.
	RequestBytes int
	// Visitor marks a client who may be anyone, under any number of names. All of them share one client's turns.
	Visitor bool
	// Hear, if set, is also given each group of replies that the client is.
	Hear func(replies [][]byte)
}

// Pool is a set of workers behind a bounded queue.
type Pool struct {
	config  Config
	stop    context.CancelFunc
	keepers sync.WaitGroup

	mu     sync.Mutex
	queue  queue
	deaths int
}

// Stats are a pool's counts of jobs now, and of workers lost so far.
type Stats struct{ Waiting, Running, Deaths int }

// Stats reads them.
func (p *Pool) Stats() Stats {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Stats{len(p.queue.waiting), len(p.queue.running), p.deaths}
}

// Start starts the workers, and keeps them running until Close.
func Start(config Config) (*Pool, error) {
	ctx, stop := context.WithCancel(context.Background())
	p := &Pool{config: config, stop: stop, queue: queue{maxBackground: config.Workers * 2 / 3, budget: config.MemoryBytes}}
	for range config.Workers {
		worker, err := p.add(ctx)
		if err != nil {
			p.Close()
			return nil, fmt.Errorf("starting a worker: %w", err)
		}
		p.keepers.Go(func() { p.keep(ctx, worker) })
	}
	return p, nil
}

// Close ends the workers. Call it once every Run has returned.
func (p *Pool) Close() {
	p.stop()
	p.keepers.Wait()
}

// change edits the queue and acts on the result.
func (p *Pool) change(edit func(q *queue)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	edit(&p.queue)
	p.queue.dispatch()
}

func (p *Pool) add(ctx context.Context) (*process, error) {
	worker, err := startProcess(ctx, p.config)
	if err == nil {
		p.change(func(q *queue) { q.idle = slices.Insert(q.idle, 0, worker) }) // it has yet to warm up
	}
	return worker, err
}

// keep replaces a worker each time that it dies.
func (p *Pool) keep(ctx context.Context, worker *process) {
	for {
		err := worker.relay()
		p.change(func(q *queue) {
			worker.dead = true
			p.deaths++
			q.idle = without(q.idle, worker)
		})
		close(worker.frames)
		for worker = nil; worker == nil; worker, err = p.add(ctx) {
			if ctx.Err() != nil {
				return
			}
			p.config.Log.Warn("replacing a worker", "cause", err)
			time.Sleep(restartDelay)
		}
	}
}

// Run does a job for a client. It sends the replies to out in groups, and
// returns the last, a Done or an Error. The job is held up while out is full,
// so the caller must keep draining it. Cancelling ctx stops the job, which
// still sends what it had produced.
func (p *Pool) Run(ctx context.Context, client string, job Job, out chan<- [][]byte) []byte {
	c := call{pool: p, ticket: newTicket(client), job: job, out: out}
	c.ticket.places += job.RequestBytes >> 20
	c.ticket.visitor, c.ticket.check = job.Visitor, job.Request.Type == protocol.Check
	var refusal []byte
	p.change(func(q *queue) {
		switch {
		case q.jobsOf(client) >= p.config.Each:
			refusal = protocol.Failure(job.Request.ID, protocol.Busy,
				fmt.Sprintf("You already have %d runs under way, in all your tabs. Stop one, or try again in a moment.", p.config.Each)).Encode()
		case !q.hasPlace(c.ticket, p.config.Queue):
			refusal = c.busy()
		default:
			q.waiting = append(q.waiting, c.ticket)
		}
	})
	if refusal != nil {
		return refusal
	}
	for {
		worker, end := c.wait(ctx)
		if worker != nil {
			end = c.attempt(ctx, worker)
		}
		p.change(func(q *queue) { q.release(c.ticket, worker, end == nil) })
		if end != nil {
			return end
		}
	}
}
