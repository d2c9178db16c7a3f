package assign

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/warpglass/warpglass/internal/judge"
	"github.com/warpglass/warpglass/lessons/grade"
	"github.com/warpglass/warpglass/server/internal/store"
	"github.com/warpglass/warpglass/sim"
)

const (
	// lease is how long a claim outlives a replica that has died. One that lives renews it.
	lease = 15 * time.Second
	// pollInterval is how soon an idle replica finds what another has left.
	pollInterval = time.Second
	// The wait after a try that gave no verdict doubles from firstRetry to lastRetry.
	firstRetry, lastRetry = 250 * time.Millisecond, 10 * time.Minute
	// stuckAfter is how many such tries it takes for staff to be told.
	stuckAfter = 3
)

// Judge grades an answer, as judge.Rubric.Grade does. An error means that there is no verdict.
type Judge func(ctx context.Context, rubric judge.Rubric, files []sim.File, seed uint64) (grade.Result, error)

// Grader works through the verdicts that the database still wants. Any number may share one database.
// Grading repeats, so it does no harm if two of them grade the same submission.
type Grader struct {
	db      *store.DB
	judge   Judge
	log     *slog.Logger
	woken   chan struct{}
	stop    context.CancelFunc
	running sync.WaitGroup
}

// remark is what is kept of a grade.Verdict.
type remark struct {
	Outcome grade.Outcome `json:"outcome"`
	Message string        `json:"message,omitempty"`
}

// StartGrader grades so many submissions at once, until Close.
func StartGrader(db *store.DB, judge Judge, atOnce int, log *slog.Logger) *Grader {
	ctx, stop := context.WithCancel(context.Background())
	g := &Grader{db: db, judge: judge, log: log, woken: make(chan struct{}, 1), stop: stop}
	for range atOnce {
		g.running.Go(func() { g.work(ctx) })
	}
	return g
}

// Close hands back what is being graded, for another replica or the next start.
func (g *Grader) Close() {
	g.stop()
	g.running.Wait()
}

func (g *Grader) wake() {
	select {
	case g.woken <- struct{}{}:
	default:
	}
}

func (g *Grader) work(ctx context.Context) {
	for ctx.Err() == nil {
		claimed, err := g.db.ClaimGrading(ctx, store.Now(), store.After(lease))
		if err == nil {
			g.wake() // there may be more
			g.settle(ctx, claimed)
			continue
		}
		// Nothing is wanted, or the database is down, which its other users report.
		select {
		case <-ctx.Done():
		case <-g.woken:
		case <-time.After(pollInterval):
		}
	}
}

// settle stores a verdict, or else when to try again. A failure of ours is never the learner's.
func (g *Grader) settle(ctx context.Context, claimed store.Grading) {
	release := g.hold(ctx, claimed.Verdict)
	result, err := g.grade(ctx, claimed)
	release()
	if err == nil {
		err = g.db.FinishGrading(ctx, withResult(claimed, result))
	}
	switch {
	case err == nil || errors.Is(err, store.ErrNotFound): // the work has been deleted
		return
	case ctx.Err() != nil:
		claimed.NotBefore = 0
	default:
		g.log.Warn("a submission has no verdict, and will be tried again", "submission", claimed.SubmissionID, "cause", err)
		claimed.NotBefore = store.After(min(lastRetry, firstRetry<<min(claimed.Failures, 20)))
		claimed.Failures++
		claimed.Problem = strings.ReplaceAll(strings.ToValidUTF8(err.Error(), ""), "\x00", "")
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_ = g.db.PostponeGrading(ctx, claimed.Verdict) // or else the lease runs out
}

// hold renews a claim until release is called.
func (g *Grader) hold(ctx context.Context, v store.Verdict) (release func()) {
	ctx, cancel := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(lease / 3):
				v.NotBefore = store.After(lease)
				_ = g.db.PostponeGrading(ctx, v) // or else it may be graded twice
			}
		}
	})
	return func() { cancel(); renewing.Wait() }
}

func (g *Grader) grade(ctx context.Context, claimed store.Grading) (grade.Result, error) {
	submission, err := g.db.Submission(ctx, claimed.AssignmentID, claimed.SubmissionID)
	if err != nil {
		return grade.Result{}, err
	}
	stored, err := g.db.Rubric(ctx, claimed.TaskID)
	if err != nil {
		return grade.Result{}, err
	}
	var rubric judge.Rubric
	var files []sim.File
	if err := errors.Join(json.Unmarshal(stored, &rubric), json.Unmarshal(submission.Files, &files)); err != nil {
		return grade.Result{}, err
	}
	return g.judge(ctx, rubric, files, uint64(submission.Seed))
}

func withResult(claimed store.Grading, result grade.Result) store.Grading {
	outcomes, remarks := make([]byte, len(result.Criteria)), make([]remark, len(result.Criteria))
	for i, v := range result.Criteria {
		if outcomes[i], remarks[i] = '0', (remark{v.Outcome, v.Message}); v.Outcome == grade.Passed {
			outcomes[i] = '1'
		}
	}
	claimed.Outcomes, claimed.Result = string(outcomes), encode(remarks)
	return claimed
}
