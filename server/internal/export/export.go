// Package export makes a site that needs no server: a course goes in, and the files of its pages
// come out, with a simulator that runs in the browser. The pages are rendered by the server's own
// handlers. No file holds a hidden criterion, a withheld solution or its reference.
package export

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/server/internal/simulator"
	"github.com/warpglass/warpglass/server/internal/site"
)

// Files are a site's, by their paths from its root.
type Files map[string][]byte

const (
	indexFile = "index.html"
	// offlineFile is the service worker, which can serve only what is under its own folder.
	offlineFile, offlineEntry = "warpglass-offline.js", "keeper.js"
	workerEntry               = "simulator.js"
	// sealedSets is how many sets of inputs a Check has, if the lesson's solution is withheld.
	sealedSets = 3
)

// Make gives the files of a course's site. The same course and simulator give the same files.
func Make(ctx context.Context, course *lessons.Course, wasm simulator.Files) (Files, error) {
	// Its own hash lets a browser keep it through changes to the lessons and the page.
	folder := "simulator/" + Files(wasm).hash() + "/"
	s, err := site.New(site.Config{Course: course, Simulator: folder, Log: slog.Default()})
	if err != nil {
		return nil, err
	}
	files, err := renderPages(ctx, s)
	if err != nil {
		return nil, err
	}
	keeper := files.addAssets(s.AssetFiles())
	for name, data := range wasm {
		files[folder+name] = data
	}
	for _, lesson := range course.Lessons {
		if files["checks/"+lesson.Name+".json"], err = publicRubric(ctx, lesson); err != nil {
			return nil, fmt.Errorf("%s: %w", lesson.Source, err)
		}
	}
	files[offlineFile] = files.withList(keeper)
	return files, nil
}

// addAssets adds those that the pages need, and not those of classes. It gives the service worker's script.
func (f Files) addAssets(assets Files) (keeper []byte) {
	pages := bytes.Join(slices.Collect(maps.Values(f)), nil)
	for name, data := range assets {
		switch base := path.Base(name); {
		case base == offlineEntry:
			keeper = data
		// No page names the worker, or the fonts and the licences in built/.
		case base == workerEntry, strings.Contains(name, "/built/"), bytes.Contains(pages, []byte(name)):
			f[name] = data
		}
	}
	return keeper
}

// publicRubric is what the browser's Check is given, which any learner can read.
func publicRubric(ctx context.Context, lesson *lessons.Lesson) (_ []byte, err error) {
	rubric := lesson.Rubric.Public()
	if lesson.Solution == nil {
		if rubric, err = rubric.Sealed(ctx, sealedSets); err != nil {
			return nil, err
		}
	}
	return json.Marshal(rubric)
}

// withList puts before the service worker's script what it is to store. A browser then sees any new export as a new script.
func (f Files) withList(script []byte) []byte {
	hashes := map[string]string{}
	for name, data := range f {
		hashes[strings.TrimSuffix(name, indexFile)] = hashOf(data)
	}
	list, _ := json.Marshal(hashes) // text always encodes
	return fmt.Appendf(nil, "const edition = %q, files = %s;\n(() => {\n%s})();\n", hashOf(list), list, script)
}

func hashOf(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

func (f Files) hash() string {
	var all []byte
	for _, name := range f.names() {
		all = fmt.Appendln(all, name, hashOf(f[name]))
	}
	return hashOf(all)
}

func (f Files) names() []string { return slices.Sorted(maps.Keys(f)) }
