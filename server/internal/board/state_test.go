package board

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/server/internal/answer"
	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
	"github.com/warpglass/warpglass/server/internal/store/storetest"
	"github.com/warpglass/warpglass/sim"
)

// idle is a recorder that stores only when it is told to.
func idle(db *store.DB) *recorder {
	return &recorder{db: db, log: slog.New(slog.DiscardHandler), waiting: map[string]*news{}}
}

func ran(m store.Member, lesson string, at store.Time, isCheck bool, cause string) news {
	stage := store.Tried
	if isCheck && cause == "" {
		stage = store.Passed
	}
	return news{
		class: m.ClassID, presence: store.Presence{MemberID: m.ID, Lesson: lesson, SeenAt: at}, stages: map[string]store.Stage{lesson: stage},
		runs: []store.Run{{MemberID: m.ID, Lesson: lesson, IsCheck: isCheck, RanAt: at, Cause: cause, Diagnosis: encode(cause), Record: "{}"}},
	}
}

func TestWhoIsInTrouble(t *testing.T) {
	course := &lessons.Course{Lessons: []*lessons.Lesson{{Page: lessons.Page{Name: "a"}}, {Page: lessons.Page{Name: "b"}}}}
	// Each step is minutes ago, what was done, and the lesson or the diagnosis. Runs are of lesson a.
	cases := map[string]string{
		"9 run race, 1 run race":                                  `10 "race" twice for 9`,
		"9 run race, 5 run -, 1 run race":                         `10 "race" once for 1`,
		"9 run race, 4 run race":                                  "10 away",
		"9 run race, 4 run race, 1 open -":                        `10 "race" twice for 9`,
		"9 run race, 4 run race, 1 open b":                        "10",
		"9 check sum, 8 run -, 2 check sum, 1 run -":              `10 "sum" twice for 9`,
		"9 check sum, 8 check sum, 1 run -":                       "10",
		"9 check sum, 8 run race, 2 check sum, 1 run race":        `10 "sum" twice for 9`,
		"9 run race, 2 run race, 1 check sum":                     `10 "race" twice for 9`,
		"9 run race, 8 check -, 7 run race, 2 check sum, 1 run -": "30",
		"50 run race, 45 run race, 1 open a":                      "10",
	}
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		class, now, recorder := storetest.Class(t, db), store.Now(), idle(db)
		for steps := range cases {
			m := storetest.Member(t, db, class, store.Learner, steps)
			for step := range strings.SplitSeq(steps, ", ") {
				var minutes int
				var did, what string
				if _, err := fmt.Sscan(step, &minutes, &did, &what); err != nil {
					t.Fatal(err)
				}
				at, what := ago(now, time.Duration(minutes)*time.Minute), strings.Trim(what, "-")
				if did == "open" {
					recorder.add(news{class: class.ID, presence: store.Presence{MemberID: m.ID, Lesson: what, SeenAt: at}})
				} else {
					recorder.add(ran(m, "a", at, did == "check", what))
				}
				if len(steps)%2 == 0 { // in one batch or in many, it is the same
					recorder.flush(t.Context())
				}
			}
		}
		recorder.flush(t.Context())
		s, err := readState(t.Context(), db, class.ID, course, now)
		if err != nil || len(s.Learners) != len(cases) {
			t.Fatalf("%d learners, %v", len(s.Learners), err)
		}
		for _, r := range s.Learners {
			got := string(r.Stages)
			if !r.Here {
				got += " away"
			}
			if r.Trouble != nil {
				got += fmt.Sprintf(" %s %s for %d", r.Trouble.Diagnosis, []string{1: "once", "twice"}[r.Trouble.Repeats], (now-r.Trouble.Since)/60_000)
			}
			if got != cases[r.Name] {
				t.Errorf("%s: got %s, want %s", r.Name, got, cases[r.Name])
			}
		}
	})
}

