package ptx

import (
	"cmp"
	"fmt"
	"strings"
)

// compute translates the instructions that make a number from numbers.
func (in *instruction) compute() string {
	switch in.stem() {
	case "cvt":
		return in.convert()
	case "setp", "set":
		return in.compare()
	}
	switch t := in.typeAt(0); {
	case in.stem() == "selp":
		return in.set(t, in.value(3, predicate)+in.fill(" ? $1 : $2", t))
	case in.stem() == "slct":
		return in.set(t, in.value(3, in.typeAt(1))+in.fill(" >= 0 ? $1 : $2", t))
	case in.stem() == "testp":
		in.require(t.kind == 'f')
		return in.set(predicate, in.fill(in.pick(classes), t))
	case t.kind == 'f':
		return in.computeReal(t)
	case t.kind == 'h':
		return in.computeSmall(t)
	case t == predicate:
		return in.set(t, in.fill(logicOps[in.stem()], t))
	default:
		return in.computeInteger(t)
	}
}

var classes = map[string]string{
	"finite": "isfinite($1)", "infinite": "isinf($1)", "number": "!isnan($1)", "notanumber": "isnan($1)",
	"normal": "isnormal($1) || $1 == 0", "subnormal": "fpclassify($1) == 3",
}

// integerOps have the same form for every width. Those for words have only that one.
var (
	integerOps = map[string]string{
		"div": "$1 / $2", "rem": "$1 % $2", "abs": "$1 < 0 ? -$1 : $1", "neg": "-$1", "min": "min($1, $2)", "max": "max($1, $2)",
		"and": "$1 & $2", "or": "$1 | $2", "xor": "$1 ^ $2", "not": "~$1", "cnot": "!$1", "shl": "$1 << #2", "shr": "$1 >> #2",
		"sad": "$3 + max($1, $2) - min($1, $2)", "popc": "__popcll($1)", "clz": "__clzll($1) - 64 + 8 * sizeof(@)",
		"brev": "__brevll($1) >> (64 - 8 * sizeof(@))", "bfe": "__ptx_bfe($1, #2, #3)", "bfi": "__ptx_bfi($1, $2, #3, #4)",
	}
	logicOps = map[string]string{"and": "$1 & $2", "or": "$1 | $2", "xor": "$1 ^ $2", "not": "!$1"}
	wordOps  = map[string]string{"prmt": "__ptx_prmt($1, $2, $3)", "lop3": "__ptx_lop3($1, $2, $3, $4)", "fns": "__fns($1, $2, $3)"}
)

func (in *instruction) computeInteger(t scalar) string {
	in.require(t.bits >= 16)
	switch stem := in.stem(); stem {
	case "add", "addc", "sub", "subc":
		return in.sum(t, in.value(1, t), in.value(2, t))
	case "mul", "mad", "madc", "mul24", "mad24":
		return in.multiply(t)
	case "bfind":
		return in.set(word, in.fill(fmt.Sprintf("__ptx_bfind($1, %t)", in.has("shiftamt")), t))
	case "shf":
		name := in.pick(map[string]string{"l": "__funnelshift_l", "r": "__funnelshift_r"}) + in.pick(map[string]string{"wrap": " ", "clamp": "c"})
		return in.set(t, in.fill(name+"(#1, #2, #3)", t))
	case "dp4a", "dp2a":
		if in.require(t == in.typeAt(1) && t.bits == 32); stem == "dp2a" {
			stem += in.pick(map[string]string{"lo": "_lo", "hi": "_hi"})
		}
		return in.set(t, in.fill("__"+stem+"($1, $2, $3)", t))
	default:
		in.require(wordOps[stem] == "" || t.bits == 32)
		return in.set(t, in.fill(integerOps[stem]+wordOps[stem], t))
	}
}

// sum adds or subtracts. The carry lasts only to the end of its asm statement.
func (in *instruction) sum(t scalar, x, y string) string {
	sign, carryIn, carryOut := "+", strings.HasSuffix(in.stem(), "c"), in.has("cc")
	if strings.HasPrefix(in.stem(), "sub") {
		sign = "-"
	}
	switch {
	case carryIn && !in.carries:
		panic(lack("a carry from one asm statement to the next, as for " + in.opcode))
	case carryIn || carryOut:
		if !in.carries {
			in.carries = true
			in.declarations.WriteString("bool carry = false;\n")
		}
		return in.set(t, fmt.Sprintf("__ptx_carry<%s>(%s, %s, %t, %t && carry, carry, %t)", t.byWidth(word.inC, longWord.inC), x, y, sign == "-", carryIn, carryOut))
	case t.name == "s32" && in.has("sat"):
		return in.set(t, fmt.Sprintf("__ptx_clamp<int>((long long)%s %s %s)", x, sign, y))
	}
	return in.set(t, x+sign+y)
}

