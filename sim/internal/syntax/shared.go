package syntax

import (
	"sync/atomic"

	"github.com/warpglass/warpglass/sim/internal/token"
)

// Segment is some of the tokens of a translation unit.
type Segment struct {
	Tokens []token.Token
	// Memo is set if the tokens are one declaration, and nothing that could change
	// how they parse comes before them. Units that have it then share one tree.
	Memo *Memo
}

// Memo keeps the tree of a declaration once it has been parsed. Later stages must not change that.
type Memo struct{ kept atomic.Pointer[parsed] }

// parsed is a declaration, with what it adds to the names of the scope that it is in.
type parsed struct {
	decl  Decl
	names []addedName
}

type addedName struct {
	name  string
	class class
}

// sharing is a segment with a Memo.
type sharing struct {
	memo       *Memo
	start, end int
	// If the tree is known, one blank token stands for the segment.
	known *parsed
	scope *scope
	names []addedName
	// spoilt is set if the tree or the names depend on this unit.
	spoilt bool
}

func (p *parser) loadSegments(segments []Segment) {
	size := 64 // for the pieces of >>
	for _, segment := range segments {
		if size++; segment.Memo == nil || segment.Memo.kept.Load() == nil {
			size += len(segment.Tokens)
		}
	}
	p.tokens, p.sharings = make([]token.Token, 0, size), make([]sharing, 0, len(segments))
	for _, segment := range segments {
		start := len(p.tokens)
		if p.loadSegment(segment); 0 < start && start < len(p.tokens) && p.tokens[start-1].Span.Visible() && !p.tokens[start].Span.Visible() {
			p.headers = append(p.headers, start)
		}
	}
}

func (p *parser) loadSegment(segment Segment) {
	if segment.Memo == nil {
		p.load(segment.Tokens)
		return
	}
	s := sharing{memo: segment.Memo, start: len(p.tokens), known: segment.Memo.kept.Load()}
	if s.known != nil {
		p.tokens = append(p.tokens, token.Token{Kind: token.Punct, Span: segment.Tokens[0].Span})
	} else {
		p.load(segment.Tokens)
	}
	s.end = len(p.tokens)
	p.sharings = append(p.sharings, s)
}

// member is a declaration in a namespace or a class.
func (p *parser) member(access Access) Decl {
	for len(p.sharings) > 0 && p.sharings[0].start < p.at {
		p.sharings = p.sharings[1:]
	}
	if len(p.sharings) == 0 || p.sharings[0].start != p.at {
		return p.declaration(access)
	}
	s := &p.sharings[0]
	if s.known != nil {
		for _, added := range s.known.names {
			p.declareIn(p.scope, added.name, symbol{class: added.class})
		}
		p.at = s.end
		return s.known.decl
	}
	p.sharing, s.scope = s, p.scope
	decl := p.declaration(access)
	p.sharing, s.spoilt = nil, s.spoilt || p.at != s.end
	keep := func() {
		if !s.spoilt {
			s.memo.kept.Store(&parsed{decl, s.names})
		}
	}
	if p.scope.className == "" {
		keep()
	} else {
		p.deferred = append(p.deferred, keep) // after its body
	}
	return decl
}

// declares notes a name, and reports whether that outlasts the declaration.
func (s *sharing) declares(in *scope, name string, sym symbol) bool {
	if s == nil {
		return true
	}
	if s.spoilt = s.spoilt || sym.members != nil && in == s.scope; in == s.scope {
		s.names = append(s.names, addedName{name, sym.class})
	}
	return in == s.scope
}
