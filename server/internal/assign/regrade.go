package assign

import (
	"net/http"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// regrade compares an assignment's marks with those that its Trial would give.
type regrade struct {
	store.Assignment
	NewOutOf float64
	// Notes say how the lessons' criteria differ.
	Notes   []string
	Changes []change
	// Same counts the marks that stay as they are.
	Same, Up, Down int
	// Waiting counts the submissions that have a verdict and no new one yet, and Problem is why one is stuck.
	Submissions, Waiting int
	Problem              string
}

type change struct {
	Learner       store.Member
	Before, After store.Mark
}

// Difference is in what the submissions earn, with its sign.
func (c change) Difference() string {
	if by := store.Hundredths(c.After.Earned - c.Before.Earned); by < 0 {
		return "−" + points(-by)
	}
	return "+" + points(store.Hundredths(c.After.Earned-c.Before.Earned))
}

// Done counts the submissions that are not Waiting.
func (g regrade) Done() int { return g.Submissions - g.Waiting }

func regraded(a store.Assignment) store.Assignment {
	a.Tasks, a.Trial = a.Trial, nil
	return a
}

func compare(a store.Assignment, learners []store.Member, work map[string]store.Work) regrade {
	next := regraded(a)
	g := regrade{Assignment: a, NewOutOf: next.OutOf()}
	for i, task := range a.Tasks {
		g.Notes = append(g.Notes, differences(task, next.Tasks[i])...)
	}
	for _, learner := range learners {
		c := change{learner, a.Mark(work[learner.ID]), next.Mark(work[learner.ID])}
		g.count(c)
		switch {
		case c.After.Earned > c.Before.Earned:
			g.Up, g.Changes = g.Up+1, append(g.Changes, c)
		case c.After.Earned < c.Before.Earned:
			g.Down, g.Changes = g.Down+1, append(g.Changes, c)
		case c.Before.Marked:
			g.Same++
		}
	}
	return g
}

// count sees how far one learner's regrade has come.
func (g *regrade) count(c change) {
	for i, lesson := range c.After.Lessons {
		for j, attempt := range lesson.Attempts {
			before := c.Before.Lessons[i].Attempts[j]
			// One that neither tests can grade must not hold up the rest.
			hopeless := !before.Graded() && attempt.Verdict.Failures >= stuckAfter
			if g.Submissions++; attempt.Graded() || hopeless {
				continue
			}
			if g.Waiting++; attempt.Verdict.Failures >= stuckAfter {
				g.Problem = attempt.Verdict.Problem
			}
		}
	}
}

func differences(before, after store.Task) (notes []string) {
	if before.Digest == after.Digest {
		return nil
	}
	for _, c := range after.Criteria {
		if find(before.Criteria, c.Title) == nil {
			notes = append(notes, after.Title+" gains “"+c.Title+"”, for "+worth(c.Points)+".")
		}
	}
	for _, c := range before.Criteria {
		if find(after.Criteria, c.Title) == nil {
			notes = append(notes, after.Title+" loses “"+c.Title+"”, and its "+worth(c.Points)+".")
		}
	}
	if notes == nil {
		return []string{after.Title + " has the same criteria, with changed tests."}
	}
	return notes
}

func previewOf(r *http.Request, q store.Queries, a store.Assignment, learners []store.Member) (regrade, error) {
	if a.Trial == nil {
		return regrade{Assignment: a}, nil
	}
	work, err := q.WorkOn(r.Context(), a.ID)
	return compare(a, learners, work), err
}

func (as *Assignments) showRegrade(w http.ResponseWriter, r *http.Request) error {
	a, err := assignmentOf(r, as.db.Queries)
	if err != nil {
		return err
	}
	learners, err := as.learners(r.Context(), a.ClassID)
	if err != nil {
		return err
	}
	preview, err := previewOf(r, as.db.Queries, a, learners)
	if err != nil {
		return err
	}
	return as.pages.Show(w, r, "regrade.html", preview)
}

// startRegrade grades every submission again, on its own seed, by the course's tests as they are now. No mark changes.
func (as *Assignments) startRegrade(w http.ResponseWriter, r *http.Request) error {
	err := as.change(r, func(q store.Queries, a store.Assignment) (err error) {
		a.Trial = nil
		for _, task := range a.Tasks {
			if lesson := site.ScopeOf(r).Course().Lesson(task.Lesson); lesson != nil {
				task = newTask(lesson, task.Criteria)
			} else if task.Rubric, err = q.Rubric(r.Context(), task.ID); err != nil {
				return err
			}
			task.ID = store.NewID()
			a.Trial = append(a.Trial, task)
		}
		return q.SetTrial(r.Context(), a)
	})
	if err != nil {
		return err
	}
	as.grader.wake()
	return returnTo(w, r, "/regrade", "")
}

func (as *Assignments) applyRegrade(w http.ResponseWriter, r *http.Request) error {
	var preview regrade
	err := as.change(r, func(q store.Queries, a store.Assignment) error {
		if a.Trial == nil || a.Trial[0].ID != r.PostFormValue("trial") {
			return site.Refuse(http.StatusConflict, "Nothing was changed: the preview that you saw has been applied, discarded or replaced.")
		}
		learners, err := q.Learners(r.Context(), a.ClassID)
		if err != nil {
			return err
		}
		if preview, err = previewOf(r, q, a, learners); err != nil {
			return err
		}
		if preview.Waiting > 0 {
			return site.Refuse(http.StatusConflict, "Nothing was changed: wait until every submission has been graded again.")
		}
		return q.SaveAssignment(r.Context(), regraded(a))
	})
	if err != nil {
		return err
	}
	return returnTo(w, r, "", "The regrade is applied, and changed what "+count(len(preview.Changes), "learner")+" earned.")
}

func (as *Assignments) discardRegrade(w http.ResponseWriter, r *http.Request) error {
	err := as.change(r, func(q store.Queries, a store.Assignment) error {
		a.Trial = nil
		return q.SetTrial(r.Context(), a)
	})
	if err != nil {
		return err
	}
	return returnTo(w, r, "", "The regrade is discarded. No mark has changed.")
}
