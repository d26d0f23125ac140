package browser

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/journal"
	"browser-gateway/engines/browser/step"
	"browser-gateway/evidence/checks"
)

// period is when the journal's latest action ran.
type period struct {
	began, ended time.Time
	requests     bool   // the action was seen to make some
	pageURL      string // where it began
}

// Journal is what a session's steps have done, from its live page or its store. It is nil if there is no such session.
func (ss *Sessions) Journal(ctx context.Context, name string) (_ *journal.Journal, profile string, err error) {
	ss.mu.Lock()
	s := ss.live[name]
	ss.mu.Unlock()
	if s == nil {
		saved, err := ss.store.load(name)
		if saved == nil {
			return nil, "", err
		}
		return &saved.Journal, saved.Profile, nil
	}
	if err := s.awaitTurn(ctx); err != nil {
		return nil, "", err
	}
	defer func() { <-s.turn }()
	s.journalRequests()
	copied := s.journal
	copied.Entries = slices.Clone(copied.Entries)
	return &copied, s.Profile, nil
}

// journalRequests brings the latest action's requests up to date, since an answer may come after its step has ended.
func (s *session) journalRequests() {
	if s.window == nil || s.acted.began.IsZero() {
		return
	}
	var own, since []checks.Exchange
	for _, e := range s.window.exchanges(s.acted.began) {
		switch {
		case !e.CarriesData() || !e.IsOnSiteOf(s.acted.pageURL) || isTracker(e.URL):
		case e.Began.After(s.acted.ended):
			since = append(since, e)
		case s.acted.requests:
			own = append(own, e)
		}
	}
	s.journal.SawRequests(own, since)
}

// journalSnapshot takes a snapshot of the whole page.
func (r *run) journalSnapshot(s *snapshot) {
	if r.announces && !s.Late {
		r.session.journalRequests()
		r.session.journal.Saw(s.lines, r.redactor.Redact(s.url), r.redactor.Redact)
	}
}

// beginEntry is called before a step, while its refs still stand for something. It is nil for a step that a replay does without.
func (r *run) beginEntry(ctx context.Context, s Step) *journal.Entry {
	command, _ := s.TabCommand()
	if !r.announces || s.Has(step.Reports) || s.Has(step.ManagesTabs) && cmp.Or(command, "list") == "list" {
		return nil
	}
	r.session.journalRequests()
	e := &journal.Entry{Step: s, URL: r.tab.now().url}
	if !s.Has(step.Configures | step.ManagesTabs) {
		e.Target = r.lastingTarget(ctx, e, s.Target)
	}
	if s.Has(step.TargetInValue) {
		e.Value = r.lastingTarget(ctx, e, s.Value)
	}
	return e
}

// lastingTarget names what a ref stands for in a way that holds on another visit.
func (r *run) lastingTarget(ctx context.Context, e *journal.Entry, target string) string {
	q, err := parseTarget(target)
	frame, known := r.tab.refs.frameOf(q.Ref)
	if err != nil || !known {
		return target
	}
	var found struct {
		Target     string
		ByPosition bool
	}
	if r.tab.ask(ctx, frame, "lastingTarget", intent{Ref: q.Ref, Step: e.Do}, &found) != nil || found.Target == "" {
		e.Remark = "a ref holds only in its own session, so name this target"
		return target
	}
	if found.ByPosition {
		e.Remark = "only its position tells this target from others"
	}
	return found.Target
}

// endEntry adds a step that has succeeded, unless it did nothing.
func (r *run) endEntry(e *journal.Entry, began time.Time, o outcome) {
	idle := cmp.Or(o.effect, none) == none
	if e == nil || idle && (e.Acts() || o.satisfied) {
		return
	}
	if e.IsAction() {
		r.session.acted = period{began, time.Now(), o.sentRequest || o.leaves(), e.URL}
	}
	e.Navigated, e.Focused, e.Millis = o.effect == navigated, o.effect == focused, time.Since(began).Milliseconds()
	e.URL = r.redactor.Redact(r.tab.now().url)
	r.withhold(e)
	r.session.journal.Add(*e)
}

// journalOpening adds the opening of a call's url, or of the stored one, which is as good as a reload.
func (r *run) journalOpening(address string, began time.Time) {
	s := Step{Do: "navigate", Value: address}
	if address != r.args.URL && len(r.session.journal.Entries) > 0 {
		s = Step{Do: "reload"}
	}
	if r.announces {
		r.endEntry(&journal.Entry{Step: s}, began, outcome{effect: navigated})
	}
}

// withhold puts placeholders for the secrets and credentials in an entry, or else leaves out what has them.
func (r *run) withhold(e *journal.Entry) {
	kind := ""
	if r.aimed != nil && r.aimed.Secret != "" && e.Value != "" {
		kind = cmp.Or(map[string]string{"card": "CARD", "one-time code": "ONE_TIME_CODE"}[r.aimed.Secret], "PASSWORD")
	}
	e.Target = r.redactor.Redact(e.Target)
	switch opened := e.AsNavigation(); {
	case e.IsScript():
		e.Value, e.LeftOut, e.Remark = "", true, "a script ran here, and is left out"
	case opened.Has(step.Navigates):
		if e.Value, e.Target = r.journalURL(e, opened.Value), ""; e.Has(step.ManagesTabs) {
			e.Value = "new " + e.Value
		}
	case e.Has(step.EntersText):
		e.Value = secretLabel.ReplaceAllString(strings.ReplaceAll(r.redactor.Redact(e.Value), "[secret:typed]", "[secret:PASSWORD]"), "{{secret:$1}}")
		if text := strings.TrimRight(e.Value, "\r\n"); kind != "" && !config.SecretPlaceholder.MatchString(text) {
			e.Value = "{{secret:" + kind + "}}" + e.Value[len(text):]
		}
	case kind != "" && len([]rune(e.Value)) == 1:
		e.Value, e.LeftOut, e.Remark = "", true, "a key went into a credential field here, and is left out"
	default:
		e.Value = r.redactor.Redact(e.Value)
	}
}

// journalURL is whole, or relative as it was given, and has no credentials.
func (r *run) journalURL(e *journal.Entry, address string) string {
	u, err := url.Parse(address)
	if !step.IsRelative(address) {
		u, err = engines.ParseURL(address)
	}
	if err != nil {
		return r.redactor.Redact(address)
	}
	whole := u.String()
	u.User, u.RawQuery = nil, strings.Join(slices.DeleteFunc(strings.Split(u.RawQuery, "&"), r.redactor.Holds), "&")
	if address = r.redactor.Redact(u.String()); address != whole {
		e.Remark = "credentials are left out of this URL; give them with BROWSER_GATEWAY_HEADER_NAME, or a profile"
	} else if withoutCredentials(u.RawQuery) != u.RawQuery {
		e.Remark = "this URL seems to hold a credential, so look before you share the file"
	}
	return address
}
