package fetch_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/enginetest"
	"browser-gateway/engines/fetch"
	"browser-gateway/gates"
	"browser-gateway/gateway/gatewaytest"
)

// standInNet gives names an address, public unless they start with "wiki", and leads port 80 to one local site.
type standInNet struct{ site string }

func (standInNet) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	if strings.HasPrefix(host, "wiki") {
		return []netip.Addr{netip.MustParseAddr("10.0.0.7")}, nil
	}
	return []netip.Addr{netip.MustParseAddr("203.0.113.7")}, nil
}

func (n standInNet) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if strings.HasSuffix(address, ":80") {
		address = n.site
	}
	if !strings.HasPrefix(address, "127.0.0.1:") {
		return nil, fmt.Errorf("%s is not a server of this test", address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

func TestTheReader(t *testing.T) {
	const (
		public  = "http://news.example.com/2024/10-best-ways-to-use-HTTP2?page=2"
		refused = "http http_status, browser engine_unavailable"
	)
	copied := gatewaytest.Reply(200, "text/plain", "Title: Tides\n\nURL Source: x\n\nMarkdown Content:\nThe tide turns at noon.")
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.Reply(403, "text/plain", "No.")})
	for name, c := range map[string]struct {
		url, attempts string
		closed, asked bool
		answer        http.HandlerFunc
	}{
		"passes a refusal":  {url: public, asked: true, answer: copied, attempts: "http http_status, reader ok"},
		"gate closed":       {url: public, closed: true, attempts: refused},
		"private address":   {url: "http://10.0.0.7/", attempts: refused},
		"local name":        {url: "http://printer.local/", attempts: refused},
		"credentials":       {url: "http://ann:pw@news.example.com/", attempts: refused},
		"token":             {url: public + "&access_token=1", attempts: refused},
		"nested token":      {url: public + "&next=%2Fa%3Fsig%3D1", attempts: refused},
		"shared link":       {url: "http://news.example.com/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUq/edit", attempts: refused},
		"configured secret": {url: "http://news.example.com/correct-horse", attempts: refused},
		"private by lookup": {url: "http://wiki.example.com/", attempts: "http http_status, reader capability_unsupported, browser engine_unavailable"},
		"copy of a wall": {
			url: public, asked: true, answer: gatewaytest.Reply(200, "text/plain", "Title: Just a moment...\n\nMarkdown Content:\nRay 12"),
			attempts: "http http_status, reader challenge, browser engine_unavailable",
		},
		"reader stalls": {url: public, asked: true, answer: gatewaytest.Stall(""), attempts: "http http_status, reader timeout, browser engine_unavailable"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			service := gatewaytest.Serve(t, gatewaytest.Routes{"/read": func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Query().Get("url") == public {
					c.answer(w, r)
				}
			}})
			environ := gatewaytest.Environ(t, gatewaytest.Vars{
				"ALLOW_THIRD_PARTY_READER": fmt.Sprint(!c.closed), "READER_URL": service.URL + "/read?url=", "ALLOW_PRIVATE_HOSTS": "10.0.0.0/8",
				"SECRET_PHRASE": "correct-horse", "SECRET_PHRASE_HOSTS": "example.com",
			})
			cfg, err := config.Load(environ)
			if err != nil {
				t.Fatal(err)
			}
			cfg.Proxy = config.Proxy{}
			network := standInNet{site.Host()}
			guard := gates.NewGuard(cfg, gates.WithResolver(network), gates.WithDialer(network))
			engine := fetch.New(fetch.Options{
				Guard: guard, Gates: gates.New(cfg), Redactor: gates.NewRedactor(cfg), Reader: cfg.ReaderURL.URL,
				Renderer: renderer{engines.Errorf(engines.CodeEngineUnavailable, "no browser")},
			})
			defer engine.Close()
			address, _ := json.Marshal(c.url)
			ctx, stop := context.WithTimeout(t.Context(), 4*time.Second)
			defer stop()
			output, failure := enginetest.Run(ctx, t, engine, engines.Args{"url": address})
			if got := attemptsOf(output.Attempts); got != c.attempts || c.asked != (len(service.Requests()) > 0) {
				t.Errorf("the attempts are %q, and the service got %q", got, service.Requests())
			}
			said := slices.ContainsFunc(output.Warnings, func(w engines.Warning) bool { return w.Code == engines.CodeThirdPartyReader })
			if strings.HasSuffix(c.attempts, "ok") {
				if failure != nil || !said || output.Page.Title != "Tides" || output.Location.URL != public {
					t.Errorf("got %+v, %v", output, failure)
				}
			} else if said || !engines.HasCode(failure, engines.CodeHTTPStatus) || output.Location.HTTPStatus != http.StatusForbidden {
				t.Errorf("the site's refusal was lost: %+v, %v", output, failure)
			}
			if guard.CheckSite(ctx, cfg.ReaderURL.URL) == nil {
				t.Error("the service's address is open to pages")
			}
		})
	}
}