func (in *instruction) multiply(t scalar) string {
	part, pattern, result := in.take("lo", "hi", "wide"), "", t
	switch wider, _ := t.resized(2 * t.bits); {
	case strings.HasSuffix(in.stem(), "24") && part == "lo":
		pattern = "($1 << 8 >> 8) * ($2 << 8 >> 8)"
	case strings.HasSuffix(in.stem(), "24"):
	case part == "lo":
		pattern = "$1 * $2"
	case part == "hi" && t.bits == 64:
		pattern = map[byte]string{'s': "__mul64hi($1, $2)", 'u': "__umul64hi($1, $2)"}[t.kind]
	case part == "hi":
		pattern = fmt.Sprintf("(%s)$1 * $2 >> %d", wider.inC, t.bits)
	case part == "wide" && t.bits < 64:
		pattern, result = "("+wider.inC+")$1 * $2", wider
	}
	product := "(" + in.fill(pattern, t) + ")"
	if strings.HasPrefix(in.stem(), "mul") {
		return in.set(result, product)
	}
	return in.sum(result, product, in.value(3, result))
}

// roundings are the endings of the intrinsics, in the order that the 16-bit floats number them.
var roundings = map[string]string{"rn": "_rn", "rz": "_rz", "rp": "_ru", "rm": "_rd"}

// A product and a sum that name no rounding may be fused, as in C++.
var (
	realOps = map[string]string{
		"add": "$1 + $2", "sub": "$1 - $2", "mul": "$1 * $2", "min": "fmin($1, $2)", "max": "fmax($1, $2)",
		"abs": "fabs($1) + -(@)0", "neg": "-$1 + -(@)0", "copysign": "copysign($2, $1)",
	}
	roundedOps     = map[string]string{"add": "($1, $2)", "sub": "($1, $2)", "mul": "($1, $2)", "div": "($1, $2)", "rcp": "($1)", "sqrt": "($1)"}
	approximateOps = map[string]string{
		"div": "__fdividef($1, $2)", "rcp": "1 / $1", "sqrt": "sqrt($1)", "rsqrt": "rsqrt($1)", "sin": "__sinf($1)", "cos": "__cosf($1)",
		"lg2": "__log2f($1)", "ex2": "exp2f($1)", "tanh": "__tanhf($1)",
	}
)

func (in *instruction) computeReal(t scalar) string {
	stem, rounding := in.stem(), roundings[in.take("rn", "rz", "rp", "rm")]
	pattern := realOps[stem]
	switch {
	case rounding != "" && (stem == "fma" || stem == "mad"):
		pattern = t.byWidth("__fmaf", "__fma") + rounding + "($1, $2, $3)"
	case rounding != "":
		in.require(roundedOps[stem] != "")
		pattern = t.byWidth("__f", "__d") + stem + rounding + roundedOps[stem]
	case stem == "div" && in.has("full"):
		pattern = "$1 / $2"
	case in.has("approx"):
		pattern = approximateOps[stem]
	case pattern != "" && in.has("NaN"):
		pattern = "isnan($1) || isnan($2) ? $1 + $2 : " + pattern
	}
	if in.require(pattern != ""); in.has("ftz") {
		pattern = "__ptx_flush(" + strings.NewReplacer("$1", "__ptx_flush($1)", "$2", "__ptx_flush($2)", "$3", "__ptx_flush($3)").Replace(pattern) + ")"
	}
	return in.set(t, in.saturated(in.fill(pattern, t)))
}

func (in *instruction) saturated(value string) string {
	if in.has("sat") {
		return "fmin(fmax(" + value + ", 0.0f), 1.0f)"
	}
	return value
}

// smallPrefix starts the names of the builtins for a 16-bit float.
func smallPrefix(t scalar) string { return "__" + strings.TrimSuffix(t.name, "x2") + "_" }

