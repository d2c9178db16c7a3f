package server

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/lessons"
)

func TestPages(t *testing.T) {
	t.Parallel()
	s := startSite(t, Config{})
	for _, c := range []struct {
		path   string
		status int
		has    string
	}{
		{"/", http.StatusOK, `lessons/hello-world"`},
		{"/play", http.StatusOK, "<wg-workbench"},
		{"/lessons/hello-world", http.StatusOK, `lessons/vector-add"`},
		{"/lessons/vector-add/", http.StatusOK, "One thread for each element"},
		{"/lessons/reduction", http.StatusOK, "blockSum&lt;&lt;&lt;"},
		{"/embed/reduction", http.StatusOK, "blockSum&lt;&lt;&lt;"},
		{"/explain", http.StatusOK, `explain/bad-mask"`},
		{"/explain/race", http.StatusOK, `href="../play?example=race"`},
		{"/examples.json", http.StatusOK, `cudaDeviceSynchronize();\n        cudaFree(a);`},
		{"/explain/%3Cb%3Emissing", http.StatusNotFound, `explain/race"`},
		{"/cookbook/check-every-call", http.StatusOK, "cudaGetErrorString"},
		{"/cookbook/missing", http.StatusNotFound, "<html"},
		{"/glossary", http.StatusOK, `id="shared-memory"`},
		{"/reference", http.StatusOK, `id="-&gt;"`},
		{"/healthz", http.StatusOK, "ok"},
		{"/lessons/%3Cb%3Emissing", http.StatusNotFound, "<html"},
		{"/embed/missing", http.StatusNotFound, "<html"},
		{"/no/such/page", http.StatusNotFound, "<html"},
		{"/static/0/embed.go", http.StatusNotFound, "not found"},
		{"/socket", http.StatusBadRequest, "Bad Request"},
	} {
		r := s.get(c.path)
		if r.status != c.status || !strings.Contains(r.body, c.has) || strings.Contains(r.body, "<b>missing") {
			t.Errorf("%s: got %d, want %d with %q:\n%.300s", c.path, r.status, c.status, c.has, r.body)
		}
		policy := r.header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'self';") || r.header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s: got the headers %v", c.path, r.header)
		}
		if mayBeFramed := !strings.Contains(policy, "frame-ancestors"); mayBeFramed != strings.HasPrefix(c.path, "/embed/") {
			t.Errorf("%s: only embeds may be framed, but the policy is %q", c.path, policy)
		}
	}
}

func TestOnlyACourseWithRecipesLinksToItsCookbook(t *testing.T) {
	t.Parallel()
	s := startSite(t, Config{})
	hasLink := func() bool { return strings.Contains(s.get("/play").body, ">Cookbook</a>") }
	if !hasLink() {
		t.Error("the built-in course has no link to its recipes")
	}
	builtin, err := lessons.Builtin()
	s.must(err)
	s.SetCourse(&lessons.Course{Title: builtin.Title, Parts: builtin.Parts, Lessons: builtin.Lessons}, nil)
	if r := s.get("/play"); r.status != http.StatusOK || hasLink() {
		t.Errorf("with no recipes, got %d and a link: %t", r.status, hasLink())
	}
}

var link = regexp.MustCompile(`(?:href|src)="([^"#][^"]*)"`)

func TestLinksResolveUnderAnyPath(t *testing.T) {
	t.Parallel()
	s := startSite(t, Config{})
	found := map[string]bool{}
	for _, page := range []string{"/", "/play", "/lessons/vector-add", "/lessons/reduction/", "/embed/hello-world", "/no/such/page",
		"/cookbook", "/cookbook/check-every-call", "/glossary"} {
		base := url.URL{Path: "/cuda" + page}
		for _, match := range link.FindAllStringSubmatch(s.get(page).body, -1) {
			target, err := base.Parse(match[1])
			if err != nil {
				t.Fatal(err)
			}
			path, inside := strings.CutPrefix(target.String(), "/cuda")
			if found[path] = inside && (found[path] || s.get(path).status == http.StatusOK); !found[path] {
				t.Errorf("%s links to %s, which is not there", page, match[1])
			}
		}
	}
}

// script is the path of the pages' script.
func (s running) script() string {
	return regexp.MustCompile(`/static/\w+/app\.js`).FindString(s.get("/").body)
}

func TestOnlyCurrentAssetsAreCached(t *testing.T) {
	t.Parallel()
	s := startSite(t, Config{})
	for path, want := range map[string]string{
		s.script():             "public, max-age=31536000, immutable",
		"/static/older/app.js": "no-cache",
	} {
		r := s.get(path)
		if r.header.Get("Cache-Control") != want || r.header.Get("Vary") != "Accept-Encoding" || !strings.Contains(r.header.Get("Content-Type"), "javascript") {
			t.Errorf("%s: got %d with %v", path, r.status, r.header)
		}
	}
}

func TestPagesAndScriptsAreCompressedForThoseWhoAsk(t *testing.T) {
	t.Parallel()
	s := startSite(t, Config{})
	for _, path := range []string{"/play", s.script()} {
		r, err := http.Get(s.url + path)
		s.must(err)
		body, err := io.ReadAll(r.Body)
		s.must(errors.Join(err, r.Body.Close()))
		plain := s.get(path)
		if !r.Uncompressed || string(body) != plain.body || !strings.Contains(plain.body, "wg-workbench") {
			t.Errorf("%s has %d bytes with %v for those who ask for gzip, and else %d with %v", path, len(body), r.Header, len(plain.body), plain.header)
		}
	}
}
