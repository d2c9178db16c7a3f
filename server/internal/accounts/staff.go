package accounts

import (
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/warpglass/warpglass/server/internal/access"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

func (a *Accounts) accountPage(w http.ResponseWriter, r *http.Request) error {
	access.MarkBrowser(w, r)
	return a.show(w, r, "account.html", nil)
}

func (a *Accounts) rename(w http.ResponseWriter, r *http.Request) error {
	name, err := site.Line(r, "name", "Your name", store.LongestName)
	if err != nil {
		return err
	}
	err = a.db.Tx(r.Context(), func(q store.Queries) error { return q.RenameAccount(r.Context(), site.ScopeOf(r).Account.ID, name) })
	if err != nil {
		return err
	}
	return site.Redirect(w, r, "account", "Your name is saved.")
}

func (a *Accounts) changePassword(w http.ResponseWriter, r *http.Request) error {
	account, err := a.gate.CheckPassword(r, site.ScopeOf(r).Account.Login, r.PostFormValue("current"))
	if refusal, ok := errors.AsType[*site.Refusal](err); ok && refusal.Status == http.StatusUnauthorized {
		return site.Invalid("The current password is wrong.")
	} else if err != nil {
		return err
	}
	hash, err := access.HashPassword(r.Context(), r.PostFormValue("password"))
	if err != nil {
		return err
	}
	if err := a.db.Tx(r.Context(), func(q store.Queries) error { return q.SetPassword(r.Context(), account.ID, hash) }); err != nil {
		return err
	}
	return a.afterNewPassword(w, r, account, "account")
}

// staffPage is the owner's list of every account.
func (a *Accounts) staffPage(w http.ResponseWriter, r *http.Request) (err error) {
	data := struct {
		Accounts    []store.Account
		Invitations []store.Ticket
		Link        string
	}{Link: a.site.TakeLink(w, r)}
	if data.Accounts, err = a.db.Accounts(r.Context()); err != nil {
		return err
	}
	if data.Invitations, err = a.db.Invitations(r.Context(), ""); err != nil {
		return err
	}
	return a.show(w, r, "staff.html", data)
}

func (a *Accounts) inviteInstructor(w http.ResponseWriter, r *http.Request) error {
	note, err := site.Line(r, "note", "The name of whom you invite", store.LongestName)
	if err != nil {
		return err
	}
	link, err := a.db.AddTicket(r.Context(), store.Ticket{
		Kind: store.Invitation, Role: store.Instructor, Note: note, ExpiresAt: store.After(store.InvitationLife),
	})
	if err != nil {
		return err
	}
	return site.RedirectWithLink(w, r, "staff", link, "Send this link to "+note+". It works once, within 14 days.")
}

func (a *Accounts) withdrawInvitation(w http.ResponseWriter, r *http.Request) error {
	if err := a.db.WithdrawInvitation(r.Context(), "", chi.URLParam(r, "invitation")); err != nil {
		return err
	}
	return site.Redirect(w, r, "staff", "The invitation is withdrawn.")
}

// otherAccount is the one that a route names. The owner's own password changes only with the current one, or at the server.
func (a *Accounts) otherAccount(r *http.Request) (store.Account, error) {
	account, err := a.db.Account(r.Context(), chi.URLParam(r, "account"))
	if err == nil && account.Rank == store.Owner {
		err = site.Refuse(http.StatusConflict, "That is your own account.")
	}
	return account, err
}

func (a *Accounts) resetLink(w http.ResponseWriter, r *http.Request) error {
	account, err := a.otherAccount(r)
	if err != nil {
		return err
	}
	link, err := ResetLink(r.Context(), a.db, account)
	if err != nil {
		return err
	}
	return site.RedirectWithLink(w, r, "staff", link, "Send this link to "+account.Name+". It sets a new password once, within a day.")
}

func (a *Accounts) removeAccount(w http.ResponseWriter, r *http.Request) error {
	account, err := a.otherAccount(r)
	if err != nil {
		return err
	}
	err = a.db.Tx(r.Context(), func(q store.Queries) error { return q.RemoveAccount(r.Context(), account.ID, *site.ScopeOf(r).Account) })
	if err != nil {
		return err
	}
	a.gate.AccountChanged(r.Context(), account.ID)
	return site.Redirect(w, r, "staff", account.Name+" is removed. Any class that had no other instructor is now yours.")
}
