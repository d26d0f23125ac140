package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"browser-gateway/engines/browser/agent"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates"
	"browser-gateway/gates/safe"
)

const maxTabs = 16

// window is a browsing context behind the guard, and what is known of its tabs.
// The driver's events change that knowledge under mu; those who wait for them use await.
type window struct {
	Egress
	proxy   Proxy
	context driver.Context
	trusted bool        // a throwaway profile, in which DEV_HOSTS applies
	standIn atomic.Bool // documents are answered with an empty page
	browser string      // "" is Chromium

	// For the call that holds the session.
	nextRef   int
	holdsAll  bool
	clipboard *copied

	incoming      string        // the folder where downloads arrive; "" refuses them
	incomingBytes *atomic.Int64 // what they take, with those of other windows

	mu        sync.Mutex
	changed   chan struct{}   // closed and replaced at each event
	scope     context.Context // carries the domains of the latest call
	tabs      []*tab          // the open ones, oldest first
	byDriver  map[driver.Tab]*tab
	lastTabID int
	downloads []*download
	quota     *quota // for the downloads that begin now
	failures  []failure
	mocks     []mock
	logins    map[string]login // by origin
}

func openWindow(ctx context.Context, d driver.Driver, egress Egress, options driver.Options) (*window, error) {
	egress.redactor = cmp.Or(egress.redactor, new(gates.Redactor))
	w := &window{
		Egress: egress, nextRef: 1, browser: options.Browser, logins: map[string]login{}, trusted: options.ProfileDir == "" && !options.Attached,
		changed: make(chan struct{}), scope: context.WithoutCancel(ctx), byDriver: map[driver.Tab]*tab{},
		incoming: options.Downloads, incomingBytes: new(atomic.Int64), quota: new(idleQuota),
	}
	var err error
	if options.Scripts, err = agent.Scripts(); err != nil {
		return nil, err
	}
	if w.proxy, err = egress.listen(func(f gates.Failure) { w.failed(failure{host: f.Host, err: f.Err}) }); err != nil {
		return nil, err
	}
	options.Proxy, options.Admit, options.Listen = w.proxy.Addr(), w.admit, w.observe
	if w.context, err = d.Open(ctx, options); err != nil {
		w.proxy.Close()
		return nil, err
	}
	if err := w.holdRequests(ctx); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *window) close() {
	defer w.proxy.Close()
	defer w.dropDownloads()
	w.context.Close()
}

func (w *window) newTab(ctx context.Context) (*tab, error) {
	opened, err := w.context.NewTab(ctx)
	if err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if t := w.byDriver[opened]; t != nil {
		return t, nil
	}
	return nil, driver.ErrGone
}

func (w *window) observe(from driver.Tab, e driver.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	t := w.byDriver[from]
	switch {
	case e.Kind == driver.Opened && len(w.tabs) >= maxTabs:
		safe.Go(from.Close)
	case e.Kind == driver.Opened:
		w.lastTabID++
		t = newTab(w, from, w.lastTabID)
		w.byDriver[from], w.tabs = t, append(w.tabs, t)
		if opener := w.byDriver[e.Opener]; opener != nil {
			t.opener, opener.popup = opener, t
		}
	case e.Kind == driver.DownloadBegan || e.Kind == driver.DownloadGrew || e.Kind == driver.DownloadEnded:
		w.observeDownload(from, e)
	case t != nil:
		t.observe(e)
		if t.gone != "" {
			delete(w.byDriver, from)
			w.tabs = slices.DeleteFunc(w.tabs, func(open *tab) bool { return open == t })
		}
	}
	close(w.changed)
	w.changed = make(chan struct{})
}

// await returns once the condition, which runs under the lock, holds.
func (w *window) await(ctx context.Context, holds func() bool) error {
	for {
		done, changed := w.check(holds)
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (w *window) check(holds func() bool) (bool, <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return holds(), w.changed
}

// errInterrupted says that the tab did something that makes the work in hand moot.
var errInterrupted = errors.New("the page interrupted the work")

// unless runs work, and breaks it off as soon as the condition holds.
func (w *window) unless(ctx context.Context, holds func() bool, work func(context.Context) error) error {
	inner, stop := context.WithCancel(ctx)
	defer stop()
	safe.Go(func() {
		defer stop()
		_ = w.await(inner, holds) // either way the work is over
	})
	err := work(inner)
	if err != nil && ctx.Err() == nil && inner.Err() != nil {
		return errInterrupted
	}
	return err
}
