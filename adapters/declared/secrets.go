package declared

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"browser-gateway/adapters"
	"browser-gateway/config"
	"browser-gateway/engines"
)

// Secrets are the operator's tokens, and where each may go.
type Secrets interface {
	HasSecret(name string) bool
	Secret(name, address string) (string, error)
	HeadersFor(u *url.URL, askedBy ...string) http.Header
}

// secretPrefix begins a placeholder's name when it stands for a secret. No argument's can, since a colon ends a name.
const secretPrefix = "secret:"

// token is a {{secret:NAME}} in a request, or a {{secret:NAME?}}, without which the request can go too.
type token struct {
	placeholder, name string
	optional          bool
}

func (r *request) tokens() (all []token) {
	for _, template := range r.templates() {
		for _, p := range parseTemplate(template) {
			if name, isSecret := strings.CutPrefix(p.name, secretPrefix); isSecret {
				name, optional := strings.CutSuffix(name, "?")
				all = append(all, token{p.name, name, optional})
			}
		}
	}
	return all
}

// settings are the variables that give the token to a host.
func (t token) settings(host string) string {
	return fmt.Sprintf("%sSECRET_%s, and %[1]sSECRET_%[2]s_HOSTS=%s", config.Prefix, strings.ToUpper(t.name), host)
}

// withSecrets adds the tokens that may go to a URL. A header of the operator's for that host takes the place of a missing one.
func (a *Adapter) withSecrets(r *request, values adapters.Values, to *url.URL) (_ adapters.Values, found bool, _ error) {
	values = maps.Clone(values)
	for _, t := range r.tokens() {
		value, err := a.client.Secrets.Secret(t.name, to.String())
		switch {
		case err == nil:
			values[t.placeholder], found = strings.TrimSpace(value), true
		case t.optional || len(a.client.Secrets.HeadersFor(to)) > 0:
		case a.client.Secrets.HasSecret(t.name):
			return nil, false, engines.Errorf(engines.CodeGateClosed, "the secret %s may not be sent to this host", t.name).Quoting(to.Host).
				WithHint("check that it is the right one; the user can set %s", t.settings(r.hostInHint(to)))
		default:
			return nil, false, engines.Errorf(engines.CodeEngineUnavailable, "%s needs a key", a.info.Name).
				WithHint("the user can set %s", t.settings(r.hostInHint(to)))
		}
	}
	return values, found, nil
}

// hostInHint names only a host that the file spells, since a hint is shown as trusted.
func (r *request) hostInHint(to *url.URL) string {
	if strings.Contains(r.URL, "://"+to.Host) {
		return to.Host
	}
	return "its host"
}

// HasKey reports whether the user has given the tokens that the adapter needs.
func (a *Adapter) HasKey() bool {
	r := &a.file.Request
	if u, err := url.Parse(r.URL); err == nil && len(a.client.Secrets.HeadersFor(u)) > 0 {
		return true
	}
	return !slices.ContainsFunc(r.tokens(), func(t token) bool { return !t.optional && !a.client.Secrets.HasSecret(t.name) })
}

// withTokenHint says which token would lift a refusal, or which one was refused.
func (a *Adapter) withTokenHint(err error, r *request, to *url.URL) error {
	refusal := engines.AsError(err)
	if !engines.HasCode(err, engines.CodeRateLimited, engines.CodeLoginRequired) || len(a.client.Secrets.HeadersFor(to)) > 0 {
		return err
	}
	for _, t := range r.tokens() {
		if _, unset := a.client.Secrets.Secret(t.name, to.String()); unset != nil {
			refusal.Hint += "; a token lifts this: the user can set " + t.settings(r.hostInHint(to))
		} else if refusal.Code == engines.CodeLoginRequired {
			refusal.Hint = "the site refused the token; ask the user to check " + config.Prefix + "SECRET_" + strings.ToUpper(t.name)
		}
	}
	return refusal
}

type noSecrets struct{}

func (noSecrets) HasSecret(string) bool                      { return false }
func (noSecrets) Secret(string, string) (string, error)      { return "", errors.ErrUnsupported }
func (noSecrets) HeadersFor(*url.URL, ...string) http.Header { return nil }
