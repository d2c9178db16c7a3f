package sema_test

import (
	"testing"

	"github.com/warpglass/warpglass/sim/internal/simtest"
)

// The output in host_*.txt is what g++ 12 gives for the same programs.
func TestPrograms(t *testing.T) { simtest.Files(t, "testdata/*.txt") }
