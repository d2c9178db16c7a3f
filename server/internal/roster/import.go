package roster

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// The preview's form sends the file back, so the server keeps nothing between the two steps.
const (
	mostFileBytes    = 2 << 20
	mostPreviewBytes = 3 << 20
)

var carried = base64.RawURLEncoding

func (p pages) preview(w http.ResponseWriter, r *http.Request) error {
	upload, header, err := r.FormFile("file")
	if err != nil {
		return site.Invalid("Choose a file to import.")
	}
	defer upload.Close()
	file, err := io.ReadAll(upload)
	if err != nil {
		return err
	}
	read, err := readSheet(file)
	if err != nil {
		return err
	}
	roster, err := p.sorted(r)
	if err != nil {
		return err
	}
	return p.pages.Show(w, r, "import.html", struct {
		sheet
		plan
		Name, File string
	}{read, planImport(read.Entries, roster.Learners()), header.Filename, carried.EncodeToString(file)})
}

// applyImport plans again, as learners may have joined since the preview. It drops only those whom the form names.
func (p pages) applyImport(w http.ResponseWriter, r *http.Request) error {
	ctx, class := r.Context(), classOf(r).ID
	file, err := carried.DecodeString(r.PostFormValue("file"))
	if err != nil {
		return site.Unreadable(err)
	}
	read, err := readSheet(file)
	if err != nil {
		return err
	}
	drop := map[string]bool{}
	for _, id := range r.PostForm["drop"] {
		drop[id] = true
	}
	var notice string
	err = p.db.ChangeRoster(ctx, class, func(q store.Queries, roster store.Roster) error {
		planned := planImport(read.Entries, roster.Learners())
		if len(roster)+len(planned.Added) > store.MostMembers {
			return site.ErrFull
		}
		leaving := planned.Absent.Where(func(m store.Member) bool { return drop[m.ID] })
		notice = fmt.Sprintf("The roster is imported: %d added, %d updated, %d dropped.", len(planned.Added), len(planned.Changed), len(leaving))
		return save(r, q, planned, leaving)
	})
	if err != nil {
		return err
	}
	if len(drop) > 0 {
		p.db.Publish(ctx, store.Event{Class: class, Kind: store.AccessChanged})
	}
	return site.Redirect(w, r, listPath(r), notice)
}

func save(r *http.Request, q store.Queries, planned plan, leaving store.Roster) error {
	for _, m := range leaving {
		m.DroppedAt = store.Now()
		if err := q.UpdateMember(r.Context(), m); err != nil {
			return err
		}
	}
	for _, c := range planned.Changed {
		if err := q.UpdateMember(r.Context(), c.Now); err != nil {
			return err
		}
	}
	for _, m := range planned.Added {
		m.ID, m.ClassID = store.NewID(), classOf(r).ID
		if err := q.AddMember(r.Context(), m); err != nil {
			return err
		}
	}
	return nil
}
