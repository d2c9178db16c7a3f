package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/warpglass/warpglass/server/internal/lti/ltitest"
	"github.com/warpglass/warpglass/server/internal/store"
	"github.com/warpglass/warpglass/server/internal/store/storetest"
)

const keysPath = "/mod/lti/certs.php"

func (l lms) roster() store.Roster {
	roster, err := l.db.Roster(l.tb.Context(), l.class.ID)
	l.must(err)
	return roster
}

func TestALaunchSignsALearnerInAndMeetsTheRoster(t *testing.T) {
	t.Parallel()
	l := startLMSSite(t, t.TempDir()).connectLMS(startPlatform(t))
	entry := store.Member{ID: store.NewID(), ClassID: l.class.ID, Role: store.Learner, Name: "Learner 07", StudentID: "s007"}
	l.must(l.db.AddMember(t.Context(), entry))

	listed := lmsLearner("7")
	listed.StudentID = "s007"
	for range 2 {
		if got := l.admit(listed).member; got.ID != entry.ID || got.JoinedAt == 0 {
			t.Fatalf("the launch signed in %+v, not the roster's entry", got)
		}
	}
	listed.User = "8"
	if got := l.admit(listed).member; got.ID == entry.ID {
		t.Error("another person got in by giving the same student id")
	}

	odd := lmsLearner("9")
	odd.Name, odd.StudentID = "<b>Learner</b>\x00\n9", "$Person.sourcedId"
	odd.Alter = func(_, claims ltitest.Object) { claims["aud"] = []string{ltitest.ClientID}; delete(claims, "azp") }
	if got := l.admit(odd).member; got.Name != "<b>Learner</b> 9" || got.StudentID != "" || got.Role != store.Learner {
		t.Errorf("the newcomer is %+v", got)
	}

	entry.JoinedAt, entry.DroppedAt = store.Now(), store.Now()
	l.must(l.db.UpdateMember(t.Context(), entry))
	l.want(l.open(l.visitor(), lmsLearner("7")), http.StatusForbidden, "dropped")
	l.want(l.open(l.visitor(), ltitest.Launch{User: "parent", Roles: []string{ltitest.Role + "Mentor"}}), http.StatusForbidden, "you are neither")
	if got := len(l.roster().Learners()); got != 3 {
		t.Errorf("the class has %d learners, want 3", got)
	}
}

