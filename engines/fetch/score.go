package fetch

import (
	"context"
	"errors"
	"net/http"
	"time"

	"browser-gateway/engines"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
	"browser-gateway/evidence/signals"
	"browser-gateway/gates"
)

// outcome is what came of a rung: one of these two, or an error's code.
type outcome string

const (
	strong outcome = "ok"
	thin   outcome = "thin" // a shell that scripts will fill
)

// The errors that a higher rung may get past.
var (
	challenged  = outcome(engines.CodeChallenge)
	rateLimited = outcome(engines.CodeRateLimited)
	loginWall   = outcome(engines.CodeLoginRequired)
	codeWall    = outcome(engines.CodeMFA)
	paywall     = outcome(engines.CodePaywall)
	errorStatus = outcome(engines.CodeHTTPStatus)
)

// result is a rung's work, judged.
type result struct {
	outcome outcome
	err     error
	reply   *engines.Document // nil when the rung got no answer from the site
	page    *page.Page
}

// aside is a rung's failure that says nothing about the page. It shows among the attempts, and nowhere else.
type aside struct{ error }

func (a aside) Unwrap() error { return a.error }

func (r result) isAside() bool { return errors.As(r.err, new(aside)) }

// judge reads what a rung returned, and names its outcome.
func judge(ctx context.Context, c *climb, reply *engines.Document, err error) result {
	var p *page.Page
	if reply != nil {
		reply.ReadPDF = c.readPDF
		if err == nil {
			p, err = reply.Select(ctx, c.selector, c.redactor)
		}
		if p == nil {
			var unreadable error
			p, unreadable = salvage(ctx, reply, c.selector, c.redactor)
			if engines.HasCode(err, engines.CodeTooLarge) && errors.Is(unreadable, extract.ErrBinary) {
				err = unreadable // a smaller video would be no better
			}
		}
		if ctx.Err() == nil && (err == nil || reply.Status >= http.StatusBadRequest) {
			err = engines.Refusal(unnarrowed(p), reply.Status, reply.Header)
		}
	}
	if err == nil && !reply.Rendered && signals.ScriptShell(unnarrowed(p)) {
		return result{thin, unfilled(c), reply, p}
	} else if err == nil && c.recognise == nil {
		err = engines.StandIn(unnarrowed(p), c.url)
	}
	if err != nil {
		return result{outcome(engines.AsError(err).Code), err, reply, p}
	}
	return result{strong, nil, reply, p}
}

// forbidden is a 403 that gives no reason.
func (r result) forbidden() bool {
	return r.outcome == errorStatus && r.reply != nil && r.reply.Status == http.StatusForbidden
}

// wasBlocked reports whether the site turned this client away, and might let another in.
func (r result) wasBlocked() bool {
	return r.reply != nil && (r.outcome == challenged || r.outcome == rateLimited || r.forbidden())
}

// toldToWait reports whether the site has named a time before which it wants no request.
func (r result) toldToWait() bool {
	return r.outcome == rateLimited && r.reply != nil && r.reply.Header.Get("Retry-After") != ""
}

// walled reports whether the site wants to know who is reading.
func (r result) walled() bool {
	return r.outcome == loginWall || r.outcome == codeWall || r.outcome == paywall
}

// final reports whether no other rung may be tried.
func (r result) final() bool {
	return r.outcome == strong || r.outcome == outcome(engines.CodeEgressDenied) && !r.isAside()
}

// beats reports whether r tells more than the result of a lower rung. A higher rung
// sees further, so it does, unless it failed by itself or met the same wall unnamed.
func (r result) beats(lower result) bool {
	switch {
	case r.isAside():
		return false
	case r.final():
		return true
	case r.reply == nil:
		// What a shell lacks is the rung that failed; a wall stands whatever became of that.
		return !lower.wasBlocked() && !lower.walled()
	case r.forbidden() || r.outcome == errorStatus && r.reply.Status >= http.StatusInternalServerError:
		return lower.outcome != challenged && !lower.walled()
	}
	return true
}

// unnarrowed puts back the markup that a selector left out, since walls and shells are known by all of it.
func unnarrowed(p *page.Page) *page.Page {
	if p == nil || !p.Narrowed {
		return p
	}
	whole := *p
	whole.HTML, whole.Narrowed = string(p.Source), false
	return &whole
}

// unfilled is how a climb ends when no higher rung runs a shell's scripts.
func unfilled(c *climb) error {
	err := engines.Errorf(engines.CodeSilentZero, "the page is empty without JavaScript, and no browser ran it")
	switch {
	case !c.overHTTP():
		return err.WithHint("read it from its http or https URL")
	case c.browser == "never":
		return err.WithHint("leave browser=never out")
	}
	return err.WithHint("it needs a browser; run `browser-gateway doctor`")
}

// salvage reads the start of a reply that could not be had whole. It takes so
// little that it fits in the moment that an engine gets after its deadline.
func salvage(ctx context.Context, reply *engines.Document, selector string, redactor *gates.Redactor) (*page.Page, error) {
	const (
		salvageBytes = 1 << 20
		salvageTime  = 350 * time.Millisecond
	)
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), salvageTime)
	defer stop()
	start := *reply
	start.Body = []byte(redactor.RedactPrefix(string(start.Body[:min(len(start.Body), salvageBytes)])))
	return start.Select(ctx, selector, redactor)
}
