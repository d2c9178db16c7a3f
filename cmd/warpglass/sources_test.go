package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/web"
)

func TestThePageAndTheSimulatorKnowTheSameExtensions(t *testing.T) {
	page, err := web.Sources.ReadFile("src/program/files.ts")
	if err != nil {
		t.Fatal(err)
	}
	for _, extensions := range [][]string{sourceExtensions, headerExtensions} {
		if pattern := `/\.(` + strings.Join(extensions, "|") + `)$/i`; !strings.Contains(string(page), pattern) {
			t.Errorf("web/src/program/files.ts lacks %s", pattern)
		}
	}
	// The simulator has no list to compare, so it is asked of each extension of up to three letters.
	var ask func(extension string)
	ask = func(extension string) {
		if got := sim.IsSource("a." + extension); got != slices.Contains(sourceExtensions, extension) {
			t.Errorf("sim.IsSource gives %t for .%s", got, extension)
		}
		if len(extension) < 3 {
			for _, letter := range "abcdefghijklmnopqrstuvwxyz+" {
				ask(extension + string(letter))
			}
		}
	}
	ask("")
}
