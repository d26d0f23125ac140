package e2e

import (
	"net/http"
	"testing"

	gt "browser-gateway/gateway/gatewaytest"
)

func TestClientHintsAgreeWithTheUserAgent(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	site := gt.Serve(t, gt.Routes{"/": func(w http.ResponseWriter, r *http.Request) {
		gt.HTML("<p>brands "+r.Header.Get("Sec-CH-UA")+" mobile "+r.Header.Get("Sec-CH-UA-Mobile")+" agent "+r.UserAgent())(w, r)
	}})
	g := gt.Start(t, nil)
	for _, engine := range []string{"cdp", "playwright"} {
		open := func(steps ...string) gt.Result {
			return g.Call("browser", gt.Args{"engine": engine, "url": site.URL, "steps": steps, "view": "read"}).Succeeds().Hides("Headless")
		}
		open().Shows("Chromium", "mobile ?0")
		open("emulate pixel", "reload").Shows("Chromium", "mobile ?1")
		open("emulate iphone", "reload").Shows("brands mobile agent")
	}
}
