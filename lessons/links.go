package lessons

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// link undoes the escapes and entities of a destination, which goldmark's parser leaves to its renderer.
func (w *writer) link(node ast.Node) (string, error) {
	target := util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(node.(*ast.Link).Destination)))
	return w.linkTo(node, string(target), w.children(node))
}

// autoLink is an address in angle brackets. Left to goldmark, the type in vector<std::string> would be one.
func (w *writer) autoLink(node ast.Node) (string, error) {
	link := node.(*ast.AutoLink)
	target := string(link.URL(w.source))
	switch {
	case link.AutoLinkType == ast.AutoLinkEmail:
		target = "mailto:" + target
	case strings.Contains(target, "::"):
		return refuseHTML(node)
	}
	return w.linkTo(node, target, html.EscapeString(string(link.Label(w.source))))
}

func (w *writer) linkTo(node ast.Node, target, label string) (string, error) {
	to := func(href string) (string, error) {
		return fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(href), label), nil
	}
	scheme, name, _ := strings.Cut(target, ":")
	switch {
	case scheme == "https" || scheme == "http" || scheme == "mailto":
		return to(target)
	case w.loader == nil: // one explanation links to another by its kind
		return to("~/explain/" + target)
	case scheme == "lesson" && w.loader.course.Lesson(name) != nil:
		return to("~/lessons/" + name)
	case scheme == "recipe" && w.loader.course.Recipe(name) != nil:
		return to("~/cookbook/" + name)
	case scheme == "finding" && checkKinds(name) == nil:
		return to("~/explain/" + name)
	case scheme == "term":
		if term := w.loader.glossary.find(cmp.Or(name, Markup(label).Plain())); term != nil {
			w.terms.marked[term] = true
			return term.link(label), nil
		}
	case !slices.Contains([]string{"lesson", "recipe", "finding"}, scheme):
		return "", fmt.Errorf("a link goes to https://…, lesson:NAME, recipe:NAME, term:NAME or finding:KIND, not %q", target)
	}
	if !w.picked { // a course need not pick all that a built-in lesson refers to
		advice := ""
		if scheme == "lesson" || scheme == "recipe" {
			advice = fmt.Sprintf(" in this course; if it is a built-in one, pick builtin/%s in course.yaml", name)
		}
		w.problem(w.line(node), "there is no %s called %q%s", scheme, cmp.Or(name, Markup(label).Plain()), advice)
	}
	return label, nil
}
