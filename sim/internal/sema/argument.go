package sema

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// templateArgs checks the arguments between angle brackets. It is nil only if there were no brackets.
func (c *checker) templateArgs(nodes []syntax.Node) []entity {
	if nodes == nil {
		return nil
	}
	args := []entity{}
	for _, node := range nodes {
		if expansion, ok := node.(*syntax.Expansion); ok {
			c.expand(node.Where(), func() { args = append(args, c.templateArg(expansion.X)) })
		} else {
			args = append(args, c.templateArg(node))
		}
		if len(args) > maxTemplateArguments {
			panic(c.overLimit(node.Where(), "this template is given more than the limit of %d arguments", maxTemplateArguments))
		}
	}
	return args
}

// nameIn is the name that a type or an expression consists of, or nil.
func nameIn(node syntax.Node) *syntax.Name {
	switch n := node.(type) {
	case *syntax.NamedType:
		if n.Tag == "" {
			return n.Name
		}
	case *syntax.NameExpr:
		return n.Name
	}
	return nil
}

func (c *checker) templateArg(node syntax.Node) entity {
	var op operand
	if name := nameIn(node); name != nil { // the parser could only guess what kind of name it is
		switch found := c.resolve(name, anything).(type) {
		case *types.Type, *template, constant:
			return found
		case *variable:
			if op = c.named(found, name); found.global != nil && op.t.Qualifiers()&types.Const == 0 && !op.is(types.Array) {
				return found // only a reference can take it
			}
		default:
			op = c.named(found, name)
		}
	} else if t, ok := node.(syntax.Type); ok {
		return c.typeOf(t)
	} else {
		op = c.expr(node.(syntax.Expr))
	}
	op = c.value(c.builtinOperand(op))
	if k := (constant{x: op.x}); k.target() != nil {
		if g, ok := k.target().(*ir.Global); ok && c.variables[g] != nil {
			k.prefix = c.variables[g].prefix
		}
		return k
	}
	if op.is(types.Pointer) {
		panic(c.unsupported(op.span, "a pointer as a template's argument, other than &name"))
	}
	if !op.t.IsScalar() || op.t.IsFloat() {
		panic(c.errorf(op.span, "%s cannot be a template's argument", op).help("pass it to the function instead"))
	}
	return constant{x: c.mustEvaluate(op.x, "a template's argument")}
}

// arrange puts arguments in the places of their parameters, with nil for those
// not given. It fails if there are too many.
func arrange(head []*syntax.TemplateParam, given []entity) ([]entity, bool) {
	args := make([]entity, len(head))
	for i, param := range head {
		switch {
		case len(given) == 0:
		case param.Pack:
			args[i], given = pack(slices.Clone(given)), nil
		default:
			args[i], given = given[0], given[1:]
		}
	}
	return args, len(given) == 0
}

// bindAll completes args with defaults, converts them to their parameters'
// types, and returns a scope under parent that names them.
func (c *checker) bindAll(head []*syntax.TemplateParam, parent *scope, args []entity, span source.Span) *scope {
	bindings := parent.child(bindingScope)
	bindings.args = args
	defer c.detach(bindings)()
	for i, param := range head {
		switch {
		case param.Pack:
			items, _ := args[i].(pack)
			converted := pack{}
			for _, item := range items {
				converted = append(converted, c.coerce(param, item, span))
			}
			args[i] = converted
		case args[i] != nil:
			args[i] = c.coerce(param, args[i], span)
		case param.Default != nil:
			c.deepen(span)
			args[i] = c.coerce(param, c.templateArg(param.Default), span)
		default:
			panic(c.errorf(span, "the template's argument for '%s' is missing", excerpt(param.Span)))
		}
		if param.Name != "" {
			bindings.set(param.Name, args[i])
		}
	}
	return bindings
}

