package gates

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"

	"browser-gateway/config"
)

// Behind a proxy, outside names often get no answer at all, so a lookup that
// only serves a check is not waited for long.
const checkLookupTimeout = 2 * time.Second

const neverHint = "No setting opens it. Use another address."

// Resolver looks up names, as *net.Resolver does.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// Dialer opens connections, as *net.Dialer does.
type Dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// Guard decides which sites and addresses may be reached, and connects to them.
type Guard struct {
	cfg      *config.Config
	resolver Resolver
	dialer   Dialer
	proxyFor func(*url.URL) (*url.URL, error)
	service  string // the host and port that a call's domains need not name
}

// ownProxies has the uint16 port of each Proxy that is listening in this process.
var ownProxies sync.Map

// GuardOption changes how a Guard reaches the network, never what it allows.
type GuardOption func(*Guard)

// WithResolver replaces the system's resolver.
func WithResolver(r Resolver) GuardOption { return func(g *Guard) { g.resolver = r } }

// WithDialer replaces the system's dialer.
func WithDialer(d Dialer) GuardOption { return func(g *Guard) { g.dialer = d } }

// NewGuard returns the guard that cfg describes.
func NewGuard(cfg *config.Config, options ...GuardOption) *Guard {
	proxies := httpproxy.Config{HTTPProxy: cfg.Proxy.HTTP, HTTPSProxy: cfg.Proxy.HTTPS, NoProxy: cfg.Proxy.Except}
	g := &Guard{cfg: cfg, resolver: net.DefaultResolver, dialer: &net.Dialer{}, proxyFor: proxies.ProxyFunc()}
	for _, option := range options {
		option(g)
	}
	return g
}

type domainsKey struct{}

// WithDomains confines a call to these sites, within DOMAINS and any list that
// ctx already has. An empty list changes nothing.
func WithDomains(ctx context.Context, domains config.Domains) context.Context {
	if len(domains) == 0 {
		return ctx
	}
	return context.WithValue(ctx, domainsKey{}, append(slices.Clip(domainsOf(ctx)), domains))
}

func domainsOf(ctx context.Context) []config.Domains {
	lists, _ := ctx.Value(domainsKey{}).([]config.Domains)
	return lists
}

// IsDev reports whether the URL is on one of DEV_HOSTS.
func (g *Guard) IsDev(u *url.URL) bool {
	t, err := targetOfURL(u)
	return err == nil && t.in(g.cfg.DevHosts)
}

func (g *Guard) privateHosts() config.Hosts {
	return slices.Concat(g.cfg.AllowPrivateHosts, g.cfg.DevHosts)
}

// Includes reports whether g lists every private host that the other does.
func (g *Guard) Includes(other *Guard) bool {
	own := g.privateHosts()
	return !slices.ContainsFunc(other.privateHosts(), func(host config.Host) bool { return !slices.Contains(own, host) })
}

// CheckSite applies the rules that need no I/O: the scheme, DOMAINS, the call's
// domains, and the address rules where the host is a literal or localhost.
func (g *Guard) CheckSite(ctx context.Context, u *url.URL) error {
	t, err := targetOfURL(u)
	if err != nil {
		return err
	}
	if sites := g.cfg.Domains; len(sites) > 0 && !sites.Has(t.name) {
		return deny(EgressDenied, HostPlaceholder+" is not among the allowed sites",
			hintToSet(config.Prefix+"DOMAINS="+strings.Join(sites, ",")+","+HostPlaceholder)).about(t)
	}
	for _, sites := range domainsOf(ctx) {
		if !sites.Has(t.name) && t.String() != g.service {
			return deny(EgressDenied, HostPlaceholder+" is not among this call's domains",
				"Add "+HostPlaceholder+" to the argument domains.").about(t)
		}
	}
	_, err = g.permitted(t, t.fixed)
	return err
}

// CheckURL is CheckSite plus a lookup, for programs that dial on their own. A
// name that does not resolve is left for that program to report.
func (g *Guard) CheckURL(ctx context.Context, u *url.URL) error {
	if err := g.CheckSite(ctx, u); err != nil {
		return err
	}
	return g.CheckAddress(ctx, u)
}

// CheckAddress is CheckURL without the allowlists, for a page's own images and scripts.
func (g *Guard) CheckAddress(ctx context.Context, u *url.URL) error {
	t, err := targetOfURL(u)
	if err != nil {
		return err
	}
	return g.checkForOthers(ctx, t)
}

// checkForOthers vets a target that someone else will dial. They may pick any
// of its addresses, so all must pass.
func (g *Guard) checkForOthers(ctx context.Context, t target) error {
	if _, err := g.permitted(t, t.fixed); err != nil || t.fixed != nil {
		return err
	}
	lookup, cancel := context.WithTimeout(ctx, checkLookupTimeout)
	defer cancel()
	addresses, _ := g.resolve(lookup, t)
	for _, address := range addresses {
		if err := g.checkAddress(t, address); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (g *Guard) resolve(ctx context.Context, t target) ([]netip.Addr, error) {
	if t.fixed != nil || isMetadataName(t.name) {
		return t.fixed, nil
	}
	found, err := g.resolver.LookupNetIP(ctx, "ip", t.name)
	if err == nil && len(found) == 0 {
		err = &net.DNSError{Err: "no such host", Name: t.name, IsNotFound: true}
	}
	addresses := make([]netip.Addr, len(found))
	for i, address := range found {
		addresses[i] = address.Unmap().WithZone("")
	}
	return addresses, err
}

// permitted keeps the addresses that may be dialled. If that leaves none of them, it says why.
func (g *Guard) permitted(t target, addresses []netip.Addr) ([]netip.Addr, error) {
	if isMetadataName(t.name) {
		return nil, deny(EgressDenied, HostPlaceholder+" is a cloud metadata service", neverHint).about(t)
	}
	var allowed []netip.Addr
	var refusal error
	for _, address := range addresses {
		if err := g.checkAddress(t, address); err == nil {
			allowed = append(allowed, address)
		} else if refusal == nil {
			refusal = err
		}
	}
	if len(allowed) == 0 {
		return nil, refusal
	}
	return allowed, nil
}

func (g *Guard) checkAddress(t target, address netip.Addr) error {
	class := classify(address)
	if class == nil {
		return nil
	}
	if _, own := ownProxies.Load(t.port); own && address.IsLoopback() {
		return deny(EgressDenied, "this port of "+HostPlaceholder+" is the gateway's own proxy", neverHint).about(t)
	}
	if !class.never && (g.cfg.AllowPrivateHosts.Covers(t.name, address, t.port) || g.cfg.DevHosts.Covers(t.name, address, t.port)) {
		return nil
	}
	message := fmt.Sprintf("%s is %s", t, class.description)
	if t.name != address.String() {
		message = fmt.Sprintf("%s leads to %s, %s", HostPlaceholder, address, class.description)
	}
	if class.never {
		return deny(EgressDenied, message, neverHint).about(t)
	}
	return deny(EgressDenied, message,
		hintToSet(fmt.Sprintf("%sALLOW_PRIVATE_HOSTS=%s (or, for their own app, %[1]sDEV_HOSTS=%[2]s)", config.Prefix, t.placeholder()))).about(t)
}
