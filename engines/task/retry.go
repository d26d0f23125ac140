package task

import (
	"context"
	"slices"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/step"
	"browser-gateway/evidence/checks"
)

// leastForRetry is the time without which a retry would only turn a clear failure into a timeout.
const leastForRetry = 3 * time.Second

// landed is false for a step that failed before it sent any input.
func (d *stepRun) landed() bool {
	return !d.failed || !slices.Contains([]engines.Code{
		engines.CodeTargetMissing, engines.CodeTargetAmbiguous, engines.CodeTargetHidden, engines.CodeTargetDisabled, engines.CodeTargetCovered,
		engines.CodeTargetUnsuitable, engines.CodeStaleRef, engines.CodeNotRepeated, engines.CodeUnsafeActionBlocked, engines.CodeDialogOpen,
	}, d.Trace.Failure)
}

func (d *stepRun) idle() bool { return !d.Satisfied && (d.Effect == "none" || d.Effect == "focused") }

func (r *run) lastAction() *stepRun {
	for i := range slices.Backward(r.done) {
		if r.done[i].step.Acts() {
			return &r.done[i]
		}
	}
	return nil
}

// reached reports whether a step may have reached the server: any request from its start until the next action counts.
func (r *run) reached(d *stepRun) bool {
	if !d.landed() || !d.step.Acts() {
		return false
	}
	next := slices.IndexFunc(r.done, func(later stepRun) bool { return later.Began.After(d.Began) && later.step.Acts() })
	return d.SentRequest || d.Effect == "" || slices.ContainsFunc(r.tab.Exchanges(d.Began), func(e checks.Exchange) bool {
		return next < 0 || e.Began.Before(r.done[next].Began)
	})
}

// spent are rules against the controls that earlier attempts may have reached the server with.
// The contract's own steps may repeat one another, as the Next of a wizard does.
func (r *run) spent(replanned bool) (rules []step.Rule) {
	for i := range r.done {
		d := &r.done[i]
		if (replanned && d.Retry < r.retry || !replanned && d.replanned) && r.reached(d) {
			for _, control := range d.Controls {
				if control != "" {
					rules = append(rules, step.SpentRule(control))
				}
			}
		}
	}
	return rules
}

// decide says whether to try again, and with which steps first. With no Reason, a retry was never in question.
func (r *run) decide(ctx context.Context, failure *engines.Error) (engines.Retry, []step.Step) {
	decision := engines.Retry{Attempt: r.retry + 1, Code: failure.Code, Decision: engines.GaveUp}
	if r.latest != nil {
		decision.Checks = slices.Clone(r.latest.results)
	}
	retryable := []engines.Code{
		engines.CodeClickNoEffect, engines.CodeValidation, engines.CodeServerError, engines.CodeWrongEndState, engines.CodeInputRejected,
		engines.CodeTargetMissing, engines.CodeTargetAmbiguous, engines.CodeTargetHidden, engines.CodeTargetDisabled, engines.CodeTargetCovered, engines.CodeStaleRef,
	}
	var replan []step.Step
	switch deadline, bounded := ctx.Deadline(); {
	case !slices.Contains(retryable, failure.Code):
	case r.retry >= r.retries():
		decision.Reason = "max_retries allows no more"
	case bounded && time.Until(deadline) < leastForRetry:
		decision.Reason = "too little time is left"
	default:
		var again bool
		if replan, decision.Reason, again = r.replan(ctx, failure); again {
			decision.Decision, decision.Replan = engines.Replanned, sentences(slices.Concat(replan, r.Steps[r.next:]))
		}
	}
	return decision, replan
}

func (r *run) replan(ctx context.Context, failure *engines.Error) (steps []step.Step, reason string, again bool) {
	if r.Recover != nil {
		if slices.ContainsFunc(r.Recover, r.resends) {
			return nil, "recover would repeat an action that may have reached the server", false
		}
		return r.Recover, "the task's recover steps", true
	}
	last := r.lastAction()
	switch failure.Code {
	case engines.CodeTargetCovered:
		return []step.Step{r.tab.DismissStep(ctx)}, "dismiss the cover, and take the step again", true
	case engines.CodeTargetMissing, engines.CodeTargetHidden, engines.CodeTargetDisabled:
		if r.next < len(r.Steps) && r.done[len(r.done)-1].step == r.Steps[r.next] {
			if sighted, isDrawn := r.tab.BySight(r.Steps[r.next]); isDrawn {
				r.next++
				return []step.Step{sighted}, "the page draws its controls, so look for the target by sight", true
			}
		}
		return nil, "resolve the target again", true
	case engines.CodeClickNoEffect:
		if !r.resends(last.step) {
			return []step.Step{last.step}, "the action sent nothing, so it is safe to take again", true
		}
	}
	if last != nil && r.reached(last) {
		return nil, "the last action may have reached the server, and there are no recover steps", false
	}
	return nil, "the same steps would end the same way, and there are no recover steps", false
}

// resends reports whether the step is one that may have reached the server already. The guard catches other
// spellings of its control. To load a page again is no such thing, unless that page answers a form.
func (r *run) resends(s step.Step) bool {
	if s.Has(step.Reloads) {
		documents := slices.DeleteFunc(r.tab.Exchanges(r.began), func(e checks.Exchange) bool { return e.Kind != "document" || e.URL != r.tab.URL() })
		return len(documents) > 0 && documents[len(documents)-1].Writes()
	}
	return !s.Has(step.Navigates) && slices.ContainsFunc(r.done, func(d stepRun) bool {
		return d.step == s && (r.reached(&d) || s.Has(step.Scripts))
	})
}
