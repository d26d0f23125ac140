package browser

import (
	"cmp"
	"context"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/step"
)

const screenshotTimeout = 3 * time.Second

// Taken is a step that has been tried.
type Taken struct {
	engines.Step
	Began       time.Time
	Controls    []string // all that it used
	SentRequest bool     // the page made a request or sent a message because of it
	Satisfied   bool     // nothing happened because nothing needed to
	Invalid     bool     // the browser refused to send a form
}

// take runs one step and writes down what came of it.
func (r *run) take(ctx context.Context, s Step) (Taken, error) {
	r.taken++
	r.aimed, r.used, r.sighted, r.tab.mayBeDrawn = nil, nil, nil, false
	if s.Acts() {
		r.aimedAt = nil
	}
	entry, began := r.beginEntry(ctx, s), time.Now()
	var o outcome
	err := r.checkForbidden(s)
	if err == nil {
		o, err = r.step(ctx, s)
	}
	err = r.explained(err)
	if err == nil {
		r.endEntry(entry, began, o)
	}
	r.acted = r.acted || err == nil && s.Acts()

	record := recordOf(s, o, err)
	record.Vision = r.sighted
	record.Trace = engines.StepTrace{Value: s.Value, Took: time.Since(began)}
	if r.aimed != nil {
		record.Trace.Control = r.aimed.Control
	}
	if s.Has(step.EntersText) && (r.aimed == nil || r.aimed.Secret != "") {
		record.Trace.Value = hiddenValue
	}
	if err != nil {
		record.Trace.Failure = engines.AsError(err).Code
	}
	if r.sink.Tracing() {
		record.Trace.Shot = r.shot(ctx)
	}
	return Taken{record, began, r.used, o.sentRequest, o.satisfied, o.invalid}, err
}

// hiddenValue stands for text that is, or may be, a credential.
const hiddenValue = "****"

// recordOf is a step's line in the result. An action that was cut short has no effect, not even none.
func recordOf(s Step, o outcome, err error) engines.Step {
	record := engines.Step{Do: s.Do, Target: s.Target}
	switch {
	case err == nil || o.effect != "":
		record.Effect, record.Detail, record.Echo = cmp.Or(o.effect, none), o.detail, o.echo
	case engines.HasCode(err, engines.CodeTimeout, engines.CodeEngineCrashed, engines.CodeCancelled) && (s.Acts() || s.IsScript()):
		record.Detail = "not finished; it may have landed"
	default:
		record.Effect, record.Detail, record.Echo = none, engines.AsError(err).Message, true
	}
	return record
}

// shot is the viewport. It is nil if the page shows a secret, or will not give a picture in time.
func (r *run) shot(ctx context.Context) []byte {
	ctx, stop := context.WithTimeout(ctx, share(ctx, screenshotTimeout))
	defer stop()
	if r.tab.showsSecret(ctx) {
		return nil
	}
	png, _ := r.tab.picture(ctx, driver.Capture{}) // a trace does without it
	return png
}
