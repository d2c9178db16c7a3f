package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/warpglass/warpglass/server"
)

// fromEnvironment lets a variable stand for each of a command's flags. The variables are read
// only when the command runs, so a secret in one never shows in --help as a default.
func fromEnvironment(cmd *cobra.Command) *cobra.Command {
	cmd.SetUsageTemplate(cmd.UsageTemplate() + "\nEach flag has a variable, which the flag overrides: " + variableOf("data") + " for --data, and so on.\n")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		var failures []error
		flags := cmd.Flags()
		flags.VisitAll(func(flag *pflag.Flag) {
			name := variableOf(flag.Name)
			// Else --data would be passed over for a database that nobody can see on the command line.
			overridden := flag.Changed || flag.Name == "database" && flags.Changed("data")
			if value := os.Getenv(name); value != "" && !overridden {
				if err := flag.Value.Set(value); err != nil {
					failures = append(failures, fmt.Errorf("%s: invalid argument %q: %w", name, value, err))
				}
			}
		})
		return errors.Join(failures...)
	}
	return cmd
}

func variableOf(flag string) string {
	return "WARPGLASS_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// storage is where a command finds the database.
type storage struct {
	dir, database string
	flags         *pflag.FlagSet
	// optional lets an empty --data stand for no database.
	optional bool
}

// storageFlags gives a command --data and --database.
func storageFlags(cmd *cobra.Command) *storage {
	s := &storage{flags: cmd.Flags()}
	cmd.Flags().StringVar(&s.dir, "data", "warpglass-data", "use the SQLite database in `DIR`")
	cmd.Flags().StringVar(&s.database, "database", "", "use the PostgreSQL database at `URL`, in place of --data")
	return s
}

// place is the folder or the URL, as server.Config.Data takes it.
func (s *storage) place() (string, error) {
	switch {
	case s.database == "" && s.dir == "" && !s.optional:
		return "", errors.New("--data is empty: name a folder")
	case s.database == "" && strings.Contains(s.dir, "://"): // not quoted, as it may hold a password
		return "", errors.New("--data is a folder. For PostgreSQL, give the URL to --database")
	case s.database == "":
		return s.dir, nil
	case s.flags.Changed("data") && s.flags.Changed("database"):
		return "", errors.New("give --data for SQLite or --database for PostgreSQL, not both")
	case !server.IsPostgres(s.database): // not quoted, as it may hold a password
		return "", errors.New("--database is a URL such as postgres://USER:PASSWORD@HOST/NAME. For SQLite, give --data a folder")
	}
	return s.database, nil
}

// parseSiteURL reads --url, and gives nil if there is none.
func parseSiteURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(text, "?#") {
		return nil, fmt.Errorf("--url is the address of the front page, such as https://cuda.example.edu/ or https://example.edu/cuda/, not %q", text)
	}
	// Browsers leave out a port that is the usual one.
	u.Host = strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return u.JoinPath("/"), nil
}

// parseNetworks reads a flag that lists them.
func parseNetworks(flag string, texts []string) (networks []netip.Prefix, err error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if addr, notOne := netip.ParseAddr(text); notOne == nil {
			prefix, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--%s lists addresses or networks, such as 127.0.0.1,10.0.0.0/8, not %q", flag, text)
		}
		networks = append(networks, prefix)
	}
	return networks, nil
}

// newLog reads --log-format and --log-level.
func newLog(format, level string) (*slog.Logger, error) {
	var least slog.Level
	if least.UnmarshalText([]byte(level)) != nil {
		return nil, fmt.Errorf("--log-level is debug, info, warn or error, not %q", level)
	}
	switch options := (&slog.HandlerOptions{Level: least}); format {
	case "text":
		return slog.New(slog.NewTextHandler(os.Stderr, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(os.Stderr, options)), nil
	}
	return nil, fmt.Errorf("--log-format is text or json, not %q", format)
}
