package tracer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/literal"
)

// This file reads and works out the condition of a breakpoint.

// number is an integer, which counts in 64 bits whatever its type was, or else a float.
// It is unknown if it depends on the name that is missing, or on an operator that gave nothing.
type number struct {
	integer int64
	float   float64
	isFloat bool
	missing string
}

// These stand where a missing name would. No name has a space.
const onAFloat, byZero = "gives a float to an operator for integers, such as % or &", "divides by zero"

// whyMissing ends a sentence about a condition that never had a value.
func whyMissing(missing string) string {
	if strings.Contains(missing, " ") {
		return missing
	}
	return fmt.Sprintf("names %.40s, which is no variable that holds a number there", missing)
}

func integer(n int64) number { return number{integer: n, float: float64(n)} }
func float(x float64) number { return number{float: x, isFloat: true} }

func truth(holds bool) number {
	if holds {
		return integer(1)
	}
	return integer(0)
}

func (n number) isTrue() bool  { return n.missing == "" && n.float != 0 }
func (n number) isFalse() bool { return n.missing == "" && n.float == 0 }

// condition works itself out, given the values of names.
type condition func(lookUp func(name string) number) number

var (
	conditionToken = regexp.MustCompile(`'(?:\\.[^']*|[^'])'|0[xX]\w+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w*|[A-Za-z_]\w*(?:\.\w+)*|&&|\|\||<<|>>|[<>=!]=|\S`)
	// operators are C's, from the loosest.
	operators = [][]string{{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}
)

const mostConditionTokens = 200

type conditionParser struct {
	tokens []string
	err    error
}

func parseCondition(text string) (condition, error) {
	p := &conditionParser{tokens: conditionToken.FindAllString(text, mostConditionTokens+1)}
	switch {
	case len(p.tokens) == 0:
		return func(func(string) number) number { return truth(true) }, nil
	case len(p.tokens) > mostConditionTokens:
		return nil, fmt.Errorf("it has more than %d names, numbers and signs", mostConditionTokens)
	}
	c := p.binary(0)
	if len(p.tokens) > 0 {
		p.fail()
	}
	return c, p.err
}

func (p *conditionParser) fail() {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = fmt.Errorf("it ends too soon")
	case p.tokens[0] == "=":
		p.err = fmt.Errorf("= assigns: compare with ==")
	case p.tokens[0] == "[" || p.tokens[0] == "(":
		p.err = fmt.Errorf("it cannot read an array or call a function: use a variable that holds the value")
	default:
		p.err = fmt.Errorf("%.20s is out of place", p.tokens[0])
	}
}

// take consumes the next token if it is one of some.
func (p *conditionParser) take(some ...string) (token string) {
	if len(p.tokens) > 0 && slices.Contains(some, p.tokens[0]) {
		token, p.tokens = p.tokens[0], p.tokens[1:]
	}
	return token
}

// binary = binary-of-the-next-level {operator binary-of-the-next-level}
func (p *conditionParser) binary(level int) condition {
	if level == len(operators) {
		return p.unary()
	}
	c := p.binary(level + 1)
	for {
		op := p.take(operators[level]...)
		if op == "" {
			return c
		}
		left, right := c, p.binary(level+1)
		c = func(lookUp func(string) number) number { return apply(op, left(lookUp), right(lookUp)) }
	}
}

// unary = ("!" | "-" | "~" | "+") unary | "(" binary ")" | number | name
func (p *conditionParser) unary() condition {
	if op := p.take("!", "-", "~", "+"); op != "" {
		operand := p.unary()
		left, as := integer(0), map[string]string{"!": "==", "-": "-", "+": "+", "~": "^"}[op]
		if op == "~" {
			left = integer(-1)
		}
		return func(lookUp func(string) number) number { return apply(as, left, operand(lookUp)) }
	}
	if p.take("(") != "" {
		c := p.binary(0)
		if p.take(")") == "" {
			p.fail()
		}
		return c
	}
	if len(p.tokens) > 0 {
		token := p.tokens[0]
		if value, ok := constant(token); ok {
			p.take(token)
			return func(func(string) number) number { return value }
		}
		if first := token[0] | 0x20; first >= 'a' && first <= 'z' || token[0] == '_' {
			p.take(token)
			return func(lookUp func(string) number) number { return lookUp(token) }
		}
	}
	p.fail()
	return nil
}

func constant(token string) (number, bool) {
	if len(token) > 2 && token[0] == '\'' {
		_, bits, err := literal.Char(token)
		return integer(int64(bits)), err == nil
	}
	if token == "true" || token == "false" {
		return truth(token == "true"), true
	}
	if token[0] != '.' && (token[0] < '0' || token[0] > '9') {
		return number{}, false
	}
	if n, err := strconv.ParseInt(strings.TrimRight(token, "uUlL"), 0, 64); err == nil {
		return integer(n), true
	}
	digits := strings.TrimRight(token, "fF")
	x, err := strconv.ParseFloat(digits, 64)
	if digits != token {
		x = float64(float32(x))
	}
	return float(x), err == nil
}

func apply(op string, a, b number) number {
	switch {
	case op == "&&" && (a.isFalse() || b.isFalse()):
		return truth(false)
	case op == "||" && (a.isTrue() || b.isTrue()):
		return truth(true)
	case a.missing != "":
		return a
	case b.missing != "":
		return b
	case op == "&&" || op == "||":
		return truth(op == "&&")
	case (a.isFloat || b.isFloat) && slices.Contains([]string{"%", "&", "|", "^", "<<", ">>"}, op):
		return number{missing: onAFloat}
	case a.isFloat || b.isFloat:
		return arithmetic(op, a.float, b.float, float)
	case b.integer == 0 && (op == "/" || op == "%"):
		return number{missing: byZero}
	}
	switch x, y := a.integer, b.integer; op {
	case "%":
		return integer(x % y)
	case "&":
		return integer(x & y)
	case "|":
		return integer(x | y)
	case "^":
		return integer(x ^ y)
	case "<<":
		return integer(x << uint64(y))
	case ">>":
		return integer(x >> uint64(y))
	}
	return arithmetic(op, a.integer, b.integer, integer)
}

// arithmetic does what integers and floats have in common.
func arithmetic[T int64 | float64](op string, x, y T, wrap func(T) number) number {
	switch op {
	case "+":
		return wrap(x + y)
	case "-":
		return wrap(x - y)
	case "*":
		return wrap(x * y)
	case "/":
		return wrap(x / y)
	}
	return truth(op == "==" && x == y || op == "!=" && x != y || op == "<" && x < y || op == "<=" && x <= y || op == ">" && x > y || op == ">=" && x >= y)
}
