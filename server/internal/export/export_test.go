package export

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/warpglass/warpglass/internal/judge"
	"github.com/warpglass/warpglass/internal/notices"
	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/server/internal/simulator"
	"github.com/warpglass/warpglass/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func made(t *testing.T, course *lessons.Course) Files {
	t.Helper()
	return must(Make(t.Context(), course, simulator.Files{"simulator.wasm.bin": []byte("not run here")}))
}

var link = regexp.MustCompile(`<\w+ [^<>]*?(?:href|src)="([^"#][^"]*)"`)

func TestEveryLinkLeadsToAFileUnderTheRoot(t *testing.T) {
	t.Parallel()
	whole := must(lessons.Builtin())
	for name, course := range map[string]*lessons.Course{
		"the built-in course": whole,
		"chosen lessons":      must(whole.Only([]string{"reduction", "c-*", "check-every-call"})),
		"a loose program":     must(must(whole.Only(nil)).WithProgram([]sim.File{{Name: "<b>My File.cu", Text: "int main() {}"}})),
	} {
		files, links := made(t, course), 0
		for page, data := range files {
			if path.Ext(page) != ".html" {
				continue
			}
			for _, found := range link.FindAllSubmatch(data, -1) {
				to := must(must(url.Parse("/sub/path/" + page)).Parse(string(found[1])))
				file, inside := strings.CutPrefix(to.Path, "/sub/path/")
				if strings.HasSuffix(to.Path, "/") {
					file += indexFile
				}
				if links++; to.Scheme == "" && (!inside || files[file] == nil) {
					t.Errorf("in %s, %s links to %s", name, page, found[1])
				}
			}
		}
		var index []struct{ URL string }
		if err := json.Unmarshal(files["search.json"], &index); err != nil || links == 0 {
			t.Fatalf("%s has %d links, and its index gives %v", name, links, err)
		}
		for _, entry := range index {
			if page, _, _ := strings.Cut(entry.URL, "#"); files[page+"/"+indexFile] == nil {
				t.Errorf("in %s, a search finds %s", name, entry.URL)
			}
		}
	}
}

func TestTheEditorAndTheFontsGoWithTheirLicences(t *testing.T) {
	t.Parallel()
	built := Files{}
	for name, data := range made(t, must(lessons.Load(secretive(t)))) {
		if path.Base(path.Dir(name)) == "built" {
			built[path.Base(name)] = data
		}
	}
	if len(built) == 0 {
		t.Skip("the editor is not bundled: run make editor")
	}
	for _, want := range []string{"@codemirror/view", "Permission is hereby granted", "@fontsource-variable/inter", "SIL OPEN FONT LICENSE"} {
		if !bytes.Contains(built[notices.File], []byte(want)) {
			t.Errorf("the notices lack %q", want)
		}
	}
}

func TestChosenLessonsAreTheOnlyOnes(t *testing.T) {
	t.Parallel()
	whole := must(lessons.Builtin())
	files := made(t, must(whole.Only([]string{"reduction", "hello-world"})))
	for _, lesson := range whole.Lessons {
		chosen := lesson.Name == "reduction" || lesson.Name == "hello-world"
		for _, file := range []string{"lessons/" + lesson.Name + "/index.html", "embed/" + lesson.Name + "/index.html", "checks/" + lesson.Name + ".json"} {
			if (files[file] != nil) != chosen {
				t.Errorf("%s is exported: %t", file, !chosen)
			}
		}
	}
	if !bytes.Contains(files["lessons/reduction/index.html"], []byte("Lesson 2 of 2")) || whole.Lesson("reduction").Number == 2 {
		t.Error("the chosen lessons, and only their copies, must be numbered afresh")
	}
}

// secretive is a lesson in which all that a learner must not read holds the word MARKER.
func secretive(t *testing.T) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range []string{"lesson.md", "start.cu", "solution.cu", "check.cu", "check.yaml", "answers.yaml"} {
		files["scale/"+name] = &fstest.MapFile{Data: must(os.ReadFile("../../../lessons/scaffold/lesson/" + name))}
	}
	edit := func(from, to, old, with string) {
		files["scale/"+to] = &fstest.MapFile{Data: bytes.Replace(files["scale/"+from].Data, []byte(old), []byte(with), 1)}
	}
	edit("lesson.md", "lesson.md", "title: TITLE", "title: Scale\nsolution: withheld")
	edit("solution.cu", "solution.cu", "    if (i < n)", "    int MARKER_unused; // MARKER\n    if (i < n)")
	edit("check.cu", "hidden.cu", "HARNESS", "// MARKER\nHARNESS")
	edit("answers.yaml", "answers.yaml", "has no guard", "MARKER")
	files["scale/check.yaml"].Data = append(files["scale/check.yaml"].Data, `
- {title: MARKER, hidden: true, advice: MARKER, harness: hidden.cu, cases: [77 MARKER in blocks of 32]}
- {title: MARKER too, hidden: true, runs: [{name: MARKER, args: [MARKER], stdin: MARKER, files: [data.txt], output: data.txt}]}
`...)
	files["scale/data.txt"] = &fstest.MapFile{Data: []byte("MARKER")}
	return files
}

func TestNothingHiddenOrWithheldIsExported(t *testing.T) {
	t.Parallel()
	withReference := secretive(t)
	withReference["scale/reference.cu"] = withReference["scale/solution.cu"]
	for _, source := range []fstest.MapFS{secretive(t), withReference} {
		course := must(lessons.Load(source))
		encoded := base64.StdEncoding.EncodeToString([]byte("MARKER"))
		if whole := string(must(json.Marshal(course.Lessons[0].Rubric))); !strings.Contains(whole, "MARKER") || !strings.Contains(whole, encoded) {
			t.Fatal("the markers are not in the rubric")
		}
		for name, data := range made(t, course) {
			if text := name + string(data); strings.Contains(text, "MARKER") || strings.Contains(text, encoded) {
				t.Errorf("%s holds a marker", name)
			}
		}
	}
}

// These lessons compare arrays, output and written files, and count against the reference.
func TestASealedRubricJudgesAsTheReferenceWould(t *testing.T) {
	t.Parallel()
	names := []string{"hello-world", "vector-add", "coalescing", "images"}
	if os.Getenv("WARPGLASS_TEST_ALL") != "" {
		names = []string{"*"}
	}
	for _, lesson := range must(must(lessons.Builtin()).Only(names)).Lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			solution := lesson.Solution
			lesson.Solution = nil
			var sealed judge.Rubric
			data := must(publicRubric(t.Context(), lesson))
			if err := json.Unmarshal(data, &sealed); err != nil || sealed.Reference != nil {
				t.Fatalf("the rubric has a reference, or %v", err)
			}
			t.Logf("%d KiB", len(data)>>10)
			for seed, answer := range [][]sim.File{lesson.Starter, solution} {
				got := must(sealed.Grade(t.Context(), answer, uint64(seed)))
				want := must(lesson.Rubric.Public().Grade(t.Context(), answer, got.Seed))
				if !bytes.Equal(must(json.Marshal(got)), must(json.Marshal(want))) || got.Passed != (seed == 1) {
					t.Errorf("sealed, it gives\n%+v\nand with its reference\n%+v", got, want)
				}
			}
		})
	}
}

func TestTheSameCourseGivesTheSameFiles(t *testing.T) {
	t.Parallel()
	first, second := made(t, must(lessons.Load(secretive(t)))), made(t, must(lessons.Load(secretive(t))))
	if !reflect.DeepEqual(first, second) {
		t.Error("two exports differ")
	}
}
