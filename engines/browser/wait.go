package browser

import (
	"cmp"
	"context"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/step"
)

const replyMargin = 250 * time.Millisecond // what a wait leaves of the call's time

func waitPatience(ctx context.Context) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return time.Until(deadline) - replyMargin
	}
	return config.MaxTimeout
}

func (r *run) wait(ctx context.Context, s Step) (outcome, error) {
	if d, isTime := s.Duration(); isTime && s.Target == "" {
		return outcome{effect: none}, pause(ctx, d)
	}
	err := r.awaitShown(ctx, s, waitPatience(ctx))
	if engines.HasCode(err, engines.CodeTargetMissing) {
		err = engines.Errorf(engines.CodeTimeout, "%.100q did not appear before the deadline", cmp.Or(s.Value, s.Target)).
			WithHint("see what the page shows instead, or call again with a larger timeout_ms")
	}
	return outcome{effect: none}, err
}

// expect is a wait that gives up while there is time to say so: what does not come is the page's fault, not the deadline's.
func (r *run) expect(ctx context.Context, s Step) (outcome, error) {
	patience := waitPatience(ctx) / 3
	err := r.awaitShown(ctx, s, patience)
	if engines.HasCode(err, engines.CodeTargetMissing) {
		err = engines.Errorf(engines.CodeWrongEndState, "%.100q did not appear in %s", cmp.Or(s.Value, s.Target), patience.Round(time.Second)).
			WithHint("see what the page shows instead; if it is only slow, raise timeout_ms")
	}
	return outcome{effect: none}, err
}

// awaitShown gives target_missing if the step's text or target does not come.
func (r *run) awaitShown(ctx context.Context, s Step, patience time.Duration) error {
	q, err := parseTarget(s.Target)
	if err != nil {
		return err
	}
	q.Shown = true
	return r.pollUntilActionable(ctx, patience, func() error {
		if s.Target != "" {
			if _, err := r.resolve(ctx, q); err != nil && !engines.HasCode(err, engines.CodeTargetAmbiguous) || s.Value == "" {
				return ignoring(err, engines.CodeTargetAmbiguous)
			}
		}
		found, err := r.tab.showsText(ctx, s.Value)
		if err == nil && !found {
			return missing(q, nil)
		}
		return err
	})
}

// showsText looks in every frame, and minds neither case nor spaces.
func (t *tab) showsText(ctx context.Context, text string) (found bool, err error) {
	flat := func(text string) string { return strings.ToLower(withoutSpaces(text)) }
	err = t.eachFrame(ctx, "", 0, func(ctx context.Context, frame driver.Frame) ([]int, error) {
		var shown struct {
			Text   string
			Frames []int
		}
		err := t.ask(ctx, frame, "prose", nil, &shown)
		found = found || strings.Contains(flat(t.window.redactor.Redact(shown.Text)), flat(text))
		if found {
			return nil, nil
		}
		return shown.Frames, err
	})
	return found, err
}

// waitGone waits until no frame shows a control or text.
func (r *run) waitGone(ctx context.Context, s Step) (outcome, error) {
	q, err := parseTarget(cmp.Or(s.Target, s.Value))
	if err != nil {
		return outcome{}, err
	}
	o := outcome{effect: none, detail: "it was not there", satisfied: true}
	for end := time.Now().Add(waitPatience(ctx)); ; o = (outcome{effect: none}) {
		var shown bool
		err := r.tab.retryAcrossNavigation(ctx, r.sink, func() (err error) {
			shown, err = r.isShown(ctx, q)
			return err
		})
		if err != nil || !shown {
			return o, err
		}
		if time.Now().After(end) {
			return outcome{effect: none}, engines.Errorf(engines.CodeTimeout, "%.100q was still shown at the deadline", q.Text).
				WithHint("see what the page shows, or call again with a larger timeout_ms")
		}
		if err := pause(ctx, retryPause); err != nil {
			return outcome{}, err
		}
	}
}

func (r *run) isShown(ctx context.Context, q query) (bool, error) {
	q.Shown = true
	e, err := r.resolve(ctx, q)
	switch {
	case engines.HasCode(err, engines.CodeTargetMissing, engines.CodeStaleRef):
		return false, nil
	case err != nil:
		return true, ignoring(err, engines.CodeTargetAmbiguous)
	}
	var shown struct{ Count int }
	err = r.tab.ask(ctx, e.frame, "inspect", query{Target: step.Target{Ref: e.ref}}, &shown)
	return shown.Count > 0, err
}
