package lessons

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/internal/judge"
	"github.com/warpglass/warpglass/sim"
)

// The programs of a lesson's folder. Each is one .cu file, or a folder of files.
const (
	starterName   = "start"
	solutionName  = "solution"
	referenceName = "reference"
	lockedFolder  = "locked"
)

// litter is what Windows and editors leave in a folder.
var litter = regexp.MustCompile(`(?i)^(thumbs\.db|desktop\.ini)$|~$`)

// loadProgram reads NAME.cu as main.cu, or else all the files in the folder NAME.
func (f folder) loadProgram(name string) (files []sim.File, err error) {
	if !f.has(name) {
		text, err := f.read(name + ".cu")
		return []sim.File{{Name: judge.MainFile, Text: text}}, err
	}
	top := path.Join(f.name, name)
	err = fs.WalkDir(f.files, top, func(file string, found fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return f.missing(name)
		case err != nil:
			return err
		case found.IsDir() && file != top && isIgnored(found.Name()):
			return fs.SkipDir
		case found.IsDir() || isIgnored(found.Name()) || litter.MatchString(found.Name()):
			return nil
		}
		inside := strings.TrimPrefix(file, top+"/")
		if judge.IsReserved(inside) {
			return f.errorf(path.Join(name, inside), 0, "Check needs this name for a file of its own")
		}
		text, err := f.read(path.Join(name, inside))
		files = append(files, sim.File{Name: inside, Text: text})
		return err
	})
	if err == nil && files == nil {
		err = f.errorf(name, 0, "the folder is empty")
	}
	return files, err
}

func (f folder) loadPrograms(lesson *Lesson) (err error) {
	if lesson.Starter, err = f.loadProgram(starterName); err != nil {
		return err
	}
	if lesson.solution, err = f.loadProgram(solutionName); err != nil {
		return err
	}
	if !slices.EqualFunc(lesson.Starter, lesson.solution, func(a, b sim.File) bool { return a.Name == b.Name }) {
		return f.errorf(solutionName, 0, "the solution and the starter must have files of the same names")
	}
	rubric := &lesson.Rubric
	if rubric.Reference = lesson.solution; f.has(referenceName) || f.has(referenceName+".cu") {
		if rubric.Reference, err = f.loadProgram(referenceName); err != nil {
			return err
		}
	}
	if f.has(lockedFolder) {
		rubric.Locked, err = f.loadProgram(lockedFolder)
	}
	for _, locked := range rubric.Locked {
		if slices.ContainsFunc(lesson.Starter, func(file sim.File) bool { return file.Name == locked.Name }) {
			return f.errorf(path.Join(lockedFolder, locked.Name), 0,
				"the starter has a file of this name too; put the learner's files in the folders start and solution")
		}
	}
	return err
}
