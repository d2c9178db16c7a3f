package store

import (
	"math"
	"time"
)

// Mark is where one member stands on an assignment. It is worked out afresh from their Work, and never stored.
type Mark struct {
	// Marked is set once there is a mark: one by hand, or a graded submission.
	Marked        bool
	Points, OutOf float64
	// Earned is what the submissions give, which Points is too unless it is ByHand.
	Earned  float64
	ByHand  bool
	Comment string
	// Waiting counts the submissions that are not yet graded, and so play no part in it.
	Waiting int
	// Late is set if a submission that counts is late.
	Late bool
	// SubmittedAt is when the latest submission that counts was received.
	SubmittedAt Time
	// Lessons are in the order of the assignment's tasks.
	Lessons []LessonMark
}

// Find gives a submission's attempt and its lesson, or nil if the lesson has left the assignment.
func (m Mark) Find(submission string) (*LessonMark, *Attempt) {
	for _, lesson := range m.Lessons {
		for _, attempt := range lesson.Attempts {
			if attempt.ID == submission {
				return &lesson, &attempt
			}
		}
	}
	return nil, nil
}

// LessonMark is a member's attempts at one task, oldest first.
type LessonMark struct {
	Task
	Attempts []Attempt
	// Counted is nil until one is graded.
	Counted *Attempt
}

// Counts says whether an attempt is the one that counts.
func (l LessonMark) Counts(a Attempt) bool { return l.Counted != nil && l.Counted.ID == a.ID }

// Attempt is a submission, and what it earns.
type Attempt struct {
	Submission
	Verdict Verdict
	// Number counts from 1.
	Number int
	// DaysLate counts any part of a day, and Penalty is the percentage that they cost.
	DaysLate int
	Penalty  float64
	// Points is what the penalty leaves of Raw.
	Raw, Points float64
}

// Graded is set once it has a verdict.
func (a Attempt) Graded() bool { return a.Verdict.Outcomes != "" }

// Extended is the assignment as it is for someone with an extension. A later due time
// moves the closing and the solutions as far.
func (a Assignment) Extended(e Extension) Assignment {
	if by := e.DueAt - a.DueAt; a.DueAt != 0 && by > 0 {
		for _, at := range []*Time{&a.DueAt, &a.ClosesAt, &a.SolutionsAt} {
			if *at != 0 {
				*at += by
			}
		}
	}
	if a.Attempts != 0 {
		a.Attempts += e.Attempts
	}
	return a
}

// Lateness is how many days late a submission at some time is, and the percentage that it loses.
func (a Assignment) Lateness(at Time) (days int, penalty float64) {
	if a.DueAt == 0 || at <= a.DueAt {
		return 0, 0
	}
	days = int((at-a.DueAt-1)/Time(24*time.Hour/time.Millisecond)) + 1
	return days, Hundredths(min(100, float64(days)*a.LatePenalty))
}

// Mark works out the mark for someone's work on the assignment.
func (a Assignment) Mark(work Work) Mark {
	a = a.Extended(work.Extension)
	mark := Mark{OutOf: a.OutOf(), Comment: work.Hand.Comment}
	for _, task := range a.Tasks {
		lesson := LessonMark{Task: task}
		for _, submission := range work.Submissions {
			if submission.Lesson != task.Lesson {
				continue
			}
			attempt := a.attempt(task, submission, work.verdicts[[2]string{submission.ID, task.ID}])
			attempt.Number = len(lesson.Attempts) + 1
			lesson.Attempts = append(lesson.Attempts, attempt)
			if !attempt.Graded() {
				mark.Waiting++
			} else if lesson.Counted == nil || a.LastCounts || attempt.Points > lesson.Counted.Points {
				lesson.Counted = &attempt
			}
		}
		if counted := lesson.Counted; counted != nil {
			mark.Marked, mark.Earned = true, Hundredths(mark.Earned+counted.Points)
			mark.Late, mark.SubmittedAt = mark.Late || counted.DaysLate > 0, max(mark.SubmittedAt, counted.ReceivedAt)
		}
		mark.Lessons = append(mark.Lessons, lesson)
	}
	if mark.Points = mark.Earned; work.Hand.Points != nil {
		mark.Marked, mark.ByHand, mark.Points = true, true, *work.Hand.Points
	}
	return mark
}

func (a Assignment) attempt(task Task, submission Submission, verdict Verdict) Attempt {
	attempt := Attempt{Submission: submission, Verdict: verdict}
	for i, outcome := range verdict.Outcomes {
		if outcome == '1' {
			attempt.Raw = Hundredths(attempt.Raw + task.Criteria[i].Points)
		}
	}
	attempt.DaysLate, attempt.Penalty = a.Lateness(submission.ReceivedAt)
	attempt.Points = Hundredths(attempt.Raw * (100 - attempt.Penalty) / 100)
	return attempt
}

// Hundredths rounds points as every mark is rounded.
func Hundredths(points float64) float64 { return math.Round(points*100) / 100 }
