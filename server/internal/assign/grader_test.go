package assign

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/warpglass/warpglass/internal/judge"
	"github.com/warpglass/warpglass/lessons/grade"
	"github.com/warpglass/warpglass/server/internal/store"
	"github.com/warpglass/warpglass/server/internal/store/storetest"
	"github.com/warpglass/warpglass/sim"
)

var fullMarks = grade.Result{Criteria: []grade.Verdict{{Outcome: grade.Passed}, {Outcome: grade.Passed}}}

// queued is a learner's submissions, which are waiting to be graded.
type queued struct {
	*testing.T
	db      *store.DB
	a       store.Assignment
	learner store.Member
}

func eachQueue(t *testing.T, submissions int, test func(q queued)) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		class := storetest.Class(t, db)
		q := queued{t, db, storetest.Assignment(t, db, class, store.Assignment{}), storetest.Member(t, db, class, store.Learner, "Learner 01")}
		for i := range submissions {
			storetest.Submission(t, db, q.a, q.learner, store.Time(i))
		}
		test(q)
	})
}

func (q queued) start(judge Judge) *Grader {
	return StartGrader(q.db, judge, 2, slog.New(slog.DiscardHandler))
}

func (q queued) await(what string, happened func(standing) bool) standing {
	q.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		s, err := standingOf(q.Context(), q.db.Queries, q.a, q.learner.ID)
		if err != nil {
			q.Fatal(err)
		}
		if happened(s) {
			return s
		}
	}
	q.Fatalf("gave up waiting until %s", what)
	return standing{}
}

func hasFullMarks(s standing) bool { return s.Mark.Waiting == 0 && s.Mark.Points == 4 }

func TestReplicasShareTheGradingAndUseEachSubmissionsSeed(t *testing.T) {
	const submissions = 30
	eachQueue(t, submissions, func(q queued) {
		var graded [submissions]atomic.Int32
		judge := func(_ context.Context, _ judge.Rubric, _ []sim.File, seed uint64) (grade.Result, error) {
			graded[seed-1<<62].Add(1)
			return fullMarks, nil
		}
		defer q.start(judge).Close()
		defer q.start(judge).Close()
		q.await("all are graded", hasFullMarks)
		for i := range graded {
			if n := graded[i].Load(); n != 1 {
				q.Errorf("submission %d was graded %d times", i, n)
			}
		}
	})
}

func TestAFailureGivesNoMarkAndIsTriedAgain(t *testing.T) {
	eachQueue(t, 1, func(q queued) {
		var mended atomic.Bool
		defer q.start(func(context.Context, judge.Rubric, []sim.File, uint64) (grade.Result, error) {
			if mended.Load() {
				return fullMarks, nil
			}
			return grade.Result{}, errors.New("it died\x00\xff")
		}).Close()
		s := q.await("it fails", func(s standing) bool { return s.Mark.Lessons[0].Attempts[0].Verdict.Problem == "it died" })
		if s.Mark.Marked || s.Mark.Waiting != 1 {
			q.Errorf("the failure gave %+v", s.Mark)
		}
		mended.Store(true)
		q.await("it is graded", hasFullMarks)
	})
}

func TestAShutdownHandsBackWhatIsBeingGraded(t *testing.T) {
	eachQueue(t, 1, func(q queued) {
		begun := make(chan struct{})
		first := q.start(func(ctx context.Context, _ judge.Rubric, _ []sim.File, _ uint64) (grade.Result, error) {
			close(begun)
			<-ctx.Done()
			return grade.Result{}, ctx.Err()
		})
		<-begun
		first.Close()
		claimed, err := q.db.ClaimGrading(q.Context(), 1, store.After(100*time.Millisecond))
		if err != nil || claimed.Failures != 0 {
			q.Fatalf("after the shutdown, a claim gave %+v, %v", claimed, err)
		}
		// That claim is never settled, as if its replica had been killed.
		defer q.start(func(context.Context, judge.Rubric, []sim.File, uint64) (grade.Result, error) { return fullMarks, nil }).Close()
		q.await("it is graded", hasFullMarks)
	})
}
