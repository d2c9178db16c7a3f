package store

import (
	"context"
	"slices"
	"time"
)

// Assignment is some lessons that a class is to submit. A time of zero sets no bound.
type Assignment struct {
	ID           string `db:"id"`
	ClassID      string `db:"class_id"`
	Title        string `db:"title"`
	Instructions string `db:"instructions"`
	OpensAt      Time   `db:"opens_at"`
	// What comes after DueAt is late, and after ClosesAt is refused.
	DueAt    Time `db:"due_at"`
	ClosesAt Time `db:"closes_at"`
	// Withholds keeps its lessons' solutions back until SolutionsAt.
	Withholds   bool `db:"withholds"`
	SolutionsAt Time `db:"solutions_at"`
	// LatePenalty is the percentage lost for each 24 hours late, or part of them.
	LatePenalty float64 `db:"late_penalty"`
	// Attempts limits the submissions to each lesson, unless it is 0.
	Attempts int `db:"attempts"`
	// LastCounts is set if the last submission to a lesson counts, and not the best.
	LastCounts bool `db:"last_counts"`
	// Revision rises with each change, so that a form can tell that it is stale.
	Revision int `db:"revision"`

	Tasks []Task `db:"-"`
	// Trial are the tasks that a regrade would put in place of Tasks, while there is one.
	Trial []Task `db:"-"`
}

// OutOf is the most points that it gives.
func (a Assignment) OutOf() (points float64) {
	for _, task := range a.Tasks {
		points += task.OutOf()
	}
	return Hundredths(points)
}

// Task finds one by its lesson's name, or gives nil.
func (a Assignment) Task(lesson string) *Task {
	if i := slices.IndexFunc(a.Tasks, func(t Task) bool { return t.Lesson == lesson }); i >= 0 {
		return &a.Tasks[i]
	}
	return nil
}

// Assignments lists a class's, with their tasks, in the order in which they are due.
func (q Queries) Assignments(ctx context.Context, class string) ([]Assignment, error) {
	return q.assignments(ctx, `class_id = $1`, class)
}

// Assignment finds one of a class, with its tasks.
func (q Queries) Assignment(ctx context.Context, class, id string) (Assignment, error) {
	found, err := q.assignments(ctx, `class_id = $1 AND assignments.id = $2`, class, id)
	if err != nil {
		return Assignment{}, err
	}
	if len(found) == 0 {
		return Assignment{}, ErrNotFound
	}
	return found[0], nil
}

func (q Queries) assignments(ctx context.Context, where string, args ...any) ([]Assignment, error) {
	found, err := all[Assignment](ctx, q, `SELECT * FROM assignments WHERE `+where+` ORDER BY due_at = 0, due_at, title, id`, args...)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	tasks, err := all[Task](ctx, q, `SELECT tasks.id, assignment_id, lesson, on_trial, place, tasks.title, criteria, solution, digest
		FROM tasks JOIN assignments ON assignments.id = assignment_id WHERE `+where+` ORDER BY place`, args...)
	for _, task := range tasks {
		switch i := slices.IndexFunc(found, func(a Assignment) bool { return a.ID == task.AssignmentID }); {
		case i < 0: // it was added between the two queries
		case task.OnTrial:
			found[i].Trial = append(found[i].Trial, task)
		default:
			found[i].Tasks = append(found[i].Tasks, task)
		}
	}
	return found, err
}

// SaveAssignment adds or changes an assignment in a transaction, and makes its tasks those that it has.
// A task that is new needs its Rubric. The submissions to a lesson that is left out are kept, but do not count.
func (q Queries) SaveAssignment(ctx context.Context, a Assignment) error {
	err := q.named(ctx, `INSERT INTO assignments
		(id, class_id, title, instructions, opens_at, due_at, closes_at, withholds, solutions_at, late_penalty, attempts, last_counts, revision) VALUES
		(:id, :class_id, :title, :instructions, :opens_at, :due_at, :closes_at, :withholds, :solutions_at, :late_penalty, :attempts, :last_counts, 1)
		ON CONFLICT (id) DO UPDATE SET title = excluded.title, instructions = excluded.instructions, opens_at = excluded.opens_at,
		due_at = excluded.due_at, closes_at = excluded.closes_at, withholds = excluded.withholds, solutions_at = excluded.solutions_at,
		late_penalty = excluded.late_penalty, attempts = excluded.attempts, last_counts = excluded.last_counts,
		revision = assignments.revision + 1`, a)
	if err != nil {
		return err
	}
	if err := q.setTasks(ctx, a); err != nil {
		return err
	}
	return q.markChanged(ctx, a.ID, "")
}

// DeleteAssignment deletes one, with all the work on it.
func (q Queries) DeleteAssignment(ctx context.Context, class, id string) error {
	return q.exec(ctx, `DELETE FROM assignments WHERE class_id = $1 AND id = $2`, class, id)
}

// CopyAssignments gives a class the assignments of another, with no work on them. Each time that is set
// moves by some days of the calendar, and keeps its time of day in the class's zone.
func (q Queries) CopyAssignments(ctx context.Context, from, to Class, days int) error {
	assignments, err := q.Assignments(ctx, from.ID)
	if err != nil {
		return err
	}
	for _, a := range assignments {
		a.ID, a.ClassID, a.Trial = NewID(), to.ID, nil
		for _, at := range []*Time{&a.OpensAt, &a.DueAt, &a.ClosesAt, &a.SolutionsAt} {
			if *at != 0 {
				t := at.In(from.Location())
				*at = At(time.Date(t.Year(), t.Month(), t.Day()+days, t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), to.Location()))
			}
		}
		for i, task := range a.Tasks {
			if a.Tasks[i].Rubric, err = q.Rubric(ctx, task.ID); err != nil {
				return err
			}
			a.Tasks[i].ID = NewID()
		}
		if err := q.SaveAssignment(ctx, a); err != nil {
			return err
		}
	}
	return nil
}
