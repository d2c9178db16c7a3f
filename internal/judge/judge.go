package judge

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/lessons/grade"
	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
)

const (
	// schedules is how many orders of warps and blocks each case is tried under.
	schedules = 3
	// usualSeconds ends an endless loop soon. MaxSeconds is the work of sim.ServerLimits.
	usualSeconds = 0.5
	// MaxSeconds is the most that a criterion may allow each run.
	MaxSeconds = 10
	warpSize   = 32
)

// Grade judges an answer. The seed picks the inputs and the schedules. An error
// means that there is no verdict: ctx ended, or the lesson or the simulator is at fault.
func (r Rubric) Grade(ctx context.Context, answer []sim.File, seed uint64) (grade.Result, error) {
	return r.Grader(seed).Grade(ctx, answer)
}

// Grader judges one answer after another on the same inputs, and runs the reference just once for them all.
type Grader struct {
	rubric    Rubric
	seed      uint64
	reference *builds
	expected  map[string]sim.Report
}

// Grader makes a Grader whose results are those of Grade with that seed.
func (r Rubric) Grader(seed uint64) *Grader {
	g := &Grader{rubric: r, seed: seed, reference: newBuilds(r.Program(r.Reference)), expected: map[string]sim.Report{}}
	if sets := uint64(len(r.Recordings)); sets > 0 {
		g.seed, g.expected = r.Recordings[seed%sets].Seed, r.Recordings[seed%sets].Runs
	}
	return g
}

// Grade is as for a Rubric.
func (g *Grader) Grade(ctx context.Context, files []sim.File) (grade.Result, error) {
	answer := newBuilds(g.rubric.Program(files))
	// Alone, the answer's compile errors cannot be mistaken for a harness's.
	alone := answer.under(ctx, "")
	if err := cmp.Or(ctx.Err(), simulatorFault(alone.Diagnostics)); err != nil {
		return grade.Result{}, err
	}
	result := grade.Result{Passed: true, Seed: g.seed}
	blocked := false
	for _, c := range g.rubric.Criteria {
		verdict := grade.Verdict{Title: c.Title, Outcome: grade.Skipped, OutOf: c.Points, Hidden: c.Hidden}
		switch compiles := alone.Status == sim.StatusFinished; {
		case compiles && (!blocked || c.Independent):
			var err error
			if verdict.Detail, err = g.judge(ctx, c, answer); err != nil {
				return grade.Result{}, err
			}
			verdict.Outcome = grade.Passed
		case !compiles && !blocked:
			verdict.Detail = describe(*Criterion{}.finding(alone.Diagnostics))
			verdict.Message = "The program does not compile. " + verdict.Message
		}
		if verdict.Message != "" {
			// One mistake gets one message. A hidden one has none to give, and must not change the others' verdicts.
			verdict.Outcome, result.Passed, blocked = grade.Failed, false, blocked || !c.Hidden
		}
		if verdict.Outcome == grade.Passed {
			verdict.Points = c.Points
		}
		result.Points, result.OutOf = result.Points+verdict.Points, result.OutOf+c.Points
		result.Criteria = append(result.Criteria, verdict)
	}
	return result, nil
}

// judge tries a criterion's cases until one fails, which gives the detail a message.
func (g *Grader) judge(ctx context.Context, c Criterion, answer *builds) (detail grade.Detail, err error) {
	for i, each := range g.cases(c) {
		t := g.newTrial(c, each, i)
		if detail, err = g.try(ctx, t, answer); err != nil {
			return grade.Detail{}, err
		}
		if detail.Message != "" {
			if t.Text != "" {
				detail.Message = fmt.Sprintf("Tried with %s. %s", t.Text, detail.Message)
			}
			return detail, nil
		}
	}
	return detail, nil
}

func (g *Grader) cases(c Criterion) []Case {
	if len(c.Cases) == 0 {
		return []Case{{Input: g.rubric.Input}}
	}
	return c.Cases
}

