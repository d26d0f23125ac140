package browser

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates"
)

const maxFailures = 32

var emptyPage = driver.Reply{
	Status: http.StatusOK, Header: map[string]string{"Content-Type": "text/html", "Cache-Control": "no-store"}, Body: `<link rel="icon" href="data:,">`,
}

// Egress is what a browser may reach.
type Egress struct {
	Guard *gates.Guard

	// CheckFile says why a file: URL may not be read; nil if it may.
	CheckFile func(*url.URL) error

	redactor *gates.Redactor // for the logs and steps of a session, which a mere render has not

	// Listen, in tests with a fake driver, stands in for the guard's proxy.
	Listen func() Proxy
}

// Proxy is what a window's traffic passes.
type Proxy interface {
	Addr() string
	Use(*gates.Guard)
	Close()
}

func (e Egress) listen(report func(gates.Failure)) (Proxy, error) {
	if e.Listen != nil {
		return e.Listen(), nil
	}
	return e.Guard.Listen(report)
}

func (e Egress) mayOpen(ctx context.Context, u *url.URL) error {
	if u.Scheme == "file" {
		return e.CheckFile(u)
	}
	return e.Guard.CheckSite(ctx, u)
}

// mayOpenUnasked is mayOpen for a URL that the caller did not write, so that a file's path must be quoted.
func (e Egress) mayOpenUnasked(ctx context.Context, u *url.URL) error {
	err := e.mayOpen(ctx, u)
	if err == nil || u.Scheme != "file" {
		return err
	}
	return engines.Errorf(engines.AsError(err).Code, "the page may not open this file").Quoting(err.Error()).
		WithHint("a page can open only readable files inside BROWSER_GATEWAY_FILES_DIR")
}

// failure is a request that the guard refused or could not carry out.
type failure struct {
	host string // host:port
	err  error
	top  bool // known to be a tab's own navigation
	told bool
}

// confine applies a call's domains to all that the window opens from now on.
func (w *window) confine(ctx context.Context) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.scope = context.WithoutCancel(ctx)
}

func (w *window) admit(request driver.Request) driver.Admission {
	u, err := url.Parse(request.URL)
	if err != nil {
		return driver.Admission{}
	}
	if request.Top && w.standIn.Load() { // nothing leaves the browser
		return driver.Admission{Allow: true, Reply: &emptyPage}
	}
	w.mu.Lock()
	scope, egress := w.scope, w.Egress
	w.mu.Unlock()
	if request.Document || u.Scheme == "file" {
		err = egress.mayOpenUnasked(scope, u)
	}
	if err == nil && request.Unproxied && u.Scheme != "file" {
		err = egress.Guard.CheckAddress(scope, u)
	}
	if err != nil {
		w.failed(failure{host: hostPort(u), err: err, top: request.Top})
		return driver.Admission{}
	}
	isDev := w.trusted && egress.Guard.IsDev(u)
	admission := driver.Admission{Allow: true, Insecure: isDev, Header: w.authorized(egress.Guard, u, request)}
	if isDev {
		admission.Reply = w.mocked(request)
	}
	return admission
}

// holdRequests has every request wait for admission only while something needs that.
func (w *window) holdRequests(ctx context.Context) error {
	w.mu.Lock()
	needed := len(w.mocks) > 0 || w.setsHeaders() && (len(w.logins) > 0 || w.Guard.HasHeaders())
	w.mu.Unlock()
	if needed == w.holdsAll {
		return nil
	}
	err := w.context.HoldAll(ctx, needed)
	if err == nil {
		w.holdsAll = needed
	}
	return err
}

// warnOfInterception tells of mocks that were in force, and of headers that could not be sent.
func (r *run) warnOfInterception() {
	t, w := r.tab, r.tab.window
	if r.mocked || t.isMocked() {
		r.sink.Note(engines.Errorf(engines.CodeMocked, "this ran with a mock, so it proves nothing about the real server").
			WithHint("`mock * with off`, then reload, gives the real page").Warning())
	}
	if u, err := url.Parse(t.now().url); err == nil && !w.setsHeaders() && len(w.Guard.HeadersFor(u)) > 0 {
		r.sink.Note(engines.Errorf(engines.CodeCapabilityUnsupported, "%s was not given this site's header, since it would carry it across redirects", w.browser).
			WithHint("use browser=chromium").Warning())
	}
}

func hostPort(u *url.URL) string {
	if u.Scheme == "file" {
		return u.Path
	} else if u.Port() != "" {
		return u.Host
	}
	return u.Host + cmp.Or(map[string]string{"https": ":443", "wss": ":443"}[u.Scheme], ":80")
}

func (w *window) failed(f failure) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.failures = append(w.failures[max(0, len(w.failures)-maxFailures+1):], f)
}

// failureAt is why the guard did not reach the address, if it is to blame. The caller tells the user.
func (w *window) failureAt(address string) (found error) {
	host := ""
	if u, err := url.Parse(address); err == nil {
		host = hostPort(u)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for i := range w.failures {
		if f := &w.failures[i]; !f.told && (f.top || f.host == host) {
			f.told, found = true, f.err
		}
	}
	return found
}

// reportBlocked warns of the page's own requests that the guard has stopped.
func (w *window) reportBlocked(sink engines.Sink) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, f := range w.failures {
		if !f.told && engines.HasCode(f.err, engines.CodeEgressDenied, engines.CodeGateClosed) {
			sink.Note(engines.Errorf(engines.CodeSubrequestBlocked, "the network rules blocked a request that the page made").Quoting(f.host).
				WithHint("%s", engines.AsError(f.err).Hint).Warning())
		}
	}
	w.failures = nil
}
