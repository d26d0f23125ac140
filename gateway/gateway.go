// Package gateway is the pipeline that every call passes through. The deadline, the cut, silent-zero
// detection, gates and verdicts live here once, for every engine. It knows an engine only by its Spec.
package gateway

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
	"browser-gateway/evidence/words"
	"browser-gateway/gates"
	"browser-gateway/gates/budget"
	"browser-gateway/gateway/reply"
	"browser-gateway/gateway/tools"
)

// Options is what the pipeline is wired to.
type Options struct {
	Config   *config.Config
	Gates    *gates.Gates
	Guard    *gates.Guard
	Redactor *gates.Redactor
	Log      *slog.Logger
	Catalog  *tools.Catalog
	Cursors  *reply.Cursors
	Plugins  Plugins
	Queues   *Queues        // nil for its own
	Memory   *budget.Budget // nil for that of the process

	// TrackOutput counts a file or folder towards the bound on the output folder.
	TrackOutput func(path string)

	// Meaning, unless nil, helps find when no passage has all of its words.
	Meaning words.Meaning

	Checker *claims.Judge
	// Review is the operator's second verifier, which amends the outcomes.
	Review func(context.Context, *page.Page, []claims.Outcome)
}

// Plugins are the user's own engines, which are looked up at each need.
type Plugins interface {
	Names() []string
	Engine(name string) (engines.Engine, error)
}

// Gateway serves calls. Once its engines are registered, it is safe for concurrent use.
type Gateway struct {
	Options

	specs      []engines.Spec
	slots      chan struct{}
	idle, cold *time.Timer
}

// New makes a gateway with no engine. Engines come later, since some need its Judge or Caller.
func New(options Options) *Gateway {
	options.Memory, options.Queues = cmp.Or(options.Memory, budget.Process), cmp.Or(options.Queues, new(Queues))
	g := &Gateway{Options: options, slots: make(chan struct{}, MaxRunningCalls)}
	g.idle, g.cold = time.AfterFunc(idleAfter, g.onIdle), time.AfterFunc(coldAfter, g.onIdle)
	return g
}

// Register adds an engine.
func (g *Gateway) Register(spec engines.Spec) { g.specs = append(g.specs, spec) }

// Spec finds a registered engine.
func (g *Gateway) Spec(name string) (engines.Spec, bool) {
	at := slices.IndexFunc(g.specs, func(spec engines.Spec) bool { return spec.Name == name })
	if at < 0 {
		return engines.Spec{}, false
	}
	return g.specs[at], true
}

// Close stops the pipeline's own timer. The engines belong to whoever made them.
func (g *Gateway) Close() {
	g.idle.Stop()
	g.cold.Stop()
}
