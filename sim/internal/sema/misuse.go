package sema

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file explains a value that is called, indexed or used as a size, but cannot be.

func (c *checker) notCallable(target operand, args []operand) *mistake {
	m := c.errorf(target.span, "%s is not a function, so it cannot be called", target)
	cl := c.classOf(target.t)
	switch name := excerpt(target.span); {
	case decayed(target.t).Kind == types.Pointer, cl != nil && cl.scope.own("operator[]", anything) != nil:
		var indexes strings.Builder
		for _, arg := range args {
			fmt.Fprintf(&indexes, "[%s]", excerpt(arg.span))
		}
		m.help("an array is indexed with square brackets, from 0: %s%s", name, &indexes)
	case isArithmetic(target.t) && len(args) == 0:
		m.help("leave out the parentheses")
	case isArithmetic(target.t):
		m.help("to multiply, write * before the parenthesis")
	}
	if v := target.variable; v != nil && v.span.Line() != target.span.Line() {
		m.see(v.span, "'%s' is declared as %s", v.name, v.t)
	}
	if f := c.body.function; f != nil { // the habit is on every line of it
		m.cause = f.span
	}
	return m
}

func (c *checker) notIndexable(x operand, span source.Span) *mistake {
	m := c.errorf(span, "%s is not an array or a pointer, so it cannot be indexed", x)
	v := x.variable
	if _, element := x.x.(*ir.Deref); element {
		m.help("a flat array takes one index: write a[row * width + column]")
	} else if v != nil && v.name == excerpt(x.span) && isArithmetic(v.t) {
		m.help("declare it as a pointer, %s, or as an array, %s[10]", types.PointerTo(v.t).Declare(v.name), v.t.Declare(v.name))
	}
	if v != nil {
		m.because(v.span, "'%s' is declared as %s", v.name, v.t)
	}
	return m
}

// notFixedSize explains an array whose length is known only during a run, where that is not allowed.
func (c *checker) notFixedSize(length ir.Expr) *mistake {
	m := c.notConstant(length, "the size of this array")
	switch declaration := c.blame.Text(); {
	case strings.HasPrefix(declaration, "extern __shared__"):
		m.help("leave the brackets empty: the launch gives the size in bytes, as in kernel<<<blocks, threads, bytes>>>")
	case m.Help != "":
	case strings.Contains(declaration, "__shared__"):
		m.help("use a constant; or write extern __shared__ float a[]; and give the size in the launch: kernel<<<blocks, threads, bytes>>>")
	default:
		m.help("use a constant, such as const int N = 256; for a size known only when the program runs, allocate memory")
	}
	return m
}

// withVariable points a failed constant at the variable that kept it from being one.
func (c *checker) withVariable(m *mistake, read source.Span) *mistake {
	v, ok := c.scope.lookup(read.Text(), anything).(*variable)
	if !ok {
		return m
	}
	if givesNumber(v) {
		m.help("write const %s = ...", v.t.Declare(v.name))
	}
	return m.because(v.span, "'%s' is declared here, and is not a constant", v.name)
}

var numberGiven = regexp.MustCompile(`^\s*=[-+*/<()\s\d.ef]+[;,]`)

// givesNumber reports whether a variable's declaration gives it a number that could be a constant.
func givesNumber(v *variable) bool {
	return isArithmetic(v.t) && v.span.Visible() && numberGiven.MatchString(v.span.File.Text[v.span.End:])
}

// notApplicable explains a built-in operator that does not take its operands.
func (c *checker) notApplicable(symbol string, x, y operand, span source.Span) *mistake {
	m := c.errorf(span, "'%s' does not apply to %s and %s", symbol, x, y)
	object := x
	if !x.is(types.Class) {
		object = y
	}
	switch floating, changing := x.t.IsFloat() || y.t.IsFloat(), c.changingOperator(symbol, x, y); {
	case changing != nil:
		return c.onConstObject(changing, x, span)
	case floating && symbol == "%":
		m.help("%% is for integers; use fmodf(a, b)")
	case floating && symbol == "^":
		m.help("^ is not a power in C++; use powf(a, b), or multiply")
	case x.is(types.Function) && symbol == "<" && c.functions[funcOf(x)] != nil && c.functions[funcOf(x)].isKernel():
		m = c.errorf(span, "a launch needs three angle brackets on each side").help("write %s<<<blocks, threads>>>(arguments)", excerpt(x.span))
	case symbol == "+" && (x.text || y.text):
		m.help(`text in quotes cannot be joined with +: give printf a format and the values, as in printf("x is %%f\n", x), or use std::string`)
	case x.text && y.t.IsInteger() || y.text && x.t.IsInteger():
		m.help("one character goes in single quotes, as in 'a'")
	case x.is(types.Function) || y.is(types.Function):
		m.help("to call a function, add parentheses and its arguments")
	case decayed(x.t).Kind == types.Pointer || decayed(y.t).Kind == types.Pointer:
		m.help("C++ has no arithmetic on whole arrays; work on one element, such as a[i]")
	case object.isRegister() || object.t.Plain().String() == "dim3":
		m.help("it holds three numbers: write %s.x, .y or .z", excerpt(object.span))
	case object.is(types.Class):
		m.help("work on the members one by one, or define operator%s for the type", symbol)
	}
	for _, op := range []operand{x, y} {
		if v := op.variable; v != nil && v.span.Line() != span.Line() {
			m.see(v.span, "'%s' is declared as %s", v.name, v.t)
		}
	}
	return m
}

func funcOf(op operand) *ir.Func {
	if addr, ok := op.x.(*ir.FuncAddr); ok {
		return addr.Func
	}
	return nil
}

// changingOperator is the member operator that would take x and y if only x were not const, or nil.
func (c *checker) changingOperator(symbol string, x, y operand) *function {
	if cl := c.classOf(x.t); cl != nil && x.t.Quals&types.Const != 0 {
		if members, ok := cl.scope.own("operator"+symbol, anything).(*overloads); ok {
			if best, _ := c.best(c.considerAll(&callee{functions: members.list}, []operand{y})); best != nil {
				return best.function
			}
		}
	}
	return nil
}

func (c *checker) onConstObject(f *function, object operand, span source.Span) *mistake {
	return c.errorf(span, "%s may change its object, so it cannot be called on %s", f.name(), object).
		see(f.span, "declared here").help("if it changes nothing, write const after its parameters")
}
