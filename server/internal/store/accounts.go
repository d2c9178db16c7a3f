package store

import (
	"context"
	"errors"
)

// Account is a member of staff, who may belong to several classes.
type Account struct {
	ID           string `db:"id"`
	Login        string `db:"login"`
	Name         string `db:"name"`
	PasswordHash string `db:"password_hash"`
	Rank         Role   `db:"rank"`
	// CampusID is who it is to the campus's sign-in, if the two are connected.
	CampusID string `db:"campus_id"`
}

// AddAccount stores a new account, unless its login is taken or it would be a second owner.
func (q Queries) AddAccount(ctx context.Context, a Account) (added bool, err error) {
	err = q.change(ctx, `INSERT INTO accounts (id, login, name, password_hash, rank, campus_id)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`, a.ID, a.Login, a.Name, a.PasswordHash, a.Rank, a.CampusID)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Account finds an account by its id.
func (q Queries) Account(ctx context.Context, id string) (Account, error) {
	return one[Account](ctx, q, `SELECT * FROM accounts WHERE id = $1`, id)
}

// AccountOfLogin finds an account by what it signs in with.
func (q Queries) AccountOfLogin(ctx context.Context, login string) (Account, error) {
	return one[Account](ctx, q, `SELECT * FROM accounts WHERE login = $1`, login)
}

// AccountOfCampusID finds the account that a campus sign-in is connected to.
func (q Queries) AccountOfCampusID(ctx context.Context, id string) (Account, error) {
	return one[Account](ctx, q, `SELECT * FROM accounts WHERE campus_id = $1 AND campus_id <> ''`, id)
}

// Owner finds the site's owner. There is none until it has been set up.
func (q Queries) Owner(ctx context.Context) (Account, error) {
	return one[Account](ctx, q, `SELECT * FROM accounts WHERE rank = 'owner'`)
}

// Accounts lists all the site's staff, from the owner down.
func (q Queries) Accounts(ctx context.Context) ([]Account, error) {
	return all[Account](ctx, q, `SELECT * FROM accounts ORDER BY rank DESC, login`)
}

// RenameAccount changes a name, in each of the account's classes too.
func (q Queries) RenameAccount(ctx context.Context, id, name string) error {
	return q.execEach(ctx, []string{`UPDATE accounts SET name = $2 WHERE id = $1`, `UPDATE members SET name = $2 WHERE account_id = $1`}, id, name)
}

// SetPassword also signs the account out everywhere, and ends its links for a new password.
func (q Queries) SetPassword(ctx context.Context, id, hash string) error {
	if err := q.exec(ctx, `UPDATE accounts SET password_hash = $2 WHERE id = $1`, id, hash); err != nil {
		return err
	}
	return q.execEach(ctx, []string{`DELETE FROM sessions WHERE account_id = $1`, `DELETE FROM tickets WHERE account_id = $1 AND kind = 'reset'`}, id)
}

// SetCampusID connects an account to a campus sign-in, or to none.
func (q Queries) SetCampusID(ctx context.Context, id, campusID string) error {
	return q.exec(ctx, `UPDATE accounts SET campus_id = $2 WHERE id = $1`, id, campusID)
}

// Promote lets an assistant start classes.
func (q Queries) Promote(ctx context.Context, id string) error {
	return q.exec(ctx, `UPDATE accounts SET rank = 'instructor' WHERE id = $1 AND rank = 'assistant'`, id)
}

// RemoveAccount deletes an account, and makes heir the instructor of each class that would have none with an account.
func (q Queries) RemoveAccount(ctx context.Context, id string, heir Account) error {
	orphans, err := all[string](ctx, q, `SELECT class_id FROM members m WHERE account_id = $1 AND role = 'instructor' AND dropped_at = 0
		AND NOT EXISTS (SELECT 1 FROM members WHERE class_id = m.class_id AND account_id <> $1 AND role = 'instructor' AND dropped_at = 0)`, id)
	if err != nil {
		return err
	}
	for _, class := range orphans {
		if err := q.AddStaff(ctx, class, heir, Instructor); err != nil {
			return err
		}
	}
	if err := q.exec(ctx, `UPDATE members SET dropped_at = $2 WHERE account_id = $1`, id, Now()); err != nil {
		return err
	}
	return q.execEach(ctx, []string{
		`DELETE FROM tickets WHERE member_id IN (SELECT id FROM members WHERE account_id = $1)`,
		`DELETE FROM accounts WHERE id = $1`,
	}, id)
}

// AddStaff puts an account on a class's staff. One that is an instructor there stays so.
func (q Queries) AddStaff(ctx context.Context, class string, a Account, role Role) error {
	return q.exec(ctx, `INSERT INTO members (id, class_id, account_id, role, name, student_id, email, section, joined_at, dropped_at)
		VALUES ($1, $2, $3, $4, $5, '', '', '', $6, 0)
		ON CONFLICT (class_id, account_id) DO UPDATE SET role = excluded.role, dropped_at = 0
		WHERE members.role <> 'instructor' OR members.dropped_at <> 0`, NewID(), class, a.ID, role, a.Name, Now())
}

// MemberOfAccount finds an account on a class's staff.
func (q Queries) MemberOfAccount(ctx context.Context, class, account string) (Member, error) {
	return one[Member](ctx, q, `SELECT * FROM members WHERE class_id = $1 AND account_id = $2 AND dropped_at = 0`, class, account)
}

// execEach runs queries that take the same arguments.
func (q Queries) execEach(ctx context.Context, queries []string, args ...any) error {
	for _, query := range queries {
		if err := q.exec(ctx, query, args...); err != nil {
			return err
		}
	}
	return nil
}
