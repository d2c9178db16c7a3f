// Package notices gathers the licences of the Go code that a program links, which must go with
// each copy of it: a release's binary, or an export's WebAssembly. web/rich/build.mjs does the
// same for what comes from npm.
package notices

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// File is the name under which they are handed on.
const File = "THIRD-PARTY-NOTICES.txt"

// GoCommand runs go as it is run to build the program, and gives its stdout, trimmed.
type GoCommand func(args ...string) (string, error)

// Of gives the notices of Go itself, and of each module that a main package links.
func Of(pkg string, run GoCommand) ([]byte, error) {
	parts, err := linked(pkg, run)
	if err != nil {
		return nil, err
	}
	return text(parts)
}

// part is someone else's work in a program.
type part struct {
	// name has its version too.
	name string
	// root is its folder, and used are those within it whose files are in the program.
	root string
	used []string
	isGo bool
}

func linked(pkg string, run GoCommand) (parts []part, err error) {
	settings, err := run("env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(settings, "\n")
	// Each line has a part's name, its root and a package's folder.
	format := "{{if .Standard}}" + version + "\t" + root + "\t{{.Dir}}" +
		"{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	listing, err := run("list", "-deps", "-f", format, pkg)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Sorted(strings.SplitSeq(listing, "\n")) {
		if fields := strings.Split(line, "\t"); len(fields) == 3 {
			if len(parts) == 0 || parts[len(parts)-1].name != fields[0] {
				parts = append(parts, part{name: fields[0], root: fields[1], isGo: fields[0] == version})
			}
			parts[len(parts)-1].used = append(parts[len(parts)-1].used, fields[2])
		}
	}
	return parts, nil
}

// licenceName fits a licence's file, or a folder of them.
var licenceName = regexp.MustCompile(`^COPYRIGHT|(?i)licen[cs]e|^copying|^notice|^patents`)

// licenceFiles has those at a part's root, and those on the way to each folder that is used: borrowed code keeps its own.
func (p part) licenceFiles() (found []string, err error) {
	folders := map[string]bool{p.root: true}
	for _, dir := range p.used {
		for ; len(dir) > len(p.root); dir = filepath.Dir(dir) {
			folders[dir] = true
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			switch name := filepath.Join(dir, entry.Name()); {
			case !licenceName.MatchString(entry.Name()) || filepath.Ext(name) == ".go":
			case entry.IsDir():
				inside, err := os.ReadDir(name)
				if err != nil {
					return nil, err
				}
				for _, each := range inside {
					found = append(found, filepath.Join(name, each.Name()))
				}
			default:
				found = append(found, name)
			}
		}
	}
	return found, nil
}

// text has every part's licences. A module with none is an error, as it may not be ours to hand on.
func text(parts []part) ([]byte, error) {
	all := []byte("This program holds the following work of others, under these licences.\n\n")
	for _, p := range parts {
		all = fmt.Appendf(all, "  %s\n", p.name)
	}
	add := func(title string, licence []byte) {
		all = fmt.Appendf(all, "\n%s\n%s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 80), title, licence)
	}
	for _, p := range parts {
		names, err := p.licenceFiles()
		switch {
		case err != nil:
			return nil, err
		case p.isGo && !slices.Contains(names, filepath.Join(p.root, "LICENSE")): // a system's package of Go may keep it elsewhere
			add(p.name, []byte("Go's licence is at https://go.dev/LICENSE\n"))
		case len(names) == 0:
			return nil, fmt.Errorf("%s has no licence file in %s", p.name, p.root)
		}
		for _, name := range names {
			licence, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			add(p.name+": "+filepath.ToSlash(name[len(p.root)+1:]), licence)
		}
	}
	return all, nil
}
