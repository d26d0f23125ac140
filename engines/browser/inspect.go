package browser

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/evidence/checks"
	"browser-gateway/gates"
)

// Observe reads the page afresh, and the logs of every tab from a time on. Secrets are redacted, so that
// no check can probe one. timer is how soon the next timer that a step has set is due, or 0.
func (h *Held) Observe(ctx context.Context, since time.Time) (o *checks.Observation, timer time.Duration, err error) {
	t := h.r.tab
	err = t.retryAcrossNavigation(ctx, h.r.sink, func() (err error) {
		o, timer, err = t.observation(ctx)
		return err
	})
	if err != nil {
		return nil, 0, h.r.explained(err)
	}
	o.URL, o.Title = h.r.redactor.Redact(h.URL()), h.r.redactor.Redact(o.Title)
	o.Exchanges, o.Errors, o.Downloads = h.Exchanges(since), t.window.errorsSince(since), t.window.downloadsSince(since)
	for _, texts := range [][]string{o.Lines, o.Notices, o.Complaints, o.Errors, o.Downloads} {
		redactEach(h.r.redactor, texts)
	}
	return o, timer, nil
}

func (t *tab) observation(ctx context.Context) (o *checks.Observation, timer time.Duration, err error) {
	o = new(checks.Observation)
	err = t.eachFrame(ctx, "", 0, func(ctx context.Context, frame driver.Frame) ([]int, error) {
		var seen struct {
			surveyed
			checks.Observation
			Timer int64
		}
		err := t.walk(ctx, frame, "observation", nil, &seen)
		if frame == "" {
			o.Title, timer = seen.Title, time.Duration(seen.Timer)*time.Millisecond
		}
		o.Lines, o.Notices = append(o.Lines, seen.Lines...), append(o.Notices, seen.Notices...)
		o.Complaints = append(o.Complaints, seen.Complaints...)
		return seen.Frames, err
	})
	return o, timer, err
}

func redactEach(redactor *gates.Redactor, texts []string) []string {
	for i, text := range texts {
		texts[i] = redactor.Redact(text)
	}
	return texts
}

// Exchanges are the requests that the session's tabs have begun from a time on, in order.
func (h *Held) Exchanges(since time.Time) []checks.Exchange { return h.r.tab.window.exchanges(since) }

func (w *window) exchanges(since time.Time) (all []checks.Exchange) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, t := range w.tabs {
		for _, q := range t.requests {
			if e := q.exchange(); !e.Began.Before(since) {
				e.URL = w.redactor.Redact(e.URL)
				all = append(all, e)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b checks.Exchange) int { return a.Began.Compare(b.Began) })
	return all
}

func (w *window) errorsSince(since time.Time) (lines []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, t := range w.tabs {
		for _, line := range t.console {
			if text, _, _ := strings.Cut(line.text, "\n"); (line.level == "error" || line.level == "exception") && !line.at.Before(since) {
				lines = append(lines, text)
			}
		}
	}
	return lines
}

func (w *window) downloadsSince(since time.Time) (names []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range w.downloads {
		if d.path != "" && !d.began.Before(since) {
			names = append(names, d.name)
		}
	}
	return names
}

// CheckSubject says whether a check can look at the target.
func CheckSubject(c checks.Check) error {
	q, err := parseTarget(c.Target)
	if err == nil && (q.Point != nil || q.See != "" && c.Kind != checks.Visible) {
		return engines.Invalid("%s cannot look at %.60q", c.Kind, c.Target).WithHint("name the element, or use css=; only visible takes see=")
	}
	return err
}

// Inspect finds the shown elements that a check's target names, in every frame.
func (h *Held) Inspect(ctx context.Context, c checks.Check) (found checks.Subject, err error) {
	t := h.r.tab
	q, err := parseTarget(c.Target)
	if err != nil {
		return found, err
	}
	if q.See != "" {
		_, matches, err := h.r.see(ctx, q.See)
		for _, m := range matches {
			found.Count, found.Elements = found.Count+1, append(found.Elements, checks.Element{Label: m.Method + " found " + m.Text})
		}
		return found, h.r.explained(err)
	}
	q.Step = map[string]string{checks.Checked: "check", checks.Value: "value", checks.Text: "text", checks.NoText: "text"}[c.Kind]
	q = t.redacted(q)
	err = t.retryAcrossNavigation(ctx, h.r.sink, func() error {
		best := 0
		found = checks.Subject{}
		err := t.eachFrame(ctx, "", 0, func(ctx context.Context, frame driver.Frame) ([]int, error) {
			if err := t.vetMatches(ctx, frame, q); err != nil {
				return nil, err
			}
			var m struct {
				surveyed
				checks.Subject
				BadSelector bool
				Rank        int
			}
			switch err := t.walk(ctx, frame, "inspect", q, &m); {
			case err != nil:
				return nil, err
			case m.BadSelector:
				return nil, badSelector(q)
			case m.Count > 0 && (found.Count == 0 || m.Rank < best):
				found, best = checks.Subject{Count: m.Count, Elements: m.Elements}, m.Rank
			case m.Rank == best:
				found.Count, found.Elements = found.Count+m.Count, append(found.Elements, m.Elements...)
			}
			return m.Frames, nil
		})
		return cmp.Or(err, t.vetSelector(ctx, q.CSS))
	})
	for i, e := range found.Elements {
		found.Elements[i].Label = h.r.redactor.Redact(e.Label)
		redactEach(h.r.redactor, e.Lines)
		redactEach(h.r.redactor, e.Aliases)
		if e.Value != nil {
			*e.Value = h.r.redactor.Redact(*e.Value)
		}
	}
	return found, h.r.explained(err)
}

// DismissStep is the step most likely to dismiss what last covered a target.
func (h *Held) DismissStep(ctx context.Context) Step {
	var way struct{ Target string }
	if h.r.tab.ask(ctx, "", "wayOut", nil, &way) == nil && way.Target != "" {
		return Step{Do: "click", Target: way.Target}
	}
	return Step{Do: "press", Value: "Escape"}
}
