package cdp

import (
	"context"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates/safe"
)

const blank = "about:blank"

type browsingContext struct {
	browser   *chromium
	id        cdp.BrowserContextID
	options   driver.Options
	elsewhere bool // its loopback and its disk are not ours
	unproxied bool
	holdsAll  atomic.Bool
	opening   atomic.Bool // the next blank tab is ours
}

// Proxied tells doctor how the context is guarded.
func (c *browsingContext) Proxied() bool { return !c.unproxied }

func (c *browsingContext) NewTab(ctx context.Context) (driver.Tab, error) {
	c.opening.Store(true)
	defer c.opening.Store(false)
	created, err := call(ctx, c.browser.root, target.CreateTarget, target.CreateTargetParams{URL: blank, BrowserContextID: c.id})
	if err != nil {
		return nil, err
	}
	// The browser announces a target before it answers.
	for _, t := range c.browser.tabsOf(c) {
		if t.id != created.TargetID {
			continue
		}
		select {
		case <-t.prepared:
			return t, nil
		case <-ctx.Done():
			safe.Go(t.Close)
			return nil, ctx.Err()
		}
	}
	return nil, driver.ErrGone
}

func (c *browsingContext) Cookies(ctx context.Context) ([]driver.Cookie, error) {
	jar, err := call(ctx, c.browser.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: c.id})
	cookies := make([]driver.Cookie, len(jar.Cookies))
	for i, k := range jar.Cookies {
		cookies[i] = driver.Cookie{
			Name: k.Name, Value: k.Value, Domain: k.Domain, Path: k.Path, Expires: max(k.Expires, 0),
			HTTPOnly: k.HTTPOnly, Secure: k.Secure, SameSite: string(k.SameSite),
		}
	}
	return cookies, err
}

func (c *browsingContext) SetCookies(ctx context.Context, cookies []driver.Cookie) error {
	params := storage.SetCookiesParams{BrowserContextID: c.id}
	for _, k := range cookies {
		params.Cookies = append(params.Cookies, &network.CookieParam{
			Name: k.Name, Value: k.Value, Domain: k.Domain, Path: k.Path, Expires: cdp.TimeSinceEpoch(k.Expires),
			HTTPOnly: k.HTTPOnly, Secure: k.Secure, SameSite: network.CookieSameSite(k.SameSite),
		})
	}
	return do(ctx, c.browser.root, storage.SetCookies, params)
}

func (c *browsingContext) Close() {
	b := c.browser
	if ownsBrowser(c.options) {
		b.close()
		return
	}
	ctx, stop := context.WithTimeout(context.Background(), closeTimeout)
	defer stop()
	_ = do(ctx, b.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: c.id}) // a dead browser has no contexts
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.contexts, c.id)
}
