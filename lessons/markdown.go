package lessons

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// writer turns one page's markdown into HTML.
type writer struct {
	entry
	page *Page
	// The loader, and one of lesson and recipe, are set unless the page explains a finding.
	lesson *Lesson
	recipe *Recipe
	loader *loader

	source   []byte
	markdown goldmark.Markdown
	// mistakes keep the page from being served.
	mistakes []error
	terms    termMarker
	// bytes is the HTML of its pictures, links, maths and fences so far.
	bytes int
	// The counts are of what a strict course asks for.
	pictures, predictions int
	quotes                []quote
}

func (l *loader) newWriter(e entry, page *Page, markdown string, everyday []string) *writer {
	w := newWriter(e, page, markdown)
	w.loader, w.terms = l, newTermMarker(l.glossary, everyday)
	return w
}

func newWriter(e entry, page *Page, markdown string) *writer {
	e.file = cmp.Or(e.file, TextFile)
	w := &writer{entry: e, page: page, source: []byte(markdown)}
	w.markdown = goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.TaskList),
		goldmark.WithParserOptions(
			parser.WithInlineParsers(util.Prioritized(mathsParser{}, 150)),
			parser.WithParagraphTransformers(util.Prioritized(&tableScreen{w: w}, 199)), // the tables' own is at 200
		),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(w, 0))),
	)
	return w
}

func (w *writer) strict() bool { return w.loader != nil && w.loader.plan.Strict && !w.picked }

func (w *writer) line(node ast.Node) int {
	for node.Pos() < 0 && node.Parent() != nil {
		node = node.Parent()
	}
	return 1 + bytes.Count(w.source[:max(0, node.Pos())], []byte("\n"))
}

// problem notes what fails the page's test, though it can be served.
func (w *writer) problem(line int, format string, args ...any) {
	w.page.problems = append(w.page.problems, w.errorf(w.file, line, format, args...))
}

func (w *writer) refuse(node ast.Node, err error) {
	if placed, ok := errors.AsType[*FileError](err); !ok || placed.Line == 0 {
		err = w.errorf(w.file, w.line(node), "%w", err)
	}
	w.mistakes = append(w.mistakes, err)
}

func (w *writer) parse() ast.Node {
	return w.markdown.Parser().Parse(text.NewReader(w.source)).FirstChild()
}

// html renders a node as it is, with no terms marked.
func (w *writer) html(node ast.Node) string {
	var out strings.Builder
	if err := w.markdown.Renderer().Render(&out, w.source, node); err != nil {
		w.refuse(node, err)
	}
	return out.String()
}

func (w *writer) children(node ast.Node) string {
	var out strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if child.Kind() != extended.KindTaskCheckBox {
			out.WriteString(w.html(child))
		}
	}
	return out.String()
}

// next renders the top-level node, with those that belong to it, and gives the node after them.
func (w *writer) next(node ast.Node) (Markup, ast.Node) {
	var rendered string
	last := node
	switch following := node.NextSibling(); {
	case w.section(node) == "predict":
		rendered, last = w.predict(node)
	case node.Kind() == ast.KindFencedCodeBlock && w.fenceOf(following).has("beside"):
		rendered, last = `<div class="beside">`+w.html(node)+w.html(following)+"</div>\n", following
	default:
		rendered = w.html(node)
	}
	return Markup(keepCodeWhole(w.markTerms(rendered, w.line(node)))), last.NextSibling()
}

var shortCode = regexp.MustCompile(`<code>(?:&\w+;|[^<&]){1,24}</code>`)

// keepCodeWhole marks the short pieces of code that a line's end could split, such as p->x.
func keepCodeWhole(rendered string) string {
	return shortCode.ReplaceAllStringFunc(rendered, func(code string) string {
		if !strings.ContainsAny(code, " -") {
			return code
		}
		return `<code class="whole"` + strings.TrimPrefix(code, "<code")
	})
}

func (w *writer) section(node ast.Node) string {
	if heading, ok := node.(*ast.Heading); ok && heading.Level == 2 {
		return strings.ToLower(string(heading.Lines().Value(w.source)))
	}
	return ""
}

