// Package trace describes what the warps of one block did, step by step.
//
// A run is repeatable, so a trace is never stored: it covers one Window, and
// another block or a later stretch is seen by running again. It arrives as
// batches. Each batch defines the sites, variables and allocations that its
// steps are the first to mention; their ids count up from 0 across the batches
// of a window.
package trace

import "github.com/warpglass/warpglass/sim/diag"

// Window selects the steps to trace.
type Window struct {
	// Launch counts the launches that ran, from 0.
	Launch int `json:"launch"`
	// Block is the block's linear index, with x varying fastest.
	Block int64 `json:"block"`
	// First is the first step wanted, counted from 0 within the block.
	First int `json:"first"`
	// Steps is the most steps wanted.
	Steps int `json:"steps"`
	// Find asks for the number of a step, inside the window or not, in End.Found.
	Find *Query `json:"find,omitempty"`
	// Uncounted leaves the steps after the window uncounted, for a caller that knows their number.
	Uncounted bool `json:"uncounted,omitempty"`
}

// Query describes the step behind a finding: the first at which a thread makes a
// mistake of some kind on a line. If it makes none, that is its last step there.
type Query struct {
	Thread int       `json:"thread"`
	File   string    `json:"file"`
	Line   int       `json:"line"`
	Kind   diag.Kind `json:"kind"`
	// Offset, for a race, is that of its cell.
	Offset *int64 `json:"offset,omitempty"`
}

// Forced is the kind to ask for in a replay of a race, to find one of its two accesses.
const Forced diag.Kind = "forced"

// Batch is the next part of a window's trace.
type Batch struct {
	// Start is set in the first batch only.
	Start       *Start       `json:"start,omitempty"`
	Sites       []Site       `json:"sites,omitempty"`
	Variables   []Variable   `json:"variables,omitempty"`
	Allocations []Allocation `json:"allocations,omitempty"`
	Steps       []Step       `json:"steps,omitempty"`
	// End is set in the last batch only.
	End *End `json:"end,omitempty"`
}

// Start is the state of the block before the window's first step.
type Start struct {
	Window   Window `json:"window"`
	Kernel   string `json:"kernel"`
	Grid     [3]int `json:"grid"`
	Block    [3]int `json:"block"`
	BlockIdx [3]int `json:"block_idx"`
	Warps    []Warp `json:"warps"`
}

// End closes a window.
type End struct {
	// Total is how many steps the block ran, inside the window or not.
	Total int `json:"total"`
	// Finished is false when a fault, a limit or Stop cut the block short.
	Finished bool `json:"finished"`
	// More is set when the block went on past Total. Counting stops a million
	// steps after the window, or one after an Uncounted one, and Finished is then false.
	More bool `json:"more,omitempty"`
	// Found answers the window's Find, unless the thread never ran that line.
	Found *int `json:"found,omitempty"`
}

// Mask has bit n set for lane n of a warp.
type Mask uint32

// Values holds one value for each lane of a mask, lowest lane first, or a
// single value when all those lanes agree. They are text, so that NaN and
// 64-bit integers survive JSON: "42", "0.5", "nan", "true", "'a'", a pointer
// as "&a[4]" or "nullptr", and a small struct as "{1, 2}".
type Values []string

// State is what a warp is doing between two of its steps.
type State string

// The states.
const (
	Ready   State = "ready"   // it can run
	Waiting State = "waiting" // all its remaining lanes wait at a barrier
	Done    State = "done"    // all its lanes have left the kernel
)

// Warp is the state of one warp when a window opens.
type Warp struct {
	// Lanes are those that hold a thread; a block's last warp may be short.
	Lanes Mask  `json:"lanes"`
	State State `json:"state"`
	// Site is the warp's latest step, or -1 before its first.
	Site int `json:"site"`
	// Calls are the sites of the calls that it is inside, outermost first.
	Calls []int `json:"calls,omitempty"`
	// Variables are those that have values, kernel parameters included.
	Variables []Write `json:"variables,omitempty"`
}

// SiteKind says what sort of code a site is.
type SiteKind string

