package runner

import "slices"

// ticket is a job's place in the pool, from its arrival to its end.
type ticket struct {
	client int64
	// granted hands the job a worker, and yield asks for it back.
	granted chan *process
	yield   chan struct{}

	background bool // it has run for longer than the foreground allows
	yielding   bool // it has been asked for its worker, and still has it
	setAside   bool // it has given up a worker once, and will not be asked again
}

func newTicket(client int64) *ticket {
	return &ticket{client: client, granted: make(chan *process, 1), yield: make(chan struct{}, 1)}
}

// queue decides which job has which worker. It is plain bookkeeping: the pool
// locks it, and calls dispatch after each change.
type queue struct {
	// maxBackground is how many workers long jobs may keep while a new job waits.
	maxBackground int

	idle    []*process
	waiting []*ticket // in order of arrival
	running []*ticket // in order of starting
}

func (q *queue) dispatch() {
	for len(q.idle) > 0 {
		t := q.next()
		if t == nil {
			return
		}
		// The worker used last has the warmest caches.
		worker := q.idle[len(q.idle)-1]
		q.idle = q.idle[:len(q.idle)-1]
		q.waiting = without(q.waiting, t)
		q.running = append(q.running, t)
		t.granted <- worker
	}
	q.makeRoom()
}

// next picks the earliest new job among the clients with the fewest running.
// Failing that it resumes a job that was set aside. Those cannot be set aside
// again, so they get only half of the background's share.
func (q *queue) next() *ticket {
	var best *ticket
	fewest := len(q.running) + 1
	for _, t := range q.waiting {
		if n := count(q.running, func(r *ticket) bool { return r.client == t.client }); isNew(t) && n < fewest {
			best, fewest = t, n
		}
	}
	if best == nil && len(q.waiting) > 0 &&
		count(q.running, holdsBackground) < q.maxBackground &&
		count(q.running, isSetAside) < max(1, q.maxBackground/2) {
		return q.waiting[0]
	}
	return best
}

// makeRoom takes workers from long jobs that hold more than their share while
// new jobs wait. The oldest goes first, as the likeliest to be an endless loop.
func (q *queue) makeRoom() {
	wanted := count(q.waiting, isNew) - count(q.running, func(t *ticket) bool { return t.yielding })
	excess := min(wanted, count(q.running, holdsBackground)-q.maxBackground)
	for _, t := range q.running {
		if excess > 0 && holdsBackground(t) && !t.setAside {
			t.yielding = true
			t.yield <- struct{}{}
			excess--
		}
	}
}

func isNew(t *ticket) bool           { return !t.setAside }
func isSetAside(t *ticket) bool      { return t.setAside }
func holdsBackground(t *ticket) bool { return t.background && !t.yielding }

func count(tickets []*ticket, matches func(*ticket) bool) int {
	n := 0
	for _, t := range tickets {
		if matches(t) {
			n++
		}
	}
	return n
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
