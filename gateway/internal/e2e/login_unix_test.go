//go:build unix

package e2e

import (
	"context"
	"net/http"
	"net/url"
	"testing"
	"time"

	gt "browser-gateway/gateway/gatewaytest"
)

func TestLoginLeavesAProfileThatIsSignedIn(t *testing.T) {
	t.Parallel()
	person := gt.NewPerson(t)
	ctx, done := context.WithTimeout(t.Context(), time.Minute)
	defer done()
	guarded := gt.Guarded(person.Passes(gt.Reply(http.StatusOK, "text/html", "<p>Sign in to continue.</p>")))
	site := gt.Serve(t, gt.Routes{"/{$}": func(w http.ResponseWriter, r *http.Request) {
		if guarded(w, r); r.Header.Get("Cookie") != "" {
			done()
		}
	}})
	g := person.Start(gt.Vars{"ALLOW_SESSION_AUTH": "1"})
	address, _ := url.Parse(site.URL)
	if err := g.Login(ctx, "work", address, func() {}); err != nil || person.Driven() {
		t.Fatalf("it was driven, or failed: %v", err)
	}
	g.Call("browser_fetch", gt.Args{"url": site.URL, "profile": "work"}).Succeeds().Shows(gt.BehindTheWall)
	g.Call("browser_fetch", gt.Args{"url": site.URL, "browser": "never"}).Hides(gt.BehindTheWall)
}
