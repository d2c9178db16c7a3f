package libc

import (
	"encoding/binary"
	"fmt"

	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// The values of errno that the library sets.
const (
	errBadFile  = 9
	errNoMemory = 12
	errInvalid  = 22
	errRange    = 34
	errOverflow = 75
)

// errorTexts covers the numbers that errno.h names.
var errorTexts = map[int64]string{
	0:           "Success",
	1:           "Operation not permitted",
	2:           "No such file or directory",
	4:           "Interrupted system call",
	5:           "Input/output error",
	errBadFile:  "Bad file descriptor",
	11:          "Resource temporarily unavailable",
	errNoMemory: "Cannot allocate memory",
	13:          "Permission denied",
	16:          "Device or resource busy",
	17:          "File exists",
	errInvalid:  "Invalid argument",
	28:          "No space left on device",
	33:          "Numerical argument out of domain",
	errRange:    "Numerical result out of range",
	errOverflow: "Value too large for defined data type",
	84:          "Invalid or incomplete multibyte or wide character",
}

func errorText(number int64) string {
	if s, ok := errorTexts[number]; ok {
		return s
	}
	return fmt.Sprintf("Unknown error %d", number)
}

func (l *Library) errnoAddress(c *native.Call) memory.Pointer {
	if l.errno == 0 {
		l.errno = own(c, memory.HostGlobal, "errno", 4).Start()
	}
	return l.errno
}

func (l *Library) setErrno(c *native.Call, number uint64) { Store(c, l.errnoAddress(c), 4, number) }

func (l *Library) lastErrorText(c *native.Call) string {
	return errorText(int64(int32(binary.LittleEndian.Uint32(c.Read(l.errnoAddress(c), 4)))))
}
