package declared

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/cookies"
	"browser-gateway/engines/fetch"
	"browser-gateway/engines/search/links"
)

// send makes a request. One that goes as a browser's has the cookies that the site set in earlier runs.
func (r *run) send(ctx context.Context, template *request, built fetch.Request) (*engines.Document, error) {
	if !template.AsBrowser {
		return r.client.Sender.Send(ctx, built, r.sink)
	}
	built.AsBrowser = func(reply *engines.Document) (bool, error) {
		return r.file.recognise(answer{reply, parseReply(ctx, r.file.Reply, reply), r.client.Redactor})
	}
	if r.client.CookiesDir == "" {
		return r.client.Sender.Send(ctx, built, r.sink)
	}
	site, _, _ := strings.Cut(r.info.Name, "/")
	jar := cookies.Open(r.client.CookiesDir, site)
	built.Jar = jar
	reply, err := r.client.Sender.Send(ctx, built, r.sink)
	if err := jar.Save(); err != nil {
		r.sink.Note(engines.Errorf(engines.CodeNotRecorded, "the site's cookies were not kept").Wrapping(err).
			WithHint("check that BROWSER_GATEWAY_HOME can be written to").Warning())
	}
	return reply, err
}

// recognise tells the ladder whether to climb on.
func (f *file) recognise(got answer) (answers bool, refusal error) {
	if refusal = f.declaredError(got); refusal != nil || got.root == nil {
		return false, refusal
	}
	if _, found := f.entriesOf(got.root); found {
		return true, nil
	}
	return slices.ContainsFunc(f.None, func(c condition) bool { return c.holds(got.Status, got.root, got.Body) }), nil
}

// destination is where a search engine's redirect link leads; "" if that cannot be learned. Any other link is its own.
func (r *run) destination(ctx context.Context, link *url.URL) string {
	if !links.IsOpaque(link) {
		return links.Unwrap(link)
	}
	lease := r.sink.Memory().Sibling()
	defer lease.Set(0)
	request := fetch.Request{Method: http.MethodGet, URL: link, Header: http.Header{"User-Agent": {r.client.UserAgent}}, NoRedirects: true}
	reply, err := r.client.Sender.Send(ctx, request, &engines.Collector{Lease: lease})
	if err != nil {
		return ""
	}
	to, err := link.Parse(reply.Header.Get("Location"))
	if err != nil || to.Host == link.Host && (to.Path == link.Path || strings.HasPrefix(to.Path, "/sorry")) { // no redirect, or one to a bot check
		return ""
	}
	return links.Unwrap(to)
}