// writeLesson fills in the text, which runs up to the heading "## Task", then the task, and a hint for each "## Hint".
func (w *writer) writeLesson() error {
	lesson := w.lesson
	part := &lesson.Text
	for node := w.parse(); node != nil; {
		switch w.section(node) {
		case "task":
			part, node = &lesson.Task, node.NextSibling()
		case "hint":
			lesson.Hints = append(lesson.Hints, "")
			part, node = &lesson.Hints[len(lesson.Hints)-1], node.NextSibling()
		default:
			var rendered Markup
			rendered, node = w.next(node)
			*part += rendered
		}
	}
	if lesson.Task == "" {
		w.mistakes = append(w.mistakes, w.errorf(w.file, 0, `say what to do under a heading "## Task"`))
	}
	if w.strict() {
		for i, count := range []int{w.pictures, w.predictions, len(lesson.Hints)} {
			if count == 0 {
				w.problem(0, "a lesson of a strict course needs %s", []string{"a picture", `a "## Predict"`, `a "## Hint"`}[i])
			}
		}
		w.checkQuotes()
	}
	return errors.Join(w.mistakes...)
}

func (w *writer) writeText() {
	for node := w.parse(); node != nil; {
		var rendered Markup
		rendered, node = w.next(node)
		w.page.Text += rendered
	}
}

func (w *writer) writeRecipe() error {
	w.writeText()
	if w.recipe.Program == "" {
		w.mistakes = append(w.mistakes, w.errorf(w.file, 0, "a recipe needs a program, fenced as ```cuda run"))
	} else if w.strict() {
		if w.checkQuotes(); w.page.snippets[0].output == nil {
			w.problem(w.page.snippets[0].line, "follow the program with what it prints, fenced as ```output")
		}
	}
	return errors.Join(w.mistakes...)
}

// predict renders a question, its list of choices and the quotation that explains the right one. It gives the last of those nodes.
func (w *writer) predict(heading ast.Node) (string, ast.Node) {
	w.predictions++
	var out strings.Builder
	out.WriteString(`<div class="predict card" role="group" aria-label="Predict"><p class="eyebrow">Predict, before you run it</p>`)
	node := heading.NextSibling()
	for ; node != nil && node.Kind() != ast.KindList && node.Kind() != ast.KindHeading; node = node.NextSibling() {
		out.WriteString(w.html(node))
	}
	if node == nil || node.Kind() != ast.KindList || node.NextSibling() == nil || node.NextSibling().Kind() != ast.KindBlockquote {
		w.refuse(heading, errors.New("under Predict come a question, a list of choices, and the reason on lines that start with >"))
		return "", heading
	}
	var marks []bool
	out.WriteString(`<div class="guesses">`)
	for item := node.FirstChild(); item != nil; item = item.NextSibling() {
		var box *extended.TaskCheckBox
		if item.ChildCount() == 1 {
			box, _ = item.FirstChild().FirstChild().(*extended.TaskCheckBox)
		}
		if box == nil {
			w.refuse(item, errors.New("write each choice as - [ ] and its words, and the right one as - [x]"))
			return "", node
		}
		marks = append(marks, box.IsChecked)
		fmt.Fprintf(&out, `<button type="button" data-right="%t"><span>%s</span></button>`, box.IsChecked, w.children(item.FirstChild()))
	}
	if !slices.Contains(marks, true) || !slices.Contains(marks, false) {
		w.refuse(node, errors.New("a question needs a right choice, marked - [x], and a wrong one"))
	}
	fmt.Fprintf(&out, `</div><div class="reason" tabindex="-1" hidden>%s</div></div>`, w.children(node.NextSibling()))
	return out.String(), node.NextSibling()
}

// RegisterFuncs takes over the nodes that a page treats in its own way.
func (w *writer) RegisterFuncs(funcs renderer.NodeRendererFuncRegisterer) {
	for kind, render := range map[ast.NodeKind]func(ast.Node) (string, error){
		ast.KindFencedCodeBlock: w.fenced,
		ast.KindImage:           w.image,
		ast.KindLink:            w.link,
		ast.KindAutoLink:        w.autoLink,
		ast.KindRawHTML:         refuseHTML,
		ast.KindHTMLBlock:       refuseHTML,
		kindMaths:               renderMaths,
	} {
		funcs.Register(kind, func(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			rendered, err := w.withinSize(node, render)
			if err != nil {
				w.refuse(node, err)
			}
			_, err = out.WriteString(rendered)
			return ast.WalkSkipChildren, err
		})
	}
}

// refuseHTML stops what goldmark would silently drop, such as the type in vector<float>.
func refuseHTML(ast.Node) (string, error) {
	return "", errors.New("a lesson cannot hold HTML; if this is code, put it in backticks")
}