func TestABadLaunchIsRefused(t *testing.T) {
	t.Parallel()
	l := startLMSSite(t, t.TempDir()).connectLMS(startPlatform(t))
	type alter = func(header, claims ltitest.Object)
	set := func(name string, value any) alter { return func(_, claims ltitest.Object) { claims[name] = value } }
	drop := func(name string) alter { return func(_, claims ltitest.Object) { delete(claims, name) } }
	head := func(name, value string) alter { return func(header, _ ltitest.Object) { header[name] = value } }
	now := time.Now().Unix()
	for _, c := range []struct {
		alter alter
		why   string
	}{
		{head("alg", "none"), "RS256"},
		{head("alg", "HS256"), "RS256"},
		{head("kid", ""), "does not name the key"},
		{head("kid", "unknown"), "does not publish"},
		{set("iss", l.URL+"/"), "its issuer"},
		{set("aud", "client-2"), "its audience"},
		{set("aud", []string{ltitest.ClientID, "client-2"}), "its audience"},
		{drop("aud"), "its audience"},
		{set("azp", "client-2"), "authorized party"},
		{set("exp", now-1), "has expired"},
		{drop("exp"), "when it expires"},
		{drop("iat"), "when it was issued"},
		{set("iat", now+3600), "in the future"},
		{set("nbf", now+3600), "in the future"},
		{set("nonce", "another"), "its nonce"},
		{drop("nonce"), "its nonce"},
		{set(ltitest.Claim+"version", "1.1.0"), "LTI version"},
		{drop(ltitest.Claim + "version"), "LTI version"},
		{set(ltitest.Claim+"message_type", "LtiSubmissionReviewRequest"), "message type"},
		{drop(ltitest.Claim + "message_type"), "message type"},
		{set(ltitest.Claim+"message_type", "LtiDeepLinkingRequest"), "deep_link_return_url"},
		{drop(ltitest.Claim + "deployment_id"), "deployment ID"},
		{drop(ltitest.Claim + "resource_link"), "resource link"},
		{drop(ltitest.Claim + "target_link_uri"), "target_link_uri"},
		{drop(ltitest.Claim + "roles"), "no roles"},
		{set(ltitest.Claim+"roles", "Instructor"), "cannot be read"},
		{drop("sub"), "who you are"},
		{set("sub", "a\x00b"), "who you are"},
	} {
		launch := lmsLearner("1")
		launch.Alter = c.alter
		l.want(l.open(l.visitor(), launch), http.StatusUnauthorized, c.why)
	}

	forged := lmsLearner("1")
	forged.Key = ltitest.Keys()[1]
	l.want(l.open(l.visitor(), forged), http.StatusUnauthorized, "signature is wrong")
	// Only the registered URL is asked for keys.
	elsewhere := startPlatform(t)
	elsewhere.RotateKey()
	forged.Alter = func(header, _ ltitest.Object) { header["kid"], header["jku"] = "1", elsewhere.URL+keysPath }
	l.want(l.open(l.visitor(), forged), http.StatusUnauthorized, "does not publish")
	if elsewhere.Requests(keysPath) != 0 {
		t.Error("keys were fetched from where the token said")
	}

	for _, unknown := range []alter{set(ltitest.Claim+"deployment_id", "deployment-2"), set(ltitest.Claim+"context", ltitest.Object{"id": "course-2"})} {
		for _, launch := range []ltitest.Launch{lmsLearner("1"), lmsTeacher} {
			launch.Alter = unknown
			l.want(l.open(l.visitor(), launch), http.StatusForbidden)
		}
	}

	for field, why := range map[string]string{"iss": "issuer", "client_id": "client ID"} {
		login := l.Begin(lmsLearner("1"))
		login.Set(field, "another")
		l.want(l.postFromLMS(l.visitor(), l.path+"/login", login), http.StatusBadRequest, why)
	}
	browser := l.visitor()
	refusal := url.Values{"state": l.logIn(browser, lmsLearner("1"))["state"], "error": {"login_required"}}
	l.want(l.postFromLMS(browser, l.path+"/launch", refusal), http.StatusUnauthorized, "login_required")

	if got := len(l.roster()); got != 1 {
		t.Errorf("the class has %d members, and should have only its instructor", got)
	}
}

func TestALaunchWorksOnceAndOnlyInItsOwnBrowser(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	l := startLMSSite(t, data).connectLMS(startPlatform(t))
	replica := startLMSSite(t, data)

	browser := l.visitor()
	answer := l.logIn(browser, lmsLearner("1"))
	onReplica := browser
	onReplica.running = replica
	l.want(l.postFromLMS(onReplica, l.path+"/launch", answer), http.StatusOK, `data-member="`)
	l.want(l.postFromLMS(browser, l.path+"/launch", answer), http.StatusUnauthorized, "used already")

	answer["state"] = l.logIn(browser, lmsLearner("1"))["state"]
	l.want(l.postFromLMS(browser, l.path+"/launch", answer), http.StatusUnauthorized, "may be a replay")

	l.want(l.postFromLMS(browser, l.path+"/launch", l.logIn(l.visitor(), lmsLearner("2"))), http.StatusUnauthorized, "another browser")

	// On a shared computer, the next launch takes over.
	l.want(l.open(browser, lmsLearner("3")), http.StatusOK, `data-member="`+l.admit(lmsLearner("3")).member.ID)

	// A login may come by GET, and two may be under way together.
	first := hiddenFields(browser.get(l.path + "/login?" + l.Begin(lmsLearner("1")).Encode()))
	second := l.logIn(browser, lmsLearner("1"))
	l.want(l.postFromLMS(browser, l.path+"/launch", first), http.StatusOK)
	l.want(l.postFromLMS(browser, l.path+"/launch", second), http.StatusOK)
}

func TestAPlatformsRotatedKeyIsFetched(t *testing.T) {
	t.Parallel()
	l := startLMSSite(t, t.TempDir()).connectLMS(startPlatform(t))
	before := l.Requests(keysPath)
	l.admit(lmsLearner("1"))
	l.RotateKey()
	l.admit(lmsLearner("1"))
	l.admit(lmsLearner("2"))
	if got := l.Requests(keysPath) - before; got != 1 {
		t.Errorf("the keys were fetched %d times, want once", got)
	}
	withdrawn := lmsLearner("1")
	withdrawn.Key, withdrawn.Alter = ltitest.Keys()[0], func(header, _ ltitest.Object) { header["kid"] = "0" }
	l.want(l.open(l.visitor(), withdrawn), http.StatusUnauthorized, "does not publish")
}

