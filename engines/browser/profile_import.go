package browser

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/cookies"
	"browser-gateway/gates"
)

// sessionCookieLifetime is given to a cookie that has none, which a profile would drop as it closes.
const sessionCookieLifetime = 30 * 24 * time.Hour

// Imported is what went into a profile.
type Imported struct {
	Cookies, Expired, Refused int
	Sites                     []string
}

// Import adds a saved sign-in to a persistent profile. It asks no site for anything.
func (ss *Sessions) Import(ctx context.Context, engine, profile string, state *cookies.State) (result Imported, err error) {
	if err := ss.gates.Require(gates.SessionAuth); err != nil {
		return result, err
	}
	t, done, err := ss.openProfile(ctx, engine, profile)
	if err != nil {
		return result, err
	}
	defer done()

	sites := map[string]bool{}
	for _, c := range state.Cookies {
		if c.Expires == 0 {
			c.Expires = float64(time.Now().Add(sessionCookieLifetime).Unix())
		}
		switch {
		case c.Expires < float64(time.Now().Unix()):
			result.Expired++
		case t.window.context.SetCookies(ctx, []driver.Cookie{c}) != nil: // one at a time, since a bad one spoils its batch
			result.Refused++
		default:
			result.Cookies, sites[strings.TrimPrefix(c.Domain, ".")] = result.Cookies+1, true
		}
	}
	storage := map[string]savedStorage{}
	for origin, items := range state.LocalStorage {
		storage[origin], sites[origin] = savedStorage{Local: items}, true
	}
	if err := t.restoreStorage(ctx, storage, new(engines.Collector)); err != nil {
		return result, crashAware(err)
	}
	if result.Sites = slices.Sorted(maps.Keys(sites)); len(sites) == 0 {
		return result, engines.Errorf(engines.CodeSilentZero, "nothing was imported: %d cookies had expired, and the browser refused %d", result.Expired, result.Refused).
			WithHint("sign in again, and save the state anew")
	}
	return result, ctx.Err()
}
