package runner

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/warpglass/warpglass/server/internal/answer"
)

const (
	// ownBytes is allowed for the simulator itself, beside the program's memory.
	ownBytes = 256 << 20
	// gcPercent is high, as compiling makes much garbage on a small heap: about 30 MiB of headers.
	gcPercent = 250
	// idleBytes is what a worker may keep between jobs. It must be more than that heap grows to:
	// handing memory back after most jobs, only to fault it in again, adds half to their cost.
	idleBytes     = 160 << 20
	usageInterval = 50 * time.Millisecond
)

// Work is the body of a worker process, and answers the pool's orders. It
// returns when in ends, which it does however the pool's process dies, or when
// a job passes the memory cap. The process must then exit.
func Work(in io.Reader, out io.Writer, task Task) error {
	debug.SetGCPercent(gcPercent)
	answer.WarmUp()
	encoder := gob.NewEncoder(out)
	exit := make(chan error, 1)
	go func() {
		decoder := json.NewDecoder(in)
		stop := func() {}
		var worker answer.Worker
		for {
			var o order
			if err := decoder.Decode(&o); err != nil {
				exit <- err
				return
			}
			stop()
			if o.Errand != nil {
				go func() { exit <- o.Errand.run(task, encoder) }()
			}
			if o.Job != nil {
				ctx, cancel := context.WithCancel(context.Background())
				stop = cancel
				go supervise(ctx, &worker, *o.Job, encoder, exit)
			}
		}
	}()
	if err := <-exit; !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// supervise runs a job on a thread of its own, and watches its time and memory.
func supervise(ctx context.Context, worker *answer.Worker, job answer.Job, encoder *gob.Encoder, exit chan<- error) {
	debug.SetMemoryLimit(job.Limits.MemoryBytes + ownBytes)
	memoryCap := 2*job.Limits.MemoryBytes + ownBytes

	var writing sync.Mutex
	write := func(f frame) {
		writing.Lock()
		defer writing.Unlock()
		_ = encoder.Encode(f) // fails only if the pool has gone, and then Work returns
	}
	start, demote, end := workTime(), make(chan func(long bool), 1), make(chan []byte)
	go func() {
		// A thread cannot get its priority back. Left locked, it ends with this goroutine.
		runtime.LockOSThread()
		demote <- demoter()
		end <- worker.Do(ctx, job, func(replies [][]byte, events int) { write(frame{Replies: replies, Events: events}) })
	}()
	lowerPriority := <-demote
	ticker := time.NewTicker(usageInterval)
	defer ticker.Stop()
	for {
		select {
		case reply := <-end:
			write(frame{End: reply})
			if heldBytes() > idleBytes { // a large program is not worth keeping at that price
				worker.Forget()
				debug.FreeOSMemory()
			}
			return
		case <-ticker.C:
			used := usage{Time: workTime() - start, Bytes: shrinkTo(memoryCap)}
			if used.Bytes > memoryCap {
				exit <- fmt.Errorf("a job passed the memory cap of %d MiB", memoryCap>>20)
				return
			}
			if used.Bytes <= idleBytes {
				used.Bytes = 0
			}
			if used.Time >= foregroundTime {
				lowerPriority(used.Time >= longTime)
			}
			write(frame{Usage: &used})
		}
	}
}

// shrinkTo hands memory back if the process holds over limit bytes, and gives what it then holds.
func shrinkTo(limit int64) int64 {
	if held := heldBytes(); held <= limit {
		return held
	}
	debug.FreeOSMemory()
	return heldBytes()
}

func heldBytes() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
