package server

import (
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/warpglass/warpglass/server/internal/lti/ltitest"
	"github.com/warpglass/warpglass/server/internal/store"
)

// lms is a platform on loopback, and the instructor who has registered it.
type lms struct {
	*ltitest.Platform
	running
	instructor person
	account    store.Account
	class      store.Class
	// path is the registration's.
	path string
}

var (
	loopback   = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	lmsTeacher = ltitest.Launch{User: "teacher", Name: "Teacher 1", Roles: []string{ltitest.Role + "Instructor"}}
)

func lmsLearner(user string) ltitest.Launch {
	return ltitest.Launch{User: user, Name: "Learner " + user, Roles: []string{ltitest.Role + "Learner"}}
}

func startLMSSite(t *testing.T, data string) running {
	return startSite(t, Config{Data: data, LTINetworks: loopback})
}

func startPlatform(t *testing.T) *ltitest.Platform {
	web := httptest.NewUnstartedServer(nil)
	platform := ltitest.New("http://" + web.Listener.Addr().String())
	web.Config.Handler = platform
	web.Start()
	t.Cleanup(web.Close)
	return platform
}

// beginLMS has a new instructor, with a class, start to register a platform.
func (s running) beginLMS(platform *ltitest.Platform) lms {
	s.tb.Helper()
	l := lms{Platform: platform, account: store.Account{ID: store.NewID(), Login: store.NewID(), Name: "Instructor 1", Rank: store.Instructor}}
	_, err := s.db.AddAccount(s.tb.Context(), l.account)
	s.must(err)
	l.class, err = s.db.StartClass(s.tb.Context(), "Parallel Programming", "UTC", &l.account)
	s.must(err)
	l = l.on(s)
	page := l.instructor.post(l.inClass("lti/register"), url.Values{"kind": {"moodle"}})
	s.want(page, http.StatusOK, "Initiate login URL")
	l.path = regexp.MustCompile(`(/lti/\w+)/login`).FindStringSubmatch(page.body)[1]
	return l.on(s)
}

// on moves it to a server that has the same data.
func (l lms) on(s running) lms {
	token, err := s.db.AddAccountSession(s.tb.Context(), l.account.ID, store.After(time.Hour))
	s.must(err)
	l.running, l.instructor = s, s.visitor()
	l.instructor.setCookie("wg-staff", token)
	l.Register(ltitest.Tool{Login: s.url + l.path + "/login", Launch: s.url + l.path + "/launch", Keys: s.url + l.path + "/keys"})
	return l
}

func (l lms) save() response {
	return l.instructor.post(l.path, url.Values{"addresses": {l.URL}, "client_id": {ltitest.ClientID}})
}

// connectLMS registers a platform, and connects its first course.
func (s running) connectLMS(platform *ltitest.Platform) lms {
	s.tb.Helper()
	l := s.beginLMS(platform)
	s.want(l.save(), http.StatusOK, "Saved, and the keys")
	s.want(l.connect("course-1", l.class), http.StatusOK, "is connected")
	return l
}

func (l lms) connect(course string, class store.Class) response {
	l.tb.Helper()
	launch := lmsTeacher
	launch.Course = course
	l.want(l.open(l.visitor(), launch), http.StatusForbidden, "Connect this course")
	return l.instructor.post(l.path+"/connect", url.Values{"course": {l.courseID(course)}, "class": {class.ID}})
}

func (l lms) courseID(course string) string {
	l.tb.Helper()
	found, err := l.db.LMSCourseOfLaunch(l.tb.Context(), strings.TrimPrefix(l.path, "/lti/"), ltitest.Deployment, course)
	l.must(err)
	return found.ID
}

func (l lms) inClass(page string) string { return "/c/" + l.class.ID + "/" + page }

func framed() http.Header { return http.Header{"Sec-Fetch-Dest": {"iframe"}} }

// postFromLMS sends a form from the platform's page into its frame.
func (l lms) postFromLMS(browser person, path string, form url.Values) response {
	l.tb.Helper()
	header := framed()
	header.Set("Content-Type", "application/x-www-form-urlencoded")
	header.Set("Sec-Fetch-Site", "cross-site")
	return browser.do(http.MethodPost, path, header, strings.NewReader(form.Encode()))
}

var hiddenField = regexp.MustCompile(`<input type="hidden" name="([^"]+)" value="([^"]*)">`)

func hiddenFields(page response) url.Values {
	form := url.Values{}
	for _, field := range hiddenField.FindAllStringSubmatch(page.body, -1) {
		form.Add(field[1], html.UnescapeString(field[2]))
	}
	return form
}

// logIn goes as far as the platform's answer, which it gives.
func (l lms) logIn(browser person, launch ltitest.Launch) url.Values {
	l.tb.Helper()
	page := l.postFromLMS(browser, l.path+"/login", l.Begin(launch))
	l.want(page, http.StatusOK, "id_token")
	return hiddenFields(page)
}

// open follows a link in a frame, and gives the page at its end.
func (l lms) open(browser person, launch ltitest.Launch) response {
	l.tb.Helper()
	return l.postFromLMS(browser, l.path+"/launch", l.logIn(browser, launch))
}

// admit opens a link, and gives the member whom it signed in.
func (l lms) admit(launch ltitest.Launch) person {
	l.tb.Helper()
	browser := l.visitor()
	page := l.open(browser, launch)
	l.want(page, http.StatusOK, `data-member="`)
	var err error
	browser.member, err = l.db.Member(l.tb.Context(), l.class.ID, regexp.MustCompile(`data-member="(\w+)"`).FindStringSubmatch(page.body)[1])
	l.must(err)
	return browser
}

// choose adds links by deep linking.
func (l lms) choose(items ...string) {
	l.tb.Helper()
	browser, launch := l.visitor(), lmsTeacher
	launch.Picking = true
	form := hiddenFields(l.open(browser, launch))
	form["item"] = items
	l.giveBack(browser.post(l.path+"/pick", form))
}

// giveBack posts the answer to a deep-linking request to the platform, which must accept it.
func (l lms) giveBack(page response) {
	l.tb.Helper()
	l.want(page, http.StatusOK, `action="`+l.URL+`/picked?course=1"`)
	r, err := http.PostForm(l.URL+"/picked", hiddenFields(page))
	l.must(err)
	defer r.Body.Close()
	text, err := io.ReadAll(r.Body)
	l.must(err)
	l.want(response{r.StatusCode, r.Header, string(text)}, http.StatusOK, " added")
}

// assign sets an assignment of 20 points.
func (l lms) assign(title string) store.Assignment {
	l.tb.Helper()
	a := store.Assignment{ID: store.NewID(), ClassID: l.class.ID, Title: title, DueAt: store.At(time.Date(2099, 3, 1, 12, 0, 0, 0, time.UTC))}
	a.Tasks = []store.Task{{ID: store.NewID(), AssignmentID: a.ID, Lesson: "vector-add", Criteria: store.Criteria{{Title: "Right", Points: 20}}, Rubric: []byte("{}")}}
	l.must(l.db.Tx(l.tb.Context(), func(q store.Queries) error { return q.SaveAssignment(l.tb.Context(), a) }))
	return a
}
