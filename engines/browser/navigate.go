package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/step"
)

// destination resolves an address against the open page, and says whether it may be opened.
// A javascript: URL is left to eval, since its gate depends on the page.
func (r *run) destination(ctx context.Context, address string) (*url.URL, error) {
	isRelative := step.IsRelative(address)
	if here, err := url.Parse(r.tab.now().url); err == nil && isRelative {
		if there, err := here.Parse(address); err == nil {
			address = there.String()
		}
	}
	u, err := engines.ParseURL(address)
	switch {
	case err != nil || u.Scheme == "javascript":
		return u, err
	case u.Scheme == "data":
		return u, r.gates.Require(engines.NeedsOf(u)...)
	case isRelative || !r.shows(): // the page, or another engine, chose the host
		return u, r.session.window.mayOpenUnasked(ctx, u)
	}
	return u, engines.NameHost(r.session.window.mayOpen(ctx, u), u)
}

func (r *run) navigate(ctx context.Context, s Step) (outcome, error) {
	u, err := r.destination(ctx, s.Value)
	if err != nil {
		return outcome{}, err
	}
	if u.Scheme == "javascript" {
		return r.eval(ctx, Step{Value: codeOf(u)})
	}
	return r.goTo(ctx, driver.Move{URL: u.String()})
}

// codeOf is the script of a javascript: URL, in which a % may be an operator.
func codeOf(u *url.URL) string {
	if decoded, err := url.PathUnescape(u.Opaque); err == nil {
		return decoded
	}
	return u.Opaque
}

func (r *run) history(ctx context.Context, s Step) (outcome, error) {
	o, err := r.goTo(ctx, driver.Move{Delta: step.Lookup(s.Do).History})
	if errors.Is(err, driver.ErrNoHistory) {
		return outcome{effect: none, detail: "the history has no page to go " + s.Do + " to"}, nil
	}
	return o, err
}

func (r *run) goTo(ctx context.Context, move driver.Move) (outcome, error) {
	before := r.tab.moment()
	if err := r.tab.startNavigation(ctx, move); err != nil {
		return outcome{}, err
	}
	o, err := r.observeEffect(ctx, before)
	if o.effect == "" && err == nil {
		return noChangeNeeded, nil // the same fragment again
	}
	if at := r.tab.now(); err == nil && at.documents == before.documents && at.moves != before.moves {
		// A script page draws its new route without loading anything.
		_ = r.tab.ask(ctx, "", "rerouted", map[string]int64{"limit": share(ctx, maxSettle).Milliseconds()}, nil) // the snapshot will meet any fault again
	}
	return o, err
}

// refusal is the error for a document that came with an error status.
func (r *run) refusal() error {
	status, header := r.tab.response()
	// Sign-in pages often come with these, and steps may be about to sign in.
	if status < http.StatusBadRequest || r.mayGoOn() && (status == http.StatusUnauthorized || status == http.StatusForbidden) {
		return nil
	}
	return engines.Refusal(nil, status, header)
}

func (r *run) emulate(ctx context.Context, s Step) (outcome, error) {
	t := r.tab
	next, err := step.Emulation(t.emulation, s.Value)
	if err == nil {
		err = t.guarded(ctx, func(ctx context.Context) error { return t.driver.Emulate(ctx, next) })
	}
	if err != nil {
		return outcome{}, err
	}
	t.emulation = next
	o := outcome{effect: changed}
	if o.detail = next.Network; next.Width != 0 {
		o.detail = strings.TrimSpace(fmt.Sprintf("%dx%d %s", next.Width, next.Height, next.Network))
	}
	return o, t.ask(ctx, "", "frames", 2, nil) // the page sees it at its next paint
}
