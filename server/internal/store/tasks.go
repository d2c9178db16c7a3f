package store

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"
)

// Task is one lesson of an assignment. It keeps the lesson's tests as they were when it was set,
// so that every submission meets the same ones, whatever becomes of the course.
type Task struct {
	ID           string `db:"id"`
	AssignmentID string `db:"assignment_id"`
	Lesson       string `db:"lesson"`
	OnTrial      bool   `db:"on_trial"`
	Place        int    `db:"place"`
	Title        string `db:"title"`
	// Criteria are the rubric's, in its order.
	Criteria Criteria `db:"criteria"`
	// Solution is a hash that tells the lesson in any course that has it.
	Solution string `db:"solution"`
	// Digest is the Hash of the Rubric, which is JSON and is read only by Queries.Rubric.
	Digest string `db:"digest"`
	Rubric []byte `db:"rubric"`
}

// Criterion is what one of a lesson's criteria is worth in an assignment.
type Criterion struct {
	Title  string  `json:"title"`
	Points float64 `json:"points"`
	Hidden bool    `json:"hidden,omitempty"`
}

// Criteria are stored as JSON.
type Criteria []Criterion

// ForLearner gives each hidden one a number in place of its title, which might tell what it tests.
func (c Criteria) ForLearner() Criteria {
	c, hidden := slices.Clone(c), 0
	for i := range c {
		if c[i].Hidden {
			hidden++
			c[i].Title = fmt.Sprint("Hidden test ", hidden)
		}
	}
	return c
}

// Value is for database/sql.
func (c Criteria) Value() (driver.Value, error) { return json.Marshal(c) }

// Scan is for database/sql.
func (c *Criteria) Scan(stored any) error {
	data, _ := stored.([]byte) // anything else fails below
	return json.Unmarshal(data, c)
}

// OutOf is the most points that it gives.
func (t Task) OutOf() (points float64) {
	for _, c := range t.Criteria {
		points += c.Points
	}
	return Hundredths(points)
}

// Rubric gives a task's tests, which no learner may be sent.
func (q Queries) Rubric(ctx context.Context, task string) ([]byte, error) {
	return one[[]byte](ctx, q, `SELECT rubric FROM tasks WHERE id = $1`, task)
}

// setTasks stores an assignment's Tasks and Trial. A new task has the submissions to its lesson to grade.
func (q Queries) setTasks(ctx context.Context, a Assignment) error {
	tasks := slices.Concat(a.Tasks, a.Trial)
	stored, err := all[string](ctx, q, `SELECT id FROM tasks WHERE assignment_id = $1`, a.ID)
	if err != nil {
		return err
	}
	for _, id := range stored {
		if !slices.ContainsFunc(tasks, func(t Task) bool { return t.ID == id }) {
			if err := q.exec(ctx, `DELETE FROM tasks WHERE id = $1`, id); err != nil {
				return err
			}
		}
	}
	for i, task := range tasks {
		task.AssignmentID, task.Place, task.OnTrial = a.ID, i, i >= len(a.Tasks)
		if slices.Contains(stored, task.ID) {
			err = q.named(ctx, `UPDATE tasks SET on_trial = :on_trial, place = :place, title = :title, criteria = :criteria WHERE id = :id`, task)
		} else {
			err = q.addTask(ctx, task)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (q Queries) addTask(ctx context.Context, task Task) error {
	err := q.named(ctx, `INSERT INTO tasks (id, assignment_id, lesson, on_trial, place, title, criteria, solution, digest, rubric)
		VALUES (:id, :assignment_id, :lesson, :on_trial, :place, :title, :criteria, :solution, :digest, :rubric)`, task)
	if err != nil {
		return err
	}
	return q.queueVerdicts(ctx, `tasks.id = $1`, task.ID)
}

// SetTrial starts an assignment's regrade with the tasks of its Trial, or ends it if there are none. No mark changes.
func (q Queries) SetTrial(ctx context.Context, a Assignment) error { return q.setTasks(ctx, a) }
