// Package syntax parses preprocessed CUDA C++ into a tree.
//
// C++ cannot be parsed without knowing which names are types and templates, so
// the parser keeps a rough table of names of its own (scope.go) and leaves all
// meaning to sema. It stops at the first mistake, since whatever follows a
// missing brace or semicolon would only mislead.
package syntax

import (
	"fmt"
	"strconv"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// MaxDepth bounds how deeply the tree nests, so that no later pass overflows
// the stack. Each operator in a chain such as a + b + c counts as one level.
const MaxDepth = 2000

// Parse reads a translation unit, or says what is wrong with it.
func Parse(tokens []token.Token) ([]Decl, *diag.Diagnostic) {
	return ParseSegments([]Segment{{Tokens: tokens}})
}

// ParseSegments is Parse for tokens of which some may have been parsed before.
func ParseSegments(segments []Segment) (decls []Decl, mistake *diag.Diagnostic) {
	p := &parser{state: state{scope: &scope{}}, declared: map[string]class{}, unnamed: map[*ClassType]*scope{}}
	p.loadSegments(segments)
	p.global = p.scope
	if failed := p.attempt(func() { decls = p.declarations(nil) }); failed != nil {
		d := p.explain(failed)
		return nil, &d
	}
	if d := p.unfinishedBeforeHeader(); d != nil {
		return nil, d
	}
	return decls, nil
}

type parser struct {
	tokens []token.Token
	packs  []packChange
	at     int
	state
	global *scope
	// declared holds every name seen so far, in any scope, for when the scope of
	// a use cannot be known without types.
	declared map[string]class
	// unnamed has the members of the learner's classes that only a typedef can name.
	unnamed map[*ClassType]*scope
	// deferred parses the bodies of member functions once their class is complete.
	deferred []func()
	retried  int // tokens parsed and then given back
	// sharings are the segments with a Memo that lie ahead, and sharing is the one being parsed.
	sharings []sharing
	sharing  *sharing
	// headers are the positions at which a bundled header follows the learner's code.
	headers []int
}

// state is what backtracking restores, beside the position.
type state struct {
	scope *scope
	depth int
	// inAngles is set where > closes a template's arguments.
	inAngles bool
	// stranger is the first name of this statement that nothing declares.
	stranger *token.Token
	lambda   *openLambda
	// generic is the lambda whose parameters are being read.
	generic *Lambda
	// unevaluated is set inside sizeof and decltype, where a lambda captures nothing.
	unevaluated bool
}

type packChange struct {
	at    int
	align int64
}

// failure is a mistake on its way up to Parse or to a backtracking point.
type failure struct {
	diag.Diagnostic
	span  source.Span
	at    int
	state state
	// certain is set when no other reading could succeed, and no other explanation is better.
	certain bool
}

// load splits >> and its kin, because > may close a template's arguments;
// operator joins them again.
func (p *parser) load(tokens []token.Token) {
	for _, t := range tokens {
		switch {
		case t.Kind == token.Pack:
			align, _ := strconv.ParseInt(t.Text, 10, 64)
			p.packs = append(p.packs, packChange{len(p.tokens), align})
		case t.Kind == token.Punct && len(t.Text) > 1 && t.Text[0] == '>':
			for i := range len(t.Text) {
				p.tokens = append(p.tokens, token.Token{Kind: token.Punct, Spaced: i == 0, Text: t.Text[i : i+1], Span: t.Span})
			}
		default:
			if t.Kind == token.Punct && (t.Text == ">" || t.Text == "=") {
				t.Spaced = true // so that only the pieces of one token join
			}
			p.tokens = append(p.tokens, t)
		}
	}
}

// operator is the punctuator at the position, and how many tokens it takes.
func (p *parser) operator() (string, int) {
	text, n := p.token().Text, 1
	for text != "" && text[0] == '>' {
		next := p.ahead(n)
		if next.Spaced || next.Text != ">" && next.Text != "=" {
			break
		}
		text, n = text+next.Text, n+1
	}
	return text, n
}

func (p *parser) packing() (align int64) {
	for _, change := range p.packs {
		if change.at <= p.at {
			align = change.align
		}
	}
	return align
}

func (p *parser) token() *token.Token      { return &p.tokens[p.at] }
func (p *parser) ahead(n int) *token.Token { return &p.tokens[min(p.at+n, len(p.tokens)-1)] }
func (p *parser) previous() *token.Token   { return &p.tokens[max(p.at-1, 0)] }
func (p *parser) is(text string) bool      { return p.tokens[p.at].Text == text }
func (p *parser) atEnd() bool              { return p.token().Kind == token.EOF }

func (p *parser) next() *token.Token {
	t := p.token()
	if t.Kind != token.EOF {
		p.at++
	}
	return t
}

func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.missing(text)
	}
}

