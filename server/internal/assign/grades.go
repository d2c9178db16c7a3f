package assign

import (
	"net/http"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// gradebook is where some learners stand on each of a class's assignments.
type gradebook struct {
	Filter  filter
	Columns []column
	Lines   []line
	OutOf   float64
	// Waiting counts submissions, and the rest learners.
	Waiting, WithoutID, WithoutEmail int
}

// line is one learner's part of each column.
type line struct {
	store.Member
	Cells []standing
	Total float64
}

func (as *Assignments) gradebook(r *http.Request) (book gradebook, err error) {
	class := site.ScopeOf(r).Class.ID
	learners, err := as.learners(r.Context(), class)
	if err != nil {
		return book, err
	}
	book.Filter, learners = filtered(r, learners)
	if book.Columns, err = as.columns(r.Context(), class, learners); err != nil {
		return book, err
	}
	for _, c := range book.Columns {
		book.OutOf, book.Waiting = store.Hundredths(book.OutOf+c.OutOf()), book.Waiting+c.Waiting
	}
	for i, learner := range learners {
		l := line{Member: learner}
		for _, c := range book.Columns {
			l.Cells, l.Total = append(l.Cells, c.Rows[i].standing), store.Hundredths(l.Total+c.Rows[i].Mark.Points)
		}
		book.Lines = append(book.Lines, l)
		if learner.StudentID == "" {
			book.WithoutID++
		}
		if learner.Email == "" {
			book.WithoutEmail++
		}
	}
	return book, nil
}

func (as *Assignments) showGrades(w http.ResponseWriter, r *http.Request) error {
	book, err := as.gradebook(r)
	if err != nil {
		return err
	}
	return as.pages.Show(w, r, "grades.html", book)
}
