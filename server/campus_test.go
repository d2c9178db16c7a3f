package server

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"golang.org/x/oauth2"

	"github.com/warpglass/warpglass/server/internal/store"
)

type said = map[string]any

// provider is a campus's OpenID Connect provider, at which whoever comes is signed in at once.
type provider struct {
	*httptest.Server
	key *ecdsa.PrivateKey

	mu sync.Mutex
	// token and info are what it says of the next person, over what it should. signer signs that.
	token, info said
	signer      *ecdsa.PrivateKey
	asked       url.Values
	down        bool
}

func newKey(t *testing.T) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func startProvider(t *testing.T) (*provider, Campus) {
	p := &provider{key: newKey(t)}
	p.signer, p.Server = p.key, httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p, Campus{Issuer: p.URL, ClientID: "warpglass", ClientSecret: "shared", Name: "Campus ID", StudentClaim: "student_id"}
}

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var answer any
	switch _, secret, _ := r.BasicAuth(); {
	case p.down:
	case r.URL.Path == "/.well-known/openid-configuration":
		answer = said{
			"issuer": p.URL, "authorization_endpoint": p.URL + "/ask", "token_endpoint": p.URL + "/token", "jwks_uri": p.URL + "/keys",
			"userinfo_endpoint": p.URL + "/info", "id_token_signing_alg_values_supported": []string{"ES256"},
		}
	case r.URL.Path == "/keys":
		answer = jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: p.key.Public()}}}
	case r.URL.Path == "/ask":
		p.asked = r.URL.Query()
		http.Redirect(w, r, p.asked.Get("redirect_uri")+"?code=granted&state="+p.asked.Get("state"), http.StatusFound)
		return
	case r.URL.Path == "/token" && secret == "shared" && oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == p.asked.Get("code_challenge"):
		claims := said{"iss": p.URL, "aud": "warpglass", "exp": time.Now().Add(time.Hour).Unix(), "nonce": p.asked.Get("nonce")}
		maps.Copy(claims, p.token)
		signer, _ := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: p.signer}, nil)
		signed, _ := jwt.Signed(signer).Claims(claims).Serialize()
		answer = said{"access_token": "opaque", "token_type": "Bearer", "id_token": signed}
	case r.URL.Path == "/info":
		info := said{"sub": p.token["sub"]}
		maps.Copy(info, p.info)
		answer = info
	}
	w.Header().Set("Content-Type", "application/json")
	if answer == nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(answer)
}

func (p *provider) set(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *provider) vouchFor(token, info said) { p.set(func() { p.token, p.info = token, info }) }

// viaCampus sends a form, and goes on to the provider as a browser does.
func (p person) viaCampus(path string, fields ...string) response {
	p.tb.Helper()
	r := p.post(path, form(fields...))
	p.want(r, http.StatusOK, "On to Campus ID")
	p.url = ""
	return p.get(strings.TrimPrefix(r.header.Get("Refresh"), "0; url="))
}

