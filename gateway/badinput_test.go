package gateway_test

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
	"browser-gateway/gateway"
	"browser-gateway/gateway/gatewaytest"
)

const png = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01"

func withHeader(name, value string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		next(w, r)
	}
}

func refresh(content string) string { return `<meta http-equiv="Refresh" content="` + content + `">` }

func encoded(encoding string, body []byte) http.HandlerFunc {
	return withHeader("Content-Encoding", encoding, gatewaytest.HTML(string(body)))
}

func packed[W io.WriteCloser](compressor func(io.Writer) W, text string) []byte {
	var out bytes.Buffer
	w := compressor(&out)
	io.WriteString(w, text)
	w.Close()
	return out.Bytes()
}

// repeating sends a page's start, then filler at intervals until the client hangs up.
func repeating(filler string, interval time.Duration) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		gatewaytest.HTML("<p>"+fact+"</p>")(w, r)
		for http.NewResponseController(w).Flush() == nil && r.Context().Err() == nil {
			io.WriteString(w, filler)
			time.Sleep(interval)
		}
	}
}

func TestABadSiteGetsItsOwnCode(t *testing.T) {
	megabyte := strings.Repeat(" ", 1<<20)
	bomb := append(packed(gzip.NewWriter, "<p>"+fact+"</p>"), bytes.Repeat(packed(gzip.NewWriter, megabyte), 1000)...)
	html := func(status int, body string) http.HandlerFunc { return gatewaytest.Reply(status, "text/html", body) }
	cases := map[string]struct {
		answer    http.HandlerFunc
		status    engines.Status
		code      engines.Code
		shows     string
		timeoutMS int
	}{
		"404":           {html(404, "<p>"+fact), engines.Failed, engines.CodeHTTPStatus, "404", 0},
		"404-image":     {gatewaytest.Reply(404, "image/png", png), engines.Failed, engines.CodeHTTPStatus, "404", 0},
		"500":           {html(500, ""), engines.Failed, engines.CodeHTTPStatus, "500", 0},
		"429":           {withHeader("Retry-After", "90", html(429, "")), engines.Failed, engines.CodeRateLimited, "1m30s", 0},
		"401":           {html(401, ""), engines.NeedsHuman, engines.CodeLoginRequired, "sign in", 0},
		"challenge":     {withHeader("Cf-Mitigated", "challenge", html(403, "<title>Just a moment...</title>")), engines.NeedsHuman, engines.CodeChallenge, "challenge", 0},
		"login":         {html(200, "<title>Sign in</title><h1>Sign in</h1><form><input name=u><input type=password></form>"), engines.NeedsHuman, engines.CodeLoginRequired, "sign", 0},
		"loop":          {gatewaytest.Redirect("/loop"), engines.Failed, engines.CodeRedirectLoop, "loop", 0},
		"refresh-loop":  {html(200, refresh("0; url=/back")), engines.Failed, engines.CodeRedirectLoop, "loop", 0},
		"no-location":   {html(302, "<p>Moved."), engines.Failed, engines.CodeHTTPStatus, "302", 0},
		"never-answers": {gatewaytest.Stall(""), engines.TimedOut, engines.CodeTimeout, "timeout_ms", 200},
		"drips":         {repeating(" ", 20*time.Millisecond), engines.TimedOut, engines.CodeTimeout, fact, 1000},
		"breaks-off":    {withHeader("Content-Length", "9999", html(200, "<p>"+fact)), engines.Failed, engines.CodeConnectionLost, fact, 0},
		"endless":       {repeating(megabyte, 0), engines.Failed, engines.CodeTooLarge, "64 MB", 0},
		"bomb":          {encoded("gzip", bomb), engines.Failed, engines.CodeTooLarge, "64 MB", 0},
		"false-gzip":    {encoded("gzip", []byte("<p>"+fact)), engines.Failed, engines.CodeUnsupportedContent, "decompressed", 0},
		"brotli":        {encoded("br", []byte("abc")), engines.Failed, engines.CodeUnsupportedContent, "decompressed", 0},
		"nested":        {html(200, strings.Repeat("<div>", 100_000)+fact), engines.Failed, engines.CodeTooDeep, "nested", 0},
		"image":         {gatewaytest.Reply(200, "image/png", png), engines.Failed, engines.CodeUnsupportedContent, "image/png", 0},
		"huge-image":    {withHeader("Content-Length", "999999999", gatewaytest.Reply(200, "image/png", png+megabyte)), engines.Failed, engines.CodeUnsupportedContent, "image/png", 0},
		"empty":         {html(200, ""), engines.Empty, engines.CodeSilentZero, "empty", 0},
		"empty-gzip":    {encoded("gzip", nil), engines.Empty, engines.CodeSilentZero, "empty", 0},
		"blank":         {html(200, "<html><body> <div></div>"), engines.Empty, engines.CodeSilentZero, "empty", 0},
	}
	routes := gatewaytest.Routes{"/fine": gatewaytest.HTML("<p>" + fact), "/back": gatewaytest.Redirect("/refresh-loop")}
	for name, c := range cases {
		routes["/"+name] = c.answer
	}
	site, other := gatewaytest.Serve(t, routes), gatewaytest.Serve(t, routes) // a host that asks for a pause gets it
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			g := gatewaytest.Start(t, nil)
			request := args{"url": site.URL + "/" + name, "browser": "never", "claims": "Starter costs $29 a month."}
			if c.timeoutMS > 0 {
				request["timeout_ms"] = c.timeoutMS
			}
			result := g.Call("browser", request).Ends(c.status, c.code).Shows(c.shows)
			if verdict := result.ClaimOutcomes[0].Verdict; verdict != claims.Insufficient {
				t.Errorf("a page that was not read gave the verdict %s", verdict)
			}
			g.Call("browser", args{"url": other.URL + "/fine", "browser": "never"}).Succeeds().Shows(fact)
		})
	}
}

