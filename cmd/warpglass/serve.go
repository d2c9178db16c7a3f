package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/warpglass/warpglass/server"
	"github.com/warpglass/warpglass/sim"
)

const usualAddr = "127.0.0.1:8080"

func serveCommand() *cobra.Command {
	var (
		config              server.Config
		at                  listeners
		dir, address        string
		logFormat, logLevel string
		proxies, lmses      []string
		seconds, memory     uint16
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the course, the playground and classes",
		Long: `Serve the course, the playground and classes, until Ctrl-C or SIGTERM.

It prints its address and, until the site has an owner, a link that makes one.
Only hosting a class needs that link.`,
		Example: `  warpglass serve
  warpglass serve --addr :8080          # for other machines too
  warpglass serve --course my-course    # pages reload as you save
  warpglass serve --url https://example.edu/cuda/ --trusted-proxies 127.0.0.1`,
		Args: onlyFlags,
	}
	flags, usual := cmd.Flags(), sim.ServerLimits()
	flags.StringVar(&at.addr, "addr", usualAddr, "listen on `HOST:PORT`")
	storage := storageFlags(cmd)
	storage.optional = true
	flags.StringVar(&dir, "course", "", "serve the course in `DIR`, not the built-in one")
	flags.BoolVar(&config.Reloads, "reload", true, "with --course, show each change to its files at once")
	flags.StringVar(&address, "url", "", "the `URL` at which people reach the site, if it is behind a proxy")
	flags.StringSliceVar(&proxies, "trusted-proxies", nil, "believe X-Forwarded-For from these `ADDRESSES` or networks")
	flags.StringSliceVar(&config.FrameAncestors, "frame-ancestors", nil, "let only these `SITES` embed lessons, as in https://example.edu, or none (default any)")
	flags.StringSliceVar(&lmses, "lti-networks", nil, "let an LMS be at these private `ADDRESSES` or networks")
	flags.StringVar(&at.metricsAddr, "metrics-addr", "", "serve Prometheus's /metrics on `HOST:PORT`")
	flags.DurationVar(&at.delay, "drain-delay", 0, "when told to stop, fail /readyz but serve on for this `TIME`, such as 5s")
	flags.StringVar(&logFormat, "log-format", "text", "write the log in this `FORMAT`: text or json")
	flags.StringVar(&logLevel, "log-level", "info", "log from this `LEVEL` up: debug, which has every request, info, warn or error")
	flags.IntVar(&config.Workers, "workers", 0, "keep `N` processes to run programs (default three per core, up to 24)")
	flags.Uint16Var(&seconds, "run-seconds", uint16(usual.Work/sim.WorkPerSecond), "allow each run about `N` seconds of work")
	flags.Uint16Var(&memory, "run-gib", uint16(usual.MemoryBytes>>30), "allow each run `N` GiB of memory")
	accessFlags(cmd, &config)
	completeFlag(cmd, "log-format", oneOf("text", "json"))
	completeFlag(cmd, "log-level", oneOf("debug", "info", "warn", "error"))

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if seconds == 0 || memory == 0 {
			return errors.New("--run-seconds and --run-gib are at least 1")
		}
		config.Limits = usual
		config.Limits.Work, config.Limits.MemoryBytes = sim.WorkPerSecond*int64(seconds), int64(memory)<<30
		config.Reloads = config.Reloads && dir != ""
		if config.Data, err = storage.place(); err != nil {
			return err
		}
		if config.URL, err = parseSiteURL(address); err != nil {
			return err
		}
		if config.Proxies, err = parseNetworks("trusted-proxies", proxies); err != nil {
			return err
		}
		if config.LTINetworks, err = parseNetworks("lti-networks", lmses); err != nil {
			return err
		}
		if config.Log, err = newLog(logFormat, logLevel); err != nil {
			return err
		}
		return serve(cmd.Context(), &at, dir, config)
	}
	return fromEnvironment(cmd)
}

// accessFlags gives serve those that say who may come in.
func accessFlags(cmd *cobra.Command, config *server.Config) {
	flags := cmd.Flags()
	flags.BoolVar(&config.Closed, "closed", false, "keep the course from visitors: only staff and the members of classes may open it")
	flags.StringVar(&config.Campus.Issuer, "oidc-issuer", "", "offer campus sign-in through the OpenID Connect provider at `URL`")
	flags.StringVar(&config.Campus.ClientID, "oidc-client-id", "", "this site's client `ID` at that provider")
	flags.StringVar(&config.Campus.ClientSecret, "oidc-client-secret", "", "its `SECRET`, which is safer in the variable")
	flags.StringVar(&config.Campus.Name, "oidc-name", "", "the `NAME` on its button, after \"Sign in with\" (default \"your campus account\")")
	flags.StringVar(&config.Campus.StudentClaim, "oidc-student-claim", "student_id", "the `CLAIM` that holds the student id of rosters")
	flags.StringSliceVar(&config.Campus.Scopes, "oidc-scopes", nil, "ask for these `SCOPES` besides openid, profile and email")
}

func serve(ctx context.Context, at *listeners, dir string, config server.Config) error {
	if err := at.open(); err != nil {
		return err
	}
	defer at.close()
	var stamp string
	if config.Reloads {
		stamp = courseStamp(dir)
	}
	course, err := loadCourse(dir)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	config.Course, config.Worker = course, []string{self, "worker"}
	site, err := server.New(config)
	if err != nil {
		return err
	}
	defer site.Close()
	if config.Reloads {
		go watchCourse(ctx, dir, stamp, site)
	}

	setUp, err := site.SetUpLink(ctx)
	if err != nil { // as on a full disk, when the course can still be served
		config.Log.Error("cannot make a set-up link", "error", err)
	}
	announce(at.site.Addr().(*net.TCPAddr))
	offerSetUp(setUp, config.URL, at.site.Addr().(*net.TCPAddr))
	return at.serve(ctx, site, config.Log)
}

func announce(addr *net.TCPAddr) {
	if addr.IP.IsUnspecified() {
		fmt.Printf("Warpglass is at http://localhost:%d, and on that port for other machines\n", addr.Port)
	} else {
		fmt.Printf("Warpglass is at http://%s\n", addr)
	}
}
