// Dist builds a release: for each platform that it is given, as OS/ARCH, an archive in dist/
// with the binary, the manual and the licences of all that the binary holds; and then SHA256SUMS.
// `make dist` runs it from the top of the checkout, once it has built what the binary embeds.
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/warpglass/warpglass/internal/notices"
)

const (
	folder  = "dist"
	command = "./cmd/warpglass"
)

func main() {
	log.SetFlags(0)
	if err := release(os.Args[1:]); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(platforms []string) error {
	scratch, err := os.MkdirTemp("", "warpglass-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	bundled, err := os.ReadFile(filepath.Join("static", "built", notices.File)) // the editor's and the fonts'
	if err != nil {
		return err
	}
	// What an earlier release left would pass for a part of this one.
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, platform := range platforms {
		name, data, err := pack(platform, scratch, bundled)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), data, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Printf("%s/%s (%.1f MiB)\n", folder, name, float64(len(data))/(1<<20))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

// pack builds one platform's archive.
func pack(platform, scratch string, bundled []byte) (name string, data []byte, err error) {
	system, arch, _ := strings.Cut(platform, "/")
	env, built := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch}, filepath.Join(scratch, "binary")
	if _, err := run(env, "go", "build", "-buildvcs=true", "-tags=simulator", "-trimpath", "-ldflags=-s -w", "-o", built, command); err != nil {
		return "", nil, err
	}
	binary, err := os.ReadFile(built)
	if err != nil {
		return "", nil, err
	}
	version, committed, err := describe(built)
	if err != nil {
		return "", nil, err
	}
	licences, err := notices.Of(command, func(args ...string) (string, error) { return run(env, "go", args...) })
	if err != nil {
		return "", nil, err
	}
	manual, err := readManual()
	if err != nil {
		return "", nil, err
	}

	program, extension, write := "warpglass", ".tar.gz", writeTar
	if system == "windows" {
		program, extension, write = "warpglass.exe", ".zip", writeZip
	}
	top := fmt.Sprintf("warpglass-%s-%s-%s", version, system, arch)
	data, err = write(top, committed, append([]file{{program, 0o755, binary}, {notices.File, 0o644, slices.Concat(licences, []byte("\n"), bundled)}}, manual...))
	return top + extension, data, err
}

// describe gives what `warpglass version` will say, and the time of the commit. Files bear that time, so that building again gives the same archive.
func describe(binary string) (version string, committed time.Time, err error) {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "", committed, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			committed, err = time.Parse(time.RFC3339, setting.Value)
			return info.Main.Version, committed, err
		}
	}
	return "", committed, errors.New("the binary has no version: build in a git checkout")
}

func readManual() (files []file, err error) {
	own, _ := filepath.Glob("LICEN[CS]E*") // the pattern is valid
	for _, root := range append(own, "README.md", "CONTRIBUTING.md", "docs") {
		err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || filepath.Ext(name) == ".go" {
				return err
			}
			data, err := os.ReadFile(name)
			files = append(files, file{filepath.ToSlash(name), 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// run gives a command's stdout.
func run(env []string, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
