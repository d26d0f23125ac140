package webai

import (
	"context"
	_ "embed"
	"slices"
	"strings"
	"time"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/evidence/extract"
)

//go:embed page.js
var script string

const (
	markedTarget = "css=[data-gateway-target]"
	lookEvery    = 250 * time.Millisecond
)

// site is a vendor's page in a tab that is held.
type site struct {
	*vendor
	tab  *browser.Held
	turn *turn
}

// counts are how many turns a page has.
type counts struct {
	Answers    int `json:"answers"`
	Turns      int `json:"turns"`
	SamePrompt int `json:"samePrompt"` // the user's turns that open as this one does
}

// state is the page at one moment.
type state struct {
	Composer, Sendable, Guest, Attached bool
	Typed                               int    // letters in the composer
	Limit, Fault                        string // a notice of the site's
	Counts                              counts

	Echoed  bool // the prompt stands in the conversation
	Busy    bool // the site shows that it is still answering
	WasBusy bool // it has shown that since send was pressed in this document
	Begun   bool // there is a new turn, if only an empty one
	Holding bool // it ends in a placeholder
	Marked  bool // it has the controls of a finished answer
	Loading bool
	Text    string

	Pictures int
	Framed   bool // it has a frame, which is marked
}

func (s site) ask(ctx context.Context, method string, argument, into any) error {
	known := map[string]any{"opening": s.turn.Opening, "baseline": s.turn.Baseline}
	return s.tab.Read(ctx, script, map[string]any{"method": method, "vendor": s.vendor, "turn": known, "argument": argument}, into)
}

func (s site) look(ctx context.Context, attachments ...string) (now state, err error) {
	if err = s.ask(ctx, "look", attachments, &now); err == nil && now.Framed && slices.Contains(s.turn.Features, deepResearch) {
		var report string
		_, report, err = s.framedReport(ctx)
		now.Text += report
	}
	return now, err
}

// framedReport is what the answer's frame holds. A sandbox keeps the page's script out of it, but not the browser.
func (s site) framedReport(ctx context.Context) (markup, text string, _ error) {
	p, err := s.tab.Page(ctx)
	if err != nil {
		return "", "", err
	}
	tree := extract.HTMLTree(ctx, extract.Input{Body: []byte(p.HTML), Rendered: true})
	if tree == nil {
		return "", "", ctx.Err()
	}
	holder := cascadia.Query(tree, cascadia.MustCompile("[data-gateway-report]"))
	if holder == nil {
		return "", "", nil
	}
	var out strings.Builder
	err = html.Render(&out, holder)
	return out.String(), strings.TrimSpace(extract.TextOf(holder)), err
}

// until asks again until the answer is yes, or patience ends.
func until(ctx context.Context, patience time.Duration, holds func() (bool, error)) (bool, error) {
	for end := time.Now().Add(patience); ; {
		if yes, err := holds(); yes || err != nil || time.Now().After(end) {
			return yes, err
		}
		if err := pause(ctx, lookEvery/2); err != nil {
			return false, err
		}
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// soon waits for one of the script's questions to be answered with yes.
func (s site) soon(ctx context.Context, patience time.Duration, method string, argument any) (bool, error) {
	return until(ctx, patience, func() (yes bool, err error) {
		err = s.ask(ctx, method, argument, &yes)
		return yes, err
	})
}

// mark readies a part of the page as the next step's target.
func (s site) mark(ctx context.Context, part string, tried []string) error {
	if found, err := s.soon(ctx, s.patience()/2, "markPart", part); found || err != nil {
		return err
	}
	return s.drift(strings.ReplaceAll(part, "_", " "), tried)
}

func (s site) clickMarked(ctx context.Context) error {
	_, err := s.tab.Do(ctx, browser.Step{Do: "click", Target: markedTarget})
	return err
}

func (s site) atLogin() bool {
	address, _, _ := strings.Cut(s.tab.URL(), "?")
	return slices.ContainsFunc(s.LoginURLs, func(sign string) bool { return strings.Contains(address, sign) })
}

// ready waits for the composer, and else says which of four things stands in its way.
func (s site) ready(ctx context.Context) (now state, err error) {
	var wall error
	_, err = until(ctx, s.patience(), func() (_ bool, err error) {
		if now, err = s.look(ctx); err != nil || now.Composer {
			return true, err
		}
		// A challenge may pass by itself.
		wall = s.tab.Wall(ctx)
		return now.Guest || now.Limit != "" || s.atLogin() && !engines.HasCode(wall, engines.CodeChallenge), nil
	})
	switch {
	case err != nil || now.Composer && !now.Guest && !s.atLogin() && s.owns(s.tab.URL()):
		return now, err
	case !now.Composer && engines.HasCode(wall, engines.CodeChallenge):
		return now, engines.AsError(wall).WithHint("ask the user to pass it in `%s`", s.loginCommand())
	case now.Guest || s.atLogin() || engines.HasCode(wall, engines.CodeLoginRequired, engines.CodeMFA):
		return now, engines.Errorf(engines.CodeLoginRequired, "the profile is not signed in to %s", s.name).WithHint("ask the user to run `%s`", s.loginCommand())
	case now.Limit != "":
		return now, s.limited(now)
	case !now.Composer && wall != nil:
		return now, wall
	case !s.owns(s.tab.URL()):
		return now, engines.Errorf(engines.CodeAdapterDrift, "%s led to another site, where nothing was typed", s.name).Quoting(s.tab.URL()).
			WithHint("if the site has moved, give its new url in %s", s.file)
	}
	return now, s.drift("composer", s.Selectors.Composer)
}

func (s site) loginCommand() string { return "browser-gateway login " + s.URL }

func (s site) limited(now state) error {
	return engines.Errorf(engines.CodeRateLimited, "%s shows a usage limit", s.name).Quoting(now.Limit).WithHint("wait for it to reset, or use another model or provider")
}
