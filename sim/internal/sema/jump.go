package sema

import (
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// jumps is what a function's break, continue, goto and case need to know.
type jumps struct {
	loops  int
	inside *switchState
	labels map[string]*target
	gotos  []target
	// live lists the initialised variables in scope, newest first.
	live *liveVariable
	// cleanups counts the objects that await destruction. So many of them outlast a break and a continue.
	cleanups, outsideBreak, outsideContinue int
	// cleanupsCopied counts the calls of destructors that the jumps so far need.
	cleanupsCopied int
}

type liveVariable struct {
	*variable
	older     *liveVariable
	destroyed bool
}

// target is one end of a goto.
type target struct {
	label *ir.Label
	span  source.Span
	live  *liveVariable
}

type switchState struct {
	*ir.Switch
	live  *liveVariable
	spans []source.Span // of each case
	// points finds a repeated case quickly; ranges are compared one by one.
	points map[uint64]int
	ranges []int
}

func (c *checker) labelNamed(name string) *target {
	b := c.body
	if b.labels == nil {
		b.labels = map[string]*target{}
	}
	if b.labels[name] == nil {
		b.labels[name] = &target{label: &ir.Label{Name: name}}
	}
	return b.labels[name]
}

func (c *checker) label(s *syntax.Label) {
	to := c.labelNamed(s.Name)
	if to.span.File != nil {
		panic(c.errorf(s.Span, "the label '%s' is used twice in this function", s.Name).see(to.span, "the first use"))
	}
	to.span, to.live = s.Span, c.body.live
	c.emit(to.label)
}

// maxCleanupsCopied bounds a function's code. Each way out of a scope gets its own calls of
// the destructors, so the code grows as the objects times the ways out.
const maxCleanupsCopied = 50_000

// leaveObjects charges for a way out of the scopes of some objects.
func (c *checker) leaveObjects(count int, span source.Span) {
	if c.body.cleanupsCopied += count; c.body.cleanupsCopied > maxCleanupsCopied {
		panic(c.overLimit(span, "the ways out of this function's blocks call more than the limit of %d destructors in all", maxCleanupsCopied).
			help("split the function, or keep the objects in an array"))
	}
}

func (c *checker) jump(s *syntax.Jump) {
	switch b := c.body; {
	case s.Keyword == "goto":
		label := c.labelNamed(s.Label).label
		b.gotos = append(b.gotos, target{label, s.Span, b.live})
		c.leaveObjects(b.cleanups, s.Span)
		c.emit(&ir.Goto{Span: s.Span, To: label})
	case s.Keyword == "break" && (b.loops > 0 || b.inside != nil):
		c.leaveObjects(b.cleanups-b.outsideBreak, s.Span)
		c.emit(&ir.Break{Span: s.Span})
	case b.loops > 0:
		c.leaveObjects(b.cleanups-b.outsideContinue, s.Span)
		c.emit(&ir.Continue{Span: s.Span})
	default:
		panic(c.errorf(s.Span, "'%s' can only stand inside a loop", s.Keyword).help("to leave a function or a kernel early, write return"))
	}
}

func (c *checker) checkGotos() {
	for _, from := range c.body.gotos {
		to := c.body.labels[from.label.Name]
		if to.span.File == nil {
			panic(c.errorf(from.span, "there is no label '%s' in this function", from.label.Name))
		}
		c.checkBypass(from.live, to.live, from.span)
	}
}

// checkBypass refuses a jump into the scope of a variable that has a first value.
// In device code nvcc only warns, which is harmless unless there is a destructor.
func (c *checker) checkBypass(from, to *liveVariable, span source.Span) {
	passed := map[*liveVariable]bool{}
	for ; from != nil && to != nil && !passed[to]; from = from.older {
		passed[from] = true
	}
	for ; to != nil && !passed[to]; to = to.older {
		if to.destroyed || c.body.function.onHost() && !c.inC(span) {
			panic(c.errorf(span, "this jumps past the line that gives '%s' its first value", to.name).see(to.span, "declared here").
				help("put braces around the lines that use it, or declare it before the jump"))
		}
	}
}

func (c *checker) switchStatement(s *syntax.Switch) {
	c.statement(s.Init)
	tag := c.test(s.Cond, func(op operand) ir.Expr {
		if op = c.builtinOperand(op); op.is(types.Enumeration) {
			return c.promote(op)
		}
		return c.index(op, "the value of a switch")
	})
	if tag == nil {
		return
	}
	b := c.body
	state := &switchState{Switch: &ir.Switch{CondSpan: s.Cond.Where(), Tag: tag}, live: b.live, points: map[uint64]int{}}
	defer func(outer jumps) { b.inside, b.outsideBreak = outer.inside, outer.outsideBreak }(b.jumps)
	b.inside, b.outsideBreak = state, b.cleanups
	state.Body = c.nested(s.Body)
	c.emit(state.Switch)
}

func (c *checker) caseLabel(s *syntax.Case) {
	state, label := c.body.inside, &ir.Label{Name: excerpt(s.Span)}
	switch {
	case state == nil:
		panic(c.errorf(s.Span, "'%s' can only stand inside a switch", label.Name))
	case s.Low == nil && state.Default != nil:
		panic(c.errorf(s.Span, "this switch already has a default"))
	case s.Low == nil:
		state.Default = label
	default:
		value := func(x syntax.Expr) uint64 {
			return cast(c.integerConstant(x, "the value of a case"), state.Tag.Type()).(*ir.Const).Bits
		}
		added := ir.Case{Low: value(s.Low), To: label}
		if added.High = added.Low; s.High != nil {
			added.High = value(s.High)
		}
		if i := state.add(added, s.Span); i >= 0 {
			panic(c.errorf(s.Span, "this switch already has a case for that value").see(state.spans[i], "the first one"))
		}
	}
	c.checkBypass(state.live, c.body.live, s.Span)
	c.emit(label)
}

// add records a case, or returns the index of one that it overlaps.
func (s *switchState) add(added ir.Case, span source.Span) (overlapped int) {
	if i, ok := s.points[added.Low]; ok {
		return i
	}
	for _, i := range s.ranges {
		if other := s.Cases[i]; added.Low-other.Low <= other.High-other.Low {
			return i
		}
	}
	if s.points[added.Low] = len(s.Cases); added.High != added.Low {
		s.ranges = append(s.ranges, len(s.Cases))
	}
	s.Cases, s.spans = append(s.Cases, added), append(s.spans, span)
	return -1
}
