package catalog_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"browser-gateway/adapters/catalog"
	"browser-gateway/adapters/declared"
	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/enginetest"
	"browser-gateway/engines/fetch"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
	"browser-gateway/gateway/gatewaytest"
)

const ownPage, ownAgent = "The page itself.", "gateway/1"

// standIn is every site at once: all names lead to its socket.
type standIn struct{ *httptest.Server }

func (standIn) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
}

func (s standIn) DialContext(ctx context.Context, network, _ string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, s.Listener.Addr().String())
}

// read fetches address from a stand-in that has the page and these replies, by host and path.
func read(t *testing.T, address string, replies map[string]string, view, domains string) engines.Output {
	t.Helper()
	site := standIn{httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if reply, ok := replies[r.Host+r.RequestURI]; ok && r.UserAgent() == ownAgent {
			_, _ = fmt.Fprint(w, reply)
		} else if "https://"+r.Host+r.RequestURI == address {
			gatewaytest.HTML("<p>"+ownPage)(w, r)
		} else {
			http.NotFound(w, r)
		}
	}))}
	defer site.Close()
	// As DEV_HOSTS, the names may show the stand-in's certificate.
	hosts := strings.Split(address, "/")[2]
	for name := range replies {
		hosts += "," + strings.Split(name, "/")[0]
	}
	cfg, err := config.Load(gatewaytest.Environ(t, gatewaytest.Vars{"DEV_HOSTS": hosts, "DOMAINS": domains}))
	if err != nil {
		t.Fatal(err)
	}
	guard := gates.NewGuard(cfg, gates.WithResolver(site), gates.WithDialer(site))
	api := fetch.New(fetch.Options{Guard: guard, Gates: gates.New(cfg)})
	defer api.Close()
	sites := catalog.New(gates.New(cfg), declared.Client{Sender: api, UserAgent: ownAgent}, nil, t.TempDir())
	engine := fetch.New(fetch.Options{Guard: guard, Gates: gates.New(cfg), Endpoints: sites})
	defer engine.Close()
	args := engines.Args{}
	for name, value := range map[string]string{"url": address, "browser": "never", "view": view} {
		args[name], _ = json.Marshal(value)
	}
	output, failure := enginetest.Run(t.Context(), t, engine, args)
	if failure != nil {
		t.Fatalf("%v, after %v", failure, output.Attempts)
	}
	return output
}

func TestAnEndpointAnswersItsPageUnderOurOwnUserAgent(t *testing.T) {
	const api = "hn.algolia.com/api/v1/items/5"
	output := read(t, "https://news.ycombinator.com/item?id=5&utm_source=x", map[string]string{api: `{"author": "ann", "text": "Hello.", "children": []}`}, "read", "")
	if len(output.Warnings) != 1 || output.Page.URL != "https://"+api || !strings.Contains(output.Page.Show(page.Read).Body, "Hello.") {
		t.Errorf("got %s, with %v, after %v", output.Page.URL, output.Warnings, output.Attempts)
	}
}

func TestThePageIsReadWhenTheEndpointWillNotDo(t *testing.T) {
	const issue, good = "api.github.com/repos/o/r/issues/7", `{"title": "Crash", "body": "It fails."}`
	for name, c := range map[string]struct{ issue, comments, view, domains string }{
		"a field is gone":     {issue: `{"title": "Crash", "text": "It fails."}`, comments: "[]"},
		"a list is an object": {issue: good, comments: `{"items": []}`},
		"not JSON":            {issue: "<p>Down", comments: "[]"},
		"nested deeply":       {issue: good, comments: strings.Repeat("[", 5000) + strings.Repeat("]", 5000)},
		"one request fails":   {issue: good},
		"outside DOMAINS":     {issue: good, comments: "[]", domains: "news.ycombinator.com"},
		"the view needs HTML": {issue: good, comments: "[]", view: "links"},
	} {
		address, replies := "https://github.com/o/r/issues/7", map[string]string{issue: c.issue}
		if c.comments != "" {
			replies[issue+"/comments?per_page=100"] = c.comments
		}
		if c.domains != "" {
			address = "https://news.ycombinator.com/item?id=5"
			replies["hn.algolia.com/api/v1/items/5"] = `{"author": "ann", "text": "Hello.", "children": []}`
		}
		output := read(t, address, replies, c.view, c.domains)
		if got := output.Page.Show(page.Read).Body; got != ownPage || output.Page.URL != address || len(output.Warnings) > 0 {
			t.Errorf("%s: got %q from %s, with %v", name, got, output.Page.URL, output.Warnings)
		}
	}
}

func TestOtherPagesHaveNoEndpoint(t *testing.T) {
	sites := catalog.New(new(gates.Gates), declared.Client{}, nil, t.TempDir())
	for _, address := range []string{
		"https://github.com/o/r/issues", "https://github.com/o/r/pull/8/files", "https://github.com/o/r?tab=license",
		"https://github.com.example/o/r", "https://example.com/github.com/o/r", "https://github.com:8443/o/r",
		"https://ann:secret@github.com/o/r", "https://github.com/o/r/blob/../../x/y/main/a.go",
		"https://en.wikipedia.org/wiki/Go?oldid=5", "https://en.wikipedia.org/wiki/Special:Random",
		"https://stackoverflow.com/questions/9/how?page=2", "https://example.com/questions/9", "https://medium.com/@ann/a-post-12",
	} {
		u, _ := url.Parse(address)
		if sites.For(u) != nil {
			t.Errorf("%s would be read from an API", address)
		}
	}
}