func TestNewsOutlastsAnOutageAndADeletedLearner(t *testing.T) {
	place := storetest.Postgres(t)
	db := storetest.Open(t, place)
	class, recorder, now := storetest.Class(t, db), idle(db), store.Now()
	m := storetest.Member(t, db, class, store.Learner, "Learner 01")
	recorder.add(ran(store.Member{ID: "deleted", ClassID: class.ID}, "a", now, false, "race"))
	recorder.add(ran(m, "a", now, true, ""))

	end := storetest.Outage(t, place)
	for i := range 100 {
		recorder.add(ran(m, "b", now+store.Time(i), false, "race"))
	}
	recorder.flush(t.Context())
	if n := len(recorder.waiting[m.ID].runs); n != mostWaitingRuns {
		t.Fatalf("%d runs wait", n)
	}
	end()
	// Each of the pool's connections may have to fail once.
	for try := 0; len(recorder.waiting) > 0 && try < 50; try++ {
		recorder.flush(t.Context())
	}
	progress, err1 := db.ProgressOf(t.Context(), m.ID)
	runs, err2 := db.RunsOf(t.Context(), m.ID, "b")
	if err := errors.Join(err1, err2); err != nil || len(progress) != 2 || progress[0].Stage != store.Passed || len(runs) != 1 || runs[0].RanAt != now+99 {
		t.Errorf("got %+v, %+v, %v", progress, runs, err)
	}
}

// BenchmarkClass is ten seconds of a class of 300 that has passed half of the course: each learner
// runs once, the runs are stored once a second, and a board is read seven times.
func BenchmarkClass(b *testing.B) {
	lesson, files := edited(b, "vector-add", "if (i < n)", "")
	course, _ := lessons.Builtin()
	db := storetest.Open(b, b.TempDir())
	class, board := storetest.Class(b, db), &Board{db: db, recorder: idle(db)}
	var scopes []*site.Scope
	for i := range 300 {
		m := storetest.Member(b, db, class, store.Learner, fmt.Sprint("Learner ", i))
		scopes = append(scopes, &site.Scope{Member: &m, Edition: &site.Edition{Course: course}})
		for _, passed := range course.Lessons[len(course.Lessons)/2:] {
			board.recorder.add(ran(m, passed.Name, 1, true, ""))
		}
	}
	board.recorder.flush(b.Context())
	job := answer.Job{Request: protocol.Request{Type: protocol.Run, ID: 1, Lesson: lesson.Name, Program: sim.Program{Sources: files}}, Limits: sim.ServerLimits()}

	var running, recording, reading time.Duration
	timed := func(total *time.Duration, work func()) {
		start := time.Now()
		work()
		*total += time.Since(start)
	}
	for b.Loop() {
		for i, scope := range scopes {
			var replies [][]byte
			var end []byte
			timed(&running, func() {
				end = new(answer.Worker).Do(b.Context(), job, func(more [][]byte, _ int) { replies = append(replies, more...) })
			})
			timed(&recording, func() {
				watch := board.Watch(scope, job.Request)
				watch.Hear(replies)
				if watch.End(end); i%30 == 29 {
					board.recorder.flush(b.Context())
				}
			})
		}
		for range 7 {
			timed(&reading, func() {
				if s, err := readState(b.Context(), db, class.ID, course, store.Now()); err != nil || strings.Count(string(encode(s)), `"trouble"`) != 300 {
					b.Fatal("not all are in trouble: ", err)
				}
			})
		}
	}
	b.ReportMetric(running.Seconds()*1000/300/float64(b.N), "ms-to-simulate/run")
	b.ReportMetric(recording.Seconds()*1000/300/float64(b.N), "ms-to-record/run")
	b.ReportMetric(reading.Seconds()*1000/7/float64(b.N), "ms-to-read/board")
	b.ReportMetric((recording+reading).Seconds()*10/float64(b.N), "%-of-a-core")
}
