package sema

import (
	"regexp"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
)

// This file refuses sqrt(n) and fmax(x, 0) in device code. CUDA has each function of math.h for floats and for
// doubles. The forms for any other mix of numbers are constexpr functions of the host's C++ library, but for those of pow.

var hasMixedForm = regexp.MustCompile(`^(?:fabs|ceil|floor|trunc|round|rint|nearbyint|sqrt|cbrt|exp(?:2|m1)?|log(?:2|10|1p|b)?|` +
	`a?(?:sin|cos|tan)h?|erfc?|[tl]gamma|atan2|hypot|fmod|remainder|fmin|fmax|fdim|copysign|nextafter|fma)$`)

// mixesNumbers reports whether code of the learner's that only the GPU runs calls such a form.
func (r *reached) mixesNumbers(f *function, call *ir.Call) bool {
	if !f.bundled() || !f.hasBody() || r.fn.Library || r.user == nil || r.user.onHost() || !hasMixedForm.MatchString(f.ident) {
		return false
	}
	if !strings.HasPrefix(strings.TrimPrefix(strings.TrimPrefix(call.Span.Text(), "::"), "std::"), f.ident) { // cuda::std has them all
		return false
	}
	var integers bool
	for _, arg := range call.Args {
		if t := arg.Type(); !t.IsInteger() && !t.IsFloat() {
			return false
		}
		integers = integers || arg.Type().IsInteger()
	}
	return integers || f.ident != "copysign"
}

func (l *linker) mixedMaths(r *reached, f *function, call *ir.Call) *mistake {
	var given []string
	for _, arg := range call.Args {
		given = append(given, arg.Type().String())
	}
	m := l.errorf(call.Span, "%s(%s) works only on the CPU, but %s uses it on the GPU", f.ident, strings.Join(given, ", "), r.describe())
	return m.help("call %sf, which makes each argument a float; or cast each one to double", f.ident)
}
