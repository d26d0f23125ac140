package gates

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"time"

	"browser-gateway/gates/safe"
)

// Transport is a pool of guarded connections.
type Transport interface {
	http.RoundTripper
	CloseIdleConnections()
}

// RoundTripFunc is a function as an http.RoundTripper.
type RoundTripFunc func(*http.Request) (*http.Response, error)

// RoundTrip implements http.RoundTripper.
func (f RoundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// transport keeps two pools, so that trust in the proxy's address cannot be
// borrowed by a URL that names that address.
type transport struct {
	guard     *Guard
	dialled   *http.Transport // direct, or through a tunnel
	forwarded *http.Transport // plain HTTP, handed to the user's proxy
}

// Transport returns a new pool that speaks HTTP/2, follows the user's proxy
// settings and applies the address rules to every connection. It neither
// decompresses nor applies DOMAINS: callers run CheckSite for each hop.
func (g *Guard) Transport() Transport {
	t := &transport{guard: g, dialled: newPool(), forwarded: newPool()}
	t.dialled.ForceAttemptHTTP2 = true
	t.dialled.DialContext = whileWanted(func(ctx context.Context, hostport string) (net.Conn, error) {
		return g.Dial(ctx, "http", hostport)
	})
	sessions := tls.NewLRUClientSessionCache(0)
	t.dialled.DialTLSContext = whileWanted(func(ctx context.Context, hostport string) (net.Conn, error) {
		return g.dialTLS(ctx, hostport, sessions)
	})
	t.forwarded.DialContext = whileWanted(func(ctx context.Context, hostport string) (net.Conn, error) {
		return g.dialer.DialContext(ctx, "tcp", hostport)
	})
	t.forwarded.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(g.cfg.Proxy.HTTP) }
	return t
}

func newPool() *http.Transport {
	return &http.Transport{
		DisableCompression:     true,
		MaxIdleConns:           64,
		MaxIdleConnsPerHost:    8,
		IdleConnTimeout:        90 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
		// Without pings, a connection that died in silence would swallow every later request to its host.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
	}
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	pool, err := t.poolFor(request)
	if err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	ctx := request.Context()
	response, err := pool.RoundTrip(request.WithContext(context.WithValue(ctx, requestKey{}, ctx)))
	if err == nil && pool == t.forwarded && response.StatusCode == http.StatusProxyAuthRequired {
		_ = response.Body.Close()
		return nil, errors.New("the proxy wants credentials; write HTTP_PROXY as http://user:password@host:port")
	}
	return response, err
}

func (t *transport) poolFor(request *http.Request) (*http.Transport, error) {
	to, err := targetOfURL(request.URL)
	if err != nil || request.URL.Scheme != "http" {
		return t.dialled, err
	}
	upstream, err := t.guard.upstreamFor("http", to)
	if err != nil || upstream == nil || !speaksHTTP(upstream) {
		return t.dialled, err
	}
	return t.forwarded, t.guard.checkForOthers(request.Context(), to)
}

func (t *transport) CloseIdleConnections() {
	t.dialled.CloseIdleConnections()
	t.forwarded.CloseIdleConnections()
}

type requestKey struct{}

// whileWanted ends a dial with the request that caused it. Left alone, net/http
// lets it go on, which would keep a silent server's socket open past the deadline.
func whileWanted(dial func(context.Context, string) (net.Conn, error)) func(context.Context, string, string) (net.Conn, error) {
	return func(ctx context.Context, _, hostport string) (conn net.Conn, err error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if request, ok := ctx.Value(requestKey{}).(context.Context); ok {
			defer context.AfterFunc(request, safe.Func(cancel))()
		}
		err = safe.Call(func() error { // net/http dials in a goroutine of its own
			conn, err = dial(ctx, hostport)
			return err
		})
		return conn, err
	}
}

func (g *Guard) dialTLS(ctx context.Context, hostport string, sessions tls.ClientSessionCache) (net.Conn, error) {
	t, err := targetOfHostPort(hostport)
	if err != nil {
		return nil, err
	}
	raw, err := g.Dial(ctx, "https", hostport)
	if err != nil {
		return nil, err
	}
	conn := tls.Client(raw, &tls.Config{
		ServerName:         t.name,
		NextProtos:         []string{"h2", "http/1.1"},
		ClientSessionCache: sessions,
		InsecureSkipVerify: t.in(g.cfg.DevHosts), //nolint:gosec // the user's own app may sign its own certificate
	})
	if err := conn.HandshakeContext(ctx); err != nil {
		_ = raw.Close()
		return nil, err
	}
	return conn, nil
}