func TestABadConnectionGetsItsOwnCode(t *testing.T) {
	secure := httptest.NewUnstartedServer(gatewaytest.HTML("<p>" + fact))
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	site, closed := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.HTML("<p>" + fact)}), gatewaytest.Serve(t, nil)
	closed.Close()

	g := gatewaytest.Start(t, nil)
	g.Call("browser", args{"url": closed.URL}).Ends(engines.Failed, engines.CodeConnectionFailed).Shows(closed.Host())
	g.Call("browser", args{"url": secure.URL}).Ends(engines.Failed, engines.CodeTLS).Shows("certificate", "DEV_HOSTS")
	g.Call("browser", args{"url": "https://" + site.Host()}).Ends(engines.Failed, engines.CodeTLS)
	g.Call("browser", args{"url": site.URL}).Succeeds()
	gatewaytest.Start(t, vars{"DEV_HOSTS": "localhost"}).Call("browser", args{"url": secure.URL}).Succeeds()
}

func TestTheDeadlineClosesTheSocket(t *testing.T) {
	hungUp := make(chan struct{})
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
		close(hungUp)
	}})
	gatewaytest.Start(t, nil).Call("browser", args{"url": site.URL, "timeout_ms": 500}).Ends(engines.TimedOut, engines.CodeTimeout)
	select {
	case <-hungUp:
	case <-time.After(20 * time.Second):
		t.Error("the connection is still open")
	}
}

func TestEveryHopPassesTheGuard(t *testing.T) {
	inner := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.HTML("<p>" + fact)})
	outer := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.Redirect(inner.URL), "/stub": gatewaytest.HTML(refresh("0; url=" + inner.URL))})
	g := gatewaytest.Start(t, vars{"ALLOW_PRIVATE_HOSTS": outer.Host()})
	g.Call("browser", args{"url": outer.URL}).Ends(engines.Blocked, engines.CodeEgressDenied).Shows("ALLOW_PRIVATE_HOSTS")
	g.Call("browser", args{"url": outer.URL + "/stub"}).Ends(engines.Blocked, engines.CodeEgressDenied)
	gatewaytest.Start(t, nil).Call("browser", args{"url": inner.URL, "domains": "example.test"}).Ends(engines.Blocked, engines.CodeEgressDenied)
	if got := inner.Requests(); len(got) > 0 {
		t.Errorf("the guarded site was asked for %v", got)
	}
}

