package accounts

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/warpglass/warpglass/server/internal/access"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

const (
	setUpLife = 7 * 24 * time.Hour
	resetLife = 24 * time.Hour
)

// SetUpLink gives the path of a new link that makes the site's owner, or "" if there is one.
// Each replica prints its own, and the first to be used ends them all.
func SetUpLink(ctx context.Context, db *store.DB) (path string, err error) {
	err = db.Tx(ctx, func(q store.Queries) error {
		if _, err := q.Owner(ctx); !errors.Is(err, store.ErrNotFound) {
			return err
		}
		path, err = q.AddTicket(ctx, store.Ticket{Kind: store.SetUp, Role: store.Owner, ExpiresAt: store.After(setUpLife)})
		return err
	})
	return path, err
}

// ResetLink gives the path of a link that sets an account's password.
func ResetLink(ctx context.Context, db *store.DB, account store.Account) (string, error) {
	return db.AddTicket(ctx, store.Ticket{Kind: store.Reset, AccountID: &account.ID, ExpiresAt: store.After(resetLife)})
}

var waysOn = map[store.TicketKind]string{
	store.SetUp:        "If the site has an owner, sign in. If not, the command “warpglass owner” prints a new link.",
	store.Invitation:   "Ask whoever invited you for a new one.",
	store.Reset:        "Ask the site’s owner for a new one.",
	store.PersonalLink: "Make a new one on a device where you are signed in, or ask your instructor for one.",
}

func findTicket(ctx context.Context, q store.Queries, kind store.TicketKind, token string) (store.Ticket, error) {
	t, err := q.Ticket(ctx, kind, token)
	if errors.Is(err, store.ErrNotFound) {
		err = site.Refuse(http.StatusNotFound, "This link does not work: it is incomplete, used up or out of date. %s", waysOn[kind])
	}
	return t, err
}

// spendTicket does what a link is for, once.
func (a *Accounts) spendTicket(r *http.Request, kind store.TicketKind, work func(store.Queries, store.Ticket) error) error {
	return a.db.Tx(r.Context(), func(q store.Queries) error {
		t, err := findTicket(r.Context(), q, kind, chi.URLParam(r, "token"))
		if err != nil {
			return err
		}
		if err := q.SpendTicket(r.Context(), t.ID); err != nil {
			return err
		}
		return work(q, t)
	})
}

// welcomePage is that of the set-up link or an invitation.
func (a *Accounts) welcomePage(kind store.TicketKind) site.Handler {
	return func(w http.ResponseWriter, r *http.Request) (err error) {
		data := struct {
			store.Ticket
			Class store.Class
			Path  string
		}{Path: r.URL.Path[1:]}
		if data.Ticket, err = findTicket(r.Context(), a.db.Queries, kind, chi.URLParam(r, "token")); err == nil && data.ClassID != nil {
			data.Class, err = a.db.Class(r.Context(), *data.ClassID)
		}
		if err != nil {
			return err
		}
		return a.show(w, r, "welcome.html", data)
	}
}

// welcome gives what a link offers to the account that is signed in, or else to a new one.
func (a *Accounts) welcome(kind store.TicketKind) site.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		ctx, signedIn := r.Context(), site.ScopeOf(r).Account
		ticket, err := findTicket(ctx, a.db.Queries, kind, chi.URLParam(r, "token"))
		if err != nil {
			return err
		}
		var account store.Account
		if signedIn != nil {
			account = *signedIn
		} else if account, err = newAccount(r, ticket); err != nil {
			return err
		}
		err = a.spendTicket(r, kind, func(q store.Queries, t store.Ticket) error {
			if signedIn == nil {
				if added, err := q.AddAccount(ctx, account); err != nil {
					return err
				} else if !added {
					return site.Refuse(http.StatusConflict, "The user name %s is taken. If it is yours, sign in first. If not, choose another.", account.Login)
				}
			}
			switch {
			case kind == store.SetUp:
				return q.EndSetUp(ctx)
			case t.ClassID != nil:
				return q.AddStaff(ctx, *t.ClassID, account, t.Role)
			}
			return q.Promote(ctx, account.ID)
		})
		if err == nil {
			err = a.gate.SignInAccount(w, r, account)
		}
		if err != nil {
			return err
		}
		return site.Redirect(w, r, "classes", "Welcome, "+account.Name+".")
	}
}

func newAccount(r *http.Request, t store.Ticket) (account store.Account, err error) {
	account = store.Account{ID: store.NewID(), Rank: t.Role}
	if t.ClassID != nil {
		account.Rank = store.Assistant // only the owner says who may start classes
	}
	if account.Name, err = site.Line(r, "name", "Your name", store.LongestName); err != nil {
		return account, err
	}
	if account.Login, err = loginOf(r); err != nil {
		return account, err
	}
	account.PasswordHash, err = access.HashPassword(r.Context(), r.PostFormValue("password"))
	return account, err
}

func loginOf(r *http.Request) (string, error) {
	login, err := site.Line(r, "login", "The user name", store.LongestIdentifier)
	return strings.ToLower(login), err
}

func (a *Accounts) resetPage(w http.ResponseWriter, r *http.Request) error {
	t, err := findTicket(r.Context(), a.db.Queries, store.Reset, chi.URLParam(r, "token"))
	if err != nil {
		return err
	}
	account, err := a.db.Account(r.Context(), *t.AccountID)
	if err != nil {
		return err
	}
	return a.show(w, r, "reset.html", account)
}

func (a *Accounts) reset(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	if _, err := findTicket(ctx, a.db.Queries, store.Reset, chi.URLParam(r, "token")); err != nil {
		return err
	}
	hash, err := access.HashPassword(ctx, r.PostFormValue("password"))
	if err != nil {
		return err
	}
	var account store.Account
	err = a.spendTicket(r, store.Reset, func(q store.Queries, t store.Ticket) error {
		if account, err = q.Account(ctx, *t.AccountID); err != nil {
			return err
		}
		// Whoever had taken the account may have connected their own campus sign-in to it.
		if err := q.SetCampusID(ctx, account.ID, ""); err != nil {
			return err
		}
		return q.SetPassword(ctx, account.ID, hash)
	})
	if err != nil {
		return err
	}
	return a.afterNewPassword(w, r, account, "classes")
}

func (a *Accounts) afterNewPassword(w http.ResponseWriter, r *http.Request, account store.Account, page string) error {
	a.gate.AccountChanged(r.Context(), account.ID)
	if err := a.gate.SignInAccount(w, r, account); err != nil {
		return err
	}
	return site.Redirect(w, r, page, "Your password is changed, and your other devices are signed out.")
}
