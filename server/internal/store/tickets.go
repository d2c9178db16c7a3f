package store

import (
	"context"
	"time"
)

// InvitationLife is how long an invitation waits.
const InvitationLife = 14 * 24 * time.Hour

// TicketKind says what a secret link does. It is also the first part of the link's path.
type TicketKind string

// All but a PersonalLink work once.
const (
	SetUp        TicketKind = "setup"
	Invitation   TicketKind = "invitation"
	Reset        TicketKind = "reset"
	PersonalLink TicketKind = "link"
)

// Ticket is a secret link.
type Ticket struct {
	ID        string     `db:"id"`
	TokenHash string     `db:"token_hash"`
	Kind      TicketKind `db:"kind"`
	// AccountID is whose password a Reset sets.
	AccountID *string `db:"account_id"`
	// MemberID is whom a PersonalLink signs in, or who made an Invitation to a class: it ends when they leave.
	MemberID *string `db:"member_id"`
	// An Invitation is to a Role in a class, or with no class to start classes. Note says whom it was meant for.
	ClassID   *string `db:"class_id"`
	Role      Role    `db:"role"`
	Note      string  `db:"note"`
	ExpiresAt Time    `db:"expires_at"`
}

// AddTicket stores a ticket, and gives its link's path, which cannot be had again.
func (q Queries) AddTicket(ctx context.Context, t Ticket) (path string, err error) {
	token := NewToken()
	t.ID, t.TokenHash = NewID(), Hash(token)
	return string(t.Kind) + "/" + token, q.named(ctx, `INSERT INTO tickets (id, token_hash, kind, account_id, member_id, class_id, role, note, expires_at)
		VALUES (:id, :token_hash, :kind, :account_id, :member_id, :class_id, :role, :note, :expires_at)`, t)
}

// Ticket finds one that still works.
func (q Queries) Ticket(ctx context.Context, kind TicketKind, token string) (Ticket, error) {
	return one[Ticket](ctx, q, `SELECT * FROM tickets WHERE token_hash = $1 AND kind = $2 AND expires_at NOT BETWEEN 1 AND $3
		AND NOT EXISTS (SELECT 1 FROM members WHERE members.id = tickets.member_id AND `+lapsedLMSStaff+`)`, Hash(token), kind, Now())
}

// SpendTicket deletes a ticket. Of two who try at once, one gets ErrNotFound.
func (q Queries) SpendTicket(ctx context.Context, id string) error {
	return q.change(ctx, `DELETE FROM tickets WHERE id = $1`, id)
}

// EndSetUp ends the set-up links that every start of a server has printed.
func (q Queries) EndSetUp(ctx context.Context) error {
	return q.exec(ctx, `DELETE FROM tickets WHERE kind = 'setup'`)
}

// Invitations lists those that wait to be accepted: to a class, or with "" to the site.
func (q Queries) Invitations(ctx context.Context, class string) ([]Ticket, error) {
	return all[Ticket](ctx, q, `SELECT * FROM tickets WHERE kind = 'invitation' AND COALESCE(class_id, '') = $1 AND expires_at > $2 ORDER BY expires_at`, class, Now())
}

// WithdrawInvitation ends one of those that Invitations lists.
func (q Queries) WithdrawInvitation(ctx context.Context, class, id string) error {
	return q.change(ctx, `DELETE FROM tickets WHERE kind = 'invitation' AND COALESCE(class_id, '') = $1 AND id = $2`, class, id)
}

// NewPersonalLink replaces a learner's link, and gives the new one's path. Call it in a transaction.
func (q Queries) NewPersonalLink(ctx context.Context, m Member) (path string, err error) {
	if err := q.exec(ctx, `DELETE FROM tickets WHERE member_id = $1 AND kind = 'link'`, m.ID); err != nil {
		return "", err
	}
	return q.AddTicket(ctx, Ticket{Kind: PersonalLink, MemberID: &m.ID, ClassID: &m.ClassID})
}
