package lti

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/warpglass/warpglass/server/internal/access"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

const (
	loginLife = 10 * time.Minute
	// browserCookie starts the name of a cookie whose secret ties a login to the browser that began it. The rest
	// of the name is random, so that frames which log in together do not overwrite each other's.
	browserCookie = "wg-launch-"
	// probed marks a login that has been sent round again to see whether a cookie stays.
	probed = "probed"
)

// login takes a platform's request to begin a launch, and sends the browser back to it for an ID token.
func (t *Tool) login(w http.ResponseWriter, r *http.Request, p platform) error {
	if err := checkLogin(r, p); err != nil {
		return err
	}
	secrets := browserSecrets(r)
	if len(secrets) == 0 {
		return t.findCookies(w, r, p)
	}
	if !t.logins.allow(access.AddressOf(r), time.Now()) {
		return site.Refuse(http.StatusTooManyRequests, "Too many launches have come from your network. Open the link again in a moment.")
	}
	state, nonce := store.NewToken(), store.NewToken()
	err := t.DB.AddLogin(r.Context(), store.Login{
		StateHash: store.Hash(state), PlatformID: p.ID, Nonce: nonce, BrowserHash: store.Hash(secrets[0]), ExpiresAt: store.After(loginLife),
	})
	if err != nil {
		return err
	}
	to, err := url.Parse(p.AuthURL)
	if err != nil {
		return err
	}
	query := to.Query()
	for name, value := range map[string]string{
		"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none", "client_id": p.ClientID,
		"redirect_uri": t.Site.Address(r, p.path("launch")), "state": state, "nonce": nonce, "login_hint": r.Form.Get("login_hint"),
	} {
		query.Set(name, value)
	}
	if hint, ok := r.Form["lti_message_hint"]; ok {
		query["lti_message_hint"] = hint
	}
	to.RawQuery = query.Encode()
	http.Redirect(w, r, to.String(), http.StatusSeeOther)
	return nil
}

func checkLogin(r *http.Request, p platform) error {
	const advice = " The instructor who registered it can mend that on the class’s LMS page."
	issuer, client, origin := r.Form.Get("iss"), r.Form.Get("client_id"), r.Header.Get("Origin")
	switch {
	case issuer == "" || r.Form.Get("login_hint") == "" || r.Form.Get("target_link_uri") == "":
		return site.Refuse(http.StatusBadRequest, "This is not a whole LTI login: it needs iss, login_hint and target_link_uri. Open Warpglass from a link in your course.")
	case issuer != p.Issuer:
		return site.Refuse(http.StatusBadRequest, "This login’s issuer is %.200q, and the registration has %q."+advice, issuer, p.Issuer)
	case client != "" && client != p.ClientID:
		return site.Refuse(http.StatusBadRequest, "This login’s client ID is %.200q, and the registration has another."+advice, client)
	// Otherwise the browser would only show an empty frame at the end.
	case inFrame(r) && origin != "" && origin != "null" && origin != originOf(p.AuthURL) && !slices.Contains(p.origins(), origin):
		return site.Refuse(http.StatusBadRequest, "This page is at %.200s, which is not among the registration’s addresses."+advice, origin)
	}
	return nil
}

// findCookies gives the browser a secret, and has it log in again. One that comes back without it is offered a window of its own.
func (t *Tool) findCookies(w http.ResponseWriter, r *http.Request, p platform) error {
	login := url.Values{}
	for _, name := range []string{"iss", "client_id", "login_hint", "lti_message_hint", "target_link_uri"} {
		if values, ok := r.Form[name]; ok {
			login[name] = values[:1]
		}
	}
	switch {
	case !r.Form.Has(probed):
		// Even in a window of its own, it has to come with the platform's cross-site POST.
		jar := site.ScopeOf(r).Jar
		jar.Framed = true
		jar.Set(w, browserCookie+store.NewID(), store.NewToken(), 0)
		login.Set(probed, "yes")
		return site.Redirect(w, r, p.path("login")+"?"+login.Encode(), "")
	case inFrame(r):
		return t.showInLaunch(w, r, p, "window.html", login)
	}
	return site.Refuse(http.StatusBadRequest, "This browser does not keep this site’s cookies, which signing in needs. Allow them, and open the link again.")
}

func browserSecrets(r *http.Request) (secrets []string) {
	for _, cookie := range r.Cookies() {
		if strings.HasPrefix(cookie.Name, browserCookie) && cookie.Value != "" {
			secrets = append(secrets, cookie.Value)
		}
	}
	return secrets
}

// endLogin spends the login that a launch answers, and gives its nonce.
func (t *Tool) endLogin(r *http.Request, p platform) (nonce string, err error) {
	login, err := t.DB.SpendLogin(r.Context(), p.ID, r.PostFormValue("state"))
	if errors.Is(err, store.ErrNotFound) {
		return "", unproven("it has been used already, or took too long. Open the link in %s again", p.Product())
	} else if err != nil {
		return "", err
	}
	if !slices.ContainsFunc(browserSecrets(r), func(secret string) bool { return store.Hash(secret) == login.BrowserHash }) {
		return "", unproven("it was begun in another browser. Open the link in %s again", p.Product())
	}
	return login.Nonce, nil
}
