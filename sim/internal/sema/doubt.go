package sema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/token"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// The files doubt*.go speak of code that compiles but seldom means what it seems to. A false
// alarm is worse than a miss, so each rule is narrow, and what is only likely wrong gets a note.

// experiment fits a line that shows or records one value, as programs do that try the language out.
var experiment = regexp.MustCompile(`printf|cout|assert|^[A-Z_]+\(|\w\[(?:\d+|\w+\+\+)\] ?=[^=]`)

// doubt says something of the learner's code: a warning if it is surely wrong, and not an experiment.
func (c *checker) doubt(sure bool, m *mistake) {
	if m.Severity = diag.Note; sure && !experiment.MatchString(lineOf(c.blame)) {
		m.Severity = diag.Warning
	}
	c.remark(m)
}

// decides reports whether an expression is on a line that takes a decision, where a comparison is meant as one.
func decides(x syntax.Expr) bool { return decision.MatchString(lineOf(x.Where())) }

var decision = regexp.MustCompile(`\b(?:if|while|for|bool)\b`)

// judged reports whether code is the learner's, and is being checked to be run.
func (c *checker) judged(span source.Span) bool {
	return span.Visible() && !c.unevaluated && !c.muted && len(c.warnings) < maxErrors
}

// between is the text from one node to another. It is empty if a macro made either.
func between(a, b syntax.Node) string {
	from, to := a.Where(), b.Where()
	if from.File != to.File || from.End > to.Start {
		return ""
	}
	return from.File.Text[from.End:to.Start]
}

// lineOf is the line on which a span starts, or the start of a very long one.
func lineOf(span source.Span) string {
	const most = 500
	line := span.File.WholeLine(span.Line())
	line.End = min(line.End, line.Start+most)
	return line.Text()
}

// operation is x if that applies one of some operators, with no parentheses around it, or else nil.
func operation(x syntax.Node, symbols ...string) *syntax.Binary {
	if b, ok := x.(*syntax.Binary); ok && slices.Contains(symbols, b.Op) {
		return b
	}
	return nil
}

// digits is the text of a number that is written in place, or "".
func digits(x syntax.Expr) string {
	if n, ok := x.(*syntax.Literal); ok && n.Kind == token.Number && n.Span.Text() == n.Text {
		return n.Text
	}
	return ""
}

var (
	orderings   = []string{"<", "<=", ">", ">="}
	comparisons = append([]string{"==", "!="}, orderings...)
)

// binaryExpr is c.binary on an expression as it was written.
func (c *checker) binaryExpr(x *syntax.Binary) operand {
	c.poisonPointer(x)
	a, b := c.expr(x.X), c.expr(x.Y)
	result := c.binary(x.Op, a, b, x.Span)
	if !c.judged(x.Span) || a.t == nil || b.t == nil || a.is(types.Class) || b.is(types.Class) {
		return result
	}
	c.doubtQuotients(x, a, b, result)
	if !strings.Contains(between(x.X, x.Y), x.Op) {
		return result
	}
	switch first := operation(x.X, comparisons...); {
	case x.Op == "^":
		c.doubtPower(x)
	case x.Op == "/":
		c.doubtLength(x)
	case x.Op == ",":
		c.doubtComma(x)
	case first == nil:
	case slices.Contains(orderings, x.Op), x.Op == "==" && first.Op == "==" && !b.is(types.Bool):
		c.doubt(decides(x) && digits(first.Y) == "", c.errorf(x.Span, "this compares the result of '%s', which is 0 or 1, with %s", excerpt(first.Span), excerpt(b.span)).
			help("write %s && %s %s %s", excerpt(first.Span), excerpt(first.Y.Where()), x.Op, excerpt(b.span)))
	case x.Op == "||" && first.Op == "==" && isLiteral(x.Y) && !b.is(types.Bool) && !slices.Contains([]string{"0", "1"}, digits(x.Y)):
		c.doubt(decides(x), c.errorf(x.Span, "this is always true, since %s is not compared with anything", excerpt(b.span)).
			help("write %s || %s == %s", excerpt(first.Span), excerpt(first.X.Where()), excerpt(b.span)))
	}
	return result
}

func isLiteral(x syntax.Expr) bool {
	n, ok := x.(*syntax.Literal)
	return ok && n.Span.Text() == n.Text
}

var (
	aboutPowers = regexp.MustCompile(`(?i)squar|\bsq|cube|area|pow`)
	aboutBits   = regexp.MustCompile(`(?i)lane|tid|thread|mask|bit|flag|xor|partner|hash|seed|shfl|0x|[&|~]|<<|>>`)
)

