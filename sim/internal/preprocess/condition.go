package preprocess

import (
	"cmp"
	"math"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/literal"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/token"
	"github.com/warpglass/warpglass/sim/internal/types"
)

const (
	hasInclude    = "__has_include"
	conditionHelp = "#if is decided before the program runs, from whole numbers and macros; for anything else, use a plain if"
)

// value is a number in an #if, where every integer has 64 bits.
type value struct {
	bits     uint64
	unsigned bool
}

func truth(holds bool) value {
	if holds {
		return value{bits: 1}
	}
	return value{}
}

// evaluator computes the expression of an #if as its macros are expanded.
type evaluator struct {
	*preprocessor
	directive source.Span
	ahead     item
}

// evaluate reports whether the expression of an #if or #elif holds.
func (p *preprocessor) evaluate(items []item, at source.Span) (holds bool) {
	p.inCondition = true
	p.isolate(items, at, func() {
		e := evaluator{preprocessor: p, directive: at}
		e.advance()
		if holds = e.expression(true).bits != 0; e.ahead.Kind != token.EOF {
			e.failExpecting("an operator")
		}
	})
	p.inCondition = false
	return holds
}

func (e *evaluator) advance() { e.ahead = e.expanded() }

func (e *evaluator) accept(punct string) bool {
	found := e.ahead.is(punct)
	if found {
		e.advance()
	}
	return found
}

func (e *evaluator) expect(punct string) {
	if !e.accept(punct) {
		e.failExpecting(punct)
	}
}

func (e *evaluator) failExpecting(what string) {
	switch {
	case e.ahead.Kind == stray:
		e.failStray(e.ahead)
	case e.ahead.Kind == token.EOF:
		e.fail(e.directive, "", "expected %s in this %s, but its line ends", what, e.directive.Text())
	case e.ahead.is("="):
		e.fail(e.ahead.Span, "compare with ==", "%s cannot assign with =", e.directive.Text())
	}
	e.fail(e.ahead.Span, conditionHelp, "expected %s in this %s, but found %s", what, e.directive.Text(), e.ahead.Text)
}

// expression = conditional {"," conditional}
//
// live is false in an operand that &&, || or ?: passes over.
func (e *evaluator) expression(live bool) value {
	v := e.conditional(live)
	for e.accept(",") {
		v = e.conditional(live)
	}
	return v
}

