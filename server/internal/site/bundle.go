package site

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/warpglass/warpglass/web"
)

// bundle compiles each file of web/src/entry, with all that it imports, into one ES module: NAME.js for NAME.ts.
func bundle() (map[string][]byte, error) {
	entries, err := fs.Glob(web.Sources, "src/entry/*.ts")
	if err != nil {
		return nil, err
	}
	result := api.Build(api.BuildOptions{
		EntryPoints:       entries,
		Outdir:            "/",
		Bundle:            true,
		Format:            api.FormatESModule,
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifySyntax:      true,
		MinifyIdentifiers: true,
		Plugins:           []api.Plugin{readFrom(web.Sources)},
	})
	scripts := map[string][]byte{}
	for _, file := range result.OutputFiles {
		scripts[filepath.Base(file.Path)] = file.Contents
	}
	return scripts, esbuildError(result.Errors)
}

// minifyStyles takes the comments and spaces out of a style sheet, and adds the prefixes that Safari needs.
func minifyStyles(name string, css []byte) ([]byte, error) {
	result := api.Transform(string(css), api.TransformOptions{
		Sourcefile: name, Loader: api.LoaderCSS, MinifyWhitespace: true, Engines: []api.Engine{{Name: api.EngineSafari, Version: "18"}},
	})
	return result.Code, esbuildError(result.Errors)
}

func esbuildError(errs []api.Message) error {
	if len(errs) == 0 {
		return nil
	}
	messages := api.FormatMessages(errs, api.FormatMessagesOptions{Kind: api.ErrorMessage})
	return fmt.Errorf("bundling the page:\n%s", strings.Join(messages, ""))
}

// readFrom makes esbuild read files in place of the disk.
func readFrom(files fs.FS) api.Plugin {
	const namespace = "web"
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if args.Kind != api.ResolveEntryPoint && !strings.HasPrefix(args.Path, ".") {
			return api.OnResolveResult{}, errors.New("the page can import only its own files")
		}
		name := strings.TrimSuffix(path.Join(path.Dir(args.Importer), args.Path), ".ts") + ".ts"
		return api.OnResolveResult{Path: name, Namespace: namespace}, nil
	}
	load := func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := fs.ReadFile(files, args.Path)
		return api.OnLoadResult{Contents: new(string(data)), Loader: api.LoaderTS}, err
	}
	return api.Plugin{Name: namespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, resolve)
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: namespace}, load)
	}}
}
