package libc

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// printer is one call of a function of the printf family.
type printer struct {
	directives
	sink
	library *Library
	call    *native.Call
	first   int  // the first of the call's arguments after the format
	listed  bool // that argument is a va_list
	used    int  // how many arguments the format has taken
	failed  bool
	// current is the format from the start of the conversion being read.
	current string
}

// format formats argument i of a call with those after it, keeping room bytes.
func (l *Library) format(c *native.Call, i int, listed bool, room int64) *printer {
	p := &printer{directives: directives{text(c, i)}, sink: sink{room: room}, library: l, call: c, first: i + 1, listed: listed}
	for {
		literal, _, found := strings.Cut(p.rest, "%")
		p.write(literal)
		if p.failed {
			p.total = -1
		}
		if !found {
			return p
		}
		c.Charge(formatWork)
		p.current = p.rest[len(literal):]
		p.rest = p.current[1:]
		p.convert()
	}
}

// conversion is the text of the current conversion, as far as it has been read.
func (p *printer) conversion() string { return p.current[:len(p.current)-len(p.rest)] }

// count reads a width or a precision.
func (p *printer) count() int64 {
	if p.skip("*") {
		return int64(int32(p.argument(p.position(), anInteger)))
	}
	return p.number()
}

func (p *printer) readSpec() spec {
	s := spec{precision: -1}
	flags := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "-+ #0'I"))]
	p.rest = p.rest[len(flags):]
	has := func(flag byte) bool { return strings.IndexByte(flags, flag) >= 0 }
	s.left, s.plus, s.space, s.alternate, s.zero = has('-'), has('+'), has(' '), has('#'), has('0')
	if s.width = p.count(); s.width < 0 {
		s.left, s.width = true, -s.width
	}
	if p.skip(".") {
		s.precision = p.count()
	}
	s.long = strings.HasPrefix(p.rest, "L")
	s.size = p.length()
	if s.verb = p.next(); s.verb == 'C' || s.verb == 'S' {
		s.verb, s.size = byte(toLower(int(s.verb))), 8
	}
	return s
}

func (p *printer) convert() {
	if p.call.OnDevice() && p.skipHostOnly() {
		return
	}
	position := p.position()
	s := p.readSpec()
	if s.size == 1 && p.call.OnDevice() {
		warnOfFormat(p.call, "printf on a GPU may garble the arguments after "+p.conversion(), "leave out the hh, and cast the argument instead")
	}
	switch s.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'B':
		p.writeField(s, s.integer(p.argument(position, anInteger)))
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		p.writeField(s, p.real(s, position))
	case 'c':
		character := p.argument(position, anInteger)
		if s.size != 8 || p.narrows(uint32(character)) {
			p.writeField(s, field{body: string([]byte{byte(character)})})
		}
	case 's':
		p.writeField(s, field{body: p.text(s, memory.Pointer(p.argument(position, aPointer)))})
	case 'p':
		p.writeField(s, s.pointer(p.argument(position, anInteger)))
	case 'n':
		Store(p.call, memory.Pointer(p.argument(position, aPointer)), s.size, uint64(p.total))
	case 'm':
		p.writeField(s, field{body: p.library.lastErrorText(p.call)})
	case '%':
		p.write("%")
	case 0:
	default:
		p.write(p.conversion())
	}
}

// hostOnly matches what follows the % of a conversion that the GPU's printf does
// not know. The GPU prints it as it stands, and may garble the later ones.
var hostOnly = regexp.MustCompile(`^[-+ #0]*(?:\d*|\*)(?:(?:\.\*[hl]*|(?:\.\d*)?[zjtqL])[a-zA-Z]|\$|[bBmn])`)

func (p *printer) skipHostOnly() bool {
	unknown := hostOnly.FindString(p.rest)
	if unknown == "" {
		return false
	}
	p.rest = p.rest[len(unknown):]
	p.write(p.conversion())
	warnOfFormat(p.call, "printf on a GPU does not understand "+p.conversion(),
		"it knows only the sizes h, l and ll, and no * after the point; for a size_t, write %lu")
	return true
}

// mostOnDevice is how many arguments the GPU's printf can take after its format.
const mostOnDevice = 32

func (p *printer) real(s spec, position int) field {
	if !s.long {
		return s.real(math.Float64frombits(p.argument(position, aReal)))
	}
	var n wide.Number
	if at := memory.Pointer(p.argument(position, aLongReal)); at != 0 {
		n = loadLong(p.call, at)
	}
	chargeDigits(p.call, n)
	return s.longReal(n)
}

func (p *printer) text(s spec, at memory.Pointer) string {
	const null = "(null)"
	switch {
	case at != 0 && s.size == 8:
		return p.wideText(at, s.precision)
	case at != 0:
		return p.call.ReadString(at, s.precision)
	case s.precision < 0 || s.precision >= int64(len(null)):
		return null
	}
	return ""
}

// narrows reports whether the "C" locale has a wide character. If not, the call stops and fails.
func (p *printer) narrows(character uint32) bool {
	if character >= 128 {
		p.library.setErrno(p.call, errBadCharacter)
		p.rest, p.failed = "", true
	}
	return !p.failed
}

func (p *printer) wideText(at memory.Pointer, most int64) string {
	var text []byte
	for ; int64(len(text)) != most; at += wideSize {
		character := uint32(Load(p.call, at, wideSize))
		if !p.narrows(character) {
			return ""
		}
		if character == 0 {
			break
		}
		text = append(text, byte(character))
	}
	return string(text)
}

// wideSize is the size of a wchar_t.
const wideSize = 4

// A need is the class of argument that a conversion takes.
type need string

const (
	anInteger need = "an integer"
	aReal     need = "a float or a double"
	aLongReal need = "a long double"
	aPointer  need = "a pointer"
)

func (n need) metBy(t *types.Type) bool {
	switch n {
	case aReal:
		return t.IsFloat()
	case aLongReal:
		return isLongDouble(t)
	}
	return t.IsScalar() && !t.IsFloat() && (n == anInteger || t.Size() == 8)
}

func isLongDouble(t *types.Type) bool {
	return t.Kind == types.Class && t.Record.Name == wide.Names[wide.LongDouble]
}

// argument is the one at a position, or the next if that is 0. On real machines
// one that is missing or of the wrong class prints as garbage; here it is zero.
func (p *printer) argument(position int, needed need) uint64 {
	if position == 0 {
		p.used++
		position = p.used
	}
	c := p.call
	if p.listed {
		return load64(c, c.Pointer(p.first).Add(8*int64(position-1)))
	}
	i := p.first + position - 1
	if i >= len(c.Args) {
		warnOfFormat(c, p.conversion()+" has no argument to print", "give one argument for each % in the format")
		return 0
	}
	if position > mostOnDevice && c.OnDevice() {
		warnOfFormat(c, fmt.Sprintf("printf on a GPU prints garbage after %d arguments", mostOnDevice), "split the call in two")
		return 0
	}
	if t := c.Types[i]; !needed.metBy(t) {
		warnOfFormat(c, fmt.Sprintf("%s needs %s, but %s has type %s", p.conversion(), needed, ArgumentName(c, i), t),
			"use %d for an int, %f for a float or a double, %c for a char and %s for a string")
		return 0
	}
	return c.Args[i]
}

// warnOfFormat has the kind compile because nvcc warns of these when it can see the format.
func warnOfFormat(c *native.Call, message, help string) {
	c.Report(diag.Diagnostic{Severity: diag.Warning, Kind: diag.Compile, Message: message, Help: help})
}
