// Package engines is the contract between the pipeline and whatever does the
// work. Each engine is a folder below this one. An engine has no timeout, cut,
// gate or redaction of its own: it obeys its context and reports to its Sink.
package engines

import (
	"context"
	"time"

	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
	"browser-gateway/gates/budget"
)

// Engine turns a request into work.
type Engine interface {
	// Plan decodes the engine's own arguments and does no I/O.
	Plan(Request) (Job, error)
}

// Request is a call as an engine sees it. No argument can set the fields beside Args.
type Request struct {
	Args

	// Session is the call's session, for an engine whose Spec says SessionRecorded.
	Session string

	// Profile says whether a read that meets a wall may try the user's own profile.
	Profile ProfileUse

	// Person says that someone has agreed to pass a wall in a visible window.
	Person bool

	// Nested says that another engine made the call, so its arguments may be a page's words,
	// and nobody would be told of a session that it starts.
	Nested bool

	// StartChars, unless zero, is how much of a page's text is enough for a first reply. See [Start].
	StartChars int
}

// ProfileUse is a security switch. Its zero value is the safe one.
type ProfileUse bool

// The user's profile is only for pages that the caller chose.
const (
	WithoutUserProfile ProfileUse = false
	WithUserProfile    ProfileUse = true
)

// Caller is how one engine uses another: gated and redacted, but not cut.
type Caller interface {
	// Call runs the engine on args, which marshal to a JSON object. With an error it still gives what came.
	// The page counts against the lease.
	Call(ctx context.Context, lease *budget.Lease, engine string, args any, profile ProfileUse) (Output, error)
}

// Judge is the pipeline's verdicts, for an engine that needs them before it ends.
// It gives an outcome for each statement, and abstains if there is a failure.
type Judge func(ctx context.Context, lease *budget.Lease, p *page.Page, statements []string, failure *Error) []claims.Outcome

// Job is planned work.
type Job struct {
	// Needs are the gates that must be open before Run starts.
	Needs []gates.Capability

	// Timeout, unless zero, is the deadline of a call for which neither the caller nor the operator set one.
	Timeout time.Duration

	// Limit, unless zero, is how many items to give a caller who named no limit.
	Limit int

	// Contract, unless nil, makes it a task: it leaves a trace, even if a gate stops it.
	Contract *Contract

	// OutOfTurn lets it pass earlier calls on its session: it looks at them, or stops them.
	OutOfTurn bool

	// Unrecorded keeps its page out of the session's history.
	Unrecorded bool

	// Run does the work. When the context ends it stops for real, hands the sink
	// what it has, and returns; the pipeline waits only a moment for that.
	Run func(context.Context, Sink) error
}

// Sink takes a job's output as it comes. The pipeline reads it at the deadline,
// so a hung engine still yields what it had. It is safe for concurrent use.
type Sink interface {
	// Page sets the page that the call is about, replacing any earlier one.
	Page(*page.Page)
	Note(Note)
	// Report sets a part of the reply, replacing any earlier one with its key. The engine must not change it afterwards.
	Report(Report)
	// Tracing reports whether the call will leave a trace.
	Tracing() bool
	// Memory is the lease that the page, and all that leads to it, counts against.
	Memory() *budget.Lease
}
