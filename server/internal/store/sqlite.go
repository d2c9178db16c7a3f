package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/jmoiron/sqlx"
	_ "modernc.org/sqlite" // the driver
)

const (
	sqliteName        = "warpglass.db"
	sqliteConnections = 8

	emptyLog = `PRAGMA wal_checkpoint(truncate)`
)

func openSQLite(ctx context.Context, dir string) (*DB, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file := filepath.Join(dir, sqliteName)
	if err := createPrivate(file); err != nil {
		return nil, err
	}
	pool, err := connectSQLite(file, "rw")
	if err != nil {
		return nil, err
	}
	db := newDB(pool, sqliteConnections)
	db.Queries = Queries{oneWriter{pool, db.turn}}
	if db.version, err = migrate(ctx, pool); err == nil {
		// This is kept in the file, so it waits until the file is known to be ours to change.
		_, err = pool.ExecContext(ctx, `PRAGMA journal_mode = wal`)
	}
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return db, nil
}

// createPrivate makes an empty database that only its owner can read, unless there is one. SQLite's own would be
// open to anyone who can enter the folder, which a host may have made. Its log gets the same permissions.
func createPrivate(file string) error {
	// One that is there must not be opened: closing it would end this process's locks on it.
	created, err := os.OpenFile(file, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return created.Close()
}

// connectSQLite opens a file in one of SQLite's modes: ro or rw. The pragmas are each connection's own.
// Without fullfsync, macOS reports a commit while it is still in the drive's cache.
func connectSQLite(file, mode string) (*sqlx.DB, error) {
	path := url.URL{Path: filepath.ToSlash(file)}
	return sqlx.Open("sqlite", "file:"+path.EscapedPath()+"?mode="+mode+
		"&_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=foreign_keys(on)"+
		"&_pragma=synchronous(full)&_pragma=fullfsync(on)&_pragma=secure_delete(on)")
}

// erase runs a DELETE of personal data. SQLite overwrites the rows in its file,
// but its log keeps older copies of their pages until it is emptied.
func (db *DB) erase(ctx context.Context, query string, args ...any) error {
	err := db.exec(ctx, query, args...)
	if err == nil && db.pool.DriverName() != postgresDriver {
		// The rows are gone either way. If a backup holds the log up, later saves overwrite it.
		_ = db.exec(context.WithoutCancel(ctx), emptyLog)
	}
	return err
}

// oneWriter makes statements take turns with transactions. Left to SQLite, writers
// sleep and try again in no order, while they hold the connections that readers need.
type oneWriter struct {
	*sqlx.DB
	turn turn
}

func (w oneWriter) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if err := w.turn.take(ctx); err != nil {
		return nil, err
	}
	defer w.turn.end()
	return w.DB.ExecContext(ctx, query, args...)
}
