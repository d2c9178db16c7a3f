package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

var (
	// ErrDropped is why someone whom an instructor has dropped cannot come back by another way.
	ErrDropped = errors.New("dropped from the class")
	// ErrStranger is why Meet has made no row for an Outsider who had to be Known.
	ErrStranger = errors.New("not in the class")
	// ErrFull is why it has made none in a class that has MostMembers.
	ErrFull = errors.New("the class is full")
)

// Outsider is a person for whom a campus or a learning platform vouches.
type Outsider struct {
	Issuer, Subject string
	// StudentID and Email may be empty, and must not be the person's own to choose: rows are found by them.
	StudentID, Email string
	Name, Section    string
	Role             Role
	// Known admits only someone who is on the roster.
	Known bool
}

// Identity is who a member is to an issuer.
type Identity struct {
	Issuer   string `db:"issuer"    json:"issuer"`
	Subject  string `db:"subject"   json:"subject"`
	ClassID  string `db:"class_id"  json:"-"`
	MemberID string `db:"member_id" json:"-"`
}

// Identities lists all that are known of a member.
func (q Queries) Identities(ctx context.Context, member string) ([]Identity, error) {
	return all[Identity](ctx, q, `SELECT * FROM identities WHERE member_id = $1 ORDER BY issuer, subject`, member)
}

// MembersOfIdentity lists a person's rows, in every class that they are still in.
func (q Queries) MembersOfIdentity(ctx context.Context, issuer, subject string) ([]Member, error) {
	return all[Member](ctx, q, `SELECT members.* FROM identities JOIN members ON members.id = member_id
		WHERE issuer = $1 AND subject = $2 AND dropped_at = 0 ORDER BY joined_at`, issuer, subject)
}

// Meet finds an outsider's row in a class: by their identity, else their student id, else the email of an unclaimed entry.
// Failing those it makes one. The row takes the outsider's role, and any details that it lacks.
func (db *DB) Meet(ctx context.Context, class string, o Outsider) (m Member, err error) {
	if o.Role != Learner {
		o.StudentID = "" // an assistant may once have been a learner, but not in this class
	}
	var displaced bool
	err = db.ChangeRoster(ctx, class, func(q Queries, roster Roster) error {
		id, err := one[string](ctx, q, `SELECT member_id FROM identities WHERE issuer = $1 AND subject = $2 AND class_id = $3`, o.Issuer, o.Subject, class)
		if errors.Is(err, ErrNotFound) {
			m, displaced, err = q.firstMeeting(ctx, class, roster, o)
		} else {
			m, _ = roster.WithID(id)
		}
		if err != nil {
			return err
		}
		if m.DroppedAt != 0 {
			return ErrDropped
		}
		// A roster that was imported since they first came may hold their student id.
		switch other, held := roster.WithStudentID(o.StudentID); {
		case !held:
			m.StudentID = cmp.Or(m.StudentID, o.StudentID)
		case m.StudentID == "" && other.JoinedAt == 0 && other.DroppedAt == 0:
			if m, err = q.Merge(ctx, other, m); err != nil {
				return err
			}
		}
		if o.Role != Learner {
			m.StudentID = "" // or a roster that lists them could not be imported
		}
		m.Role, m.Email, m.Section, m.JoinedAt = o.Role, cmp.Or(m.Email, o.Email), cmp.Or(m.Section, o.Section), cmp.Or(m.JoinedAt, Now())
		return q.UpdateMember(ctx, m)
	})
	if err == nil && displaced {
		db.Publish(ctx, Event{Class: class, Kind: AccessChanged, Member: m.ID})
	}
	return m, err
}

// firstMeeting ties an identity to a row. Anyone could have typed its student id to join, so
// if nobody has been vouched for as that row before, those who hold it are displaced.
func (q Queries) firstMeeting(ctx context.Context, class string, roster Roster, o Outsider) (m Member, displaced bool, err error) {
	m, found := roster.WithStudentID(o.StudentID)
	if !found && o.Role == Learner {
		m, found = roster.Learners().WithEmail(o.Email).Where(func(m Member) bool {
			return m.JoinedAt == 0 && (m.StudentID == "" || o.StudentID == "")
		}).Only()
	}
	var before []Identity
	if found {
		if before, err = q.Identities(ctx, m.ID); err != nil {
			return m, false, err
		}
	}
	switch {
	// To one issuer, two subjects are two people, even if one has given the other's student id.
	case found && !slices.ContainsFunc(before, func(i Identity) bool { return i.Issuer == o.Issuer }):
		if displaced = len(before) == 0 && m.JoinedAt != 0; displaced {
			err = q.ShutOut(ctx, m.ID)
		}
	case o.Known:
		err = ErrStranger
	case len(roster) >= MostMembers:
		err = ErrFull
	default:
		m = Member{ID: NewID(), ClassID: class, Role: o.Role, Name: cmp.Or(o.Name, o.Email, o.StudentID, "Unnamed "+string(o.Role))}
		err = q.AddMember(ctx, m)
	}
	if err != nil {
		return m, false, err
	}
	return m, displaced, q.exec(ctx, `INSERT INTO identities (issuer, subject, class_id, member_id) VALUES ($1, $2, $3, $4)`, o.Issuer, o.Subject, class, m.ID)
}
