package access

import (
	"context"
	"maps"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/go-chi/chi/v5/middleware"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// Only wrong guesses count, and mainly against the browser that made them: a class shares one address.
// A script can claim to be any number of browsers, so an address has a ceiling too, which 300 people's slips stay under.
const (
	guessWindow = 10 * time.Minute

	WrongPerBrowser = 10
	WrongPerLogin   = 30
	WrongPerAddress = 2000

	browserCookie = "wg-browser"
)

// MarkBrowser lets a browser's wrong guesses be told from its neighbours'. Call it with each form that takes a code or a password.
func MarkBrowser(w http.ResponseWriter, r *http.Request) {
	if site.Cookie(r, browserCookie) == "" {
		site.ScopeOf(r).Jar.Set(w, browserCookie, store.NewToken(), 0)
	}
}

// Guesser is whoever gives a code or a password. It maps each count that a wrong one adds to, to that count's limit.
type Guesser struct {
	db     *store.DB
	limits map[string]int
}

// GuesserOf is who sends a request. Those of an address that were never marked count as one browser.
func (g *Gate) GuesserOf(r *http.Request) Guesser {
	address := "address " + AddressOf(r)
	return Guesser{g.DB, map[string]int{address: WrongPerAddress, address + " browser " + site.Cookie(r, browserCookie): WrongPerBrowser}}
}

// AddressOf is where a request comes from, as a limit counts it.
func AddressOf(r *http.Request) string {
	from := middleware.GetClientIPAddr(r.Context())
	if network, err := from.Prefix(64); err == nil && from.Is6() { // one subscriber has all of these
		from = network.Addr()
	}
	return from.String()
}

// Allowed refuses a guesser who must wait, before their guess is looked at.
func (g Guesser) Allowed(ctx context.Context) error {
	var until store.Time
	for name, limit := range g.limits {
		count, err := g.db.Guesses(ctx, name)
		if err != nil {
			return err
		}
		if count.Wrong >= limit {
			until = max(until, count.ExpiresAt)
		}
	}
	if until == 0 {
		return nil
	}
	minutes := math.Ceil(time.Until(until.In(time.UTC)).Minutes())
	return site.Refuse(http.StatusTooManyRequests, "There have been too many wrong tries. Try again in %.0f min.", max(1, minutes))
}

// Wrong counts a wrong guess, and then gives its refusal.
func (g Guesser) Wrong(ctx context.Context, refusal error) error {
	ctx = context.WithoutCancel(ctx) // hanging up is no way to guess for free
	err := g.db.Tx(ctx, func(q store.Queries) error {
		return q.CountWrongGuess(ctx, slices.Collect(maps.Keys(g.limits)), store.After(guessWindow))
	})
	if err != nil {
		return err
	}
	return refusal
}
