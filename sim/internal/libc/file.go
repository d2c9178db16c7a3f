package libc

import (
	"fmt"
	"io"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/files"
	"github.com/warpglass/warpglass/sim/internal/native"
)

var fileFunctions = table{
	"fopen":   func(l *Library, c *native.Call) { l.fopen(c, l.freeDescriptor()) },
	"freopen": (*Library).freopen,
	"tmpfile": func(l *Library, c *native.Call) {
		c.ReturnInt(l.install(c, l.freeDescriptor(), NewStream(&files.File{}, true, true)) + 1)
	},
	"fclose": func(l *Library, c *native.Call) {
		l.fileArgument(c, 0)
		l.close(c, c.Int(0)-1)
	},
	"fileno": func(l *Library, c *native.Call) {
		l.fileArgument(c, 0)
		c.ReturnInt(c.Int(0) - 1)
	},
	"fseek": func(l *Library, c *native.Call) { l.answer(c, 0, l.fileArgument(c, 0).Move(c.Int(1), c.Int(2))) },
	"ftell": func(l *Library, c *native.Call) {
		if s := l.fileArgument(c, 0); s.isDevice {
			l.fail(c, errIllegalSeek)
		} else {
			c.ReturnInt(s.Tell())
		}
	},
	"feof":   func(l *Library, c *native.Call) { ReturnBool(c, l.fileArgument(c, 0).ended) },
	"ferror": func(l *Library, c *native.Call) { ReturnBool(c, l.fileArgument(c, 0).failed) },
	"clearerr": func(l *Library, c *native.Call) {
		s := l.fileArgument(c, 0)
		s.ended, s.failed = false, false
	},
}

// The descriptors that a program starts with. A FILE pointer is its descriptor plus one.
const (
	stdin = iota
	stdout
	stderr
)

// mostDescriptors is Linux's usual limit on open files.
const mostDescriptors = 1024

// The flags of open, as fcntl.h gives them.
const (
	openWriteOnly = 1
	openReadWrite = 2
	openCreate    = 0o100
	openExclusive = 0o200
	openTruncate  = 0o1000
	openAppend    = 0o2000
)

// Descriptor is the stream that has a number, or nil.
func (l *Library) Descriptor(number int64) *Stream {
	if number < 0 || number >= int64(len(l.streams)) {
		return nil
	}
	return l.streams[number]
}

// standard is stdin, stdout or stderr, which does nothing once it is closed.
func (l *Library) standard(number int64) *Stream {
	if s := l.streams[number]; s != nil {
		return s
	}
	return newDevice(nil, 0)
}

// fileArgument is the stream that a FILE pointer stands for. Any other value ends the program.
func (l *Library) fileArgument(c *native.Call, i int) *Stream {
	number := c.Int(i) - 1
	if number >= stdin && number <= stderr {
		return l.standard(number)
	}
	if s := l.Descriptor(number); s != nil {
		return s
	}
	d := diag.Diagnostic{
		Kind: diag.NullPointer, Message: ArgumentName(c, i) + " is not an open stream",
		Help: "use stdin, stdout, stderr or what fopen returned",
	}
	if c.Pointer(i) == 0 {
		d.Message += ": it is null"
		d.Help = "fopen returns null when it cannot open a file: test for that, and print the reason with perror"
	} else if number > 0 && number < int64(len(l.streams)) {
		d.Kind, d.Message, d.Help = diag.UseAfterFree, ArgumentName(c, i)+" is used after fclose", "close a file once, after its last use"
	}
	c.Report(d)
	c.Crash(native.SigSegv)
	return nil
}

func (l *Library) freeDescriptor() int64 {
	if number := slices.Index(l.streams, nil); number >= 0 {
		return int64(number)
	}
	return int64(len(l.streams))
}

// install gives a stream a number. It is -1 if there is no stream or no room.
func (l *Library) install(c *native.Call, number int64, s *Stream) int64 {
	switch {
	case s == nil:
		return -1
	case number == mostDescriptors:
		s.Close(c)
		l.setErrno(c, errTooManyFiles)
		return -1
	case number == int64(len(l.streams)):
		l.streams = append(l.streams, nil)
	}
	l.streams[number] = s
	return number
}

func (l *Library) close(c *native.Call, number int64) {
	if s := l.streams[number]; s != nil {
		s.Close(c)
		l.streams[number] = nil
	}
}

