package access

import (
	"net/http"
	"strings"
	"time"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

const (
	learnerLife = 180 * 24 * time.Hour
	staffLife   = 30 * 24 * time.Hour
	// A frame's session also ends with the browser, as signing out outside the frame cannot reach it.
	framedLife = 7 * 24 * time.Hour

	staffCookie  = "wg-staff"
	classPrefix  = "wg-in-"
	framedPrefix = "wg-framed-"
)

// Cookie is the name of the cookie that holds a session in a class.
func Cookie(class string) string { return classPrefix + class }

// framedCookie has a name of its own, as a request does not say which of its cookies are partitioned.
func framedCookie(class string) string { return framedPrefix + class }

// SignInMember starts a session in a class, in place of any that the browser had there.
// To start it in another site's frame, first set the scope's Jar.Framed.
func (g *Gate) SignInMember(w http.ResponseWriter, r *http.Request, member store.Member) error {
	if err := g.end(w, r, func(s session) bool { return s.class == member.ClassID }); err != nil {
		return err
	}
	jar, name, life := site.ScopeOf(r).Jar, Cookie(member.ClassID), staffLife
	if member.Role == store.Learner {
		life = learnerLife
	}
	kept := life
	if jar.Framed {
		name, life, kept = framedCookie(member.ClassID), framedLife, 0
	}
	token, err := g.DB.AddMemberSession(r.Context(), member.ID, store.After(life))
	if err != nil {
		return err
	}
	jar.Set(w, name, token, kept)
	return nil
}

// SignInAccount starts a session of staff, in place of every one that the browser had.
func (g *Gate) SignInAccount(w http.ResponseWriter, r *http.Request, account store.Account) error {
	if err := g.SignOut(w, r); err != nil {
		return err
	}
	if err := g.DB.ForgetExpired(r.Context()); err != nil {
		return err
	}
	token, err := g.DB.AddAccountSession(r.Context(), account.ID, store.After(staffLife))
	if err == nil {
		site.ScopeOf(r).Jar.Set(w, staffCookie, token, staffLife)
	}
	return err
}

// SignOut ends every session that a browser has.
func (g *Gate) SignOut(w http.ResponseWriter, r *http.Request) error {
	return g.end(w, r, func(session) bool { return true })
}

// Members lists who a browser is in each class where it has a session of its own, and not an account's.
func (g *Gate) Members(r *http.Request) (members []store.Member, err error) {
	for _, s := range sessionsOf(r) {
		if s.class == "" {
			continue
		}
		m, err := ifFound(g.DB.MemberOfSession(r.Context(), s.class, s.token))
		if err != nil {
			return nil, err
		}
		if m != nil {
			members = append(members, *m)
		}
	}
	return members, nil
}

// session is what a cookie claims. Its class is "" if it is an account's.
type session struct{ cookie, class, token string }

// mostSessions bounds the queries that one request's cookies can cause.
const mostSessions = 50

func sessionsOf(r *http.Request) (sessions []session) {
	for _, cookie := range r.Cookies() {
		class, inClass := strings.CutPrefix(cookie.Name, classPrefix)
		if !inClass {
			class, inClass = strings.CutPrefix(cookie.Name, framedPrefix)
		}
		if inClass {
			sessions = append(sessions, session{cookie.Name, class, cookie.Value})
		} else if cookie.Name == staffCookie {
			sessions = append(sessions, session{cookie.Name, "", cookie.Value})
		}
	}
	return sessions[:min(len(sessions), mostSessions)]
}

func (g *Gate) end(w http.ResponseWriter, r *http.Request, which func(session) bool) error {
	for _, s := range sessionsOf(r) {
		if !which(s) {
			continue
		}
		person, err := ifFound(g.DB.EndSession(r.Context(), s.token))
		if err != nil {
			return err
		}
		if person != nil {
			g.DB.Publish(r.Context(), store.Event{Class: s.class, Kind: store.AccessChanged, Member: *person})
		}
		jar := site.ScopeOf(r).Jar
		jar.Framed = strings.HasPrefix(s.cookie, framedPrefix)
		jar.Clear(w, s.cookie)
	}
	return nil
}
