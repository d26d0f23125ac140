package browser

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/journal"
	"browser-gateway/engines/browser/step"
	"browser-gateway/gates"
)

// saveTimeout is what saving may take once the call's own time is up.
const saveTimeout = 400 * time.Millisecond

// save writes the session down. What the page will not tell in time stays as it was last saved.
// Failing to is the call's error if the caller named the session, and so means to go on with it.
func (r *run) save(ctx context.Context) error {
	s := r.session
	if ctx.Err() != nil {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(context.WithoutCancel(ctx), saveTimeout)
		defer stop()
	}
	saved, _ := r.store.load(s.name) // it was readable when the call began
	saved = cmp.Or(saved, &savedSession{Named: s.named})
	before := saved.essentials()
	r.takeEssentials(ctx, saved)
	if isLive := !s.stored.IsZero(); isLive && s.Profile == "" && saved.essentials() == before {
		r.afterReply = append(r.afterReply, func() { // the disk is slower than a click, and a crash now would lose only refs and the journal's last step
			ctx, stop := context.WithTimeout(context.Background(), time.Second)
			defer stop()
			_ = r.write(ctx, saved) // the next change of the essentials meets any fault again
		})
		return nil
	}

	err := r.write(ctx, saved)
	if err == nil {
		return nil
	}
	unsaved := engines.Errorf(engines.CodeSessionExpired, "the session could not be stored: %v", err).
		WithHint("make room in BROWSER_GATEWAY_HOME; the steps did run, so look before you repeat them")
	r.sink.Note(unsaved.Warning())
	if s.named {
		return unsaved
	}
	return nil
}

// essentials is all that is needed to bring the page back, in a form that can be compared.
func (saved savedSession) essentials() string {
	saved.Refs, saved.Journal = nil, journal.Journal{}
	return asJSON(saved)
}

func (r *run) takeEssentials(ctx context.Context, saved *savedSession) {
	s, t := r.session, r.tab
	saved.Wall = "" // a parked read that has been driven is a session like any other
	saved.identity, saved.Emulation = s.identity, t.emulation
	saved.URL, saved.NextRef = cmp.Or(r.storableURL(t.now().resumeAt), saved.URL), s.window.nextRef
	saved.Logins, saved.Mocks, saved.OtherURLs = s.window.storableLogins(), s.window.mockSteps(), nil
	for i, m := range saved.Mocks {
		saved.Mocks[i].Target, saved.Mocks[i].Value = r.redactor.Redact(m.Target), r.redactor.Redact(m.Value)
	}
	for _, other := range s.window.openTabs() {
		if address := other.now().resumeAt; other != t && address != "" {
			saved.OtherURLs = append(saved.OtherURLs, r.storableURL(address))
		}
	}
	saved.Typed = redactEach(r.redactor, slices.Clone(s.typed))
	if s.Profile == "" { // a profile keeps its own
		if cookies, err := s.window.context.Cookies(ctx); err == nil {
			saved.Cookies = cookies
		}
		saved.takeStorage(ctx, t)
	}
}

// write adds the refs and the journal.
func (r *run) write(ctx context.Context, saved *savedSession) error {
	s, t := r.session, r.tab
	s.journalRequests()
	saved.SavedAt, saved.Journal, saved.Refs = time.Now(), s.journal, nil
	_ = t.ask(ctx, "", "signatures", nil, &saved.Refs) // without them, old refs are stale
	showsSecret := t.showsSecret(ctx)
	maps.DeleteFunc(saved.Refs, func(_, signature string) bool {
		// A signature writes numbers as #, and a secret in that spelling would not be known.
		return gates.IsRedacted(r.redactor.Redact(signature)) || showsSecret && strings.Contains(signature, "#")
	})
	err := r.store.Save(s.name, saved)
	if err == nil {
		s.stored = r.store.savedAt(s.name)
	}
	return err
}

// takeStorage notes the web storage of the origin that the tab shows.
func (saved *savedSession) takeStorage(ctx context.Context, t *tab) {
	var held savedStorage
	at, err := t.placeOf(ctx, "")
	if err != nil || !strings.HasPrefix(at.origin, "http") || t.askIn(ctx, at, "savedStorage", nil, &held) != nil {
		return
	}
	if len(held.Local)+len(held.Session) == 0 {
		delete(saved.Storage, at.origin)
		return
	}
	if saved.Storage == nil {
		saved.Storage = map[string]savedStorage{}
	}
	saved.Storage[at.origin] = held
}

// restore puts a stored session into its new tab, and says which URL to open.
func (r *run) restore(ctx context.Context) (address string, err error) {
	s, t := r.session, r.tab
	saved := s.saved
	s.saved, s.typed, t.emulation = nil, saved.Typed, saved.Emulation
	if len(saved.Cookies) > 0 {
		if err := s.window.context.SetCookies(ctx, saved.Cookies); err != nil {
			return "", err
		}
	}
	if err := r.restoreInterception(ctx, saved); err != nil {
		return "", err
	}
	if t.emulation.Network == driver.Offline { // or the page could not be opened
		t.emulation.Network, r.goesOffline = "", true
	}
	if t.emulation != (driver.Emulation{}) {
		if err := t.driver.Emulate(ctx, t.emulation); err != nil {
			return "", err
		}
	}
	if saved.Wall == "" && (r.notShared != "" || !r.args.opensPage()) {
		why := cmp.Or(r.notShared, "the session had no live page")
		r.sink.Note(engines.Errorf(engines.CodePageReloaded, "the page was reloaded with the stored cookies, since %s", why).
			WithHint("what was typed or opened on it is gone; no action was repeated").Warning())
	}
	if err := t.restoreStorage(ctx, saved.Storage, r.sink); err != nil || r.args.opensPage() {
		return r.args.URL, err
	}
	if saved.URL == "" {
		return "", tabGone()
	}
	r.savedRefs = saved.Refs
	return r.resumableURL(saved.URL)
}

// restoreInterception puts mocks and logins back. A mock answers nothing while its host is not among DEV_HOSTS.
func (r *run) restoreInterception(ctx context.Context, saved *savedSession) error {
	w := r.session.window
	w.mu.Lock()
	for _, s := range saved.Mocks {
		if m, err := step.ParseMock(s.Value); err == nil {
			w.mocks = append(w.mocks, mock{m, s, step.URLPattern(s.Target)})
		}
	}
	for origin, header := range saved.Logins {
		w.logins[origin] = login{header, true}
	}
	w.mu.Unlock()
	return w.holdRequests(ctx)
}

// restoreStorage visits each origin, since only a page of its own can write its storage. An empty one stands in.
func (t *tab) restoreStorage(ctx context.Context, byOrigin map[string]savedStorage, sink engines.Sink) error {
	t.window.standIn.Store(true)
	defer t.window.standIn.Store(false)
	for origin, storage := range byOrigin {
		if err := t.move(ctx, driver.Move{URL: origin + "/"}, sink); err != nil {
			return err
		}
		if err := t.askIn(ctx, place{origin: origin}, "restoreStorage", storage, nil); err != nil {
			return err
		}
	}
	return nil
}

// restoreRefs lets the refs of the last command stand, where exactly one control fits each.
func (r *run) restoreRefs(ctx context.Context) {
	if r.savedRefs != nil && r.tab.ask(ctx, "", "restoreRefs", r.savedRefs, nil) == nil {
		r.tab.refs.ranges = append([]refRange{{from: 1, to: r.session.nextRef}}, r.tab.refs.ranges...)
		r.opened = false
	}
}
