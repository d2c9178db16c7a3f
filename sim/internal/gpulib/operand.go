package gpulib

import (
	"bytes"
	"fmt"
	"iter"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// Axis is so many elements, each Step elements after the last. As in BLAS, a negative
// step takes the same memory as a positive one, and starts from its far end.
type Axis struct{ Count, Step int64 }

// Row is n elements side by side.
func Row(n int64) Axis { return Axis{n, 1} }

// Triangle is the part of a square matrix that is used. The zero value is all of it.
type Triangle struct {
	Upper, Lower bool
	// Strict leaves out the diagonal.
	Strict bool
}

// Operand is an array that a kernel uses. Its elements are counted along the first axis first.
type Operand struct {
	// Name is the argument as the learner wrote it.
	Name    string
	Pointer memory.Pointer
	Format  Format
	// Element is the type that findings count in.
	Element  *types.Type
	Axes     []Axis
	Triangle Triangle
	// Align, unless 0, is what the address must be a multiple of. Otherwise that is the size of an element.
	Align int64
	// Verbatim is set if what is stored has only been moved, so that a NaN keeps its sign.
	Verbatim bool
	// Advice, unless nil, may put the library's own words in a finding.
	Advice func(d *diag.Diagnostic)

	// held stands in for the memory if the host has passed the values themselves.
	held     []byte
	isSymbol bool
}

// Operand is the array that a pointer argument leads to.
func (c *Call) Operand(param string, f Format, axes ...Axis) Operand {
	o := Operand{Name: c.Spelling(param), Pointer: c.Address(param), Format: f, Element: c.Types[c.Index(param)].Elem, Axes: axes}
	if o.Element.Kind == types.Void || o.Element.Size() != f.Size() {
		o.Element = f.Number.cType()
	}
	if a := c.Memory().Find(o.Pointer); a != nil {
		o.isSymbol = c.NamesSymbol(a)
	}
	return o
}

// Hold makes an operand one that the host passes or receives by value. It starts as the given bytes, or if it is a row as zeros.
func (o *Operand) Hold(data []byte) {
	if o.held = bytes.Clone(data); data == nil {
		o.held = make([]byte, o.Bytes())
	}
}

// Held is the present value of an operand that Hold was called on.
func (o *Operand) Held() []byte { return o.held }

// Count is the number of elements.
func (o *Operand) Count() int64 {
	n := int64(1)
	for _, axis := range o.Axes {
		n = libc.Product(n, axis.Count)
	}
	return n
}

// Bytes is the size of the elements, without the gaps between them.
func (o *Operand) Bytes() int64 { return libc.Product(o.Count(), o.Format.Size()) }

// Reach is how many bytes lie from the pointer to the end of the last element, or some huge number.
func (o *Operand) Reach() int64 {
	elements := int64(1)
	for _, axis := range o.Axes {
		elements += min(libc.Product(axis.Count-1, max(axis.Step, -axis.Step)), 1<<56)
	}
	return libc.Product(elements, o.Format.Size())
}

// describe says how much an operand has.
func (o *Operand) describe() string {
	var counts []string
	for _, axis := range o.Axes {
		if axis.Count > 1 {
			counts = append(counts, fmt.Sprint(axis.Count))
		}
	}
	if counts == nil {
		return "one element"
	}
	return strings.Join(counts, " x ") + " elements"
}

// line is some elements along the first axis.
type line struct {
	// offset and step are in bytes, and index counts elements.
	offset, step, count, index int64
}

// lines gives the elements that are used, and that lie within some bytes. The operand starts at an offset into those.
func (o *Operand) lines(start, size int64) iter.Seq[line] {
	element, first := o.Format.Size(), o.Axes[0]
	return func(yield func(line) bool) {
		for n := range o.Count() / max(first.Count, 1) {
			l, rest := line{start + first.place(0)*element, first.Step * element, first.Count, n * first.Count}, n
			for _, axis := range o.Axes[1:] {
				l.offset, rest = l.offset+axis.place(rest%axis.Count)*element, rest/axis.Count
			}
			if l.keep(o.Triangle, n); l.clip(size-element) && !yield(l) {
				return
			}
		}
	}
}

// place is how many elements from the pointer element i of an axis lies.
func (a Axis) place(i int64) int64 {
	if a.Step < 0 {
		i -= a.Count - 1
	}
	return i * a.Step
}

func (l *line) skip(n int64) { l.offset, l.count, l.index = l.offset+n*l.step, l.count-n, l.index+n }

// keep leaves the part of a column that is in a triangle.
func (l *line) keep(t Triangle, column int64) {
	var gap int64
	if t.Strict {
		gap = 1
	}
	if t.Upper {
		l.count = column + 1 - gap
	} else if t.Lower {
		l.skip(column + gap)
	}
}

// clip leaves the elements whose offsets are from 0 to last, and reports whether there are any.
func (l *line) clip(last int64) bool {
	outside := func(offset int64) bool { return offset < 0 || offset > last }
	for l.count > 0 && outside(l.offset) {
		l.skip(1)
	}
	for l.count > 0 && outside(l.offset+(l.count-1)*l.step) {
		l.count--
	}
	return l.count > 0
}
