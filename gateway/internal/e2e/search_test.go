package e2e

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/engines/search"
	"browser-gateway/evidence/claims"
	gt "browser-gateway/gateway/gatewaytest"
)

const searchFact = "The first ferry leaves Alder at 7:15."

func servePages(t *testing.T) *gt.Site {
	return gt.Serve(t, gt.Routes{
		"/robots.txt": gt.Reply(200, "text/plain", "Disallow: /times\nCrawl-delay: soon\nUser-agent: *\nDisallow: /private # staff\n"),
		"/times":      gt.HTML("<title>Timetable</title><h1>Timetable</h1><p>" + searchFact + "</p><p>A ferry ticket costs $9.</p>"),
		"/old":        gt.HTML("<h1>Fares</h1><p>A ferry ticket costs $7.</p>"),
		"/museum":     gt.HTML("<h1>Museum</h1><p>The museum shows model ships.</p>"),
		"/private":    gt.HTML("<p>The captain is called Ines.</p>"),
		"/moved":      gt.Redirect("/private?moved"),
		"/gone":       gt.Reply(404, "text/html", "<p>The captain is called Ines.</p>"),
		"/slow":       gt.Stall(""),
	})
}

func searchResults(site *gt.Site, paths ...string) http.HandlerFunc {
	markup := ""
	for _, path := range paths {
		markup += fmt.Sprintf(`<li><a href="%s%s">Ferry tickets: when the ferry leaves, and its captain</a><p>The captain is called Ines.</p></li>`, site.URL, path)
	}
	return gt.HTML(markup)
}

// withProviders replaces every public provider by a route of a local site. DOMAINS keeps any other out of reach.
func withProviders(t *testing.T, routes gt.Routes) gt.Vars {
	site, dir := gt.Serve(t, routes), t.TempDir()
	for _, name := range []string{"duckduckgo", "brave", "bing", "google"} {
		adapter := fmt.Sprintf(`{version: 1, args: {query: {required: true}}, reply: html, list: li, none: [{at: .none}],
request: {url: "%s/%s", query: {q: "{query}"}, as_browser: %t},
fields: {title: a, url: a@href, snippet: p}, errors: [{at: "#puzzle", code: challenge}]}`, site.URL, name, name == "google")
		must(t, cmp.Or(os.Mkdir(filepath.Join(dir, name), 0o700), os.WriteFile(filepath.Join(dir, name, "search.yaml"), []byte(adapter), 0o600)))
	}
	return gt.Vars{"ADAPTERS_DIR": dir, "DOMAINS": "127.0.0.1", "HOME": t.TempDir()}
}

const puzzle = `<form id="puzzle">Pick the ducks.</form>`

func TestProvidersFallBackAndSayWhy(t *testing.T) {
	t.Parallel()
	pages := servePages(t)
	g := gt.Start(t, withProviders(t, gt.Routes{
		"/duckduckgo": gt.HTML(puzzle),
		"/brave":      gt.HTML("<p>A new design.</p>"),
		"/bing": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("q") == "ferry" {
				searchResults(pages, "/times?utm_source=x", "/times/", "/museum")(w, r)
			} else {
				w.WriteHeader(http.StatusTooManyRequests)
			}
		},
	}))
	r := g.Call("browser", gt.Args{"query": "ferry", "session": "s"}).Succeeds().Shows(pages.URL + `/times"`)
	if len(r.Items) != 2 || r.AttemptsLine() != "duckduckgo challenge, brave adapter_drift, bing ok" || len(pages.Requests()) > 0 {
		t.Errorf("%s", r.JSON())
	}
	g.Call("browser", gt.Args{"session": "s", "claims": "The captain is called Ines."}).Hides(string(claims.Supported))
	g.Call("browser", gt.Args{"query": "other"}).Ends(engines.NeedsHuman, engines.CodeChallenge).Shows("bing rate_limited", "SEARXNG_URL")
}

