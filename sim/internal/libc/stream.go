package libc

import (
	"io"
	"math"
	"slices"

	"github.com/warpglass/warpglass/sim/internal/files"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// Stream is a position in a file, with any amount of lookahead. It stands behind
// a FILE, a file descriptor and a C++ stream buffer alike. Nothing is buffered,
// so all of them keep the program's order.
type Stream struct {
	File                   *files.File
	At                     int64
	Reads, Writes, Appends bool

	// A device has no lasting bytes: reading it fills File from source, and
	// writing it prints to terminal, if it has one.
	isDevice bool
	source   io.Reader
	terminal native.Stream

	pushed        []byte // by ungetc; the last is read first
	taken         int64
	ended, failed bool // what feof and ferror tell
}

// NewStream opens a file at its start.
func NewStream(f *files.File, reads, writes bool) *Stream {
	f.Holders++
	return &Stream{File: f, Reads: reads, Writes: writes}
}

func textStream(text string) *Stream {
	return NewStream(&files.File{Data: []byte(text)}, true, false)
}

func newDevice(source io.Reader, terminal native.Stream) *Stream {
	s := NewStream(&files.File{}, source != nil, terminal != 0)
	s.isDevice, s.source, s.terminal = true, source, terminal
	return s
}

// Close lets go of the stream's file.
func (s *Stream) Close(c *native.Call) { letGo(c, s.File) }

// letGo gives back a file's memory once nothing leads to it.
func letGo(c *native.Call, f *files.File) {
	if f.Holders--; f.Holders == 0 {
		c.Memory().Release(f.Charged)
		f.Data, f.Charged = nil, 0
	}
}

// charge counts a file as having size bytes.
func charge(c *native.Call, f *files.File, size int64) {
	if size < f.Charged {
		c.Memory().Release(f.Charged - size)
	} else {
		c.Reserve(size - f.Charged)
	}
	f.Charged = size
}

// Resize cuts a file short or adds zeros, and readies it for writing.
func Resize(c *native.Call, f *files.File, size int64) {
	charge(c, f, size)
	kept := min(size, int64(len(f.Data)))
	if f.Borrowed || size < int64(len(f.Data)) {
		c.Charge(kept / bytesPerUnit)
		f.Data = slices.Clone(f.Data[:kept])
	}
	c.Charge((size - kept) / bytesPerUnit)
	f.Data = append(f.Data, make([]byte, size-kept)...)
	f.Borrowed, f.Changed = false, true
}

// Chunk is how many bytes are asked of a device at once.
const Chunk = 4096

// bytesPerUnit is how many bytes one unit of work moves.
const bytesPerUnit = 16

// Write puts bytes at the position, or reports that the stream is not for writing.
func (s *Stream) Write(c *native.Call, data []byte) bool {
	switch {
	case !s.Writes:
		s.failed = true
	case s.terminal != 0:
		c.Print(s.terminal, string(data))
	case !s.isDevice && len(data) > 0:
		if s.At, s.pushed = s.Tell(), nil; s.Appends {
			s.At = int64(len(s.File.Data))
		}
		Resize(c, s.File, max(s.At+int64(len(data)), int64(len(s.File.Data))))
		s.At += int64(copy(s.File.Data[s.At:], data))
	}
	return s.Writes
}

// Room bounds what one write can hold: any more ends the run at a limit.
func (s *Stream) Room(c *native.Call) int64 {
	if s.terminal != 0 {
		return c.OutputRoom() + 1
	}
	return c.Memory().Limit() - c.Memory().Used() + int64(len(s.File.Data)) + 1
}

// Tell is the position as the program sees it.
func (s *Stream) Tell() int64 { return max(s.At-int64(len(s.pushed)), 0) }

// Move seeks by SEEK_SET, SEEK_CUR or SEEK_END, unless that is impossible.
func (s *Stream) Move(offset, whence int64) files.Errno {
	origins := []int64{0, s.Tell(), int64(len(s.File.Data))}
	switch {
	case s.isDevice:
		return errIllegalSeek
	case whence < 0 || whence >= int64(len(origins)) || offset > hugeSize-origins[whence] || origins[whence]+offset < 0:
		return errInvalid
	}
	s.At, s.pushed, s.ended = origins[whence]+offset, nil, false
	return 0
}

// ahead is the bytes after the position. A device is read until there are n, if it has them.
func (s *Stream) ahead(c *native.Call, n int64) []byte {
	f := s.File
	for s.source != nil && int64(len(f.Data))-s.At < n {
		if s.At > 1 { // the last byte taken stays, for istream::unget
			f.Data, s.At = f.Data[s.At-1:], 1
		}
		charge(c, f, int64(len(f.Data))+Chunk)
		c.Charge(Chunk / bytesPerUnit)
		f.Data = slices.Grow(f.Data, Chunk)
		got, err := s.source.Read(f.Data[len(f.Data):][:Chunk])
		if f.Data = f.Data[:len(f.Data)+got]; err != nil {
			if s.source = nil; len(f.Data) == 0 && s.taken == 0 {
				noteNoInput(c)
			}
		}
	}
	if !s.Reads || s.At > int64(len(f.Data)) {
		return nil
	}
	return f.Data[s.At:]
}

// runOut notes that a read found too little.
func (s *Stream) runOut() {
	if s.Reads && !s.File.IsDirectory() {
		s.ended = true
	} else {
		s.failed = true
	}
}

// Peek is the character i places ahead, or EOF.
func (s *Stream) Peek(c *native.Call, i int) int {
	c.Charge(2)
	if i < len(s.pushed) {
		return int(s.pushed[len(s.pushed)-1-i])
	}
	i -= len(s.pushed)
	if rest := s.ahead(c, int64(i)+1); i < len(rest) {
		return int(rest[i])
	}
	s.runOut()
	return EOF
}

// Take consumes n bytes, or all that there are. They are the file's own: do not change or keep them.
func (s *Stream) Take(c *native.Call, n int64) (taken []byte) {
	for ; len(s.pushed) > 0 && int64(len(taken)) < n; s.pushed = s.pushed[:len(s.pushed)-1] {
		taken = append(taken, s.pushed[len(s.pushed)-1])
	}
	rest := s.ahead(c, n-int64(len(taken)))
	count := min(n-int64(len(taken)), int64(len(rest)))
	if s.At += count; taken == nil {
		taken = rest[:count:count]
	} else {
		taken = append(taken, rest[:count]...)
	}
	if s.taken += int64(len(taken)); int64(len(taken)) < n {
		s.runOut()
	}
	return taken
}

// TakeWhile consumes up to most characters that pass a test.
func (s *Stream) TakeWhile(c *native.Call, most int64, passes func(int) bool) []byte {
	n := 0
	for ; int64(n) < most; n++ {
		if character := s.Peek(c, n); character == EOF || !passes(character) {
			break
		}
	}
	return s.Take(c, int64(n))
}

// takeLine consumes up to most characters, the last of which may be the delimiter.
func (s *Stream) takeLine(c *native.Call, most int64, delimiter int) []byte {
	n, character := 0, 0
	for ; int64(n) < most && (n == 0 || character != delimiter); n++ {
		if character = s.Peek(c, n); character == EOF {
			break
		}
	}
	return s.Take(c, int64(n))
}

// SkipSpace consumes white space.
func (s *Stream) SkipSpace(c *native.Call) { s.TakeWhile(c, math.MaxInt64, IsSpace) }

// Next consumes one character, or gives EOF.
func (s *Stream) Next(c *native.Call) int {
	if taken := s.Take(c, 1); len(taken) > 0 {
		return int(taken[0])
	}
	return EOF
}

// mostPushed bounds what Push can pile up. C promises only one character.
const mostPushed = 1 << 16

// Push makes a character the next to be read.
func (s *Stream) Push(character byte) bool {
	if !s.Reads || len(s.pushed) > mostPushed {
		return false
	}
	s.pushed, s.ended = append(s.pushed, character), false
	return true
}
