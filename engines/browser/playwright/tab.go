package playwright

import (
	"context"
	"encoding/json"
	"strings"
	"sync/atomic"

	"browser-gateway/engines/browser/cdp"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/playwright/host"
	"browser-gateway/engines/subprocess/worker"
)

type none = worker.None

type browsingContext struct {
	driver  *Driver
	link    *link
	id      int
	options driver.Options
	closing atomic.Bool
}

func (c *browsingContext) NewTab(ctx context.Context) (driver.Tab, error) {
	id, err := call(ctx, c.link, host.NewTab, c.id, none{})
	if err != nil {
		return nil, err
	}
	c.link.mu.Lock()
	defer c.link.mu.Unlock()
	if t := c.link.tabs[id]; t != nil {
		return t, nil
	}
	return nil, driver.ErrGone
}

func (c *browsingContext) Cookies(ctx context.Context) ([]driver.Cookie, error) {
	return call(ctx, c.link, host.Cookies, c.id, none{})
}

func (c *browsingContext) SetCookies(ctx context.Context, cookies []driver.Cookie) error {
	_, err := call(ctx, c.link, host.SetCookies, c.id, cookies)
	return err
}

func (c *browsingContext) HoldAll(ctx context.Context, all bool) error {
	_, err := call(ctx, c.link, host.HoldAll, c.id, all)
	return err
}

func (c *browsingContext) Close() {
	c.closing.Store(true)
	c.link.close(host.CloseContext, c.id)
	c.link.remove(c)
}

func (l *link) close(method worker.Method[host.To[none], none], id int) {
	ctx, stop := context.WithTimeout(context.Background(), closePatience)
	defer stop()
	_, _ = call(ctx, l, method, id, none{}) // it may be gone already
}

type tab struct {
	owner *browsingContext
	id    int
}

// ask checks each time that the browser can serve the call, since a later one may bring domains of its own.
func ask[V, R any](ctx context.Context, t *tab, method worker.Method[host.To[V], R], value V) (result R, err error) {
	if err := t.owner.driver.supports(ctx, t.owner.options); err != nil {
		return result, err
	}
	return call(ctx, t.owner.link, method, t.id, value)
}

func tell[V any](ctx context.Context, t *tab, method worker.Method[host.To[V], none], value V) error {
	_, err := ask(ctx, t, method, value)
	return err
}

func (t *tab) Go(ctx context.Context, move driver.Move) error {
	if t.owner.driver.serverFor(t.owner.options) != "" && strings.HasPrefix(move.URL, "file:") {
		return cdp.NoRemoteFiles()
	}
	if browser := t.owner.options.Browser; browser != "chromium" && strings.HasPrefix(move.URL, "file:") {
		return unsupported("%s cannot be kept inside the folder of a file: URL", browser).WithHint("use browser=chromium, or serve the file over HTTP")
	}
	return tell(ctx, t, host.Go, move)
}

func (t *tab) Origin(ctx context.Context, frame driver.Frame) (string, error) {
	return ask(ctx, t, host.Origin, frame)
}

func (t *tab) Eval(ctx context.Context, c driver.Call) (json.RawMessage, error) {
	result, err := ask(ctx, t, host.Eval, c)
	if result.Thrown != "" {
		return nil, result.Thrown
	}
	return result.Value, err
}

func (t *tab) Child(ctx context.Context, c driver.Call) (driver.Frame, error) {
	return ask(ctx, t, host.Child, c)
}

func (t *tab) ClosedRoots(ctx context.Context, c driver.Call) error {
	return tell(ctx, t, host.ClosedRoots, c)
}

func (t *tab) Input(ctx context.Context, events ...driver.Input) error {
	return tell(ctx, t, host.Input, events)
}

func (t *tab) Answer(ctx context.Context, accept bool, text string) error {
	return tell(ctx, t, host.Answer, host.Reply{Accept: accept, Text: text})
}

func (t *tab) Emulate(ctx context.Context, e driver.Emulation) error {
	return tell(ctx, t, host.Emulate, e)
}

func (t *tab) Capture(ctx context.Context, c driver.Capture) ([]byte, error) {
	return ask(ctx, t, host.Capture, c)
}

func (t *tab) Body(ctx context.Context, request string) ([]byte, error) {
	return ask(ctx, t, host.Body, request)
}

func (t *tab) RequestBody(ctx context.Context, request string) ([]byte, error) {
	return ask(ctx, t, host.RequestBody, request)
}

func (t *tab) CancelDownload(id string) {
	_ = host.CancelDownload.Send(t.owner.link.worker.Conn, id) // a string always encodes
}

func (t *tab) Close() { t.owner.link.close(host.CloseTab, t.id) }
