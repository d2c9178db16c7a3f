package runner

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/warpglass/warpglass/server/internal/answer"
)

// order is what the pool writes to a worker's stdin, as JSON.
type order struct {
	Job    *answer.Job
	Errand *errand
	// Stop ends the latest job, if it is still running.
	Stop bool
}

// frame is what a worker writes to its stdout, as gob, which carries the
// encoded replies through without parsing them again.
type frame struct {
	Replies [][]byte
	// Events counts the run's events so far, these included.
	Events int
	// Usage, and End, which is the job's last reply, each come in a frame of their own.
	Usage *usage
	End   []byte
}

// usage is what a job has taken so far.
type usage struct {
	// Time is processor time, so that a short job on a busy machine still counts as short.
	Time time.Duration
	// Bytes is 0 for a job that holds no more than an idle worker may.
	Bytes int64
}

// process is the pool's side of a worker.
type process struct {
	command *exec.Cmd
	stdin   io.Writer
	stdout  io.Reader
	// frames is closed once the process has died and the pool knows it.
	frames chan frame
	dead   bool // guarded by the pool's lock
}

func startProcess(ctx context.Context, config Config) (*process, error) {
	command := exec.CommandContext(ctx, config.Command[0], config.Command[1:]...)
	command.Env = []string{}   // a worker is told no secrets
	command.Stderr = os.Stderr // where Go reports a crash
	stdin, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	start := (*exec.Cmd).Start
	if config.Humble {
		start = startDemoted
	}
	if err := start(command); err != nil {
		return nil, err
	}
	return &process{command: command, stdin: stdin, stdout: stdout, frames: make(chan frame)}, nil
}

// relay passes on the process's frames until it dies, and says how it did.
func (p *process) relay() error {
	decoder := gob.NewDecoder(p.stdout)
	for {
		var f frame
		if decoder.Decode(&f) != nil {
			p.kill()
			return p.command.Wait()
		}
		p.frames <- f
	}
}

func (p *process) send(o order) {
	if json.NewEncoder(p.stdin).Encode(o) != nil {
		p.kill()
	}
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // fails only if it is already dead
}

// skipJob discards what is left of the current job.
func (p *process) skipJob() {
	for f := range p.frames {
		if f.End != nil {
			return
		}
	}
}

// drain discards frames until the process is dead.
func (p *process) drain() {
	for alive := true; alive; {
		_, alive = <-p.frames
	}
}
