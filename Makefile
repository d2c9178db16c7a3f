# Each target installs what it needs. ARGS goes to warpglass serve.

LINTER_VERSION := 2.12.2
LINTER_HOME := bin/golangci-lint-$(LINTER_VERSION)
LINTER := $(LINTER_HOME)/bin/golangci-lint
PACKAGES := node_modules/.package-lock.json
EDITOR_BUNDLE := static/built/codemirror.js
SIMULATOR := server/internal/simulator/built/simulator.wasm.bin
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# Installs Debian's packages, or fails where this is another system or the user is not root.
apt = { test "$$(id -u)" = 0 && grep -qsx ID=debian /etc/os-release && apt-get update -qq && \
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $1 >/dev/null; }

.PHONY: run build install dist simulator python test test-race test-export test-sites test-postgres lint bench load soak fuzz gpu editor browser postgres nginx clean
.DELETE_ON_ERROR:

# A server has no use for the WebAssembly, which is slow to build.
run: editor
	go build -o bin/warpglass ./cmd/warpglass
	bin/warpglass serve $(ARGS)

build: editor $(SIMULATOR)
	go build -tags simulator -o bin/warpglass ./cmd/warpglass

install: editor $(SIMULATOR)
	go install -tags simulator ./cmd/warpglass

# PLATFORMS=linux/amd64 builds just that one.
dist: $(EDITOR_BUNDLE) $(SIMULATOR)
	go run ./tools/dist $(PLATFORMS)

simulator: $(SIMULATOR)
	@echo "The simulator is in $(abspath $(dir $(SIMULATOR)))"

$(SIMULATOR): go.mod $(shell find sim lessons/grade internal/judge internal/lineend internal/notices internal/pause server/internal/answer server/internal/protocol server/internal/simulator \
    -name testdata -prune -o -name built -prune -o -type f ! -name '*_test.go' -print)
	go run ./server/internal/simulator/build

# The race detector needs a C compiler.
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)
PARTS = $$(go list ./server/internal/... | grep -v -e /export -e /drill)
# The detector makes the whole server's tests several times slower, so it watches those that are about concurrency.
CONCURRENT := Socket|Reader|Client|Worker|Queue|Board|Double|Replica

test: $(EDITOR_BUNDLE) $(SIMULATOR) python browser postgres nginx
	go test $$(go list ./... | grep -v /server) ./server/internal/export
	go test ./server
	go test $(RACE) $(PARTS)
	go test $(RACE) ./server -run '$(CONCURRENT)'
	go test ./server/internal/drill/...
	npm test

# All of the server's tests under the race detector.
test-race: postgres nginx
	go test -race ./server $(PARTS)

# The whole server's tests again, where `make test` gives most of them SQLite.
test-postgres: postgres
	go test ./server -postgres

# Every lesson and the whole corpus in WebAssembly, where `make test` takes a sample.
test-export: $(EDITOR_BUNDLE) $(SIMULATOR) python browser
	WARPGLASS_TEST_ALL=1 go test ./server/internal/export
	WARPGLASS_TEST_ALL=1 npm test -- export.test.ts export-corpus.test.ts

# Builds sites with MkDocs, Sphinx and Jekyll from the steps in docs/embedding.md, and runs what they embed.
test-sites: $(EDITOR_BUNDLE) browser
	@{ command -v mkdocs && command -v sphinx-build && command -v jekyll; } || \
	$(call apt,mkdocs python3-sphinx jekyll) || \
	{ echo "Install MkDocs, Sphinx and Jekyll."; exit 1; }
	npx playwright test -c web/sites.config.ts

lint: $(LINTER) $(PACKAGES)
	$(LINTER) run
	npm run lint
	npm run typecheck

