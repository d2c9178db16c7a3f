package sim

import (
	"io"
	"path"
	"slices"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/tracer"
	"github.com/warpglass/warpglass/sim/metrics"
	"github.com/warpglass/warpglass/sim/story"
	"github.com/warpglass/warpglass/sim/timeline"
	"github.com/warpglass/warpglass/sim/trace"
)

// File is a named piece of source text.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// IsSource reports whether a file of that name is one that nvcc compiles by itself, as against a header.
func IsSource(name string) bool {
	return slices.Contains([]string{".cu", ".cpp", ".cc", ".cxx", ".c"}, strings.ToLower(path.Ext(name)))
}

// Program is everything that a run reads.
type Program struct {
	// Sources are compiled and linked into one program.
	Sources []File `json:"sources"`
	// Headers are compiled only where an #include names them. One that is not at
	// the path which an #include expects is found by the last part of its name.
	Headers []File `json:"headers,omitempty"`
	// ReadHeader, unless nil, is asked for each other path at which an #include looks.
	// It is called on another goroutine, which may outlast a cancelled call.
	ReadHeader func(path string) (text string, ok bool) `json:"-"`
	// IncludeDirs and Defines are as after nvcc's -I and -D: "N=4", or "DEBUG" for 1.
	// Defining "__CUDACC_RELAXED_CONSTEXPR__" stands for --expt-relaxed-constexpr.
	IncludeDirs []string `json:"include_dirs,omitempty"`
	Defines     []string `json:"defines,omitempty"`
	// Language is as after nvcc's -x: "cu", "c++" or "c". If it is empty, each source's extension decides.
	Language string `json:"-"`
	Input
}

// Text gives the source or header that a [diag.Place] names, or "" if there is none. It suits [diag.Render].
func (p Program) Text(name string) string {
	for _, file := range slices.Concat(p.Sources, p.Headers) {
		if file.Name == name {
			return file.Text
		}
	}
	if p.ReadHeader != nil {
		if text, ok := p.ReadHeader(name); ok {
			return text
		}
	}
	return ""
}

// Input is what a program is given once it is compiled.
type Input struct {
	Args  []string `json:"args,omitempty"`
	Stdin string   `json:"stdin,omitempty"`
	// Files are in the run's file system before main starts. They are not changed.
	Files []DataFile `json:"files,omitempty"`
}

// Check selects the mistakes that a run looks for.
type Check string

// The levels of checking.
const (
	CheckAll    Check = "all"
	CheckMemory Check = "memory" // leaves out races and unwritten reads
)

// Limits bound a run. Reaching one ends it with StatusLimit. One that is not
// positive is taken from LocalLimits.
type Limits struct {
	// Work is counted by fixed weights, so a run stops at the same place on any machine.
	Work        int64 `json:"work"`
	MemoryBytes int64 `json:"memory_bytes"`
	OutputBytes int64 `json:"output_bytes"`
	// FileBytes bounds the files that a report gives back. All files count as memory.
	FileBytes int64 `json:"file_bytes"`
}

// WorkPerSecond is about how much of Limits.Work one core does in a second.
const WorkPerSecond = 400_000_000

// ServerLimits allow about ten seconds of work and 1 GiB.
func ServerLimits() Limits {
	return Limits{Work: 10 * WorkPerSecond, MemoryBytes: 1 << 30, OutputBytes: 1 << 20, FileBytes: 8 << 20}
}

// LocalLimits allow minutes of work and 8 GiB.
func LocalLimits() Limits {
	return Limits{Work: 200_000_000_000, MemoryBytes: 8 << 30, OutputBytes: 256 << 20, FileBytes: 1 << 30}
}

// Options say how to run a program. The zero value checks everything, under
// LocalLimits, with no trace.
type Options struct {
	Check  Check  `json:"check,omitempty"`
	Limits Limits `json:"limits,omitzero"`
	// Seed picks the order of warps and blocks; 0 runs them in index order.
	Seed uint64 `json:"seed,omitempty"`
	// Jobs is how many cores a large launch may use. It changes nothing in the report of a program with no race.
	Jobs int `json:"-"`
	// Order makes the run a replay of a race.
	Order *Order `json:"order,omitempty"`
	// Window asks for a trace, which goes to Listener.Trace.
	Window *trace.Window `json:"window,omitempty"`
	// TraceOnly ends the run, as StatusStopped, once the window's block is done.
	TraceOnly bool     `json:"trace_only,omitempty"`
	Listener  Listener `json:"-"`
	// Timeline asks for the report's Timeline.
	Timeline bool `json:"timeline,omitempty"`
	// Story asks for the report's Story.
	Story bool `json:"story,omitempty"`
	// Survey asks for the report's Survey, in place of a trace or a story. The run ends once it is taken.
	Survey *trace.SurveyQuery `json:"survey,omitempty"`
	// Stdin, unless nil, takes the place of Input.Stdin. It is read only on demand.
	Stdin io.Reader `json:"-"`
	// These let tests compare the engine's quick ways with its plain ones.
	portable, scalar bool
	// unprofiled lets a benchmark see what profiling costs.
	unprofiled bool
	// seeker, breaker or record answers a question about the run.
	breaker *tracer.Breaker
	seeker  *tracer.Seeker
	record  *tracer.Record
}

// Stream is one of a program's two outputs.
type Stream string

// The streams.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
)

// Listener hears of a run as it happens. Any function may be nil. They are
// called on the goroutine that called Run, which waits for them.
type Listener struct {
	Output func(stream Stream, text string)
	// Diagnostic hears of each mistake once; the report has the final counts.
	Diagnostic func(diag.Diagnostic)
	// Launch hears of each launch that the report will list, as it begins.
	Launch func(Launch)
	Trace  func(trace.Batch)
	// Progress is called every few milliseconds.
	Progress func(Progress)
}

// Status is how a run ended.
type Status string

// The statuses.
const (
	StatusFinished     Status = "finished" // even after a fault on the device
	StatusCompileError Status = "compile-error"
	StatusCrashed      Status = "crashed" // host code died
	StatusLimit        Status = "limit"
	StatusStopped      Status = "stopped" // the caller ended the run
)

// MaxLaunches is the most launches that a report lists.
const MaxLaunches = 10_000

// Report is the result of a run.
type Report struct {
	Status Status `json:"status"`
	// ExitCode is the program's own, or non-zero if it did not finish.
	ExitCode    int               `json:"exit_code"`
	Stdout      string            `json:"stdout"`
	Stderr      string            `json:"stderr"`
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
	Launches    []Launch          `json:"launches"`
	// Files are those that the run made or changed, however it ended.
	Files []WrittenFile `json:"files,omitempty"`
	// Replay is set if the run was given an Order.
	Replay *Replay `json:"replay,omitempty"`
	// Story is nil unless it was asked for and the program ran.
	Story *story.Story `json:"story,omitempty"`
	// Survey is nil unless it was asked for and its allocation was there.
	Survey *trace.Survey `json:"survey,omitempty"`
	// Timeline is nil unless it was asked for and the program ran.
	Timeline *timeline.Timeline `json:"timeline,omitempty"`
}

// Launch is one kernel launch that ran.
type Launch struct {
	Kernel string `json:"kernel"`
	Grid   [3]int `json:"grid"`
	Block  [3]int `json:"block"`
	// Place is the <<<...>>> call.
	diag.Place
	// Profile is what it cost. It is nil until the launch has ended, as it is for Listener.Launch.
	*metrics.Profile
}

// GPU describes the simulated GPU, for charts of a Profile.
func GPU() metrics.Device { return device.Describe() }
