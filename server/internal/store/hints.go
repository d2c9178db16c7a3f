package store

import "context"

// HintSent is the kind of an Event whose member has a new hint, or has read one.
const HintSent = "hint"

// Hint is a few words from the staff to one learner. Those sent together have one ID.
type Hint struct {
	MemberID string `db:"member_id" json:"-"`
	ID       string `db:"id" json:"-"`
	Lesson   string `db:"lesson" json:"lesson"`
	// Sender is a name.
	Sender string `db:"sender" json:"sender"`
	Text   string `db:"text" json:"text"`
	SentAt Time   `db:"sent_at" json:"sent_at"`
	ReadAt Time   `db:"read_at" json:"read_at,omitzero"`
}

// AddHint stores one, unless the learner has it already.
func (q Queries) AddHint(ctx context.Context, h Hint) error {
	return q.named(ctx, `INSERT INTO hints (member_id, id, lesson, sender, text, sent_at, read_at)
		VALUES (:member_id, :id, :lesson, :sender, :text, :sent_at, :read_at) ON CONFLICT DO NOTHING`, h)
}

// HintsTo lists a learner's, the latest first.
func (q Queries) HintsTo(ctx context.Context, member string) ([]Hint, error) {
	return all[Hint](ctx, q, `SELECT * FROM hints WHERE member_id = $1 ORDER BY sent_at DESC, id`, member)
}

// HintsIn lists those sent in a class since a time, the earliest first.
func (q Queries) HintsIn(ctx context.Context, class string, since Time) ([]Hint, error) {
	return all[Hint](ctx, q, `SELECT * FROM hints WHERE member_id IN (SELECT id FROM members WHERE class_id = $1) AND sent_at >= $2
		ORDER BY sent_at, id`, class, since)
}

// ReadHint notes that a learner has read one of theirs.
func (q Queries) ReadHint(ctx context.Context, member, id string) error {
	return q.change(ctx, `UPDATE hints SET read_at = COALESCE(NULLIF(read_at, 0), $3) WHERE member_id = $1 AND id = $2`, member, id, Now())
}
