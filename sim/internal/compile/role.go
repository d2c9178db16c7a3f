package compile

import (
	"slices"
	"strconv"

	"github.com/warpglass/warpglass/sim/internal/bytecode"
	"github.com/warpglass/warpglass/sim/internal/ir"
)

// accessRoles has the bytecode.Role of a function's accesses, by their places.
type accessRoles map[ir.Expr]*bytecode.Role

func (r accessRoles) of(place ir.Expr) *bytecode.Role {
	if r[place] == nil {
		r[place] = &bytecode.Role{}
	}
	return r[place]
}

func (l *linker) rolesIn(fn *ir.Func) accessRoles {
	if fn.Body != nil && !fn.Library && l.roles[fn] == nil {
		l.roles[fn] = accessRoles{}
		l.roles[fn].findPlainData(fn.Body)
		l.roles[fn].findComparisons(fn.Body)
	}
	return l.roles[fn]
}

func localAt(place ir.Expr) *ir.Local {
	if ref, ok := place.(*ir.LocalRef); ok {
		return ref.Local
	}
	return nil
}

// assignment gives the parts of an Assign or an Update, or nil.
func assignment(x ir.Expr) (place, value ir.Expr) {
	switch x := x.(type) {
	case *ir.Assign:
		return x.Place, x.Value
	case *ir.Update:
		return x.Place, x.Value
	}
	return nil, nil
}

// ingredients lists the places whose values reach x by arithmetic alone.
func ingredients(x ir.Expr) (places []ir.Expr) {
	switch x := x.(type) {
	case *ir.Load:
		return []ir.Expr{x.Place}
	case *ir.Unary, *ir.Binary, *ir.Convert:
		for _, operand := range ir.Operands(x) {
			places = append(places, ingredients(operand)...)
		}
	}
	return places
}

// findPlainData finds the variables that steer nothing: their values only go on to other such variables, or to memory.
func (r accessRoles) findPlainData(body ir.Stmt) {
	var assignments []ir.Expr
	otherUses, sources, writes := map[*ir.Local]int{}, map[*ir.Local][]*ir.Local{}, map[*ir.Local]int{}
	ir.Walk(body, func(x ir.Expr) {
		otherUses[localAt(x)]++
		if _, discards := x.(*ir.Seq); !discards {
			for _, operand := range ir.Operands(x) {
				place, _ := assignment(operand)
				otherUses[localAt(place)]++
			}
		}
		if place, value := assignment(x); place != nil {
			assignments = append(assignments, x)
			to := localAt(place)
			otherUses[to]--
			writes[to]++
			for _, from := range ingredients(value) {
				otherUses[localAt(from)]--
				sources[to] = append(sources[to], localAt(from))
			}
		}
	})
	var steering []*ir.Local
	for local, n := range otherUses {
		if n > 0 {
			steering = withSources(steering, local, sources)
		}
	}
	for _, x := range assignments {
		place, value := assignment(x)
		_, replaces := x.(*ir.Assign)
		_, whole := value.(*ir.Load)
		to, parts := localAt(place), ingredients(value)
		for _, part := range parts {
			switch from := localAt(part); {
			case to == nil && from != nil:
				role := r.of(place)
				role.From, role.Copies = withSources(role.From, from, sources), whole && writes[from] == 1 && len(sources[from]) == 1 && sources[from][0] == nil
			case to != nil && from == nil && !slices.Contains(steering, to):
				role := r.of(part)
				role.Into, role.Replaces, role.Copies = to, replaces && writes[to] == 1 && !slices.Contains(sources[to], to), whole
			}
		}
	}
}

// withSources adds to a list a variable, and all those that its value may come from.
func withSources(list []*ir.Local, local *ir.Local, sources map[*ir.Local][]*ir.Local) []*ir.Local {
	if local == nil || slices.Contains(list, local) {
		return list
	}
	list = append(list, local)
	for _, from := range sources[local] {
		list = withSources(list, from, sources)
	}
	return list
}

// findComparisons finds reads such as level[v] == now, and stores to a cell that has been tested so.
func (r accessRoles) findComparisons(body ir.Stmt) {
	tested := map[string]string{}
	ir.Walk(body, func(x ir.Expr) {
		switch x := x.(type) {
		case *ir.Binary:
			if load, ok := ir.Unconverted(x.X).(*ir.Load); ok && (x.Op == ir.Eq || x.Op == ir.Ne) && localAt(load.Place) == nil {
				r.of(load.Place).Equals = spelling(x.Y)
				tested[load.Place.Where().Text()] = spelling(x.Y)
			}
		case *ir.Assign:
			if was := tested[x.Place.Where().Text()]; was != "" {
				r.of(x.Place).Equals, r.of(x.Place).Becomes = was, spelling(x.Value)
			}
		}
	})
}

// spelling is alike for two constants of one value, and for two expressions of one text.
func spelling(x ir.Expr) string {
	if constant, ok := ir.Unconverted(x).(*ir.Const); ok {
		return strconv.FormatUint(constant.Bits, 10)
	}
	return x.Where().Text()
}

// onlyStores reports whether a statement does no more than give values, which doing twice cannot change.
func onlyStores(s ir.Stmt) bool {
	only := true
	ir.Walk(s, func(x ir.Expr) {
		switch x.(type) {
		case *ir.Update, *ir.Call, *ir.Launch:
			only = false
		}
	})
	return only
}
