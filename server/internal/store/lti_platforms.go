package store

import "context"

// Platform is an LMS as one instructor has registered it. An endpoint that is empty is the usual one for its Kind.
type Platform struct {
	ID        string `db:"id"`
	AccountID string `db:"account_id"`
	Kind      string `db:"kind"`
	// Addresses are where people open it, with spaces between them.
	Addresses string `db:"addresses"`
	// ClientID is empty until the registration is complete.
	ClientID  string `db:"client_id"`
	Issuer    string `db:"issuer"`
	AuthURL   string `db:"auth_url"`
	TokenURL  string `db:"token_url"`
	KeysURL   string `db:"keys_url"`
	CreatedAt Time   `db:"created_at"`
	// HeldUntil is set while a replica sends it a grade.
	HeldUntil Time `db:"held_until"`
	Retry
}

// Retry is how often something has failed in a row, why it last did, and when it may be tried again.
type Retry struct {
	Failures  int    `db:"failures"`
	Problem   string `db:"problem"`
	NotBefore Time   `db:"not_before"`
}

// ToolKey is a private key with which we sign for one platform. It is published until it expires.
type ToolKey struct {
	ID         string `db:"id"`
	PlatformID string `db:"platform_id"`
	PrivateKey []byte `db:"private_key"`
	SignsFrom  Time   `db:"signs_from"`
	ExpiresAt  Time   `db:"expires_at"`
}

// Login is a launch that has begun in one browser.
type Login struct {
	StateHash   string `db:"state_hash"`
	PlatformID  string `db:"platform_id"`
	Nonce       string `db:"nonce"`
	BrowserHash string `db:"browser_hash"`
	ExpiresAt   Time   `db:"expires_at"`
}

// SavePlatform adds or changes a registration. The grades that wait for it are tried again at once.
func (q Queries) SavePlatform(ctx context.Context, p Platform) error {
	return q.named(ctx, `INSERT INTO lti_platforms (id, account_id, kind, addresses, client_id, issuer, auth_url, token_url, keys_url, created_at)
		VALUES (:id, :account_id, :kind, :addresses, :client_id, :issuer, :auth_url, :token_url, :keys_url, :created_at)
		ON CONFLICT (id) DO UPDATE SET addresses = excluded.addresses, client_id = excluded.client_id, issuer = excluded.issuer,
		auth_url = excluded.auth_url, token_url = excluded.token_url, keys_url = excluded.keys_url, not_before = 0`, p)
}

// Platform finds one by its id.
func (q Queries) Platform(ctx context.Context, id string) (Platform, error) {
	return one[Platform](ctx, q, `SELECT * FROM lti_platforms WHERE id = $1`, id)
}

// Platforms lists those that an account has registered, oldest first.
func (q Queries) Platforms(ctx context.Context, account string) ([]Platform, error) {
	return all[Platform](ctx, q, `SELECT * FROM lti_platforms WHERE account_id = $1 ORDER BY created_at, id`, account)
}

// DeletePlatform deletes one with its keys, its courses and the grades that wait for it. Members stay in their classes.
func (q Queries) DeletePlatform(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM lti_platforms WHERE id = $1`, id)
}

// AddToolKey stores a platform's next key, and makes those before it expire at a time. Call it in a transaction.
func (q Queries) AddToolKey(ctx context.Context, key ToolKey, othersExpire Time) error {
	if err := q.exec(ctx, `DELETE FROM lti_keys WHERE expires_at BETWEEN 1 AND $1`, Now()); err != nil {
		return err
	}
	if err := q.exec(ctx, `UPDATE lti_keys SET expires_at = $2 WHERE platform_id = $1 AND expires_at = 0`, key.PlatformID, othersExpire); err != nil {
		return err
	}
	return q.named(ctx, `INSERT INTO lti_keys (id, platform_id, private_key, signs_from, expires_at) VALUES (:id, :platform_id, :private_key, :signs_from, 0)`, key)
}

// ToolKeys lists those of a platform that are published at a time, newest first.
func (q Queries) ToolKeys(ctx context.Context, platform string, at Time) ([]ToolKey, error) {
	return all[ToolKey](ctx, q, `SELECT * FROM lti_keys WHERE platform_id = $1 AND expires_at NOT BETWEEN 1 AND $2 ORDER BY signs_from DESC`, platform, at)
}

// AddLogin stores one, and forgets those that have expired.
func (db *DB) AddLogin(ctx context.Context, login Login) error {
	return db.Tx(ctx, func(q Queries) error {
		if err := q.exec(ctx, `DELETE FROM lti_logins WHERE expires_at <= $1`, Now()); err != nil {
			return err
		}
		return q.named(ctx, `INSERT INTO lti_logins (state_hash, platform_id, nonce, browser_hash, expires_at)
			VALUES (:state_hash, :platform_id, :nonce, :browser_hash, :expires_at)`, login)
	})
}

// SpendLogin gives a login and deletes it. Of two who try at once, one gets ErrNotFound.
func (q Queries) SpendLogin(ctx context.Context, platform, state string) (Login, error) {
	return returning[Login](ctx, q, `DELETE FROM lti_logins WHERE state_hash = $1 AND platform_id = $2 AND expires_at > $3 RETURNING *`, Hash(state), platform, Now())
}