func TestOurKeysOverlapWhenRotated(t *testing.T) {
	t.Parallel()
	l := startLMSSite(t, t.TempDir()).connectLMS(startPlatform(t))
	published := func() (ids []string) {
		var set struct{ Keys []map[string]string }
		l.must(json.Unmarshal([]byte(l.get(l.path+"/keys").body), &set))
		for _, key := range set.Keys {
			if key["d"] != "" {
				t.Fatal("a private key is published")
			}
			ids = append(ids, key["kid"])
		}
		return ids
	}
	old := published()
	l.want(l.instructor.post(l.path+"/rotate", nil), http.StatusOK, "A new key is published")
	l.want(l.instructor.post(l.path+"/rotate", nil), http.StatusUnprocessableEntity, "already published")
	both := published()
	if len(old) != 1 || len(both) != 2 || both[1] != old[0] {
		t.Fatalf("the keys were %v, and are %v", old, both)
	}
	l.choose("class")

	for later, want := range map[time.Duration]int{24 * time.Hour: 2, 26 * time.Hour: 1} {
		keys, err := l.db.ToolKeys(t.Context(), strings.TrimPrefix(l.path, "/lti/"), store.After(later))
		if err != nil || len(keys) != want || keys[0].ID != both[0] {
			t.Errorf("after %v there are %d keys, want %d (%v)", later, len(keys), want, err)
		}
	}
}

func TestAPlatformGetsNoFurtherThanItsInstructor(t *testing.T) {
	t.Parallel()
	s := startLMSSite(t, t.TempDir())
	platform := startPlatform(t)
	theirs := s.connectLMS(platform)
	theirLearner := theirs.admit(lmsLearner("1"))
	// The same issuer, client id and people, under another instructor.
	ours := s.connectLMS(platform)

	if s.get(ours.path+"/keys").body == s.get(theirs.path+"/keys").body {
		t.Error("two registrations share a key")
	}
	if ours.admit(lmsLearner("1")).member.ID == theirLearner.member.ID {
		t.Error("two classes share a learner")
	}
	if found, err := s.db.MembersOfIdentity(t.Context(), platform.URL, "1"); err != nil || len(found) != 0 {
		t.Errorf("the platform passes for a campus of that name: %v, %v", found, err)
	}
	s.want(ours.connect("course-2", theirs.class), http.StatusUnprocessableEntity, "that you are an instructor of")
	s.want(ours.instructor.post(ours.path+"/connect", url.Values{"course": {theirs.courseID("course-1")}, "class": {ours.class.ID}}), http.StatusNotFound)
	s.want(ours.instructor.post(ours.inClass("lti/disconnect"), url.Values{"course": {theirs.courseID("course-1")}}), http.StatusNotFound)
	s.want(ours.instructor.get(theirs.path), http.StatusForbidden)
	for _, action := range []string{"", "/connect", "/rotate", "/delete"} {
		s.want(ours.instructor.post(theirs.path+action, nil), http.StatusForbidden)
	}
	browser := s.visitor()
	s.want(ours.postFromLMS(browser, theirs.path+"/launch", ours.logIn(browser, lmsTeacher)), http.StatusUnauthorized)

	claimant := lmsTeacher
	claimant.Name, claimant.Alter = ours.account.Name, func(_, claims ltitest.Object) { claims["email"] = ours.account.Login }
	teacher := ours.admit(claimant)
	if teacher.member.Role != store.Instructor || teacher.member.AccountID != nil {
		t.Errorf("the platform's teacher is %+v", teacher.member)
	}
	s.want(teacher.get(ours.inClass("lti")), http.StatusOK, "sign in with an account")
	for _, page := range []string{theirs.inClass("roster"), "/account", ours.path} {
		s.want(teacher.get(page), http.StatusForbidden)
	}
	registrar, err := s.db.MemberOfAccount(t.Context(), ours.class.ID, ours.account.ID)
	s.must(err)
	for _, action := range []string{"lti/register", "settings/copy", "link", "roster/" + registrar.ID + "/link"} {
		if got := teacher.post(ours.inClass(action), url.Values{"kind": {"moodle"}, "name": {"A copy"}, "days": {"0"}}).status; got/100 != 4 {
			t.Errorf("the platform's teacher got %d for %s", got, action)
		}
	}

	invitation, err := s.db.AddTicket(t.Context(), store.Ticket{Kind: store.Invitation, MemberID: &teacher.member.ID, ClassID: &ours.class.ID, Role: store.Instructor})
	s.must(err)
	s.want(s.get("/"+invitation), http.StatusOK)

	// All that came by the platform ends when its registrar is no longer an instructor.
	registrar.Role = store.Assistant
	s.must(s.db.UpdateMember(t.Context(), registrar))
	s.want(ours.open(s.visitor(), lmsTeacher), http.StatusForbidden, "Connect this course")
	s.want(teacher.get(ours.inClass("roster")), http.StatusForbidden)
	if got := s.get("/" + invitation).status; got/100 != 4 {
		t.Errorf("the invitation of the platform's teacher gives %d", got)
	}
}

