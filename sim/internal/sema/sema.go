// Package sema gives a parsed program its meaning. It looks up names, picks
// overloads, instantiates templates and applies CUDA's rules for host and
// device, and spells the result out as IR in the same pass.
//
// A template stays a syntax tree until it is used, and is then checked afresh
// in a scope that binds its parameters; there are no dependent types. Bodies in
// bundled headers are also checked only when the program reaches them.
package sema

import (
	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/dialect"
	"github.com/warpglass/warpglass/sim/internal/ir"
	"github.com/warpglass/warpglass/sim/internal/source"
	"github.com/warpglass/warpglass/sim/internal/syntax"
	"github.com/warpglass/warpglass/sim/internal/types"
	"github.com/warpglass/warpglass/sim/internal/wide"
)

// Unit is one source file, parsed with all that it includes.
type Unit struct {
	File    *source.File
	Decls   []syntax.Decl
	Dialect dialect.Dialect
	// Incomplete is set if a header was left out, so that any error may be for lack of it.
	Incomplete bool
	// RelaxedConstexpr lets either side call a constexpr function, as nvcc's --expt-relaxed-constexpr does.
	RelaxedConstexpr bool
}

// Check links units into a program with its warnings, or returns nil and the errors.
// If the sources read differently with __CUDA_ARCH__ defined, forDevice holds that
// reading, from which kernels and device variables are taken; else it is nil.
func Check(units, forDevice []Unit) (*ir.Program, []diag.Diagnostic) {
	later := postponed{}
	for readings := 1; ; readings++ {
		c := newChecker(later)
		entry := c.readSides(units, forDevice)
		switch {
		case c.sidesDiffer && forDevice == nil:
			forDevice = units
		case len(c.errors) == 0:
			return &ir.Program{Entry: entry, Terminate: c.terminate}, c.warnings
		case len(c.postponable) == 0 || readings >= maxReadings:
			return nil, c.errors
		}
		for _, name := range c.postponable {
			later[name] = true
		}
	}
}

func newChecker(later postponed) *checker {
	return &checker{
		postponed:     later,
		classes:       map[*types.Record]*class{},
		enums:         map[*types.Enum]*scope{},
		definitions:   map[definition]*types.Type{},
		functions:     map[*ir.Func]*function{},
		variables:     map[*ir.Global]*variable{},
		strings:       map[string]*ir.Global{},
		quotients:     map[ir.Expr]quotient{},
		dynamicShared: map[dynamicName]*variable{},
		visited:       map[visit]*reached{},
		dispatched:    map[ir.Expr]*function{},
		onDevice:      newSymbols(),
		linked:        map[any]string{},
		namesakes:     map[namesake]map[any]int{},
	}
}

// readSides reads the sources once for both sides, or once for each.
func (c *checker) readSides(units, forDevice []Unit) (entry *ir.Func) {
	c.onHost = c.onDevice
	pass := bothSides
	if forDevice != nil {
		c.read(forDevice, devicePass)
		if len(c.errors) > 0 {
			return nil
		}
		c.onHost, pass = newSymbols(), hostPass
	}
	return c.read(units, pass)
}

// pass says which sides a reading of the sources is meant for.
type pass uint8

const (
	bothSides pass = iota
	devicePass
	hostPass
)

type checker struct {
	context
	reading pass
	units   []Unit
	// sidesDiffer is set when a function that both sides run means something else on each.
	sidesDiffer bool

	classes     map[*types.Record]*class
	enums       map[*types.Enum]*scope
	definitions map[definition]*types.Type
	functions   map[*ir.Func]*function
	variables   map[*ir.Global]*variable
	strings     map[string]*ir.Global
	// dispatched gives the function behind the pointer of each virtual call.
	dispatched map[ir.Expr]*function
	support    *scope
	terminate  *ir.Func
	dummies    []*types.Type
	wide       [len(wide.Names)]*types.Type

	onHost, onDevice *symbols
	// linked has the symbol of each function and global in those.
	linked    map[any]string
	namesakes map[namesake]map[any]int
	// tentative are the arrays of C that the source file at hand has declared with no size and no value.
	tentative []*variable
	// startUp gives globals the first values that are not constant.
	startUp []ir.Stmt
	// written are the learner's functions that are not templates.
	written []*function
	// byName are the functions in use that link as C's do.
	byName []*function
	// waiting are member functions whose class is not complete yet.
	waiting []*function
	visited map[visit]*reached
	// postponable are the functions that this reading found cause to add to postponed.
	postponed   postponed
	postponable []source.Span

	instances, steps, evaluations int

	errors, warnings []diag.Diagnostic
	causes           []source.Span // of the errors
	// dropped is the error to give if code was left out as following from another, and there is no other.
	dropped *mistake
	// declared are the learner's names, and strangers the uses of names that were not found.
	declared, strangers []sighting
	quotients           map[ir.Expr]quotient
	dynamicShared       map[dynamicName]*variable
}

// context is where the checker stands. It is restored after an error.
type context struct {
	scope *scope
	// unit is the index among units of the source file at hand.
	unit int
	// holder is the global whose declaration is being read.
	holder *syntax.Declarator
	// body is the function being checked. Outside functions it is a blank one.
	body      *body
	expansion *expansion
	// auto is what the keyword stands for in the type being read.
	auto *types.Type
	// blame is the learner's code that led here, for errors in bundled headers.
	blame source.Span
	// origin is the use that caused the template being checked to be instantiated.
	origin *diag.Related
	// lazy is set inside templates, whose functions are checked only when used.
	lazy        bool
	unevaluated bool
	// muted is set while templates are tried on made-up arguments.
	muted bool
	// openClasses and depth count the class definitions and instantiations in progress.
	openClasses, depth int
}

// enter moves to another scope until the result is called.
func (c *checker) enter(s *scope) (leave func()) {
	outer := c.context
	c.scope = s
	return func() { c.context = outer }
}

// detach moves to code that has nothing to do with the expression at hand.
func (c *checker) detach(s *scope) (leave func()) {
	leave = c.enter(s)
	c.body, c.expansion, c.auto, c.unevaluated, c.openClasses, c.holder = &body{}, nil, nil, false, 0, nil
	return leave
}

// read checks every unit, and returns the function that starts the program.
func (c *checker) read(units []Unit, pass pass) (entry *ir.Func) {
	c.reading, c.startUp, c.written, c.support, c.terminate = pass, nil, nil, nil, nil
	c.units, c.byName = units, nil
	for i, unit := range units {
		c.context = context{scope: &scope{kind: namespaceScope}, unit: i, body: &body{}, blame: source.Span{File: unit.File}}
		c.declarations(unit.Decls)
		c.defineTentative()
	}
	for _, f := range c.byName {
		c.guard(func() { c.checkByName(f) })
	}
	if len(c.errors) == 0 {
		c.guard(func() { entry = c.entry(units[0].File) })
	}
	c.link(entry)
	if len(c.errors) == 0 && c.dropped != nil {
		c.errors = append(c.errors, c.dropped.Diagnostic)
	}
	c.explainStrangers()
	return entry
}
