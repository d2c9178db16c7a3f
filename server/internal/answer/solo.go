package answer

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/warpglass/warpglass/internal/pause"
	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/sim"
)

// turnTime is how long a run may keep the only thread from other requests, and from a cancel.
const turnTime = 25 * time.Millisecond

// Solo answers one client's requests in WebAssembly, where there is one thread and nothing is preempted.
// It therefore has no lock, and its runs take turns of their own accord.
type Solo struct {
	reply     func([]byte)
	yield     func()
	open      map[int64]context.CancelFunc
	turnStart time.Time
	worker    Worker
}

// NewSolo makes a Solo. yield returns once the messages that are waiting have been handled.
func NewSolo(reply func([]byte), yield func()) *Solo {
	return &Solo{reply: reply, yield: yield, open: map[int64]context.CancelFunc{}}
}

// Handle starts or cancels a request. A check comes with its lesson's rubric.
func (s *Solo) Handle(message, rubric []byte) {
	s.turnStart = time.Now()
	request, err := protocol.Parse(message)
	job := Job{Request: request, Limits: sim.ServerLimits()}
	if err == nil && request.Type == protocol.Check {
		job.Request.Seed = rand.Uint64()
		err = json.Unmarshal(rubric, &job.Rubric)
	}
	if err != nil {
		s.reply(protocol.Failure(request.ID, protocol.BadMessage, fmt.Sprintf("Bad message: %v.", err)).Encode())
		return
	}
	if request.Type == protocol.Cancel {
		if cancel := s.open[request.ID]; cancel != nil {
			cancel()
		}
		return
	}
	ctx, cancel := context.WithCancel(pause.With(context.Background(), s.pause))
	s.open[request.ID] = cancel
	s.reply(protocol.Reply{Type: protocol.Started, ID: request.ID}.Encode())
	go func() {
		defer cancel()
		end := s.worker.Do(ctx, job, func(replies [][]byte, _ int) {
			for _, reply := range replies {
				s.reply(reply)
			}
		})
		delete(s.open, request.ID)
		s.reply(end)
	}()
}

func (s *Solo) pause() {
	if time.Since(s.turnStart) >= turnTime {
		s.yield()
		s.turnStart = time.Now()
	}
}
