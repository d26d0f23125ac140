package fetch

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/cookies"
)

// Request is one call of a site's API.
type Request struct {
	Method string
	URL    *url.URL
	Header http.Header
	Body   []byte

	// Interval is the least time since the last such request to the host, at most MaxInterval.
	Interval time.Duration

	// Service, if not nil, is the address in a variable under which URL lies. It is reachable for this request alone.
	Service *url.URL

	// HasSecret keeps a redirect from taking the request to another host, or from HTTPS to HTTP.
	HasSecret bool
	// NoRedirects makes a redirect the reply.
	NoRedirects bool

	// AsBrowser, if not nil, sends a GET up the ladder with a browser's headers in place of Header.
	// A POST goes once, as a browser would send the site's own form.
	AsBrowser Recogniser

	// Jar, if not nil, has the cookies of a request that goes AsBrowser, whichever rung makes it.
	Jar *cookies.Jar

	// Backoff, if not nil, reads the seconds for which a reply asks to be left alone. They count as Retry-After does.
	Backoff func(body []byte) float64
}

// Send makes a request under the guard, at the host's pace. An error status is a reply, not an error.
func (e *Engine) Send(ctx context.Context, r Request, sink engines.Sink) (*engines.Document, error) {
	if r.AsBrowser != nil && r.Method == http.MethodGet {
		return e.browse(ctx, r, sink)
	} else if r.AsBrowser != nil {
		r.Header = formHeaders(r)
	}
	guard, transport := e.guard, e.transport
	if r.Service != nil {
		guard = e.guard.ForService(r.Service)
		transport = guard.Transport()
		defer transport.CloseIdleConnections()
	}
	if err := guard.CheckSite(ctx, r.URL); err != nil {
		return nil, err
	}
	var sender http.RoundTripper = paced{e.direct.hosts, spaced{e.schedule, r.Interval, transport}}
	if r.Method == http.MethodGet {
		sender = revalidating{e.direct.cache, guard, sender}
	}
	sender = guard.WithHeaders(sender)
	client := &http.Client{Transport: sender, CheckRedirect: func(next *http.Request, before []*http.Request) error {
		if r.NoRedirects || r.HasSecret && (next.URL.Host != r.URL.Host || next.URL.Scheme != r.URL.Scheme) {
			return http.ErrUseLastResponse
		} else if len(before) > maxRedirects {
			return engines.Unreachable(engines.CodeRedirectLoop, r.URL.Host, "")
		}
		return guard.CheckSite(ctx, next.URL)
	}}
	if r.Jar != nil {
		client.Jar = r.Jar
	}
	request, err := http.NewRequestWithContext(ctx, r.Method, r.URL.String(), bytes.NewReader(r.Body))
	if err != nil {
		return nil, unrequestable(err)
	}
	request.Header = r.Header.Clone()
	request.Header.Set("Accept-Encoding", browserHeaders().Get("Accept-Encoding"))
	response, err := client.Do(request)
	if err != nil {
		return nil, engines.NetworkError(ctx, r.URL.Host, err)
	}
	sink.Memory().Set(0) // the reply before this one has been read
	reply, err := download(sender, response, sink.Memory())
	if err != nil {
		return nil, engines.NetworkError(ctx, r.URL.Host, err)
	}
	if r.Backoff != nil {
		if seconds := r.Backoff(reply.Body); seconds > 0 {
			e.direct.hosts.pause(r.URL, time.Duration(min(seconds, maxPause.Seconds())*float64(time.Second)))
		}
	}
	reply.URL = finalURL(response.Request.URL, r.URL)
	return reply, reply.Reserve(ctx)
}

func formHeaders(r Request) http.Header {
	header, origin := browserHeaders(), r.URL.Scheme+"://"+r.URL.Host
	header.Set("Content-Type", r.Header.Get("Content-Type"))
	header.Set("Origin", origin)
	header.Set("Referer", origin+"/")
	header.Set("Sec-Fetch-Site", "same-origin")
	return header
}

func unrequestable(err error) error {
	return engines.Errorf(engines.CodeInvalidURL, "the URL cannot be requested").Wrapping(err).WithHint("give a whole http or https URL")
}
