// Package trace keeps what a call did: trace.json with its screenshots, and two summaries made from those.
package trace

import (
	"time"

	"browser-gateway/engines"
	"browser-gateway/evidence/checks"
	"browser-gateway/evidence/claims"
	"browser-gateway/router"
)

// Version is that of trace.json.
const Version = 1

// Trace is one call. Its JSON is a stored format. All in it has been redacted.
type Trace struct {
	Version   int       `json:"version"`
	Gateway   string    `json:"gateway"`
	StartedAt time.Time `json:"startedAt"`
	Millis    int64     `json:"ms"`

	Status   string       `json:"status"`
	Error    *Problem     `json:"error,omitempty"`
	Warnings []Problem    `json:"warnings,omitempty"`
	Route    router.Route `json:"route"`
	URL      string       `json:"url,omitempty"` // where it ended
	Title    string       `json:"title,omitempty"`

	Arguments []Argument        `json:"arguments,omitempty"` // those that the contract and the steps do not show
	Contract  *engines.Contract `json:"contract,omitempty"`
	Attempts  []engines.Attempt `json:"attempts,omitempty"`
	Steps     []Step            `json:"steps,omitempty"`
	Retries   []Retry           `json:"retries,omitempty"`
	Checks    engines.Checks    `json:"checks,omitempty"`
	Claims    []claims.Outcome  `json:"claimOutcomes,omitempty"`
	NotProved []string          `json:"notProved"`
}

// Problem is an error or a warning.
type Problem struct {
	Code    engines.Code `json:"code"`
	Message string       `json:"message"`
	Hint    string       `json:"hint,omitempty"`
}

// ProblemOf is nil for nil.
func ProblemOf(err *engines.Error) *Problem {
	if err == nil {
		return nil
	}
	return &Problem{err.Code, err.Error(), err.Hint}
}

// Argument is one of the call's, as JSON.
type Argument struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Step is a step with the guard's decision and the page after it.
type Step struct {
	engines.Step
	Value      string       `json:"value,omitempty"`
	Control    string       `json:"control,omitempty"` // what the target resolved to
	Policy     string       `json:"policy"`            // allow or block
	Failure    engines.Code `json:"failure,omitempty"`
	Millis     int64        `json:"ms"`
	Screenshot string       `json:"screenshot,omitempty"` // a file beside trace.json
}

// StepOf spells out what the reply leaves out of a step.
func StepOf(s engines.Step) Step {
	step := Step{Step: s, Value: s.Trace.Value, Control: s.Trace.Control, Policy: "allow", Failure: s.Trace.Failure, Millis: s.Trace.Took.Milliseconds()}
	switch step.Failure {
	case engines.CodeUnsafeActionBlocked, engines.CodeGateClosed, engines.CodeEgressDenied, engines.CodeNotRepeated:
		step.Policy = "block"
	default:
	}
	return step
}

// Retry is a decision, with the checks as the failed attempt left them.
type Retry struct {
	engines.Retry
	Checks engines.Checks `json:"checks,omitempty"`
}

// limits says what a reader must not conclude from the trace.
func (t *Trace) limits() (all []string) {
	say := func(when bool, limit string) {
		if when {
			all = append(all, limit)
		}
	}
	var idle, sawServer, sawVision, landed, cutShort bool
	for _, check := range t.Checks {
		idle, sawServer = idle || check.AlreadyTrue, sawServer || check.Kind == checks.Request && check.Passed
	}
	for _, step := range t.Steps {
		sawVision, landed = sawVision || step.Vision != nil, landed || step.Effect != "none"
		cutShort = cutShort || step.Effect == ""
	}
	succeeded := t.Status == "succeeded"
	say(t.Contract == nil, "That a task was done: this call was no task, so no check was run.")
	say(t.Contract != nil && succeeded, "Anything that the checks do not name, or that happened after they were read.")
	say(t.Contract != nil && succeeded && len(t.Steps) > 0 && !sawServer, "That the server took the change: no check looked at a request.")
	say(sawServer && succeeded, "That the server kept what it accepted: only its answer was seen.")
	say(idle, "That the steps brought about the checks marked as already true.")
	say(!succeeded && landed, "That nothing changed: the steps that ran were not undone.")
	say(cutShort, "That the unfinished step did not land.")
	say(t.Status == "blocked", "That the task would have worked had it been allowed.")
	say(sawVision, "That the label found by vision belongs to the control that was meant.")
	say(t.Claims != nil, "That a claim is true: a verdict tells only what the page says.")
	return append(all, "That another run would end the same way.")
}