func TestOnlyALaunchLetsAClassBeFramed(t *testing.T) {
	t.Parallel()
	l := startLMSSite(t, t.TempDir()).connectLMS(startPlatform(t))
	framers := func(browser person, path string) string {
		_, ancestors, _ := strings.Cut(browser.do(http.MethodGet, path, framed(), nil).header.Get("Content-Security-Policy"), "frame-ancestors ")
		return ancestors
	}
	launched, other := l.admit(lmsTeacher), storetest.Class(t, l.db)
	if got := framers(launched, l.inClass("roster")); got != l.URL+" 'self'" {
		t.Errorf("after a launch, the class can be framed by %q", got)
	}
	launched.setCookie("wg-lms-"+other.ID, l.courseID("course-1"))
	for _, path := range []string{"/classes", "/sign-in", "/account", l.path, "/c/" + other.ID + "/lessons"} {
		if got := framers(launched, path); got != "'self'" {
			t.Errorf("after a launch, %s can be framed by %q", path, got)
		}
	}
	if got := framers(l.instructor, l.inClass("roster")); got != "'self'" {
		t.Errorf("with no launch, the class can be framed by %q", got)
	}

	pass := struct{ Pass string }{}
	l.must(json.Unmarshal([]byte(launched.post(l.inClass("lti/pass"), nil).body), &pass))
	window := url.Values{"pass": {pass.Pass}, "page": {"../../roster?a=b"}}
	l.want(l.postFromLMS(l.visitor(), l.inClass("lti/window"), window), http.StatusForbidden, "another site")
	l.want(l.visitor().post(l.inClass("lti/window"), window), http.StatusOK, `data-member="`+launched.member.ID)
	l.want(l.visitor().post(l.inClass("lti/window"), window), http.StatusForbidden)

	l.want(l.instructor.post(l.inClass("lti/disconnect"), url.Values{"course": {l.courseID("course-1")}}), http.StatusOK, "is disconnected")
	if got := framers(launched, l.inClass("roster")); got != "'self'" {
		t.Errorf("once disconnected, the class can be framed by %q", got)
	}

	header := framed()
	header.Set("Content-Type", "application/x-www-form-urlencoded")
	header.Set("Origin", "https://elsewhere.example")
	l.want(l.visitor().do(http.MethodPost, l.path+"/login", header, strings.NewReader(l.Begin(lmsTeacher).Encode())), http.StatusBadRequest, "https://elsewhere.example")
}

