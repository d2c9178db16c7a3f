package store

import (
	"context"
	"errors"
	"unicode/utf8"
)

// ErrStale is the error of a save that was made from another revision than the stored one.
var ErrStale = errors.New("changed since it was read")

// Kept is one thing that a member's pages keep, such as a lesson's draft. Its name is the page's key for it.
type Kept struct {
	MemberID string `db:"member_id" json:"-"`
	Name     string `db:"name" json:"name"`
	// Revision counts its saves.
	Revision  int64 `db:"revision" json:"-"`
	SavedAt   Time  `db:"saved_at" json:"saved_at"`
	Forgotten bool  `db:"forgotten" json:"-"`
	Value     Text  `db:"value" json:"value"`
}

// KeptUnder lists what a member keeps under names that start with prefix, the forgotten too.
func (q Queries) KeptUnder(ctx context.Context, member, prefix string) ([]Kept, error) {
	return all[Kept](ctx, q, `SELECT * FROM kept WHERE member_id = $1 AND substr(name, 1, $2) = $3 ORDER BY name`,
		member, utf8.RuneCountInString(prefix), prefix)
}

// Usage is how much a member keeps.
type Usage struct {
	Names int   `db:"names"`
	Bytes int64 `db:"bytes"`
}

// KeptBesides measures what a member keeps under all names but one.
func (q Queries) KeptBesides(ctx context.Context, member, name string) (Usage, error) {
	return one[Usage](ctx, q, `SELECT COUNT(*) AS names, COALESCE(SUM(length(value)), 0) AS bytes
		FROM kept WHERE member_id = $1 AND name <> $2`, member, name)
}

// Keep saves k over the revision that it names, which is 0 for a new name, and gives what is then stored.
// If another revision is there it stays, and the error is ErrStale unless it says the same: so a save may be repeated.
func (db *DB) Keep(ctx context.Context, k Kept) (stored Kept, err error) {
	err = db.Tx(ctx, func(q Queries) error {
		stored = k
		stored.Revision, stored.SavedAt = k.Revision+1, Now()
		err := q.change(ctx, `INSERT INTO kept (member_id, name, revision, saved_at, forgotten, value) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (member_id, name) DO UPDATE SET revision = excluded.revision, saved_at = excluded.saved_at,
			forgotten = excluded.forgotten, value = excluded.value WHERE kept.revision = excluded.revision - 1`,
			k.MemberID, k.Name, stored.Revision, stored.SavedAt, k.Forgotten, k.Value)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		stored, err = one[Kept](ctx, q, `SELECT * FROM kept WHERE member_id = $1 AND name = $2`, k.MemberID, k.Name)
		if err == nil && (stored.Forgotten != k.Forgotten || stored.Value != k.Value) {
			return ErrStale
		}
		return err
	})
	return stored, err
}
