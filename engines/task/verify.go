package task

import (
	"context"
	"slices"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/evidence/checks"
)

const (
	lookEvery     = 100 * time.Millisecond
	leastPatience = 5 * time.Second         // for a slow page to come right
	shortPatience = time.Second             // when something has plainly gone wrong
	lingering     = 2500 * time.Millisecond // for timers and reads that may yet undo a success
	closingTime   = 800 * time.Millisecond  // kept for the final page and the trace
)

// waiting is how long checks that fail are given.
type waiting bool

const (
	longWait  waiting = true
	shortWait waiting = false
)

// look is the checks at one moment.
type look struct {
	*checks.Observation
	results []checks.Result
	timer   time.Duration
}

func (l *look) passed() bool {
	return !slices.ContainsFunc(l.results, func(r checks.Result) bool { return !r.Passed })
}

func (r *run) look(ctx context.Context) (*look, error) {
	o, timer, err := r.tab.Observe(ctx, r.began)
	if err != nil {
		return nil, err
	}
	// A request counts only if the steps led to it. An error counts from the start.
	ofSteps := *o
	ofSteps.Exchanges = slices.DeleteFunc(slices.Clone(o.Exchanges), func(e checks.Exchange) bool { return e.Began.Before(r.acting) })
	l := &look{Observation: &ofSteps, timer: timer}
	if err := r.judgeClaims(ctx, o); err != nil {
		return nil, err
	}
	verdicts := r.verdicts
	for _, c := range r.Expect {
		var subject checks.Subject
		seen := l.Observation
		switch {
		case c.Kind == checks.NoErrors:
			seen = o
		case c.Kind == checks.Claim:
			subject.Verdict, verdicts = &verdicts[0], verdicts[1:]
		case c.LooksAtTarget():
			if subject, err = r.tab.Inspect(ctx, c); err != nil {
				return nil, err
			}
		}
		l.results = append(l.results, checks.Judge(c, seen, subject))
	}
	return l, nil
}

// judgeClaims asks the evidence stage again only when the page's text has changed.
func (r *run) judgeClaims(ctx context.Context, o *checks.Observation) error {
	var statements []string
	for _, c := range r.Expect {
		if c.Kind == checks.Claim {
			statements = append(statements, c.Value)
		}
	}
	if statements == nil {
		return nil
	}
	text := o.URL + "\n" + strings.Join(o.Lines, "\n")
	if text == r.judged {
		return nil
	}
	p, err := r.tab.Page(ctx)
	if err == nil {
		r.judged, r.verdicts = text, r.judge(ctx, r.sink.Memory(), p, statements)
	}
	return err
}

func (r *run) report(l *look) {
	r.latest = l
	results := slices.Clone(l.results)
	for i := range results {
		results[i].AlreadyTrue = r.heldBefore(i)
	}
	if len(results) > 0 {
		r.sink.Report(engines.Checks(slices.Clone(results)))
	}
}

// verify looks until the checks hold on a page that has come to rest, or until waiting is no longer worth it.
// A page that shows success before its server has answered is not yet believed.
func (r *run) verify(ctx context.Context, wait waiting) *engines.Error {
	r.sink.Note(engines.Progress("verifying"))
	start, left := time.Now(), config.MaxTimeout
	if deadline, ok := ctx.Deadline(); ok {
		left = time.Until(deadline) - closingTime
	}
	patience := min(max(leastPatience, left/6), left*2/3)
	var held *look // the first of an unbroken run of looks that passed
	var heldAt time.Time
	for rested := false; ; {
		l, err := r.look(ctx)
		if err != nil {
			return engines.AsError(err)
		}
		if l.keepFleeting(held); !l.passed() {
			held = nil
		} else if held == nil {
			held, heldAt = l, time.Now()
		}
		r.report(l)
		writing, reading := r.unanswered(l)
		waited, wasRested := time.Since(start), rested
		if held != nil {
			stillDue := lingering - time.Since(heldAt)
			rested = !writing && (stillDue <= 0 || !reading && (l.timer == 0 || l.timer > stillDue))
		} else {
			// Work of the steps' own that is under way is worth more patience than silence is.
			busy := writing || waited < 3*patience && (reading || l.timer > 0 && waited+l.timer < min(3*patience, left))
			rested = !busy && (waited > patience || waited > shortPatience && (wait == shortWait || r.category(l).Code != engines.CodeWrongEndState))
		}
		switch {
		case waited > left && writing:
			return engines.Errorf(engines.CodeTimeout, "a request of the steps had not been answered by the deadline, so their outcome is unknown").
				WithHint("look at the site's state before you repeat anything")
		case waited > left, rested && wasRested:
			return r.conclusion(l)
		}
		select {
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return engines.AsError(ctx.Err())
		}
	}
}

// keepFleeting lets a notice that has merely gone away still count. One that gave way to other words does not.
func (l *look) keepFleeting(held *look) {
	if held == nil || len(added(held.Lines, l.Lines)) > 0 {
		return
	}
	for i, earlier := range held.results {
		if earlier.Fleeting && !l.results[i].Passed {
			l.results[i] = earlier
		}
	}
}

func added(before, after []string) []string {
	known := make(map[string]bool, len(before))
	for _, line := range before {
		known[line] = true
	}
	return slices.DeleteFunc(slices.Clone(after), func(line string) bool { return known[line] })
}

// unanswered says which kinds of the steps' requests still wait for their status.
func (r *run) unanswered(l *look) (writing, reading bool) {
	for _, e := range l.Exchanges {
		if waits := !e.Ended && e.Status == 0 && e.CarriesData(); waits && e.Writes() && e.IsOnSiteOf(l.URL) {
			writing = true
		} else if waits {
			reading = true
		}
	}
	return writing, reading
}
