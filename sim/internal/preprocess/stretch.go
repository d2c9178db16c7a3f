package preprocess

import (
	"slices"
	"sync/atomic"

	"github.com/warpglass/warpglass/sim/internal/token"
)

// mostRecordings is how many ways to read one stretch are kept, as with and without __CUDA_ARCH__.
const mostRecordings = 8

// Text is the tokens of a source and all that it includes, in stretches.
type Text []*Stretch

// Tokens joins the stretches.
func (t Text) Tokens() []token.Token {
	stretches := make([][]token.Token, len(t))
	for i, s := range t {
		stretches[i] = s.Tokens
	}
	return slices.Concat(stretches...)
}

// Stretch is tokens of the learner's, or else those that a bundled header has
// between one #include and the next. Runs share the second kind.
type Stretch struct {
	Tokens  []token.Token
	Bundled bool
	// Memo keeps what a later stage derives from the tokens, for as long as they are kept.
	Memo atomic.Value
}

// recording is what reading a stretch of a header depended on, and all that it
// did. Headers are most of any program's text, so a later run that would give
// the same answers to the questions plays the recording instead.
type recording struct {
	Stretch
	end        int // among the file's items
	questions  []question
	binds      []bind
	conditions []condition
	once       bool
	cost       int
}

// question is what a name meant when the stretch began.
type question struct {
	name string
	binding
	// ofLearner is set if the learner's meaning counted too.
	ofLearner bool
}

type bind struct {
	name  string
	macro *macro
}

// recorder makes a recording.
type recorder struct {
	*recording
	asked map[string]int // indexes of questions
	// spoilt is set when the stretch does what a recording cannot repeat.
	spoilt bool
}

// meaning is the binding of a name, which a recording then depends on.
func (p *preprocessor) meaning(name string, ofLearner bool) binding {
	b := p.macros[name]
	if r := p.recorder; r != nil {
		i, ok := r.asked[name]
		if !ok {
			i, r.asked[name], r.questions = len(r.questions), len(r.questions), append(r.questions, question{name: name, binding: b})
		}
		r.questions[i].ofLearner = r.questions[i].ofLearner || ofLearner
	}
	return b
}

// spoilRecording keeps the stretch that is being read from other runs.
func (p *preprocessor) spoilRecording() {
	if p.recorder != nil {
		p.recorder.spoilt = true
	}
}

// readBundled emits the header that was just opened, and closes it.
func (p *preprocessor) readBundled() {
	p.endStretch()
	in := p.input()
	for in.next < len(in.items) {
		if in.atInclude() {
			p.directive(in)
			continue
		}
		r := p.play(in)
		if r == nil {
			r = p.record(in)
		}
		p.text = append(p.text, &r.Stretch)
	}
	p.close(in)
}

// endStretch closes the learner's tokens so far.
func (p *preprocessor) endStretch() {
	if len(p.out) > 0 {
		p.text, p.out = append(p.text, &Stretch{Tokens: p.out}), nil
	}
}

func (in *input) atInclude() bool {
	rest := in.items[in.next:]
	return len(rest) > 1 && rest[0].startsLine && rest[0].is("#") && rest[1].isWord("include")
}

func (f *scannedFile) recordingsAt(start int) []*recording {
	kept, _ := f.recordings.Load(start)
	recordings, _ := kept.([]*recording)
	return recordings
}

// play repeats a recording of the next stretch, or gives nil if none fits.
func (p *preprocessor) play(in *input) *recording {
	for _, r := range in.recordingsAt(in.next) {
		if p.spent+r.cost > maxTokens || slices.ContainsFunc(r.questions, p.answersOtherwise) {
			continue
		}
		for _, b := range r.binds {
			p.bind(item{Token: token.Token{Text: b.name}, bundled: true}, b.macro)
		}
		if r.once {
			p.once[onceKey(in.file)] = true
		}
		in.next, in.conditions, p.spent = r.end, slices.Clone(r.conditions), p.spent+r.cost
		return r
	}
	return nil
}

func (p *preprocessor) answersOtherwise(q question) bool {
	b := p.macros[q.name]
	return !b.bundled.same(q.bundled) || q.ofLearner && !b.learner.same(q.learner)
}

// record reads the next stretch.
func (p *preprocessor) record(in *input) *recording {
	r, start, spent, said := &recorder{recording: &recording{}, asked: map[string]int{}}, in.next, p.spent, len(p.diagnostics)
	p.recorder = r
	p.emitAll()
	r.Tokens, r.Bundled, p.out, p.recorder = slices.Clone(p.out), true, p.out[:0], nil
	r.end, r.conditions, r.once, r.cost = in.next, slices.Clone(in.conditions), p.once[onceKey(in.file)], p.spent-spent
	for i := range r.questions {
		q := &r.questions[i]
		if !q.ofLearner {
			q.learner = nil // nothing of a learner's may outlive the run
		}
		r.spoilt = r.spoilt || q.learner != nil && q.learner.name.Visible()
	}
	if others := in.recordingsAt(start); !r.spoilt && said == len(p.diagnostics) && len(others) < mostRecordings {
		in.recordings.Store(start, append(slices.Clip(others), r.recording))
	}
	return r.recording
}
