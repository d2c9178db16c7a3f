package assign

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/search"

	"github.com/warpglass/warpglass/server/internal/store"
)

// learners lists a class's by name.
func (as *Assignments) learners(ctx context.Context, class string) ([]store.Member, error) {
	learners, err := as.db.Learners(ctx, class)
	store.Roster(learners).Sort()
	return learners, err
}

// filter narrows a table of learners, as a page's query asks.
type filter struct {
	Search, Section string
	// Sections and Everyone are of the whole class.
	Sections []string
	Everyone int
}

func filtered(r *http.Request, learners []store.Member) (filter, []store.Member) {
	f := filter{Search: strings.TrimSpace(r.FormValue("name")), Section: r.FormValue("section"), Everyone: len(learners)}
	var kept []store.Member
	wanted := search.New(language.Und, search.Loose).CompileString(f.Search)
	for _, m := range learners {
		if m.Section != "" && !slices.Contains(f.Sections, m.Section) {
			f.Sections = append(f.Sections, m.Section)
		}
		at, _ := wanted.IndexString(m.Name + " " + m.StudentID)
		if (f.Section == "" || m.Section == f.Section) && (f.Search == "" || at >= 0) {
			kept = append(kept, m)
		}
	}
	slices.Sort(f.Sections)
	return f, kept
}

// column is where some learners stand on one assignment.
type column struct {
	store.Assignment
	Rows []row
	// Submitted counts those with any submission, and Waiting the submissions that are not yet graded.
	Submitted, Marked, Waiting, Stuck int
	// Mean is of those who are Marked.
	Mean float64
}

type row struct {
	Learner store.Member
	standing
}

func (as *Assignments) column(ctx context.Context, a store.Assignment, learners []store.Member) (column, error) {
	work, err := as.db.WorkOn(ctx, a.ID)
	c, now, sum := column{Assignment: a}, store.Now(), 0.0
	for _, learner := range learners {
		s := stand(a, work[learner.ID], now)
		c.Rows = append(c.Rows, row{learner, s})
		c.Submitted, c.Waiting = c.Submitted+min(1, s.Submitted()), c.Waiting+s.Mark.Waiting
		if s.Stuck() {
			c.Stuck++
		}
		if s.Mark.Marked {
			c.Marked, sum = c.Marked+1, sum+s.Mark.Points
		}
	}
	c.Mean = store.Hundredths(sum / float64(max(1, c.Marked)))
	return c, err
}

// columns has one for each of a class's assignments.
func (as *Assignments) columns(ctx context.Context, class string, learners []store.Member) ([]column, error) {
	assignments, err := as.db.Assignments(ctx, class)
	columns := make([]column, len(assignments))
	for i := 0; i < len(columns) && err == nil; i++ {
		columns[i], err = as.column(ctx, assignments[i], learners)
	}
	return columns, err
}
