package roster

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

const longestSection = 200

func rowPath(m store.Member) string { return site.ClassPath(m.ClassID, "roster/"+m.ID) }

func (p pages) learnerPage(w http.ResponseWriter, r *http.Request) error {
	roster, err := p.sorted(r)
	if err != nil {
		return err
	}
	m, found := roster.Learners().WithID(chi.URLParam(r, "member"))
	if !found {
		return store.ErrNotFound
	}
	identities, err := p.db.Identities(r.Context(), m.ID)
	if err != nil {
		return err
	}
	return p.pages.Show(w, r, "learner.html", struct {
		store.Member
		Others     store.Roster
		Identities []store.Identity
		Link       string
	}{m, roster.Learners().Where(func(other store.Member) bool { return other.ID != m.ID && present(other) }), identities, p.site.TakeLink(w, r)})
}

// change does work on the member whom a route names, and then has their open pages check that they may stay.
func (p pages) change(r *http.Request, work func(q store.Queries, roster store.Roster, m *store.Member) error) (m store.Member, err error) {
	class, id := classOf(r).ID, chi.URLParam(r, "member")
	err = p.db.ChangeRoster(r.Context(), class, func(q store.Queries, roster store.Roster) error {
		var found bool
		if m, found = roster.WithID(id); !found {
			return store.ErrNotFound
		}
		return work(q, roster, &m)
	})
	if err == nil {
		p.db.Publish(r.Context(), store.Event{Class: class, Kind: store.AccessChanged, Member: id})
	}
	return m, err
}

// changeLearner finds no member of staff: a personal link to one would hand over their role.
func (p pages) changeLearner(r *http.Request, work func(q store.Queries, roster store.Roster, m *store.Member) error) (store.Member, error) {
	return p.change(r, func(q store.Queries, roster store.Roster, m *store.Member) error {
		if m.Role != store.Learner {
			return store.ErrNotFound
		}
		return work(q, roster, m)
	})
}

// readDetails fills in a row from a form.
func readDetails(r *http.Request, roster store.Roster, m *store.Member) (err error) {
	if m.Name, err = site.Line(r, "name", "The name", store.LongestName); err != nil {
		return err
	}
	if m.StudentID, err = site.OptionalLine(r, "student_id", "The student id", store.LongestIdentifier); err != nil {
		return err
	}
	if m.Email, err = site.OptionalLine(r, "email", "The email address", store.LongestIdentifier); err != nil {
		return err
	}
	if m.Section, err = site.OptionalLine(r, "section", "The section", longestSection); err != nil {
		return err
	}
	if other, held := roster.WithStudentID(m.StudentID); held && other.ID != m.ID {
		return site.Refuse(http.StatusConflict, "%s already has the student id %s. If they are one person, merge their rows.", other.Name, other.StudentID)
	}
	return nil
}

func (p pages) add(w http.ResponseWriter, r *http.Request) error {
	m := store.Member{ID: store.NewID(), ClassID: classOf(r).ID, Role: store.Learner}
	err := p.db.ChangeRoster(r.Context(), m.ClassID, func(q store.Queries, roster store.Roster) error {
		if len(roster) >= store.MostMembers {
			return site.ErrFull
		}
		if err := readDetails(r, roster, &m); err != nil {
			return err
		}
		return q.AddMember(r.Context(), m)
	})
	if err != nil {
		return err
	}
	return site.Redirect(w, r, listPath(r), m.Name+" is on the roster.")
}

func (p pages) edit(w http.ResponseWriter, r *http.Request) error {
	m, err := p.changeLearner(r, func(q store.Queries, roster store.Roster, m *store.Member) error {
		if err := readDetails(r, roster, m); err != nil {
			return err
		}
		return q.UpdateMember(r.Context(), *m)
	})
	if err != nil {
		return err
	}
	return site.Redirect(w, r, rowPath(m), "The details are saved.")
}

func (p pages) resetLink(w http.ResponseWriter, r *http.Request) error {
	var link string
	m, err := p.changeLearner(r, func(q store.Queries, _ store.Roster, m *store.Member) (err error) {
		if err = q.ShutOut(r.Context(), m.ID); err == nil {
			link, err = q.NewPersonalLink(r.Context(), *m)
		}
		return err
	})
	if err != nil {
		return err
	}
	return site.RedirectWithLink(w, r, rowPath(m), link, "Send this link to "+m.Name+" alone. Their old link and sessions no longer work.")
}

func (p pages) undoClaim(w http.ResponseWriter, r *http.Request) error {
	m, err := p.changeLearner(r, func(q store.Queries, _ store.Roster, m *store.Member) (err error) {
		if m.JoinedAt == 0 || !present(*m) {
			return site.Refuse(http.StatusConflict, "Nobody holds this entry.")
		}
		*m, err = q.UndoClaim(r.Context(), *m)
		return err
	})
	if err != nil {
		return err
	}
	return site.Redirect(w, r, listPath(r), m.Name+" can be claimed again. The work done under that name is in a dropped row, which you can merge into its author’s.")
}

func (p pages) merge(w http.ResponseWriter, r *http.Request) error {
	var kept store.Member
	from, err := p.changeLearner(r, func(q store.Queries, roster store.Roster, m *store.Member) (err error) {
		into, found := roster.Learners().Where(present).WithID(r.PostFormValue("into"))
		if !found || into.ID == m.ID {
			return site.Invalid("Choose another learner of this class to merge into.")
		}
		kept, err = q.Merge(r.Context(), *m, into)
		return err
	})
	if err != nil {
		return err
	}
	return site.Redirect(w, r, rowPath(kept), "The work of "+from.Name+" is now in this row.")
}

func (p pages) drop(w http.ResponseWriter, r *http.Request) error {
	m, err := p.change(r, func(q store.Queries, roster store.Roster, m *store.Member) error {
		if m.ID == site.ScopeOf(r).Member.ID { // so a class always has an instructor
			return site.Refuse(http.StatusConflict, "You cannot remove yourself. Another instructor of the class can.")
		}
		// One who comes from a learning platform loses their way in when the platform is disconnected.
		if last, only := roster.Where(func(m store.Member) bool { return present(m) && m.Role == store.Instructor && m.AccountID != nil }).Only(); only && last.ID == m.ID {
			return site.Refuse(http.StatusConflict, "%s is the class’s only instructor with an account here, so must stay.", m.Name)
		}
		if m.Role != store.Learner { // their invitations go with them
			if err := q.ShutOut(r.Context(), m.ID); err != nil {
				return err
			}
		}
		m.DroppedAt = store.Now()
		return q.UpdateMember(r.Context(), *m)
	})
	if err != nil {
		return err
	}
	return site.Redirect(w, r, listPath(r), m.Name+" is out of the class. Their work is kept.")
}

func (p pages) restore(w http.ResponseWriter, r *http.Request) error {
	m, err := p.change(r, func(q store.Queries, _ store.Roster, m *store.Member) error {
		m.DroppedAt = 0
		return q.UpdateMember(r.Context(), *m)
	})
	if err != nil {
		return err
	}
	return site.Redirect(w, r, listPath(r), m.Name+" is back in the class.")
}
