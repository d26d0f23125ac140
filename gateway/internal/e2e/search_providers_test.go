package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/engines/search"
	gt "browser-gateway/gateway/gatewaytest"
)

func resultsAbout(topic, host string) http.HandlerFunc {
	markup := ""
	for i := range 5 {
		markup += fmt.Sprintf(`<li><a href="https://%s/%d">%s</a><p>Part %[2]d.</p></li>`, host, i, topic)
	}
	return gt.HTML(markup)
}

// movedTo is a built-in adapter's file, with a local site in the place of its host.
func movedTo(t *testing.T, name, host string, site *gt.Site) map[string]string {
	text, err := os.ReadFile(root + "/adapters/catalog/sites/" + name + ".yaml")
	must(t, err)
	return map[string]string{name + ".yaml": strings.ReplaceAll(string(text), "https://"+host, site.URL)}
}

func TestResultsForAnotherQueryAreAProvidersFailure(t *testing.T) {
	t.Parallel()
	decoy := resultsAbout("FileReader in JavaScript", "js.example")
	query := gt.Args{"query": "ferry timetable Bergen"}
	r := gt.Start(t, withProviders(t, gt.Routes{"/duckduckgo": decoy, "/brave": resultsAbout("Bergen ferries", "harbour.example")})).
		Call("browser_search", query).Succeeds().Hides("FileReader")
	if r.AttemptsLine() != "duckduckgo unrelated_results, brave ok" {
		t.Errorf("%s", r.JSON())
	}
	gt.Start(t, withProviders(t, gt.Routes{"/duckduckgo": decoy})).Call("browser_search", query).Ends(engines.Failed, search.CodeUnrelatedResults)

	otherWords := resultsAbout("Rutetider for ferjer", "skyss.example")
	gt.Start(t, withProviders(t, gt.Routes{"/duckduckgo": otherWords, "/brave": otherWords})).Call("browser_search", query).Succeeds().Shows("Rutetider")
}

func TestARefusalRestsAProviderForLaterCommandsToo(t *testing.T) {
	t.Parallel()
	duck := gt.Serve(t, gt.Routes{"POST /html/": gt.Reply(http.StatusAccepted, "text/html", `<form id="challenge-form">Pick the ducks.</form>`)})
	vars := withProviders(t, gt.Routes{"/brave": resultsAbout("Ferries", "harbour.example")})
	writeFiles(t, vars["ADAPTERS_DIR"], movedTo(t, "duckduckgo/search", "html.duckduckgo.com", duck))
	for range 2 {
		gt.Start(t, vars).Call("browser_search", gt.Args{"query": "ferry"}).Succeeds().Shows("duckduckgo")
	}
	gt.Start(t, vars).Call("browser_adapter", gt.Args{"adapter": "duckduckgo/search", "args": "ferry"}).
		Ends(engines.NeedsHuman, engines.CodeChallenge).Shows("none was sent")
	if asked := duck.Requests(); len(asked) != 1 {
		t.Errorf("it was asked for %v", asked)
	}
}

