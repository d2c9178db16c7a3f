package lessons

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/warpglass/warpglass/sim"
)

// Verify tests the lesson itself: its starter runs cleanly but fails Check, its
// solution passes, and each wrong answer fails the criterion that lists it.
func (l *Lesson) Verify(ctx context.Context) error {
	const seed = 1
	report, err := run(ctx, asItStands(l.Starter), 0)
	if err != nil {
		return err
	}
	if found := fault(report); found != nil {
		return fmt.Errorf("%s does not run cleanly. %s", starterFile, found.message)
	}

	result, err := l.Rubric.Grade(ctx, l.Solution, seed)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(result.Criteria, func(v Verdict) bool { return v.Outcome == Failed }); i >= 0 {
		return fmt.Errorf("%s fails %q. %s", solutionFile, result.Criteria[i].Title, result.Criteria[i].Message)
	}
	if result, err = l.Rubric.Grade(ctx, l.Starter, seed); err != nil {
		return err
	}
	if result.Passed {
		return errors.New(starterFile + " already passes Check")
	}

	for i, criterion := range l.Rubric.Criteria {
		for _, wrong := range criterion.Catches {
			answer := wrong.apply(l.Solution)
			if report, err = run(ctx, asItStands(answer), 0); err != nil {
				return err
			}
			if report.Status == sim.StatusCompileError {
				return fmt.Errorf("the wrong answer %q does not compile. %s", wrong.Name, fault(report).message)
			}
			if result, err = l.Rubric.Grade(ctx, answer, seed); err != nil {
				return err
			}
			if result.Criteria[i].Outcome != Failed {
				return fmt.Errorf("the wrong answer %q passes %q", wrong.Name, criterion.Title)
			}
		}
	}
	return nil
}