func (c *checker) coerce(param *syntax.TemplateParam, arg entity, span source.Span) entity {
	if v, ok := arg.(*variable); ok {
		if param.Type == nil || hasAuto(param.Type) || !c.typeOf(param.Type).IsReference() {
			panic(c.errorf(span, "a template's argument must be known when the program is compiled, but '%s' is known only when it runs", v.name))
		}
		return v
	}
	value, isValue := arg.(constant)
	switch {
	case isValue && param.Type == nil:
		panic(c.errorf(span, "the template's argument for '%s' must be a type, not a value", excerpt(param.Span)))
	case !isValue && param.Type != nil:
		panic(c.errorf(span, "the template's argument for '%s' must be a value, not a type", excerpt(param.Span)))
	case !isValue || value.madeUp:
		return arg
	case hasAuto(param.Type):
		value.ownType = true
	default:
		value.x, value.ownType = c.convert(valueOf(value.x), decayed(withoutReference(c.typeOf(param.Type))), ""), false
	}
	return value
}

func flattened(args []entity) (flat []entity) {
	for _, arg := range args {
		if items, ok := arg.(pack); ok {
			flat = append(flat, items...)
		} else {
			flat = append(flat, arg)
		}
	}
	return flat
}

func sameArguments(a, b []entity) bool { return slices.EqualFunc(a, b, sameArgument) }

func sameArgument(a, b entity) bool {
	switch a := a.(type) {
	case *types.Type:
		t, ok := b.(*types.Type)
		return ok && types.Same(a, t)
	case pack:
		items, ok := b.(pack)
		return ok && sameArguments(a, items)
	case constant:
		other, ok := b.(constant)
		return ok && a.identity() == other.identity() && (!a.ownType || !other.ownType || types.Same(a.x.Type(), other.x.Type()))
	default:
		return a == b
	}
}

// target is the function or the global that the constant points to, or nil.
func (k constant) target() any {
	switch x := k.x.(type) {
	case *ir.Convert:
		return constant{x: x.X}.target()
	case *ir.FuncAddr:
		return x.Func
	case *ir.Addr:
		if ref, ok := x.Place.(*ir.GlobalRef); ok {
			return ref.Global
		}
	}
	return nil
}

func (k constant) identity() any {
	if known, ok := k.x.(*ir.Const); ok {
		return known.Bits
	}
	return k.target()
}

func (k constant) String() string {
	switch to := k.target().(type) {
	case *ir.Func:
		return to.Name
	case *ir.Global:
		return "&" + k.prefix + to.Name
	}
	switch known := k.x.(*ir.Const); {
	case known.T.Kind == types.Bool:
		return strconv.FormatBool(known.Bits != 0)
	case known.T.Rep().Signed():
		return strconv.FormatInt(int64(known.Bits), 10)
	default:
		return strconv.FormatUint(known.Bits, 10)
	}
}

// bounded keeps a template that nests its own arguments from making names of endless length.
// A digest stands for the rest, so that two symbols still differ.
func bounded(text string) string {
	const most = 2000
	if len(text) <= most {
		return text
	}
	return fmt.Sprintf("%s... #%.8x", strings.ToValidUTF8(text[:most], ""), sha256.Sum256([]byte(text)))
}

// spellArguments writes a template's arguments for people to read.
func spellArguments(args []entity, spell func(*types.Type) string) string {
	var words []string
	for _, arg := range flattened(args) {
		switch arg := arg.(type) {
		case *types.Type:
			words = append(words, spell(arg))
		case constant:
			if t := arg.x.Type(); arg.ownType && arg.target() == nil && t.Kind != types.Int && t.Kind != types.Bool {
				words = append(words, "("+spell(t)+")"+arg.String())
			} else {
				words = append(words, arg.String())
			}
		case *template:
			words = append(words, arg.prefix+arg.ident)
		case *variable:
			words = append(words, arg.prefix+arg.name)
		}
	}
	return "<" + bounded(strings.Join(words, ", ")) + ">"
}
