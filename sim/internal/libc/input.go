package libc

import (
	"io"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/native"
)

var inputFunctions = table{
	"scanf":   func(l *Library, c *native.Call) { scan(c, &l.stdin, 0) },
	"fscanf":  func(l *Library, c *native.Call) { scan(c, l.inputArgument(c, 0), 1) },
	"sscanf":  func(_ *Library, c *native.Call) { scan(c, &input{ahead: []byte(text(c, 0))}, 1) },
	"getchar": func(l *Library, c *native.Call) { c.ReturnInt(int64(l.stdin.next(c))) },
	"fgetc":   (*Library).fgetc,
	"getc":    (*Library).fgetc,
	"ungetc":  (*Library).ungetc,
	"fgets":   (*Library).fgets,
	"fread":   (*Library).fread,
	"feof": func(l *Library, c *native.Call) {
		if l.inputArgument(c, 0).ended {
			c.Result = 1
		}
	},
}

// input is text that can be read with any amount of lookahead.
type input struct {
	source io.Reader // nil once it has no more
	ahead  []byte
	taken  int64
	ended  bool // a read has met the end
}

// inputArgument is a stream to read. An output has nothing in it.
func (l *Library) inputArgument(c *native.Call, i int) *input {
	if fileArgument(c, i) == stdin {
		return &l.stdin
	}
	return &input{}
}

// peek is the character i places ahead, or eof.
func (in *input) peek(c *native.Call, i int) int {
	c.Charge(2)
	for i >= len(in.ahead) && in.source != nil {
		if int64(i) > c.Memory().Limit()-c.Memory().Used() {
			c.OutOfMemory(int64(i))
		}
		in.ahead = slices.Grow(in.ahead, 4096)
		n, err := in.source.Read(in.ahead[len(in.ahead):cap(in.ahead)])
		if in.ahead = in.ahead[:len(in.ahead)+n]; err != nil {
			in.source = nil
		}
	}
	if i >= len(in.ahead) {
		in.ended = true
		return eof
	}
	return int(in.ahead[i])
}

// take consumes n characters that peek has shown.
func (in *input) take(n int) []byte {
	taken := in.ahead[:n:n]
	in.ahead = in.ahead[n:]
	in.taken += int64(n)
	return taken
}

// takeWhile consumes up to most characters that pass a test.
func (in *input) takeWhile(c *native.Call, most int64, passes func(int) bool) []byte {
	n := 0
	for ; int64(n) < most; n++ {
		if character := in.peek(c, n); character == eof || !passes(character) {
			break
		}
	}
	return in.take(n)
}

func anyCharacter(int) bool { return true }

func (in *input) next(c *native.Call) int {
	character := in.peek(c, 0)
	if character != eof {
		in.take(1)
	}
	return character
}

func (l *Library) fgetc(c *native.Call) { c.ReturnInt(int64(l.inputArgument(c, 0).next(c))) }

// mostAhead bounds what ungetc can pile up. C promises only one character.
const mostAhead = 1 << 16

func (l *Library) ungetc(c *native.Call) {
	in := l.inputArgument(c, 1)
	if c.Int(0) == eof || len(in.ahead) > mostAhead {
		c.ReturnInt(eof)
		return
	}
	c.Charge(int64(len(in.ahead)) / 16)
	in.ahead, in.ended = slices.Insert(in.ahead, 0, byte(c.Args[0])), false
	c.ReturnInt(c.Int(0) & 0xff)
}

func (l *Library) fgets(c *native.Call) {
	in, room := l.inputArgument(c, 2), c.Int(1)-1
	line := in.takeWhile(c, room, func(character int) bool { return character != '\n' })
	if int64(len(line)) < room && in.next(c) != eof {
		line = append(line, '\n')
	}
	if len(line) > 0 || room == 0 {
		place(c, 0, string(line))
	}
}

func (l *Library) fread(c *native.Call) {
	if data := l.inputArgument(c, 3).takeWhile(c, totalSize(c, 1, 2), anyCharacter); len(data) > 0 {
		c.Write(c.Pointer(0), data)
		c.ReturnInt(int64(len(data)) / Size(c, 1))
	}
}
