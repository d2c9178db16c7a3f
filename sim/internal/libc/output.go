package libc

import (
	"math"

	"github.com/warpglass/warpglass/sim/internal/native"
)

var outputFunctions = table{
	"printf":    (*Library).printf,
	"vprintf":   func(l *Library, c *native.Call) { l.printTo(c, l.standard(stdout), 0, true) },
	"fprintf":   func(l *Library, c *native.Call) { l.printTo(c, l.fileArgument(c, 0), 1, false) },
	"vfprintf":  func(l *Library, c *native.Call) { l.printTo(c, l.fileArgument(c, 0), 1, true) },
	"sprintf":   func(l *Library, c *native.Call) { l.printInto(c, math.MaxInt64, 1, false) },
	"vsprintf":  func(l *Library, c *native.Call) { l.printInto(c, math.MaxInt64, 1, true) },
	"snprintf":  func(l *Library, c *native.Call) { l.printInto(c, Size(c, 1), 2, false) },
	"vsnprintf": func(l *Library, c *native.Call) { l.printInto(c, Size(c, 1), 2, true) },
	"puts": func(l *Library, c *native.Call) {
		line := text(c, 0) + "\n"
		l.put(c, l.standard(stdout), []byte(line), int64(len(line)))
	},
	"fputs":   func(l *Library, c *native.Call) { l.put(c, l.fileArgument(c, 1), []byte(text(c, 0)), 1) },
	"putchar": func(l *Library, c *native.Call) { l.putByte(c, l.standard(stdout)) },
	"fputc":   (*Library).fputc,
	"putc":    (*Library).fputc,
	"fwrite":  (*Library).fwrite,
	"perror":  (*Library).perror,
}

// put writes to a stream and returns result, or EOF if it cannot be written.
func (l *Library) put(c *native.Call, to *Stream, data []byte, result int64) bool {
	if !to.Write(c, data) {
		l.fail(c, errBadFile)
		return false
	}
	c.ReturnInt(result)
	return true
}

func (l *Library) putByte(c *native.Call, to *Stream) {
	l.put(c, to, []byte{byte(c.Args[0])}, c.Int(0)&0xff)
}

func (l *Library) fputc(c *native.Call) { l.putByte(c, l.fileArgument(c, 1)) }

func (l *Library) fwrite(c *native.Call) {
	n := totalSize(c, 1, 2)
	if n == 0 || !l.put(c, l.fileArgument(c, 3), c.Read(c.Pointer(0), n), c.Int(2)) {
		c.Result = 0
	}
}

func (l *Library) perror(c *native.Call) {
	message := l.lastErrorText(c) + "\n"
	if c.Pointer(0) != 0 && text(c, 0) != "" {
		message = text(c, 0) + ": " + message
	}
	l.standard(stderr).Write(c, []byte(message))
}

// printf on the device returns how many arguments it took, and survives a null format.
func (l *Library) printf(c *native.Call) {
	switch {
	case !c.OnDevice():
		l.printTo(c, l.standard(stdout), 0, false)
	case c.Pointer(0) == 0:
		c.ReturnInt(-1)
	default:
		c.ReturnInt(int64(l.printTo(c, l.deviceOutput, 0, false).used))
	}
}

func (l *Library) printTo(c *native.Call, to *Stream, format int, listed bool) *printer {
	p := l.format(c, format, listed, to.Room(c))
	l.put(c, to, p.kept, p.total)
	return p
}

// printInto formats into the buffer of the first argument, of which size bytes may be used.
func (l *Library) printInto(c *native.Call, size int64, format int, listed bool) {
	// Text that runs far past the buffer is cut short: writing it faults all the same.
	reach := int64(1 << 16)
	if a := c.Memory().Find(c.Pointer(0)); a != nil {
		reach += a.Size
	}
	p := l.format(c, format, listed, max(0, min(size-1, reach)))
	if size > 0 {
		c.Write(c.Pointer(0), append(p.kept, 0))
	}
	if c.ReturnInt(p.total); p.total > math.MaxInt32 {
		l.fail(c, errOverflow)
	}
}
