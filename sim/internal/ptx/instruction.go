package ptx

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/device"
)

// scalar is one of PTX's types.
type scalar struct {
	// kind is b, u, s or f as PTX spells it, h for the 16-bit floats and their pairs, or p.
	kind byte
	bits int
	// name is what PTX calls it, and inC what C++ does.
	name, inC string
}

func typeNamed(name string) (scalar, bool) {
	switch name {
	case "pred":
		return scalar{'p', 1, name, "bool"}, true
	case "f32", "tf32":
		return scalar{'f', 32, name, "float"}, true
	case "f64":
		return scalar{'f', 64, name, "double"}, true
	case "f16", "bf16":
		return scalar{'h', 16, name, "unsigned short"}, true
	case "f16x2", "bf16x2":
		return scalar{'h', 32, name, "unsigned"}, true
	}
	for bits, inC := range map[int]string{8: "char", 16: "short", 32: "int", 64: "long long"} {
		switch name {
		case fmt.Sprint("s", bits):
			return scalar{'s', bits, name, "signed " + inC}, true
		case fmt.Sprint("u", bits), fmt.Sprint("b", bits):
			return scalar{name[0], bits, name, "unsigned " + inC}, true
		}
	}
	return scalar{}, false
}

var (
	predicate, _ = typeNamed("pred")
	word, _      = typeNamed("u32")
	longWord, _  = typeNamed("u64")
)

// resized is the type of the same kind with another width.
func (t scalar) resized(bits int) (scalar, bool) { return typeNamed(fmt.Sprintf("%c%d", t.kind, bits)) }

func (t scalar) isInteger() bool { return strings.IndexByte("bus", t.kind) >= 0 }

func (t scalar) fromBits(bits string) string {
	if t.kind == 'f' {
		return t.byWidth("__uint_as_float(", "__longlong_as_double(") + bits + ")"
	}
	return "((" + t.inC + ")" + bits + ")"
}

func (t scalar) toBits(value string) string {
	if t.kind == 'f' {
		return t.byWidth("__float_as_uint(", "__double_as_longlong(") + value + ")"
	}
	return "(" + t.inC + ")(" + value + ")"
}

func (t scalar) byWidth(narrow, wide string) string {
	if t.bits == 64 {
		return wide
	}
	return narrow
}

// instruction is one on its way to C++. Its translation must take every modifier,
// and use every operand.
type instruction struct {
	*function
	opcode    string
	modifiers []string
	types     []scalar
	operands  [][]string
	used      int
}

func (in *instruction) read(words []string) {
	in.opcode = words[0]
	for _, part := range strings.Split(in.opcode, ".")[1:] {
		if t, ok := typeNamed(part); ok {
			in.types = append(in.types, t)
		} else {
			in.modifiers = append(in.modifiers, part)
		}
	}
	in.operands = splitAtCommas(words[1:])
}

func splitAtCommas(words []string) (parts [][]string) {
	depth, start := 0, 0
	for i, w := range words {
		switch {
		case w == "{":
			depth++
		case w == "}":
			depth--
		case w == "," && depth == 0:
			parts, start = append(parts, words[start:i]), i+1
		}
	}
	if len(words) > 0 {
		parts = append(parts, words[start:])
	}
	return parts
}

func (in *instruction) stem() string {
	stem, _, _ := strings.Cut(in.opcode, ".")
	return stem
}

func (in *instruction) translate() (code string) {
	switch stem := in.stem(); {
	case movements[stem] != nil:
		code = movements[stem](in)
	case meetings[stem] != nil:
		code = meetings[stem](in)
	default:
		code = in.compute()
	}
	in.require(len(in.modifiers) == 0 && in.used == len(in.operands))
	return code
}

func (in *instruction) require(holds bool) {
	if !holds {
		panic(lack("the PTX instruction " + in.opcode))
	}
}

// take removes the first of some modifiers that is there, and gives it.
func (in *instruction) take(choices ...string) string {
	i := slices.IndexFunc(in.modifiers, func(m string) bool { return slices.Contains(choices, m) })
	if i < 0 {
		return ""
	}
	taken := in.modifiers[i]
	in.modifiers = slices.Delete(in.modifiers, i, i+1)
	return taken
}

func (in *instruction) has(modifier string) bool { return in.take(modifier) != "" }

// pick takes a modifier that must be there, and gives what a table has for it.
func (in *instruction) pick(table map[string]string) string {
	i := slices.IndexFunc(in.modifiers, func(m string) bool { return table[m] != "" })
	in.require(i >= 0)
	return table[in.take(in.modifiers[i])]
}

// typeAt is one of the types in the opcode.
func (in *instruction) typeAt(i int) scalar {
	in.require(i < len(in.types))
	return in.types[i]
}

