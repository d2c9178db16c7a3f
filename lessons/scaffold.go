package lessons

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim"
)

//go:embed scaffold
var scaffold embed.FS

// Scaffold gives the files of a new lesson or recipe for a course, by their paths in it.
// They pass their test as they are. Unless the name starts with a number, it gets the next.
func Scaffold(course fs.FS, name string, isRecipe bool) ([]sim.File, error) {
	e := entry{folder: folder{name: name}}
	page := e.page()
	if page.Name == "" || name == recipeFolder {
		return nil, fmt.Errorf("name it with a-z, digits and hyphens, as in first-steps, not %q", name)
	}
	existing, err := readShelf(course, false)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // a first lesson starts its course
		return nil, err
	}
	siblings, pattern := existing.lessons, "scaffold/lesson/*"
	if isRecipe {
		siblings, pattern = existing.recipes, "scaffold/recipe.md"
	}
	last, digits := 0, 2
	for _, sibling := range siblings {
		if sibling.page().Name == page.Name {
			return nil, fmt.Errorf("%s is there already", sibling.page().Source)
		}
		prefix, _, _ := strings.Cut(sibling.base(), "-")
		if n, err := strconv.Atoi(prefix); err == nil && n >= last {
			last, digits = n, len(prefix)
		}
	}
	if name == page.Name {
		name = fmt.Sprintf("%0*d-%s", digits, last+1, name)
	}

	title := strconv.Quote(strings.ToUpper(page.Name[:1]) + strings.ReplaceAll(page.Name[1:], "-", " "))
	templates, err := fs.Glob(scaffold, pattern)
	var files []sim.File
	for _, template := range templates {
		text, _ := scaffold.ReadFile(template) // it has just been listed
		file := sim.File{Name: path.Join(name, path.Base(template)), Text: strings.Replace(string(text), "TITLE", title, 1)}
		if isRecipe {
			file.Name = path.Join(recipeFolder, name+".md")
		}
		files = append(files, file)
	}
	return files, err
}