func isIdent(t *token.Token) bool { return t.Kind == token.Word && !keywords[t.Text] }

func (p *parser) ident() *token.Token {
	if !isIdent(p.token()) {
		p.unexpected("a name")
	}
	return p.next()
}

// since is the span from the token at start to the last one read.
func (p *parser) since(start int) At {
	return At{p.tokens[start].Span.To(p.tokens[max(p.at-1, start)].Span)}
}

// enclosed parses what lies between a bracket and its partner.
func (p *parser) enclosed(open, shut string, inside func()) {
	p.expect(open)
	outer := p.inAngles
	p.inAngles = false
	inside()
	p.inAngles = outer
	p.expect(shut)
}

// commaList calls item for each entry of a list that ends before shut.
func (p *parser) commaList(shut string, item func()) {
	for more := !p.is(shut); more; more = p.accept(",") {
		item()
	}
}

// expandable parses a list that ends before shut, in which "..." may follow any entry.
func (p *parser) expandable(shut string, entry func() Node) []Node {
	list := []Node{}
	p.commaList(shut, func() {
		start := p.at
		node := entry()
		if p.accept("...") {
			node = &Expansion{exprAt{p.since(start)}, node}
		}
		list = append(list, node)
	})
	return list
}

// stopEvaluating marks what follows as wanted only for its type, until the result is called.
func (p *parser) stopEvaluating() (resume func()) {
	outer := p.unevaluated
	p.unevaluated = true
	return func() { p.unevaluated = outer }
}

// skipBrackets passes over a bracket and all up to its partner.
func (p *parser) skipBrackets() {
	start := p.at
	for depth := 0; ; {
		if p.atEnd() {
			p.neverClosed(start)
		}
		switch p.next().Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth <= 0 {
			return
		}
	}
}

// descend counts one level of nesting, and returns the depth to restore.
func (p *parser) descend() int {
	if p.depth++; p.depth > MaxDepth {
		p.stop(diag.Limit, p.token().Span, fmt.Sprintf("the code nests more than %d levels deep here", MaxDepth),
			"split it into several statements")
	}
	return p.depth - 1
}

func (p *parser) ascend(depth int) { p.depth = depth }

// attempt runs parse. If that fails, it goes back to where it was and returns the failure.
func (p *parser) attempt(parse func()) (failed *failure) {
	at, saved, deferred := p.at, p.state, len(p.deferred)
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *failure:
			failed = r
			p.retried += p.at - at
			p.at, p.state, p.deferred = at, saved, p.deferred[:min(deferred, len(p.deferred))]
		default:
			panic(r)
		}
	}()
	parse()
	return nil
}

// maxRetried bounds backtracking, which nested ambiguities would make exponential.
const maxRetried = 2_000_000

// try is attempt for one of several readings.
func (p *parser) try(parse func()) *failure {
	if p.retried > maxRetried {
		p.stop(diag.Limit, p.token().Span, "the code can be read in too many ways here", "split it into simpler statements")
	}
	failed := p.attempt(parse)
	if failed != nil && failed.certain {
		panic(failed)
	}
	return failed
}

// either takes the first reading that works. If neither does, the mistake is
// that of the one which got further.
func (p *parser) either(first, second func()) {
	a := p.try(first)
	if a == nil {
		return
	}
	if b := p.try(second); b != nil {
		if b.at >= a.at {
			a = b
		}
		panic(a)
	}
}

func (p *parser) failure(kind diag.Kind, span source.Span, message, help string) *failure {
	d := diag.Diagnostic{Severity: diag.Error, Kind: kind, Place: span.Place(), Message: message, Help: help}
	return &failure{Diagnostic: d, span: span, at: p.at, state: p.state}
}

// fail reports that this reading does not work.
func (p *parser) fail(span source.Span, message, help string) {
	panic(p.failure(diag.Compile, span, message, help))
}

// stop ends the parse, whatever other readings are left.
func (p *parser) stop(kind diag.Kind, span source.Span, message, help string) {
	f := p.failure(kind, span, message, help)
	f.certain = true
	panic(f)
}

func (p *parser) unsupported(feature string) {
	p.stop(diag.Unsupported, p.token().Span, "the simulator does not support "+feature, "")
}
