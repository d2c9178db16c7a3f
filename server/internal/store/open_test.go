package store_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/warpglass/warpglass/server/internal/store"
	"github.com/warpglass/warpglass/server/internal/store/storetest"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// behindItsBack runs SQL on a place as another program would.
func behindItsBack(t *testing.T, place, statements string) {
	t.Helper()
	driver := "pgx"
	if !store.IsPostgres(place) {
		driver, place = "sqlite", filepath.Join(place, "warpglass.db")
	}
	other, err := sql.Open(driver, place)
	succeed(t, err)
	_, err = other.ExecContext(t.Context(), statements)
	succeed(t, errors.Join(err, other.Close()))
}

const becomeNewer = `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`

func TestANewerDatabaseIsRefused(t *testing.T) {
	storetest.EachPlace(t, func(t *testing.T, place string) {
		running := storetest.Open(t, place)
		succeed(t, running.Ready(t.Context()))
		behindItsBack(t, place, becomeNewer)
		if _, err := store.Open(t.Context(), place); !errors.Is(err, store.ErrNewer) || !strings.Contains(err.Error(), "schema 9999") {
			t.Errorf("opening gave %v", err)
		}
		if err := running.Ready(t.Context()); !errors.Is(err, store.ErrNewer) {
			t.Errorf("an older replica's readiness is %v", err)
		}
	})
}

func TestANewerFileIsLeftAsItWas(t *testing.T) {
	dir := t.TempDir()
	succeed(t, storetest.Open(t, dir).Close())
	behindItsBack(t, dir, becomeNewer+`; PRAGMA journal_mode = delete`)
	before, err := os.ReadFile(filepath.Join(dir, "warpglass.db"))
	succeed(t, err)
	_, refusal := store.Open(t.Context(), dir)
	after, err := os.ReadFile(filepath.Join(dir, "warpglass.db"))
	succeed(t, err)
	if files, _ := os.ReadDir(dir); refusal == nil || !bytes.Equal(before, after) || len(files) != 1 {
		t.Errorf("opening gave %v, and left %v; the same bytes: %v", refusal, files, bytes.Equal(before, after))
	}
}

func TestReplicasThatStartTogetherMigrateOnce(t *testing.T) {
	place := storetest.Postgres(t)
	var replicas errgroup.Group
	for range 6 {
		replicas.Go(func() error {
			db, err := store.Open(t.Context(), place)
			if err != nil {
				return err
			}
			return errors.Join(db.Ready(t.Context()), db.Close())
		})
	}
	succeed(t, replicas.Wait())
}

func TestAnErrorInOpeningKeepsThePasswordSecret(t *testing.T) {
	for _, place := range []string{
		"postgres://u:hunter2@/db?host=" + t.TempDir(), "postgres://u:hunter2/@127.0.0.1/db", "postgres://u:a@hunter2@127.0.0.1:port/db",
	} {
		if _, err := store.Open(t.Context(), place); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", place, err)
		}
	}
}

func TestTransactionsRunOneAtATimeAcrossReplicas(t *testing.T) {
	const seats = 5
	storetest.EachPlace(t, func(t *testing.T, place string) {
		if store.IsPostgres(place) {
			place += "&default_transaction_isolation=repeatable%20read" // as a host may have set it
		}
		replicas := []*store.DB{storetest.Open(t, place), storetest.Open(t, place)}
		class := storetest.Class(t, replicas[0])
		var joiners errgroup.Group
		for i := range 8 * seats {
			joiners.Go(func() error {
				return replicas[i%2].Tx(t.Context(), func(q store.Queries) error {
					seated, err := q.Learners(t.Context(), class.ID)
					if err != nil || len(seated) >= seats {
						return err
					}
					time.Sleep(5 * time.Millisecond) // for another to read the same count, if it can
					return q.AddMember(t.Context(), store.Member{ID: store.NewID(), ClassID: class.ID, Role: store.Learner, Section: string(rune('A' + len(seated)))})
				})
			})
		}
		succeed(t, joiners.Wait())
		seated, err := replicas[0].Learners(t.Context(), class.ID)
		succeed(t, err)
		taken := map[string]bool{}
		for _, member := range seated {
			taken[member.Section] = true
		}
		if len(seated) != seats || len(taken) != seats {
			t.Errorf("%d learners have the seats %v", len(seated), taken)
		}
	})
}

func TestOnlyItsOwnerCanReadANewDatabase(t *testing.T) {
	dir := t.TempDir()
	succeed(t, storetest.Open(t, dir).ForgetExpired(t.Context())) // a write starts the log
	for _, name := range []string{"warpglass.db", "warpglass.db-wal"} {
		info, err := os.Stat(filepath.Join(dir, name))
		succeed(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}
