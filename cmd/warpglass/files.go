package main

import (
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim"
)

// maxReadBytes is past the simulator's limit for a file, so it refuses what
// was cut short here, and a huge file is never read whole.
const maxReadBytes = 4 << 20

var (
	headerExtensions = []string{".h", ".hh", ".hpp", ".cuh"}
	quotedInclude    = regexp.MustCompile(`#[ \t]*include[ \t]*"([^"\n]+)"`)
)

// readProgram reads the named files, and the headers on disk that they include
// in quotes. The simulator itself never opens a file.
func readProgram(names []string) (sim.Program, error) {
	var program sim.Program
	for _, name := range names {
		file, err := readFile(name)
		if err != nil {
			return program, err
		}
		if slices.Contains(headerExtensions, filepath.Ext(name)) {
			program.Headers = append(program.Headers, file)
		} else {
			program.Sources = append(program.Sources, file)
		}
	}

	files := slices.Concat(program.Sources, program.Headers)
	seen := map[string]bool{}
	for _, header := range program.Headers {
		seen[header.Name] = true
	}
	for i := 0; i < len(files); i++ {
		for _, name := range includedBy(files[i]) {
			if seen[name] {
				continue
			}
			seen[name] = true
			header, err := readFile(name)
			if err != nil {
				return program, err
			}
			files, program.Headers = append(files, header), append(program.Headers, header)
		}
	}
	return program, nil
}

// includedBy lists the files beside file that it includes. A name that is not
// there may be a bundled header, or in an #if 0: the preprocessor decides.
func includedBy(file sim.File) []string {
	var names []string
	for _, match := range quotedInclude.FindAllStringSubmatch(file.Text, -1) {
		name := path.Join(path.Dir(file.Name), strings.ReplaceAll(match[1], `\`, "/"))
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			names = append(names, name)
		}
	}
	return names
}

func readFile(name string) (sim.File, error) {
	file, err := os.Open(name)
	if err != nil {
		return sim.File{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxReadBytes))
	return sim.File{Name: path.Clean(filepath.ToSlash(name)), Text: string(text)}, err
}
