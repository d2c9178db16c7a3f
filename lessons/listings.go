package lessons

import (
	"io/fs"
	"sync"
)

// listings is a course's files, of which each folder is listed only once.
// Most of a lesson's files are optional, and each absent one is looked for under other spellings.
type listings struct {
	fs.FS
	// read has a []fs.DirEntry for each name. Loads that go on at once share the built-in course's.
	read sync.Map
}

func (l *listings) ReadDir(name string) ([]fs.DirEntry, error) {
	if entries, ok := l.read.Load(name); ok {
		return entries.([]fs.DirEntry), nil
	}
	entries, err := fs.ReadDir(l.FS, name)
	if err == nil {
		l.read.Store(name, entries)
	}
	return entries, err
}

// Stat spares fs.Stat from opening the file.
func (l *listings) Stat(name string) (fs.FileInfo, error) { return fs.Stat(l.FS, name) }
