package check

import (
	"fmt"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// DivideByZero explains a division that traps on a CPU. overflows is set for the
// lowest number divided by -1.
func DivideByZero(t *Thread, at source.Span, overflows bool) diag.Diagnostic {
	d := diag.Diagnostic{
		Kind: diag.DivideByZero, Place: at.Place(), Message: fmt.Sprintf("%s divides by zero in %s", t, at.Text()),
		Help: "test the divisor first; an integer division by zero ends a program on a CPU, and gives a meaningless number on a GPU",
	}
	if overflows {
		d.Message = fmt.Sprintf("%s divides the lowest integer by -1 in %s, and the result does not fit", t, at.Text())
		d.Help = "a CPU treats this as it does a division by zero; use a wider type"
	}
	return d
}
