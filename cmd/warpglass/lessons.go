package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/sim"
)

func lessonsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lessons",
		Short: "Work on a course",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "check [DIR]",
		Short: "Test the course in DIR, or the built-in one",
		Long: `Test the course in DIR, or the built-in one.

Each lesson must load, its starter must run but fail Check, its solution must
pass, and each of its sample answers must be judged as answers.yaml says.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return checkCourse(cmd.Context(), args) },
	})
	return cmd
}

func loadCourse(args []string) (lessons.Course, error) {
	if len(args) == 0 {
		return lessons.Builtin()
	}
	if _, err := os.ReadDir(args[0]); err != nil {
		return nil, err // from DirFS, the error would call the folder "."
	}
	return lessons.Load(os.DirFS(args[0]))
}

func checkCourse(ctx context.Context, args []string) error {
	course, err := loadCourse(args)
	broken, partly := errors.AsType[lessons.LoadError](err)
	if err != nil && !partly {
		return err
	}
	collectLazily(sim.ServerLimits())
	failed := len(broken)
	for _, mistake := range broken {
		fmt.Println("FAIL", mistake)
	}
	for _, lesson := range course {
		switch err := lesson.Verify(ctx, 1); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			failed++
			fmt.Printf("FAIL %s: %v\n", lesson.Name, err)
		default:
			fmt.Println("ok  ", lesson.Name)
		}
	}
	fmt.Printf("%d lessons, %d failed\n", len(course)+len(broken), failed)
	return exitCode(min(failed, 1))
}
