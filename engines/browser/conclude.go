package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/evidence/page"
	"browser-gateway/evidence/signals"
)

func (r *run) showsChanges() bool {
	return r.shows() && r.taken > 0 && r.args.View == "" && r.args.Find == "" && r.args.Selector == ""
}

// conclude hands over the page as the steps have left it, whether or not they all ran.
func (r *run) conclude(ctx context.Context, failure error) error {
	t := r.tab
	if _, lost := r.collectDownloads(); len(r.args.Steps) > 0 { // else nobody asked for them
		failure = cmp.Or(failure, lost)
	}
	if failure != nil { // a page that hangs must not hide the first fault
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, maxSettle)
		defer stop()
	}
	p := &page.Page{URL: t.now().url}
	var err error
	if at := t.now(); !at.errorPage && at.gone == "" {
		err = t.retryAcrossNavigation(ctx, r.sink, func() error { return r.look(ctx, p, failure) })
	}
	status, _ := t.response()
	if open := t.now().dialog; open != nil && errors.Is(err, errInterrupted) {
		if err = nil; failure == nil {
			r.sink.Note(dialogOpen(open).Quoting("").Warning())
			r.reports = append(r.reports, open.String())
		}
	}
	p.Live, p.Report = true, blocksOf(r.reports)
	r.markOwnWords(p)
	if p.URL != "about:blank" || r.reports != nil || len(r.args.Steps) > 0 {
		r.sink.Note(engines.Location{URL: p.URL, HTTPStatus: status})
		r.sink.Page(p)
	}
	if failure == nil && t.now().errorPage && len(r.args.Steps) == 0 {
		failure = t.unreachable(ctx, p.URL)
	}
	if failure == nil || engines.HasCode(failure, engines.CodeHTTPStatus) {
		failure = cmp.Or(t.challenge(p), failure)
	}
	return cmp.Or(failure, err)
}

// markOwnWords tells the evidence stage what the caller could have put on the page.
func (r *run) markOwnWords(p *page.Page) {
	p.Scripted, p.Typed = r.tab.scripted == r.tab.now().documents || r.tab.isMocked(), slices.Clone(r.session.typed)
}

// maxChallengeLines is the length of snapshot above which a page is more than a challenge.
const maxChallengeLines = 60

// challenge is the error for a page that tests for a human. A sign-in form is no wall to someone who is driving the page.
func (t *tab) challenge(p *page.Page) error {
	shown := &page.Page{URL: p.URL, Title: p.Title, Blocks: p.Blocks, HTML: p.HTML}
	if shown.Blocks == nil && t.seen != nil && len(t.seen.lines) < maxChallengeLines {
		shown.Blocks = blocksOf(t.seen.lines)
	}
	status, header := t.response()
	if wall, _ := signals.WallOf(shown, status, header); wall != signals.Challenge || shown.Blocks == nil {
		return nil
	}
	return engines.Refusal(shown, status, header)
}

// look fills in as much of the page as the call's view and claims need.
func (r *run) look(ctx context.Context, p *page.Page, failure error) error {
	t, args := r.tab, r.args
	wantsSnapshot := args.View == "" || args.View == page.Snapshot
	if !wantsSnapshot || len(args.Claims) > 0 {
		document, err := t.live(ctx, r.sink)
		if err != nil {
			return err
		}
		read, err := document.Select(ctx, args.Selector, r.redactor)
		if read != nil {
			*p = *read
		}
		if err != nil {
			return err
		}
	}
	if !wantsSnapshot {
		t.seen = nil
		return nil
	}
	seen := r.baseline(failure)
	now, err := r.snapshot(ctx, failure == nil && (seen == nil || seen.documents != t.now().documents))
	if err == nil {
		err = t.vetSelector(ctx, args.Selector)
	}
	if err != nil {
		return err
	}
	lines := now.lines
	if seen != nil && now.follows(seen) {
		lines = changes(seen.lines, now.lines, r.aimedAt, r.redactor)
	}
	if t.seen = now; args.Selector != "" {
		t.seen = nil
	} else {
		r.journalSnapshot(now)
	}
	p.URL, p.Title, p.Snapshot, p.Narrowed, p.RetrievedAt = now.url, now.Title, blocksOf(lines), args.Selector != "", time.Now()
	r.warnOfGaps(now)
	return nil
}

// baseline is the snapshot against which the reply shows changes, or nil if it is to show the page.
func (r *run) baseline(failure error) *snapshot {
	failed := failure != nil && !engines.HasCode(failure, engines.CodeNoEffect)
	unseen := r.opened && (failed || !r.acted && r.reports == nil)
	if unseen || !r.showsChanges() {
		return nil
	}
	return r.tab.seen
}

// snapshot is that of the call's page. If the reply is to be the page from its top, a long one's start goes ahead.
func (r *run) snapshot(ctx context.Context, fromTop bool) (*snapshot, error) {
	if !fromTop || r.startChars == 0 || r.args.Selector != "" {
		return r.tab.snapshot(ctx, snapshotRequest{selector: r.redactor.Redact(r.args.Selector)})
	}
	return r.tab.snapshotFromStart(ctx, r.startChars, func(start *snapshot) {
		status, _ := r.tab.response()
		r.sink.Note(engines.Location{URL: start.url, HTTPStatus: status})
		r.warnOfGaps(start)
		r.tab.reportFaults(r.sink)
		r.sink.Note(engines.Start{Page: &page.Page{URL: start.url, Title: start.Title, Live: true, Report: blocksOf(r.reports), Snapshot: blocksOf(start.lines)}})
	})
}

// follows reports whether a snapshot shows the same document as an earlier one, and all of it, so that what differs has changed.
func (s *snapshot) follows(earlier *snapshot) bool {
	return s.documents == earlier.documents && !s.Late && !earlier.Late
}

func (r *run) warnOfGaps(s *snapshot) {
	warn := func(code engines.Code, message, hint string) {
		r.sink.Note(engines.Warning{Code: code, Message: message, Hint: hint})
	}
	if s.Cut {
		warn(engines.CodeTooLarge, "the page is too large, and only its start was read", "narrow it with selector")
	}
	if s.Late {
		warn(engines.CodePartial, "time ran out, and the snapshot has only the start of the page", "raise timeout_ms, or narrow it with selector")
	}
	if strings.HasSuffix(s.Type, "/pdf") {
		warn(engines.CodeUnsupportedContent, "the tab shows a PDF, which has no snapshot", "read its URL with browser_fetch")
	}
	if r.tab.rootsUnseen {
		r.tab.rootsUnseen = false
		warn(engines.CodePartial, "this browser cannot enter closed shadow roots that come with the markup, and the page may have some", "use Chromium if something is missing")
	}
}
