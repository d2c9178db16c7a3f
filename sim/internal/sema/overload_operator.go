package sema

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file chooses between the operators that a program defines and the language's own.

// overloaded applies an operator that a program defines, if one suits the operands.
func (c *checker) overloaded(symbol string, args []operand, span source.Span) (operand, bool) {
	if !slices.ContainsFunc(args, func(op operand) bool { return c.isObject(op) || op.is(types.Enumeration) }) {
		return operand{}, false
	}
	ident := "operator" + symbol
	if c.lacksFailedOperator(ident, args) {
		panic(&mistake{})
	}
	var viable []*candidate
	if cl := c.classOf(args[0].t); cl != nil {
		if members, ok := cl.scope.own(ident, anything).(*overloads); ok {
			viable = c.considerAll(&callee{functions: members.list, object: &args[0]}, args[1:])
		}
	}
	if free, ok := c.associated(c.freeOperators(ident), ident, args).(*overloads); ok {
		for _, found := range c.considerAll(&callee{functions: free.list}, args) {
			if c.suitsOperands(found, args) {
				viable = append(viable, found)
			}
		}
	}
	best, rival := c.best(viable)
	if best == nil || c.builtinWins(symbol, args, viable) {
		return operand{}, false
	}
	c.refuseTie(best, rival, args, span)
	order := asCompiler
	if slices.Contains([]string{"<<", ">>", "&&", "||", ","}, symbol) {
		order = inOrder
	}
	if best.owner != nil {
		return c.call(best.function, &args[0], args[1:], order, span), true
	}
	return c.call(best.function, nil, args, order, span), true
}

// lacksFailedOperator reports whether the operator that was meant may be one whose declaration had an error.
func (c *checker) lacksFailedOperator(ident string, args []operand) bool {
	if len(c.errors) == 0 {
		return false
	}
	_, failed := c.scope.lookup(ident, anything).(poisoned)
	return failed || slices.ContainsFunc(args, func(op operand) bool { return op.is(types.Class) && c.classOf(op.t).failed })
}

// freeOperators looks an operator up as if no class had one.
func (c *checker) freeOperators(ident string) entity {
	if found := c.scope.lookup(ident, anything); !isMember(found) {
		return found
	}
	return c.scope.namespace().lookup(ident, anything)
}

// suitsOperands keeps an operator from capturing arithmetic on enums by converting them to some class.
func (c *checker) suitsOperands(found *candidate, args []operand) bool {
	for i, arg := range args {
		if c.isObject(arg) || arg.is(types.Enumeration) && found.conversions[i].rank == exact {
			return true
		}
	}
	return false
}

// isObject leaves out the wide numbers, which are classes only to us.
func (c *checker) isObject(op operand) bool { return op.is(types.Class) && !c.isWide(op.t) }

// builtinWins reports whether the language's own binary operator fits better than all of a program's.
func (c *checker) builtinWins(symbol string, args []operand, viable []*candidate) bool {
	_, plain := binaryOps[symbol]
	if len(args) != 2 || !plain && symbol != "&&" && symbol != "||" {
		return false
	}
	for i, arg := range args {
		asItIs := func(found *candidate) bool { return found.conversions[i].rank < userDefined }
		if arg.t == nil || c.isObject(arg) && slices.ContainsFunc(viable, asItIs) {
			return false
		}
	}
	params := []*types.Type{boolType, boolType}
	if plain {
		params = c.builtinParameters(symbol, args)
	}
	builtin := &candidate{function: &function{}}
	for i, t := range params {
		conv, ok := c.match(args[i], t, userToo)
		if !ok {
			return false
		}
		builtin.conversions = append(builtin.conversions, conv)
	}
	return params != nil && !slices.ContainsFunc(viable, func(found *candidate) bool { return !c.beats(builtin, found) })
}

// builtinParameters are the types in which the language's own operator takes two operands, or nil if it cannot.
func (c *checker) builtinParameters(symbol string, args []operand) (params []*types.Type) {
	c.try(func() {
		c.rehearse(func() {
			c.muted = true
			x, y := c.builtinOperand(args[0]), c.builtinOperand(args[1])
			compares := binaryOps[symbol] >= ir.Eq
			if !c.wideNumbers(x.t, y.t) {
				c.arithmetic(symbol, x, y, x.span)
			}
			switch {
			case compares && x.is(types.Enumeration) && x.t.Enum == y.t.Enum:
				params = []*types.Type{x.t.Plain(), x.t.Plain()}
			case compares && (isPointerLike(decayed(x.t)) || isPointerLike(decayed(y.t))):
				t := c.commonPointer(c.value(x), c.value(y))
				params = []*types.Type{t, t}
			default:
				params = []*types.Type{promoted(decayed(x.t)), promoted(decayed(y.t))}
			}
		})
	})
	return params
}
