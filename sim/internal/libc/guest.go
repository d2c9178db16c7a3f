package libc

import (
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// This file is how a builtin of any library reads its arguments, writes its results and gets memory.

// Store writes the low size bytes of a number.
func Store(c *native.Call, at memory.Pointer, size int64, value uint64) {
	c.Write(at, littleEndian(value, size))
}

// Load reads a signed number of size bytes.
func Load(c *native.Call, at memory.Pointer, size int64) int64 {
	var whole [8]byte
	copy(whole[8-size:], c.Read(at, size))
	return int64(binary.LittleEndian.Uint64(whole[:])) >> (64 - 8*size)
}

// ReturnBool sets a result of 1 or 0.
func ReturnBool(c *native.Call, yes bool) {
	if c.Result = 0; yes {
		c.Result = 1
	}
}

func littleEndian(value uint64, size int64) []byte {
	return binary.LittleEndian.AppendUint64(nil, value)[:size]
}

func load64(c *native.Call, at memory.Pointer) uint64 { return uint64(Load(c, at, 8)) }

// text is the C string that an argument points to.
func text(c *native.Call, i int) string { return c.ReadString(c.Pointer(i), -1) }

func writeText(c *native.Call, at memory.Pointer, s string) { c.Write(at, append([]byte(s), 0)) }

// hugeSize stands for every size beyond it, so that sizes fit an int64.
const hugeSize = 1 << 62

// Size is a size_t argument.
func Size(c *native.Call, i int) int64 { return int64(min(c.Args[i], hugeSize)) }

// Product multiplies two sizes.
func Product(a, b int64) int64 {
	if high, low := bits.Mul64(uint64(a), uint64(b)); high == 0 && low < hugeSize {
		return int64(low)
	}
	return hugeSize
}

// SizeText spells a size.
func SizeText(n int64) string {
	if n >= hugeSize {
		return "over 2^62"
	}
	return strconv.FormatInt(n, 10)
}

// Allocate makes memory that a real machine would have, or ends the run at its limit.
func Allocate(c *native.Call, space memory.Space, n int64) *memory.Allocation {
	a := c.Allocate(space, n)
	if a == nil {
		c.OutOfMemory(n)
	}
	return a
}

// RecordBytes is what KeepRecord counts for any record.
const RecordBytes = 64

// KeepRecord counts a record that a library keeps, with n more bytes, against the memory limit.
func KeepRecord(c *native.Call, n int64) { c.Reserve(RecordBytes + n) }

// own makes memory that belongs to the library.
func own(c *native.Call, space memory.Space, name string, n int64) *memory.Allocation {
	a := Allocate(c, space, n)
	a.Name, a.Variable = name, true
	return a
}

// StaticString is the address of a read-only copy of s, the same each time.
func (l *Library) StaticString(c *native.Call, s string) memory.Pointer {
	if l.strings[s] == 0 {
		a := own(c, memory.Literal, "", int64(len(s))+1)
		copy(a.Data, s)
		l.strings[s] = a.Start()
	}
	return l.strings[s]
}

// Unsupported ends a run that cannot go on without guessing.
func Unsupported(c *native.Call, feature string) {
	c.Report(diag.Diagnostic{Kind: diag.Unsupported, Message: "the simulator lacks " + feature})
	c.Crash(native.SigAbort)
}