// The kinds of site.
const (
	Statement  SiteKind = "statement"  // an expression, or a declaration with a value
	Condition  SiteKind = "condition"  // the test of an if
	Loop       SiteKind = "loop"       // the test of a for, while or do
	Switch     SiteKind = "switch"     // the value that picks a case
	Jump       SiteKind = "jump"       // break, continue or goto
	Return     SiteKind = "return"     // a return statement
	Exit       SiteKind = "exit"       // the kernel's closing brace
	Expression SiteKind = "expression" // part of a step: an access, a call, a side of ?: or &&
)

// Site is a piece of the learner's source that steps refer to.
type Site struct {
	diag.Place
	Kind SiteKind `json:"kind"`
	// Text is the source text, on one line.
	Text     string `json:"text"`
	Function string `json:"function"`
}

// Variable is a named local variable or parameter that holds one value per
// thread. A struct is listed by field ("p.x"); an array is an Allocation.
type Variable struct {
	Name      string `json:"name"`
	Type      string `json:"type"`
	Function  string `json:"function"`
	Parameter bool   `json:"parameter,omitempty"`
	// Scope runs from the declaration to the end of its block.
	Scope diag.Place `json:"scope"`
}

// Space is a kind of memory.
type Space string

// The spaces. Managed memory counts as Global.
const (
	Global   Space = "global"
	Shared   Space = "shared"
	Constant Space = "constant"
	Local    Space = "local"
	Host     Space = "host"
)

// Allocation is an array or other object in memory. Each thread has its own
// copy of a Local one.
type Allocation struct {
	// ID is its number in the whole run, which is the same each time that the program runs.
	ID int `json:"id"`
	// Position is where a Shared one starts among its block's, which decides its banks.
	Position int64 `json:"position,omitempty"`
	// Name is what the kernel calls it: a variable, or the parameter that points to it.
	// If that is another allocation's name too, a number follows, as in "row#2".
	Name  string `json:"name"`
	Space Space  `json:"space"`
	Bytes int64  `json:"bytes"`
	// Variable is set on a declared object, as opposed to one that a call allocated.
	Variable bool `json:"variable,omitempty"`
	// Element is the type of one cell, as declared or as first accessed.
	Element      string `json:"element"`
	ElementBytes int    `json:"element_bytes"`
	// Fields names the values between the braces of a struct's cell, as in Access.
	// A struct that is too large to show has none.
	Fields []string `json:"fields,omitempty"`
	// Enumerators give the number behind each name that a cell may show: for each of
	// Fields in turn, or else for the cell itself. It is empty if none is an enumeration.
	Enumerators []map[string]int64 `json:"enumerators,omitempty"`
	// Shape holds the declared extents of an array, outermost first.
	Shape []int64 `json:"shape,omitempty"`
	// Cells are the elements from index FirstCell on, as they were before the
	// window first touched the allocation; "" is one known to be unwritten.
	// They cover all of a small allocation, and of a large one the stretch
	// around that first access. Of Local allocations, only a kernel's
	// parameter has them, unless it was changed before the window.
	FirstCell int64    `json:"first_cell"`
	Cells     []string `json:"cells,omitempty"`
}

// Step is one warp executing one statement or condition. A statement that
// calls one of the learner's functions gives one step up to the call, with
// Enters set, and another for the rest of it, with Resumes set. The first has the
// Writes of the parameters. A statement also resumes if it goes on after other
// steps have run, as after a barrier that gives a value.
type Step struct {
	Warp  int  `json:"warp"`
	Site  int  `json:"site"`
	Lanes Mask `json:"lanes"`
	// Taken are the lanes for which a Condition or Loop test was true.
	Taken Mask `json:"taken,omitempty"`
	// Depth is how many of the learner's calls the step is inside.
	Depth   int    `json:"depth,omitempty"`
	Enters  string `json:"enters,omitempty"`
	Resumes bool   `json:"resumes,omitempty"`
	// Idle explains every lane that holds a thread and is not in Lanes.
	Idle     []Idle   `json:"idle,omitempty"`
	Accesses []Access `json:"accesses,omitempty"`
	Writes   []Write  `json:"writes,omitempty"`
	// Shuffles are in the order in which they were made.
	Shuffles []Shuffle `json:"shuffles,omitempty"`
	// Printed is what each lane of Lanes printed in this step, if any did.
	Printed []string `json:"printed,omitempty"`
	// Barrier is set when the lanes arrive at __syncthreads, and Releases when
	// this step is the last that a barrier waited for: every Waiting warp is
	// then Ready.
	Barrier  bool `json:"barrier,omitempty"`
	Releases bool `json:"releases,omitempty"`
	// State is the warp's state after the step.
	State State `json:"state"`
}

