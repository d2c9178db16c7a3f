package libc

import (
	"github.com/warpglass/warpglass/sim/internal/files"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// The values of errno that the library sets.
const (
	errBadFile      = 9
	errNoMemory     = 12
	errDenied       = 13
	errBadAddress   = 14
	errInvalid      = 22
	errTooManyFiles = 24
	errIllegalSeek  = 29
	errRange        = 34
	errOverflow     = 75
	errBadCharacter = 84
)

func (l *Library) errnoAddress(c *native.Call) memory.Pointer {
	if l.errno == 0 {
		l.errno = own(c, memory.HostGlobal, "errno", 4).Start()
	}
	return l.errno
}

func (l *Library) setErrno(c *native.Call, number files.Errno) {
	Store(c, l.errnoAddress(c), 4, uint64(number))
}

// fail returns -1, which is also EOF, with a reason in errno.
func (l *Library) fail(c *native.Call, errno files.Errno) {
	l.setErrno(c, errno)
	c.ReturnInt(-1)
}

// answer returns a result, or fails if there is a reason to.
func (l *Library) answer(c *native.Call, result int64, errno files.Errno) {
	if c.ReturnInt(result); errno != 0 {
		l.fail(c, errno)
	}
}

func (l *Library) lastErrorText(c *native.Call) string {
	return files.Errno(Load(c, l.errnoAddress(c), 4)).Text()
}
