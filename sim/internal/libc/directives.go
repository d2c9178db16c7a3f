package libc

import (
	"math"
	"strings"
)

// directives reads a format of printf, scanf or strftime from left to right.
type directives struct{ rest string }

// skip reads one character if it is among those given.
func (d *directives) skip(among string) bool {
	found := d.rest != "" && strings.IndexByte(among, d.rest[0]) >= 0
	if found {
		d.next()
	}
	return found
}

// next reads any character, or gives 0 at the end.
func (d *directives) next() (c byte) {
	if d.rest != "" {
		c, d.rest = d.rest[0], d.rest[1:]
	}
	return c
}

// number reads digits. One too large for an int stays too large.
func (d *directives) number() (n int64) {
	for d.rest != "" && isDigit(int(d.rest[0])) {
		n = min(10*n+int64(d.next()-'0'), math.MaxInt32+1)
	}
	return n
}

// position reads an optional "n$", which picks the next argument.
func (d *directives) position() (n int) {
	before := *d
	if n = int(d.number()); n == 0 || !d.skip("$") {
		*d, n = before, 0
	}
	return n
}

// length reads a length modifier, as the size of the integer that it means.
func (d *directives) length() int64 {
	switch {
	case d.skip("h"):
		if d.skip("h") {
			return 1
		}
		return 2
	case d.skip("lLqjzZt"):
		d.skip("l")
		return 8
	}
	return 4
}

// formatWork is charged for each conversion.
const formatWork = 100
