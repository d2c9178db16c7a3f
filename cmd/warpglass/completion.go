package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/warpglass/warpglass/lessons"
)

// addCompletion adds the completion command, and has each flag complete as its usage says: a DIR with folders, and so on.
func addCompletion(root *cobra.Command) {
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	byPlaceholder := map[string]cobra.CompletionFunc{"DIR": folders, "FILE": anyFile, "PATH": anyFile}
	eachCommand(root, func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if placeholder, _ := pflag.UnquoteUsage(flag); byPlaceholder[placeholder] != nil {
				completeFlag(cmd, flag.Name, byPlaceholder[placeholder])
			}
		})
	})
	// run and compare parse their own flags, and cobra completes the values only of flags that it parses.
	root.PersistentPreRun = func(called *cobra.Command, line []string) {
		for _, cmd := range root.Commands() {
			if called.Name() == cobra.ShellCompRequestCmd && cmd.DisableFlagParsing && cmd != called {
				cmd.DisableFlagParsing, cmd.FParseErrWhitelist.UnknownFlags = false, true
				if slices.Contains(line[:len(line)-1], "--") { // the program's arguments follow
					cmd.ValidArgsFunction = anyFile
				}
			}
		}
	}

	root.InitDefaultCompletionCmd()
	cmd, _, _ := root.Find([]string{"completion"}) // it has just been added
	cmd.Short = "Print a script that completes commands, flags, kinds and lessons"
	cmd.Long = cmd.Short + ".\nEach shell's help says how to load it for good."
	cmd.Example = `  source <(warpglass completion bash)
  warpglass completion zsh --help`
}

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, child := range cmd.Commands() {
		eachCommand(child, visit)
	}
}

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err) // the command has no such flag
	}
}

// inTurn completes each argument with a function of its own, and any further ones with the last.
func inTurn(completers ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return completers[min(len(args), len(completers)-1)](cmd, args, typed)
	}
}

func oneOf(choices ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
}

var (
	anyFile     = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	folders     = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	sourceFiles = cobra.FixedCompletions(slices.Concat(sourceExtensions, headerExtensions), cobra.ShellCompDirectiveFilterFileExt)
)

func kinds(*cobra.Command, []string, string) (found []cobra.Completion, _ cobra.ShellCompDirective) {
	all, err := lessons.Explanations()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	for _, e := range all {
		found = append(found, cobra.CompletionWithDesc(string(e.Kind), e.Title))
	}
	return found, cobra.ShellCompDirectiveNoFileComp
}

// pageNames lists the lessons of the course in a folder, and perhaps its recipes, each after a prefix.
func pageNames(dir, prefix string, withRecipes bool) (found []cobra.Completion, _ cobra.ShellCompDirective) {
	course, _, err := loadPartly(dir)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	for _, lesson := range course.Lessons {
		found = append(found, cobra.CompletionWithDesc(prefix+lesson.Name, lesson.Title))
	}
	if withRecipes {
		for _, recipe := range course.Recipes {
			found = append(found, cobra.CompletionWithDesc(prefix+recipe.Name, recipe.Title))
		}
	}
	return found, cobra.ShellCompDirectiveNoFileComp
}

// lessonOrFolder completes the name of a lesson of --course, or a folder once no name fits.
func lessonOrFolder(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names, directive := pageNames(cmd.Flag("course").Value.String(), "", false)
	if !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, typed) }) {
		return folders(cmd, args, typed)
	}
	return names, directive
}

// listedPages completes the last of a list of the lessons and recipes of --course.
func listedPages(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return pageNames(cmd.Flag("course").Value.String(), typed[:strings.LastIndex(typed, ",")+1], true)
}

// pagesOfFirst completes the lessons and recipes of the course that the first argument names.
func pagesOfFirst(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return pageNames(args[0], "", true)
}