// trial is a case with its random choices made.
type trial struct {
	Criterion
	Case
	// key tells it from the rubric's other trials.
	key       string
	numbers   map[string]float64
	schedules [schedules]uint64
}

func (g *Grader) newTrial(c Criterion, each Case, index int) trial {
	t := trial{Criterion: c, Case: each, key: fmt.Sprint(index, " ", c.Title)}
	// Each trial has a stream of its own, from which no other's can be worked out.
	random := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, g.seed, " ", t.key))))
	fresh := strconv.Itoa(int(random.Int32()))
	if c.Harness != "" {
		t.chooseNumbers(random, fresh)
	} else {
		t.Input.Args = slices.Clone(t.Input.Args)
		for i, arg := range t.Input.Args {
			t.Input.Args[i] = strings.ReplaceAll(arg, SeedArgument, fresh)
		}
	}
	for i := 1; i < schedules; i++ { // the first is the one that Run uses
		t.schedules[i] = 1 + uint64(random.Uint32())
	}
	return t
}

// try runs the answer under each schedule.
func (g *Grader) try(ctx context.Context, t trial, answer *builds) (grade.Detail, error) {
	want, err := g.expect(ctx, t)
	if err != nil {
		return grade.Detail{}, err
	}
	compiled, figure := answer.under(ctx, t.Harness), ""
	if compiled.Status == sim.StatusCompileError {
		return grade.Detail{Message: "Check could not call your code. Keep the names and parameters that the functions had at first. " +
			"The compiler says: " + sentence(t.finding(compiled.Diagnostics).Message)}, simulatorFault(compiled.Diagnostics)
	}
	for i, schedule := range t.schedules {
		got, err := t.run(ctx, compiled, schedule)
		if err != nil {
			return grade.Detail{}, err
		}
		detail, wrong := t.compare(want, got)
		doubt := ""
		if detail.Message != "" { // a missed demand is no mistake of the kind that the compiler sees
			doubt = t.doubt(answer.under(ctx, "").Diagnostics, answer.program)
		}
		if detail.Message == "" && i == 0 {
			detail = t.count(want, got)
			figure = detail.Figure
		}
		if detail.Message != "" {
			detail.Run = &grade.Run{Case: t.Text, Program: t.shown(answer.program), Seed: schedule}
			if wrong != nil {
				detail.Message += " " + t.blame(ctx, compiled, got.Launches, *wrong, detail.Run)
			}
			if i > 0 {
				detail.Message += " It goes wrong only when the threads take their turns in another order, as they may on a GPU."
			}
			detail.Message = strings.Join(strings.Fields(detail.Message+" "+doubt+" "+t.Advice), " ")
			return detail, ctx.Err()
		}
		if !slices.ContainsFunc(got.Launches, hasSeveralWarps) {
			break // there is no other order
		}
	}
	return grade.Detail{Figure: figure}, nil
}

// expect gives the reference's run of a trial, unless nothing is compared with it.
func (g *Grader) expect(ctx context.Context, t trial) (sim.Report, error) {
	want, known := g.expected[t.key]
	needed := t.Harness != "" || t.printsAsReference() || slices.ContainsFunc(t.Demands, Demand.usesReference) ||
		slices.ContainsFunc(t.Writes, func(file sim.DataFile) bool { return file.Data == nil })
	if known || !needed {
		return want, nil
	}
	want, err := t.run(ctx, g.reference.under(ctx, t.Harness), 0)
	if err != nil {
		return want, err
	}
	if why := cmp.Or(t.fault(want).Message, t.lacks(want)); why != "" {
		return want, &grade.FaultyLesson{Criterion: t.Title, Why: strings.TrimPrefix(t.Text+": ", ": ") + why}
	}
	g.expected[t.key] = want
	return want, nil
}

