package browser

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"strings"

	"browser-gateway/config/home"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/evidence/signals"
)

// Visitor reads the pages that a throwaway Chromium is refused: in Firefox, in a profile, or with a person.
type Visitor struct {
	*Sessions
	slots chan struct{}
	alone chan struct{} // a profile opens once at a time, and a person has one window to look at
}

// Visitor starts nothing.
func (ss *Sessions) Visitor() *Visitor {
	return &Visitor{ss, make(chan struct{}, maxRenders), make(chan struct{}, 1)}
}

// HasProfile reports whether a persistent profile has been made.
func (v *Visitor) HasProfile(name string) bool {
	_, err := os.Stat(home.Profiles.In(v.cfg.Home, name, home.ProfileFile))
	return err == nil
}

// Visit returns the page's DOM.
func (v *Visitor) Visit(ctx context.Context, visit engines.Visit, sink engines.Sink) (*engines.Document, error) {
	if err := engines.CheckName("profile", visit.Profile); err != nil {
		return nil, err
	}
	slots := v.slots
	if visit.Profile != "" || visit.Person != "" {
		slots = v.alone
	}
	release, err := acquire(ctx, slots)
	if err != nil {
		return nil, err
	}
	defer release()
	document, err := v.visit(ctx, visit, sink)
	if document == nil && err == nil { // the person closed the window, and what they did there may be enough
		visit.Person = ""
		document, err = v.visit(ctx, visit, sink)
	}
	return document, crashAware(err)
}

func (v *Visitor) visit(ctx context.Context, visit engines.Visit, sink engines.Sink) (*engines.Document, error) {
	d, options := v.drivers["cdp"], driver.Options{Headed: v.cfg.Headed.On() || visit.Person != "", Attached: visit.Profile == attachedProfile}
	if visit.Firefox {
		d, options.Browser = v.drivers["playwright"], "firefox"
	}
	if visit.Profile != "" && !options.Attached {
		dataDir, unlock, err := v.lockProfile(identity{Profile: visit.Profile}, "of a read")
		if err != nil {
			return nil, err
		}
		defer unlock()
		options.ProfileDir = dataDir
	}
	w, err := openWindow(ctx, d, v.egress, options)
	if err != nil {
		return nil, err
	}
	defer w.close()
	defer w.reportBlocked(sink)
	t, err := w.newTab(ctx)
	if err != nil {
		return nil, err
	}
	jar, err := v.lendCookies(ctx, w, visit)
	if err != nil {
		return nil, err
	}
	defer jar.keep(sink)
	if visit.Person != "" {
		return t.awaitPerson(ctx, visit, jar, sink)
	}
	seen, err := t.render(ctx, visit.URL, sink)
	if err != nil {
		return nil, err
	}
	jar.refresh(ctx)
	if visit.Profile != "" { // what a signed-in page calls is private
		return seen.Document, nil
	}
	return t.withAPIs(ctx, seen, sink), nil
}

// awaitPerson opens the page and only watches, until it is there. It gives no document if the person closes the tab.
func (t *tab) awaitPerson(ctx context.Context, visit engines.Visit, jar *cookieJar, sink engines.Sink) (*engines.Document, error) {
	blank := t.now()
	if err := t.startNavigation(ctx, driver.Move{URL: visit.URL.String()}); err != nil {
		return nil, err
	}
	sink.Note(engines.Progress("waiting for you in the window; close it when you are done"))
	for !t.window.awaitFor(ctx, lookInterval, func() bool { return t.gone != "" }) {
		if ctx.Err() != nil {
			return nil, engines.Errorf(visit.Person, "nobody passed the check or signed in before the deadline")
		}
		if t.awaitNavigation(ctx, blank, sink) != nil || t.now().documents == blank.documents {
			continue // a dialog or an error page is the person's to deal with
		}
		seen, err := t.see(ctx, sink)
		jar.refresh(ctx)
		if err == nil && seen.fulfils(visit) {
			return seen.Document, nil
		}
	}
	return nil, nil
}

// fulfils reports whether this is the page that was asked for. Signing in leads through others that are no walls.
func (seen renderedPage) fulfils(visit engines.Visit) bool {
	at, err := url.Parse(seen.URL)
	if err != nil || seen.wall != "" || seen.blank || seen.Status >= http.StatusBadRequest {
		return false
	}
	return visit.Person == engines.Code(signals.Challenge) ||
		at.Host == visit.URL.Host && strings.TrimSuffix(at.Path, "/") == strings.TrimSuffix(visit.URL.Path, "/") && at.RawQuery == visit.URL.RawQuery
}
