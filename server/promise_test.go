package server

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/warpglass/warpglass/internal/promise"
	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/server/internal/store"
	"github.com/warpglass/warpglass/server/internal/store/storetest"
	"github.com/warpglass/warpglass/sim"
)

// Messages are sent and read as text, so that a change to their Go types cannot hide.
func TestTheSocketAnswersAsPromised(t *testing.T) {
	s := startSite(t, Config{})
	course, err := lessons.Load(os.DirFS(promise.Path(t, "course")))
	s.must(err)
	s.SetCourse(course, nil)
	c := s.visitor().hold("/socket?version=1")
	read := func() (reply protocol.Reply, text json.RawMessage) {
		s.must(c.conn.SetReadDeadline(time.Now().Add(patienceOfTests)))
		s.must(c.conn.ReadJSON(&text))
		s.must(json.Unmarshal(text, &reply))
		return reply, text
	}
	_, hello := read()
	promise.JSON(t, "socket/hello.json", hello)

	known := []string{"$PROGRAM", promise.Read(t, "socket/program.json")}
	_, requests, _ := strings.Cut(promise.Read(t, "socket/requests.txt"), "\n\n")
	for line := range strings.Lines(requests) {
		name, messages, _ := strings.Cut(line, ": ")
		for each := json.NewDecoder(strings.NewReader(strings.NewReplacer(known...).Replace(messages))); each.More(); {
			var message json.RawMessage
			s.must(each.Decode(&message))
			c.sendText(string(message))
		}
		byType := map[protocol.Type][]json.RawMessage{}
		for byType[protocol.Done] == nil && byType[protocol.Error] == nil {
			reply, text := read()
			byType[reply.Type] = append(byType[reply.Type], text)
			if d := reply.Diagnostic; d != nil && d.Race != nil {
				race, err := json.Marshal(d.Race)
				s.must(err)
				known = append(known, "$RACE", string(race), "$ALLOCATION", fmt.Sprint(d.Race.Allocation))
			}
		}
		promise.JSON(t, "socket/"+name+".json", byType)
	}
}

// Dashboards and alerts name a metric, and its labels.
func TestTheMetricsAreAsPromised(t *testing.T) {
	s := startSite(t, Config{})
	s.connect().wantWorking() // a metric with labels is listed only once it has counted something
	s.get("/play")
	s.eventually("the request is counted", func() bool { return strings.Contains(s.scrape(), "warpglass_http_request_seconds") })
	families, err := s.metrics.registry.Gather()
	s.must(err)
	var today []string
	for _, family := range families {
		if !strings.HasPrefix(family.GetName(), "warpglass_") { // the rest are the client library's
			continue
		}
		line := []string{family.GetName(), strings.ToLower(family.GetType().String())}
		for _, label := range family.GetMetric()[0].GetLabel() {
			line = append(line, label.GetName())
		}
		today = append(today, strings.Join(line, " "))
	}
	promise.Lists(t, "metrics.txt", today)
}

func TestAReleasesDatabaseIsServed(t *testing.T) {
	backup := filepath.Join(t.TempDir(), "v1.db")
	old, err := sql.Open("sqlite", backup)
	if err == nil {
		_, err = old.ExecContext(t.Context(), promise.Read(t, "database.sql"))
	}
	if err := errors.Join(err, old.Close()); err != nil {
		t.Fatal(err)
	}
	storetest.EachPlace(t, func(t *testing.T, place string) {
		if err := Restore(t.Context(), backup, placeFor(t, place)); err != nil {
			t.Fatal(err)
		}
		s := startSite(t, Config{Data: place})
		s.wantAsPromised(txtar.Parse([]byte(promise.Read(t, "database.txt"))))

		// An edit to a migration that has been released would never reach such a database.
		if !store.IsPostgres(placeFor(t, place)) {
			if got, want := s.schemaOf(s.db), s.schemaOf(storetest.Open(t, t.TempDir())); got != want {
				t.Errorf("the old database migrates to\n%s\nbut a new one is\n%s", got, want)
			}
		}
	})
}

// With another digest, every assignment would say after an upgrade that its tests had changed.
func TestARubricHasTheDigestThatWasStored(t *testing.T) {
	course, err := lessons.Load(os.DirFS(promise.Path(t, "course")))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"scale", "sum"} {
		rubric, err := json.Marshal(course.Lesson(name).Rubric)
		if err != nil || !strings.Contains(promise.Read(t, "database.sql"), store.Hash(string(rubric))) {
			t.Errorf("the rubric of %s is now %s, %v", name, rubric, err)
		}
	}
}

// wantAsPromised makes each request of testdata/v1/database.txt, which explains its own form.
func (s running) wantAsPromised(script *txtar.Archive) {
	people := map[string]person{}
	for _, file := range script.Files {
		words, lines := strings.Fields(file.Name), strings.Split(strings.TrimSpace(string(file.Data)), "\n")
		who, verb, path := words[0], words[1], words[2]
		s.tb.Log(file.Name)
		if people[who].web == nil {
			people[who] = s.visitor()
		}
		p := people[who]
		has := func(r response) bool {
			return !slices.ContainsFunc(lines, func(line string) bool { return !strings.Contains(r.body, line) })
		}
		switch verb {
		case "has":
			p.setCookie(path, lines[0])
		case "gets":
			s.want(s.unzipped(p.get(path)), http.StatusOK, lines...)
		case "awaits":
			s.eventually(file.Name, func() bool { return has(p.get(path)) })
		case "posts":
			s.want(p.get(path), http.StatusOK)
			s.want(p.post(path, form(words[3:]...)), http.StatusOK, lines...)
		case "submits":
			files := []sim.File{{Name: "main.cu", Text: promise.Read(s.tb, words[4])}}
			s.want(p.postJSON(path, map[string]any{"lesson": words[3], "files": files}), http.StatusCreated, lines...)
		default:
			s.tb.Fatalf("%s: nobody knows how", file.Name)
		}
	}
}

// schemaOf leaves out comments and spacing, which may be mended.
func (s running) schemaOf(db *store.DB) (schema string) {
	s.must(db.Pool().QueryRowContext(s.tb.Context(), `SELECT group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema`).Scan(&schema))
	return strings.Join(strings.Fields(regexp.MustCompile(`--.*`).ReplaceAllString(schema, "")), " ")
}
