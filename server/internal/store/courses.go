package store

import "context"

// UploadState says how far an upload has got.
type UploadState string

// The states.
const (
	UploadChecking UploadState = "checking"
	UploadRefused  UploadState = "refused"
	UploadAccepted UploadState = "accepted"
)

// Upload is one version of a class's own course.
type Upload struct {
	ID       string      `db:"id"`
	ClassID  string      `db:"class_id"`
	FileName string      `db:"file_name"`
	Zip      []byte      `db:"zip"`
	State    UploadState `db:"state"`
	Mistakes []byte      `db:"mistakes"`
	// Weight is the bytes of memory that it takes once loaded.
	Weight     int64 `db:"weight"`
	UploadedAt Time  `db:"uploaded_at"`
}

// AddUpload stores a course to be checked, in place of any other that the class does not serve.
func (db *DB) AddUpload(ctx context.Context, u Upload) error {
	return db.Tx(ctx, func(q Queries) error {
		class, err := q.Class(ctx, u.ClassID)
		if err == nil {
			err = q.exec(ctx, `DELETE FROM courses WHERE class_id = $1 AND id <> $2`, class.ID, class.CourseID)
		}
		if err != nil {
			return err
		}
		return q.exec(ctx, `INSERT INTO courses (id, class_id, file_name, zip, state, mistakes, weight, uploaded_at)
			VALUES ($1, $2, $3, $4, 'checking', '', 0, $5)`, u.ID, u.ClassID, u.FileName, u.Zip, u.UploadedAt)
	})
}

// RefuseUpload says why a course will not be served, and drops its files.
func (q Queries) RefuseUpload(ctx context.Context, id, mistakes string) error {
	return q.exec(ctx, `UPDATE courses SET state = 'refused', mistakes = $2, zip = '' WHERE id = $1`, id, []byte(mistakes))
}

// AcceptUpload has a class serve a course. It gives ErrNotFound if a later upload has taken its place.
func (db *DB) AcceptUpload(ctx context.Context, class, id string, weight int64) error {
	return db.Tx(ctx, func(q Queries) error {
		if err := q.change(ctx, `UPDATE courses SET state = 'accepted', weight = $2 WHERE id = $1`, id, weight); err != nil {
			return err
		}
		return q.serveCourse(ctx, class, id)
	})
}

// DropUploads has a class serve the host's course again.
func (db *DB) DropUploads(ctx context.Context, class string) error {
	return db.Tx(ctx, func(q Queries) error {
		if err := q.Publicise(ctx, class, false); err != nil {
			return err
		}
		return q.serveCourse(ctx, class, "")
	})
}

func (q Queries) serveCourse(ctx context.Context, class, id string) error {
	if err := q.exec(ctx, `UPDATE classes SET course_id = $2 WHERE id = $1`, class, id); err != nil {
		return err
	}
	return q.exec(ctx, `DELETE FROM courses WHERE class_id = $1 AND id <> $2`, class, id)
}

// Publicise opens a class's own course to visitors, or closes it.
func (q Queries) Publicise(ctx context.Context, class string, published bool) error {
	return q.exec(ctx, `UPDATE classes SET published = $2 WHERE id = $1 AND course_id <> ''`, class, published)
}

// Upload finds one of a class's uploads, with its files.
func (q Queries) Upload(ctx context.Context, class, id string) (Upload, error) {
	return one[Upload](ctx, q, `SELECT * FROM courses WHERE class_id = $1 AND id = $2`, class, id)
}

// Uploads lists a class's uploads, without their files.
func (q Queries) Uploads(ctx context.Context, class string) ([]Upload, error) {
	return all[Upload](ctx, q, `SELECT id, class_id, file_name, state, mistakes, weight, uploaded_at FROM courses WHERE class_id = $1`, class)
}

// copyUpload has a class serve the course that another serves.
func (q Queries) copyUpload(ctx context.Context, from Class, to string) error {
	if from.CourseID == "" {
		return nil
	}
	id := NewID()
	if err := q.exec(ctx, `INSERT INTO courses (id, class_id, file_name, zip, state, mistakes, weight, uploaded_at)
		SELECT CAST($1 AS TEXT), CAST($2 AS TEXT), file_name, zip, state, mistakes, weight, uploaded_at FROM courses WHERE id = $3`, id, to, from.CourseID); err != nil {
		return err
	}
	return q.serveCourse(ctx, to, id)
}
