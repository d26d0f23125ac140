package host

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/subprocess/worker"
)

func init() { worker.Serve(Name, serve) } //nolint:gochecknoinits // it compares two arguments, and lets any binary be the worker

type host struct {
	conn       *worker.Conn
	playwright *pw.Playwright
	contexts   table[int, *browsingContext]
	tabs       table[int, *tab]
	downloads  table[string, pw.Download] // those under way
	lastID     atomic.Int64

	connected atomic.Pointer[browser] // the latest from a Playwright server
	launching sync.Mutex
	shared    map[Browser]*browser
}

func serve(c *worker.Conn) {
	h := &host{conn: c, shared: map[Browser]*browser{}}
	Start.Handle(c, noResult(h.start))
	Patch.Handle(c, noResult(patch))
	Ping.Handle(c, noResult(h.ping))
	Quit.Handle(c, noResult(func(none) error { return h.playwright.Stop() }))
	Open.Handle(c, noResult(h.open))

	NewTab.Handle(c, on(&h.contexts, (*browsingContext).newTab))
	Cookies.Handle(c, on(&h.contexts, (*browsingContext).cookies))
	SetCookies.Handle(c, do(&h.contexts, (*browsingContext).setCookies))
	HoldAll.Handle(c, do(&h.contexts, (*browsingContext).holdAll))
	CloseContext.Handle(c, do(&h.contexts, (*browsingContext).close))

	Go.Handle(c, do(&h.tabs, (*tab).move))
	Origin.Handle(c, on(&h.tabs, inWorlds(worlds.Origin)))
	Eval.Handle(c, on(&h.tabs, inWorlds(evaluate)))
	Child.Handle(c, on(&h.tabs, inWorlds(worlds.Child)))
	ClosedRoots.Handle(c, on(&h.tabs, inWorlds(closedRoots)))
	Input.Handle(c, do(&h.tabs, (*tab).input))
	Answer.Handle(c, do(&h.tabs, (*tab).answer))
	Emulate.Handle(c, do(&h.tabs, (*tab).emulate))
	Capture.Handle(c, on(&h.tabs, (*tab).capture))
	Body.Handle(c, on(&h.tabs, (*tab).body))
	RequestBody.Handle(c, on(&h.tabs, (*tab).requestBody))
	CloseTab.Handle(c, noResult(h.closeTab))
	CancelDownload.Handle(c, h.cancelDownload)
}

func noResult[P any](handle func(P) error) func(P) (none, error) {
	return func(params P) (none, error) { return none{}, handle(params) }
}

// mortal is a context or a tab.
type mortal interface {
	// usable waits until it can be worked on, or never will be.
	usable() bool

	// awaitEnd gives the events that tell of its end time to be sent.
	awaitEnd()
}

// on makes a handler of a method of contexts or tabs.
func on[T mortal, V, R any](all *table[int, T], method func(T, V) (R, error)) func(To[V]) (R, error) {
	return func(to To[V]) (result R, err error) {
		receiver, ok := all.get(to.ID)
		if !ok || !receiver.usable() {
			return result, driver.ErrGone
		}
		result, err = method(receiver, to.Value)
		if err = classified(err); errors.Is(err, driver.ErrGone) {
			receiver.awaitEnd()
		}
		return result, err
	}
}

func do[T mortal, V any](all *table[int, T], method func(T, V) error) func(To[V]) (none, error) {
	return on(all, func(receiver T, value V) (none, error) { return none{}, method(receiver, value) })
}

func mentions(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// classified sorts Playwright's errors into the classes that the engine acts on.
func classified(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, driver.ErrNavigated):
		return driver.ErrNavigated
	case errors.Is(err, driver.ErrGone) || errors.Is(err, pw.ErrTargetClosed) || mentions(err.Error(), "has been closed", "Target crashed", "Page crashed", "Target closed", "Connection closed"):
		return driver.ErrGone
	case mentions(err.Error(), "context was destroyed", "Frame was detached", "frame got detached", "Cannot find context", "Not attached to an active page", "no such frame"):
		return driver.ErrNavigated
	}
	return err
}

func runOptions(folder string) *pw.RunOptions { return &pw.RunOptions{DriverDirectory: folder} }

func (h *host) start(folder string) (err error) {
	h.playwright, err = pw.Run(runOptions(folder))
	return err
}

// patch applies the library's own mending to a driver. As the driver is there, nothing is downloaded.
func patch(folder string) error {
	d, err := pw.NewDriver(runOptions(folder))
	if err != nil {
		return err
	}
	return d.DownloadDriver()
}

// ping goes to Node and back, and needs no browser. It hangs with a server that has vanished in silence.
func (h *host) ping(none) error {
	if b := h.connected.Load(); b != nil {
		b.answers() // one that has hung up is replaced at the next open
	}
	requests, err := h.playwright.Request.NewContext()
	if err != nil {
		return err
	}
	return requests.Dispose()
}

func (h *host) nextID() int { return int(h.lastID.Add(1)) }

// within reports whether done is closed in time.
func within(limit time.Duration, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

// table is a map for concurrent use.
type table[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]V
}

func (t *table[K, V]) get(key K) (V, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, ok := t.entries[key]
	return value, ok
}

func (t *table[K, V]) put(key K, value V) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.entries == nil {
		t.entries = map[K]V{}
	}
	t.entries[key] = value
}

func (t *table[K, V]) remove(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.entries, key)
}

func (t *table[K, V]) values() []V {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Collect(maps.Values(t.entries))
}

// find gives a value that matches, or else the zero one.
func (t *table[K, V]) find(matches func(V) bool) (found V) {
	for _, value := range t.values() {
		if matches(value) {
			return value
		}
	}
	return found
}