func TestCampusSignInMeetsTheRosterOnTheStudentID(t *testing.T) {
	t.Parallel()
	campus, config := startProvider(t)
	s, class, instructor := startWithAClass(t, Config{Campus: config})
	s.want(instructor.importRoster("Name,ID,Email\nLearner One,0071\nLearner Two,20240000072\nLearner Three,,three@example.edu\nLearner Four,74"), http.StatusOK)
	join := func(token, info said) (person, response) {
		campus.vouchFor(token, info)
		p := s.visitor()
		return p, p.viaCampus("/campus", "code", class.Code)
	}
	wantAs := func(name string, token, info said) person {
		t.Helper()
		p, r := join(token, info)
		s.want(r, http.StatusOK)
		s.want(p.get("/classes"), http.StatusOK, "As "+name+" ")
		return p
	}
	s.want(s.get("/join"), http.StatusOK, "Join with Campus ID")
	s.want(s.browser().post("/campus", form("code", "XXXXXX")), http.StatusUnprocessableEntity, "No class has the code")

	// Whoever had only typed the id is put out.
	squatter := s.visitor()
	link := s.secretIn(squatter.join(class, "Learner One", "0071"))
	one := wantAs("Learner One", said{"sub": "1", "name": "L. One", "student_id": "0071"}, nil)
	s.want(squatter.in(class).get("/lessons"), http.StatusForbidden)
	s.want(squatter.get(link), http.StatusNotFound)
	wantAs("Learner One", said{"sub": "1"}, nil)
	s.want(one.in(class).get("/lessons"), http.StatusOK)

	wantAs("Learner Two", said{"sub": "2"}, said{"student_id": []int64{20240000072}})
	wantAs("Claims Three", said{"sub": "30", "given_name": "Claims", "family_name": "Three", "email": "three@example.edu"}, nil)
	wantAs("Learner Three", said{"sub": "3", "email": "three@example.edu", "email_verified": true}, nil)
	wantAs("Claims One", said{"sub": "10", "name": "Claims One", "student_id": "0071"}, nil)

	s.want(instructor.post("/roster/joining", form("joining", "campus")), http.StatusOK)
	s.want(s.visitor().join(class, "Learner Four", "74"), http.StatusForbidden, "not by name")
	s.want(instructor.post("/roster/joining", form("joining", "closed")), http.StatusOK)
	_, r := join(said{"sub": "5", "student_id": "75"}, nil)
	s.want(r, http.StatusForbidden, "closed to joining")
	s.want(s.visitor().get("/campus"), http.StatusForbidden, "join with its code first")
	wantAs("Learner Four", said{"sub": "4", "student_id": 74}, nil)
	if learners := s.learners(class); len(learners) != 6 {
		t.Errorf("six people are %+v", learners)
	}

	// After a sign-out, the provider must ask who is there.
	campus.vouchFor(said{"sub": "1"}, nil)
	s.want(one.post("/sign-out", nil), http.StatusOK)
	for _, prompt := range []string{"login", ""} {
		s.want(one.get("/campus?next=classes"), http.StatusOK, "As Learner One")
		campus.set(func() {
			if campus.asked.Get("prompt") != prompt {
				t.Errorf("the provider was asked %v", campus.asked)
			}
		})
	}
	row, _ := s.rowOf(class, "Learner One")
	s.want(instructor.post(row+"/drop", nil), http.StatusOK)
	_, r = join(said{"sub": "1"}, nil)
	s.want(r, http.StatusForbidden, "no longer in this class")
}

func TestCampusSignInBelievesOnlyTheProvider(t *testing.T) {
	t.Parallel()
	campus, config := startProvider(t)
	campus.set(func() { campus.down = true })
	s, class, _ := startWithAClass(t, Config{Campus: config})
	s.want(s.visitor().get("/campus"), http.StatusBadGateway, "Signing in with Campus ID failed")
	campus.set(func() { campus.down = false })
	refused := func(token, info said) {
		t.Helper()
		campus.vouchFor(token, info)
		s.want(s.visitor().viaCampus("/campus", "code", class.Code), http.StatusBadGateway, "failed")
	}
	for claim, value := range (said{"iss": s.url, "aud": "another", "azp": "another", "nonce": "old", "exp": 1, "sub": ""}) {
		token := said{"sub": "1"}
		token[claim] = value
		refused(token, nil)
	}
	refused(said{"sub": "1"}, said{"sub": "2"})
	campus.set(func() { campus.signer = newKey(t) })
	refused(said{"sub": "1"}, nil)
	campus.set(func() { campus.signer = campus.key })

	starter := s.visitor()
	begin := func() string {
		address, err := url.Parse(strings.TrimPrefix(starter.post("/campus", form("code", class.Code)).header.Get("Refresh"), "0; url="))
		s.must(err)
		return "/campus/return?code=granted&state=" + address.Query().Get("state")
	}
	s.want(s.visitor().get(begin()), http.StatusBadRequest, "not started in this browser")
	s.want(starter.get(begin()+"x"), http.StatusBadRequest)
	answer := begin() + "&error=access_denied"
	s.want(starter.get(answer), http.StatusForbidden, "access_denied")
	s.want(starter.get(answer), http.StatusBadRequest)
	if learners := s.learners(class); len(learners) != 0 {
		t.Errorf("it let in %+v", learners)
	}
}

