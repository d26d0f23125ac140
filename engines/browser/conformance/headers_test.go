package conformance

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	gt "browser-gateway/gateway/gatewaytest"
)

// witness notes each request's path with one of its headers.
type witness struct {
	mu     sync.Mutex
	header string
	seen   []string
}

func (w *witness) around(next http.HandlerFunc) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		w.seen = append(w.seen, r.URL.Path+"="+r.Header.Get(w.header))
		w.mu.Unlock()
		next(out, r)
	}
}

func (w *witness) saw(t *testing.T, want ...string) {
	t.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	slices.Sort(w.seen)
	if got := slices.Compact(w.seen); !slices.Equal(got, want) {
		t.Errorf("the servers saw %q, want %q", got, want)
	}
	w.seen = nil
}

func TestAHeaderGoesOnlyToItsOwnHosts(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	w := &witness{header: "X-Key"}
	var own, other *gt.Site
	page := func(markup func() string) http.HandlerFunc {
		return w.around(func(out http.ResponseWriter, r *http.Request) { gt.HTML("<p>A page.</p>"+markup())(out, r) })
	}
	empty := w.around(gt.Reply(http.StatusOK, "text/javascript", ""))
	leave := w.around(func(out http.ResponseWriter, r *http.Request) { gt.Redirect(other.URL+"/landed")(out, r) })
	own = gt.Serve(t, gt.Routes{
		"/app": page(func() string {
			return fmt.Sprintf(`<script src=/own></script><script src=/hop></script><script src=%s/foreign></script>
				<script src=/quiet referrerpolicy=no-referrer></script><button onclick="fetch('/self', {headers: {'X-Key': 'mine'}})">Go</button>`, other.URL)
		}),
		"/own": empty, "/quiet": empty, "/self": empty, "/forged": empty, "/hidden": empty, "/hop": leave, "/away": leave,
	})
	other = gt.Serve(t, gt.Routes{
		"/foreign": empty, "/landed": page(func() string { return "" }),
		"/stranger": page(func() string {
			return fmt.Sprintf(`<script src=%s/forged></script><script src=%[1]s/hidden referrerpolicy=no-referrer></script>`, own.URL)
		}),
	})
	vars := gt.Vars{"SECRET_API": "made-up-71", "SECRET_API_HOSTS": own.Host(), "HEADER_API": "X-Key: Key {{secret:API}}"}
	onEachDriver(t, vars, nil, func(s *suite) {
		s.call(gt.Args{"url": own.URL + "/app", "steps": []string{"click Go"}}).Succeeds().Hides("made-up")
		w.saw(s.T, "/app=Key made-up-71", "/foreign=", "/hop=Key made-up-71", "/landed=", "/own=Key made-up-71", "/quiet=Key made-up-71", "/self=mine")
		s.call(gt.Args{"url": own.URL + "/away"}).Succeeds()
		s.gateway.Call("browser_fetch", gt.Args{"url": own.URL + "/away", "browser": "never"}).Succeeds()
		w.saw(s.T, "/away=Key made-up-71", "/landed=")
		s.call(gt.Args{"url": other.URL + "/stranger"}).Succeeds()
		w.saw(s.T, "/forged=", "/hidden=", "/stranger=")
	})
}

func TestBasicAuthentication(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	guarded := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if user, password, _ := r.BasicAuth(); user != "ada" || password != "p@ss:word-9" {
				w.Header().Set("WWW-Authenticate", `Basic realm="staging"`)
				gt.Reply(http.StatusUnauthorized, "text/plain", "Who are you?")(w, r)
				return
			}
			next(w, r)
		}
	}
	serve := func() *gt.Site {
		return gt.Serve(t, gt.Routes{
			"/staging/": guarded(gt.HTML(`<p id=out></p><script>fetch("/api").then(r => r.text()).then(t => out.textContent = t)</script>`)),
			"/api":      guarded(gt.Reply(http.StatusOK, "text/plain", "Three orders wait for p@ss:word-9.")),
		})
	}
	listed, typed := serve(), serve()
	vars := gt.Vars{"SECRET_STAGE": "ada:p@ss:word-9", "SECRET_STAGE_HOSTS": listed.Host(), "HEADER_STAGE": "basic"}
	onEachDriver(t, vars, nil, func(s *suite) {
		s.call(gt.Args{"url": listed.URL + "/staging/", "steps": []string{"wait for orders"}, "view": "snapshot"}).Succeeds().Hides("word-9")
		s.gateway.Call("browser_fetch", gt.Args{"url": listed.URL + "/api"}).Succeeds().Shows("Three orders").Hides("word-9")
		s.call(gt.Args{"url": typed.URL + "/staging/"}).Hides("Three orders")
	})
	onEachDriver(t, nil, nil, func(s *suite) {
		address := strings.Replace(typed.URL, "//", "//ada:p%40ss%3Aword-9@", 1) + "/staging/"
		s.call(gt.Args{"url": address, "steps": []string{"wait for orders", "reload", "wait for orders"}}).Succeeds().Hides("word-9")
		s.gateway.Call("browser_fetch", gt.Args{"url": address, "browser": "required"}).Succeeds().Shows("Three orders")
	})
}