// compare says what is wrong with a run, if anything, and which element if it is one.
func (t trial) compare(want, got sim.Report) (detail grade.Detail, wrong *element) {
	inputs := readRecord(want).given
	if detail = t.fault(got); detail.Message == "" && t.Harness != "" {
		if detail, wrong = t.compareRecords(readRecord(want), readRecord(got)); detail.Message != "" {
			return detail, wrong
		}
	}
	if detail.Message == "" {
		detail.Message = cmp.Or(t.compareOutput(want, got), t.compareFiles(want, got))
	}
	if detail.Message != "" {
		detail.Rows = append(givenRows(inputs, nil), t.inputRows()...)
	}
	return detail, nil
}

func hasSeveralWarps(l sim.Launch) bool { return volume(l.Grid) > 1 || volume(l.Block) > warpSize }

func volume(extent [3]int) float64 {
	return float64(extent[0]) * float64(extent[1]) * float64(extent[2])
}

func (t trial) options(schedule uint64) sim.Options {
	limits := sim.ServerLimits()
	limits.Work = int64(float64(limits.Work) * cmp.Or(t.Seconds, usualSeconds) / MaxSeconds)
	return sim.Options{Seed: schedule, Limits: limits, Timeline: len(t.Demands) > 0}
}

func (t trial) run(ctx context.Context, program sim.Compiled, schedule uint64) (sim.Report, error) {
	report := program.Run(ctx, t.Input, t.options(schedule))
	return report, cmp.Or(ctx.Err(), simulatorFault(report.Diagnostics))
}

func simulatorFault(diagnostics []diag.Diagnostic) error {
	if i := slices.IndexFunc(diagnostics, func(d diag.Diagnostic) bool { return d.Kind == diag.Internal }); i >= 0 {
		return fmt.Errorf("%s", diagnostics[i].Message)
	}
	return nil
}

// finding is the first diagnostic that fails the criterion.
func (c Criterion) finding(diagnostics []diag.Diagnostic) *diag.Diagnostic {
	for _, d := range diagnostics {
		if kind := string(d.Kind); d.IsMistake() && !slices.Contains(c.Allow, kind) || slices.Contains(c.Forbid, kind) {
			return &d
		}
	}
	return nil
}

// fault says why a run was not a clean one.
func (t trial) fault(report sim.Report) grade.Detail {
	if d := t.finding(report.Diagnostics); d != nil {
		return describe(*d)
	}
	switch complaint := readRecord(report).complaint; {
	case t.Harness != "" && complaint != "":
		return grade.Detail{Message: sentence(complaint)}
	case report.ExitCode == t.ExitCode:
		return grade.Detail{}
	case t.ExitCode == 0:
		return grade.Detail{Message: fmt.Sprintf("The program ended with code %d, and 0 means success.", report.ExitCode)}
	}
	return grade.Detail{Message: fmt.Sprintf("The program ended with code %d, and should end with %d.", report.ExitCode, t.ExitCode)}
}

func describe(d diag.Diagnostic) grade.Detail {
	if d.File == harnessFile {
		return grade.Detail{Message: fmt.Sprintf("On line %d of the program that calls yours: %s", d.Line, sentence(d.Message))}
	}
	if d.Line == 0 || IsReserved(d.File) {
		return grade.Detail{Message: "The run went wrong: " + sentence(d.Message)}
	}
	return grade.Detail{Message: fmt.Sprintf("%s: %s", capital(lineOf(d.Place)), withHelp(d)), Diagnostic: &d}
}

func withHelp(d diag.Diagnostic) string {
	if d.Help == "" {
		return sentence(d.Message)
	}
	return sentence(d.Message) + " Help: " + sentence(d.Help)
}

// MainFile is the name of a lesson's program, if it has just one file.
const MainFile = "main.cu"

func lineOf(place diag.Place) string {
	if place.File == MainFile {
		return fmt.Sprint("line ", place.Line)
	}
	return fmt.Sprintf("line %d of %s", place.Line, place.File)
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// sentence ends a text with a full stop, unless it has an ending.
func sentence(text string) string {
	if strings.HasSuffix(text, "?") || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}
