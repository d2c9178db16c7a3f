package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jmoiron/sqlx"
)

// Backup copies the database at a place, as it is at one instant, to a new file, while servers go on using it.
// Of either kind of database, the file is a SQLite one. It appears whole or not at all, and only its owner can read it.
func Backup(ctx context.Context, place, file string) error {
	if IsPostgres(place) {
		return createWhole(file, func(partial string) error { return copyOutOfPostgres(ctx, place, partial) })
	}
	if err := Find(place); err != nil {
		return fmt.Errorf("there is no database to back up: %w", err)
	}
	source, err := connectSQLite(filepath.Join(place, sqliteName), "rw")
	if err != nil {
		return err
	}
	defer source.Close()
	return snapshot(ctx, source, file)
}

// Restore makes a backup the database at a place, of either kind, that has none yet.
func Restore(ctx context.Context, file, place string) error {
	if info, err := os.Stat(file); err != nil {
		return err
	} else if info.IsDir() {
		return fmt.Errorf("%s is a folder: name a file that warpglass backup wrote", file)
	}
	source, err := connectSQLite(file, "ro")
	if err != nil {
		return err
	}
	defer source.Close()
	version, err := checkBackup(ctx, source)
	if err != nil {
		return err
	}
	if IsPostgres(place) {
		return copyIntoPostgres(ctx, source, version, place)
	}
	// A log that a killed server left would be applied to the restored file.
	for _, name := range []string{sqliteName, sqliteName + "-wal"} {
		if _, err := os.Stat(filepath.Join(place, name)); err == nil {
			return fmt.Errorf("%s already holds %s: restore to a new folder, or move that one aside", place, name)
		}
	}
	if err := os.MkdirAll(place, 0o700); err != nil {
		return err
	}
	return snapshot(ctx, source, filepath.Join(place, sqliteName))
}

// checkBackup gives the version of a backup that is whole, and that this server can use.
func checkBackup(ctx context.Context, backup *sqlx.DB) (int64, error) {
	q := Queries{backup}
	version, err := q.schemaVersion(ctx)
	var verdict string
	if err == nil {
		err = backup.GetContext(ctx, &verdict, `PRAGMA integrity_check(1)`)
	}
	if err == nil && verdict != "ok" {
		err = errors.New(verdict)
	}
	if err != nil {
		return 0, fmt.Errorf("the file is damaged, or is not a backup of Warpglass (%w)", err)
	}
	steps, err := migrator(backup)
	if err != nil {
		return 0, err
	}
	known := steps.ListSources()
	return version, checkVersion(version, known[len(known)-1].Version)
}

func snapshot(ctx context.Context, source *sqlx.DB, file string) error {
	return createWhole(file, func(partial string) error {
		_, err := source.ExecContext(ctx, `VACUUM INTO $1`, partial)
		return err
	})
}

// createWhole has fill write an empty file, which gets its name once it is on the disk.
func createWhole(file string, fill func(partial string) error) error {
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is already there: give a new name", file)
	}
	dir, err := filepath.Abs(filepath.Dir(file)) // SQLite would take a name that starts with file: for a URL
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(dir, filepath.Base(file)+".*.partial")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, cmp.Or(errors.Unwrap(err), err)) // without the name that nobody asked for
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(fill(partial.Name()), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), file)
}

func copyOutOfPostgres(ctx context.Context, url, file string) error {
	config, err := postgresConfig(url)
	if err != nil {
		return err
	}
	source := connectPostgres(config)
	defer source.Close()
	instant, err := source.BeginTxx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer instant.Rollback() //nolint:errcheck // it has changed nothing
	version, err := Queries{instant}.schemaVersion(ctx)
	if err != nil {
		return fmt.Errorf("there is no database to back up: %w", err)
	}
	target, err := connectSQLite(file, "rw")
	if err != nil {
		return err
	}
	return errors.Join(copyDatabase(ctx, instant, version, target, target), target.Close())
}

func copyIntoPostgres(ctx context.Context, source *sqlx.DB, version int64, url string) error {
	config, err := postgresConfig(url)
	if err != nil {
		return err
	}
	target := connectPostgres(config)
	defer target.Close()
	return migratingAlone(ctx, config, func() error { return copyDatabase(ctx, source, version, target, source) })
}
