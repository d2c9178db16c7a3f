package sema

import (
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/include"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file explains values and calls that do not fit.

// mismatch explains why an operand does not convert.
func (c *checker) mismatch(op operand, to *types.Type, what string) *mistake {
	m := c.errorf(op.span, "%s cannot be used as %s", op, to)
	if what != "" {
		m = c.errorf(op.span, "%s must be %s, but %s was given", what, to, op)
	}
	if op.t == nil {
		if op.callee != nil && (isArithmetic(to) || to.Kind == types.Enumeration) {
			m.help("to call it, put parentheses after its name: %s(...)", excerpt(op.span))
		}
		return m
	}
	text, from := excerpt(op.span), decayed(op.t)
	fits := func(t *types.Type) bool {
		_, ok := c.match(operand{t: t, category: lvalue}, to, standardOnly)
		return ok
	}
	pointers := from.Kind == types.Pointer && to.Kind == types.Pointer
	switch {
	case op.is(types.Void) && strings.Contains(text, "<<<") && to.Kind == types.Enumeration:
		m.help("a launch gives no error code: call cudaGetLastError() after it")
	case op.is(types.Void) && strings.Contains(text, "<<<"):
		m.help("a launch gives no value: let the kernel store its result through a pointer to device memory")
	case op.is(types.Void):
		m.help("a void function gives no value")
	case op.isRegister() && op.is(types.Class):
		m.help("it holds three numbers; the usual one is %s.x", text)
	case from.String() == "dim3" && isArithmetic(to):
		m.help("it holds three numbers: write %s.x, .y or .z", text)
	case from.String() == "cudaError" && to.Kind == types.Pointer:
		m.help("it is an error code; cudaGetErrorString(code) gives its text, and cudaMalloc(&pointer, bytes) sets a pointer")
	case from.String() == "CUstream_st *" && to.IsInteger():
		m.help("the stream comes fourth: <<<blocks, threads, 0, %s>>>", text)
	case strings.HasPrefix(from.String(), "std::vector") && to.Kind == types.Pointer:
		m.help("its elements are at %s.data(); a kernel needs a copy of them in device memory, made with cudaMemcpy", text)
	case strings.HasPrefix(text, "new ") && from.Kind == types.Pointer && fits(from.Elem):
		m.help("new gives a pointer: declare the variable as %s", from.Declare("a"))
	case strings.HasPrefix(text, "&") && from.Kind == types.Pointer && fits(decayed(from.Elem)):
		m.help("leave out the &")
	case strings.HasPrefix(text, "&") && pointers && to.Elem.Kind == types.Pointer && isArithmetic(from.Elem):
		m.help("%s is not a pointer; in a declaration each name needs its own *, as in float *a, *b", text[1:])
	case what == argumentLabel(0, "printf") && !strings.HasPrefix(text, "'"):
		m.help(`printf needs a format, in quotes, before the values: printf("%%d\n", %s) for an int, or %%f for a float`, text)
	case op.text && withoutReference(to).IsInteger():
		m.help("one character goes in single quotes, as in 'a'")
	case strings.HasPrefix(text, "*") && op.category == lvalue && fits(types.PointerTo(op.t)):
		m.help("pass the pointer itself: %s", text[1:])
	case to.Kind == types.Reference && op.category != lvalue:
		m.help("a reference that is not const needs a variable to refer to")
	case strings.HasPrefix(text, "'") && to.Kind == types.Pointer:
		m.help("text goes in double quotes; single quotes hold one character")
	case pointers && from.Elem.Kind == types.Void && strings.HasPrefix(text, "("):
		m.help("change the cast to (%s)", to.Plain())
	case pointers && from.Elem.Kind == types.Void:
		m.help("in C++ a void * needs a cast: (%s)%s", to.Plain(), text)
	case pointers && to.Elem.Kind == types.Pointer && to.Elem.Elem.Kind == types.Void && from.Elem.Kind != types.Pointer,
		op.category == lvalue && to.Kind == types.Pointer && !op.is(types.Array) && fits(types.PointerTo(op.t)):
		m.help("pass its address: &%s", text)
	case pointers && fits(types.PointerTo(from.Elem.Plain())), to.IsReference() && fits(op.t.Plain()):
		m.help("it is %s here, and that cannot be dropped", strings.TrimSpace(withoutPointer(from).Qualifiers().String()))
	case pointers && from.Elem.Kind == types.Array:
		m.help("a two-dimensional array is not a pointer to pointers; pass &%s[0][0] and index it with row * width + column", text)
	case pointers:
		m.help("the two must point to the same type: change one of the declarations")
	case from.Kind == types.Pointer && fits(from.Elem):
		m.help("for the value that it points to, write *%s or %s[i]", text, text)
	case to.Kind == types.Pointer && from.IsFloat() && strings.HasPrefix(what, "'"):
		m.help("to store through the pointer, write *%s or %[1]s[i]", strings.Trim(what, "'"))
	case to.Kind == types.Enumeration && len(to.Enum.Members) > 0:
		m.help("use one of the enum's own names, such as %s, or a cast: (%s)%s", to.Enum.Members[0].Name, to.Plain(), text)
	case from.Kind == types.Enumeration:
		m.help("convert it with a cast: (%s)%s", to.Plain(), text)
	}
	v := op.variable
	if v == nil {
		v, _ = c.scope.lookup(strings.TrimPrefix(text, "&"), anything).(*variable)
	}
	if v != nil && v.span.Line() != op.span.Line() {
		m.because(v.span, "'%s' is declared as %s", v.name, v.t)
	}
	return m
}

func withoutPointer(t *types.Type) *types.Type {
	if t.Kind == types.Pointer {
		return t.Elem
	}
	return t
}

// noMatch explains a call through the function that comes nearest to fitting it.
func (c *checker) noMatch(set *callee, args []operand, span source.Span) *mistake {
	var plain []*function
	for _, f := range set.functions {
		if f.head != nil {
			f = c.deduceCall(f, set.explicit, args)
		}
		if f != nil && (!f.implicit || f.role() == copyAssignment || f.role() == copyConstructor && len(args) == 1) {
			plain = append(plain, f)
		}
	}
	var nearest *function
	var first *mistake
	fewest := len(args) + 1
	for _, f := range plain {
		if !f.accepts(len(args)) {
			continue
		}
		if wrong, m := c.misfits(f, args); wrong < fewest {
			nearest, first, fewest = f, m, wrong
		}
	}
	if advice, removed := include.RemovedName(set.ident + "("); removed && (len(plain) == 0 || plain[0].bundled()) {
		return c.errorf(span, "%s does not take these arguments in CUDA 13", set.ident).help("%s", advice)
	}
	switch {
	case first != nil && strings.HasPrefix(set.ident, "atomic") && nearest.bundled() && decayed(c.typed(args[0]).t).Kind == types.Pointer:
		var forms []string
		for _, f := range plain {
			if len(f.t.Params) > 0 {
				forms = append(forms, f.t.Params[0].String())
			}
		}
		if given := decayed(c.typed(args[0]).t); !slices.Contains(forms, given.String()) {
			return c.errorf(args[0].span, "%s has no form for %s", set.ident, given).help("it takes %s", strings.Join(forms, ", "))
		}
		return first
	case nearest != nil && first == nil && set.object != nil:
		return c.onConstObject(nearest, *set.object, span)
	case first != nil:
		if i, j, ok := c.swapped(nearest, args); ok {
			first.help("check the order: %s and %s fit each other's places", excerpt(args[i].span), excerpt(args[j].span))
		}
		return first.see(nearest.span, "%s is declared here", nearest)
	case len(plain) > 0 && set.explicit == nil && (len(plain) == 1 || plain[0].bundled() && plain[0].owner == nil && nearest == nil):
		return c.wrongCount(plain[0], len(args), span)
	}
	var given []string
	for _, arg := range args {
		if arg.t != nil {
			given = append(given, decayed(arg.t).String())
		} else {
			given = append(given, arg.String())
		}
	}
	name := set.ident
	if len(set.functions) > 0 {
		name = set.functions[0].name()
	}
	m := c.errorf(span, "no form of %s takes (%s)", name, strings.Join(given, ", "))
	for _, f := range set.functions {
		if !f.implicit {
			m.see(f.span, "%s is declared here", f)
		}
	}
	if slices.ContainsFunc(set.functions, func(f *function) bool { return f.head != nil && !f.bundled() }) {
		m.help("arguments that share a template parameter must have the same type; or give it yourself, as in %s<float>(...)", name)
	} else if strings.HasPrefix(name, "cub::") {
		m.help("the simulator has only the everyday forms of CUB's functions, so nvcc may know this one")
	}
	return m
}

// swapped finds two arguments that would suit f in each other's places.
func (c *checker) swapped(f *function, args []operand) (i, j int, ok bool) {
	for j = range args {
		for i = range j {
			other := slices.Clone(args)
			other[i], other[j] = args[j], args[i]
			if wrong, _ := c.misfits(f, other); wrong == 0 {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}

// usages show the library's functions whose arguments people most often leave out.
var usages = map[string]string{
	"cudaMalloc":        "cudaMalloc(&pointer, bytes)",
	"cudaMallocManaged": "cudaMallocManaged(&pointer, bytes)",
	"cudaMemcpy":        "cudaMemcpy(to, from, bytes, direction), with cudaMemcpyHostToDevice or cudaMemcpyDeviceToHost as the direction",
	"cudaMemset":        "cudaMemset(pointer, byte, bytes)",
}

// misfits counts the arguments that do not suit f, and explains the first.
func (c *checker) misfits(f *function, args []operand) (count int, first *mistake) {
	for i, t := range f.t.Params[:min(len(args), len(f.t.Params))] {
		if _, ok := c.match(args[i], t, userToo); ok {
			continue
		}
		if count++; first == nil && f.implicit {
			first = c.mismatch(args[i], f.owner.t, "")
		} else if first == nil {
			first = c.mismatch(args[i], t, argumentLabel(i, f.name()))
		}
	}
	return count, first
}

func (c *checker) wrongCount(f *function, given int, span source.Span) *mistake {
	wanted := amount.Of(len(f.t.Params), "argument")
	if given < f.required() && (f.required() < len(f.t.Params) || f.t.Variadic) {
		wanted = "at least " + amount.Of(f.required(), "argument")
	}
	m := c.errorf(span, "%s takes %s, but is given %d", f.name(), wanted, given).see(f.span, "declared here")
	if f.ident == syntax.Constructor && given == 0 && !f.bundled() {
		return m.help("give it its arguments, which for a base or a member go after a constructor's colon; or add a constructor %s()", f.owner.ident)
	}
	if usage, ok := usages[f.ident]; ok && f.bundled() {
		return m.help("write %s", usage)
	}
	if strings.HasSuffix(f.ident, "_sync") && f.bundled() && given == f.required()-1 {
		return m.help("a mask of the lanes that take part comes first: %s(0xffffffff, ...)", f.ident)
	}
	if n, ok := f.decl.Type.(*syntax.FuncType); ok && given < f.required() && given < len(n.Params) {
		return m.help("the first one missing is %s", f.t.Params[given].Declare(n.Params[given].Name))
	}
	return m.help("it is declared as %s", f)
}
