package runner

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/warpglass/warpglass/server/internal/answer"
	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/sim"
)

// These tests need workers that misbehave on request. The server's tests use real ones.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "actor":
		act()
	case "glutton":
		ballast := make([]byte, 2*ownBytes)
		_ = Work(os.Stdin, os.Stdout, testTask) // the pool sees only that the process ends
		runtime.KeepAlive(ballast)
	case "worker":
		_ = Work(os.Stdin, os.Stdout, testTask)
	default:
		m.Run()
	}
}

// act is a worker that does what a job's lesson says, and then reports its environment.
func act() {
	orders, frames := json.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var o order
		if orders.Decode(&o) != nil {
			return
		}
		if o.Job == nil {
			continue
		}
		switch o.Job.Request.Lesson {
		case "crash":
			os.Exit(1)
		case "babble":
			_, _ = os.Stdout.WriteString("\x03not a frame")
		case "hang":
		default:
			_ = frames.Encode(frame{End: protocol.Reply{Type: protocol.Done, Message: strings.Join(os.Environ(), " ")}.Encode()})
		}
	}
}

func start(t *testing.T, role string, deadline time.Duration) *Pool {
	t.Helper()
	return startLogging(t, role, deadline, slog.DiscardHandler)
}

func startLogging(t *testing.T, role string, deadline time.Duration, log slog.Handler) *Pool {
	t.Helper()
	pool, err := Start(Config{
		Command: []string{os.Args[0], role}, Workers: 2, Queue: 1, Each: 2, Deadline: deadline, Log: slog.New(log),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func perform(ctx context.Context, t *testing.T, pool *Pool, part string, out chan [][]byte) protocol.Reply {
	t.Helper()
	var end protocol.Reply
	if err := json.Unmarshal(pool.Run(ctx, "learner", Job{Job: answer.Job{Request: protocol.Request{ID: 1, Lesson: part}}}, out), &end); err != nil {
		t.Error(err)
	}
	return end
}

func roomy() chan [][]byte { return make(chan [][]byte, 16) }

func TestAWorkerIsToldNoSecrets(t *testing.T) {
	t.Setenv("DATABASE_PASSWORD", "hunter2")
	end := perform(t.Context(), t, start(t, "actor", time.Minute), "report", roomy())
	if end.Type != protocol.Done || strings.Contains(end.Message, "hunter2") {
		t.Errorf("got %+v", end)
	}
}

func TestAFaultyWorkerIsReplaced(t *testing.T) {
	for part, deadline := range map[string]time.Duration{"crash": time.Minute, "babble": time.Minute, "hang": 2 * time.Second} {
		t.Run(part, func(t *testing.T) {
			t.Parallel()
			pool := start(t, "actor", deadline)
			for range pool.config.Workers {
				if end := perform(t.Context(), t, pool, part, roomy()); end.Code != protocol.WorkerDied {
					t.Fatalf("got %+v, want worker-died", end)
				}
			}
			if end := perform(t.Context(), t, pool, "report", roomy()); end.Type != protocol.Done {
				t.Errorf("the next job ended with %+v", end)
			}
		})
	}
}

func TestAWorkerThatIgnoresStopIsKilled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	out := roomy()
	go func() {
		<-out // started
		cancel()
	}()
	var log strings.Builder
	pool := startLogging(t, "actor", time.Hour, slog.NewTextHandler(&log, nil))
	if end := perform(ctx, t, pool, "hang", out); end.Status != sim.StatusStopped {
		t.Errorf("got %+v, want stopped", end)
	}
	if pool.Close(); !strings.Contains(log.String(), "told_to_stop=true") {
		t.Errorf("the log does not say why: %s", &log)
	}
}

func TestAWorkerPastItsMemoryCapExits(t *testing.T) {
	job := Job{Job: answer.Job{Limits: sim.Limits{Work: 1 << 60, MemoryBytes: 1 << 24, OutputBytes: 1}}}
	job.Request.Program.Sources = []sim.File{{Name: "a.cu", Text: "int main() { for (volatile int i = 0;; i = i + 1) {} }"}}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if end := start(t, "glutton", time.Hour).Run(ctx, "learner", job, roomy()); !strings.Contains(string(end), `"worker-died"`) {
		t.Errorf("got %s", end)
	}
}

func TestTheQueueIsBounded(t *testing.T) {
	t.Parallel()
	pool := start(t, "actor", time.Hour)
	pool.change(func(q *queue) { q.idle = nil })

	ctx, cancel := context.WithCancel(t.Context())
	out, ends := roomy(), make(chan protocol.Reply)
	go func() { ends <- perform(ctx, t, pool, "report", out) }()
	if notice := string((<-out)[0]); !strings.Contains(notice, `"queued"`) {
		t.Errorf("the first job heard %s, want queued", notice)
	}
	if end := perform(t.Context(), t, pool, "report", roomy()); end.Code != protocol.Busy {
		t.Errorf("the second job got %+v, want busy", end)
	}
	cancel()
	if end := <-ends; end.Status != sim.StatusStopped {
		t.Errorf("the first job got %+v, want stopped", end)
	}
}

func TestAWorkerThatCannotStartIsAnError(t *testing.T) {
	_, err := Start(Config{Command: []string{t.TempDir() + "/missing"}, Workers: 2})
	if err == nil || !strings.Contains(err.Error(), "starting a worker") {
		t.Errorf("got %v", err)
	}
}
