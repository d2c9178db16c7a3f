package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// part is someone else's work in the binary.
type part struct {
	// name has its version too.
	name string
	// root is its folder, and used are those within it whose files are in the binary.
	root string
	used []string
}

// goParts lists Go itself and the modules that a package links. The WebAssembly links some of the same.
func goParts(env []string, pkg string) (parts []part, err error) {
	settings, err := run(env, "go", "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	// Each line has a part's name, its root and a package's folder.
	format := "{{if .Standard}}" + strings.Replace(settings, "\n", "\t", 1) + "\t{{.Dir}}" +
		"{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	listing, err := run(env, "go", "list", "-deps", "-f", format, pkg)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Sorted(strings.SplitSeq(listing, "\n")) {
		if fields := strings.Split(line, "\t"); len(fields) == 3 {
			if len(parts) == 0 || parts[len(parts)-1].name != fields[0] {
				parts = append(parts, part{name: fields[0], root: fields[1]})
			}
			parts[len(parts)-1].used = append(parts[len(parts)-1].used, fields[2])
		}
	}
	return parts, nil
}

var npmPackage = regexp.MustCompile(`^.*node_modules/(@[^/]+/)?[^/]+`)

// npmParts bundles the editor and the fonts, and lists the packages that esbuild read for them.
func npmParts(scratch string) (parts []part, err error) {
	metafile := filepath.Join(scratch, "bundle.json")
	if _, err := run(nil, "npm", "run", "build", "--", "--metafile="+metafile); err != nil {
		return nil, err
	}
	var bundle struct{ Inputs map[string]any }
	if err := readJSON(metafile, &bundle); err != nil {
		return nil, err
	}
	roots := map[string]bool{}
	for input := range bundle.Inputs {
		if root := npmPackage.FindString(input); root != "" {
			roots[root] = true
		}
	}
	for _, root := range slices.Sorted(maps.Keys(roots)) {
		var described struct{ Name, Version string }
		if err := readJSON(filepath.Join(root, "package.json"), &described); err != nil {
			return nil, err
		}
		parts = append(parts, part{name: described.Name + " " + described.Version, root: root})
	}
	return parts, nil
}

func readJSON(name string, into any) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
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

// notices is the text of every part's licences. A part with none is an error, as it may not be ours to hand on.
func notices(parts []part) ([]byte, error) {
	text := []byte("Warpglass's binary holds the following work of others, under these licences.\n\n")
	for _, p := range parts {
		text = fmt.Appendf(text, "  %s\n", p.name)
	}
	for _, p := range parts {
		names, err := p.licenceFiles()
		if err != nil {
			return nil, err
		}
		if len(names) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", p.name, p.root)
		}
		for _, name := range names {
			licence, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n%s\n%s: %s\n%[1]s\n\n%[4]s\n", strings.Repeat("=", 80), p.name, filepath.ToSlash(name[len(p.root)+1:]), licence)
		}
	}
	return text, nil
}
