package browser

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
)

const (
	maxLoadWait       = 15 * time.Second
	maxCodeWait       = 3 * time.Second // for the scripts and frames of a page that shows little without them
	maxExtraCodeWait  = 400 * time.Millisecond
	maxClientRedirect = 20
)

// share is at most limit, and leaves a part of the call's time for what comes after.
func share(ctx context.Context, limit time.Duration) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return max(0, min(limit, time.Until(deadline)*3/4))
	}
	return limit
}

// awaitFor is await with a patience of its own, and reports whether the condition came to hold.
func (w *window) awaitFor(ctx context.Context, limit time.Duration, holds func() bool) bool {
	ctx, stop := context.WithTimeout(ctx, share(ctx, limit))
	defer stop()
	return w.await(ctx, holds) == nil
}

// move navigates, and returns once the page is ready, has raised a dialog, or has stayed as it was.
func (t *tab) move(ctx context.Context, move driver.Move, sink engines.Sink) error {
	before := t.now()
	if err := t.startNavigation(ctx, move); err != nil {
		return err
	}
	return t.awaitNavigation(ctx, before, sink)
}

// startNavigation begins a navigation.
func (t *tab) startNavigation(ctx context.Context, move driver.Move) (err error) {
	if move.URL, err = t.window.takeLogin(ctx, move.URL); err != nil {
		return err
	}
	before := t.now()
	err = t.window.unless(ctx, func() bool { return t.dialog != nil || t.gone != "" }, func(ctx context.Context) error {
		return t.driver.Go(ctx, move)
	})
	if err != nil && !errors.Is(err, errInterrupted) && !errors.Is(err, driver.ErrGone) {
		return err
	}
	t.window.awaitFor(ctx, time.Second, func() bool {
		return t.started != before.started || t.documents != before.documents || t.moves != before.moves || t.unresponsive() || t.url == move.URL
	})
	return nil
}

// awaitNavigation waits out whatever navigations have begun since before.
func (t *tab) awaitNavigation(ctx context.Context, before state, sink engines.Sink) error {
	for range maxClientRedirect {
		if err := t.window.await(ctx, func() bool { return !t.loading || t.dialog != nil || t.gone != "" }); err != nil {
			return err
		}
		at := t.now()
		switch {
		case at.gone != "" || at.dialog != nil:
			return at.lost()
		case at.errorPage && at.documents != before.documents:
			return t.unreachable(ctx, at.url)
		case at.navigation != before.navigation && at.navigation != at.document:
			if err := t.window.failureAt(""); err != nil {
				return err
			}
		}
		if at.documents == before.documents {
			return nil
		}
		if err := t.ready(ctx, at, sink); !errors.Is(err, errInterrupted) {
			return err
		}
	}
	return engines.Unreachable(engines.CodeRedirectLoop, hostOf(t.now().url), "")
}

// ready waits for a new document to be worth reading.
func (t *tab) ready(ctx context.Context, at state, sink engines.Sink) error {
	var page struct{ Parsed, Substantial, Refresh, HalfBuilt bool }
	ask := func() error {
		return t.ask(ctx, "", "ready", map[string]int64{"limit": share(ctx, maxLoadWait).Milliseconds()}, &page)
	}
	if err := ask(); err != nil {
		return err
	}
	if page.Refresh && t.window.awaitFor(ctx, 2*time.Second, func() bool { return t.started != at.started }) {
		return errInterrupted
	}
	if !page.Parsed {
		sink.Note(engines.Errorf(engines.CodeStillLoading, "the page had not finished loading, so this may be only its start").
			WithHint("call again with a larger timeout_ms").Warning())
		return nil
	}
	patience := maxCodeWait
	if page.Substantial {
		patience = maxExtraCodeWait
	}
	if at.document != nil {
		if err := t.afterCode(ctx, at.document.serial, patience, ask); err != nil {
			return err
		}
	}
	if t.now().started != at.started {
		return errInterrupted
	}
	if page.HalfBuilt || !page.Substantial && t.lacksCode(at.document) {
		sink.Note(engines.Errorf(engines.CodeStillLoading, "the application was still building its page").
			WithHint("use a wait step for something that it should show").Warning())
	}
	return nil
}

// lacksCode reports whether a document's scripts or frames are still on their way.
func (t *tab) lacksCode(document *request) bool {
	t.window.mu.Lock()
	defer t.window.mu.Unlock()
	return document != nil && t.awaitsCode(document.serial, document)
}

// afterCode waits for scripts and frames that are on their way, which the agent
// cannot see, and has it settle again after each batch.
func (t *tab) afterCode(ctx context.Context, since int, patience time.Duration, settle func() error) error {
	arrived := func() bool { return !t.awaitsCode(since, t.document) || t.unresponsive() }
	for end := time.Now().Add(patience); ; {
		t.window.mu.Lock()
		done := arrived()
		t.window.mu.Unlock()
		if done || !t.window.awaitFor(ctx, time.Until(end), arrived) {
			return nil
		}
		if err := settle(); err != nil {
			return err
		}
	}
}

func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Host
	}
	return ""
}

// unreachable says why the browser shows its error page. Behind the proxy it knows little itself.
func (t *tab) unreachable(ctx context.Context, address string) error {
	host := hostOf(address)
	if err := t.window.failureAt(address); err != nil {
		return engines.NetworkError(ctx, host, err)
	}
	if status, header := t.response(); status >= 400 {
		return engines.Refusal(nil, status, header) // an error with no body of its own
	}
	var why string
	t.window.awaitFor(ctx, 200*time.Millisecond, func() bool {
		if t.document != nil {
			why = t.document.failure
		}
		return why != ""
	})
	has := func(word string) bool { return strings.Contains(strings.ToUpper(why), word) }
	code := engines.CodeConnectionFailed
	switch {
	case has("CERT") || has("SSL") || has("SEC_ERROR"):
		code = engines.CodeTLS
	case has("REDIRECT"):
		code = engines.CodeRedirectLoop
	case has("NAME_NOT_RESOLVED"):
		code = engines.CodeHostNotFound
	}
	return engines.Unreachable(code, host, why)
}

// retryAcrossNavigation repeats a look at the page when a navigation cuts it short.
func (t *tab) retryAcrossNavigation(ctx context.Context, sink engines.Sink, look func() error) error {
	for range maxClientRedirect {
		before := t.now()
		err := look()
		if !errors.Is(err, errInterrupted) {
			return err
		}
		t.window.awaitFor(ctx, 100*time.Millisecond, func() bool { return t.unresponsive() || t.documents != before.documents })
		if err := t.awaitNavigation(ctx, before, sink); err != nil {
			return err
		}
		if t.now().dialog != nil {
			return errInterrupted
		}
	}
	return engines.Unreachable(engines.CodeRedirectLoop, hostOf(t.now().url), "")
}
