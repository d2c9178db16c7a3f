package lessons_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/warpglass/warpglass/lessons"
)

const (
	head = "---\ntitle: Twice\nsummary: Double a number.\n---\n"
	task = "\n## Task\n\nDouble it.\n"
)

// sample is a course of one lesson, with some of its files replaced, or removed by "".
func sample(changes map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, texts := range []map[string]string{{
		"lesson.md": head + "Call `twice<int>`.\n\n```cuda\nint n = a < 2;\n```\n\n![Two \"dots\"](dots.svg)\n" +
			task + "\n## Hint\n\nAdd.\n\n## Hint\n\nOr multiply.\n",
		"dots.svg":    "<svg xmlns=\"http://www.w3.org/2000/svg\">\n<text x=\"1\">a &lt; b</text>\n</svg>\n",
		"start.cu":    "int twice(int n) { return n; }\nint main() { return 0; }\n",
		"solution.cu": "int twice(int n) { return 2 * n; }\nint main() { return 0; }\n",
		"check.cu": "#include <stdio.h>\n#include <stdlib.h>\n#define main unused\n#include \"main.cu\"\n#undef main\n" +
			"int main(int argc, char **argv) { fprintf(stderr, \"%d\\n\", twice(atoi(argv[2]))); }\n",
		"check.yaml": "- title: Doubles\n  harness: check.cu\n  cases: [the number 21]\n  advice: Try again.\n" +
			"- title: Runs\n  independent: true\n- title: Still runs\n",
		"answers.yaml": "- name: the starter\n  fails: Doubles\n",
	}, changes} {
		for name, text := range texts {
			if files["01-twice/"+name] = (&fstest.MapFile{Data: []byte(text)}); text == "" {
				delete(files, "01-twice/"+name)
			}
		}
	}
	return files
}

func load(t *testing.T, files fstest.MapFS) *lessons.Lesson {
	t.Helper()
	course, err := lessons.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return course[0]
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %q, want one with %q", err, want)
	}
}

func TestALessonIsRendered(t *testing.T) {
	lesson := load(t, sample(nil))
	if lesson.Name != "twice" || lesson.Title != "Twice" || lesson.Task != "<p>Double it.</p>\n" || len(lesson.Hints) != 2 {
		t.Errorf("got %+v", lesson)
	}
	for _, want := range []string{
		"<code>twice&lt;int&gt;</code>",
		`<span class="kt">int</span> n = a &lt; `,
		`<svg class="picture" role="img" aria-label="Two &#34;dots&#34;">`,
		`<text x="1">a &lt; b</text>`,
	} {
		if !strings.Contains(string(lesson.Text), want) {
			t.Errorf("the text lacks %s:\n%s", want, lesson.Text)
		}
	}
}

func TestAScriptCannotBeLinked(t *testing.T) {
	lesson := load(t, sample(map[string]string{"lesson.md": head + "[a](javascript:alert(1))\n" + task}))
	if strings.Contains(string(lesson.Text), "javascript") {
		t.Errorf("got %s", lesson.Text)
	}
}

func TestFilesSavedOnWindowsLoadTheSame(t *testing.T) {
	files := sample(nil)
	want := load(t, files)
	for _, file := range files {
		file.Data = []byte("\ufeff" + strings.ReplaceAll(strings.TrimSpace(string(file.Data)), "\n", "\r\n"))
	}
	if got := load(t, files); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAMistakeIsReportedByFileAndLine(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"start.cu", "", "01-twice/start.cu: the file is missing"},
		{"start.cu", strings.Repeat("\n", 65<<10), "start.cu: the file is over the limit of 64 KiB"},
		{"lesson.md", "# Twice", "lesson.md:1: start the file with a title"},
		{"lesson.md", "---\ntitle: Twice\n---\n", "lesson.md:1: a lesson needs a title and a summary"},
		{"lesson.md", "---\ntitle: Twice\nsumary: Oops\n---\n", `lesson.md:3: unknown field "sumary"`},
		{"lesson.md", head + "Read.", `lesson.md: say what to do under a heading "## Task"`},
		{"lesson.md", head + "\nA vector<float>.\n" + task, "lesson.md:6: a lesson cannot hold HTML"},
		{"lesson.md", head + "<script>alert(1)</script>\n" + task, "lesson.md:5: a lesson cannot hold HTML"},
		{"lesson.md", head + "![](dots.svg)\n" + task, "lesson.md:5: write a picture as"},
		{"dots.svg", "", "lesson.md:11: 01-twice/dots.svg: the file is missing"},
		{"dots.svg", "<svg>\n<script/></svg>", "dots.svg:2: a picture cannot hold <script>"},
		{"dots.svg", `<svg onload="alert(1)"/>`, "dots.svg:1: a picture cannot use the attribute onload"},
		{"dots.svg", "<svg>\n<g></svg>", "dots.svg:2: XML syntax error"},
		{"check.yaml", "# nothing", "check.yaml:1: the list is empty"},
		{"check.yaml", "- title: Doubles\n- advice: None", "check.yaml:2: a criterion needs a title"},
		{"check.yaml", "- title: Doubles\n  harness: check.cu", "check.yaml:1: a criterion has both a harness and cases"},
		{"check.yaml", "title: Doubles", "check.yaml:1: "},
		{"check.cu", "", "check.yaml:1: 01-twice/check.cu: the file is missing"},
		{"answers.yaml", "- name: a\n  fails: Triples", `answers.yaml:1: check.yaml has no criterion with the title "Triples"`},
		{"answers.yaml", "- name: a\n  replace: int", "answers.yaml:1: the text to replace must be in solution.cu once, and is there 3"},
		{"answers.yaml", "- name: a", "answers.yaml:1: give the title of the criterion"},
	} {
		_, err := lessons.Load(sample(map[string]string{c.file: c.text}))
		wantError(t, err, c.want)
	}
}

func TestGoodLessonsLoadBesideBrokenOnes(t *testing.T) {
	files := sample(nil)
	for name, file := range sample(nil) {
		files[strings.Replace(name, "01", "02", 1)] = file
	}
	files["My Lesson/lesson.md"], files[".git/HEAD"], files["README.md"] = &fstest.MapFile{}, &fstest.MapFile{}, &fstest.MapFile{}
	course, err := lessons.Load(files)
	if broken, _ := errors.AsType[lessons.LoadError](err); len(course) != 1 || len(broken) != 2 {
		t.Errorf("got %d lessons and %v", len(course), err)
	}
	wantError(t, err, "02-twice: another lesson is already called twice")
	wantError(t, err, "My Lesson: name a lesson's folder with")
}