func TestStaffConnectTheirCampusSignIn(t *testing.T) {
	t.Parallel()
	campus, config := startProvider(t)
	s := startSite(t, Config{Data: t.TempDir(), Campus: config})
	owner, teacher := s.setUp(), s.visitor()
	s.want(teacher.post(s.secretIn(owner.post("/staff/invitations", form("note", "A"))), newAccount("teacher")), http.StatusOK)
	campus.vouchFor(said{"sub": "1", "email": "owner", "email_verified": true, "preferred_username": "owner"}, nil)
	s.want(s.visitor().get("/campus"), http.StatusForbidden)
	s.want(owner.viaCampus("/account/campus", "connect", "yes"), http.StatusOK, "Disconnect")
	s.want(teacher.viaCampus("/account/campus", "connect", "yes"), http.StatusConflict, "already connected")
	s.want(s.visitor().get("/campus?next=staff"), http.StatusOK, "Invite an instructor")
	s.want(owner.post("/account/campus", nil), http.StatusOK)
	s.want(s.visitor().get("/campus"), http.StatusForbidden)
}

func TestAnOutsiderMeetsARosterThatCameLater(t *testing.T) {
	t.Parallel()
	s, class, instructor := startWithAClass(t, Config{})
	outsider := store.Outsider{Issuer: "a", Subject: "1", Name: "L. One", Role: store.Learner}
	first, err := s.db.Meet(t.Context(), class.ID, outsider)
	s.must(err)
	s.want(instructor.importRoster("Name,ID,Section\nLearner One,71,Lab A"), http.StatusOK, "1 added")
	outsider.StudentID = "71"
	for _, outsider.Issuer = range []string{"a", "b"} {
		m, err := s.db.Meet(t.Context(), class.ID, outsider)
		if err != nil || m.ID != first.ID || m.StudentID != "71" || m.Section != "Lab A" || len(s.learners(class)) != 1 {
			t.Errorf("through %s they are %+v (%v), of %+v", outsider.Issuer, m, err, s.learners(class))
		}
	}
}

func TestAFullClassTakesNoOutsiderWhoIsNotOnItsRoster(t *testing.T) {
	t.Parallel()
	s, class, _ := startWithAClass(t, Config{})
	s.must(s.db.ChangeRoster(t.Context(), class.ID, func(q store.Queries, roster store.Roster) (err error) {
		for i := len(roster); i < store.MostMembers && err == nil; i++ {
			err = q.AddMember(t.Context(), store.Member{ID: store.NewID(), ClassID: class.ID, Role: store.Learner, Name: "Learner", StudentID: fmt.Sprint(i)})
		}
		return err
	}))
	for id, want := range map[string]error{"71": nil, "new": store.ErrFull} {
		if _, err := s.db.Meet(t.Context(), class.ID, store.Outsider{Issuer: "a", Subject: id, StudentID: id, Role: store.Learner}); !errors.Is(err, want) {
			t.Errorf("the student id %s gave %v, want %v", id, err, want)
		}
	}
}

func TestALearnerWhoBecomesStaffDoesNotStopAnImport(t *testing.T) {
	t.Parallel()
	s, class, instructor := startWithAClass(t, Config{})
	for _, role := range []store.Role{store.Learner, store.Assistant} {
		_, err := s.db.Meet(t.Context(), class.ID, store.Outsider{Issuer: "a", Subject: "1", Name: "Learner 01", StudentID: "71", Role: role})
		s.must(err)
	}
	s.want(instructor.importRoster("Name,ID\nLearner 01,71\nLearner 02,72"), http.StatusOK, "The roster is imported")
}
