package lessons_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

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
		"check.cu":    "#include \"check.h\"\nHARNESS(int n) { result(\"twice\", twice(given(\"n\", n))); }\n",
		"check.yaml": "- title: Doubles\n  harness: check.cu\n  cases: [the number 21]\n  advice: Try again.\n" +
			"- title: Runs\n  independent: true\n- title: Still runs\n",
		"answers.yaml": "- name: the starter\n  fails: Doubles\n",
	}, changes} {
		for name, text := range texts {
			name = path.Join("01-twice", name)
			if files[name] = (&fstest.MapFile{Data: []byte(text)}); text == "" {
				delete(files, name)
			}
		}
	}
	return files
}

func load(t *testing.T, files fs.FS) *lessons.Lesson {
	t.Helper()
	course, err := lessons.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return course.Lessons[0]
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

func TestFilesSavedOnWindowsLoadTheSame(t *testing.T) {
	changes := map[string]string{"lesson.md": "---\ntitle: Café\nsummary: s\ninput: {files: ['data\\in.txt']}\n---\n" + task, "data/in.txt": "1\n2"}
	want := load(t, sample(changes))
	for _, form := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), charmap.Windows1252} {
		files := sample(changes)
		for _, file := range files {
			file.Data, _ = form.NewEncoder().Bytes(bytes.ReplaceAll(bytes.TrimSpace(file.Data), []byte("\n"), []byte("\r\n")))
		}
		if got := load(t, files); !reflect.DeepEqual(got, want) {
			t.Errorf("%v: got %+v, want %+v", form, got, want)
		}
	}
}

