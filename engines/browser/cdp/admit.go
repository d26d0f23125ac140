package cdp

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/security"

	"browser-gateway/engines/browser/driver"
)

func (c *browsingContext) heldRequests() fetch.EnableParams {
	held := &fetch.RequestPattern{URLPattern: "*", ResourceType: "Document"}
	if c.unproxied || c.holdsAll.Load() {
		held.ResourceType = ""
	}
	return fetch.EnableParams{Patterns: []*fetch.RequestPattern{held, {URLPattern: "file:*"}}}
}

// HoldAll does not wait, since a tab may be hung. The browser takes commands in order.
func (c *browsingContext) HoldAll(_ context.Context, all bool) error {
	c.holdsAll.Store(all)
	for _, t := range c.browser.tabsOf(c) {
		for _, s := range t.sessions() {
			send(s, fetch.Enable, c.heldRequests())
		}
	}
	return nil
}

func (t *tab) admit(s *session, e *fetch.EventRequestPaused) {
	request := driver.Request{
		URL: e.Request.URL, Method: e.Request.Method, Header: headerOf(e.Request.Headers),
		Document: e.ResourceType == "Document", Unproxied: t.owner.unproxied,
	}
	request.Top = request.Document && e.FrameID == t.top
	admission := t.owner.options.Admit(request)
	switch reply := admission.Reply; {
	case !admission.Allow || t.owner.elsewhere && isFile(request.URL):
		// This reason leaves the old page in place, where the others show an error page.
		send(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: "Aborted"})
	case reply != nil && reply.Status == 0:
		send(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: "Failed"})
	case reply != nil:
		send(s, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: e.RequestID, ResponseCode: int64(reply.Status), ResponsePhrase: reply.Phrase(), Body: []byte(reply.Body), ResponseHeaders: entriesOf(reply.Header),
		})
	default:
		if request.Top {
			t.acceptBadCertificates(admission.Insecure)
		}
		send(s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID, Headers: entriesOf(admission.Header)})
	}
}

func (t *tab) acceptBadCertificates(insecure bool) {
	t.mu.Lock()
	defer t.mu.Unlock()

	if insecure != t.insecure {
		t.insecure = insecure
		send(t.session, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: insecure})
	}
}

func isFile(address string) bool { return strings.HasPrefix(address, "file:") }

func headerOf(headers network.Headers) map[string]string {
	header := make(map[string]string, len(headers))
	for name, value := range headers {
		header[name], _ = value.(string)
	}
	return header
}

func entriesOf(header map[string]string) (entries []*fetch.HeaderEntry) {
	for name, value := range header {
		entries = append(entries, &fetch.HeaderEntry{Name: name, Value: value})
	}
	return entries
}
