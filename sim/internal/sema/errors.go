package sema

import (
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/hint"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// MaxErrors is how many errors are reported; later ones are seldom read.
const MaxErrors = 20

// mistake is an error on its way, as a panic, to the statement or declaration
// around it. One without a message follows from an error already reported.
type mistake struct{ diag.Diagnostic }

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
	return &mistake{d}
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

// report records an error. The same message again is the same mistake, such as
// one undeclared name used on several lines.
func (c *checker) report(m *mistake) {
	if m.Message == "" || c.muted {
		return
	}
	for i := range c.errors {
		first := &c.errors[i]
		if first.Place == m.Place {
			return
		}
		if first.Message == m.Message {
			if len(first.Related) < diag.MaxRelated && first.Line != m.Line {
				first.Related = append(first.Related, diag.Related{Place: m.Place, Message: "the same happens here"})
			}
			return
		}
	}
	if len(c.errors) < MaxErrors {
		c.errors = append(c.errors, m.Diagnostic)
	}
}

func (c *checker) warn(m *mistake) {
	m.Severity = diag.Warning
	if len(c.warnings) < MaxErrors && !slices.ContainsFunc(c.warnings, func(d diag.Diagnostic) bool { return d.Place == m.Place }) {
		c.warnings = append(c.warnings, m.Diagnostic)
	}
}

// exhausted reports whether there is no use in checking more.
func (c *checker) exhausted() bool {
	n := len(c.errors)
	return n >= MaxErrors || n > 0 && c.errors[n-1].Kind == diag.Limit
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

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