func (l *Library) freopen(c *native.Call) {
	l.fileArgument(c, 2)
	if c.Result = c.Args[2]; c.Pointer(0) != 0 { // without a name, only text and binary modes would change
		l.close(c, c.Int(2)-1)
		l.fopen(c, c.Int(2)-1)
	}
}

var modeFlags = map[string]int64{
	"r": 0, "w": openWriteOnly | openCreate | openTruncate, "a": openWriteOnly | openCreate | openAppend,
}

func (l *Library) fopen(c *native.Call, number int64) {
	mode := text(c, 1)
	flags, ok := modeFlags[mode[:min(len(mode), 1)]]
	if strings.Contains(mode, "+") {
		flags = flags&^openWriteOnly | openReadWrite
	}
	if strings.Contains(mode, "x") {
		flags |= openExclusive
	}
	c.Result = 0
	switch {
	case !ok:
		l.setErrno(c, errInvalid)
	case c.Pointer(0) == 0: // as argv[1] is when there is no argument
		l.setErrno(c, errBadAddress)
	default:
		c.ReturnInt(l.install(c, number, l.open(c, text(c, 0), flags)) + 1)
	}
}

// open gives a stream, or nil with the reason in errno.
func (l *Library) open(c *native.Call, name string, flags int64) *Stream {
	reads, writes := flags&openWriteOnly == 0, flags&(openWriteOnly|openReadWrite) != 0
	if s := l.openDevice(name); s != nil {
		s.Reads, s.Writes = reads, writes
		return s
	}
	l.chargeLookup(c, name)
	f, errno := l.Files.Find(name)
	switch {
	case errno == files.NoEntry && flags&openCreate != 0:
		if f, errno = l.Files.Create(name); errno == 0 {
			KeepRecord(c, int64(len(name)))
		}
	case errno != 0:
	case flags&openCreate != 0 && flags&openExclusive != 0:
		errno = files.Exists
	case writes && f.IsDirectory():
		errno = files.IsDirectory
	case writes && flags&openTruncate != 0:
		Resize(c, f, 0)
	}
	if errno != 0 {
		if l.setErrno(c, errno); errno == files.NoEntry {
			noteMissing(c, name, flags&openCreate != 0)
		}
		return nil
	}
	charge(c, f, int64(len(f.Data)))
	s := NewStream(f, reads, writes)
	if s.Appends = flags&openAppend != 0; s.Appends && !reads {
		s.At = int64(len(f.Data))
	}
	return s
}

// noteNoInput explains why a read fails at once, where in a terminal it would wait.
func noteNoInput(c *native.Call) {
	c.Report(diag.Diagnostic{
		Severity: diag.Note, Kind: diag.MissingInput, Message: "this reads the program's input, but the run was given none",
		Help: "give the run what you would have typed, as its stdin",
	})
}

// noteMissing explains a failure that the same program may not have on the learner's own machine.
func noteMissing(c *native.Call, name string, toCreate bool) {
	d := diag.Diagnostic{
		Severity: diag.Note, Kind: diag.MissingFile, Message: fmt.Sprintf("%.200q cannot be opened: this run has no such file", name),
		Help: "a run has a file system of its own; give it to the run as an input file",
	}
	if toCreate {
		d.Kind, d.Message = diag.MissingDirectory, fmt.Sprintf("%.200q cannot be made: this run has no directory %.200q", name, path.Dir(name))
		d.Help = "make the directory with mkdir first, or leave it out of the name"
	}
	c.Report(d)
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func (l *Library) openDevice(name string) *Stream {
	if terminal, ok := map[string]native.Stream{"/dev/null": 0, "/dev/stdout": native.Stdout, "/dev/stderr": native.Stderr}[name]; ok {
		return newDevice(nil, terminal)
	}
	if source, ok := map[string]io.Reader{"/dev/stdin": l.stdin, "/dev/zero": zeros{}, "/dev/random": l.Entropy, "/dev/urandom": l.Entropy}[name]; ok {
		return newDevice(source, 0)
	}
	return nil
}

// newEntropy stands for the system's randomness. Like the clock, it is the same in every run.
func newEntropy() *rand.ChaCha8 { return rand.NewChaCha8([32]byte{}) }

// WriteFile replaces a file for another library, and reports whether it could.
func (l *Library) WriteFile(c *native.Call, name, text string) bool {
	s := l.open(c, name, modeFlags["w"])
	if s == nil {
		return false
	}
	written := s.Write(c, []byte(text))
	s.Close(c)
	return written
}
