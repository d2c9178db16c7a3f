package sema

import (
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/hint"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// maxErrors is how many errors are reported; later ones are seldom read.
const maxErrors = 20

// mistake is an error on its way, as a panic, to the statement or declaration
// around it. One without a message follows from an error already reported.
type mistake struct {
	diag.Diagnostic
	// cause is the declaration that is likely at fault, if any. Errors that share one are one mistake.
	cause source.Span
}

func (c *checker) errorf(span source.Span, format string, args ...any) *mistake {
	return c.raise(span, diag.Diagnostic{Severity: diag.Error, Kind: diag.Compile, Message: fmt.Sprintf(format, args...)})
}

// raise places an error where the learner can see it.
func (c *checker) raise(span source.Span, d diag.Diagnostic) *mistake {
	if !span.Visible() {
		span = c.blame
	}
	d.Place = span.Place()
	if c.origin != nil && c.origin.Line != d.Line {
		d.Related = append(d.Related, *c.origin)
	}
	return &mistake{Diagnostic: d}
}

func (c *checker) unsupported(span source.Span, feature string) *mistake {
	m := c.errorf(span, "the simulator does not support %s", feature)
	m.Kind = diag.Unsupported
	return m
}

func (c *checker) overLimit(span source.Span, format string, args ...any) *mistake {
	m := c.errorf(span, format, args...)
	m.Kind = diag.Limit
	return m
}

func (m *mistake) help(format string, args ...any) *mistake {
	m.Help = fmt.Sprintf(format, args...)
	return m
}

// see adds a related place, if the learner can see it.
func (m *mistake) see(span source.Span, format string, args ...any) *mistake {
	if span.Visible() && len(m.Related) < diag.MaxRelated {
		m.Related = append(m.Related, diag.Related{Place: span.Place(), Message: fmt.Sprintf(format, args...)})
	}
	return m
}

// because is see for the declaration that is likely at fault.
func (m *mistake) because(span source.Span, format string, args ...any) *mistake {
	m.cause = span
	return m.see(span, format, args...)
}

// report records an error, unless it follows from the cause of an earlier one.
func (c *checker) report(m *mistake) {
	follows := func(cause source.Span) bool {
		if m.cause.File == cause.File && m.cause.Line() == cause.Line() {
			return m.cause == cause
		}
		return relates(m.Diagnostic, cause)
	}
	c.body.broken = c.body.broken || len(c.errors) > 0
	if m.Message == "" && !c.muted && c.dropped == nil {
		c.dropped = c.errorf(c.blame, "the simulator failed: it could not check the code here, and does not know why").
			help("this is a bug in Warpglass, not in your program: please report it, with the program")
		c.dropped.Kind = diag.Internal
	}
	if m.Message == "" || c.muted || len(c.errors) >= maxErrors || slices.ContainsFunc(c.causes, follows) {
		return
	}
	c.notePostponable(m)
	if c.errors = hint.Fold(c.errors, m.Diagnostic); m.cause.Visible() {
		c.causes = append(c.causes, m.cause)
	}
}

// relates reports whether an error has a related place on the line of a span.
func relates(d diag.Diagnostic, span source.Span) bool {
	return slices.ContainsFunc(d.Related, func(r diag.Related) bool { return r.File == span.File.Name && r.Line == span.Line() })
}

func (c *checker) warn(m *mistake) {
	m.Severity = diag.Warning
	c.remark(m)
}

// remark records a warning or a note, once for each place.
func (c *checker) remark(m *mistake) {
	if len(c.warnings) < maxErrors && !slices.ContainsFunc(c.warnings, func(d diag.Diagnostic) bool { return d.Place == m.Place }) {
		c.warnings = append(c.warnings, m.Diagnostic)
	}
}

// maxSteps bounds the work on code that is read many times over: default values that use
// others, "..." within "...", and braces within braces that several constructors could take.
const maxSteps = 1_000_000

func (c *checker) spend(steps int, span source.Span) {
	if c.steps += steps; c.steps > maxSteps {
		panic(c.overLimit(span, "checking the program takes more than the limit of %d steps", maxSteps).
			help("look here for deeply nested braces, packs or default values"))
	}
}

// exhausted reports whether there is no use in checking more.
func (c *checker) exhausted() bool {
	n := len(c.errors)
	return n >= maxErrors || n > 0 && c.errors[n-1].Kind == diag.Limit
}

// catch runs check, and returns its error after going back to the context before it.
func (c *checker) catch(check func()) (failed *mistake) {
	saved := c.context
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *mistake:
			c.context, failed = saved, r
		default:
			panic(r)
		}
	}()
	check()
	return nil
}

// guard runs check and reports its error, so that checking can go on after it.
func (c *checker) guard(check func()) (ok bool) {
	if c.exhausted() {
		return false
	}
	failed := c.catch(check)
	if failed != nil {
		c.report(failed)
	}
	return failed == nil
}

// try is for places where an error only rules out one choice, as when a
// template's arguments are substituted. What the simulator lacks still stops it,
// since going on would make a different choice from nvcc's.
func (c *checker) try(check func()) (ok bool) {
	failed := c.catch(check)
	if failed != nil && (failed.Kind != diag.Compile || failed.Message == "") && !c.muted {
		panic(failed)
	}
	return failed == nil
}

// blameOn makes span the place of errors in the bundled code that it leads to.
func (c *checker) blameOn(span source.Span) {
	if span.Visible() {
		c.blame = span
	}
}

func excerpt(span source.Span) string { return hint.Shorten(span.Text()) }
