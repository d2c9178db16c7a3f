package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestCommittedOutputIsCurrent(t *testing.T) {
	for name, path := range outputs {
		want, err := render(name)
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(filepath.Join("..", path))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate in vm", path)
		}
	}
}
