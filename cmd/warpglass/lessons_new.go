package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/sim"
)

func newLessonCommand() *cobra.Command {
	var isRecipe bool
	cmd := &cobra.Command{
		Use:   "new [DIR/]NAME",
		Short: "Start a lesson in the course DIR, from one that works",
		Example: `  warpglass lessons new my-course/blur
  warpglass lessons new --recipe my-course/timing`,
		Args:              wanting(cobra.ExactArgs(1), "name the new lesson, as in my-course/saxpy"),
		ValidArgsFunction: inTurn(folders, cobra.NoFileCompletions),
		RunE: func(_ *cobra.Command, args []string) error {
			dir, name := filepath.Dir(filepath.Clean(args[0])), filepath.Base(args[0])
			files, err := lessons.Scaffold(os.DirFS(dir), name, isRecipe)
			if err != nil {
				return err
			}
			if err := writeAll(dir, files); err != nil {
				return err
			}
			for _, file := range files {
				fmt.Println(filepath.Join(dir, file.Name))
			}
			fmt.Printf("\nSee it with:  warpglass serve --course %s\nTest it with: warpglass lessons check %[1]s\n", dir)
			return nil
		},
	}
	cmd.Flags().BoolVar(&isRecipe, "recipe", false, "start a recipe of the cookbook instead")
	return cmd
}

func writeAll(dir string, files []sim.File) error {
	for _, file := range files {
		if !filepath.IsLocal(file.Name) {
			return fmt.Errorf("%s would be outside %s", file.Name, dir)
		}
		name := filepath.Join(dir, file.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(file.Text), 0o666)); err != nil {
			return err
		}
	}
	return nil
}
