// Package roster is the list of who is in a class, and all that its instructors can
// do to it: import it, correct it, invite staff, and say who may join. One person is one row.
package roster

import (
	"embed"
	"html/template"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/warpglass/warpglass/server/internal/access"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

//go:embed templates
var templateFiles embed.FS

var templates = &site.Templates{Files: templateFiles, Script: "office", Style: "roster.css", Funcs: template.FuncMap{
	"concat": slices.Concat[store.Roster], "join": strings.Join, "pair": func(was, now string) []string { return []string{was, now} },
}}

type pages struct {
	db    *store.DB
	site  *site.Site
	pages site.Pages
}

// Routes are all that the package answers.
func Routes(gate *access.Gate) []site.Route {
	p := pages{gate.DB, gate.Site, gate.Site.Pages(templates)}
	const list, row = site.InClass + "/roster", site.InClass + "/roster/{member}"
	// The means of shutting someone out work in an archived class too, whose members can still read it.
	return []site.Route{
		site.Get(list, site.Assistant, p.listPage),
		site.Post(list, site.Instructor, site.Form(p.add, p.listPage)),
		site.Post(list+"/import", site.Instructor, site.Form(p.preview, p.listPage)).UpTo(mostFileBytes),
		site.Post(list+"/import/apply", site.Instructor, site.Form(p.applyImport, p.listPage)).UpTo(mostPreviewBytes),
		site.Post(list+"/joining", site.Instructor, p.setJoining),
		site.Post(list+"/code", site.Instructor, p.changeCode),
		site.Post(list+"/invitations", site.Instructor, site.Form(p.invite, p.listPage)),
		site.Post(list+"/invitations/{invitation}/withdraw", site.Instructor, p.withdraw).EvenArchived(),
		site.Get(row, site.Instructor, p.learnerPage),
		site.Post(row, site.Instructor, site.Form(p.edit, p.learnerPage)),
		site.Post(row+"/link", site.Instructor, p.resetLink).EvenArchived(),
		site.Post(row+"/undo", site.Instructor, p.undoClaim),
		site.Post(row+"/merge", site.Instructor, site.Form(p.merge, p.learnerPage)),
		site.Post(row+"/drop", site.Instructor, p.drop).EvenArchived(),
		site.Post(row+"/restore", site.Instructor, p.restore).EvenArchived(),
	}
}

func classOf(r *http.Request) *store.Class { return site.ScopeOf(r).Class }

func listPath(r *http.Request) string { return site.ClassPath(classOf(r).ID, "roster") }

// sorted reads the roster in the order of names.
func (p pages) sorted(r *http.Request) (store.Roster, error) {
	roster, err := p.db.Roster(r.Context(), classOf(r).ID)
	roster.Sort()
	return roster, err
}

func present(m store.Member) bool { return m.DroppedAt == 0 }

func (p pages) listPage(w http.ResponseWriter, r *http.Request) error {
	roster, err := p.sorted(r)
	if err != nil {
		return err
	}
	learners := roster.Learners()
	data := struct {
		Learners, Dropped, Joined, Waiting, Staff store.Roster
		Sections                                  []string
		Invitations                               []store.Ticket
		JoinPage, Link                            string
		OnlyHere                                  bool
	}{
		Learners: learners.Where(present),
		Dropped:  learners.Where(func(m store.Member) bool { return !present(m) }),
		Joined:   learners.Where(func(m store.Member) bool { return present(m) && m.JoinedAt != 0 }),
		Waiting:  learners.Where(func(m store.Member) bool { return present(m) && m.JoinedAt == 0 }),
		// Whoever came from a learning platform cannot be invited again, so stays in the list to be taken back.
		Staff:    roster.Where(func(m store.Member) bool { return m.Role != store.Learner && (present(m) || m.AccountID == nil) }),
		JoinPage: p.site.Address(r, "join"), Link: p.site.TakeLink(w, r),
	}
	data.OnlyHere = isLoopback(data.JoinPage)
	for _, m := range learners {
		if m.Section != "" {
			data.Sections = append(data.Sections, m.Section)
		}
	}
	slices.Sort(data.Sections)
	data.Sections = slices.Compact(data.Sections)
	if data.Invitations, err = p.db.Invitations(r.Context(), classOf(r).ID); err != nil {
		return err
	}
	return p.pages.Show(w, r, "roster.html", data)
}

// isLoopback is true of an address that leads each computer to itself.
func isLoopback(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}

func (p pages) setJoining(w http.ResponseWriter, r *http.Request) error {
	choice := r.PostFormValue("joining")
	notice, known := map[string]string{
		"open":   "Anyone with the code can join.",
		"campus": "Only those with a campus sign-in can join.",
		"closed": "Joining is closed. Those who have joined stay, and personal links still work.",
	}[choice]
	if !known {
		return site.Invalid("Joining is open, campus or closed, and not %.20q.", choice)
	}
	if err := p.db.SetJoining(r.Context(), classOf(r).ID, choice != "closed", choice == "campus"); err != nil {
		return err
	}
	return site.Redirect(w, r, listPath(r), notice)
}

func (p pages) changeCode(w http.ResponseWriter, r *http.Request) error {
	if err := p.db.Tx(r.Context(), func(q store.Queries) error { return q.ChangeCode(r.Context(), classOf(r).ID) }); err != nil {
		return err
	}
	return site.Redirect(w, r, listPath(r), "The class has a new code. The old one no longer works.")
}

func (p pages) invite(w http.ResponseWriter, r *http.Request) error {
	note, err := site.Line(r, "note", "The name of whom you invite", store.LongestName)
	if err != nil {
		return err
	}
	role := store.Role(r.PostFormValue("role"))
	if role != store.Assistant && role != store.Instructor {
		return site.Invalid("An invitation is for an assistant or an instructor.")
	}
	link, err := p.db.AddTicket(r.Context(), store.Ticket{
		Kind: store.Invitation, ClassID: &classOf(r).ID, MemberID: &site.ScopeOf(r).Member.ID,
		Role: role, Note: note, ExpiresAt: store.After(store.InvitationLife),
	})
	if err != nil {
		return err
	}
	return site.RedirectWithLink(w, r, listPath(r), link, "Send this link to "+note+". It works once, within 14 days.")
}

func (p pages) withdraw(w http.ResponseWriter, r *http.Request) error {
	if err := p.db.WithdrawInvitation(r.Context(), classOf(r).ID, chi.URLParam(r, "invitation")); err != nil {
		return err
	}
	return site.Redirect(w, r, listPath(r), "The invitation is withdrawn.")
}