func (in *instruction) computeSmall(t scalar) string {
	in.take("rn")
	arguments := map[string]string{"add": "($1~, $2~)", "sub": "($1~, $2~)", "mul": "($1~, $2~)", "fma": "($1~, $2~, $3~)", "neg": "($1~)"}[in.stem()]
	in.require(arguments != "")
	half := func(shift string) string {
		return smallPrefix(t) + in.stem() + strings.ReplaceAll(arguments, "~", shift)
	}
	if t.bits == 16 {
		return in.set(t, in.fill(half(""), t))
	}
	return in.set(t, in.fill(half("")+" | "+half(" >> 16")+" << 16", t))
}

var comparisons = map[string]string{
	"eq": "$1 == $2", "ne": "$1 < $2 || $1 > $2", "lt": "$1 < $2", "le": "$1 <= $2", "gt": "$1 > $2", "ge": "$1 >= $2",
	"lo": "$1 < $2", "ls": "$1 <= $2", "hi": "$1 > $2", "hs": "$1 >= $2",
	"equ": "!($1 < $2 || $1 > $2)", "neu": "$1 != $2", "ltu": "!($1 >= $2)", "leu": "!($1 > $2)", "gtu": "!($1 <= $2)", "geu": "!($1 < $2)",
	"num": "$1 == $1 && $2 == $2", "nan": "$1 != $1 || $2 != $2",
}

func (in *instruction) compare() string {
	t := in.typeAt(max(len(in.types)-1, 0))
	in.require(t.kind != 'h')
	code, joined := "bool holds = "+in.fill(in.pick(comparisons), t)+", other = true;", " & other"
	if len(in.operands) > 3 {
		code += "other = " + in.value(3, predicate) + ";"
		joined = in.pick(map[string]string{"and": " & other", "or": " | other", "xor": " ^ other"})
	}
	if in.stem() == "setp" {
		yes, no := in.results()
		return code + in.assign(yes, predicate, "holds"+joined) + in.assign(no, predicate, "!holds"+joined)
	}
	result := in.typeAt(0)
	if in.require(result.kind != 'h'); result.kind == 'f' {
		return code + in.set(result, "holds"+joined)
	}
	return code + in.set(result, "-(holds"+joined+")")
}

var (
	toWhole     = map[string]string{"rni": "rint", "rzi": "trunc", "rpi": "ceil", "rmi": "floor"}
	fromInteger = map[byte]string{'s': "__ll2", 'u': "__ull2"}
)

func (in *instruction) convert() string {
	to, from := in.typeAt(0), in.typeAt(1)
	in.require((from.kind != 'h' || from.bits == 16) && from != predicate && to != predicate)
	x, rounding := in.value(1, from), in.take("rn", "rz", "rp", "rm")
	if from.kind == 'h' {
		x = smallPrefix(from) + "value(" + x + ")"
	}
	flushes := !from.isInteger() && in.has("ftz")
	if flushes && from.bits == 32 {
		x = "__ptx_flush(" + x + ")"
	}
	if whole := in.take("rni", "rzi", "rpi", "rmi"); whole != "" {
		x = toWhole[whole] + "(" + x + ")"
	}
	switch {
	case to.kind == 'h':
		round := func(x string) string {
			return fmt.Sprintf("%sround(%s * (%s)1, %d)", smallPrefix(to), x, from.byWidth("float", "double"), strings.Index("rnrzrprm", cmp.Or(rounding, "rn"))/2)
		}
		if in.require(!from.isInteger() || from.bits < 32); to.bits == 32 {
			return in.set(to, round(x)+" << 16 | "+round(in.value(2, from)))
		}
		return in.set(to, round(x))
	case to.name == "tf32":
		in.require(in.has("rna"))
		x = "__round_to_tf32(" + x + ")"
	case to.kind == 'f' && from.isInteger():
		in.require(rounding != "" && from.kind != 'b')
		x = fromInteger[from.kind] + to.inC + roundings[rounding] + "(" + x + ")"
	case to.kind == 'f' && to.bits < from.bits:
		if x = "__double2float" + roundings[cmp.Or(rounding, "rn")] + "(" + x + ")"; flushes {
			x = "__ptx_flush(" + x + ")"
		}
	case to.isInteger() && !from.isInteger() && to.bits >= 32:
		in.take("sat") // as a cast does anyway
	case to.isInteger() && (in.has("sat") || !from.isInteger()):
		x = "__ptx_clamp<" + to.inC + ">(" + x + ")"
	}
	return in.set(to, in.saturated(x))
}
