package gates

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
	"time"

	"browser-gateway/gates/safe"
)

// Failure is a request of the browser's that got no answer from its site.
type Failure struct {
	Host string // host:port
	Err  error  // a *Denial, or what went wrong in reaching the site
}

// Proxy is a forward proxy on loopback that puts a browser's traffic under the address rules.
type Proxy struct {
	report    func(Failure)
	listener  net.Listener
	port      uint16
	server    *http.Server
	forwarder *httputil.ReverseProxy
	cancel    context.CancelFunc

	mu        sync.Mutex
	guard     *Guard
	transport Transport
	underWay  map[*http.Request]context.CancelFunc // requests and tunnels
}

// Listen starts a Proxy. It calls report, if not nil, from many goroutines, and
// always before the browser learns of the failure. What the browser then sees is
// a network error, never a page that could pass for the site's.
func (g *Guard) Listen(report func(Failure)) (*Proxy, error) {
	ctx, cancel := context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", "127.0.0.1:0")
	if err != nil {
		cancel()
		return nil, fmt.Errorf("starting the browser's proxy: %w", err)
	}
	p := &Proxy{guard: g, report: report, listener: listener, transport: g.Transport(), cancel: cancel, underWay: map[*http.Request]context.CancelFunc{}}
	p.port = listener.Addr().(*net.TCPAddr).AddrPort().Port()
	silent := log.New(io.Discard, "", 0)
	p.forwarder = &httputil.ReverseProxy{
		Rewrite:       keepAsSent,
		Transport:     RoundTripFunc(p.roundTrip),
		FlushInterval: -1,
		ErrorLog:      silent,
		ErrorHandler: func(_ http.ResponseWriter, r *http.Request, err error) {
			p.fail(r, hostPortOf(r), err)
			panic(http.ErrAbortHandler) // net/http's way to hang up without an answer
		},
	}
	p.server = &http.Server{
		Handler:           http.HandlerFunc(p.serve),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 5 * time.Minute,                                             // browsers connect ahead of need
		ErrorLog:          slog.NewLogLogger(safe.Logger().Handler(), slog.LevelError), // where net/http reports a panic
	}
	ownProxies.Store(p.port, p)
	safe.Go(func() { _ = p.server.Serve(listener) }, p.Close)
	return p, nil
}

// Addr is the proxy's host:port.
func (p *Proxy) Addr() string { return p.listener.Addr().String() }

// Close stops the proxy and ends all its requests and tunnels.
func (p *Proxy) Close() {
	p.cancel()
	_ = p.server.Close()
	_ = p.listener.Close() // the server may not have taken it over yet
	_, transport := p.current()
	transport.CloseIdleConnections()
	ownProxies.CompareAndDelete(p.port, p)
}

// Use puts the traffic under another guard's address rules. If those are narrower, it ends all that is
// under way except to the private hosts that they list, and the browser has to connect again.
func (p *Proxy) Use(g *Guard) {
	p.mu.Lock()
	defer p.mu.Unlock()

	narrower := !g.Includes(p.guard)
	if !narrower && p.guard.Includes(g) {
		return
	}
	p.transport.CloseIdleConnections()
	p.guard, p.transport = g, g.Transport()
	for r, end := range p.underWay {
		if t, err := targetOfHostPort(hostPortOf(r)); narrower && (err != nil || !t.in(g.privateHosts())) {
			end()
		}
	}
}

func (p *Proxy) current() (*Guard, Transport) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.guard, p.transport
}

func (p *Proxy) roundTrip(r *http.Request) (*http.Response, error) {
	_, transport := p.current()
	return transport.RoundTrip(r)
}

func hostPortOf(r *http.Request) string {
	return net.JoinHostPort(r.URL.Hostname(), cmp.Or(r.URL.Port(), "80"))
}

// track gives the request a context that Use can end.
func (p *Proxy) track(r *http.Request) (tracked *http.Request, done func()) {
	ctx, end := context.WithCancel(r.Context())
	p.mu.Lock()
	defer p.mu.Unlock()

	p.underWay[r] = end
	return r.WithContext(ctx), func() {
		end()
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.underWay, r)
	}
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	r, done := p.track(r)
	defer done()
	switch {
	case r.Method == http.MethodConnect:
		p.connect(w, r)
	case r.URL.Scheme == "http":
		// Nil values keep net/http from adding headers that the site did not send.
		w.Header()["Date"], w.Header()["Content-Type"] = nil, nil
		_ = http.NewResponseController(w).EnableFullDuplex()
		p.forwarder.ServeHTTP(w, r)
	default:
		panic(http.ErrAbortHandler)
	}
}

// keepAsSent puts back what ReverseProxy strips on behalf of a server behind it.
func keepAsSent(r *httputil.ProxyRequest) {
	r.Out.URL.RawQuery = r.In.URL.RawQuery
	for _, name := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
		if values, ok := r.In.Header[name]; ok {
			r.Out.Header[name] = values
		}
	}
}

func (p *Proxy) fail(r *http.Request, host string, err error) {
	if p.report != nil && r.Context().Err() == nil { // a request that the browser gave up did not fail
		p.report(Failure{host, err})
	}
}

func (p *Proxy) connect(w http.ResponseWriter, r *http.Request) {
	// CONNECT names no scheme. On port 80 it is a plain WebSocket.
	scheme := "https"
	if (&url.URL{Host: r.Host}).Port() == "80" {
		scheme = "ws"
	}
	guard, _ := p.current()
	site, err := guard.Dial(r.Context(), scheme, r.Host)
	if err != nil {
		p.fail(r, r.Host, err)
		w.WriteHeader(http.StatusBadGateway) // browsers never show the answer to a CONNECT
		return
	}
	defer func() { _ = site.Close() }()
	browser, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	hangUp := func() { _, _ = browser.Close(), site.Close() }
	defer hangUp()
	defer context.AfterFunc(r.Context(), safe.Func(hangUp))()
	if _, err := io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	// Browsers do not half-close, so the end of either direction ends both.
	safe.Go(func() {
		defer hangUp()
		_, _ = io.Copy(site, withBuffered(browser, buffered.Reader))
	})
	_, _ = io.Copy(browser, site)
}
