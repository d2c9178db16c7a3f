// Warpglass runs CUDA C++ programs with no GPU, and serves a course that teaches with them.
package main

import (
	"log/slog"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/server"
)

func main() {
	var addr string
	serve := &cobra.Command{Use: "serve", RunE: func(*cobra.Command, []string) error {
		course, err := lessons.Builtin()
		if err != nil {
			return err
		}
		site, err := server.New(server.Config{Course: course, Log: slog.Default()})
		if err != nil {
			return err
		}
		return http.ListenAndServe(addr, site)
	}}
	serve.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`")
	root := &cobra.Command{Use: "warpglass"}
	root.AddCommand(serve)
	if root.Execute() != nil {
		os.Exit(1)
	}
}
