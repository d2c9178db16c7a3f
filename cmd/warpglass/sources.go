package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim"
)

// maxSourceBytes is past the simulator's limit for a file, so it refuses what
// was cut short here, and a huge file is never read whole.
const maxSourceBytes = 4 << 20

// A shell completes these. The page has the same lists, and a test holds both to sim.IsSource.
var (
	sourceExtensions = []string{"cu", "cpp", "cc", "cxx", "c"}
	headerExtensions = []string{"h", "hh", "hpp", "hxx", "cuh", "inl", "inc"}
)

func isHeader(name string) bool {
	return slices.Contains(headerExtensions, strings.TrimPrefix(strings.ToLower(filepath.Ext(name)), "."))
}

// readProgram reads the named files. Other headers are read as the compiler asks for them.
func readProgram(names []string) (sim.Program, error) {
	program := sim.Program{ReadHeader: readHeader}
	for i, name := range names {
		// The first may have any name, such as /dev/stdin.
		if i > 0 && !isHeader(name) && !sim.IsSource(name) {
			return program, fmt.Errorf("%s is not a source file: the program's arguments go after --, and files that it opens after --input", name)
		}
		text, err := readSource(name)
		if err != nil {
			return program, err
		}
		file := sim.File{Name: slashed(name), Text: text}
		if isHeader(name) {
			program.Headers = append(program.Headers, file)
		} else if !slices.Contains(program.Sources, file) {
			program.Sources = append(program.Sources, file)
		}
	}
	if len(program.Sources) == 0 {
		return program, errors.New("name a source file to run, as in: warpglass run main.cu")
	}
	return program, nil
}

// includeDirs leaves out the folders of the real toolkit and C library, as the simulator needs its own headers.
func includeDirs(folders []string) (kept []string) {
	for _, folder := range folders {
		if !isFile(filepath.Join(folder, "cuda_runtime_api.h")) && !isFile(filepath.Join(folder, "stdio.h")) {
			kept = append(kept, slashed(folder))
		}
	}
	return kept
}

func readHeader(name string) (string, bool) {
	if !isFile(name) { // a pipe or a device might never end
		return "", false
	}
	text, err := readSource(name)
	return text, err == nil
}

func readSource(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxSourceBytes))
	return string(text), err
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func slashed(name string) string { return path.Clean(filepath.ToSlash(name)) }