bench: $(EDITOR_BUNDLE) $(SIMULATOR) python browser
	npm run bench
	go test -run '^$$' -bench . -skip Deadline -benchtime 100x ./server
	go test -run '^$$' -bench Deadline -benchtime 1x ./server
	go test -run '^$$' -bench . -benchtime 10x ./lessons
	go test -run '^$$' -bench Compile -benchtime 200x ./sim
	go test -run '^$$' -bench ThrustSort -benchtime 3x ./sim
	go test -run '^$$' -bench 'BesideC|Growth' -benchtime 1x ./sim
	go test -run '^$$' -bench 'BesidePeers|Jobs' -benchtime 1x ./sim
	go test -run '^$$' -bench Profiling -benchtime 3x ./sim
	go test -run '^$$' -bench BesideGonum -benchtime 5x ./sim/internal/cublas

# Needs nvcc and a GPU. With ARGS=--build-only, it needs only nvcc.
gpu:
	rm -rf bin/programs
	go run ./cmd/warpglass lessons programs bin/programs
	tools/on-gpu.sh $(ARGS) bin/programs/* lessons/claims/*.cu

# LOAD takes flags, such as -learners 30 -time 10s. A line that started with "load " would be a directive of make.
soak load: editor
	go build -o bin/warpglass ./cmd/warpglass
	go build -o bin/load ./server/internal/drill/load
	@bin/load $(if $(filter soak,$@),-soak -learners 100 -loops 3 -time 30m) $(LOAD)

# Each target is PACKAGE:NAME. FUZZFLAGS goes to go test, as in -parallel 1.
FUZZ := sim/internal/preprocess:FuzzRun sim:FuzzRun sim/internal/libc:FuzzFormats lessons:FuzzLoad server/internal/answer:FuzzMessages
FUZZTIME := 20m
fuzz:
	for target in $(FUZZ); do \
	  go test ./$${target%:*} -run '^$$' -fuzz "^$${target#*:}$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $(FUZZFLAGS) || exit; \
	done

clean:
	rm -rf bin dist node_modules static/built $(dir $(SIMULATOR)) test-results

# Node is optional for running: without it the page has its plain editor.
ifeq ($(shell command -v npm),)
editor:
	@echo "Building with the plain editor. Install Node.js 20 or later to get CodeMirror."
$(PACKAGES):
	$(error Install Node.js 20 or later, with npm)
else
editor: $(EDITOR_BUNDLE)
$(PACKAGES): package.json package-lock.json
	npm ci --no-audit --no-fund
endif

$(EDITOR_BUNDLE): $(PACKAGES) $(wildcard web/rich/*)
	npm run build
	@touch $@

# Compiling the linter takes minutes, so take it ready-built where micromamba can.
$(LINTER):
	{ command -v micromamba && micromamba create -qy -p "$(CURDIR)/$(LINTER_HOME)" -c conda-forge golangci-lint=$(LINTER_VERSION); } || \
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINTER_VERSION)

# The browser tests look in the same places, in this order.
browser: $(PACKAGES)
	@test -n "$$CHROMIUM" || command -v chromium || command -v chromium-browser || command -v google-chrome || \
	$(call apt,chromium chromium-headless-shell) || \
	npx playwright install chromium || \
	{ echo "Install Chromium or Chrome, or set CHROMIUM to its path."; exit 1; }

# The tests start a server of their own, and look for it in the same places.
postgres:
	@command -v initdb || ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null || \
	$(call apt,postgresql) || \
	{ echo "Install PostgreSQL's server, and put its initdb on the PATH."; exit 1; }

# The tests serve an export with its http.server.
python:
	@command -v python3 || \
	$(call apt,python3) || \
	{ echo "Install Python 3."; exit 1; }

# Unpacked and not installed, so that no service starts. Without it, its one test is skipped.
nginx:
	@command -v nginx || test -x bin/nginx/usr/sbin/nginx || \
	{ grep -qsx ID=debian /etc/os-release && mkdir -p bin/nginx && cd bin/nginx && \
	  { apt-get download -qq nginx || { apt-get update -qq && apt-get download -qq nginx; }; } && dpkg -x nginx_*.deb .; } || \
	echo "Install nginx to test the server behind it."
