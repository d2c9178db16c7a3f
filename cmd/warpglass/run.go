package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
)

func runCommand() *cobra.Command {
	var (
		asJSON        bool
		check, limits string
		seed          uint64
	)
	cmd := &cobra.Command{
		Use:   "run [flags] FILE... [-- ARG...]",
		Short: "Run a CUDA C++ program in the simulator",
		Long: `Run a CUDA C++ program in the simulator.

The program's output goes to stdout and diagnostics to stderr. The exit code is
the program's own, or non-zero if it did not finish.`,
		Example: `  warpglass run add.cu
  warpglass run main.cu kernels.cu -- 1024
  warpglass run --json --check=memory add.cu`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&asJSON, "json", false, "print one JSON report in place of the output")
	flags.StringVar(&check, "check", "all", "what to look for: all, or memory for just its misuse")
	flags.StringVar(&limits, "limits", "local", "local (minutes, 8 GiB) or server (about 10 s, 1 GiB)")
	flags.Uint64Var(&seed, "seed", 0, "picks the order of warps and blocks; 0 is index order")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := sim.Options{Check: sim.Check(check), Seed: seed, Stdin: interruptible{cmd.Context(), os.Stdin}}
		if options.Check != sim.CheckAll && options.Check != sim.CheckMemory {
			return fmt.Errorf("--check is all or memory, not %q", check)
		}
		switch limits {
		case "local":
			options.Limits = sim.LocalLimits()
		case "server":
			options.Limits = sim.ServerLimits()
		default:
			return fmt.Errorf("--limits is local or server, not %q", limits)
		}

		files := len(args)
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			files = dash
		}
		program, err := readProgram(args[:files])
		if err != nil {
			return err
		}
		if len(program.Sources) == 0 {
			return errors.New("name a source file to run, as in: warpglass run main.cu")
		}
		program.Args = args[files:]
		collectLazily(options.Limits)
		if asJSON {
			return runForReport(cmd.Context(), program, options)
		}
		return runOnTerminal(cmd.Context(), program, options)
	}
	return cmd
}

func runForReport(ctx context.Context, program sim.Program, options sim.Options) error {
	report := sim.Run(ctx, program, options)
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(report); err != nil {
		return err
	}
	return exitCode(report.ExitCode)
}

// runOnTerminal shows output as it comes, and diagnostics at the end, when their counts are known.
func runOnTerminal(ctx context.Context, program sim.Program, options sim.Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var writeErr error
	midLine := false
	streams := map[sim.Stream]io.Writer{sim.Stdout: os.Stdout, sim.Stderr: os.Stderr}
	options.Listener.Output = func(stream sim.Stream, text string) {
		if _, err := io.WriteString(streams[stream], text); err != nil {
			writeErr = err
			stop()
		}
		midLine = !strings.HasSuffix(text, "\n")
	}
	report := sim.Run(ctx, program, options)
	if writeErr != nil {
		return writeErr
	}

	if midLine && len(report.Diagnostics) > 0 {
		fmt.Fprintln(os.Stderr)
	}
	texts := map[string]string{}
	for _, file := range slices.Concat(program.Sources, program.Headers) {
		texts[file.Name] = file.Text
	}
	for _, d := range report.Diagnostics {
		if err := diag.Render(os.Stderr, d, func(name string) string { return texts[name] }); err != nil {
			return err
		}
	}
	return exitCode(report.ExitCode)
}

// interruptible lets Ctrl-C stop a program that is waiting for input.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	var (
		n      int
		err    error
		buffer = make([]byte, len(p)) // an abandoned read must not write to p
		done   = make(chan struct{})
	)
	go func() {
		n, err = r.reader.Read(buffer)
		close(done)
	}()
	select {
	case <-done:
		return copy(p, buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
