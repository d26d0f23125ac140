package browser

import (
	"context"
	"slices"
	"time"

	"browser-gateway/engines"
)

// Park stores a read that met a wall, and returns its handle: the one given, if a session can have that name.
// It starts no browser. It goes to disk even in a server, so that a person can take it up from a terminal.
func (ss *Sessions) Park(handle string, read engines.Parked) (string, error) {
	saved, err := ss.store.load(handle)
	if err != nil {
		return "", err
	} else if saved == nil {
		named := handle != "" && engines.CheckName("session", handle) == nil
		if !named {
			handle = engines.NewHandle()
		}
		saved = &savedSession{Named: named, identity: identity{Engine: "cdp", Profile: read.Profile}}
	}
	saved.SavedAt, saved.URL, saved.Wall = time.Now(), ss.storableURL(read.URL), read.Wall
	return handle, ss.store.Save(handle, saved)
}

// Parked is the read that waits under a handle; nil if none does, or steps have made a live tab of it.
func (ss *Sessions) Parked(handle string) *engines.Parked {
	ss.mu.Lock()
	live := ss.live[handle] != nil
	ss.mu.Unlock()
	saved, _ := ss.store.load(handle) // a broken one is reported when it is used
	if live || saved == nil || saved.Wall == "" {
		return nil
	}
	address, err := ss.resumableURL(saved.URL)
	if err != nil {
		return nil // as a session it says why
	}
	return &engines.Parked{URL: address, Profile: saved.Profile, Wall: saved.Wall, Cookies: len(saved.Cookies) > 0}
}

// cookieJar carries a parked read's cookies into a window and back. With nothing saved it does nothing.
type cookieJar struct {
	store   store
	handle  string
	saved   *savedSession
	window  *window
	changed bool
}

func (ss *Sessions) lendCookies(ctx context.Context, w *window, visit engines.Visit) (*cookieJar, error) {
	jar := &cookieJar{store: ss.store, handle: visit.Session, window: w}
	if visit.Profile != "" { // its cookies must not reach a session that needs no gate
		return jar, nil
	}
	var err error
	if jar.saved, err = ss.store.load(visit.Session); jar.saved != nil && len(jar.saved.Cookies) > 0 {
		err = w.context.SetCookies(ctx, jar.saved.Cookies)
	}
	return jar, err
}

// refresh is called while the window is open, since a closed one tells nothing.
func (j *cookieJar) refresh(ctx context.Context) {
	if j.saved == nil {
		return
	}
	if cookies, err := j.window.context.Cookies(ctx); err == nil {
		j.changed = j.changed || !slices.Equal(j.saved.Cookies, cookies)
		j.saved.Cookies = cookies
	}
}

func (j *cookieJar) keep(sink engines.Sink) {
	if j.saved == nil || !j.changed {
		return
	}
	if err := j.store.Save(j.handle, j.saved); err != nil {
		sink.Note(engines.Errorf(engines.CodeSessionExpired, "the session's cookies could not be stored: %v", err).
			WithHint("make room in BROWSER_GATEWAY_HOME").Warning())
	}
}
