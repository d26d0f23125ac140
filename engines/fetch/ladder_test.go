package fetch_test

import (
	"context"
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/cookies"
	"browser-gateway/engines/enginetest"
	"browser-gateway/engines/fetch"
	"browser-gateway/gates"
	"browser-gateway/gateway/gatewaytest"
)

// renderer stands in for the browser: these tests are about when it is asked.
type renderer struct{ err error }

func (r renderer) Render(_ context.Context, u *url.URL, _ *cookies.Jar, _ engines.Sink) (*engines.Document, error) {
	if r.err != nil {
		return nil, r.err
	}
	return &engines.Document{URL: u.String(), Status: 200, Rendered: true, Body: []byte(`<div id="root">Filled.</div><script src="/app.js"></script>`)}, nil
}

func attemptsOf(attempts []engines.Attempt) string {
	var words []string
	for _, attempt := range attempts {
		words = append(words, attempt.Rung+" "+attempt.Outcome)
	}
	return strings.Join(words, ", ")
}

func TestWhichOutcomesClimb(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{
		"/shell":     gatewaytest.HTML(`<title>App</title><div id="root"></div><script src="/app.js"></script>`),
		"/forbidden": gatewaytest.Reply(403, "text/plain", "No."),
		"/challenge": gatewaytest.HTML(challengePage),
		"/busy":      gatewaytest.Reply(429, "text/plain", "No."),
		"/login":     gatewaytest.Reply(403, "text/html", "<p>Sign in to continue.</p>"),
		"/paid":      gatewaytest.HTML("<p>Subscribe to continue reading.</p>"),
		"/short":     gatewaytest.HTML(`<p>A short page that is all here.</p>`),
	})
	cfg, err := config.Load(gatewaytest.Environ(t, nil))
	if err != nil {
		t.Fatal(err)
	}
	missing := engines.Errorf(engines.CodeEngineUnavailable, "no browser")
	for _, c := range []struct {
		path, browser, selector string
		renderer                renderer
		attempts                string
		code                    engines.Code
	}{
		{path: "/short", attempts: "http ok"},
		{path: "/forbidden", attempts: "http http_status, browser ok"},
		{path: "/challenge", attempts: "http challenge, browser ok"},
		{path: "/challenge", renderer: renderer{missing}, attempts: "http challenge, browser engine_unavailable", code: engines.CodeChallenge},
		{path: "/busy", attempts: "http rate_limited", code: engines.CodeRateLimited},
		{path: "/login", attempts: "http login_required", code: engines.CodeLoginRequired},
		{path: "/paid", attempts: "http paywall", code: engines.CodePaywall},
		{path: "/gone", attempts: "http http_status", code: engines.CodeHTTPStatus},
		{path: "/shell", attempts: "http thin, browser ok"},
		{path: "/shell", selector: "#root", attempts: "http thin, browser ok"},
		{path: "/shell", browser: "never", attempts: "http thin", code: engines.CodeSilentZero},
		{path: "/shell", renderer: renderer{missing}, attempts: "http thin, browser engine_unavailable", code: missing.Code},
		{path: "/short", browser: "required", attempts: "browser ok"},
	} {
		engine := fetch.New(fetch.Options{Guard: gates.NewGuard(cfg), Gates: gates.New(cfg), Renderer: c.renderer})
		args := engines.Args{}
		for name, value := range map[string]string{"url": site.URL + c.path, "browser": c.browser, "selector": c.selector} {
			args[name], _ = json.Marshal(value)
		}
		output, failure := enginetest.Run(t.Context(), t, engine, args)
		engine.Close()

		var code engines.Code
		if failure != nil {
			code = failure.Code
		}
		if got := attemptsOf(output.Attempts); got != c.attempts || code != c.code {
			t.Errorf("%+v: got %s, and the code %q", c, got, code)
		}
	}
}