// Shuffle is one passing of values between the lanes of a warp.
type Shuffle struct {
	// Site is the learner's call.
	Site  int  `json:"site"`
	Lanes Mask `json:"lanes"`
	// From has, for each lane of Lanes, the lane that it reads.
	From []int `json:"from"`
	// Values are those received. There are none if a library passed an object in pieces.
	Values Values `json:"values,omitempty"`
}

// Reason is why lanes sit a step out.
type Reason string

// The reasons.
const (
	WasFalse  Reason = "false"   // the test at Site was false for them
	WasTrue   Reason = "true"    // the test at Site was true for them
	OtherCase Reason = "case"    // the switch at Site sent them to another case
	Jumped    Reason = "jumped"  // they took the break, continue, goto or return at Site
	AtBarrier Reason = "barrier" // they wait at the barrier at Site
	Left      Reason = "left"    // they left the kernel at Site
	Apart     Reason = "apart"   // the replay of a race has parted them from the active lanes
	Unneeded  Reason = "library" // the library's function that is called at Site has no work for them in this step
)

// Idle is a group of lanes that sit a step out for one reason.
type Idle struct {
	Lanes  Mask   `json:"lanes"`
	Reason Reason `json:"reason"`
	Site   int    `json:"site"`
}

// Write gives a variable new values in some lanes.
type Write struct {
	Variable int `json:"variable"`
	// Depth is the call depth of the variable's function, as in Step.
	Depth  int    `json:"depth,omitempty"`
	Lanes  Mask   `json:"lanes"`
	Values Values `json:"values"`
	// Refers is set when a reference becomes another name for a Variable.
	Refers *Referent `json:"refers,omitempty"`
}

// Referent is a variable of one call, named as in Write.
type Referent struct {
	Variable int `json:"variable"`
	Depth    int `json:"depth,omitempty"`
}

// Op is what an access does.
type Op string

// The operations.
const (
	Read   Op = "read"
	Store  Op = "write"
	Atomic Op = "atomic"
)

// Access is one read or write in the source, done by some lanes of a warp in
// one allocation.
type Access struct {
	Op Op `json:"op"`
	// Site is the expression, such as a[i + 1].
	Site int `json:"site"`
	// Allocation is -1 when the pointer leads nowhere.
	Allocation int  `json:"allocation"`
	Lanes      Mask `json:"lanes"`
	// Offsets has the byte offset in the allocation for each lane of Lanes.
	Offsets []int64 `json:"offsets"`
	// Bytes is how much each lane moves; it is less than an element for a field.
	Bytes int `json:"bytes"`
	// Width is set if it takes several requests, each of which moves so many of the bytes.
	Width int `json:"width,omitempty"`
	// Field names the part of a struct element that is accessed, as ".pos.x".
	// If the lanes' parts differ, as in s.a[threadIdx.x], it is the lowest lane's, and Fields has each one's.
	Field  string   `json:"field,omitempty"`
	Fields []string `json:"fields,omitempty"`
	// Values are those read or written. Before is what a write or an atomic
	// replaced, with "" where that is known to be unwritten. Of lanes that write
	// one address, the lowest wins; atomics take turns from the lowest lane up.
	Values Values `json:"values"`
	Before Values `json:"before,omitempty"`
	// Faulty are the lanes whose access was out of bounds or otherwise illegal.
	Faulty Mask `json:"faulty,omitempty"`
	// Unwritten are the lanes of a read that are known to have found nothing written.
	Unwritten Mask `json:"unwritten,omitempty"`
	// The cost: 32-byte sectors of global memory, or turns at shared memory's banks.
	Sectors    int `json:"sectors,omitempty"`
	Wavefronts int `json:"wavefronts,omitempty"`
}
