package store

import "context"

// gradeGap is the least time between two tries of one grade, in milliseconds. Each try's timestamp
// must be later than the last, and Moodle compares whole seconds.
const gradeGap = 1000

// Delivery is a grade that has been claimed, with its platform, which is held meanwhile.
type Delivery struct {
	Grade    Grade
	Platform Platform
}

// ClaimGrade takes the next grade that is due, as tried at now. Nobody can claim another for its platform until
// SettleGrade is called or the given time comes. If none is due, the error is ErrNotFound.
func (db *DB) ClaimGrade(ctx context.Context, now, until Time) (d Delivery, err error) {
	next := func(q Queries) (Grade, error) {
		return one[Grade](ctx, q, selectGrades+` AND state = 'waiting' AND lti_grades.not_before <= $1 AND tried_at <= $2
			AND lti_platforms.not_before <= $1 AND held_until <= $1 ORDER BY tried_at LIMIT 1`, now, now-gradeGap)
	}
	// Nearly always there is none, which needs no transaction.
	if _, err := next(db.Queries); err != nil {
		return d, err
	}
	err = db.Tx(ctx, func(q Queries) error {
		if d.Grade, err = next(q); err != nil {
			return err
		}
		if d.Platform, err = returning[Platform](ctx, q, `UPDATE lti_platforms SET held_until = $2 WHERE id = $1 RETURNING *`, d.Grade.PlatformID, until); err != nil {
			return err
		}
		// If this replica dies, nobody will know whether the grade arrived.
		d.Grade.TriedAt = now
		return q.named(ctx, `UPDATE lti_grades SET tried_at = :tried_at, in_doubt = TRUE WHERE column_id = :column_id AND seat_id = :seat_id`, d.Grade)
	})
	return d, err
}

// SettleGrade stores what became of a delivery, and frees its platform. A grade that was queued again meanwhile goes on waiting.
func (db *DB) SettleGrade(ctx context.Context, d Delivery) error {
	return db.Tx(ctx, func(q Queries) error {
		err := q.named(ctx, `UPDATE lti_platforms SET held_until = 0, not_before = :not_before, failures = :failures, problem = :problem
			WHERE id = :id AND held_until = :held_until`, d.Platform)
		if err != nil {
			return err
		}
		const thisTry = ` WHERE column_id = :column_id AND seat_id = :seat_id AND tried_at = :tried_at
			AND column_id IN (SELECT id FROM lti_columns WHERE url = :url)`
		if err := q.named(ctx, `UPDATE lti_grades SET accepted = :accepted, in_doubt = :in_doubt`+thisTry, d.Grade); err != nil {
			return err
		}
		return q.named(ctx, `UPDATE lti_grades SET state = :state, not_before = :not_before, failures = :failures, problem = :problem`+
			thisTry+` AND revision = :revision`, d.Grade)
	})
}
