package accounts

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/warpglass/warpglass/server/internal/access"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// joinPage fills in a link's code but does not look it up, so that opening it is no guess.
func (a *Accounts) joinPage(w http.ResponseWriter, r *http.Request) error {
	access.MarkBrowser(w, r)
	return a.show(w, r, "join.html", nil)
}

// classOfCode reads a code however it is spaced, and in either letter case.
func (a *Accounts) classOfCode(r *http.Request, typed string) (store.Class, error) {
	code := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
	if code == "" {
		return store.Class{}, site.Invalid("The class code is missing.")
	}
	guesser := a.gate.GuesserOf(r)
	if err := guesser.Allowed(r.Context()); err != nil {
		return store.Class{}, err
	}
	class, err := a.db.ClassOfCode(r.Context(), code)
	if errors.Is(err, store.ErrNotFound) {
		err = guesser.Wrong(r.Context(), site.Invalid("No class has the code %.20q. Check it with your instructor.", typed))
	}
	return class, err
}

func isOpen(class store.Class) bool { return class.Joinable && class.ArchivedAt == 0 }

var errClosed = site.Refuse(http.StatusForbidden, "This class is closed to joining. If you are in it, use your personal link. If not, ask its instructor.")

func (a *Accounts) join(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	class, err := a.classOfCode(r, r.PostFormValue("code"))
	if err != nil {
		return err
	}
	name, err := site.Line(r, "name", "Your name", store.LongestName)
	if err != nil {
		return err
	}
	if !store.IsName(name) {
		return site.Invalid("Your name needs a letter or a digit in it.")
	}
	studentID, err := site.OptionalLine(r, "student_id", "The student id", store.LongestIdentifier)
	if err != nil {
		return err
	}
	if m, already, err := a.alreadyIn(r, class, name, studentID); err != nil {
		return err
	} else if already {
		return site.Redirect(w, r, site.ClassPath(class.ID, "me"), "You are already in this class, as "+m.Name+".")
	}
	switch {
	case !isOpen(class):
		return errClosed
	case class.CampusOnly:
		return site.Refuse(http.StatusForbidden, "This class is joined through your campus’s sign-in or its learning platform, and not by name.")
	}
	var member store.Member
	var link string
	err = a.db.ChangeRoster(ctx, class.ID, func(q store.Queries, roster store.Roster) (err error) {
		if member, err = entryFor(roster.Learners(), name, studentID); err != nil {
			return err
		}
		save := q.UpdateMember
		if member.ID == "" {
			if len(roster) >= store.MostMembers {
				return site.ErrFull
			}
			member.ID, member.ClassID, save = store.NewID(), class.ID, q.AddMember
		}
		member.JoinedAt = store.Now()
		if err := save(ctx, member); err != nil {
			return err
		}
		link, err = q.NewPersonalLink(ctx, member)
		return err
	})
	if _, refused := errors.AsType[*site.Refusal](err); refused && studentID != "" {
		return a.gate.GuesserOf(r).Wrong(ctx, err)
	} else if err != nil {
		return err
	}
	if err := a.gate.SignInMember(w, r, member); err != nil {
		return err
	}
	return site.RedirectWithLink(w, r, site.ClassPath(class.ID, "link"), link, "You have joined "+class.Name+" as "+member.Name+".")
}

// alreadyIn finds the asker in a class, unless the form is from the next person at a shared computer.
func (a *Accounts) alreadyIn(r *http.Request, class store.Class, name, studentID string) (store.Member, bool, error) {
	if account := site.ScopeOf(r).Account; account != nil {
		if m, err := a.db.MemberOfAccount(r.Context(), class.ID, account.ID); !errors.Is(err, store.ErrNotFound) {
			return m, err == nil, err
		}
	}
	members, err := a.gate.Members(r)
	here := store.Roster(members).Where(func(m store.Member) bool { return m.ClassID == class.ID })
	m, found := here.WithStudentID(studentID)
	if studentID == "" {
		m, found = here.Named(name).Only()
	}
	return m, found, err
}

const wayBack = "If that was you, open your personal link, or ask your instructor for a new one."

// entryFor gives the roster entry that a newcomer claims, or else a row that has no id yet. It never makes a second row for one person, if it can tell.
func entryFor(learners store.Roster, name, studentID string) (store.Member, error) {
	waiting := learners.Where(func(m store.Member) bool { return m.JoinedAt == 0 && m.DroppedAt == 0 })
	entry, found := learners.WithStudentID(studentID)
	if !found {
		entry, found = learners.WithEmail(studentID).Only()
	}
	if found {
		switch {
		case entry.DroppedAt != 0:
			return entry, errDropped
		case entry.JoinedAt != 0:
			return entry, site.Refuse(http.StatusConflict, "Somebody has already joined as %s. %s If not, tell your instructor.", studentID, wayBack)
		case !shareAName(entry.Name, name): // or one wrong digit would claim a classmate's entry
			return entry, site.Invalid("The roster has %s under another name. Check it, and give your name as your campus has it.", studentID)
		}
		return entry, nil
	}
	hasID := func(m store.Member) bool { return m.StudentID != "" }
	if studentID != "" && slices.ContainsFunc(waiting, hasID) {
		return entry, site.Invalid("The student id %s is not on the class’s roster. Check it, or leave it out if you are not on the roster yet.", studentID)
	}
	// Two people may share a name, if a student id tells them apart.
	namesakes := learners.Named(name).Where(func(m store.Member) bool { return studentID == "" || !hasID(m) })
	if len(namesakes) == 0 {
		return store.Member{Role: store.Learner, Name: name, StudentID: studentID}, nil
	}
	switch unclaimed := namesakes.Where(func(m store.Member) bool { return m.JoinedAt == 0 && m.DroppedAt == 0 }); {
	case slices.ContainsFunc(unclaimed, hasID):
		return entry, site.Invalid("That name is on the class’s roster. Give your student id too, to claim your place.")
	case len(unclaimed) > 0:
		entry = unclaimed[0]
		entry.StudentID = cmp.Or(entry.StudentID, studentID)
		return entry, nil
	case !slices.ContainsFunc(namesakes, func(m store.Member) bool { return m.DroppedAt == 0 }):
		return entry, errDropped
	}
	return entry, site.Refuse(http.StatusConflict, "Somebody has already joined as %s. %s If not, add an initial to tell you apart.", name, wayBack)
}

// shareAName is true if a word of either name is in the other, which may be written with no spaces.
func shareAName(a, b string) bool {
	a, b = store.NameKey(a), store.NameKey(b)
	isIn := func(name, other string) bool {
		return slices.ContainsFunc(strings.Fields(name), func(word string) bool { return len(word) > 1 && strings.Contains(other, word) })
	}
	return a == b || isIn(a, b) || isIn(b, a)
}

var errDropped = site.Refuse(http.StatusForbidden, "You are no longer in this class. Its instructor can take you back.")