func TestWhatEditorsLeaveInAFolderIsLeftOut(t *testing.T) {
	want := load(t, sample(map[string]string{"locked/a.h": "int a;"}))
	got := load(t, sample(map[string]string{
		"locked/a.h": "int a;\r", "locked/a.h~": "old", "locked/Thumbs.db": "\xd0\xcf", "locked/.vscode/settings.json": "{}",
	}))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestACourseLoadsFromAZipOfItsFolder(t *testing.T) {
	wrapped := fstest.MapFS{"__MACOSX/junk": {}}
	for name, file := range sample(nil) {
		wrapped["my course/"+name] = file
	}
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	if err := errors.Join(w.AddFS(wrapped), w.Close()); err != nil {
		t.Fatal(err)
	}
	files, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := load(t, files), load(t, sample(nil)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestACoursePicksFromTheBuiltinOne(t *testing.T) {
	course, err := lessons.Load(sample(map[string]string{"../course.yaml": `
parts:
  - {title: One, lessons: [builtin/vector-add]}
  - {title: Two, lessons: [builtin/*-hello-*]}
recipes: [builtin/check-every-call]`}))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, part := range course.Parts {
		for _, lesson := range part.Lessons {
			got = append(got, fmt.Sprint(part.Title, " ", lesson.Number, " ", lesson.Name))
			if err := lesson.Page.Verify(t.Context(), lessons.Trial{}); err != nil {
				t.Error(err)
			}
		}
	}
	if want := "One 1 vector-add, Two 2 hello-world, Two 3 twice"; strings.Join(got, ", ") != want || len(course.Recipes) != 1 {
		t.Errorf("got %q and %d recipes, want %s and one", got, len(course.Recipes), want)
	}
}

func TestTheTextHasEachOfItsParts(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n"
	for markdown, want := range map[string]string{
		"Two Shared-Things, one shared thing.": `Two <a class="term" href="../glossary#shared-thing" data-term="shared thing" ` +
			`data-definition="It is &lt;ours&gt;.">Shared-Things</a>, one shared thing.`,
		"A `warp`, a warp.":             `<code>warp</code>, a <a class="term" href="../glossary#warp"`,
		"`p->x`":                        `<code class="whole">p-&gt;x</code>`,
		"$\\mathcal{O}(n) \\mathbb{R}$": "<mi>𝒪</mi>",
		"Amdahl's law":                  `>Amdahl's law</a>`,
		"A lane, as on a road.":         "<p>A lane, as on a road.</p>",
		"[This](lesson:twice)":          `<a href="../lessons/twice">This</a>`,
		"[a](https://example.edu/a\\_b?c&amp;d&copy=1)": `<a href="https://example.edu/a_b?c&amp;d&amp;copy=1">a</a>`,
		"<https://example.edu/?a&b>":                    `<a href="https://example.edu/?a&amp;b">https://example.edu/?a&amp;b</a>`,
		"![A dot](do%74.png)":                           `<img src="data:image/png;`,
		"```\u00a0\ncode\n```":                          "code",
		"Pay $5 or $6 for $x_i^2 < \\frac12$.":          "Pay $5 or $6 for <math><mrow><msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>",
		"$$\\sum_{i=0}^n \\text{<b>}$$":                 "<mi>n</mi></munderover><mtext>&lt;b&gt;</mtext>",
		"![A dot](dot.png)":                             `<img src="data:image/png;base64,iVBORw0KGgoK" alt="A dot">`,
		"```c\na\n```\n```python beside\nb\n```":        `<div class="beside"><figure class="listing"><figcaption>C</figcaption>`,
		"```fortran reading\nend\n```":                  "Fortran · for reading only",
		"```c run\nputs(\"a\");\n```":                   "int main() {\n    puts(&#34;a&#34;);\n    return 0;",
		"```diagram\nalt: a\nglobal: *<b>\n```":         `font-family="var(--mono)">&lt;b&gt;</text>`,
		"```figure\ncaption: c\nat: main\n```":          "&#34;line&#34;:2",
		"## Predict\nQ\n- [ ] a\n- [x] b\n\n> c":        `<button type="button" data-right="true"><span>b</span></button></div><div class="reason"`,
	} {
		lesson := load(t, sample(map[string]string{
			"dot.png":   png + "\n",
			"lesson.md": "---\ntitle: t\nsummary: s\neveryday: [lane]\nterms: {shared thing: It is <ours>.}\n---\n" + markdown + "\n" + task,
		}))
		if got := string(lesson.Text.At("../")); !strings.Contains(got, want) {
			t.Errorf("%q lacks %s:\n%s", markdown, want, got)
		}
	}
}

// table has a header, and then rows that leave out all cells but the first.
func table(columns, rows int) string {
	return strings.Repeat("a|", columns) + "\n" + strings.Repeat("-|", columns) + "\n" + strings.Repeat("b\n", rows-1)
}

func TestTheLargestTableIsRendered(t *testing.T) {
	lesson := load(t, sample(map[string]string{"lesson.md": head + table(50, 200) + task}))
	if cells := strings.Count(string(lesson.Text), "</td>") + strings.Count(string(lesson.Text), "</th>"); cells != 10_000 {
		t.Errorf("got %d cells", cells)
	}
}

func TestAPictureCountsAtEachUse(t *testing.T) {
	_, err := lessons.Load(sample(map[string]string{
		"a.gif": "GIF89a" + strings.Repeat("\x00", 1<<20), "lesson.md": head + strings.Repeat("![a](a.gif)\n", 5000) + task,
	}))
	if want := "01-twice/lesson.md:28: the page grows past the limit of 32 MiB"; err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %.300v, want only %s", err, want)
	}
}

func TestADataFileCountsAtEachUse(t *testing.T) {
	files := "files: [" + strings.Repeat("a, ", 200) + "a]"
	for file, text := range map[string]string{
		"lesson.md":  "---\ntitle: t\nsummary: s\ninput: {" + files + "}\n---\n" + task,
		"check.yaml": "- {title: Doubles, runs: [{name: many, " + files + "}]}",
	} {
		_, err := lessons.Load(sample(map[string]string{file: text, "a": strings.Repeat("\x00", 2<<20)}))
		wantError(t, err, "01-twice/a: the page's files pass the limit of 64 MiB")
	}
}

func TestYAMLMayHaveMarkersAndAliases(t *testing.T) {
	want := load(t, sample(map[string]string{"check.yaml": "- {title: Doubles, advice: Again.}\n- {title: Runs, advice: Again.}"}))
	got := load(t, sample(map[string]string{
		"check.yaml":     "%YAML 1.2\n---\n- {title: Doubles, advice: &a Again.}\n- {title: Runs, advice: *a}\n---\n# no more",
		"../course.yaml": "# nothing yet",
	}))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// counted counts the listings of each folder.
type counted struct {
	fstest.MapFS
	listed map[string]int
}

func (c counted) ReadDir(name string) ([]fs.DirEntry, error) {
	c.listed[name]++
	return c.MapFS.ReadDir(name)
}

func TestALessonsFolderIsListedOnce(t *testing.T) {
	files := counted{sample(nil), map[string]int{}}
	if load(t, files); files.listed["01-twice"] != 1 {
		t.Errorf("the listings were %v", files.listed)
	}
}

func TestAMistakeIsReportedByFileAndLine(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"start.cu", "", "01-twice/start.cu: the file is missing"},
		{"start.cu", strings.Repeat("\n", 65<<10), "start.cu: the file is over the limit of 64 KiB"},
		{"lesson.md", "---\ntitle: Twice\nsummary: One idea: doubling\n---\n", "lesson.md:3: put the value in quotes"},
		{"check.yaml", "- title: Few\n  demands: [{count: launches, at_most: 1}]", `check.yaml:1: a demand needs "called:"`},
		{"lesson.md", "# Twice", "lesson.md:1: start the file with a title"},
		{"lesson.md", "---\ntitle: Twice\n---\n", "lesson.md:1: a page needs a title and a summary"},
		{"lesson.md", "---\ntitle: Twice\nsumary: Oops\n---\n", `lesson.md:3: unknown field "sumary"`},
		{"lesson.md", head + "Read.", `lesson.md: say what to do under a heading "## Task"`},
		{"lesson.md", head + "\nA vector<float>.\n" + task, "lesson.md:6: a lesson cannot hold HTML"},
		{"lesson.md", head + "A vector<std::string>.\n" + task, "lesson.md:5: a lesson cannot hold HTML"},
		{"lesson.md", head + "<file:///etc>\n" + task, "lesson.md:5: a link goes to https://"},
		{"check.yaml", "- title: Doubles\n\tadvice: None", "check.yaml:2: this line is indented with a tab"},
		{"check.yaml", "- title:\u00a0Doubles\n  advice: None", "has a no-break space"},
		{"check.yaml", "\n" + strings.Repeat("[", 30_000), "check.yaml:2: this nests more than 100 levels"},
		{"check.yaml", strings.Repeat("- ", 30_000), "check.yaml:1: this nests more than 100 levels"},
		{"check.yaml", "- &a [x, x]\n- &b [*a, *a]", "check.yaml:2: an anchor cannot hold an alias"},
		{"lesson.md", head + "$" + strings.Repeat("{", 3000) + "$\n" + task, "lesson.md:5: in the maths: there are more than the limit"},
		{"check.yaml", "- title: Doubles\n---\n- title: Runs", "check.yaml:2: what follows would not be read"},
		{"lesson.md", head + "\n" + table(8000, 8000) + task, "lesson.md:6: the page's tables have more than the limit of 10000 cells"},
		{"lesson.md", head + "> " + strings.ReplaceAll(table(5000, 5000), "\n", "\n> ") + task, "lesson.md:5: the page's tables have more"},
		{"lesson.md", head + table(50, 100) + "\n" + table(50, 101) + task, "lesson.md:107: the page's tables have more"},
		{"lesson.md", head + strings.Repeat("[a] ", 8000) + "\n\n[a]: https://" + strings.Repeat("a", 30_000) + "\n" + task,
			"lesson.md:5: the page grows past the limit of 32 MiB"},
		{"answers.yaml", "- name: a\n  replace: !done or\n", "answers.yaml:2: put a value that starts with ! in quotes"},
		{"../course.yml", "title: Mine", "course.yaml: the file is missing, but there is course.yml: rename"},
		{"../Glossary.yaml.txt", "a: b", "but there is Glossary.yaml.txt: rename that to glossary.yaml"},
		{"Locked/a.h", "int x;", "01-twice/locked: the file is missing, but there is Locked"},
		{"lesson.md", head + "<script>alert(1)</script>\n" + task, "lesson.md:5: a lesson cannot hold HTML"},
		{"lesson.md", head + "![](dots.svg)\n" + task, "lesson.md:5: write a picture as"},
		{"lesson.md", head + "[a](javascript:alert(1))\n" + task, "lesson.md:5: a link goes to https://"},
		{"lesson.md", head + "\n$\\oint x$\n" + task, `lesson.md:6: in the maths: \oint is not among`},
		{"lesson.md", head + "$x^{2$\n" + task, "lesson.md:5: in the maths: } is missing"},
		{"lesson.md", head + "## Predict\nWhy?\n" + task, "lesson.md:5: under Predict come"},
		{"lesson.md", head + "## Predict\n- [ ] a\n\n> b\n" + task, "lesson.md:6: a question needs a right choice"},
		{"lesson.md", head + "```cuda runs\n```\n" + task, `lesson.md:5: a block of cuda cannot be marked "runs"`},
		{"lesson.md", head + "```output\n```\n" + task, "lesson.md:5: a block of output follows"},
		{"lesson.md", head + "```diagram\nalt: a\ncells: 1\nwires: 0>1\ncells: 2\n```\n" + task, "lesson.md:8: 0>1 does not fit"},
		{"lesson.md", head + "```figure\ncaption: c\nvew: Warps\n```\n" + task, `lesson.md:7: unknown field "vew"`},
		{"lesson.md", "---\ntitle: t\nsummary: s\nsolution: withheld\n---\n```figure\ncaption: c\nprogram: ./solution.cu\n```\n" + task,
			"lesson.md:6: a figure would give away the solution"},
		{"../course.yaml", "parts:\n  - lessons:\n    - vector-add", "course.yaml:3: there is no vector-add; a built-in"},
		{"../recipes/a.md", head + "Words.", "recipes/a.md: a recipe needs a program"},
		{"locked/main.cu", "int x;", "locked/main.cu: the starter has a file of this name too"},
		{"check.yaml", "- title: Doubles\n  harness: check.cu\n  cases: [1 by 2]", `check.yaml:1: the case "1 by 2" has 2 numbers, but the harness takes 1`},
		{"check.yaml", "- title: Doubles\n  demands: [{count: sectors, called: s, at_most: 1}]", "sectors is not a parameter of the harness, nor"},
		{"check.yaml", "- title: Doubles\n  runs:\n    - name: a\n      arg: [1]", `check.yaml:4: unknown field "arg"`},
		{"check.yaml", "- title: Doubles\n  hidden: true", "check.yaml:1: Check needs a criterion that is not hidden"},
		{"check.yaml", "- title: Doubles\n  allow: [races]", `there is no kind of finding called "races"`},
		{"check.yaml", "- title: Doubles\n  harness: check.cu\n  cases: [n of 3000000000]", "check.yaml:1: in a case, 3000000000 must fit an int"},
		{"lesson.md", head + "```diagram\nalt: a\ncells: . 1\nwires: 0>0\ncells: 2\n```\n" + task, "lesson.md:8: 0>0 ends at a dot"},
		{"check.cu", "int main() {}", "check.cu:1: a harness includes"},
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
		{"answers.yaml", "- name: a\n  replace: int", "answers.yaml:1: the text to replace must be in the program once, and \"int\" is there 3"},
		{"answers.yaml", "- name: a", "answers.yaml:1: give the title of the criterion"},
	} {
		_, err := lessons.Load(sample(map[string]string{c.file: c.text}))
		wantError(t, err, c.want)
	}
}

func TestAnInputThatNoPageCouldSendIsRefused(t *testing.T) {
	_, err := lessons.Load(sample(map[string]string{
		"lesson.md": "---\ntitle: t\nsummary: s\ninput: {files: [a, a as b]}\n---\n" + task, "a": strings.Repeat("\x00", 3<<19),
	}))
	wantError(t, err, "lesson.md:4: the input is over the limit of 2 MiB in all")
}

func TestALessonsFolderIsNotTakenForACourse(t *testing.T) {
	files, err := fs.Sub(sample(map[string]string{"data/in.txt": "1"}), "01-twice")
	if err == nil {
		_, err = lessons.Load(files)
	}
	wantError(t, err, "this is one lesson's folder")
}

func TestGoodLessonsLoadBesideBrokenOnes(t *testing.T) {
	files := sample(nil)
	for name, file := range sample(nil) {
		files[strings.Replace(name, "01", "02", 1)] = file
	}
	files["My Lesson/lesson.md"], files[".git/HEAD"], files["README.md"] = &fstest.MapFile{}, &fstest.MapFile{}, &fstest.MapFile{}
	course, err := lessons.Load(files)
	if broken, _ := errors.AsType[lessons.LoadError](err); len(course.Lessons) != 1 || len(broken) != 2 {
		t.Errorf("got %d lessons and %v", len(course.Lessons), err)
	}
	wantError(t, err, "02-twice: another lesson is already called twice")
	wantError(t, err, "My Lesson: name it with")
}
