package browser

import (
	"context"
	"encoding/json"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/evidence/page"
)

// TabRequest is the tab that a call works in, and how its page is shown at the end.
type TabRequest struct {
	URL     string `json:"url"`
	Session string `json:"session"`
	Profile string `json:"profile"`
	Browser string `json:"browser"`

	Selector string    `json:"selector"`
	View     page.View `json:"view"`
	Find     string    `json:"find"`
	Claims   []string  `json:"claims"`
}

// LeaseMode is what becomes of a tab that another engine has held.
type LeaseMode uint8

// The ways to hold a tab.
const (
	// Shown ends as a call of steps does: the sink gets the session's handle and the page.
	Shown LeaseMode = iota + 1
	// Kept leaves the tab open for the holder's next call, and shows nothing.
	Kept
	// Discarded closes the session afterwards, and shows nothing.
	Discarded
)

// Check says what is wrong with a request. It does no I/O.
func (at TabRequest) Check(steps ...Step) error {
	return (&arguments{TabRequest: at, Steps: steps}).check()
}

// Hold gives another engine a tab for the length of work, with the request's URL open in it.
// Its steps pass the same gates as a caller's.
func (ss *Sessions) Hold(ctx context.Context, engine string, at TabRequest, how LeaseMode, sink engines.Sink, work func(*Held) error) error {
	args := arguments{TabRequest: at}
	if err := args.check(); err != nil {
		return err
	}
	return ss.serve(ctx, engine, &run{args: args, sink: sink, lease: how, work: func(r *run, _ context.Context) error { return work(&Held{r}) }})
}

// HoldAt is Hold for work that wants the tab however the opening of the request's URL went, and is told how.
func (ss *Sessions) HoldAt(ctx context.Context, engine string, at TabRequest, how LeaseMode, sink engines.Sink, work func(tab *Held, opened error) error) error {
	address := at.URL
	at.URL = ""
	args := arguments{TabRequest: at, Steps: []Step{{Do: "navigate", Value: address}}}
	return ss.serve(ctx, engine, &run{args: args, sink: sink, lease: how, work: func(r *run, ctx context.Context) error {
		tab := &Held{r}
		return work(tab, tab.Open(ctx, address))
	}})
}

// CanOpen reports whether a profile is there to be used: the attached browser, or one that has been made.
func (ss *Sessions) CanOpen(profile string) bool {
	return profile == attachedProfile || ss.Visitor().HasProfile(profile)
}

// Held is a tab that is another engine's for a while. It is not safe for concurrent use.
type Held struct{ r *run }

// URL is the page that the tab shows.
func (h *Held) URL() string { return h.r.tab.now().url }

// Origin is that of the page, as the browser knows it.
func (h *Held) Origin(ctx context.Context) (string, error) {
	var at place
	err := h.r.tab.retryAcrossNavigation(ctx, h.r.sink, func() (err error) {
		at, err = h.r.tab.placeOf(ctx, "")
		return err
	})
	return at.origin, h.r.explained(err)
}

// ID is the tab's, as a tab step takes it.
func (h *Held) ID() string { return h.r.tab.id }

// IDs are those of the session's open tabs.
func (h *Held) IDs() (ids []string) {
	for _, t := range h.r.session.window.openTabs() {
		ids = append(ids, t.id)
	}
	return ids
}

// Reporting is the same tab, with its files and warnings going to another sink.
func (h *Held) Reporting(sink engines.Sink) *Held {
	r := *h.r
	r.sink = sink
	return &Held{&r}
}

// Enter is a fill step whose text stays as it is, even where it spells a secret's placeholder.
func (h *Held) Enter(ctx context.Context, target, text string) (Taken, error) {
	r := *h.r
	r.verbatim = true
	return (&Held{&r}).Do(ctx, Step{Do: "fill", Target: target, Value: text})
}

// Attach is an upload step for a file that the holder has made.
func (h *Held) Attach(ctx context.Context, target, name string, data []byte) (Taken, error) {
	r := *h.r
	r.attachment = data
	return (&Held{&r}).Do(ctx, Step{Do: "upload", Target: target, Value: name})
}

// Do takes a step, and says what it did. The holder decides whether the sink hears of it.
func (h *Held) Do(ctx context.Context, step Step) (Taken, error) {
	step, err := step.Check()
	if err != nil {
		return Taken{}, err
	}
	return h.r.take(ctx, step)
}

// Open goes to an address.
func (h *Held) Open(ctx context.Context, address string) error {
	_, err := h.r.navigate(ctx, Step{Value: address})
	return h.r.explained(err)
}

// OpenEmpty shows an empty page that has the address's origin, without asking the site.
func (h *Held) OpenEmpty(ctx context.Context, address string) error {
	h.r.tab.window.standIn.Store(true)
	defer h.r.tab.window.standIn.Store(false)
	return h.Open(ctx, address)
}

// Close ends the tab and whatever runs in it.
func (h *Held) Close() {
	h.r.tab.close()
	h.r.fallBack()
}

// Unreached is the error for a request of the page's that got no answer. The guard may know better why than the page does.
func (h *Held) Unreached(ctx context.Context, address, why string) error {
	if err := h.r.tab.window.failureAt(address); err != nil {
		return engines.NetworkError(ctx, hostOf(address), err)
	}
	return engines.Unreachable(engines.CodeConnectionFailed, hostOf(address), why)
}

// Call runs a function of the holder's own among the top frame's globals, and decodes its value. An exception is a
// driver.ScriptError. The function is not repeated if the page is replaced under it, since it may have acted.
func (h *Held) Call(ctx context.Context, function string, argument, into any) error {
	return h.r.explained(h.r.tab.call(ctx, driver.Call{Function: function, Argument: argument, PageWorld: true}, into))
}

// Read is Call for a function that changes nothing. It runs in the isolated world, waits out a navigation, and asks again.
func (h *Held) Read(ctx context.Context, function string, argument, into any) error {
	t, c := h.r.tab, driver.Call{Function: function, Argument: argument}
	return h.r.explained(t.retryAcrossNavigation(ctx, h.r.sink, func() error { return t.call(ctx, c, into) }))
}

func (t *tab) call(ctx context.Context, c driver.Call, into any) error {
	return t.guarded(ctx, func(ctx context.Context) error {
		raw, err := t.driver.Eval(ctx, c)
		if err != nil || into == nil || len(raw) == 0 {
			return err
		}
		return json.Unmarshal(raw, into)
	})
}

// Page is the whole page as it stands, with its frames.
func (h *Held) Page(ctx context.Context) (p *page.Page, err error) {
	r := h.r
	err = r.tab.retryAcrossNavigation(ctx, r.sink, func() error {
		document, err := r.tab.live(ctx, r.sink)
		if err == nil {
			p, err = document.Page(ctx)
		}
		return err
	})
	if err != nil {
		return nil, r.explained(err)
	}
	r.markOwnWords(p)
	if r.redactor.Active() {
		p = p.Rewrite(ctx, r.redactor.Redact)
	}
	if p == nil {
		return nil, ctx.Err()
	}
	return p, nil
}

// Wall is the error for a page that is a challenge, a sign-in or an HTTP error; nil for any other.
func (h *Held) Wall(ctx context.Context) error {
	p, err := h.Page(ctx)
	if err != nil {
		return err
	}
	status, header := h.r.tab.response()
	return engines.Refusal(p, status, header)
}
