package fetch_test

import (
	"net/http"
	"net/url"
	"testing"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/gates"
	gt "browser-gateway/gateway/gatewaytest"
)

func TestAnAdaptersRequestGetsItsHostsHeader(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		gt.Reply(http.StatusOK, "text/plain", "key="+r.Header.Get("X-Key"))(w, r)
	}
	other := gt.Serve(t, gt.Routes{"/": echo})
	own := gt.Serve(t, gt.Routes{"/": echo, "/away": gt.Redirect(other.URL)})
	cfg, err := config.Load(gt.Environ(t, gt.Vars{"SECRET_API": "tulip", "SECRET_API_HOSTS": own.Host(), "HEADER_API": "X-Key: {{secret:API}}"}))
	if err != nil {
		t.Fatal(err)
	}
	engine := fetch.New(fetch.Options{Guard: gates.NewGuard(cfg), Gates: gates.New(cfg)})
	defer engine.Close()
	for path, want := range map[string]string{"/": "key=tulip", "/away": "key="} {
		u, _ := url.Parse(own.URL + path)
		reply, err := engine.Send(t.Context(), fetch.Request{Method: http.MethodGet, URL: u, Header: http.Header{}}, new(engines.Collector))
		if err != nil || string(reply.Body) != want {
			t.Errorf("%s: %v, %v", path, reply, err)
		}
	}
}
