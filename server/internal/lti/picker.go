package lti

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

const (
	pickerLife   = time.Hour
	resourceLink = "ltiResourceLink"
)

// shelf is what a class has to link to.
type shelf struct {
	Class       store.Class
	Course      *lessons.Course
	Assignments []store.Assignment
}

func (t *Tool) shelfOf(ctx context.Context, class store.Class) (shelf, error) {
	edition, err := t.Edition(ctx, &class)
	if err != nil {
		return shelf{}, err
	}
	assignments, err := t.DB.Assignments(ctx, class.ID)
	return shelf{class, edition.Course, assignments}, err
}

// showPicker answers a deep-linking request. It signs nobody in: its form holds a token that is good only for choosing.
func (t *Tool) showPicker(w http.ResponseWriter, r *http.Request, p platform, m message, course store.LMSCourse, class store.Class) error {
	if !m.Roles.mayBuild() {
		return site.Refuse(http.StatusForbidden, "Only those who teach or build this course can add links from Warpglass to it.")
	}
	if !slices.Contains(m.Picking.Types, resourceLink) {
		return site.Refuse(http.StatusBadRequest, "This part of %s does not take LTI links. Add Warpglass as an assignment or an activity.", p.Product())
	}
	shelf, err := t.shelfOf(r.Context(), class)
	if err != nil {
		return err
	}
	settings, err := json.Marshal(m.Picking)
	if err != nil {
		return err
	}
	token, err := t.DB.AddPicker(r.Context(), store.Picker{CourseID: course.ID, Settings: settings}, store.After(pickerLife))
	if err != nil {
		return err
	}
	return t.showInLaunch(w, r, p, "picker.html", map[string]any{
		"Shelf": shelf, "Token": token, "Multiple": m.Picking.Multiple, "Graded": m.Picking.takesGrades(),
	})
}

func (p picking) takesGrades() bool { return p.LineItems == nil || *p.LineItems }

// pick sends the browser back to the platform with links to what was chosen, or with none.
func (t *Tool) pick(w http.ResponseWriter, r *http.Request, p platform) error {
	ctx := r.Context()
	course, settings, err := t.pickerOf(r, p)
	if errors.Is(err, store.ErrNotFound) {
		return site.Refuse(http.StatusForbidden, "This choice took too long. Close this, and begin again in %s.", p.Product())
	} else if err != nil {
		return err
	}
	class, err := t.DB.Class(ctx, course.ClassID)
	if err != nil {
		return err
	}
	shelf, err := t.shelfOf(ctx, class)
	if err != nil {
		return err
	}
	items := []item{}
	if !r.PostForm.Has("cancel") {
		items = shelf.items(r.PostForm["item"], t.Site.Address(r, p.path("launch")), settings.takesGrades())
	}
	if len(items) > 1 && !settings.Multiple {
		return site.Invalid("Choose one thing: %s takes no more here.", p.Product())
	}
	claims := map[string]any{
		"nonce": store.NewToken(), ltiClaim + "message_type": "LtiDeepLinkingResponse", ltiClaim + "version": ltiVersion,
		ltiClaim + "deployment_id": course.Deployment, deepLinkClaim + "content_items": items,
	}
	if settings.Data != nil {
		claims[deepLinkClaim+"data"] = settings.Data
	}
	answer, err := t.sign(ctx, p, p.Issuer, claims)
	if err != nil {
		return err
	}
	return t.showInLaunch(w, r, p, "return.html", map[string]string{"URL": settings.ReturnURL, "JWT": answer})
}

func (t *Tool) pickerOf(r *http.Request, p platform) (course store.LMSCourse, settings picking, err error) {
	picker, err := t.DB.Picker(r.Context(), r.PostFormValue("token"))
	if err == nil {
		course, err = t.DB.LMSCourse(r.Context(), picker.CourseID)
	}
	if err != nil {
		return course, settings, err
	}
	if course.PlatformID != p.ID || course.ClassID == "" {
		return course, settings, store.ErrNotFound
	}
	return course, settings, json.Unmarshal(picker.Settings, &settings)
}

// item is a link, as deep linking describes it.
type item struct {
	Type       string    `json:"type"`
	Title      string    `json:"title"`
	URL        string    `json:"url"`
	LineItem   *lineItem `json:"lineItem,omitempty"`
	Available  *period   `json:"available,omitempty"`
	Submission *period   `json:"submission,omitempty"`
}

type lineItem struct {
	ScoreMaximum float64 `json:"scoreMaximum"`
	ResourceID   string  `json:"resourceId"`
}

type period struct {
	Start string `json:"startDateTime,omitempty"`
	End   string `json:"endDateTime,omitempty"`
}

// items are the links to those things that were chosen, in the order in which the picker lists them.
func (s shelf) items(chosen []string, launchURL string, graded bool) []item {
	items := []item{}
	if slices.Contains(chosen, "class") {
		items = append(items, item{Type: resourceLink, Title: s.Class.Name, URL: launchURL})
	}
	for _, a := range s.Assignments {
		if !slices.Contains(chosen, "assignment/"+a.ID) {
			continue
		}
		link := item{Type: resourceLink, Title: a.Title, URL: launchURL + "?" + url.Values{"assignment": {a.ID}, "title": {a.Title}}.Encode()}
		// Canvas makes the end of Submission its due date. Available has no end, as learners come back for their marks.
		if a.OpensAt != 0 {
			link.Available = &period{Start: isoTime(a.OpensAt)}
		}
		if a.DueAt != 0 {
			link.Submission = &period{End: isoTime(a.DueAt)}
		}
		if graded && a.OutOf() > 0 {
			link.LineItem = &lineItem{a.OutOf(), a.ID}
		}
		items = append(items, link)
	}
	for _, lesson := range s.Course.Lessons {
		if slices.Contains(chosen, "lesson/"+lesson.Name) {
			items = append(items, item{Type: resourceLink, Title: lesson.Title, URL: launchURL + "?lesson=" + url.QueryEscape(lesson.Name)})
		}
	}
	return items
}

// isoTime has the fraction of a second that the grade service requires.
func isoTime(t store.Time) string { return t.In(time.UTC).Format("2006-01-02T15:04:05.000Z07:00") }
