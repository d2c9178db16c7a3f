package compile

import "github.com/warpglass/warpglass/sim/internal/ir"

// walk visits a statement or expression and all that is inside it.
func walk(node any, visit func(node any)) {
	if node == nil {
		return
	}
	visit(node)
	each := func(nodes ...any) {
		for _, n := range nodes {
			walk(n, visit)
		}
	}
	switch n := node.(type) {
	case *ir.Block:
		walkAll(n.Stmts, visit)
	case *ir.Do:
		each(n.X)
	case *ir.If:
		each(n.Cond, n.Then, n.Else)
	case *ir.Loop:
		each(n.Cond, n.Body, n.Post)
	case *ir.Switch:
		each(n.Tag, n.Body)
	case *ir.Return:
		each(n.X)
	case *ir.Cleanup:
		each(n.Body, n.After)
	case *ir.Deref:
		each(n.Ptr)
	case *ir.Member:
		each(n.Base)
	case *ir.Load:
		each(n.Place)
	case *ir.Addr:
		each(n.Place)
	case *ir.Unary:
		each(n.X)
	case *ir.Binary:
		each(n.X, n.Y)
	case *ir.Offset:
		each(n.Ptr, n.Index)
	case *ir.Convert:
		each(n.X)
	case *ir.Logical:
		each(n.X, n.Y)
	case *ir.Choose:
		each(n.Cond, n.Then, n.Else)
	case *ir.Seq:
		walkAll(n.List, visit)
	case *ir.Assign:
		each(n.Value, n.Place)
	case *ir.Update:
		each(n.Place, n.Value)
	case *ir.Copy:
		each(n.From, n.To)
	case *ir.Zero:
		each(n.Place)
	case *ir.Call:
		each(n.Ptr)
		walkAll(n.Args, visit)
	case *ir.Launch:
		each(n.Kernel, n.Grid, n.Block, n.SharedBytes, n.Stream)
		walkAll(n.Args, visit)
	case *ir.Alloca:
		each(n.Bytes)
	case *ir.Run:
		each(n.Body)
	}
}

func walkAll[T any](nodes []T, visit func(node any)) {
	for _, n := range nodes {
		walk(n, visit)
	}
}
