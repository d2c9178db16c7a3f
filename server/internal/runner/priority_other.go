//go:build !linux

package runner

// demoter does nothing here: background jobs share the cores evenly with new
// ones, and give way only by being set aside.
func demoter() func() { return func() {} }
