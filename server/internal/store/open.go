package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

// ErrNewer is the error for a database that a later version of Warpglass has changed.
var ErrNewer = errors.New("the database is from a newer version of Warpglass")

// IsPostgres says whether a place that Open takes is a URL, and not a folder.
func IsPostgres(place string) bool {
	return strings.HasPrefix(place, "postgres://") || strings.HasPrefix(place, "postgresql://")
}

// Find gives an error if a folder holds no database. Open would make one there.
func Find(place string) (err error) {
	if !IsPostgres(place) {
		_, err = os.Stat(filepath.Join(place, sqliteName))
	}
	return err
}

// Open opens the database at a PostgreSQL URL, or the SQLite one in a folder, and creates its tables or brings them up to date.
func Open(ctx context.Context, place string) (*DB, error) {
	open := openSQLite
	if IsPostgres(place) {
		open = openPostgres
	}
	db, err := open(ctx, place)
	if err != nil {
		return nil, fmt.Errorf("opening the database: %w", err)
	}
	return db, nil
}

func newDB(pool *sqlx.DB, connections int) *DB {
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return &DB{Queries: Queries{pool}, pool: pool, hub: newHub(), turn: make(turn, 1)}
}

func migrator(pool *sqlx.DB) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	dialect := goose.DialectSQLite3
	if pool.DriverName() == postgresDriver {
		dialect = goose.DialectPostgres
	}
	// A program that embeds the server may have registered migrations of its own with goose.
	return goose.NewProvider(dialect, pool.DB, files, goose.WithDisableGlobalRegistry(true))
}

// migrate brings a database up to date, and gives its version. It writes nothing to a newer one.
func migrate(ctx context.Context, pool *sqlx.DB) (int64, error) {
	steps, err := migrator(pool)
	if err != nil {
		return 0, err
	}
	found, latest, err := steps.GetVersions(ctx)
	if err == nil {
		err = checkVersion(found, latest)
	}
	if err == nil {
		_, err = steps.Up(ctx)
	}
	return latest, err
}

func checkVersion(found, latest int64) error {
	if found > latest {
		return fmt.Errorf("%w (schema %d, and this one knows up to %d). It is unchanged: run that version, or restore an older backup", ErrNewer, found, latest)
	}
	return nil
}

func (q Queries) schemaVersion(ctx context.Context) (int64, error) {
	return one[int64](ctx, q, `SELECT max(version_id) FROM `+goose.DefaultTablename)
}

// Ready gives an error unless the database answers, and no newer replica has migrated it.
func (db *DB) Ready(ctx context.Context) error {
	found, err := db.schemaVersion(ctx)
	if err != nil {
		return err
	}
	return checkVersion(found, db.version)
}

// Pool is for reading the statistics of connections.
func (db *DB) Pool() *sql.DB { return db.pool.DB }

// Close closes the database.
func (db *DB) Close() error {
	if db.relay != nil {
		db.relay.close()
	}
	return db.pool.Close()
}
