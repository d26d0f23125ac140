package bbsites

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"net/url"
	"strings"
	"time"

	"browser-gateway/adapters"
	"browser-gateway/adapters/signedin"
	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/pace"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
)

const (
	maxValue   = 8 << 20   // characters of an adapter's result
	maxReplies = 30        // the latest of its requests are looked at
	maxBody    = 200 << 10 // a longer reply is no wall
)

var (
	//go:embed run.js
	runScript string
	//go:embed locate.js
	locateScript string
)

type adapter struct {
	*file
	Browsers
}

func (a adapter) Info() adapters.Info { return a.info }

// Run implements adapters.Adapter. The file decides how many records it fetches.
func (a adapter) Run(ctx context.Context, values adapters.Values, _ int, sink engines.Sink) (p *page.Page, err error) {
	work := func(tab *browser.Held, opened error) error {
		v := visit{file: a.file, tab: tab, sink: sink}
		err := v.settle(ctx, opened)
		if err == nil {
			p, err = v.runSettled(ctx, values)
		}
		return err
	}
	if profile := a.profile(); profile != "" {
		err = a.inProfile(ctx, profile, sink, work)
	} else {
		err = a.Sessions.HoldAt(ctx, "cdp", browser.TabRequest{URL: a.home.String()}, browser.Discarded, sink, work)
	}
	return p, err
}

// profile is the user's, if it may be used and there is one.
func (b Browsers) profile() string {
	name := b.Tabs.Profile("")
	if b.Gates.Open(gates.SessionAuth) && b.Sessions.CanOpen(name) {
		return name
	}
	return ""
}

// inProfile works in the site's tab of the user's profile.
func (a adapter) inProfile(ctx context.Context, profile string, sink engines.Sink, work func(*browser.Held, error) error) error {
	at := signedin.TabOwner{Profile: profile, Owner: "bb-sites " + a.home.Host, URL: a.home.String()}
	return a.Tabs.UseAnyway(ctx, at, sink, func(tab *browser.Held, fresh bool, opened error) error {
		sink.Note(engines.Errorf(engines.CodeProfileUsed, "the adapter ran in the user's profile %s, and its records may be private", profile).Warning())
		defer func() {
			if ctx.Err() != nil { // or the adapter would go on acting as the user
				tab.Close()
			}
		}()
		if !fresh {
			opened = tab.Open(ctx, at.URL)
		}
		return work(tab, opened)
	})
}

// answered reports whether a page's error is the site's own answer, which says nothing of its other addresses.
func answered(err error) bool {
	return engines.HasCode(err, engines.CodeHTTPStatus, engines.CodeLoginRequired, engines.CodeChallenge, engines.CodeRateLimited, engines.CodePaywall)
}

// visit is one run of a file in a tab.
type visit struct {
	*file
	tab  *browser.Held
	sink engines.Sink

	noHome error // why the tab shows an empty page in place of the site's
	asked  bool  // the latest run made a request
}

// settle makes sure that the tab has the site's origin, which is all that most adapters need of it.
func (v *visit) settle(ctx context.Context, opened error) error {
	if opened != nil && !answered(opened) {
		return opened
	}
	origin, err := v.tab.Origin(ctx)
	if err != nil {
		return err
	}
	if v.onSite(origin) {
		return nil
	}
	v.noHome = cmp.Or[error](opened, engines.Errorf(engines.CodeLoginRequired, "the site's home page leads to another site, as a sign-in does").
		Quoting(origin).WithHint("%s; if the site has moved, correct the adapter's domain", signInHint))
	return v.tab.OpenEmpty(ctx, v.home.String())
}

func (f *file) onSite(address string) bool {
	u, err := url.Parse(address)
	return err == nil && strings.HasSuffix("."+u.Host, "."+f.home.Host)
}

// runSettled allows for a page that sets its cookies and content only after it has loaded. A file that writes waits
// that out. Any other runs at once, and again for as long as it fails without having asked the site anything.
func (v *visit) runSettled(ctx context.Context, values adapters.Values) (p *page.Page, err error) {
	const settlingTime, between = 3 * time.Second, 500 * time.Millisecond
	settled, wait := time.Now().Add(settlingTime), time.Duration(0)
	if v.info.Writes {
		wait = settlingTime
	}
	for ; ; wait = between {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, cmp.Or(err, ctx.Err())
		}
		p, err = v.run(ctx, values)
		early := engines.HasCode(err, engines.CodeLoginRequired, engines.CodeSilentZero, engines.CodeAdapterDrift) && !v.asked && v.noHome == nil
		if !early || time.Now().After(settled) || !pace.Fits(ctx, between) {
			return p, err
		}
	}
}

func (v *visit) run(ctx context.Context, values adapters.Values) (*page.Page, error) {
	began := time.Now()
	var got outcome
	input := map[string]any{"args": values, "maxValue": maxValue, "maxReplies": maxReplies, "maxBody": maxBody}
	err := v.tab.Call(ctx, "input => ("+runScript+")(input, fetch => ("+v.source+"\n))", input, &got)
	if fault, ok := errors.AsType[driver.ScriptError](err); ok { // run.js catches all but a failure to compile
		return nil, engines.Errorf(engines.CodeAdapterBroken, "the adapter's file does not compile").
			Quoting(v.fault(v.faultyLine(ctx), "%.200s", string(fault)).Error()).WithHint("correct or remove that file")
	} else if engines.HasCode(err, engines.CodeEngineFailed, engines.CodeDialogOpen) { // their hints are for someone who drives the tab
		return nil, engines.AsError(err).WithHint("an adapter must finish in the page where it starts, with no dialog; correct it, or use browser_cdp")
	} else if err != nil {
		return nil, err
	}
	if len(got.Replies) == 0 { // it may have used XMLHttpRequest, or the page's own client
		for _, e := range v.tab.Exchanges(began) {
			if (e.Kind == "xhr" || e.Kind == "fetch") && (e.Status != 0 || e.Failure != "") && v.onSite(e.URL) {
				got.Replies = append(got.Replies, reply{URL: e.URL, Status: e.Status, Failure: e.Failure})
			}
		}
	}
	v.asked = len(got.Replies) > 0
	return v.judge(ctx, got)
}

// faultyLine finds a syntax error, in an empty page since a site's policy may forbid scripts.
func (v *visit) faultyLine(ctx context.Context) (line int) {
	if v.tab.OpenEmpty(ctx, v.home.String()) != nil || v.tab.Call(ctx, locateScript, v.source, &line) != nil || line == 0 {
		return v.start
	}
	return min(line, v.lineAt(len(v.source)))
}
