// Package drivertest is a driver with no browser, for tests under testing/synctest. Every URL gives the same page:
// a button "Add" and the count of its clicks, and after LateText the word "Arrived". Nothing is sent anywhere.
package drivertest

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates"
)

// LateText is how long a page takes to show "Arrived".
const LateText = 10 * time.Second

// Driver can be used again after Close. Set its fields while no call is running.
type Driver struct {
	// Before, if set, runs ahead of each protocol call, and may fail it, delay it or crash the browser.
	Before  func(ctx context.Context, call string) error
	OnClick func(*Tab)

	mu       sync.Mutex
	contexts map[*browsingContext]bool
	tabs     []*Tab
	running  bool
}

// Running reports whether the browser has been started and not closed, and how many contexts are open.
func (d *Driver) Running() (running bool, contexts int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.running, len(d.contexts)
}

// Tabs are all that were ever opened.
func (d *Driver) Tabs() []*Tab {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.tabs)
}

// Crash kills the browser.
func (d *Driver) Crash() {
	d.mu.Lock()
	for c := range d.contexts {
		d.contexts[c] = false
	}
	d.running = false
	d.mu.Unlock()
	for _, t := range d.Tabs() {
		t.End(driver.Crashed)
	}
}

// Close implements driver.Driver.
func (d *Driver) Close() { d.Crash() }

func (d *Driver) call(ctx context.Context, name string, alive func() bool) error {
	if d.Before != nil {
		if err := d.Before(ctx, name); err != nil {
			return err
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if !alive() {
		return driver.ErrGone
	}
	return ctx.Err()
}

// Open implements driver.Driver.
func (d *Driver) Open(ctx context.Context, options driver.Options) (driver.Context, error) {
	if err := d.call(ctx, "Open", func() bool { return true }); err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.contexts == nil {
		d.contexts = map[*browsingContext]bool{}
	}
	c := &browsingContext{d, options}
	d.running, d.contexts[c] = true, true
	return c, nil
}

type browsingContext struct {
	driver  *Driver
	options driver.Options
}

func (c *browsingContext) alive() bool { return c.driver.contexts[c] }

func (c *browsingContext) NewTab(ctx context.Context) (driver.Tab, error) {
	if err := c.driver.call(ctx, "NewTab", c.alive); err != nil {
		return nil, err
	}
	t := &Tab{owner: c, url: "about:blank"}
	c.driver.mu.Lock()
	c.driver.tabs = append(c.driver.tabs, t)
	c.driver.mu.Unlock()
	t.emit(driver.Event{Kind: driver.Opened})
	return t, nil
}

func (c *browsingContext) Cookies(ctx context.Context) ([]driver.Cookie, error) {
	return nil, c.driver.call(ctx, "Cookies", c.alive)
}

func (c *browsingContext) SetCookies(ctx context.Context, _ []driver.Cookie) error {
	return c.driver.call(ctx, "SetCookies", c.alive)
}

func (c *browsingContext) HoldAll(ctx context.Context, _ bool) error {
	return c.driver.call(ctx, "HoldAll", c.alive)
}

func (c *browsingContext) Close() {
	c.driver.mu.Lock()
	defer c.driver.mu.Unlock()
	delete(c.driver.contexts, c)
}

// Tab implements driver.Tab. What the page does not have, such as frames and dialogs, is left to the nil interface.
type Tab struct {
	driver.Tab
	Clicks    int
	Cancelled sync.Map // by the ID of a download

	owner     *browsingContext
	gone      bool // under the driver's lock
	url       string
	loaded    time.Time
	changed   bool
	downloads int
}

func (t *Tab) emit(e driver.Event) { t.owner.options.Listen(t, e) }

func (t *Tab) call(ctx context.Context, name string) error {
	return t.owner.driver.call(ctx, name, func() bool { return t.owner.alive() && !t.gone })
}

// End crashes or closes the tab alone.
func (t *Tab) End(how driver.EventKind) {
	t.owner.driver.mu.Lock()
	t.gone = true
	t.owner.driver.mu.Unlock()
	t.emit(driver.Event{Kind: how})
}

// Close implements driver.Tab.
func (t *Tab) Close() { t.End(driver.Closed) }

// Go implements driver.Tab.
func (t *Tab) Go(ctx context.Context, move driver.Move) error {
	if err := t.call(ctx, "Go"); err != nil || move.Stop {
		return err
	}
	if move.URL != "" {
		t.url = move.URL
	}
	t.loaded = time.Now()
	t.emit(driver.Event{Kind: driver.Navigating})
	t.emit(driver.Event{Kind: driver.Requested, ID: "1", URL: t.url, Method: "GET", Type: "document", Top: true})
	t.emit(driver.Event{Kind: driver.Responded, ID: "1", Status: 200})
	t.emit(driver.Event{Kind: driver.Committed, URL: t.url})
	t.emit(driver.Event{Kind: driver.Finished, ID: "1"})
	return nil
}

// Origin implements driver.Tab.
func (t *Tab) Origin(context.Context, driver.Frame) (string, error) {
	u, err := url.Parse(t.url)
	if err != nil || u.Host == "" {
		return driver.Opaque, err
	}
	return u.Scheme + "://" + u.Host, nil
}

// Eval implements driver.Tab.
func (t *Tab) Eval(ctx context.Context, call driver.Call) (json.RawMessage, error) {
	if err := t.call(ctx, "Eval"); err != nil {
		return nil, err
	}
	return t.runScript(call)
}

// Input implements driver.Tab.
func (t *Tab) Input(ctx context.Context, events ...driver.Input) error {
	err := t.call(ctx, "Input")
	if err == nil && slices.ContainsFunc(events, func(e driver.Input) bool { return e.Kind == driver.MouseUp }) {
		t.Clicks, t.changed = t.Clicks+1, true
		if t.owner.driver.OnClick != nil {
			t.owner.driver.OnClick(t)
		}
	}
	return err
}

// Capture implements driver.Tab.
func (t *Tab) Capture(ctx context.Context, _ driver.Capture) ([]byte, error) {
	return []byte("%PDF-"), t.call(ctx, "Capture")
}

// CancelDownload implements driver.Tab.
func (t *Tab) CancelDownload(id string) { t.Cancelled.Store(id, true) }

// Download has the page save a small file that claims a size. It is quicker than any cancellation.
func (t *Tab) Download(size int64) (id string) {
	t.downloads++
	id = strconv.Itoa(t.downloads)
	path := filepath.Join(t.owner.options.Downloads, id)
	t.emit(driver.Event{Kind: driver.DownloadBegan, ID: id, Text: "report.csv"})
	t.emit(driver.Event{Kind: driver.DownloadGrew, ID: id, Bytes: size})
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("a,b"), 0o600))
	t.emit(driver.Event{Kind: driver.DownloadEnded, ID: id, Text: path, Bytes: size, Failed: err != nil})
	return id
}

// NoProxy stands in for the guard's proxy, whose socket would stop synctest's clock.
type NoProxy struct{}

// Addr is no address.
func (NoProxy) Addr() string { return "" }

// Use does nothing.
func (NoProxy) Use(*gates.Guard) {}

// Close does nothing.
func (NoProxy) Close() {}
