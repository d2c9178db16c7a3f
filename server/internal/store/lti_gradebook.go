package store

import (
	"context"
	"errors"
)

// Column is where an LMS course keeps the grades of an assignment.
type Column struct {
	ID       string `db:"id"`
	CourseID string `db:"course_id"`
	// Link is the LMS's id of the link that it belongs to.
	Link         string `db:"link"`
	AssignmentID string `db:"assignment_id"`
	URL          string `db:"url"`
}

// GradeState is how far a grade has got.
type GradeState string

// A grade that is refused is not tried again until something changes.
const (
	GradeWaiting GradeState = "waiting"
	GradeSent    GradeState = "sent"
	GradeRefused GradeState = "refused"
	// GradeBlank is that of a learner who has no mark, as the LMS knows.
	GradeBlank GradeState = "blank"
)

// Grade is one cell of an LMS's gradebook.
type Grade struct {
	ColumnID string     `db:"column_id"`
	SeatID   string     `db:"seat_id"`
	State    GradeState `db:"state"`
	// Revision rises whenever it is queued, so that a change during a try is not lost.
	Revision int  `db:"revision"`
	TriedAt  Time `db:"tried_at"`
	// Accepted is what the LMS last took, and InDoubt is set if a later try may have replaced it.
	Accepted string `db:"accepted"`
	InDoubt  bool   `db:"in_doubt"`
	Retry

	PlatformID   string `db:"platform_id"`
	Deployment   string `db:"deployment"`
	URL          string `db:"url"`
	Subject      string `db:"subject"`
	ClassID      string `db:"class_id"`
	AssignmentID string `db:"assignment_id"`
	MemberID     string `db:"member_id"`
	Name         string `db:"name"`
}

// cells joins each column of a course to each learner who has come from that course.
const cells = `lti_columns JOIN lti_courses ON lti_courses.id = lti_columns.course_id
	JOIN lti_platforms ON lti_platforms.id = platform_id
	JOIN lti_seats ON lti_seats.course_id = lti_courses.id
	JOIN identities ON identities.issuer = lti_seats.issuer AND identities.subject = lti_seats.subject AND identities.class_id = lti_seats.class_id
	JOIN members ON members.id = identities.member_id AND members.role = 'learner'`

// selectGrades leaves out those that may not be sent. They are queued all the same, for when they may again.
const selectGrades = `SELECT lti_grades.*, platform_id, deployment, url, lti_seats.subject, lti_seats.class_id, assignment_id, member_id, members.name
	FROM ` + cells + ` JOIN lti_grades ON column_id = lti_columns.id AND seat_id = lti_seats.id WHERE members.dropped_at = 0 AND ` + connectedClass

const hasWork = `(EXISTS (SELECT 1 FROM submissions AS s WHERE s.assignment_id = lti_columns.assignment_id AND s.member_id = members.id)
	OR EXISTS (SELECT 1 FROM hand_marks AS h WHERE h.assignment_id = lti_columns.assignment_id AND h.member_id = members.id))`

// filled is the condition on a cell that it has been queued before.
const filled = `EXISTS (SELECT 1 FROM lti_grades AS g WHERE g.column_id = lti_columns.id AND g.seat_id = lti_seats.id)`

// queueGrades queues those of some cells whose learner has done anything, or that may hold a grade which is to be cleared.
func (q Queries) queueGrades(ctx context.Context, where string, args ...any) error {
	return q.exec(ctx, `INSERT INTO lti_grades (column_id, seat_id) SELECT lti_columns.id, lti_seats.id FROM `+cells+` WHERE `+where+` AND (`+hasWork+` OR `+filled+`)
		ON CONFLICT (column_id, seat_id) DO UPDATE SET state = 'waiting', revision = lti_grades.revision + 1, not_before = 0, failures = 0, problem = ''`, args...)
}

// markChanged is called in each transaction that may change a member's Mark on an assignment, or everyone's if member is "".
func (q Queries) markChanged(ctx context.Context, assignment, member string) error {
	return q.queueGrades(ctx, `lti_columns.assignment_id = $1 AND $2 IN ('', members.id)`, assignment, member)
}

// unsent is the condition on a cell that the LMS may lack its grade.
const unsent = `NOT EXISTS (SELECT 1 FROM lti_grades AS g WHERE g.column_id = lti_columns.id AND g.seat_id = lti_seats.id AND g.state IN ('sent', 'blank'))`

// Seat notes that someone who has an identity in a course's class has come from that course.
// It queues the marks of theirs that the course lacks, as what had stood in the way may have gone.
func (db *DB) Seat(ctx context.Context, course LMSCourse, issuer, subject string) error {
	return db.Tx(ctx, func(q Queries) error {
		seat, err := returning[string](ctx, q, `INSERT INTO lti_seats (id, course_id, issuer, subject, class_id) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (course_id, subject) DO UPDATE SET issuer = excluded.issuer RETURNING id`, NewID(), course.ID, issuer, subject, course.ClassID)
		if err != nil {
			return err
		}
		return q.queueGrades(ctx, `lti_seats.id = $1 AND `+unsent, seat)
	})
}