func TestDeepLinkingPicksLessonsAndAssignments(t *testing.T) {
	t.Parallel()
	l := startLMSSite(t, t.TempDir()).connectLMS(startPlatform(t))
	a := l.assign("Lab <1> & more")
	l.choose("lesson/vector-add", "assignment/"+a.ID, "lesson/missing")
	launchURL := l.url + l.path + "/launch"
	want := []ltitest.Object{
		{
			"type": "ltiResourceLink", "title": a.Title, "url": launchURL + "?assignment=" + a.ID + "&title=Lab+%3C1%3E+%26+more",
			"lineItem": ltitest.Object{"scoreMaximum": 20.0, "resourceId": a.ID}, "submission": ltitest.Object{"endDateTime": "2099-03-01T12:00:00.000Z"},
		},
		{"type": "ltiResourceLink", "title": l.site.Edition().Course.Lesson("vector-add").Title, "url": launchURL + "?lesson=vector-add"},
	}
	if got := l.Links(); !reflect.DeepEqual(got, want) {
		t.Fatalf("the links are\n%v, want\n%v", got, want)
	}
	launch := lmsLearner("1")
	launch.Link = 2
	l.want(l.open(l.visitor(), launch), http.StatusOK, fmt.Sprint("<title>", want[1]["title"]))
	launch.Link = 1
	l.want(l.open(l.visitor(), launch), http.StatusOK, "<title>Lab &lt;1&gt; &amp; more")

	// Next term's course has the same links, and its class has copies of the assignments.
	next := l
	var err error
	next.class, err = l.db.StartClass(t.Context(), "Next term", "UTC", &l.account)
	l.must(err)
	l.want(l.connect("course-2", next.class), http.StatusOK)
	launch.Course = "course-2"
	l.want(l.open(l.visitor(), launch), http.StatusNotFound, "which the class does not have")
	next.assign(a.Title)
	l.want(l.open(l.visitor(), launch), http.StatusOK, "<title>Lab &lt;1&gt; &amp; more", "Next term")

	browser, picking := l.visitor(), lmsLearner("1")
	picking.Picking = true
	l.want(l.open(browser, picking), http.StatusForbidden, "Only those who teach")
	picking.Roles = []string{ltitest.Role + "ContentDeveloper"}
	form := hiddenFields(l.open(browser, picking))
	form["item"], form["cancel"] = []string{"class"}, []string{"yes"}
	l.giveBack(browser.post(l.path+"/pick", form))
	if got := len(l.Links()); got != 2 {
		t.Errorf("after a cancelled choice there are %d links", got)
	}
	l.want(browser.get(l.inClass("lessons")), http.StatusForbidden)
	l.want(browser.post(l.path+"/pick", url.Values{"token": {"guess"}, "item": {"class"}}), http.StatusForbidden)
}

func TestARegistrationCannotReachAPrivateNetworkUnlessTheHostAllows(t *testing.T) {
	t.Parallel()
	l := startSite(t, Config{Data: t.TempDir()}).beginLMS(startPlatform(t))
	l.want(l.postFromLMS(l.visitor(), l.path+"/login", l.Begin(lmsTeacher)), http.StatusConflict, "not finished")
	l.want(l.instructor.post(l.path, url.Values{"addresses": {"ftp://lms"}, "client_id": {"typed"}}), http.StatusUnprocessableEntity, "https://", `value="typed"`)
	l.want(l.save(), http.StatusUnprocessableEntity, "--lti-networks")
	l.want(l.open(l.visitor(), lmsTeacher), http.StatusBadGateway, "--lti-networks")
	if got := l.Requests(keysPath); got != 0 {
		t.Errorf("the platform on loopback was asked %d times", got)
	}
	l.want(l.get(l.path+"/canvas.json"), http.StatusOK, `"oidc_initiation_url":"`+l.url+l.path+`/login"`, `"public_jwk_url":"`+l.url+l.path+`/keys"`)
	l.want(l.instructor.post(l.path+"/delete", nil), http.StatusOK, "is deleted")
	l.want(l.postFromLMS(l.visitor(), l.path+"/login", l.Begin(lmsTeacher)), http.StatusNotFound, "no longer has the registration")
}

func TestARegistrationTakesNoCourseToAnotherLMS(t *testing.T) {
	t.Parallel()
	trial := startLMSSite(t, t.TempDir()).connectLMS(startPlatform(t))
	l := trial
	l.Platform = startPlatform(t)
	l = l.on(l.running)
	l.want(l.save(), http.StatusUnprocessableEntity, "first disconnect the course", `value="`+l.URL+`"`)
	l.want(trial.save(), http.StatusOK, "Saved")
	trial.admit(lmsLearner("1"))

	l.want(l.instructor.post(l.inClass("lti/disconnect"), url.Values{"course": {l.courseID("course-1")}}), http.StatusOK)
	l.want(l.save(), http.StatusOK, "Saved", "The course is listed here once")
	l.want(l.open(l.visitor(), lmsLearner("1")), http.StatusForbidden, "not connected")
}
