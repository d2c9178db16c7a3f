// Package web holds the page's TypeScript and bundles it, so that the
// repository needs no generated script and building needs no Node.
package web

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed src
var sources embed.FS

// Bundle compiles src/main.ts and all that it imports into one ES module.
func Bundle() ([]byte, error) {
	return bundle(sources, "src/main.ts")
}

func bundle(files fs.FS, entry string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:      []string{entry},
		Bundle:           true,
		Format:           api.FormatESModule,
		Target:           api.ES2022,
		MinifyWhitespace: true,
		MinifySyntax:     true,
		Plugins:          []api.Plugin{readFrom(files)},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, fmt.Errorf("bundling the page:\n%s", strings.Join(messages, ""))
	}
	return result.OutputFiles[0].Contents, nil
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
