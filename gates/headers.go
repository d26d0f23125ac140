package gates

import (
	"maps"
	"net/http"
	"net/url"
	"slices"

	"browser-gateway/config"
)

// HasHeaders reports whether any site gets a header of the operator's.
func (g *Guard) HasHeaders() bool { return len(g.cfg.Headers) > 0 }

// HeadersFor gives the operator's headers for a URL. If pages made the request, each must be on the header's
// own sites or on DEV_HOSTS, or any site could act in the user's name.
func (g *Guard) HeadersFor(u *url.URL, askedBy ...string) http.Header {
	headers := http.Header{}
	to, err := targetOfURL(u)
	if err != nil {
		return headers
	}
	for _, header := range g.cfg.Headers {
		isStranger := func(address string) bool {
			page, err := targetOfPage(address)
			return err != nil || !page.within(header.Sites) && !page.in(g.cfg.DevHosts)
		}
		if to.within(header.Sites) && !slices.ContainsFunc(askedBy, isStranger) {
			headers.Set(header.Name, header.Value)
		}
	}
	return headers
}

// within reports whether the target is one of a secret's sites, or below one.
func (t target) within(sites config.Hosts) bool { return t.in(sites) || t.below(sites) }

// WithHeaders adds the operator's headers to each request for their sites. Being below the client, it decides
// afresh at every redirect. One from HTTPS to plain HTTP gets none.
func (g *Guard) WithHeaders(next http.RoundTripper) http.RoundTripper {
	return RoundTripFunc(func(request *http.Request) (*http.Response, error) {
		from := request.Response
		downgraded := request.URL.Scheme == "http" && from != nil && from.Request != nil && from.Request.URL.Scheme == "https"
		if headers := g.HeadersFor(request.URL); len(headers) > 0 && !downgraded {
			request = request.Clone(request.Context())
			maps.Copy(request.Header, headers)
		}
		return next.RoundTrip(request)
	})
}
