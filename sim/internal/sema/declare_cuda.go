package sema

import (
	"strings"

	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
)

// This file refuses a declaration of a kernel or of a variable on the GPU that CUDA does not allow.

// checkKernel applies the rules on how a kernel is declared. Its type may not be known yet.
func (c *checker) checkKernel(f *function, member bool) {
	refuse := func(help, problem string) {
		panic(c.errorf(f.span, "%s is a kernel, so it %s", f.ident, problem).help("%s", help))
	}
	n, _ := f.decl.Type.(*syntax.FuncType)
	switch {
	case f.name() == "main":
		refuse("main runs on the CPU: remove __global__, and launch a kernel from it", "cannot start the program")
	case member:
		refuse("move it outside the class, and pass it the members that it needs", "cannot be a member of a class")
	case f.flags&executionSpaces != syntax.Kernel:
		refuse("keep only __global__ to launch it, or only __device__ to call it from a kernel", "cannot also be __host__ or __device__")
	case f.flags&syntax.Constexpr != 0:
		refuse("remove constexpr", "cannot be constexpr")
	case strings.HasPrefix(f.ident, "operator") && !libraryName.MatchString(f.ident[len("operator"):]):
		refuse("an operator for kernels to use is marked __device__", "cannot be an operator")
	case n == nil:
	case n.Variadic:
		refuse("list its parameters", "cannot end its parameters with ...")
	default:
		for _, p := range n.Params {
			if ref, ok := p.Type.(*syntax.PointerType); ok && ref.Kind == types.RvalueReference && !p.Pack && c.scope.kind != bindingScope {
				if _, basic := ref.Elem.(*syntax.BasicType); basic {
					refuse("pass it by value", "cannot take an rvalue reference")
				}
			}
		}
	}
}

// checkSpaces applies the rules on the keywords of a variable that lives in the GPU's memory.
func (c *checker) checkSpaces(item *syntax.Declarator, t *types.Type) {
	name, f := item.Name.Ident, c.body.function
	switch others := item.Specs.Flags & memorySpaces &^ syntax.Device; {
	case others&(others-1) != 0:
		panic(c.errorf(item.Span, "'%s' can be in only one memory", name).help("keep one of __shared__, __constant__ and __managed__"))
	case others == syntax.Managed && t.Qualifiers()&types.Const != 0:
		panic(c.errorf(item.Span, "the __managed__ variable '%s' cannot be const", name).help("remove const, or use __constant__"))
	case f == nil || f.onDevice() || !item.Specs.Has(memorySpaces):
	case others == syntax.Shared && f.name() != "main":
		panic((&reached{user: f}).adviseMark(c.errorf(item.Span, "'%s' is __shared__, but %s runs on the CPU", name, f.name())))
	default:
		panic(c.errorf(item.Span, "'%s' is in the GPU's memory, so it cannot be declared inside the host function %s", name, f.name()).
			help("declare a __shared__ variable inside a kernel, and the others outside any function"))
	}
}

type dynamicName struct {
	namespace *scope
	name      string
}

// checkDynamicShared refuses two types for one extern __shared__ name: they declare a single variable.
func (c *checker) checkDynamicShared(v *variable) {
	first := c.dynamicShared[dynamicName{c.scope.namespace(), v.name}]
	if first == nil {
		c.dynamicShared[dynamicName{c.scope.namespace(), v.name}] = v
	} else if !types.Same(first.t.Plain(), v.t.Plain()) {
		panic(c.errorf(v.span, "'%s' is declared as %s here, but as %s before", v.name, v.t, first.t).see(first.span, "the earlier declaration").
			help("give this one another name; in a template, declare extern __shared__ char raw[]; and cast it: T *s = (T *)raw;"))
	}
}

func (c *checker) spaceOf(item *syntax.Declarator, t *types.Type) ir.Space {
	specs, f := item.Specs, c.body.function
	c.checkSpaces(item, t)
	switch {
	case specs.Has(syntax.Shared) && specs.Has(syntax.Extern) && isUnsized(t):
		return ir.DynamicShared
	case specs.Has(syntax.Shared) && item.Init != nil && t.Kind == types.Array:
		panic(c.errorf(item.Span, "the __shared__ array '%s' cannot have first values", item.Name.Ident).
			help("let each thread set an element, then call __syncthreads(): %s[threadIdx.x] = 0;", item.Name.Ident))
	case specs.Has(syntax.Shared) && item.Init != nil:
		panic(c.errorf(item.Span, "the __shared__ variable '%s' cannot have a first value", item.Name.Ident).
			help("let one thread set it, then call __syncthreads(): if (threadIdx.x == 0) %s = ...;", item.Name.Ident))
	case specs.Has(syntax.Shared):
		return ir.Shared
	case specs.Has(memorySpaces) && f != nil && !specs.Has(syntax.Static|syntax.Extern):
		panic(c.errorf(item.Span, "a __device__ or __constant__ variable cannot be an ordinary local variable").
			help("move '%s' outside the function, or drop the keyword", item.Name.Ident))
	case specs.Has(syntax.Constant):
		return ir.Constant
	case specs.Has(syntax.Managed):
		return ir.Managed
	case specs.Has(syntax.Device), !specs.Has(syntax.Constexpr|syntax.Extern) && c.inDeviceCode():
		return ir.Device
	default:
		return ir.Host
	}
}