// conditional = binary ["?" expression ":" conditional]
func (e *evaluator) conditional(live bool) value {
	test := e.binary(1, live)
	if !e.accept("?") {
		return test
	}
	e.descend(e.directive, "the operators of this condition")
	yes := e.expression(live && test.bits != 0)
	e.expect(":")
	no := e.conditional(live && test.bits == 0)
	e.depth--
	if test.bits == 0 {
		yes.bits = no.bits
	}
	return value{yes.bits, yes.unsigned || no.unsigned}
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

// binary = unary {operator unary}
func (e *evaluator) binary(least int, live bool) value {
	left := e.unary(live)
	for precedence[e.ahead.Text] >= least {
		op := e.ahead
		e.advance()
		decided := op.is("&&") && left.bits == 0 || op.is("||") && left.bits != 0
		right := e.binary(precedence[op.Text]+1, live && !decided)
		if (op.is("/") || op.is("%")) && right.bits == 0 {
			if live {
				e.fail(op.Span, "a name that is not a macro counts as 0 here", "this %s divides by zero", e.directive.Text())
			}
			right.bits = 1
		}
		left = apply(op.Text, left, right)
	}
	return left
}

func apply(op string, a, b value) value {
	unsigned := a.unsigned || b.unsigned
	order := cmp.Compare(int64(a.bits), int64(b.bits))
	if unsigned {
		order = cmp.Compare(a.bits, b.bits)
	}
	switch op {
	case "||":
		return truth(a.bits != 0 || b.bits != 0)
	case "&&":
		return truth(a.bits != 0 && b.bits != 0)
	case "==", "!=":
		return truth((order == 0) == (op == "=="))
	case "<", ">=":
		return truth((order < 0) == (op == "<"))
	case ">", "<=":
		return truth((order > 0) == (op == ">"))
	case "<<", ">>":
		return shift(a, b, op == "<<")
	}
	if unsigned {
		return value{arithmetic(op, a.bits, b.bits), true}
	}
	return value{bits: uint64(arithmetic(op, int64(a.bits), int64(b.bits)))}
}

func arithmetic[T int64 | uint64](op string, a, b T) T {
	switch op {
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "&":
		return a & b
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	}
	return a % b
}

// shift goes the other way for a negative count, as in GCC.
func shift(a, count value, left bool) value {
	if !count.unsigned && count.bits > math.MaxInt64 {
		left, count.bits = !left, -count.bits
	}
	switch {
	case left:
		a.bits <<= count.bits
	case a.unsigned:
		a.bits >>= count.bits
	default:
		a.bits = uint64(int64(a.bits) >> count.bits)
	}
	return a
}

// unary = ("+" | "-" | "~" | "!") unary | "(" expression ")" | operand
func (e *evaluator) unary(live bool) (v value) {
	e.descend(e.directive, "the operators of this condition")
	switch {
	case e.accept("+"):
		v = e.unary(live)
	case e.accept("-"):
		v = e.unary(live)
		v.bits = -v.bits
	case e.accept("~"):
		v = e.unary(live)
		v.bits = ^v.bits
	case e.accept("!"):
		v = truth(e.unary(live).bits == 0)
	case e.accept("("):
		v = e.expression(live)
		e.expect(")")
	default:
		v = e.operand()
		e.advance()
	}
	e.depth--
	return v
}

// operand = number | character | name | defined | hasInclude
func (e *evaluator) operand() value {
	it := e.ahead
	switch {
	case it.isWord("defined"):
		return e.defined()
	case it.isWord(hasInclude):
		return e.hasInclude()
	case it.Kind == token.Word:
		return truth(it.Text == "true")
	case it.Kind == token.Char:
		kind, bits, err := literal.Char(it.Text)
		if err != nil {
			e.fail(it.Span, "", "%v", err)
		}
		return value{bits, kind == types.Char16 || kind == types.Char32}
	case it.Kind != token.Number:
		e.failExpecting("a number")
	}
	n, err := literal.Number(it.Text)
	if err != nil {
		e.fail(it.Span, "", "%v", err)
	}
	if n.Kind == types.Float || n.Kind == types.Double || n.Suffix != "" {
		e.fail(it.Span, conditionHelp, "%s is not a whole number", it.Text)
	}
	return value{n.Bits, n.Bits > math.MaxInt64 || strings.ContainsAny(it.Text, "uU")}
}

// defined = "defined" (name | "(" name ")")
func (e *evaluator) defined() value {
	e.ahead, _ = e.next(true)
	enclosed := e.ahead.is("(")
	if enclosed {
		e.ahead, _ = e.next(true)
	}
	name := e.ahead
	if name.Kind != token.Word {
		e.failExpecting("the name of a macro")
	}
	if enclosed {
		if e.ahead, _ = e.next(true); !e.ahead.is(")") {
			e.failExpecting(")")
		}
	}
	return truth(e.isDefined(name))
}

// hasInclude = "__has_include" "(" header ")"
//
// A real header that we lack counts as absent, so a program takes its fallback.
func (e *evaluator) hasInclude() value {
	if !e.parenthesisIsNext() {
		e.advance()
		e.failExpecting("(")
	}
	u := use{macro: &macro{params: []string{"header"}}, span: e.ahead.Span}
	e.arguments(&u, hasInclude)
	e.spend(includeCost, u.span)
	_, found := e.find(e.header(u.args[0].written, u.span))
	return truth(found)
}