func (in *instruction) operand(i int) []string {
	in.require(i < len(in.operands) && len(in.operands[i]) > 0)
	in.used = max(in.used, i+1)
	return in.operands[i]
}

// vector is the parts of an operand in braces, or else the operand alone.
func (in *instruction) vector(i int) [][]string {
	words := in.operand(i)
	if words[0] != "{" {
		return [][]string{words}
	}
	in.require(len(words) > 2)
	return splitAtCommas(words[1 : len(words)-1])
}

// results is the parts of "d|p". The second is "_", which holds nothing, if there is none.
func (in *instruction) results() (first, second []string) {
	words := in.operand(0)
	if len(words) == 3 && words[1] == "|" {
		return words[:1], words[2:]
	}
	return words, []string{"_"}
}

func (in *instruction) value(i int, t scalar) string { return in.valueOf(in.operand(i), t) }

// valueOf is the C++ for a register or a number.
func (in *instruction) valueOf(words []string, t scalar) string {
	in.require(len(words) > 0)
	name := words[0]
	if len(words) > 1 {
		in.require(name == "!" || name == "-" || name == "+")
		return "((" + t.inC + ")" + name + in.valueOf(words[1:], t) + ")"
	}
	if bits, ok := in.bitsOf(name); ok {
		if t.name == "f32" && strings.HasPrefix(strings.ToLower(name), "0d") { // ptxas rounds it
			return "((float)__longlong_as_double(" + bits + "))"
		}
		return t.fromBits(bits)
	}
	if n, err := strconv.ParseUint(strings.TrimRight(name, "uU"), 0, 64); err == nil {
		return fmt.Sprintf("((%s)%dull)", t.inC, n)
	}
	if !syntax().number.MatchString(name) {
		panic(lack(fmt.Sprintf("the PTX register or name %s, or its use beyond the asm statement that declares it", name)))
	}
	in.require(t.kind == 'f')
	return fmt.Sprintf("((%s)%s)", t.inC, name)
}

// bitsOf knows registers, and floats that are given by their bits.
func (in *instruction) bitsOf(name string) (bits string, ok bool) {
	if prefix := strings.ToLower(name[:min(2, len(name))]); prefix == "0f" || prefix == "0d" {
		n, err := strconv.ParseUint(name[2:], 16, 64)
		return fmt.Sprintf("%dull", n), err == nil
	}
	if variable := in.register(name).variable; variable != "" {
		return variable, true
	}
	if stem, axis, _ := strings.Cut(name, "."); indexes[stem] != "" && (axis == "x" || axis == "y" || axis == "z") {
		return indexes[stem] + "." + axis, true
	}
	bits, ok = specials[name]
	return "(" + bits + ")", ok
}

var indexes = map[string]string{"%tid": "threadIdx", "%ntid": "blockDim", "%ctaid": "blockIdx", "%nctaid": "gridDim"}

// A GPU places warps and blocks as it likes. Here they are dealt out in order.
var specials = map[string]string{
	"WARP_SZ": "warpSize", "%laneid": "__lane()", "%warpid": "__thread_rank() / 32", "%nwarpid": fmt.Sprint(device.ThreadsPerSM / device.WarpSize),
	"%smid": fmt.Sprint("__block_rank() % ", device.SMs), "%nsmid": fmt.Sprint(device.SMs),
	"%lanemask_eq": "1u << __lane()", "%lanemask_lt": "__lanes_below()", "%lanemask_ge": "~__lanes_below()",
	"%lanemask_le": "__lanes_below() * 2 + 1", "%lanemask_gt": "~__lanes_below() * 2",
	"%clock": "clock64()", "%clock64": "clock64()", "%globaltimer": fmt.Sprint("clock64() * 1000 / ", device.ClockKHz/1000),
	"%dynamic_smem_size": "__dynamic_shared_bytes()",
}

func (in *instruction) set(t scalar, value string) string { return in.assign(in.operand(0), t, value) }

func (in *instruction) assign(words []string, t scalar, value string) string {
	if in.require(len(words) == 1); words[0] == "_" {
		return "(void)(" + value + ");"
	}
	variable := in.register(words[0]).variable
	if variable == "" {
		in.valueOf(words, t)
		in.require(false)
	}
	return variable + " = " + t.toBits(value) + ";"
}

// fill puts operands into a pattern: $1 to $4 in the type t, and #1 to #4 as words. @ is the type itself.
func (in *instruction) fill(pattern string, t scalar) string {
	in.require(pattern != "")
	replacements := []string{"@", t.inC}
	for i := range 5 {
		for sign, as := range map[string]scalar{"$": t, "#": word} {
			if mark := fmt.Sprint(sign, i); strings.Contains(pattern, mark) {
				replacements = append(replacements, mark, in.value(i, as))
			}
		}
	}
	return strings.NewReplacer(replacements...).Replace(pattern)
}
