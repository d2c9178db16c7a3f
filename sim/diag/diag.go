// Package diag holds what the simulator has to say about a program, as data.
// The terminal, the editor and the grader all render these same values.
package diag

// Severity says whether a diagnostic is a fault, a likely fault or advice.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Kind is the stable name of a class of diagnostics.
type Kind string

// The kinds.
const (
	Compile             Kind = "compile"     // nvcc would refuse the program too
	Unsupported         Kind = "unsupported" // valid CUDA that the simulator lacks
	Limit               Kind = "limit"       // the run passed a stated limit
	Internal            Kind = "internal"    // a bug in the simulator
	OutOfBounds         Kind = "out-of-bounds"
	Misaligned          Kind = "misaligned"
	UseAfterFree        Kind = "use-after-free"
	NullPointer         Kind = "null-pointer"
	HostPointerOnDevice Kind = "host-pointer-on-device"
	DevicePointerOnHost Kind = "device-pointer-on-host"
	Uninitialized       Kind = "uninitialized"
	Race                Kind = "race"
	DivergentBarrier    Kind = "divergent-barrier"
	Deadlock            Kind = "deadlock"
	BadMask             Kind = "bad-mask"
	BadLaunch           Kind = "bad-launch"
	BadCopy             Kind = "bad-copy"
	BadFree             Kind = "bad-free"
	Leak                Kind = "leak"
	FailedCall          Kind = "failed-call" // a runtime call returned an error that no other kind covers
	MissingSync         Kind = "missing-sync"
	Assert              Kind = "assert"
	DivideByZero        Kind = "divide-by-zero"
	MissingFile         Kind = "missing-file"      // the program opened a file that it was not given
	MissingDirectory    Kind = "missing-directory" // the program made a file in a directory that the run lacks
	MissingInput        Kind = "missing-input"     // the program read stdin, which was empty
	OtherNumbers        Kind = "other-numbers"     // numbers from a library that may not be those of a GPU
	FileEncoding        Kind = "file-encoding"     // an input file starts with bytes that an editor does not show
	InSequence          Kind = "in-sequence"       // a host thread or an OpenMP region ran on its own, not beside others
)

// The kinds of advice on speed, which is always a Note.
const (
	ScatteredAccess Kind = "scattered-access"
	BankConflict    Kind = "bank-conflict"
	Divergence      Kind = "divergence"
	ContendedAtomic Kind = "contended-atomic"
	FewBlocks       Kind = "few-blocks"
	BlockSize       Kind = "block-size"
	CostlyCopies    Kind = "costly-copies"
)

// MaxRelated is the most related places that one diagnostic carries.
const MaxRelated = 4

// Place is a stretch of source text. Lines and columns start at 1, the end is
// exclusive, and columns count UTF-16 code units, as editors do. The zero
// Place means that there is no line to point at.
type Place struct {
	File      string `json:"file,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
}

// Related is a second place that explains a diagnostic.
type Related struct {
	Place
	Message string `json:"message"`
}

// Diagnostic is one mistake, limit or piece of advice.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Kind     Kind     `json:"kind"`
	Place
	// Message says what happened, in the learner's names.
	Message string `json:"message"`
	// Help says what to try.
	Help    string    `json:"help,omitempty"`
	Related []Related `json:"related,omitempty"`
	Fix     *Fix      `json:"fix,omitempty"`
	// Count is how often the same mistake happened, when more than once.
	Count int `json:"count,omitempty"`
	// Thread is the first GPU thread that made the mistake.
	Thread *Thread `json:"thread,omitempty"`
	// Race has both sides of a race, or of a missing wait for the GPU.
	Race *Conflict `json:"race,omitempty"`
}

// IsMistake reports whether d should fail a program. Advice and the compiler's warnings do not.
func (d Diagnostic) IsMistake() bool {
	return d.Severity == Error || d.Severity == Warning && d.Kind != Compile
}

// Thread names one GPU thread of a run. Each number starts at 0, and Block and
// Thread are linear, with x varying fastest.
type Thread struct {
	Launch int   `json:"launch"`
	Block  int64 `json:"block"`
	Thread int   `json:"thread"`
}
