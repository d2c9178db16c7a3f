package sema

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// A format that is not a literal, or is unusual, is left for the library to judge when it runs.
var (
	printConversion = regexp.MustCompile(`%[-+ #0']*(\*|\d*)(?:\.(\*|\d*))?([hlLjzt]*)(.?)`)
	scanConversion  = regexp.MustCompile(`%(\*?)(\d*)([hlLjzt]*)(\[\^?\]?[^\]]*\]|.?)`)
)

const (
	integerVerbs = "diuoxX"
	realVerbs    = "fFeEgGaA"
)

// doubtFormat judges a call of printf, scanf or their kin, whose format is the first of args.
func (c *checker) doubtFormat(call source.Span, name string, format syntax.Expr, args []operand) {
	if sum := operation(format, "+"); sum != nil && strings.HasPrefix(excerpt(sum.X.Where()), `"`) && digits(sum.Y) == "" {
		c.warn(c.errorf(sum.Span, "+ does not join a number to text, but skips that many of its characters").
			help(`put %%d in the text, and the number after a comma: printf("n is %%d\n", n)`))
	}
	// In a template, a plain if may keep each format to the types that suit it.
	ref, ok := args[0].x.(*ir.GlobalRef)
	if !ok || !args[0].text || c.lazy {
		return
	}
	text, _, _ := strings.Cut(string(ref.Global.Data), "\x00")
	f := &formatCheck{checker: c, call: call, args: args[1:]}
	if strings.HasSuffix(name, "scanf") {
		f.scans(text)
	} else {
		f.prints(text)
	}
}

// formatCheck hands a call's arguments to its conversions, until one does not fit.
type formatCheck struct {
	*checker
	call source.Span
	args []operand
}

// take reports whether there is another argument and it fits. complaint is empty for a type that does.
func (f *formatCheck) take(conversion, purpose, help string, complaint func(name string, t *types.Type) string) bool {
	if len(f.args) == 0 {
		f.warn(f.errorf(f.call, "%s has no argument to %s", conversion, purpose).help("give one argument for each %% in the format"))
		return false
	}
	arg := f.args[0]
	if f.args = f.args[1:]; arg.t == nil {
		return true
	}
	message := complaint(excerpt(arg.span), decayed(arg.t))
	if message != "" {
		f.warn(f.errorf(f.call, "%s %s", conversion, message).help("%s", help))
	}
	return message == ""
}

func (f *formatCheck) prints(format string) {
	const help = "use %d for an int, %f for a float or a double, %c for a char and %s for a string"
	needs := func(conversion, what string, fits func(*types.Type) bool) bool {
		return f.take(conversion, "print", help, func(name string, t *types.Type) string {
			if fits(t) {
				return ""
			}
			return fmt.Sprintf("needs %s, but %s has type %s", what, name, t)
		})
	}
	whole := func(t *types.Type) bool { return t.IsScalar() && !t.IsFloat() }
	conversions := printConversion.FindAllStringSubmatch(format, -1)
	for _, parts := range conversions {
		text, size, verb := parts[0], parts[3], parts[4]
		for range strings.Count(parts[1]+parts[2], "*") {
			if !needs(text, "an integer", whole) {
				return
			}
		}
		ok := verb == "%"
		switch {
		case verb == "" || size == "L":
		case strings.Contains(integerVerbs+"cp", verb):
			ok = needs(text, "an integer", whole)
		case strings.Contains(realVerbs, verb):
			ok = needs(text, "a float or a double", (*types.Type).IsFloat)
		case verb == "s":
			ok = needs(text, "a pointer", func(t *types.Type) bool { return whole(t) && t.Size() == 8 })
		}
		if !ok {
			return
		}
	}
	if len(f.args) > 0 {
		m := f.errorf(f.args[0].span, "this is never printed, since the format has no %% for it").help("%s", help)
		if len(conversions) > 0 {
			f.doubt(false, m)
		} else {
			f.warn(m)
		}
	}
}

var integerSizes = map[string]int64{"hh": 1, "h": 2, "": 4}

func (f *formatCheck) scans(format string) {
	const help = "scanf needs an address such as &n, and %d for an int, %ld for a long, %f for a float and %lf for a double"
	for _, parts := range scanConversion.FindAllStringSubmatch(format, -1) {
		size, verb := parts[3], parts[4]
		if verb == "%" || parts[1] == "*" {
			continue
		}
		number, isReal := strings.Contains(integerVerbs+realVerbs, verb), strings.Contains(realVerbs, verb)
		if verb == "" || size == "L" || !number && !strings.Contains("csn[", verb[:1]) {
			return
		}
		bytes, short := integerSizes[size]
		if !short {
			bytes = 8
		}
		stored := fmt.Sprintf("an integer of %d bytes", bytes)
		if isReal && short {
			stored = "a float"
		} else if isReal {
			stored = "a double"
		}
		if !f.take(parts[0], "read into", help, func(name string, t *types.Type) string {
			switch {
			case t.Kind != types.Pointer:
				return fmt.Sprintf("needs an address to read into, but %s has type %s", name, t)
			case number && t.Elem.IsScalar() && (t.Elem.IsFloat() != isReal || t.Elem.Size() != bytes):
				return fmt.Sprintf("stores %s, but %s has type %s*", stored, name, t.Elem)
			}
			return ""
		}) {
			return
		}
	}
}
