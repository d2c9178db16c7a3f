package lti

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// mostOffers bounds the courses of a platform that wait to be connected.
const mostOffers = 50

// launch takes the platform's answer to a login.
func (t *Tool) launch(w http.ResponseWriter, r *http.Request, p platform) error {
	nonce, err := t.endLogin(r, p)
	if err != nil {
		return err
	}
	if code := r.PostFormValue("error"); code != "" {
		return unproven("%s answered %q. Sign in there, and open the link again", p.Product(), oneLine(code+" "+r.PostFormValue("error_description"), 200))
	}
	m, err := t.verify(r.Context(), p, r.PostFormValue("id_token"), nonce)
	if err != nil {
		return err
	}
	course, err := t.DB.LMSCourseOfLaunch(r.Context(), p.ID, m.Deployment, m.Context.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if course.ClassID == "" {
		return t.offer(w, r, p, m)
	}
	class, err := t.DB.Class(r.Context(), course.ClassID)
	if err != nil {
		return err
	}
	if m.Type == deepLinkingLaunch {
		return t.showPicker(w, r, p, m, course, class)
	}
	return t.enter(w, r, p, m, course, class)
}

// offer refuses a launch from a deployment or a course that is not known. If it is a teacher's, the course can then be connected.
func (t *Tool) offer(w http.ResponseWriter, r *http.Request, p platform, m message) error {
	refusal := site.Refuse(http.StatusForbidden, "This course is not connected to a class in Warpglass. Its instructor can connect it.")
	if !m.Roles.mayBuild() {
		return refusal
	}
	course := store.LMSCourse{
		ID: store.NewID(), PlatformID: p.ID, Deployment: m.Deployment, Context: m.Context.ID,
		Title: oneLine(cmp.Or(m.Context.Title, m.Context.Label, "Untitled course"), 200), OpenedBy: m.name(), OpenedAt: store.Now(),
	}
	if err := t.DB.OfferLMSCourse(r.Context(), course, mostOffers); err != nil {
		return err
	}
	refuse := func(http.ResponseWriter, *http.Request) error { return refusal }
	return site.Form(refuse, func(w http.ResponseWriter, r *http.Request) error {
		return t.showInLaunch(w, r, p, "unconnected.html", course)
	})(w, r)
}

// enter signs a person in to a class, and sends them to what the link is for.
func (t *Tool) enter(w http.ResponseWriter, r *http.Request, p platform, m message, course store.LMSCourse, class store.Class) error {
	ctx := r.Context()
	to, err := t.destination(ctx, class, m.Target)
	if err != nil {
		return err
	}
	if err := t.noteColumn(ctx, m, course, to.assignment); err != nil {
		return err
	}
	member, err := t.meet(ctx, p, m, class)
	if err != nil {
		return err
	}
	if err := t.DB.Seat(ctx, course, p.identityIssuer(), m.Subject); err != nil {
		return err
	}
	jar := &site.ScopeOf(r).Jar
	if jar.Framed = inFrame(r); jar.Framed {
		jar.Set(w, frameCookie(class.ID), course.ID, 0)
	}
	if err := t.signIn(w, r, member); err != nil {
		return err
	}
	if to.page == "" {
		return site.Redirect(w, r, site.Home(member), "")
	}
	return site.Redirect(w, r, site.ClassPath(class.ID, to.page), "")
}

// noteColumn learns where a link's grades go. Only those who build the course can change what a known link is for:
// some versions of Canvas let a student launch any URL of a tool with the line item of any of its assignments.
func (t *Tool) noteColumn(ctx context.Context, m message, course store.LMSCourse, assignment string) error {
	switch {
	case assignment == "" && m.Roles.mayBuild():
		return t.DB.DeleteColumnOfLink(ctx, course.ID, m.Link.ID)
	case assignment != "" && slices.Contains(m.Grades.Scopes, scoreScope) && checkURL(m.Grades.LineItem) == nil:
		column := store.Column{CourseID: course.ID, Link: m.Link.ID, AssignmentID: assignment, URL: m.Grades.LineItem}
		return t.DB.SetColumn(ctx, column, m.Roles.mayBuild())
	}
	return nil
}

// signIn keeps a session that the member has already, which their other tabs and frames are using.
func (t *Tool) signIn(w http.ResponseWriter, r *http.Request, member store.Member) error {
	signedIn, err := t.Gate.Members(r)
	if err != nil {
		return err
	}
	if only, ok := store.Roster(signedIn).Where(func(m store.Member) bool { return m.ClassID == member.ClassID }).Only(); ok && only.ID == member.ID {
		return nil
	}
	return t.Gate.SignInMember(w, r, member)
}

func (t *Tool) meet(ctx context.Context, p platform, m message, class store.Class) (store.Member, error) {
	role := m.Roles.inClass()
	if role == "" {
		return store.Member{}, site.Refuse(http.StatusForbidden,
			"This course is connected to Warpglass, but only its students and teaching staff can go in. In %s you are neither.", p.Product())
	}
	member, err := t.DB.Meet(ctx, class.ID, store.Outsider{
		Issuer: p.identityIssuer(), Subject: m.Subject, StudentID: m.studentID(), Email: oneLine(m.Email, store.LongestIdentifier), Name: m.name(),
		Role: role, Known: class.ArchivedAt != 0,
	})
	switch {
	case errors.Is(err, store.ErrDropped):
		err = site.Refuse(http.StatusForbidden, "You have been dropped from this class in Warpglass. Its instructor can restore you.")
	case errors.Is(err, store.ErrStranger):
		err = site.Refuse(http.StatusForbidden, "This class is archived, so nobody new can join it.")
	case errors.Is(err, store.ErrFull):
		err = site.ErrFull
	}
	return member, err
}

// destination is what a link is for.
type destination struct {
	// page is a path in the class, or "" for its first.
	page       string
	assignment string
}

// destination reads the query of a link's URL. It never leads out of the class.
func (t *Tool) destination(ctx context.Context, class store.Class, target string) (destination, error) {
	link, err := url.Parse(target)
	if err != nil {
		return destination{}, unproven("its target_link_uri is not a URL")
	}
	query := link.Query()
	switch {
	case query.Has("lesson"):
		edition, err := t.Edition(ctx, &class)
		if err != nil {
			return destination{}, err
		}
		lesson := edition.Course.Lesson(query.Get("lesson"))
		if lesson == nil {
			return destination{}, site.Refuse(http.StatusNotFound, "This link is to the lesson %.80q, which the class does not have. Its instructor can choose another.", query.Get("lesson"))
		}
		return destination{page: "lessons/" + lesson.Name}, nil
	case query.Has("assignment"):
		assignments, err := t.DB.Assignments(ctx, class.ID)
		if err != nil {
			return destination{}, err
		}
		id := linkedAssignment(assignments, query.Get("assignment"), query.Get("title"))
		if id == "" {
			return destination{}, site.Refuse(http.StatusNotFound, "This link is to the assignment %.200q, which the class does not have. Its instructor can choose another.", query.Get("title"))
		}
		return destination{"assignments/" + id, id}, nil
	}
	return destination{}, nil
}

// linkedAssignment finds one by its id. Failing that it goes by the title, so that a copy of a course works with a copy of its class.
func linkedAssignment(assignments []store.Assignment, id, title string) string {
	var titled []string
	for _, a := range assignments {
		if a.ID == id {
			return id
		}
		if a.Title == title {
			titled = append(titled, a.ID)
		}
	}
	if len(titled) != 1 {
		return ""
	}
	return titled[0]
}
