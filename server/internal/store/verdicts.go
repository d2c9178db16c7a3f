package store

import (
	"context"
	"errors"
)

// Verdict is what a task's tests make of a submission.
type Verdict struct {
	SubmissionID string `db:"submission_id"`
	TaskID       string `db:"task_id"`
	// Outcomes has 1 for each criterion that passed, and 0 for each other. It is empty until graded.
	Outcomes string `db:"outcomes"`
	// NotBefore is when it may next be claimed for grading.
	NotBefore Time `db:"not_before"`
	// Failures counts the tries that gave no verdict. Problem, which is for staff alone, is why the latest did not.
	Failures int    `db:"failures"`
	Problem  string `db:"problem"`
	// Result is JSON that tells of hidden tests too. Lists leave it out.
	Result []byte `db:"result"`
}

// Grading is a verdict that has been claimed.
type Grading struct {
	Verdict
	AssignmentID string `db:"assignment_id"`
}

func (q Queries) queueVerdicts(ctx context.Context, where, id string) error {
	return q.exec(ctx, `INSERT INTO verdicts (submission_id, task_id, outcomes, not_before, failures, problem)
		SELECT submissions.id, tasks.id, '', 0, 0, '' FROM submissions JOIN tasks USING (assignment_id, lesson) WHERE `+where, id)
}

// Verdict finds one, with its result.
func (q Queries) Verdict(ctx context.Context, submission, task string) (Verdict, error) {
	return one[Verdict](ctx, q, `SELECT * FROM verdicts WHERE submission_id = $1 AND task_id = $2`, submission, task)
}

// ClaimGrading takes the next verdict that is wanted, which nobody else can claim until the given time.
// A regrade's come last. If none is wanted, the error is ErrNotFound.
func (q Queries) ClaimGrading(ctx context.Context, now, until Time) (Grading, error) {
	for {
		g, err := one[Grading](ctx, q, `SELECT verdicts.*, submissions.assignment_id
			FROM verdicts JOIN tasks ON tasks.id = task_id JOIN submissions ON submissions.id = submission_id
			WHERE outcomes = '' AND not_before <= $1 ORDER BY on_trial, failures, received_at LIMIT 1`, now)
		if err != nil {
			return g, err
		}
		err = q.change(ctx, `UPDATE verdicts SET not_before = $4
			WHERE submission_id = $1 AND task_id = $2 AND outcomes = '' AND not_before <= $3`, g.SubmissionID, g.TaskID, now, until)
		if !errors.Is(err, ErrNotFound) { // or else another has just claimed it
			return g, err
		}
	}
}

// PostponeGrading stores the NotBefore, Failures and Problem of a verdict that is still wanted.
func (q Queries) PostponeGrading(ctx context.Context, v Verdict) error {
	return q.named(ctx, `UPDATE verdicts SET not_before = :not_before, failures = :failures, problem = :problem
		WHERE submission_id = :submission_id AND task_id = :task_id AND outcomes = ''`, v)
}

// FinishGrading stores a verdict's Outcomes and Result, unless it has them or is no longer wanted.
func (db *DB) FinishGrading(ctx context.Context, g Grading) error {
	return db.Tx(ctx, func(q Queries) error {
		err := q.named(ctx, `UPDATE verdicts SET outcomes = :outcomes, result = :result, failures = 0, problem = ''
			WHERE submission_id = :submission_id AND task_id = :task_id AND outcomes = ''`, g.Verdict)
		if err != nil {
			return err
		}
		// A merge may have given it to another member since it was claimed.
		members, err := all[string](ctx, q, `SELECT member_id FROM submissions, tasks
			WHERE submissions.id = $1 AND tasks.id = $2 AND NOT on_trial`, g.SubmissionID, g.TaskID)
		if err != nil || len(members) == 0 {
			return err
		}
		return q.markChanged(ctx, g.AssignmentID, members[0])
	})
}
