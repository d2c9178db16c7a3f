package ptx

import (
	"fmt"
	"slices"
	"strings"
)

// movements are the instructions that move data.
var movements = map[string]func(*instruction) string{
	"mov": (*instruction).move, "cvta": (*instruction).convertAddress,
	"ld": (*instruction).load, "ldu": (*instruction).load, "st": (*instruction).store,
	"atom": (*instruction).atomic, "red": (*instruction).atomic, "cp": (*instruction).copyAsync,
	"prefetch": (*instruction).prefetch, "prefetchu": (*instruction).prefetch,
	"membar": (*instruction).fence, "fence": (*instruction).fence,
}

// move also packs a vector into a register, and unpacks one.
func (in *instruction) move() (code string) {
	t, to, from := in.typeAt(0), in.vector(0), in.vector(1)
	if len(to) == 1 && len(from) == 1 {
		return in.set(t, in.value(1, t))
	}
	part, ok := t.resized(t.bits / len(to) / len(from))
	if in.require(ok && t.kind == 'b'); len(from) > 1 {
		var parts []string
		for i, words := range from {
			parts = append(parts, fmt.Sprintf("(%s)%s << %d", t.inC, in.valueOf(words, part), i*part.bits))
		}
		return in.set(t, strings.Join(parts, " | "))
	}
	for i, words := range to {
		code += in.assign(words, part, fmt.Sprint("whole >> ", i*part.bits))
	}
	return in.fill("@ whole = $1;", t) + code
}

func (in *instruction) takeShared() bool { return in.take("shared", "shared::cta") != "" }

func (in *instruction) convertAddress() string {
	t, pattern := in.typeAt(0), "$1"
	in.require(t.isInteger())
	switch toSpace := in.has("to"); {
	case !in.takeShared():
		in.require(in.has("global"))
	case toSpace:
		pattern = "__cvta_generic_to_shared((void *)(size_t)$1)"
	default:
		pattern = "(size_t)__cvta_shared_to_generic($1)"
	}
	return in.set(t, in.fill(pattern, t))
}

// address is a pointer for an operand such as [%1+16].
func (in *instruction) address(i int, shared bool) string {
	words := in.operand(i)
	in.require(len(words) >= 3 && words[0] == "[" && words[len(words)-1] == "]")
	sum := in.valueOf(words[1:2], longWord)
	if len(words) > 3 {
		sum += " + " + in.valueOf(words[2:len(words)-1], longWord)
	}
	if shared {
		return "__cvta_shared_to_generic((unsigned long long)(" + sum + "))"
	}
	return "(void *)(" + sum + ")"
}

// dropHints takes the modifiers that speak only of caches and of global memory.
func (in *instruction) dropHints() {
	in.modifiers = slices.DeleteFunc(in.modifiers, func(m string) bool {
		return slices.Contains([]string{"global", "weak", "nc", "ca", "cg", "cs", "lu", "wb", "wt", "L1", "L2"}, m) ||
			m != "L2::cache_hint" && (strings.HasPrefix(m, "L1::") || strings.HasPrefix(m, "L2::"))
	})
}

var scopes = map[string]string{"cta": "_block", "sys": "_system"}

func (in *instruction) scope() string { return scopes[in.take("cta", "gpu", "gl", "sys")] }

func (in *instruction) fence() string {
	in.take("sc", "acq_rel", "acquire", "release")
	return "__threadfence" + in.scope() + "();"
}

// ordered puts the fences that an order asks for around an access. It tells the
// access its scope, and whether other threads may be using the same memory.
func (in *instruction) ordered(access func(scope string, strong bool) string) string {
	in.dropHints()
	order, scope := in.take("volatile", "cv", "relaxed", "acquire", "release", "acq_rel"), in.scope()
	code, fence := access(scope, order != ""), "__threadfence"+scope+"();"
	if order == "release" || order == "acq_rel" {
		code = fence + code
	}
	if order == "acquire" || order == "acq_rel" {
		code += fence
	}
	return code
}

var vectorStems = map[string]string{
	"signed char": "char", "unsigned char": "uchar", "signed short": "short", "unsigned short": "ushort", "signed int": "int",
	"unsigned int": "uint", "unsigned": "uint", "signed long long": "longlong", "unsigned long long": "ulonglong", "float": "float", "double": "double",
}

