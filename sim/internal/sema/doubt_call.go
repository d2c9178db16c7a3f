package sema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

var (
	// formatAt gives the position of the format among a function's arguments.
	formatAt  = map[string]int{"printf": 0, "scanf": 0, "fprintf": 1, "sprintf": 1, "fscanf": 1, "sscanf": 1, "snprintf": 2}
	takesSize = regexp.MustCompile(`^(?:cudaMalloc|cudaMemcpy|cudaMemset|cudaHostAlloc|memcpy$|memset$|memmove$|malloc$)`)
)

// doubtCall judges the arguments of a call to the library, which is known to be valid.
func (c *checker) doubtCall(x *syntax.Call, set *callee, args []operand) {
	if set == nil || !c.judged(x.Span) || len(args) == 0 || len(args) != len(x.Args) ||
		slices.ContainsFunc(set.functions, func(f *function) bool { return !f.bundled() || f.owner != nil }) {
		return
	}
	at, formats := formatAt[set.ident]
	switch name := strings.TrimSuffix(set.ident, "f"); {
	case formats:
		c.doubtFormat(x.Span, set.ident, x.Args[at], args[at:])
	case name == "ceil":
		// A sum on top is the usual way to round up, which ceil does not harm.
		if q, ok := c.quotients[args[0].x]; ok && operation(withoutParentheses(q.X), "+", "-") == nil {
			c.doubt(true, c.errorf(x.Span, "'%s' divides two integers, so it is rounded down before %s sees it", excerpt(q.Span), set.ident).
				help("to round up, write (%s + %s - 1) / %[2]s", excerpt(q.X.Where()), excerpt(q.Y.Where())))
		}
	case name == "pow" && c.quotients[args[1].x].known:
		c.doubtQuotient(true, c.quotients[args[1].x])
	case takesSize.MatchString(set.ident):
		for _, arg := range x.Args {
			c.doubtSize(set.ident, arg, args)
		}
	}
}

// measuredPointer is the variable in sizeof(p), if that is a pointer to something else than pointers.
func (c *checker) measuredPointer(x syntax.Expr) (op operand, ok bool) {
	m, ok := x.(*syntax.Measure)
	if !ok || m.Align {
		return op, false
	}
	inner, _ := m.X.(syntax.Expr)
	if name, named := withoutParentheses(inner).(*syntax.NameExpr); named {
		op = c.unevaluatedExpr(name)
	}
	return op, op.is(types.Pointer) && op.t.Elem.Kind != types.Pointer && op.t.Elem.Kind != types.Function
}

// doubtSize speaks of sizeof(p) in a size, unless the call does deal in pointers.
func (c *checker) doubtSize(function string, size syntax.Expr, args []operand) {
	if product := operation(withoutParentheses(size), "*"); product != nil {
		c.doubtSize(function, product.X, args)
		c.doubtSize(function, product.Y, args)
	}
	pointer, ok := c.measuredPointer(size)
	if !ok {
		return
	}
	name := excerpt(pointer.span)
	if function == "malloc" && !strings.Contains(lineOf(size.Where()), name+" =") {
		return
	}
	for i, arg := range args {
		t := typeBeforeCasts(arg)
		if i == 0 && t.Kind == types.Pointer && strings.Contains(strings.ToLower(function), "alloc") {
			t = t.Elem // what receives the allocation
		}
		if t.Kind == types.Pointer && t.Elem.Innermost().Kind == types.Pointer {
			return
		}
	}
	m := c.errorf(size.Where(), "'%s' is a pointer, so this is its own 8 bytes, not the size of what it points to", name).
		help("write the number of elements times sizeof(*%s)", name)
	if pointer.t.Elem.Size() == 8 || pointer.t.Elem.Kind == types.Void {
		c.doubt(false, m)
	} else {
		c.warn(m)
	}
}

func typeBeforeCasts(op operand) *types.Type {
	if op.t == nil {
		return voidType
	}
	if converted, ok := op.x.(*ir.Convert); ok {
		return converted.X.Type()
	}
	return decayed(op.t)
}

// doubtLength speaks of sizeof(p) / sizeof(p[0]).
func (c *checker) doubtLength(x *syntax.Binary) {
	if _, byElement := x.Y.(*syntax.Measure); !byElement {
		return
	}
	if pointer, ok := c.measuredPointer(x.X); ok {
		c.doubt(true, c.errorf(x.Span, "'%s' is a pointer, so this is not the length of the array that it points to", excerpt(pointer.span)).
			help("keep the length in a variable, and pass it along with the pointer"))
	}
}