// doubtPower tells x^2 and 2^n from the exclusive or that warp code is full of.
func (c *checker) doubtPower(x *syntax.Binary) {
	exponent := x.Y
	for sum := operation(exponent, "+", "-", "*", "/"); sum != nil; sum = operation(exponent, "+", "-", "*", "/") {
		exponent = sum.X // a^2 + b is a ^ (2 + b)
	}
	line, tight := lineOf(x.Span), between(x.X, x.Y) == "^"
	say := func(sure bool, help, power string) {
		c.doubt(sure, c.errorf(x.X.Where().To(exponent.Where()), "^ is not a power in C++, but the exclusive or of the bits").help(help, power))
	}
	switch base, power := digits(x.X), digits(exponent); {
	case base == "2" && (tight || power != ""):
		say(tight || len(power) > 1, "write 1 << %s", excerpt(exponent.Where()))
	case base == "10" && power != "":
		say(tight, "write 1e%s, or the number in full", power)
	case (power == "2" || power == "3") && operation(x.X, "^") == nil && (aboutPowers.MatchString(line) || !aboutBits.MatchString(line)):
		say(tight || aboutPowers.MatchString(line), "multiply, as in x * x, or use powf(x, %s)", power)
	}
}

// doubtComma speaks of a comma whose left side does nothing, as in a[i, j] or (16, 16).
func (c *checker) doubtComma(x *syntax.Binary) {
	isTest := operation(x.X, "<", "<=", ">", ">=", "==", "!=") != nil
	if _, named := x.X.(*syntax.NameExpr); !named && !isTest && !isLiteral(x.X) && operation(x.X, "+", "-", "*") == nil || !pure(c.value(c.unevaluatedExpr(x.X)).x) {
		return
	}
	m := c.errorf(x.Span, "this comma throws '%s' away, and keeps only what comes after it", excerpt(x.X.Where()))
	before, line := strings.TrimSpace(x.Span.File.Text[max(x.Span.Start-2, 0):x.Span.Start]), lineOf(x.Span)
	switch {
	case isTest:
		c.doubt(true, m.help("join two tests with &&, which means 'and'"))
	case strings.HasSuffix(before, "["):
		c.doubt(!isLiteral(x.X), m.help("write a[i][j] for an array of two dimensions, or a[i * width + j] for a flat one"))
	case strings.Contains(line, "dim3") || strings.Contains(line, "<<<"):
		c.doubt(true, m.help("write dim3(%s)", excerpt(x.Span)))
	case operation(x.Y, "=") != nil && !strings.HasSuffix(before, "("):
		c.doubt(true, m.help("C++ assigns one variable at a time; to swap two, use a third"))
	default:
		c.doubt(false, m)
	}
}

// quotient is a division of integers that may drop a remainder.
type quotient struct {
	*syntax.Binary
	// known is set if both sides are constants, and zero if the result is then 0.
	known, zero bool
}

// doubtQuotients remembers each division of integers, and judges those that meet a float.
func (c *checker) doubtQuotients(x *syntax.Binary, a, b, result operand) {
	_, named := x.X.(*syntax.NameExpr)
	switch {
	case x.Op == "/" && result.t.IsInteger():
		top, known := c.value(a).x.(*ir.Const)
		bottom, both := c.value(b).x.(*ir.Const)
		if known = known && both && bottom.Bits != 0; !known || int64(top.Bits)%int64(bottom.Bits) != 0 {
			c.quotients[result.x] = quotient{x, known, known && result.isZero()}
		}
	case x.Op == "=" && named:
		c.doubtStored(b, a.t)
	case x.Op == "*" && result.t.IsFloat(), x.Op == "*=" && a.t.IsFloat():
		for _, factor := range []operand{a, b} {
			if q := c.quotients[factor.x]; q.known && digits(q.X) != "" && digits(q.Y) != "" {
				c.doubtQuotient(true, q)
			}
		}
	}
	if q := c.quotients[a.x]; x.Op == "*" && q.zero && digits(q.X) != "" && digits(q.Y) != "" {
		c.doubtQuotient(true, q)
	}
}

// doubtConverted judges a value that becomes a float without a cast.
func (c *checker) doubtConverted(op operand, to *types.Type) {
	c.doubtInC(op, to)
	if q := c.quotients[op.x]; q.zero && to.IsFloat() && digits(q.X) != "" {
		c.doubtQuotient(true, q)
	}
}

// doubtStored judges the value that a variable gets.
func (c *checker) doubtStored(op operand, to *types.Type) {
	if q, ok := c.quotients[op.x]; ok && to.IsFloat() {
		c.doubtQuotient(q.zero, q)
	}
}

func (c *checker) doubtQuotient(sure bool, q quotient) {
	m := c.errorf(q.Span, "'%s' divides two integers, so its fraction is dropped", excerpt(q.Span))
	if q.zero {
		m = c.errorf(q.Span, "'%s' divides two integers, so it is 0", excerpt(q.Span))
	}
	c.doubt(sure, m.help("make one side a float: %s", q.asFloats()))
}

func (q quotient) asFloats() string {
	top, bottom := excerpt(q.X.Where()), excerpt(q.Y.Where())
	switch {
	case between(q.X, q.Y) == "":
		return "1.0f / 2, or (float)a / b"
	case digits(q.X) != "":
		return top + ".0f / " + bottom
	case digits(q.Y) != "":
		return top + " / " + bottom + ".0f"
	default:
		return top + " / (float)" + bottom
	}
}
