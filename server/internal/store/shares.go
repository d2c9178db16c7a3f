package store

import "context"

// Share is a short link to a program.
type Share struct {
	ID       string `db:"id" json:"id"`
	MemberID string `db:"member_id" json:"-"`
	// ClassID is the member's. Only Queries.Share sets it.
	ClassID string `db:"class_id" json:"-"`
	// Lesson is "" for the playground.
	Lesson    string `db:"lesson" json:"lesson"`
	CreatedAt Time   `db:"created_at" json:"created_at"`
	// Fragment is that of the long link, which holds the program. SharesOf leaves it out.
	Fragment string `db:"fragment" json:"fragment"`
}

// AddShare stores one.
func (q Queries) AddShare(ctx context.Context, s Share) error {
	return q.named(ctx, `INSERT INTO shares (id, member_id, lesson, created_at, fragment) VALUES (:id, :member_id, :lesson, :created_at, :fragment)`, s)
}

// SameShare finds the id of a link that the member has made to the same program.
func (q Queries) SameShare(ctx context.Context, s Share) (string, error) {
	return one[string](ctx, q, `SELECT id FROM shares WHERE member_id = $1 AND lesson = $2 AND fragment = $3`, s.MemberID, s.Lesson, s.Fragment)
}

// Share finds one, unless its maker has been dropped.
func (q Queries) Share(ctx context.Context, id string) (Share, error) {
	return one[Share](ctx, q, `SELECT shares.*, class_id FROM shares JOIN members ON members.id = member_id WHERE shares.id = $1 AND dropped_at = 0`, id)
}

// SharesOf lists a member's, the latest first.
func (q Queries) SharesOf(ctx context.Context, member string) ([]Share, error) {
	return all[Share](ctx, q, `SELECT id, member_id, lesson, created_at FROM shares WHERE member_id = $1 ORDER BY created_at DESC, id`, member)
}

// DeleteShare deletes one of a member's.
func (q Queries) DeleteShare(ctx context.Context, member, id string) error {
	return q.change(ctx, `DELETE FROM shares WHERE member_id = $1 AND id = $2`, member, id)
}
