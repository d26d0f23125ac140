package host

import (
	"context"
	"encoding/base64"
	"slices"
	"strings"
	"sync"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates/safe"
)

// In Chromium, documents are admitted on the browser's own CDP session. Playwright's routes
// miss redirects, and would also turn off the cache and answer CORS preflights themselves.

const (
	ownerPatience = 5 * time.Second
	ownerRetry    = 20 * time.Millisecond
)

func (c *browsingContext) holdAll(all bool) error {
	if c.holdsAll.Swap(all) == all || c.browser.devtools == nil {
		return nil
	}
	return c.browser.holdRequests()
}

// holdsAll reports whether any of the browser's contexts wants that, which then slows them all.
func (b *browser) holdsAll() bool {
	return b.remote || b.host.contexts.find(func(c *browsingContext) bool { return c.browser == b && c.holdsAll.Load() }) != nil
}

func (b *browser) holdRequests() error {
	b.holding.Lock()
	defer b.holding.Unlock()

	held := []object{{"urlPattern": "*", "resourceType": "Document"}, {"urlPattern": "file:*"}}
	if b.holdsAll() {
		held = []object{{"urlPattern": "*"}}
	}
	return send(b.devtools, "Fetch.enable", object{"patterns": held}, nil)
}

func (b *browser) admit(event map[string]any) {
	var paused struct {
		RequestID, FrameID, ResourceType string
		Request                          struct {
			URL, Method string
			Headers     map[string]string
		}
	}
	var admission driver.Admission
	if r := &paused.Request; recode(event, &paused) == nil && (!b.remote || !isFile(r.URL)) {
		admission = b.admission(paused.FrameID, driver.Request{
			URL: r.URL, Method: r.Method, Header: r.Headers, Document: paused.ResourceType == "Document", Unproxied: b.remote,
		})
	}
	method, params := "Fetch.continueRequest", object{"requestId": paused.RequestID}
	switch reply := admission.Reply; {
	case !admission.Allow:
		method, params["errorReason"] = "Fetch.failRequest", "Aborted" // this reason leaves the old page in place
	case reply != nil && reply.Status == 0:
		method, params["errorReason"] = "Fetch.failRequest", "Failed"
	case reply != nil:
		method, params["responseCode"], params["responsePhrase"] = "Fetch.fulfillRequest", reply.Status, reply.Phrase()
		params["responseHeaders"], params["body"] = entriesOf(reply.Header), base64.StdEncoding.EncodeToString([]byte(reply.Body))
	case admission.Header != nil:
		params["headers"] = entriesOf(admission.Header)
	}
	_ = send(b.devtools, method, params, nil) // the page may have given the request up
}

func isFile(address string) bool { return strings.HasPrefix(address, "file:") }

func entriesOf(header map[string]string) []object {
	entries := []object{}
	for name, value := range header {
		entries = append(entries, object{"name": name, "value": value})
	}
	return entries
}

// admission refuses a request that cannot be traced to a context, unless the proxy is all the guard that it needs.
func (b *browser) admission(frame string, request driver.Request) driver.Admission {
	t := b.host.tabs.find(func(t *tab) bool { return t.target.Load() == frame })
	var c *browsingContext
	if t != nil {
		c, request.Top = t.owner, request.Document
	} else if known := b.host.contexts.find(func(c *browsingContext) bool { return c.hasInner(frame) }); known != nil {
		c = known
	} else if target, err := targetInfo(b.devtools, object{"targetId": frame}); err == nil {
		c = b.host.contexts.find(func(c *browsingContext) bool { return c.browser == b && c.target.Load() == target.BrowserContextID })
		if request.Top = request.Document && target.Type == "page"; request.Top && c != nil {
			_, _ = b.tunnels.to(c, frame) // ahead of a popup's first document; a failure shows at the first call
		}
	} else if c = b.ownerOf(frame); c != nil && b.holdsAll() { // where each of its images will ask again
		c.inner.put(frame, true)
	}
	if c == nil {
		return driver.Admission{Allow: !request.Document && !request.Unproxied && !isFile(request.URL)}
	}
	admission := c.admit(request)
	if t != nil && request.Top && admission.Allow && t.insecure.Swap(admission.Insecure) != admission.Insecure {
		admission.Allow = t.send("Security.setIgnoreCertificateErrors", object{"ignore": admission.Insecure}, nil) == nil
	}
	return admission
}

func (c *browsingContext) hasInner(frame string) bool {
	known, _ := c.inner.get(frame)
	return known
}

// ownerOf finds an inner frame by asking all tabs at once, since any of them may be hung.
func (b *browser) ownerOf(frame string) *browsingContext {
	ctx, stop := context.WithTimeout(context.Background(), ownerPatience)
	defer stop()
	var owner *browsingContext
	var found sync.Once
	for _, t := range b.host.tabs.values() {
		if t.owner.browser != b || !t.hasPage() {
			continue
		}
		safe.Go(func() {
			for !t.holds(ctx, frame) {
				if within(ownerRetry, ctx.Done()) {
					return
				}
			}
			found.Do(func() { owner = t.owner })
			stop()
		})
	}
	<-ctx.Done()
	found.Do(func() {})
	return owner
}

type frameTree struct {
	Frame       struct{ ID string }
	ChildFrames []frameTree
}

func (tree frameTree) has(id string) bool {
	return tree.Frame.ID == id || slices.ContainsFunc(tree.ChildFrames, func(child frameTree) bool { return child.has(id) })
}

// holds looks in each of the tab's processes.
func (t *tab) holds(ctx context.Context, id string) bool {
	return slices.ContainsFunc(t.page.Frames(), func(frame pw.Frame) bool {
		var answer struct{ FrameTree frameTree }
		return ctx.Err() == nil && t.inProcessOf(frame, func(s pw.CDPSession) error {
			return send(s, "Page.getFrameTree", nil, &answer)
		}) == nil && answer.FrameTree.has(id)
	})
}
