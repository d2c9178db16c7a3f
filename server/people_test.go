package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/warpglass/warpglass/server/internal/access"
	"github.com/warpglass/warpglass/server/internal/store"
	"github.com/warpglass/warpglass/server/internal/store/storetest"
)

// person is a browser, with its cookies. It follows redirects.
type person struct {
	running
	web    *http.Client
	member store.Member
	// root starts every path that it asks for.
	root string
}

// uncompressed spares the server most of the work of a page.
var uncompressed = &http.Transport{DisableCompression: true}

func (s running) visitor() person {
	jar, err := cookiejar.New(nil)
	s.must(err)
	return person{running: s, web: &http.Client{Jar: jar, Transport: uncompressed}}
}

// enrol signs in a new member of a class, whose paths then start at the class.
func (s running) enrol(class store.Class, role store.Role, name string) person {
	s.tb.Helper()
	p := s.visitor()
	p.member, p.root = storetest.Member(s.tb, s.db, class, role, name), "/c/"+class.ID
	token, err := s.db.AddMemberSession(s.tb.Context(), p.member.ID, store.After(time.Hour))
	s.must(err)
	p.setCookie(access.Cookie(class.ID), token)
	return p
}

func (p person) do(method, path string, header http.Header, body io.Reader) response {
	p.tb.Helper()
	request, err := http.NewRequest(method, p.url+p.root+path, body)
	p.must(err)
	request.Header = header
	r, err := p.web.Do(request)
	p.must(err)
	defer r.Body.Close()
	text, err := io.ReadAll(r.Body)
	p.must(err)
	return response{r.StatusCode, r.Header, string(text)}
}

func (p person) get(path string) response {
	p.tb.Helper()
	return p.do(http.MethodGet, path, http.Header{}, nil)
}

func (p person) post(path string, form url.Values) response {
	p.tb.Helper()
	return p.do(http.MethodPost, path, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, strings.NewReader(form.Encode()))
}

func (p person) postJSON(path string, value any) response {
	p.tb.Helper()
	data, err := json.Marshal(value)
	p.must(err)
	return p.do(http.MethodPost, path, http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}}, bytes.NewReader(data))
}

// want fails the test unless a response has a status, and holds each text.
func (s running) want(r response, status int, texts ...string) {
	s.tb.Helper()
	_, main, _ := strings.Cut(r.body, "<main")
	if main == "" {
		main = r.body
	}
	if r.status != status {
		s.tb.Fatalf("got %d, want %d:\n%.1500s", r.status, status, main)
	}
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			s.tb.Fatalf("%q is not in:\n%.1500s", text, main)
		}
	}
}

type response struct {
	status int
	header http.Header
	body   string
}

func (s running) get(path string) response {
	s.tb.Helper()
	return s.visitor().get(path)
}

func (s running) wantNo(r response, where string, texts ...string) {
	s.tb.Helper()
	for _, text := range texts {
		if i := strings.Index(r.body, text); i >= 0 {
			s.tb.Errorf("%s has %q: %.300s", where, text, r.body[max(0, i-100):])
		}
	}
}

// form makes one from names and values.
func form(pairs ...string) url.Values {
	values := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		values.Add(pair[0], pair[1])
	}
	return values
}

// find gives what a pattern's group matches in a page.
func (s running) find(r response, pattern string) string {
	s.tb.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.body)
	if match == nil {
		s.want(r, http.StatusOK, pattern)
	}
	return html.UnescapeString(match[1])
}

func (p person) in(class store.Class) person {
	p.root = "/c/" + class.ID
	return p
}

// browser is a visitor who has opened a form, as a person does before they send it.
func (s running) browser() person {
	p := s.visitor()
	s.want(p.get("/join"), http.StatusOK)
	return p
}

func (s running) address() *url.URL {
	address, err := url.Parse(s.url + "/")
	s.must(err)
	return address
}

func (p person) cookies() []*http.Cookie { return p.web.Jar.Cookies(p.address()) }

func (p person) setCookie(name, value string) {
	p.web.Jar.SetCookies(p.address(), []*http.Cookie{{Name: name, Value: value}})
}

// twin is another browser, with a copy of a person's cookies.
func (p person) twin() person {
	cookies := p.cookies()
	p.web = p.visitor().web
	p.web.Jar.SetCookies(p.address(), cookies)
	return p
}

// upload sends a form whose one field is a file.
func (p person) upload(path, field, name string, data []byte) response {
	p.tb.Helper()
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	part, err := parts.CreateFormFile(field, name)
	p.must(err)
	_, err = part.Write(data)
	p.must(errors.Join(err, parts.Close()))
	return p.do(http.MethodPost, path, http.Header{"Content-Type": {parts.FormDataContentType()}}, &body)
}
