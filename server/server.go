// Package server is the web side of Warpglass: the pages, their files, and the
// websocket over which a page runs programs. It keeps nothing between requests.
package server

import (
	"html/template"
	"io"
	"log/slog"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/warpglass/warpglass/lessons"
)

// Config says what a Server serves.
type Config struct {
	Course lessons.Course
	Log    *slog.Logger
}

// Server is an http.Handler for the whole site.
type Server struct {
	http.Handler

	course    lessons.Course
	log       *slog.Logger
	templates *template.Template
	assets    *assets
}

// New bundles the page.
func New(config Config) (*Server, error) {
	s := &Server{course: config.Course, log: config.Log}
	var err error
	if s.templates, err = parseTemplates(); err != nil {
		return nil, err
	}
	if s.assets, err = loadAssets(); err != nil {
		return nil, err
	}
	s.Handler = s.routes()
	return s, nil
}

// The page may load nothing from another host and run no inline script. Inline
// styles are allowed because CodeMirror writes its own.
const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
	"object-src 'none'; base-uri 'none'; form-action 'self'"

func (s *Server) routes() http.Handler {
	r := chi.NewRouter()
	r.Use(
		middleware.Recoverer,
		middleware.GetHead,
		middleware.StripSlashes,
		middleware.Compress(5),
		middleware.SetHeader("X-Content-Type-Options", "nosniff"),
		middleware.SetHeader("Referrer-Policy", "same-origin"),
		middleware.SetHeader("Cache-Control", "no-cache"),
		middleware.SetHeader("Content-Security-Policy", contentPolicy+"; frame-ancestors 'self'"),
	)
	r.Get("/", s.plainPage("front.html", http.StatusOK))
	r.Get("/play", s.plainPage("play.html", http.StatusOK))
	r.Get("/lessons/{lesson}", s.lessonPage("lesson.html"))
	r.With(middleware.SetHeader("Content-Security-Policy", contentPolicy)).
		Get("/embed/{lesson}", s.lessonPage("embed.html"))
	r.Get("/static/{hash}/*", s.assets.ServeHTTP)
	r.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	r.NotFound(s.notFound)
	return r
}
