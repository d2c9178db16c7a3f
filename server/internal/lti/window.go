package lti

import (
	"errors"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// A frame's cookies are partitioned, so a window that it opens has no session. The frame asks for a pass, and posts
// it from the new window. No other site can make that post, so nobody can be led into another's session by it.

const passLife = time.Minute

func (t *Tool) givePass(w http.ResponseWriter, r *http.Request) error {
	scope := site.ScopeOf(r)
	if !scope.Jar.Framed {
		return site.Refuse(http.StatusConflict, "Only a session in an LMS’s frame can be taken to a new window.")
	}
	pass, err := t.DB.AddMemberSession(r.Context(), scope.Member.ID, store.After(passLife))
	if err != nil {
		return err
	}
	return site.JSON(w, http.StatusOK, map[string]string{"pass": pass})
}

func (t *Tool) takePass(w http.ResponseWriter, r *http.Request) error {
	class, pass := site.ScopeOf(r).Class.ID, r.PostFormValue("pass")
	page, err := url.Parse(r.PostFormValue("page"))
	if err != nil {
		return store.ErrNotFound
	}
	// Without a pass, the page says what it needs.
	member, err := t.DB.MemberOfSession(r.Context(), class, pass)
	if err == nil {
		_, err = t.DB.EndSession(r.Context(), pass)
	}
	if err == nil {
		site.ScopeOf(r).Jar.Framed = false
		err = t.signIn(w, r, member)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	inClass := url.URL{Path: path.Clean("/" + page.Path), RawQuery: page.RawQuery}
	return site.Redirect(w, r, site.ClassPath(class, inClass.RequestURI()[1:]), "")
}
