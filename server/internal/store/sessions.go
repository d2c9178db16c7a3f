package store

import "context"

// AddMemberSession signs a member in until a time, and gives the session's token.
func (q Queries) AddMemberSession(ctx context.Context, member string, until Time) (string, error) {
	token := NewToken()
	return token, q.exec(ctx, `INSERT INTO sessions (token_hash, member_id, expires_at) VALUES ($1, $2, $3)`, Hash(token), member, until)
}

// MemberOfSession finds whom a token signs in to a class.
func (q Queries) MemberOfSession(ctx context.Context, class, token string) (Member, error) {
	return one[Member](ctx, q, `SELECT members.* FROM sessions JOIN members ON members.id = member_id
		WHERE token_hash = $1 AND expires_at > $2 AND class_id = $3 AND dropped_at = 0 AND NOT `+lapsedLMSStaff, Hash(token), Now(), class)
}

// AddAccountSession signs an account in until a time, and gives the session's token.
func (q Queries) AddAccountSession(ctx context.Context, account string, until Time) (string, error) {
	token := NewToken()
	return token, q.exec(ctx, `INSERT INTO sessions (token_hash, account_id, expires_at) VALUES ($1, $2, $3)`, Hash(token), account, until)
}

// AccountOfSession finds the account that a token signs in.
func (q Queries) AccountOfSession(ctx context.Context, token string) (Account, error) {
	return one[Account](ctx, q, `SELECT accounts.* FROM sessions JOIN accounts ON accounts.id = account_id
		WHERE token_hash = $1 AND expires_at > $2`, Hash(token), Now())
}

// EndSession makes a token sign nobody in, and gives the id of the member or the account that it did.
func (q Queries) EndSession(ctx context.Context, token string) (string, error) {
	return returning[string](ctx, q, `DELETE FROM sessions WHERE token_hash = $1 RETURNING COALESCE(member_id, account_id)`, Hash(token))
}

// ShutOut signs a member out everywhere, and ends their personal link.
func (q Queries) ShutOut(ctx context.Context, member string) error {
	return q.execEach(ctx, []string{`DELETE FROM sessions WHERE member_id = $1`, `DELETE FROM tickets WHERE member_id = $1`}, member)
}

// ForgetExpired deletes the sessions and links that no longer work.
func (q Queries) ForgetExpired(ctx context.Context) error {
	return q.execEach(ctx, []string{`DELETE FROM sessions WHERE expires_at <= $1`, `DELETE FROM tickets WHERE expires_at BETWEEN 1 AND $1`}, Now())
}
