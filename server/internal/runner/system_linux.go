package runner

import (
	"syscall"
	"time"
)

// demoter gives a function that lowers the priority of the calling thread, to
// about a tenth of a normal thread's share of a busy core.
func demoter() func() {
	thread := syscall.Gettid()
	return func() {
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, thread, 10) // fails only if it is lower already
	}
}

// workTime is the processor time that this process has had.
func workTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
