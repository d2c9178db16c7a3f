package ir

// Walk calls visit for every expression under root, an Expr or a Stmt, parents
// first. It does not follow calls.
func Walk(root any, visit func(Expr)) { walk(root, nil, visit) }

// WalkSide is Walk over the code that one side runs.
func WalkSide(root any, onDevice bool, visit func(Expr)) { walk(root, &onDevice, visit) }

func walk(root any, onDevice *bool, visit func(Expr)) {
	if x, ok := root.(Expr); ok {
		visit(x)
		var room [4]Expr
		for _, operand := range appendOperands(room[:0], x) {
			walk(operand, onDevice, visit)
		}
	}
	var parts []any
	switch s := root.(type) {
	case *Run:
		parts = []any{s.Body}
	case *Block:
		for _, inner := range s.Stmts {
			walk(inner, onDevice, visit)
		}
	case *Do:
		parts = []any{s.X}
	case *If:
		if parts = []any{s.Cond, s.Then, s.Else}; s.BySide && onDevice != nil {
			parts = []any{s.BranchFor(*onDevice)}
		}
	case *Loop:
		parts = []any{s.Cond, s.Body, s.Post}
	case *Switch:
		parts = []any{s.Tag, s.Body}
	case *Return:
		parts = []any{s.X}
	case *Cleanup:
		if parts = []any{s.Body, s.After}; s.OnlyOnThrow && onDevice != nil && *onDevice { // where nothing throws
			parts = parts[:1]
		}
	case *Try:
		parts = []any{s.Body, s.Handler}
	}
	for _, part := range parts {
		walk(part, onDevice, visit)
	}
}

// BranchFor is the branch that a side takes, when the If goes BySide.
func (s *If) BranchFor(onDevice bool) Stmt {
	if onDevice {
		return s.Then
	}
	return s.Else
}

// Operands lists the expressions directly under x, in the order of their fields.
func Operands(x Expr) []Expr { return appendOperands(nil, x) }

func appendOperands(list []Expr, x Expr) []Expr {
	switch x := x.(type) {
	case *Deref:
		return append(list, x.Ptr)
	case *Member:
		return append(list, x.Base)
	case *Load:
		return append(list, x.Place)
	case *Addr:
		return append(list, x.Place)
	case *Unary:
		return append(list, x.X)
	case *Binary:
		return append(list, x.X, x.Y)
	case *Offset:
		return append(list, x.Ptr, x.Index)
	case *Convert:
		return append(list, x.X)
	case *Logical:
		return append(list, x.X, x.Y)
	case *Choose:
		return append(list, x.Cond, x.Then, x.Else)
	case *Seq:
		return append(list, x.List...)
	case *Assign:
		return append(list, x.Place, x.Value)
	case *Update:
		return append(list, x.Place, x.Value)
	case *Copy:
		return append(list, x.From, x.To)
	case *Zero:
		return append(list, x.Place)
	case *Call:
		if x.Func != nil {
			return append(list, x.Args...)
		}
		return append(append(list, x.Ptr), x.Args...)
	case *Launch:
		return append(append(list, x.Kernel, x.Grid, x.Block, x.SharedBytes, x.Stream), x.Args...)
	case *Alloca:
		return append(list, x.Bytes)
	default:
		return list
	}
}

// Unconverted is an expression without the conversions around it.
func Unconverted(x Expr) Expr {
	if conversion, ok := x.(*Convert); ok {
		return Unconverted(conversion.X)
	}
	return x
}
