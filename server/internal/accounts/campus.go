package accounts

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/warpglass/warpglass/server/internal/campus"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

func (a *Accounts) campusRoutes() []site.Route {
	if a.campus == nil {
		return nil
	}
	return []site.Route{
		site.Get("/campus", site.Anyone, site.Form(a.campusSignIn, a.signInPage)),
		site.Post("/campus", site.Anyone, site.Form(a.campusJoin, a.joinPage)),
		site.Post("/account/campus", site.Staff, site.Form(a.campusConnect, a.accountPage)),
		// The one GET that changes anything, and only for the browser that started the sign-in.
		site.Get("/"+campus.ReturnPath, site.Anyone, site.Form(a.campusReturn, a.signInPage)),
	}
}

// toCampus leaves by a page, as the content policy lets no form be redirected to another site.
func (a *Accounts) toCampus(w http.ResponseWriter, r *http.Request, errand url.Values) error {
	address, err := a.campus.Begin(w, r, errand)
	if err != nil {
		return err
	}
	if r.Method == http.MethodGet {
		http.Redirect(w, r, address, http.StatusSeeOther)
		return nil
	}
	w.Header().Set("Refresh", "0; url="+address)
	return a.show(w, r, "to-campus.html", address)
}

func (a *Accounts) campusSignIn(w http.ResponseWriter, r *http.Request) error {
	return a.toCampus(w, r, url.Values{"next": {r.FormValue("next")}})
}

func (a *Accounts) campusJoin(w http.ResponseWriter, r *http.Request) error {
	class, err := a.classOfCode(r, r.PostFormValue("code"))
	if err != nil {
		return err
	}
	return a.toCampus(w, r, url.Values{"code": {class.Code}})
}

func (a *Accounts) campusConnect(w http.ResponseWriter, r *http.Request) error {
	account := site.ScopeOf(r).Account
	if r.PostFormValue("connect") != "" {
		return a.toCampus(w, r, url.Values{"account": {account.ID}})
	}
	if err := a.db.SetCampusID(r.Context(), account.ID, ""); err != nil {
		return err
	}
	return site.Redirect(w, r, "account", "Only your password signs you in now.")
}

func (a *Accounts) campusReturn(w http.ResponseWriter, r *http.Request) error {
	person, errand, err := a.campus.Finish(w, r)
	switch {
	case err != nil:
		return err
	case errand.Has("account"):
		return a.connectAccount(w, r, person, errand.Get("account"))
	case errand.Has("code"):
		return a.joinAs(w, r, person, errand.Get("code"))
	}
	return a.signInAs(w, r, person, errand.Get("next"))
}

func campusID(person store.Outsider) string { return person.Issuer + " " + person.Subject }

func (a *Accounts) connectAccount(w http.ResponseWriter, r *http.Request, person store.Outsider, account string) error {
	if signedIn := site.ScopeOf(r).Account; signedIn == nil || signedIn.ID != account {
		return site.Refuse(http.StatusForbidden, "Sign in to your account, and connect it again.")
	}
	err := a.db.Tx(r.Context(), func(q store.Queries) error {
		switch other, err := q.AccountOfCampusID(r.Context(), campusID(person)); {
		case errors.Is(err, store.ErrNotFound):
			return q.SetCampusID(r.Context(), account, campusID(person))
		case err == nil && other.ID != account:
			return site.Refuse(http.StatusConflict, "That campus sign-in is already connected to the account %s.", other.Login)
		default:
			return err
		}
	})
	if err != nil {
		return err
	}
	return site.Redirect(w, r, "account", "You can now sign in with "+a.campus.Name+".")
}

// joinAs looks the code up again, as the browser has held it. While joining is closed, those on the roster still get in.
func (a *Accounts) joinAs(w http.ResponseWriter, r *http.Request, person store.Outsider, code string) error {
	class, err := a.classOfCode(r, code)
	if err != nil {
		return err
	}
	if class.ArchivedAt != 0 {
		return a.signInAs(w, r, person, "")
	}
	person.Known = !class.Joinable
	m, err := a.db.Meet(r.Context(), class.ID, person)
	switch {
	case errors.Is(err, store.ErrDropped):
		return errDropped
	case errors.Is(err, store.ErrStranger):
		return errClosed
	case errors.Is(err, store.ErrFull):
		return site.ErrFull
	case err != nil:
		return err
	}
	if err := a.gate.SignInMember(w, r, m); err != nil {
		return err
	}
	return site.Redirect(w, r, site.Home(m), "")
}

// signInAs signs a person in to their account, if they have connected one, and to each class that they have joined.
func (a *Accounts) signInAs(w http.ResponseWriter, r *http.Request, person store.Outsider, next string) error {
	members, err := a.db.MembersOfIdentity(r.Context(), person.Issuer, person.Subject)
	if err != nil {
		return err
	}
	home := "classes"
	switch account, missing := a.db.AccountOfCampusID(r.Context(), campusID(person)); {
	case missing == nil:
		err = a.gate.SignInAccount(w, r, account)
	case !errors.Is(missing, store.ErrNotFound):
		err = missing
	case len(members) == 0:
		err = site.Refuse(http.StatusForbidden, "You have not joined a class with %s yet: join with its code first. Staff connect it on their account’s page.", a.campus.Name)
	default:
		if len(members) == 1 {
			home = site.Home(members[0])
		}
		err = a.gate.SignOut(w, r)
	}
	if err != nil {
		return err
	}
	for _, m := range members {
		if err := a.gate.SignInMember(w, r, m); err != nil {
			return err
		}
	}
	return site.Redirect(w, r, nextPage(next, home), "")
}