// cell is the type of what a load or a store moves, and the names of its parts in a variable v.
func (in *instruction) cell(parts int, strong bool) (inC string, names []string) {
	t := in.typeAt(0)
	if parts == 1 {
		if strong {
			return "volatile " + t.inC, []string{"v"}
		}
		return t.inC, []string{"v"}
	}
	in.require((parts == 2 || parts == 4) && in.has(fmt.Sprint("v", parts)) && t.kind != 'p')
	return fmt.Sprint(vectorStems[t.inC], parts), []string{"v.x", "v.y", "v.z", "v.w"}[:parts]
}

func (in *instruction) load() string {
	return in.ordered(func(_ string, strong bool) string {
		parts := in.vector(0)
		inC, names := in.cell(len(parts), strong)
		var code strings.Builder
		fmt.Fprintf(&code, "auto v = *(%s *)%s;", inC, in.address(1, in.takeShared()))
		for i, part := range parts {
			code.WriteString(in.assign(part, in.typeAt(0), names[i]))
		}
		return code.String()
	})
}

func (in *instruction) store() string {
	return in.ordered(func(_ string, strong bool) string {
		parts := in.vector(1)
		inC, names := in.cell(len(parts), strong)
		var code strings.Builder
		code.WriteString(strings.TrimPrefix(inC, "volatile ") + " v;")
		for i, part := range parts {
			code.WriteString(names[i] + " = " + in.valueOf(part, in.typeAt(0)) + ";")
		}
		return fmt.Sprintf("%s *(%s *)%s = v;", code.String(), inC, in.address(0, in.takeShared()))
	})
}

var atomics = map[string]string{
	"add": "atomicAdd", "inc": "atomicInc", "dec": "atomicDec", "min": "atomicMin", "max": "atomicMax",
	"and": "atomicAnd", "or": "atomicOr", "xor": "atomicXor", "exch": "atomicExch", "cas": "atomicCAS",
}

var atomicTypes = map[string]string{
	"atomicAdd": "u32 s32 u64 f32 f64 f16 f16x2 bf16 bf16x2", "atomicInc": "u32", "atomicDec": "u32",
	"atomicMin": "u32 s32 u64 s64", "atomicMax": "u32 s32 u64 s64",
	"atomicAnd": "b32 b64", "atomicOr": "b32 b64", "atomicXor": "b32 b64", "atomicExch": "b32 b64", "atomicCAS": "b16 b32 b64",
}

// atomic is atom, or red, which has no result.
func (in *instruction) atomic() string {
	return in.ordered(func(scope string, _ bool) string {
		t, first, name := in.typeAt(0), 0, in.pick(atomics)
		if in.stem() == "atom" {
			first = 1
		}
		arguments := fmt.Sprintf("(%s *)%s, %s", t.inC, in.address(first, in.takeShared()), in.value(first+1, t))
		switch in.require(slices.Contains(strings.Fields(atomicTypes[name]), t.name)); {
		case name == "atomicCAS":
			arguments += ", " + in.value(first+2, t)
		case t.kind == 'h':
			in.require(in.has("noftz"))
			name = map[string]string{"__f16_": "__atomic_add_half", "__bf16_": "__atomic_add_bfloat16"}[smallPrefix(t)]
			scope = ""
		}
		call := name + scope + "(" + arguments + ")"
		if first > 0 {
			return in.set(t, call)
		}
		return call + ";"
	})
}

func (in *instruction) prefetch() string {
	in.dropHints()
	in.address(0, false)
	return ""
}

// copyAsync copies at once, so there is never anything to wait for.
func (in *instruction) copyAsync() string {
	in.require(in.has("async"))
	switch in.take("commit_group", "wait_all", "wait_group") {
	case "wait_group":
		in.operand(0)
		return ""
	case "commit_group", "wait_all":
		return ""
	}
	in.dropHints()
	in.require(in.takeShared())
	zeros := "0"
	if len(in.operands) > 3 {
		if zeros = "#2 - #3"; in.register(in.operand(3)[0]).isPredicate {
			zeros = "#2 * #3"
		}
	}
	return fmt.Sprintf("__copy_padded(%s, %s, %s);", in.address(0, true), in.address(1, false), in.fill("#2, "+zeros, word))
}
