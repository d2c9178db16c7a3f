// Package simulator gives an export its WebAssembly: the program in ./wasm, built and packed.
//
// A binary carries it if it was built with the tag "simulator", after `go run ./build`. Any other
// builds it on demand, so that none can hold a file left over from other sources.
package simulator

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/warpglass/warpglass/internal/notices"
)

// The files, under the names by which web/src/entry/simulator.ts fetches them.
const (
	// moduleFile is gzipped. Some hosts would unpack a file named .gz, and others not.
	moduleFile = "simulator.wasm.bin"
	// scriptFile is Go's own, and fits only what the same Go built.
	scriptFile = "wasm_exec.js"
)

// Files are the simulator's, and the licences of what it links, by name.
type Files map[string][]byte

// Read reads the files that an earlier build left in a folder.
func Read(folder fs.FS) (Files, error) {
	files := Files{}
	for _, name := range []string{moduleFile, scriptFile, notices.File} {
		var err error
		if files[name], err = fs.ReadFile(folder, name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

const howToGet = `Do one of these:
  - in a checkout of Warpglass, run "make install", whose binary carries it
  - run this command again from inside that checkout, with Go on the PATH
  - run "make simulator" there, and name the folder that it prints with --simulator`

// Find gives the files in a folder if one is named, or else those that this binary carries.
// Failing that it calls building, and builds them.
func Find(ctx context.Context, folder string, building func()) (Files, error) {
	if folder != "" {
		files, err := Read(os.DirFS(folder))
		if err != nil {
			return nil, fmt.Errorf("%s holds no built simulator: %w", folder, err)
		}
		return files, nil
	}
	if files, err := carried(); !errors.Is(err, fs.ErrNotExist) {
		return files, err
	}
	source, err := findSource(ctx)
	if err != nil {
		return nil, fmt.Errorf("this binary does not carry the simulator's WebAssembly, and cannot build it: %w. %s", err, howToGet)
	}
	if building != nil {
		building()
	}
	return Build(ctx, source)
}