// SetColumn notes a link's column. If it is new or has changed, it queues all its grades.
// One that is another assignment's is left as it is, unless mayReassign.
func (db *DB) SetColumn(ctx context.Context, c Column, mayReassign bool) error {
	return db.Tx(ctx, func(q Queries) error {
		id, err := returning[string](ctx, q, `INSERT INTO lti_columns (id, course_id, link, assignment_id, url) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (course_id, link) DO UPDATE SET url = excluded.url, assignment_id = excluded.assignment_id
			WHERE CASE WHEN lti_columns.assignment_id = excluded.assignment_id THEN lti_columns.url <> excluded.url ELSE $6 END RETURNING id`,
			NewID(), c.CourseID, c.Link, c.AssignmentID, c.URL, mayReassign)
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if err := q.exec(ctx, `UPDATE lti_grades SET in_doubt = TRUE WHERE column_id = $1 AND accepted <> '' AND state <> 'blank'`, id); err != nil {
			return err
		}
		return q.queueGrades(ctx, `lti_columns.id = $1`, id)
	})
}

// Columns lists those of a class's courses.
func (q Queries) Columns(ctx context.Context, class string) ([]Column, error) {
	return all[Column](ctx, q, `SELECT lti_columns.* FROM lti_columns JOIN lti_courses ON lti_courses.id = course_id
		JOIN lti_platforms ON lti_platforms.id = platform_id WHERE class_id = $1 AND `+connectedClass+` ORDER BY title, lti_columns.id`, class)
}

// DeleteColumn stops sending grades to one, until its link is next opened.
func (q Queries) DeleteColumn(ctx context.Context, class, id string) error {
	return q.exec(ctx, `DELETE FROM lti_columns WHERE id = $2 AND course_id IN (SELECT id FROM lti_courses WHERE class_id = $1)`, class, id)
}

// DeleteColumnOfLink stops sending grades to a link's column, if it has one.
func (q Queries) DeleteColumnOfLink(ctx context.Context, course, link string) error {
	return q.exec(ctx, `DELETE FROM lti_columns WHERE course_id = $1 AND link = $2`, course, link)
}

// Grades lists a class's, by learner's name.
func (q Queries) Grades(ctx context.Context, class string) ([]Grade, error) {
	return all[Grade](ctx, q, selectGrades+` AND lti_courses.class_id = $1 ORDER BY members.name, members.id`, class)
}

// UnseatedLearners names those of a class who have work for a column, but have come from none of its courses, so that no grade of theirs can be sent.
func (q Queries) UnseatedLearners(ctx context.Context, class string) ([]string, error) {
	return all[string](ctx, q, `SELECT name FROM members WHERE class_id = $1 AND role = 'learner' AND dropped_at = 0
		AND id NOT IN (SELECT member_id FROM identities JOIN lti_seats USING (issuer, subject, class_id) WHERE class_id = $1)
		AND EXISTS (SELECT 1 FROM lti_columns WHERE `+hasWork+`) ORDER BY name`, class)
}

// RetryGrades has all of a class's that are waiting or refused tried at once.
func (db *DB) RetryGrades(ctx context.Context, class string) error {
	return db.Tx(ctx, func(q Queries) error {
		if err := q.exec(ctx, `UPDATE lti_platforms SET not_before = 0 WHERE id IN (SELECT platform_id FROM lti_courses WHERE class_id = $1)`, class); err != nil {
			return err
		}
		return q.queueGrades(ctx, `lti_courses.class_id = $1 AND `+unsent, class)
	})
}

// gradeRecord is a course that a member has come from, and how far one of their grades has got there.
type gradeRecord struct {
	Course     string `db:"course"     json:"course"`
	Assignment string `db:"assignment" json:"assignment,omitempty"`
	State      string `db:"state"      json:"state,omitempty"`
	TriedAt    Time   `db:"tried_at"   json:"tried_at,omitzero"`
}

func (q Queries) gradeRecords(ctx context.Context, member string) ([]gradeRecord, error) {
	return all[gradeRecord](ctx, q, `SELECT lti_courses.title AS course, COALESCE(assignments.title, '') AS assignment,
		COALESCE(state, '') AS state, COALESCE(tried_at, 0) AS tried_at
		FROM identities JOIN lti_seats USING (issuer, subject, class_id) JOIN lti_courses ON lti_courses.id = lti_seats.course_id
		LEFT JOIN lti_grades ON seat_id = lti_seats.id LEFT JOIN lti_columns ON lti_columns.id = column_id
		LEFT JOIN assignments ON assignments.id = assignment_id WHERE member_id = $1 ORDER BY 1, 2`, member)
}
