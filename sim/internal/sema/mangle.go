package sema

import (
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/types"
)

var mangledKinds = [...]string{
	types.Void: "v", types.Bool: "b", types.Char: "c", types.SChar: "a", types.UChar: "h", types.Short: "s", types.UShort: "t",
	types.Char16: "Ds", types.WChar: "w", types.Char32: "Di", types.Int: "i", types.UInt: "j", types.Long: "l", types.ULong: "m",
	types.LongLong: "x", types.ULongLong: "y", types.Float: "f", types.Double: "d", types.Nullptr: "Dn",
}

// mangled is typeid(t).name() under g++. It is empty where that would need the
// ABI's abbreviations of repeated parts.
func (c *checker) mangled(t *types.Type) string {
	if t.Kind <= types.Nullptr && t.Quals == 0 {
		return mangledKinds[t.Kind]
	}
	before := func(mark string, inner *types.Type) string {
		if rest := c.mangled(inner); rest != "" {
			return mark + rest
		}
		return ""
	}
	switch {
	case t.Quals != 0 && t.Kind != types.Function:
		return before([]string{types.Const: "K", types.Volatile: "V", types.Const | types.Volatile: "VK"}[t.Quals], t.Plain())
	case t.Kind == types.Pointer:
		return before("P", t.Elem)
	case t.Kind == types.Array && t.Len > 0:
		return before(fmt.Sprintf("A%d_", t.Len), t.Elem)
	case c.isWide(t):
		return map[string]string{"long double": "e", "__int128": "n", "unsigned __int128": "o"}[t.String()]
	case t.Kind == types.Enumeration && !c.enums[t.Enum].private:
		return mangledName(c.enums[t.Enum].symbol, "")
	case t.Kind != types.Class || c.classes[t.Record].scope.private:
		return ""
	}
	cl := c.classes[t.Record]
	if cl.template == nil {
		return mangledName(cl.scope.symbol, "")
	}
	var args strings.Builder
	for _, arg := range cl.args {
		switch arg := arg.(type) {
		case *types.Type:
			if arg.Kind > types.Nullptr || arg.Quals != 0 {
				return ""
			}
			args.WriteString(c.mangled(arg))
		case constant:
			known, ok := arg.x.(*ir.Const)
			if !ok || !known.T.IsInteger() || int64(known.Bits) < 0 {
				return ""
			}
			fmt.Fprintf(&args, "L%s%dE", c.mangled(known.T), known.Bits)
		default:
			return ""
		}
	}
	return mangledName(cl.template.symbol, "I"+args.String()+"E")
}

func mangledName(symbol, args string) string {
	rest, inStd := strings.CutPrefix(strings.TrimSuffix(symbol, "::"), "std::")
	if strings.ContainsAny(symbol, "<@") || inStd && args != "" {
		return ""
	}
	var text strings.Builder
	if inStd {
		text.WriteString("St")
	}
	for part := range strings.SplitSeq(rest, "::") {
		fmt.Fprint(&text, len(part), part)
	}
	if strings.Contains(rest, "::") {
		return "N" + text.String() + args + "E"
	}
	return text.String() + args
}
