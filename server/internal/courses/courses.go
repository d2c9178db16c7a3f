// Package courses lets a class have a course of its own, uploaded as a zip. An upload
// is tested in another process, and the class goes on with the course that it had
// until the new one has passed. Learners' work hangs on lessons' names, not on an upload.
package courses

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/warpglass/warpglass/server/internal/runner"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

const (
	// checkTime bounds an upload's wait for its turn and its test together.
	checkTime  = 10 * time.Minute
	checkBytes = 1 << 30
)

const cutShort = "The check did not finish: the server stopped, or the course took more time or memory than it allows. " +
	"Upload it again. If that fails too, see what warpglass lessons check says of it."

//go:embed templates
var templateFiles embed.FS

var templates = &site.Templates{Files: templateFiles, Script: "office"}

// Courses serves classes' own courses, and the page that uploads them.
type Courses struct {
	db    *store.DB
	site  *site.Site
	pages site.Pages
	shelf shelf
	// worker starts a process whose task is Check.
	worker []string
	// turn lets one upload be tested at a time.
	turn   chan struct{}
	life   context.Context
	checks sync.WaitGroup
}

// New gives Courses whose checks stop when life ends.
func New(life context.Context, db *store.DB, s *site.Site, worker []string) *Courses {
	return &Courses{db: db, site: s, pages: s.Pages(templates), worker: worker, turn: make(chan struct{}, 1), life: life}
}

// Wait returns once every check has ended.
func (c *Courses) Wait() { c.checks.Wait() }

// Routes are for a class's instructors.
func (c *Courses) Routes() []site.Route {
	const path = site.InClass + "/course"
	return []site.Route{
		site.Get(path, site.Instructor, c.show),
		site.Get(path+".zip", site.Instructor, c.download),
		site.Post(path+"/remove", site.Instructor, c.remove),
		site.Post(path, site.Instructor, site.Form(c.upload, c.show)).UpTo(maxZipBytes + 64<<10), // with the form's own bytes
		site.Post(path+"/publish", site.Instructor, c.publish).EvenArchived(),
	}
}

func (c *Courses) show(w http.ResponseWriter, r *http.Request) error {
	class := site.ScopeOf(r).Class
	uploads, err := c.db.Uploads(r.Context(), class.ID)
	if err != nil {
		return err
	}
	var data struct {
		Served, Latest *store.Upload
		Address        string
		MostBytes      int
		Most           string
	}
	for _, u := range uploads {
		if u.State == store.UploadChecking && u.UploadedAt < store.After(-checkTime) {
			u.State, u.Mistakes = store.UploadRefused, []byte(cutShort) // its replica was killed
		}
		if u.State == store.UploadAccepted && u.ID != class.CourseID {
			u.State = store.UploadChecking // it has passed since this request found its course, so the page must ask again
		}
		if u.State == store.UploadAccepted {
			data.Served = &u
		} else {
			data.Latest = &u
		}
	}
	data.Address = c.site.Address(r, site.ClassPath(class.ID, "lessons"))
	data.MostBytes, data.Most = maxZipBytes, site.Size(maxZipBytes)
	return c.pages.Show(w, r, "course.html", data)
}

func (c *Courses) upload(w http.ResponseWriter, r *http.Request) error {
	file, header, err := r.FormFile("zip")
	if err != nil {
		return site.Invalid("Choose a zip file to upload.")
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err == nil {
		_, err = open(data)
	}
	if err != nil {
		return err
	}
	class := site.ScopeOf(r).Class.ID
	u := store.Upload{ID: store.NewID(), ClassID: class, FileName: plainName(header.Filename), Zip: data, UploadedAt: store.Now()}
	if err := c.db.AddUpload(r.Context(), u); err != nil {
		return err
	}
	id := u.ID // so that uploads in waiting hold no memory
	c.checks.Go(func() {
		if err := c.judge(class, id); err != nil && !errors.Is(err, store.ErrNotFound) {
			c.site.Log.Error("cannot record the check of a course", "class", class, "error", err)
		}
	})
	return site.Redirect(w, r, site.ClassPath(class, "course"), "")
}

// plainName is a file's name as short text that any database holds.
func plainName(name string) string {
	letters := []rune(strings.ReplaceAll(name, "\x00", ""))
	return string(letters[:min(len(letters), 120)])
}

// judge tests an upload, and has its class serve it if it passes.
func (c *Courses) judge(class, id string) error {
	v, err := c.test(class, id)
	ctx := context.WithoutCancel(c.life)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return err
	case err != nil:
		c.site.Log.Warn("the check of a course did not finish", "class", class, "cause", err)
		return c.db.RefuseUpload(ctx, id, cutShort)
	case v.Mistakes != "":
		return c.db.RefuseUpload(ctx, id, v.Mistakes)
	}
	if err := c.db.AcceptUpload(ctx, class, id, v.Weight); err != nil {
		return err
	}
	c.db.Publish(ctx, store.Event{Class: class})
	return nil
}

func (c *Courses) test(class, id string) (v verdict, err error) {
	ctx, cancel := context.WithTimeout(c.life, checkTime)
	defer cancel()
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return v, ctx.Err()
	}
	upload, err := c.db.Upload(ctx, class, id)
	if err != nil {
		return v, err
	}
	encoded, err := runner.Once(ctx, c.worker, upload.Zip, checkBytes)
	if err == nil {
		err = json.Unmarshal(encoded, &v)
	}
	return v, err
}

func (c *Courses) download(w http.ResponseWriter, r *http.Request) error {
	class := site.ScopeOf(r).Class
	upload, err := c.db.Upload(r.Context(), class.ID, class.CourseID)
	if err != nil {
		return err
	}
	site.Attach(w, "application/zip", strings.TrimSuffix(upload.FileName, ".zip"), ".zip")
	_, _ = w.Write(upload.Zip) // fails only when the browser has gone
	return nil
}

func (c *Courses) publish(w http.ResponseWriter, r *http.Request) error {
	class, published := site.ScopeOf(r).Class, r.PostFormValue("published") == "yes"
	if class.CourseID == "" {
		return site.Invalid("This class has no course of its own to publish.")
	}
	if err := c.db.Publicise(r.Context(), class.ID, published); err != nil {
		return err
	}
	notice := "The course is private to this class."
	if published {
		notice = "The course is published."
	}
	return site.Redirect(w, r, site.ClassPath(class.ID, "course"), notice)
}

func (c *Courses) remove(w http.ResponseWriter, r *http.Request) error {
	class := site.ScopeOf(r).Class.ID
	if err := c.db.DropUploads(r.Context(), class); err != nil {
		return err
	}
	c.db.Publish(r.Context(), store.Event{Class: class})
	return site.Redirect(w, r, site.ClassPath(class, "course"), "The class has this site’s course again. Learners’ work is kept.")
}
