package lessons

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/warpglass/warpglass/internal/plaintext"
)

const (
	// maxTextBytes is low because some markdown takes quadratic time.
	maxTextBytes = 64 << 10
	// maxDataBytes bounds an image or a data file.
	maxDataBytes = 2 << 20
	// maxReadBytes bounds all that one lesson or recipe reads, as each use of a file is a copy.
	maxReadBytes = 64 << 20
)

// FileError is a mistake in one of a course's files.
type FileError struct {
	// File is the path from the course's folder.
	File string
	// Line is 0 if the mistake concerns the whole file.
	Line int
	Err  error
}

// Place is the file, and the line if there is one.
func (e *FileError) Place() string {
	if e.Line == 0 {
		return e.File
	}
	return fmt.Sprintf("%s:%d", e.File, e.Line)
}

func (e *FileError) Error() string { return fmt.Sprintf("%s: %v", e.Place(), e.Err) }

func (e *FileError) Unwrap() error { return e.Err }

// folder is one of a course's.
type folder struct {
	files fs.FS
	name  string
	// used, if set, counts the bytes that one page has read.
	used *int
}

func (f folder) errorf(file string, line int, format string, args ...any) error {
	return &FileError{File: path.Join(f.name, file), Line: line, Err: fmt.Errorf(format, args...)}
}

// slashed is a path as an author on any system may write it.
func slashed(file string) string { return path.Clean(strings.ReplaceAll(file, `\`, "/")) }

// has is also true of a file that is misnamed, so that it is reported and not passed over.
func (f folder) has(file string) bool {
	_, err := fs.Stat(f.files, path.Join(f.name, slashed(file)))
	return err == nil || f.misnamed(file) != ""
}

// misnamed finds a file in another letter case, as .yml for .yaml, or with the .txt that Notepad adds.
func (f folder) misnamed(file string) string {
	name := strings.ToLower(path.Base(slashed(file)))
	beside, _ := fs.ReadDir(f.files, path.Join(f.name, path.Dir(slashed(file)))) // with no folder, there is no such file
	for _, other := range beside {
		found := strings.ToLower(other.Name())
		if found == name || found == strings.Replace(name, ".yaml", ".yml", 1) || found == name+".txt" && path.Ext(name) != "" {
			return other.Name()
		}
	}
	return ""
}

func (f folder) missing(file string) error {
	if other := f.misnamed(file); other != "" {
		return f.errorf(file, 0, "the file is missing, but there is %s: rename that to %s", other, path.Base(slashed(file)))
	}
	return f.errorf(file, 0, "the file is missing")
}

func (f folder) readBytes(file string, limit int) ([]byte, error) {
	opened, err := f.files.Open(path.Join(f.name, slashed(file)))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return nil, f.missing(file)
	} else if err != nil {
		return nil, f.errorf(file, 0, "%w", err)
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, int64(limit)+1))
	switch {
	case err != nil:
		return nil, f.errorf(file, 0, "%w", err)
	case len(data) > limit:
		return nil, f.errorf(file, 0, "the file is over the limit of %d KiB", limit>>10)
	}
	if f.used != nil {
		if *f.used += len(data); *f.used > maxReadBytes {
			return nil, f.errorf(file, 0, "the page's files pass the limit of %d MiB, in which each use of one counts", maxReadBytes>>20)
		}
	}
	return data, nil
}

// read gives a file's text as if it had been saved on Unix.
func (f folder) read(file string) (string, error) {
	data, err := f.readBytes(file, maxTextBytes)
	if err != nil {
		return "", err
	}
	return strings.TrimSuffix(string(plaintext.AsOnUnix(data)), "\n") + "\n", nil
}

// readData is like read for text, and leaves any other file as it is.
func (f folder) readData(file string) ([]byte, error) {
	data, err := f.readBytes(file, maxDataBytes)
	text := plaintext.AsOnUnix(data)
	isControl := func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' }
	if (utf8.Valid(data) || bytes.HasPrefix(data, []byte("\xff\xfe"))) && !bytes.ContainsFunc(text, isControl) {
		data = text
	}
	return append([]byte{}, data...), err
}

var frontMatter = regexp.MustCompile(`(?s)\A(---[ \t]*\n.*?\n)---[ \t]*\n`)

// heading is the front matter that every page has.
type heading struct {
	Title   string `yaml:"title"`
	Summary string `yaml:"summary"`
}

func (h *heading) basics() *heading { return h }

// readPage reads a markdown file's front matter into fields. It gives that part's text, and the rest.
func (f folder) readPage(file string, fields interface{ basics() *heading }) (head, markdown string, err error) {
	text, err := f.read(file)
	if err != nil {
		return "", "", err
	}
	match := frontMatter.FindStringSubmatch(text)
	if match == nil {
		return "", "", f.errorf(file, 1, "start the file with a title and a summary between two lines of ---")
	}
	if err := f.decode(file, 0, match[1], fields); err != nil {
		return "", "", err
	}
	if basics := fields.basics(); basics.Title == "" || basics.Summary == "" {
		return "", "", f.errorf(file, 1, "a page needs a title and a summary")
	}
	// Blank lines stand in for the front matter, so that lines keep their numbers.
	return match[1], strings.Repeat("\n", strings.Count(match[0], "\n")) + text[len(match[0]):], nil
}

// loadList reads a YAML list, and passes each item and its line to accept.
func loadList[T any](f folder, file string, accept func(item T, line int) error) error {
	text, err := f.read(file)
	if err != nil {
		return err
	}
	var items []T
	if err := f.decode(file, 0, text, &items); err != nil {
		return err
	}
	if len(items) == 0 {
		return f.errorf(file, 1, "the list is empty")
	}
	lines := itemLines(text)
	for i, item := range items {
		line := lines[min(i, len(lines)-1)]
		if err := accept(item, line); err != nil {
			return f.errorf(file, line, "%w", err)
		}
	}
	return nil
}

// lineWith is the first line of text, from a given one on, that holds some words in any case. Failing that, it is the given one.
func lineWith(text string, from int, words string) int {
	for i, line := range strings.Split(strings.ToLower(text), "\n") {
		if i+1 >= from && strings.Contains(line, strings.ToLower(words)) {
			return i + 1
		}
	}
	return from
}
