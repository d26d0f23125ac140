package host

import (
	"context"
	"sync/atomic"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates/safe"
)

type browsingContext struct {
	Launch
	host     *host
	id       int
	browser  *browser
	context  pw.BrowserContext
	target   atomic.Value        // Chromium's name for it, once it has a tab
	inner    table[string, bool] // frames that were traced to it
	holdsAll atomic.Bool
	acting   atomic.Int64 // the tab that last ran a function or got input
}

func (c *browsingContext) prepare() error {
	c.host.contexts.put(c.id, c)
	c.watch()
	if c.browser.devtools != nil {
		return c.context.AddInitScript(pw.Script{Content: &c.Scripts.Tracer})
	}
	if err := c.context.Route("**/*", c.route); err != nil {
		return err
	}
	return c.context.AddInitScript(pw.Script{Content: &c.Scripts.Shared})
}

func (*browsingContext) usable() bool { return true }

func (c *browsingContext) awaitEnd() {
	for _, t := range c.host.tabs.values() {
		if t.owner == c {
			t.awaitEnd()
		}
	}
}

// admit asks the gateway. No answer is a refusal.
func (c *browsingContext) admit(request driver.Request) driver.Admission {
	admission, _ := Admit.Call(context.Background(), c.host.conn, To[driver.Request]{c.id, request})
	return admission
}

// route admits requests in Firefox and WebKit. Playwright shows it no redirect.
func (c *browsingContext) route(route pw.Route) {
	admission := driver.Admission{Allow: true}
	if r := route.Request(); r.IsNavigationRequest() || c.holdsAll.Load() {
		admission = c.admit(driver.Request{URL: r.URL(), Method: r.Method(), Header: r.Headers(), Document: r.IsNavigationRequest(), Top: isTop(r)})
	}
	// These fail only if the page has gone, and the request with it.
	switch reply := admission.Reply; {
	case !admission.Allow:
		_ = route.Abort("aborted")
	case reply != nil && reply.Status == 0:
		_ = route.Abort("failed")
	case reply != nil:
		_ = route.Fulfill(pw.RouteFulfillOptions{Status: &reply.Status, Headers: reply.Header, Body: reply.Body})
	default:
		_ = route.Continue()
	}
}

func (c *browsingContext) tabOf(page pw.Page) *tab {
	return c.host.tabs.find(func(t *tab) bool { return t.hasPage() && t.page == page })
}

// newPagePatience is far longer than a page takes to open.
const newPagePatience = 5 * time.Second

// firstPage tries a second time if the first has no answer, since Playwright waits for ever on a page whose process
// died as it started. The later of the two is closed.
func firstPage(open func() (pw.Page, error)) (pw.Page, error) {
	type opening struct {
		page pw.Page
		err  error
	}
	first := make(chan opening, 1)
	var settled atomic.Bool
	try := func() {
		var o opening
		o.err = safe.Call(func() (err error) {
			o.page, err = open()
			return err
		})
		if !settled.Swap(true) {
			first <- o
		} else if o.err == nil {
			_ = o.page.Close() // it may be gone already
		}
	}
	safe.Go(try)
	defer time.AfterFunc(newPagePatience, safe.Func(try)).Stop()
	o := <-first
	return o.page, o.err
}

func (c *browsingContext) newTab(none) (int, error) {
	page, err := firstPage(c.context.NewPage)
	if err != nil {
		return 0, err
	}
	// A profile starts with a tab, which can go now that it is not the last.
	for _, other := range c.context.Pages() {
		if c.ProfileDir != "" && c.tabOf(other) == nil && other.URL() == blank {
			_ = other.Close()
		}
	}
	t := c.tabOf(page)
	if t == nil {
		return 0, driver.ErrGone
	}
	w, err := t.worlds()
	if err == nil {
		_, err = w.Origin(context.Background(), "") // it answers once the script is in place
	}
	return t.id, err
}

func (c *browsingContext) cookies(none) ([]driver.Cookie, error) {
	jar, err := c.context.Cookies()
	cookies := make([]driver.Cookie, len(jar))
	for i, k := range jar {
		cookies[i] = driver.Cookie{
			Name: k.Name, Value: k.Value, Domain: k.Domain, Path: k.Path, Expires: max(k.Expires, 0), HTTPOnly: k.HttpOnly, Secure: k.Secure,
		}
		if k.SameSite != nil {
			cookies[i].SameSite = string(*k.SameSite)
		}
	}
	return cookies, err
}

func (c *browsingContext) setCookies(cookies []driver.Cookie) error {
	jar := make([]pw.OptionalCookie, len(cookies))
	for i, k := range cookies {
		jar[i] = pw.OptionalCookie{Name: k.Name, Value: k.Value, Domain: &k.Domain, Path: &k.Path, HttpOnly: &k.HTTPOnly, Secure: &k.Secure}
		if k.Expires > 0 {
			jar[i].Expires = &k.Expires
		}
		if k.SameSite != "" {
			jar[i].SameSite = new(pw.SameSiteAttribute(k.SameSite))
		}
	}
	return c.context.AddCookies(jar)
}

func (c *browsingContext) close(none) error {
	defer c.host.contexts.remove(c.id)
	if c.sharesBrowser() {
		defer func() { _ = c.holdAll(false) }() // the browser may be gone
	}
	switch {
	case c.ProfileDir == "" && !c.sharesBrowser() && c.browser != nil:
		return c.browser.Close()
	case c.context != nil:
		return c.context.Close()
	}
	return nil
}