func TestASearchAPIGoesFirstOnceItHasAKey(t *testing.T) {
	t.Parallel()
	const key = "tvly-4471-plum"
	api := gt.Serve(t, gt.Routes{"POST /search": func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, `{"results": [{"title": %q, "url": "https://harbour.example/", "content": %q}]}`, r.UserAgent(), body)
	}})
	ask := func(more gt.Vars) gt.Result {
		vars := withProviders(t, gt.Routes{"/duckduckgo": resultsAbout("Ferries", "public.example")})
		writeFiles(t, vars["ADAPTERS_DIR"], movedTo(t, "tavily/search", "api.tavily.com", api))
		for name, value := range more {
			vars[name] = value
		}
		return gt.Start(t, vars).Call("browser_search", gt.Args{"query": "ferry", "since": "2026-03", "language": "de"}).Succeeds().Hides(key)
	}
	ask(nil).Shows("public.example", "does not keep to a language or dates").Hides("tavily")
	ask(gt.Vars{"SECRET_TAVILY_API_KEY": key, "SECRET_TAVILY_API_KEY_HOSTS": "elsewhere.example"}).Shows("public.example", "SECRET_TAVILY_API_KEY_HOSTS")
	if asked := api.Requests(); asked != nil {
		t.Errorf("with no key for it, it was asked for %v", asked)
	}
	ask(gt.Vars{"SECRET_TAVILY_API_KEY": key, "SECRET_TAVILY_API_KEY_HOSTS": "127.0.0.1", "CONTACT": "me@example.com"}).
		Shows("harbour.example", "2026-03-01", "(me@example.com)").Hides("does not keep", "public.example")
	ask(gt.Vars{"SECRET_T": key, "SECRET_T_HOSTS": "127.0.0.1", "HEADER_T": "Authorization: Bearer {{secret:T}}"}).Shows("harbour.example")
	ask(gt.Vars{"SECRET_TAVILY_API_KEY": "wrong-key", "SECRET_TAVILY_API_KEY_HOSTS": "127.0.0.1"}).Shows("public.example", "refused the token")
}

func TestATokenLiftsALimitAndFollowsNoRedirect(t *testing.T) {
	t.Parallel()
	const token = "ghp-4471-plum"
	other := gt.Serve(t, nil)
	api := gt.Serve(t, gt.Routes{"/repos/o/moved/releases": gt.Redirect(other.URL), "/repos/o/r/releases": func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, "[]")
	}})
	vars := gt.Vars{"ADAPTERS_DIR": t.TempDir()}
	writeFiles(t, vars["ADAPTERS_DIR"], movedTo(t, "github/releases", "api.github.com", api))
	releases := func(repo string) gt.Result {
		return gt.Start(t, vars).Call("browser_adapter", gt.Args{"adapter": "github/releases", "args": repo})
	}
	releases("o/r").Ends(engines.Failed, engines.CodeRateLimited).Shows("BROWSER_GATEWAY_SECRET_GITHUB_TOKEN")
	vars["SECRET_GITHUB_TOKEN"], vars["SECRET_GITHUB_TOKEN_HOSTS"] = token, "127.0.0.1"
	releases("o/r").Ends(engines.Empty, engines.CodeSilentZero)
	releases("o/moved").Ends(engines.Failed, engines.CodeHTTPStatus)
	if asked := other.Requests(); asked != nil {
		t.Errorf("the token went on to %v", asked)
	}
}

func TestAFaultInAPagesAdapterIsReportedWithItsCause(t *testing.T) {
	t.Parallel()
	const good = "version: 1\npage: 'a\\.example/(?P<id>\\d+)'\nrequests: [{url: 'https://a.example/api/{id}'}]\n"
	vars := gt.Vars{"ADAPTERS_DIR": t.TempDir(), "DOMAINS": "127.0.0.1"}
	writeFiles(t, vars["ADAPTERS_DIR"], map[string]string{
		"a/good-page.yaml": good, "a/misnamed.yaml": good, "a/layout-page.yaml": good + "layout: '{{.Text'\n",
		"a/group-page.yaml": strings.Replace(good, "{id}", "{number}", 1),
	})
	g := gt.Start(t, vars)
	for name, cause := range map[string]string{"misnamed": "must end in -page", "layout-page": "unclosed action", "group-page": "{number} is no argument"} {
		g.Call("browser_adapter", gt.Args{"adapter": "a/" + name, "command": "describe"}).Ends(engines.Failed, engines.CodeAdapterBroken).Shows(cause)
	}
	g.Call("browser_adapter", gt.Args{"adapter": "a/good-page", "args": "https://a.example/about"}).Ends(engines.Failed, engines.CodeInvalidRequest)
	g.Call("browser_adapter", gt.Args{"adapter": "a/good-page", "args": "https://a.example/7"}).Ends(engines.Blocked, engines.CodeEgressDenied)
}
