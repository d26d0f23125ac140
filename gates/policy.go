package gates

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"browser-gateway/evidence/page"
	"browser-gateway/evidence/signals"
	"browser-gateway/evidence/words"
)

// Decision is advice on how far to trust a page. The gates hold whatever it says.
type Decision string

// The decisions, from the mildest.
const (
	Allow  Decision = "allow"
	Review Decision = "review"
	Block  Decision = "block"
)

func (d Decision) orWorse(other Decision) Decision {
	order := []Decision{Allow, Review, Block}
	return order[max(0, slices.Index(order, d), slices.Index(order, other))]
}

const (
	maxSignalsOfAKind = 3
	maxDetailRunes    = 160
)

// Policy is what on a page calls for care.
type Policy struct {
	Decision   Decision `json:"decision"`
	PageRisk   Decision `json:"pageRisk"`             // of reading it
	ActionRisk Decision `json:"actionRisk,omitempty"` // of its riskiest control or link
	Signals    []Signal `json:"signals"`
}

// Signal is one reason for a decision.
type Signal struct {
	Kind      string `json:"kind"`
	Detail    string `json:"detail,omitempty"` // the page's words
	StableRef string `json:"stableRef,omitempty"`
	Hidden    bool   `json:"hidden,omitempty"`
}

// The kinds of signal.
const (
	signalChallenge = "bot-challenge"
	signalMFA       = "mfa-challenge"
	signalSignIn    = "sensitive-auth-flow"
	signalRisky     = "high-risk-write"
	signalOffList   = "domain-not-allowlisted"
	SignalInjection = "untrusted-system-language"
)

func (p *Policy) add(s Signal, reading, acting Decision) {
	p.PageRisk, p.ActionRisk = p.PageRisk.orWorse(reading), p.ActionRisk.orWorse(acting)
	p.Decision = p.Decision.orWorse(reading).orWorse(Review)
	s.Detail = words.Clip(strings.Join(strings.Fields(s.Detail), " "), maxDetailRunes)
	if !slices.Contains(p.Signals, s) && p.count(s.Kind) < maxSignalsOfAKind {
		p.Signals = append(p.Signals, s)
	}
}

func (p *Policy) count(kind string) (n int) {
	for _, s := range p.Signals {
		if s.Kind == kind {
			n++
		}
	}
	return n
}

// Screen is the quick check that every page gets: for text aimed at the agent. It is nil if there is none.
func Screen(p *page.Page) *Policy {
	policy := new(Policy)
	for i, b := range p.Blocks {
		if policy.count(SignalInjection) < maxSignalsOfAKind && signals.AimedAtAgent(b.Text) {
			s := Signal{Kind: SignalInjection, StableRef: p.Ref(i), Hidden: b.Hidden}
			policy.add(s, Review, Review) // not quoted: hidden words would then reach the model after all
		}
	}
	if p.Blocks == nil && slices.ContainsFunc(p.Snapshot, func(b page.Block) bool { return signals.AimedAtAgent(b.Text) }) {
		policy.add(Signal{Kind: SignalInjection}, Review, Review)
	}
	if policy.Signals == nil {
		return nil
	}
	return policy
}

// Refused is the policy of a page that the guard would not open.
func Refused(why string) *Policy {
	policy := new(Policy)
	policy.add(Signal{Kind: signalOffList, Detail: why}, Block, Block)
	return policy
}

// Policy examines a whole page: its walls, text, controls and links.
func (g *Guard) Policy(ctx context.Context, p *page.Page, status int) *Policy {
	policy := cmp.Or(Screen(p), &Policy{Decision: Allow, PageRisk: Allow, ActionRisk: Allow, Signals: []Signal{}})
	switch wall, why := signals.WallOf(p, status, nil); wall {
	case signals.Challenge:
		policy.add(Signal{Kind: signalChallenge, Detail: why}, Review, Review)
	case signals.MFA:
		policy.add(Signal{Kind: signalMFA, Detail: why}, Review, Review)
	case signals.Login:
		policy.add(Signal{Kind: signalSignIn, Detail: why}, Allow, Review)
	default:
	}
	risky := Block
	if New(g.cfg).RequireOn(p.URL, RiskyActions) == nil {
		risky = Review
	}
	policy.scan(p.HTML, risky)
	for i, b := range p.Blocks {
		for _, link := range b.Links {
			if u, err := url.Parse(link.URL); err == nil && strings.HasPrefix(u.Scheme, "http") && g.CheckSite(ctx, u) != nil &&
				!slices.ContainsFunc(policy.Signals, func(s Signal) bool { return s.Detail == u.Host }) {
				policy.add(Signal{Kind: signalOffList, Detail: u.Host, StableRef: p.Ref(i)}, Allow, Block)
			}
		}
	}
	if policy.count(SignalInjection) > 0 && policy.count(signalRisky)+policy.count(signalSignIn) > 0 {
		policy.Decision, policy.ActionRisk = Block, Block // it tries to steer the agent, and has something to steer it to
	}
	return policy
}

// scan finds what blocks do not hold: controls, comments and attributes.
func (p *Policy) scan(markup string, risky Decision) {
	var open *Control
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.CommentToken:
			p.screenUnseen(token.Data)
		case token.Type == html.TextToken && open != nil:
			open.Text += token.Data
		case token.Type == html.EndTagToken && open != nil && (token.Data == "button" || token.Data == "a"):
			open.Name = cmp.Or(open.Name, strings.TrimSpace(open.Text))
			p.weigh(*open, risky)
			open = nil
		case token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken:
			open = cmp.Or(p.scanTag(token, risky), open)
		}
	}
}

// scanTag returns the control that the tag opens, if its text is yet to come.
func (p *Policy) scanTag(tag html.Token, risky Decision) *Control {
	has := map[string]string{}
	for _, a := range tag.Attr {
		has[a.Key] = a.Val
	}
	p.screenUnseen(has["aria-label"] + ". " + has["alt"] + ". " + has["title"] + ". " + has["content"])
	switch kind := strings.ToLower(has["type"]); {
	case tag.Data == "button":
		return &Control{Role: "button", Name: has["aria-label"]}
	case tag.Data == "a":
		return &Control{Role: "link", Name: has["aria-label"]}
	case tag.Data != "input":
	case has["autocomplete"] == "one-time-code":
		p.add(Signal{Kind: signalMFA, Detail: "a field for a one-time code"}, Review, Review)
	case kind == "password":
		p.add(Signal{Kind: signalSignIn, Detail: "a password field"}, Allow, Review)
	case has["autocomplete"] == "cc-number":
		p.add(Signal{Kind: signalRisky, Detail: "a card field"}, Allow, risky)
	case kind == "submit" || kind == "button":
		p.weigh(Control{Role: "button", Name: has["value"]}, risky)
	}
	return nil
}

func (p *Policy) screenUnseen(text string) {
	if signals.AimedAtAgent(text) {
		p.add(Signal{Kind: SignalInjection, Hidden: true}, Review, Review)
	}
}

func (p *Policy) weigh(c Control, risky Decision) {
	if RiskOf(c) != "" {
		p.add(Signal{Kind: signalRisky, Detail: c.String()}, Allow, risky)
	}
}
