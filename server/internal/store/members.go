package store

import "context"

// The limits of what is kept about people. The longest name is also a class's. An identifier is a student id, an email address or a user name.
const (
	LongestName       = 100
	LongestIdentifier = 254
	MostMembers       = 5000
)

// Role is what a person is to a class.
type Role string

// The roles. An account's rank is Owner, Instructor or Assistant, and a member's role is any but Owner.
const (
	Owner      Role = "owner"
	Instructor Role = "instructor"
	Assistant  Role = "assistant"
	Learner    Role = "learner"
)

// Member is one person in one class, and what all their work belongs to.
type Member struct {
	ID      string `db:"id"`
	ClassID string `db:"class_id"`
	// AccountID is set for staff who sign in with a password.
	AccountID *string `db:"account_id"`
	Role      Role    `db:"role"`
	Name      string  `db:"name"`
	StudentID string  `db:"student_id"`
	Email     string  `db:"email"`
	Section   string  `db:"section"`
	// JoinedAt is zero for a roster entry that nobody has claimed.
	JoinedAt  Time `db:"joined_at"`
	DroppedAt Time `db:"dropped_at"`
}

// AddMember stores a new member.
func (q Queries) AddMember(ctx context.Context, m Member) error {
	return q.named(ctx, `INSERT INTO members (id, class_id, account_id, role, name, student_id, email, section, joined_at, dropped_at)
		VALUES (:id, :class_id, :account_id, :role, :name, :student_id, :email, :section, :joined_at, :dropped_at)`, m)
}

// Member finds a member of a class. One of another class is not found.
func (q Queries) Member(ctx context.Context, class, id string) (Member, error) {
	return one[Member](ctx, q, `SELECT * FROM members WHERE class_id = $1 AND id = $2`, class, id)
}

// Learner is Member for one who is not on the staff, even if they were dropped.
func (q Queries) Learner(ctx context.Context, class, id string) (Member, error) {
	return one[Member](ctx, q, `SELECT * FROM members WHERE class_id = $1 AND id = $2 AND role = 'learner'`, class, id)
}

// Learners lists those of a class who have not been dropped, in no order.
func (q Queries) Learners(ctx context.Context, class string) ([]Member, error) {
	return all[Member](ctx, q, `SELECT * FROM members WHERE class_id = $1 AND role = 'learner' AND dropped_at = 0`, class)
}
