// Load starts a server and teaches a class on it over loopback. It prints its figures
// last, and fails if one misses its goal. With -soak, it also does the server harm, and the
// goals are that nothing leaks or is lost. docs/hosting.md and docs/testing.md have the methods.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/warpglass/warpglass/server/internal/drill"
)

var (
	binary   = flag.String("binary", "bin/warpglass", "the `FILE` to serve with")
	size     = flag.Int("learners", 300, "how many learners work")
	loopers  = flag.Int("loops", 5, "how many more run endless loops")
	duration = flag.Duration("time", 2*time.Minute, "how long they work")
	database = flag.String("database", "", "an empty PostgreSQL database's `URL`, in place of SQLite")
	soaking  = flag.Bool("soak", false, "add runaway programs, dropped sockets and killed workers, and look for leaks")
)

func main() {
	flag.Parse()
	debug.SetGCPercent(400) // what it spends, the server lacks
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	if *size < 1 || *loopers < 0 || *size+*loopers > 2000 {
		return errors.New("a class has 1 to 2000 learners")
	}
	exercises, err := loadExercises(ctx)
	if err != nil {
		return err
	}
	// Beside the binary, as the folder for temporary files may be in memory, where saving costs nothing.
	data, err := os.MkdirTemp(filepath.Dir(*binary), "load-data")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	storage := "--data=" + data
	if *database != "" { // the server refuses both at once
		storage = "--database=" + *database
	}
	server, err := drill.StartWatched(ctx, *binary, storage)
	if err != nil {
		return err
	}
	defer server.Kill()
	r := &room{server: server, exercises: exercises, figures: &figures{}}
	if err := r.fill(); err != nil {
		return err
	}
	if *soaking {
		return r.soak(ctx)
	}
	return r.teach(ctx)
}

// room is a class at work on a server.
type room struct {
	server    *drill.Server
	exercises []exercise
	figures   *figures

	class             *drill.Class
	board             *board
	learners, loopers []*learner
}

// fill starts the class, and has everyone join it.
func (r *room) fill() (err error) {
	if r.class, err = r.server.StartClass(); err != nil {
		return err
	}
	if r.board, err = openBoard(r.class.Instructor, r.figures); err != nil {
		return err
	}
	fmt.Printf("%d learners join at once, from one address\n", *size+*loopers)
	everyone := make([]*learner, *size+*loopers)
	var joining errgroup.Group
	start := time.Now()
	for i := range everyone {
		joining.Go(func() (err error) {
			everyone[i], err = join(r.class, i, r.exercises, r.figures)
			return err
		})
	}
	err = joining.Wait()
	r.figures.joining, r.learners, r.loopers = time.Since(start), everyone[:*size], everyone[*size:]
	return err
}

// teach is the load test.
func (r *room) teach(ctx context.Context) (err error) {
	f := r.figures
	var looping sync.WaitGroup
	loops, stopLoops := context.WithCancel(ctx)
	defer stopLoops()
	for _, l := range r.loopers {
		looping.Go(func() { l.loop(loops) })
	}
	fmt.Printf("%d work for %v on %d lessons, and %d run endless loops\n", *size, *duration, len(r.exercises), *loopers)
	end := time.Now().Add(*duration)
	together(r.learners, func(l *learner) { l.work(ctx, end) })

	fmt.Println("all press Run at once")
	start := time.Now()
	together(r.learners, func(l *learner) { l.press(false, &f.burstRuns) })
	f.burst = time.Since(start)
	stopLoops()
	looping.Wait()

	together(r.learners, (*learner).checkDrafts)
	r.board.check(r.learners)
	if f.server, f.workers, err = r.server.Usage(); err != nil {
		return fmt.Errorf("reading the server's memory, which needs Linux: %w", err)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return f.report(os.Stdout)
}

func together(learners []*learner, do func(*learner)) {
	var all sync.WaitGroup
	for _, l := range learners {
		all.Go(func() { do(l) })
	}
	all.Wait()
}
