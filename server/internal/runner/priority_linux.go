package runner

import "syscall"

// demoter gives a function that lowers the priority of the calling thread, to
// about a tenth of a normal thread's share of a busy core.
func demoter() func() {
	thread := syscall.Gettid()
	return func() {
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, thread, 10) // fails only if it is lower already
	}
}