func TestAResultPageClimbsToChromiumAndKeepsItsCookies(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	pages := servePages(t)
	vars := withProviders(t, gt.Routes{"/google": func(w http.ResponseWriter, r *http.Request) {
		if cookies := r.Header.Get("Cookie"); strings.Contains(cookies, "seen=1") && strings.Contains(cookies, "ran=1") {
			searchResults(pages, "/times")(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		if _, err := r.Cookie("seen"); err != nil {
			w.Header().Set("Set-Cookie", "seen=1; Max-Age=3600")
			_, _ = io.WriteString(w, puzzle)
			return
		}
		_, _ = io.WriteString(w, `<script>document.cookie = "ran=1"</script><li><a href="https://harbour.example/">Rendered</a><p>Text</p></li>`)
	}})
	gt.Start(t, vars).Call("browser_search", gt.Args{"query": "ferry", "timeout_ms": 120000}).Succeeds().Shows("Rendered")
	vars["CHROME"] = filepath.Join(t.TempDir(), "none")
	gt.Start(t, vars).Call("browser_search", gt.Args{"query": "ferry"}).Succeeds().Shows(pages.URL + "/times")
}

func TestSearXNGWithoutJSONIsReadAsHTML(t *testing.T) {
	t.Parallel()
	instance := gt.Serve(t, gt.Routes{"/search": func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("format") == "json" || r.FormValue("q") == "closed" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		gt.HTML(`<div id="urls"><article class="result"><h3><a href="https://harbour.example/">Harbour</a></h3></article></div>`)(w, r)
	}})
	g := gt.Start(t, gt.Vars{"SEARXNG_URL": instance.URL, "DOMAINS": "127.0.0.1"})
	g.Call("browser_search", gt.Args{"query": "ferry"}).Succeeds().Shows("harbour.example")
	g.Call("browser_search", gt.Args{"query": "closed"}).Ends(engines.Failed, engines.CodeHTTPStatus).Shows("search.formats")
}

func TestACallsDomainsNeedNotNameItsSearXNG(t *testing.T) {
	t.Parallel()
	pages := servePages(t)
	instance := gt.Serve(t, gt.Routes{
		"/search": gt.Reply(200, "application/json", `{"results": [{"url": "`+pages.URL+`/times", "title": "Timetable", "content": "Ferries"}]}`),
	})
	g := gt.Start(t, gt.Vars{"SEARXNG_URL": instance.URL, "DOMAINS": "127.0.0.1"})
	g.Call("browser_search", gt.Args{"query": "ferry", "domains": "harbour.example"}).Succeeds().Shows("Timetable")
	g.Call("browser_search", gt.Args{"query": "ferry", "domains": "harbour.example", "deep": true}).Ends(engines.Blocked, engines.CodeEgressDenied)
	g.Call("browser_fetch", gt.Args{"url": instance.URL, "domains": "harbour.example"}).Ends(engines.Blocked, engines.CodeEgressDenied)
	if asked := pages.Requests(); asked != nil {
		t.Errorf("a site outside domains was asked for %v", asked)
	}
}

func TestDeepSearchStaysOutOfTheUsersProfile(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	site := gt.Serve(t, gt.Routes{
		"/enter":   gt.HTML(`<p>Welcome</p><script>document.cookie = "pass=1; max-age=3600"</script>`),
		"/members": gt.Guarded(gt.HTML(`<title>Sign in</title><form><input name=user><input type=password><button>Sign in</button></form>`)),
	})
	g := gt.Start(t, gt.Vars{"ALLOW_SESSION_AUTH": "1", "DOMAINS": "127.0.0.1"})
	g.Call("browser_fetch", gt.Args{"url": site.URL + "/enter", "profile": "default"}).Succeeds()
	g.Call("browser_search", gt.Args{"query": "harbour", "urls": site.URL + "/members"}).
		Ends(engines.NeedsHuman, engines.CodeLoginRequired).Shows("by its url").Hides(gt.BehindTheWall, "profile_used")
	g.Call("browser_fetch", gt.Args{"url": site.URL + "/members"}).Succeeds().Shows(gt.BehindTheWall)
}

func TestOnlyPagesThatWereReadAreEvidence(t *testing.T) {
	t.Parallel()
	pages := servePages(t)
	g := gt.Start(t, withProviders(t, gt.Routes{"/duckduckgo": searchResults(pages, "/private", "/moved", "/gone", "/times", "/old")}))
	r := g.Call("browser_verify", gt.Args{"query": "ferry", "claims": []string{searchFact, "The captain is called Ines.", "A ferry ticket costs $9."}, "session": "s"}).
		Succeeds().Warns(engines.CodePartial).Shows("robots_disallowed", "sources conflict", "c2 next:")
	if ledgerOf(r).Summary() != "1 supported, 0 contradicted, 2 open" || r.Items != nil || slices.Contains(pages.Requests(), "/private") {
		t.Errorf("%s\n%v", r.JSON(), pages.Requests())
	}
	g.Call("browser_session", gt.Args{"command": "synthesize", "session": "s"}).Succeeds().Shows(pages.URL + "/times").Hides("/private")
}

func TestASlowPageHoldsUpNothing(t *testing.T) {
	t.Parallel()
	pages := servePages(t)
	g := gt.Start(t, gt.Vars{"DOMAINS": "127.0.0.1"})
	r := g.Call("browser", gt.Args{
		"query": "When does the first ferry leave, and who is the captain?", "timeout_ms": 600000, "max_chars": 600,
		"urls": []string{pages.URL + "/slow", pages.URL + "/times"},
	}).Succeeds().Shows(`"passages":"`, searchFact, `"sha256"`, "did not wait", "q1 supported", "q2 open")
	if r.ClaimOutcomes != nil || r.ExitCode() != 0 || len(r.Items) != 1 {
		t.Errorf("%s", r.JSON())
	}
}

func TestWhatASearchCannotHonourIsRefused(t *testing.T) {
	t.Parallel()
	g := gt.Start(t, gt.Vars{"DOMAINS": "127.0.0.1"})
	for _, request := range []gt.Args{{}, {"query": " "}, {"query": "q", "view": "full"}, {"claims": searchFact, "deep": false}, {"query": "q", "browser": "never"}} {
		g.Call("browser_search", request).Ends(engines.Failed, engines.CodeInvalidRequest)
	}
	g.Call("browser_search", gt.Args{"query": "q", "urls": "data:text/plain,x"}).Ends(engines.Failed, engines.CodeInvalidURL)
	g.Call("browser_search", gt.Args{"query": "q"}).Ends(engines.Blocked, engines.CodeEgressDenied)
}

func TestTouchBrowsersSearchTools(t *testing.T) {
	t.Parallel()
	pages := servePages(t)
	g := gt.Start(t, withProviders(t, gt.Routes{"/duckduckgo": searchResults(pages, "/times", "/museum", "/old")}))
	g.Call("tb_session_create", gt.Args{"sessionId": "s"}).Succeeds()
	g.Call("tb_search_open_top", gt.Args{"sessionId": "s"}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("tb_search")
	g.Call("tb_search", gt.Args{"sessionId": "s", "query": "ferry"}).Succeeds()
	g.Call("tb_search_open_result", gt.Args{"sessionId": "s", "rank": 2}).Succeeds().Shows("model ships")
	g.Call("tb_search_open_result", gt.Args{"sessionId": "s", "rank": 4}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("1 to 3")
	g.Call("tb_search_open_top", gt.Args{"sessionId": "s", "limit": 2}).Succeeds().Shows(searchFact, "model ships").Hides("$7")
}

func ledgerOf(r gt.Result) *search.Ledger {
	return engines.ReportOf[*search.Ledger](r.Reports)
}
