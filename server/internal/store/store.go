// Package store keeps all that a server must not lose, in SQLite or PostgreSQL.
// Its SQL is what both accept, so each query and migration is written once: ids
// are random text, times are milliseconds, and a program or its output is bytes,
// as PostgreSQL's text cannot hold a NUL. A call that returns nil has been made durable.
package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"
)

var (
	// ErrNotFound is the error of a query that needs a row and finds none.
	ErrNotFound = errors.New("not found")
	// ErrUnavailable marks every failure of the database itself, such as a full disk.
	ErrUnavailable = errors.New("the database failed")
)

// DB is an open database. Each of its Queries is a transaction by itself.
type DB struct {
	Queries
	pool *sqlx.DB
	hub  *hub
	// relay is nil for SQLite, which has one replica.
	relay   *relay
	turn    turn
	version int64
}

// patience bounds a query and the wait for a turn, so that a database that hangs is an error too.
const patience = 20 * time.Second

// turn is held by the one transaction of this process that is under way. The rest wait in order, with no connection.
type turn chan struct{}

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(patience):
		return errors.New("other writes have kept it busy for too long")
	}
}

func (t turn) end() { <-t }

// Queries read and write, either in a transaction or straight on the database.
type Queries struct {
	on sqlx.ExtContext
}

// Tx does work in one transaction, which it commits if work returns nil. On either database, transactions
// run one at a time, across replicas too, so work may read and then write. It must be brief, and use only q.
func (db *DB) Tx(ctx context.Context, work func(q Queries) error) error {
	if err := db.turn.take(ctx); err != nil {
		return failure(err)
	}
	defer db.turn.end()
	// BEGIN and COMMIT have only the whole transaction's context, so that is what must end if either hangs.
	life, giveUp := context.WithCancel(ctx)
	defer giveUp()
	hung := time.AfterFunc(patience, giveUp)
	defer hung.Stop()
	// At a stricter level, which a host can make PostgreSQL's default, work would see the data as it was before the lock.
	tx, err := db.pool.BeginTxx(life, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return failure(err)
	}
	hung.Stop()
	defer tx.Rollback() //nolint:errcheck // it fails only once the transaction has ended
	q := Queries{tx}
	if tx.DriverName() == postgresDriver {
		if err := q.exec(ctx, lockTransactions); err != nil {
			return err
		}
	}
	if err := work(q); err != nil {
		return err
	}
	hung.Reset(patience)
	return failure(tx.Commit())
}

func failure(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sql.ErrNoRows):
		return ErrNotFound
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func one[T any](ctx context.Context, q Queries, query string, args ...any) (row T, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err = sqlx.GetContext(ctx, q.on, &row, query, args...)
	return row, failure(err)
}

func all[T any](ctx context.Context, q Queries, query string, args ...any) (rows []T, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err = sqlx.SelectContext(ctx, q.on, &rows, query, args...)
	return rows, failure(err)
}

func (q Queries) exec(ctx context.Context, query string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := q.on.ExecContext(ctx, query, args...)
	return failure(err)
}

// change runs a statement that must affect a row, and gives ErrNotFound if it affects none.
func (q Queries) change(ctx context.Context, query string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result, err := q.on.ExecContext(ctx, query, args...)
	if err != nil {
		return failure(err)
	}
	rows, err := result.RowsAffected()
	if err == nil && rows == 0 {
		return ErrNotFound
	}
	return failure(err)
}

// returning is like one, for a statement that writes. To database/sql that is a query, so it must ask for its own turn.
func returning[T any](ctx context.Context, q Queries, query string, args ...any) (row T, err error) {
	if w, ok := q.on.(oneWriter); ok {
		if err := w.turn.take(ctx); err != nil {
			return row, failure(err)
		}
		defer w.turn.end()
	}
	return one[T](ctx, q, query, args...)
}

// named runs a query whose :names are the fields of row.
func (q Queries) named(ctx context.Context, query string, row any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := sqlx.NamedExecContext(ctx, q.on, query, row)
	return failure(err)
}

// NewID names a new row. An id may be shown to anyone: knowing it grants nothing.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }

// NewToken gives a secret, of which only the Hash is to be stored.
func NewToken() string { return rand.Text() }

// Hash hides a token. Tokens are long and random, so it needs no salt or slowness.
func Hash(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

// Time is milliseconds since 1970. Zero means never.
type Time int64

// At converts a time.
func At(t time.Time) Time { return Time(t.UnixMilli()) }

// Now is the present, by this replica's clock.
func Now() Time { return At(time.Now()) }

// After is the time that comes so long from now.
func After(wait time.Duration) Time { return At(time.Now().Add(wait)) }

// In gives the time as a zone has it.
func (t Time) In(zone *time.Location) time.Time { return time.UnixMilli(int64(t)).In(zone) }

// MarshalText makes a time in JSON one that people can read.
func (t Time) MarshalText() ([]byte, error) { return t.In(time.UTC).MarshalText() }

// UnmarshalText undoes MarshalText.
func (t *Time) UnmarshalText(text []byte) error {
	var read time.Time
	err := read.UnmarshalText(text)
	*t = At(read)
	return err
}
