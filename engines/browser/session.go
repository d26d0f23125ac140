package browser

import (
	"context"
	"crypto/rand"
	"net/url"
	"path/filepath"
	"sync/atomic"
	"time"

	"browser-gateway/config/home"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/journal"
	"browser-gateway/gates"
)

// pingTimeout is how long a tab may take to answer after a call has timed out on it.
const pingTimeout = 700 * time.Millisecond

// session is what a handle stands for. Only the holder of its turn touches what is below that.
type session struct {
	name     string
	named    bool // by the caller, so it is never thrown out to make room
	identity      // fixed

	// Of the command that opened it.
	settings map[string]string
	redactor *gates.Redactor

	// Guarded by the registry's lock.
	users       int
	lastUsed    time.Time
	address     string
	expiry      *time.Timer
	uncertified *url.URL // its page, if the tab accepts bad certificates for that

	listed atomic.Pointer[[]TabInfo] // as the latest call left them

	turn    chan struct{} // callers queue here in order
	closed  bool
	window  *window
	unlock  func() // frees its profile
	tab     *tab
	actedIn driver.Frame // by the latest action, which a dialog may have held up
	nextRef int          // kept across windows
	typed   []string     // the latest values of fill and type steps
	journal journal.Journal
	acted   period
	saved   *savedSession // still to be restored
	stored  time.Time     // when this process last saved it
}

// identity is what a session runs on.
type identity struct {
	Engine  string `json:"engine,omitempty"`
	Browser string `json:"browser,omitempty"`
	Profile string `json:"profile,omitempty"`
}

func tabGone() error {
	return engines.Errorf(engines.CodeSessionExpired, "the session's tab is gone").WithHint("give a url, or choose another with a tab step")
}

// revive gives the session a working tab, and says which URL to open in it.
func (r *run) revive(ctx context.Context) (address string, err error) {
	s := r.session
	if s.window != nil {
		s.window.confine(ctx)
		s.window.allowDownloads(r.downloadQuota())
		s.window.handOver(r.egress)
		_ = s.window.holdRequests(ctx) // a browser that has died is replaced below
	}
	if s.tab != nil && (s.tab.now().gone == "" || r.args.choosesTab()) {
		r.tab = s.tab
		refused := r.vet(ctx, s.tab)
		if refused == nil || r.args.choosesTab() {
			return r.args.URL, nil
		}
		if r.tab = nil; !r.args.opensPage() {
			return "", refused
		}
		defer s.tab.close() // once there is another, since a browser may end with its last
	}
	address = r.args.URL
	if s.tab != nil && !r.args.opensPage() {
		if address = s.tab.reopensAt(); address == "" {
			return "", tabGone()
		}
		r.log.Warn("replacing a tab that crashed or hung", "session", s.name)
		r.sink.Note(engines.Errorf(engines.CodeTabReplaced, "the tab had crashed or hung, so its page was opened anew").
			WithHint("refs and what was typed are gone; no action was repeated").Warning())
	}
	t, err := r.freshTab(ctx)
	if err != nil {
		return "", err
	}
	r.use(t)
	if s.saved != nil {
		return r.restore(ctx)
	}
	return address, nil
}

// reopensAt is the URL for the successor of a lost tab; "" if it was closed on purpose, or had none.
func (t *tab) reopensAt() string {
	if at := t.now(); at.gone == driver.Crashed || t.replaced {
		return at.resumeAt
	}
	return ""
}

// freshTab opens a tab in the session's window, or in a new one if there is none that works.
func (r *run) freshTab(ctx context.Context) (*tab, error) {
	s := r.session
	if s.window != nil {
		if t, err := s.window.newTab(ctx); err == nil || ctx.Err() != nil {
			return t, err
		}
		s.closeWindow()
		r.log.Warn("replacing a browser that died", "session", s.name)
		r.sink.Note(engines.Errorf(engines.CodeTabReplaced, "the browser had died, so the session's cookies and other tabs are gone").Warning())
	}
	if err := r.openWindow(ctx); err != nil {
		return nil, err
	}
	return s.window.newTab(ctx)
}

func (r *run) openWindow(ctx context.Context) (err error) {
	s := r.session
	r.sweep.Do(func() { sweepIncoming(r.cfg.OutputDir) })
	incoming := filepath.Join(r.cfg.OutputDir, home.IncomingPrefix+rand.Text()[:8])
	options := driver.Options{Browser: s.Browser, Headed: r.cfg.Headed.On(), Downloads: incoming, Attached: s.Profile == attachedProfile}
	if s.Profile != "" && !options.Attached {
		if options.ProfileDir, s.unlock, err = r.lockProfile(s.identity, s.name); err != nil {
			return err
		}
	}
	if s.window, err = openWindow(ctx, r.drivers[s.Engine], r.egress, options); err != nil {
		s.closeWindow()
		return err
	}
	s.window.allowDownloads(r.downloadQuota())
	s.window.nextRef, s.window.incomingBytes = max(s.nextRef, 1), &r.incomingBytes // it has no tab yet
	return nil
}

func (r *run) downloadQuota() quota {
	if r.mayGoOn() {
		return stepsQuota
	}
	return openingQuota
}

func (s *session) closeWindow() {
	if s.window != nil {
		s.nextRef = s.window.nextRef
		s.window.close()
	}
	if s.unlock != nil {
		s.unlock()
	}
	s.window, s.unlock = nil, nil
}

// stopOrReplaceTab stops what a call that ran out of time has left running. A tab that no longer answers is closed.
func (s *session) stopOrReplaceTab() {
	t := s.tab
	if t == nil || t.now().gone != "" || t.now().dialog != nil {
		return
	}
	ctx, stop := context.WithTimeout(context.Background(), pingTimeout)
	defer stop()
	if at := t.now(); at.loading || at.document != nil && !t.received(at.document) {
		_ = t.driver.Go(ctx, driver.Move{Stop: true}) // the ping tells whether that was enough
		_ = t.window.await(ctx, func() bool { return !t.loading })
	}
	if t.abandon(ctx, "") != nil && t.now().dialog == nil {
		t.replaced = true
		t.close()
	}
}

// close ends the tab, and does not wait to be told so.
func (t *tab) close() {
	t.driver.Close()
	t.window.observe(t.driver, driver.Event{Kind: driver.Closed})
}

func (t *tab) received(document *request) bool {
	t.window.mu.Lock()
	defer t.window.mu.Unlock()
	return document.ended
}
