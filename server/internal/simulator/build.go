package simulator

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/warpglass/warpglass/internal/notices"
)

const (
	module  = "github.com/warpglass/warpglass"
	program = "server/internal/simulator/wasm"
)

// inlined are the packages that a run spends its time in. Inlining in the others would add a tenth to the download.
var inlined = []string{
	"runtime", "internal/...", "math", "math/bits", "sync/...", "encoding/binary", "cmp", "gonum.org/...",
	module + "/sim/internal/vm", module + "/sim/internal/bytecode", module + "/sim/internal/memory",
	module + "/sim/internal/race", module + "/sim/internal/profile", module + "/sim/internal/mathlib",
	module + "/sim/internal/native", module + "/sim/internal/token", module + "/sim/internal/source",
	module + "/sim/internal/tracer", module + "/sim/internal/types", module + "/sim/internal/amount",
}

// Build compiles and packs the simulator, from Warpglass's source in a folder.
func Build(ctx context.Context, source string) (Files, error) {
	scratch, err := os.MkdirTemp("", "warpglass-simulator-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	output := filepath.Join(scratch, "simulator.wasm")
	// With nothing of the checkout in it, the same source gives the same file, which browsers then keep.
	args := []string{"build", "-o", output, "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if _, err := goCommand(ctx, source, append(args, "./"+program)...); err != nil {
		return nil, err
	}
	root, err := goCommand(ctx, source, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	script, err := os.ReadFile(filepath.Join(root, "lib", "wasm", scriptFile))
	if err != nil {
		return nil, err
	}
	licences, err := notices.Of("./"+program, func(args ...string) (string, error) { return goCommand(ctx, source, args...) })
	if err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(output)
	if err == nil {
		wasm, err = joinSegments(wasm)
	}
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, _ = w.Write(wasm)                                       // a Buffer takes everything
	_ = w.Close()
	return Files{moduleFile: packed.Bytes(), scriptFile: script, notices.File: licences}, nil
}

func goCommand(ctx context.Context, dir string, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, complaint.String())
	}
	return strings.TrimSpace(string(output)), nil
}

// findSource finds the source that this binary was built from.
func findSource(ctx context.Context) (string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("there is no go command on the PATH")
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" { // from go install MODULE@VERSION
		var downloaded struct{ Dir string }
		described, err := goCommand(ctx, os.TempDir(), "mod", "download", "-json", module+"@"+info.Main.Version)
		if err == nil {
			err = json.Unmarshal([]byte(described), &downloaded)
		}
		return downloaded.Dir, err
	}
	// With -trimpath this file's name leads nowhere, and only the working folder is left.
	_, thisFile, _, _ := runtime.Caller(0)
	for _, dir := range []string{filepath.Dir(thisFile), "."} {
		if source, err := goCommand(ctx, dir, "list", "-m", "-f", "{{.Dir}}", module); err == nil && source != "" {
			return source, nil
		}
	}
	return "", errors.New("its source is not at hand")
}
