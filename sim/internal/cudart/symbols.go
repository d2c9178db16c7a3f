package cudart

import (
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
)

var symbolFunctions = table{
	"cudaMemcpyToSymbol":        copySymbol(0),
	"cudaMemcpyToSymbolAsync":   copySymbol(0),
	"cudaMemcpyFromSymbol":      copySymbol(1),
	"cudaMemcpyFromSymbolAsync": copySymbol(1),
	"cudaGetSymbolAddress":      (*call).symbolAddress,
	"cudaGetSymbolSize":         (*call).symbolSize,
}

// symbol is the device variable that an argument names.
func (c *call) symbol(i int) (*memory.Allocation, code) {
	a := c.Memory().Find(c.Pointer(i))
	isVariable := a != nil && (isSymbol(a) || a.Variable && a.Space == memory.Managed)
	if isVariable && c.Pointer(i) == a.Start() {
		return a, success
	}
	name := c.argument(i)
	d := diag.Diagnostic{
		Kind:    diag.BadCopy,
		Message: fmt.Sprintf("%s needs the name of a __device__ or __constant__ variable, and %s is not one", c.name, name),
		Help:    "for memory from cudaMalloc, use cudaMemcpy",
	}
	switch {
	case isVariable:
		d.Help = fmt.Sprintf("name the whole of %s, and give an offset of %d bytes after the size", a.Name, c.Pointer(i).Offset())
	case strings.HasPrefix(name, "&"):
		d.Help = "write the name without the &"
	case strings.HasPrefix(name, `"`):
		d.Help = "write the name without the quotes"
	}
	return nil, c.fail(errInvalidSymbol, d)
}

// copySymbol is a copy whose argument i is a symbol.
func copySymbol(i int) function {
	return onStream(5, func(c *call, s *stream) code {
		if _, err := c.symbol(i); err != success {
			return err
		}
		ends, d := [2]end{c.end(0, 0), c.end(1, 0)}, direction(c.Args[4])
		ends[i].symbol, ends[i].pointer = true, ends[i].pointer.Add(min(c.size(3), memory.MaxSize-1))
		if usual := [2]direction{hostToDevice, deviceToHost}[i]; d < deviceToDevice && d != usual {
			return c.fail(errInvalidDirection, diag.Diagnostic{
				Kind:    diag.BadCopy,
				Message: fmt.Sprintf("%s does not suit %s, as %s is %s", d, c.name, c.argument(i), libc.Describe(ends[i].Allocation)),
				Help:    fmt.Sprintf("write %s, or leave the direction out", usual),
			})
		}
		if written := c.argument(3); strings.HasPrefix(written, "cudaMemcpy") && c.Args[3] != 0 {
			c.Report(diag.Diagnostic{
				Kind:    diag.BadCopy,
				Message: fmt.Sprintf("%s stands where %s takes an offset in bytes, and counts as %d", written, c.name, c.Args[3]),
				Help:    "put an offset of 0 before it, or leave it out",
			})
		}
		return c.copy(s, ends[0], ends[1], shape{c.size(2), 1}, d)
	})
}

func (c *call) symbolAddress() code {
	a, err := c.symbol(1)
	if err != success {
		return err
	}
	c.located[a] = true
	return c.put(0, int64(a.Start()))
}

func (c *call) symbolSize() code {
	a, err := c.symbol(1)
	if err != success {
		return err
	}
	return c.put(0, a.Size)
}
