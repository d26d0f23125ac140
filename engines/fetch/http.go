package fetch

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/http/cookiejar"
	"net/url"

	"golang.org/x/net/publicsuffix"

	"browser-gateway/engines"
	"browser-gateway/engines/cookies"
	"browser-gateway/gates"
	"browser-gateway/gates/budget"
)

const maxRedirects = 20 // as in browsers

// httpRung is a direct request. A copy with another transport shares its pace and its cache.
type httpRung struct {
	guard     *gates.Guard
	transport http.RoundTripper
	hosts     *hosts
	jar       *cookies.Jar  // of one climb
	lease     *budget.Lease // likewise
	cache     cacheOwner
}

func newHTTPRung(guard *gates.Guard, transport http.RoundTripper) httpRung {
	return httpRung{guard: guard, transport: transport, hosts: newHosts(), cache: cacheOwner(rand.Text())}
}

func (httpRung) name() string { return "http" }

func (httpRung) suits(c *climb) bool { return c.overHTTP() && c.browser != "required" }

func (h httpRung) get(ctx context.Context, c *climb) (reply *engines.Document, err error) {
	h.jar, h.lease = c.jar, c.sink.Memory()
	if c.takesMarkdown() {
		reply, err = h.getMarkdown(ctx, c.url)
	} else {
		reply, err = h.follow(ctx, c.url, acceptHTML)
	}
	if err != nil {
		return reply, err
	}
	return asIndex(reply, c), nil
}

// follow requests u, which the caller has checked, and goes where it redirects.
func (h httpRung) follow(ctx context.Context, u *url.URL, accept string) (*engines.Document, error) {
	// Cookies last for one chain of redirects, which some sites need to let anyone in.
	var jar http.CookieJar
	jar, _ = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it has no failure
	if h.jar != nil {
		jar = h.jar
	}
	at, hops := u, 0
	hop := func(to *url.URL) error {
		if hops++; hops > maxRedirects {
			return engines.Unreachable(engines.CodeRedirectLoop, at.Host, "")
		}
		at = to
		return h.guard.CheckSite(ctx, at)
	}
	transport := h.guard.WithHeaders(revalidating{h.cache, h.guard, paced{h.hosts, h.transport}})
	client := &http.Client{Transport: transport, Jar: jar, CheckRedirect: func(next *http.Request, _ []*http.Request) error {
		return hop(next.URL)
	}}
	for {
		reply, err := h.request(ctx, client, at, accept)
		if reply != nil {
			reply.URL = finalURL(at, u)
		}
		if err != nil {
			return reply, engines.NetworkError(ctx, at.Host, err)
		}
		to := refreshTarget(reply, at)
		if to == nil {
			return reply, nil
		}
		if err := hop(to); err != nil {
			return nil, err
		}
	}
}

func (h httpRung) request(ctx context.Context, client *http.Client, u *url.URL, accept string) (*engines.Document, error) {
	get, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, unrequestable(err)
	}
	get.Header = browserHeaders()
	get.Header.Set("Accept", accept)
	response, err := client.Do(get)
	if err != nil {
		return nil, err
	}
	return download(client.Transport, response, h.lease)
}

// finalURL keeps the fragment across redirects, as browsers do, and drops credentials.
func finalURL(reached, asked *url.URL) string {
	final := *reached
	final.User = nil
	if final.Fragment == "" {
		final.Fragment, final.RawFragment = asked.Fragment, asked.RawFragment
	}
	return final.String()
}

func browserHeaders() http.Header {
	return http.Header{
		"User-Agent":                {"Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36"},
		"Accept":                    {acceptHTML},
		"Accept-Language":           {"en-US,en;q=0.9"},
		"Accept-Encoding":           {"gzip, deflate, br, zstd"},
		"Upgrade-Insecure-Requests": {"1"},
		"Sec-Fetch-Dest":            {"document"},
		"Sec-Fetch-Mode":            {"navigate"},
		"Sec-Fetch-Site":            {"none"},
		"Sec-Fetch-User":            {"?1"},
	}
}
