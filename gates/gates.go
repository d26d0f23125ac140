package gates

import (
	"fmt"
	"slices"
	"strings"

	"browser-gateway/config"
)

// Capability is something dangerous that a call may need, whatever its engine.
type Capability string

// The capabilities. Any other is always closed.
const (
	CustomScript     Capability = "custom_script"
	SessionAuth      Capability = "session_auth"
	RiskyActions     Capability = "risky_actions"
	ThirdPartyReader Capability = "third_party_reader"
)

func (c Capability) variable() string { return config.Prefix + "ALLOW_" + strings.ToUpper(string(c)) }

// The codes of a Denial.
const (
	GateClosed   = "gate_closed"
	EgressDenied = "egress_denied"
)

// Denial is a refusal of our own, as against a failure. Its hint names every
// variable that would lift it, with a value that works.
type Denial struct {
	Code, Message, Hint string

	// Quote is a host or a scheme that a server may have chosen. A hint has HostPlaceholder in its place.
	Quote string
}

// HostPlaceholder stands in a hint for the host that is quoted.
const HostPlaceholder = "<host>"

func (d *Denial) Error() string {
	if d.Quote == "" {
		return d.Message
	}
	return d.Message + ": " + d.Quote
}

func deny(code, message, hint string) *Denial {
	return &Denial{Code: code, Message: message, Hint: hint}
}

func (d *Denial) quoting(text string) *Denial {
	d.Quote = text
	return d
}

// about completes a denial that has HostPlaceholder for the target's name. An address holds no words of a server's.
func (d *Denial) about(t target) *Denial {
	if t.fixed == nil || strings.HasSuffix(t.name, ".localhost") {
		d.Message = strings.ReplaceAll(d.Message, HostPlaceholder, "the host")
		return d.quoting(t.name)
	}
	names := strings.NewReplacer(t.placeholder(), t.String(), HostPlaceholder, t.name)
	d.Message, d.Hint = names.Replace(d.Message), names.Replace(d.Hint)
	return d
}

func hintToSet(settings string) string {
	return "The user can set " + settings + " in the gateway's environment and restart it."
}

// Gates answers for the capabilities, secrets and files of one configuration.
type Gates struct {
	cfg *config.Config

	// Redactor is the one that all share, so that each knows the values that the others have added.
	Redactor *Redactor
}

// New returns the gates that cfg describes.
func New(cfg *config.Config) *Gates { return &Gates{cfg, NewRedactor(cfg)} }

// Open reports whether the capability is allowed everywhere.
func (g *Gates) Open(c Capability) bool {
	switch c {
	case CustomScript:
		return g.cfg.AllowCustomScript.On()
	case SessionAuth:
		return g.cfg.AllowSessionAuth.On()
	case RiskyActions:
		return g.cfg.AllowRiskyActions.On()
	case ThirdPartyReader:
		return g.cfg.AllowThirdPartyReader.On()
	}
	return false
}

// Require returns one *Denial for all of needs that are closed.
func (g *Gates) Require(needs ...Capability) error {
	if denial := g.closed(needs); denial != nil {
		return denial
	}
	return nil
}

// RequireOn is Require for something done on a page, which DEV_HOSTS allows too.
// It is for throwaway profiles: in the user's own, call Require.
func (g *Gates) RequireOn(pageURL string, needs ...Capability) error {
	page, err := targetOfPage(pageURL)
	switch {
	case err != nil:
		return g.Require(needs...)
	case page.in(g.cfg.DevHosts):
		return nil
	}
	denial := g.closed(needs)
	if denial == nil {
		return nil
	}
	denial.Hint += fmt.Sprintf(" If this is their own app, %sDEV_HOSTS=%s allows it there alone.", config.Prefix, page.placeholder())
	return denial.about(page)
}

// RequireDev refuses what is allowed on DEV_HOSTS alone. With no page yet, there must be some.
func (g *Gates) RequireDev(what, pageURL string) error {
	page, err := targetOfPage(pageURL)
	switch {
	case err != nil && len(g.cfg.DevHosts) > 0, err == nil && page.in(g.cfg.DevHosts):
		return nil
	case err != nil:
		return deny(GateClosed, what+" works only on the user's own app", hintToSet(config.Prefix+"DEV_HOSTS to its host"))
	}
	return deny(GateClosed, what+" works only on the user's own app, and "+HostPlaceholder+" is not named as that",
		hintToSet(config.Prefix+"DEV_HOSTS="+page.placeholder())).about(page)
}

func (g *Gates) closed(needs []Capability) *Denial {
	var closed, settings []string
	for _, need := range needs {
		if !g.Open(need) && !slices.Contains(closed, string(need)) {
			closed = append(closed, string(need))
			settings = append(settings, need.variable()+"=1")
		}
	}
	if len(closed) == 0 {
		return nil
	}
	message := "this needs the permission " + closed[0] + ", which is off"
	if len(closed) > 1 {
		message = "this needs the permissions " + strings.Join(closed, " and ") + ", which are off"
	}
	return deny(GateClosed, message, hintToSet(strings.Join(settings, " and ")))
}

// Secret gives a secret's value if the page is on one of its sites or below one.
func (g *Gates) Secret(name, pageURL string) (string, error) {
	page, err := targetOfPage(pageURL)
	if err != nil {
		return "", deny(GateClosed, "secrets are filled only on http and https pages", "Open the site first.")
	}
	at := g.secretIndex(name)
	if at < 0 {
		variable := fmt.Sprintf("%sSECRET_%.64s", config.Prefix, strings.ToUpper(name))
		return "", deny(GateClosed, fmt.Sprintf("there is no secret called %.64q", name),
			hintToSet(fmt.Sprintf("%s to its value and %[1]s_HOSTS=%s", variable, HostPlaceholder))).about(page)
	}
	secret := g.cfg.Secrets[at]
	if !page.within(secret.Sites) {
		return "", deny(GateClosed, fmt.Sprintf("the secret %s may not be filled on %s", secret.Name, HostPlaceholder),
			"Check that this is the right site. "+hintToSet(config.Prefix+"SECRET_"+secret.Name+"_HOSTS="+HostPlaceholder)).about(page)
	}
	return secret.Value, nil
}

// HasSecret reports whether a secret is set, for whichever hosts.
func (g *Gates) HasSecret(name string) bool { return g.secretIndex(name) >= 0 }

func (g *Gates) secretIndex(name string) int {
	if at := slices.IndexFunc(g.cfg.Secrets, func(s config.Secret) bool { return s.Name == name }); at >= 0 {
		return at
	}
	return slices.IndexFunc(g.cfg.Secrets, func(s config.Secret) bool { return strings.EqualFold(s.Name, name) })
}
