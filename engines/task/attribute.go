package task

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/evidence/checks"
)

// conclusion is nil only if the checks hold and the server has not said otherwise.
func (r *run) conclusion(l *look) *engines.Error {
	if l.passed() {
		if refused, found := r.refusedWrite(l); found && (refused.Status == 0 || refused.Status >= http.StatusInternalServerError || r.hidesRefusal(l)) {
			return engines.Errorf(engines.CodeServerError, "the checks hold, but the server did not accept what the steps sent").Quoting(refused.String()).
				WithHint("do not count it as done; if that answer is what you expect, add a request check with its status")
		}
		return nil
	}
	var failed []string
	for i, result := range l.results {
		if !result.Passed {
			failed = append(failed, fmt.Sprintf("%d (%s)", i+1, result.Kind))
		}
	}
	failure := r.category(l)
	failure.Message = "check " + strings.Join(failed, ", ") + " failed: " + failure.Message
	return failure
}

// category is the likeliest cause of checks that fail.
func (r *run) category(l *look) *engines.Error {
	refused, wasRefused := r.refusedWrite(l)
	if at := slices.IndexFunc(l.Exchanges, func(e checks.Exchange) bool {
		return e.CarriesData() && e.Status >= http.StatusInternalServerError && !r.expects(e) && !madeGood(l, e)
	}); !wasRefused && at >= 0 {
		refused, wasRefused = l.Exchanges[at], true
	}
	last, complaints := r.lastAction(), r.complaints(l)
	aboutInput := refused.Status == http.StatusBadRequest || refused.Status == http.StatusUnprocessableEntity
	switch {
	case wasRefused && (!aboutInput || complaints == nil):
		return engines.Errorf(engines.CodeServerError, "the server did not accept a request of the steps").Quoting(refused.String()).
			WithHint("look at the site's state before you repeat anything")
	case last != nil && (complaints != nil || last.Invalid):
		return engines.Errorf(engines.CodeValidation, "the page did not accept the input").Quoting(cmp.Or(strings.Join(complaints, "; "), last.Detail)).
			WithHint("correct what the steps enter")
	case last != nil && last.idle() && !last.SentRequest:
		return engines.Errorf(engines.CodeClickNoEffect, "the last action (%s) changed nothing", last.Do).
			WithHint("do not count it as done; check that the target is the control that does the job")
	}
	return engines.Errorf(engines.CodeWrongEndState, "the page is not as expected").
		WithHint("do not count it as done; each check says what it observed")
}

// complaints are those that the steps have brought about.
func (r *run) complaints(l *look) []string {
	if r.before == nil {
		return nil
	}
	if fresh := slices.Compact(added(r.before.Complaints, l.Complaints)); len(fresh) > 0 {
		return fresh
	}
	return nil
}

// refusedWrite is a write to the page's own site that failed, was not expected to, and was not made good.
func (r *run) refusedWrite(l *look) (checks.Exchange, bool) {
	for _, e := range l.Exchanges {
		if e.Writes() && e.Failed() && e.IsOnSiteOf(l.URL) && !r.expects(e) && !madeGood(l, e) && !r.recoveredFrom(l, e) {
			return e, true
		}
	}
	return checks.Exchange{}, false
}

// madeGood reports whether the same request succeeded later.
func madeGood(l *look, failed checks.Exchange) bool {
	return slices.ContainsFunc(l.Exchanges, func(e checks.Exchange) bool {
		return e.Began.After(failed.Began) && e.Succeeded() && e.Method == failed.Method && e.URL == failed.URL
	})
}

// recoveredFrom reports whether a later retry has written something else in its place.
func (r *run) recoveredFrom(l *look, failed checks.Exchange) bool {
	at := slices.IndexFunc(r.done, func(d stepRun) bool { return d.replanned && d.Began.After(failed.Began) })
	return at >= 0 && slices.ContainsFunc(l.Exchanges, func(e checks.Exchange) bool {
		return e.Writes() && e.Succeeded() && e.Began.After(r.done[at].Began)
	})
}

// hidesRefusal reports whether nothing was accepted, and the page does not say so.
func (r *run) hidesRefusal(l *look) bool {
	return r.complaints(l) == nil && !slices.ContainsFunc(l.Exchanges, func(e checks.Exchange) bool { return e.Writes() && e.Succeeded() && e.IsOnSiteOf(l.URL) })
}
