package libc

import (
	"math"

	"github.com/warpglass/warpglass/sim/internal/native"
)

var inputFunctions = table{
	"vfscanf":    func(l *Library, c *native.Call) { scan(c, l.fileArgument(c, 0), 1, true) },
	"vsscanf":    func(_ *Library, c *native.Call) { scan(c, textStream(text(c, 0)), 1, true) },
	"scanf":      func(l *Library, c *native.Call) { scan(c, l.standard(stdin), 0, false) },
	"fscanf":     func(l *Library, c *native.Call) { scan(c, l.fileArgument(c, 0), 1, false) },
	"sscanf":     func(_ *Library, c *native.Call) { scan(c, textStream(text(c, 0)), 1, false) },
	"getchar":    func(l *Library, c *native.Call) { c.ReturnInt(int64(l.standard(stdin).Next(c))) },
	"fgetc":      (*Library).fgetc,
	"getc":       (*Library).fgetc,
	"ungetc":     (*Library).ungetc,
	"fgets":      (*Library).fgets,
	"fread":      (*Library).fread,
	"__getdelim": (*Library).getdelim,
}

func (l *Library) fgetc(c *native.Call) { c.ReturnInt(int64(l.fileArgument(c, 0).Next(c))) }

func (l *Library) ungetc(c *native.Call) {
	if c.ReturnInt(EOF); c.Int(0) != EOF && l.fileArgument(c, 1).Push(byte(c.Args[0])) {
		c.ReturnInt(c.Int(0) & 0xff)
	}
}

func (l *Library) fgets(c *native.Call) {
	room := c.Int(1) - 1
	if line := l.fileArgument(c, 2).takeLine(c, room, '\n'); len(line) > 0 || room == 0 {
		place(c, 0, string(line))
	}
}

func (l *Library) fread(c *native.Call) {
	if data := l.fileArgument(c, 3).Take(c, totalSize(c, 1, 2)); len(data) > 0 {
		c.Write(c.Pointer(0), data)
		c.ReturnInt(int64(len(data)) / Size(c, 1))
	}
}

// getdelim returns the next line in new memory, or null, and stores its length.
func (l *Library) getdelim(c *native.Call) {
	if line := l.fileArgument(c, 0).takeLine(c, math.MaxInt64, int(byte(c.Args[1]))); len(line) > 0 {
		l.duplicate(c, string(line))
		Store(c, c.Pointer(2), 8, uint64(len(line)))
	}
}
