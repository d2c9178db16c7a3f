package site

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/warpglass/warpglass/server/internal/store"
)

// Refusal is an error that is the asker's to mend. Its message is shown to them.
type Refusal struct {
	Status  int
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Refuse makes a Refusal.
func Refuse(status int, format string, args ...any) error {
	return &Refusal{status, fmt.Sprintf(format, args...)}
}

// Invalid refuses what was typed or uploaded.
func Invalid(format string, args ...any) error {
	return Refuse(http.StatusUnprocessableEntity, format, args...)
}

// ErrFull refuses one more person, by whichever way they come.
var ErrFull = Refuse(http.StatusConflict, "A class holds at most %d people.", store.MostMembers)

// Fail answers with an error: as a page if one was asked for, and else as {"error": message}.
func (s *Site) Fail(w http.ResponseWriter, r *http.Request, err error) {
	refusal := s.explain(r, err)
	if r.Header.Get("Accept") == "application/json" {
		_ = JSON(w, refusal.Status, map[string]string{"error": refusal.Message}) // a map of text always encodes
		return
	}
	page, name := s.pages.New(r), "not-found.html"
	// The list of lessons is of no help to a member who looks for an assignment or a learner.
	soughtLesson := page.Member == nil || page.Section == "lessons" || page.Section == "cookbook"
	if !errors.Is(err, store.ErrNotFound) || !soughtLesson || len(page.Course.Lessons) == 0 {
		name, page.Script, page.Problem = "refused.html", "office", refusal.Message
	}
	// Next is where to come back to, after signing in.
	about := struct{ Title, Next string }{Title: "That did not work"}
	if r.Method == http.MethodGet && refusal.Status == http.StatusForbidden {
		about.Title, about.Next = "This page is private", strings.TrimPrefix(r.URL.RequestURI(), "/")
	}
	page.Data = about
	if err := s.pages.write(w, name, refusal.Status, page); err != nil {
		s.Log.Error("cannot render a page", "error", err)
		http.Error(w, refusal.Message, refusal.Status)
	}
}

// explain says what to tell the asker of an error, and logs those that are not theirs.
func (s *Site) explain(r *http.Request, err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &Refusal{http.StatusRequestEntityTooLarge, "That is too large: the limit is " + Size(large.Limit) + "."}
	}
	if errors.Is(err, store.ErrNotFound) {
		return &Refusal{http.StatusNotFound, "There is nothing at this address. It may be mistyped, or what was here deleted."}
	}
	if r.Context().Err() == nil {
		// The pattern, as a path may hold a token.
		s.Log.Error("a request failed", "method", r.Method, "route", r.Pattern, "error", err)
	}
	if errors.Is(err, store.ErrUnavailable) {
		message := "The server cannot use its database just now. Try again in a moment."
		if r.Method == http.MethodPost {
			message = "Not saved. " + message
		}
		return &Refusal{http.StatusServiceUnavailable, message}
	}
	return &Refusal{http.StatusInternalServerError, "The server failed. Its log says why."}
}

// Size writes a limit in whole KiB or MiB.
func Size(bytes int64) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}