func TestABadRequestNamesItsFault(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.HTML("<p>" + fact)})
	g := gatewaytest.Start(t, nil)
	for address, shows := range map[string]string{
		"http://": "host", "http://[::1": "]", "not a url": "scheme", "gopher://x": "gopher", "http://localhost:99999": "port", "stdin:": "file",
	} {
		g.Call("browser", args{"url": address}).Ends(engines.Failed, engines.CodeInvalidURL).Shows(shows)
	}
	for shows, request := range map[string]args{
		`did you mean "max_chars"`: {"maxChars": 5},
		`did you mean "outline"`:   {"view": "outlin"},
		`did you mean "fetch"`:     {"engine": "fetsh"},
		"1 to 200000":              {"max_chars": 200_001},
		"1 to 600000":              {"timeout_ms": -1},
		"integer":                  {"limit": "many"},
		"type string":              {"find": args{}},
		"limit is 100":             {"claims": slices.Repeat([]string{"x"}, 101)},
		"limit is 2000":            {"find": strings.Repeat("x", 2001)},
		"entry 2 of claims":        {"claims": []string{"x", " "}},
		"CSS":                      {"selector": "p["},
		"view=html":                {"view": "html", "find": "x"},
		"url or urls":              {"urls": site.URL},
		"without scheme":           {"domains": "https://example.test/"},
	} {
		request["url"] = site.URL
		if exit := g.Call("browser", request).Ends(engines.Failed, engines.CodeInvalidRequest).Shows(shows).ExitCode(); exit != 2 {
			t.Errorf("%s: exit %d", shows, exit)
		}
	}
	g.Call("browser", nil).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("url")
	g.Call("browser_fetsh", nil).Ends(engines.Failed, engines.CodeInvalidRequest).Shows(`"browser_fetch"`)
	g.Call("browser_fetch", args{"engine": "fetch"}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("does not support")
	g.Call("browser_verify", args{"url": site.URL, "claims": "[ ]"}).Ends(engines.Failed, engines.CodeInvalidRequest).Shows("needs claims")
	if result := g.Gateway.Call(t.Context(), gateway.Call{Tool: "browser"}, json.RawMessage(`[1]`)); result.Error.Code != engines.CodeInvalidRequest {
		t.Errorf("a list of arguments: %s", result.Text())
	}
	if got := site.Requests(); len(got) > 0 {
		t.Errorf("a bad request reached the site: %v", got)
	}
	g.Call("browser", args{"url": site.URL}).Succeeds()
}

func TestArgumentsAreTakenAsHostsSendThem(t *testing.T) {
	g := startFake(t, nil, nil)
	for _, spelled := range []any{fact, []string{fact}, `["` + fact + `"]`} {
		result := g.Call("browser", args{"url": "fine", "claims": spelled, "max_chars": "12", "limit": 5.0, "find": "", "view": nil, "urls": "[]"}).Succeeds()
		if len(result.ClaimOutcomes) != 1 || result.ClaimOutcomes[0].Statement != fact || len(result.Content) > 12 {
			t.Errorf("claims as %#v: %s", spelled, result.JSON())
		}
	}
}

func TestOddRepliesAreStillRead(t *testing.T) {
	rawDeflate := func(w io.Writer) *flate.Writer {
		compressor, _ := flate.NewWriter(w, flate.BestSpeed)
		return compressor
	}
	routes := gatewaytest.Routes{
		"/gzip":      encoded("gzip", packed(gzip.NewWriter, "<p>"+fact)),
		"/zlib":      encoded("deflate", packed(zlib.NewWriter, "<p>"+fact)),
		"/deflate":   encoded("deflate", packed(rawDeflate, "<p>"+fact)),
		"/labelled":  encoded("utf-8", []byte("<p>"+fact)),
		"/bad-bytes": gatewaytest.HTML("<title>\xed\xa0\x80</title><p>" + fact + " \xff\xc3 &#xD800;"),
		"/stub":      gatewaytest.HTML(refresh("0;URL='gzip'") + "<p>Redirecting…"),
		"/reloads":   gatewaytest.HTML(refresh("0; url=/reloads") + "<p>" + fact),
		"/waits":     gatewaytest.HTML(refresh("30; url=/gone") + "<p>" + fact),
		"/noscript":  gatewaytest.HTML("<noscript>" + refresh("0; url=/gone") + "</noscript><p>" + fact),
		"/cookie": func(w http.ResponseWriter, r *http.Request) {
			if len(r.Cookies()) == 0 {
				withHeader("Set-Cookie", "seen=1", gatewaytest.Redirect("/cookie"))(w, r)
				return
			}
			gatewaytest.HTML("<p>"+fact)(w, r)
		},
	}
	site, g := gatewaytest.Serve(t, routes), gatewaytest.Start(t, nil)
	for path := range routes {
		if text := g.Call("browser", args{"url": site.URL + path}).Succeeds().Shows(fact).Text(); !utf8.ValidString(text) {
			t.Errorf("%s: %q", path, text)
		}
	}
}

func TestAnErrorPageIsKeptShort(t *testing.T) {
	site := gatewaytest.Serve(t, gatewaytest.Routes{"/": gatewaytest.Reply(404, "text/plain", strings.Repeat("Not here. ", 500))})
	g := gatewaytest.Start(t, nil)
	result := g.Call("browser", args{"url": site.URL})
	if len(result.Content) > 1000 || result.Truncated == nil {
		t.Fatalf("%d characters of an error page", len(result.Content))
	}
	g.Call("browser", args{"cursor": result.Truncated.Cursor}).Warns(engines.CodePartial)
	if g.Call("browser", args{"url": site.URL, "max_chars": 9000}).Truncated != nil {
		t.Error("max_chars was not honoured")
	}
}
