package gateway

import (
	"context"
	"maps"
	"slices"

	"browser-gateway/engines"
	"browser-gateway/evidence/page"
	"browser-gateway/router"
)

// plan is a request's route and work. Its request may be a fallback's translation of the one that came.
type plan struct {
	*request
	route    router.Route
	job      engines.Job
	recorded bool // in its session's history
}

// planInTurn plans the request and waits for the earlier calls on its session, which may change the plan.
// With an error, the plan has the route if there is one.
func (g *Gateway) planInTurn(ctx context.Context, r *request) (plan, error) {
	hadTurn := r.call.Turn.isFirst()
	p, err := g.planInTime(ctx, r)
	if hadTurn || p.job.OutOfTurn {
		return p, err
	}
	waitCtx, stop := g.withDeadline(ctx, r, p.job)
	defer stop()
	if err := r.call.Turn.Wait(waitCtx); err != nil {
		return p, err
	}
	return g.planInTime(ctx, r)
}

// withDeadline counts from the call's start, so that it covers routing and queueing.
func (g *Gateway) withDeadline(ctx context.Context, r *request, job engines.Job) (context.Context, context.CancelFunc) {
	return context.WithDeadline(ctx, r.started.Add(g.Timeout(r.TimeoutMS, job)))
}

// planInTime bounds the reading of the files that routing looks at.
func (g *Gateway) planInTime(ctx context.Context, r *request) (plan, error) {
	ctx, stop := context.WithTimeout(ctx, g.Timeout(r.TimeoutMS, engines.Job{}))
	defer stop()
	return await(ctx, func() (plan, error) { return g.plan(*r) })
}

func (g *Gateway) plan(r request) (p plan, err error) {
	p.request = &r
	if p.route, err = g.route(&r); err != nil {
		return p, err
	}
	spec, builtIn := g.Spec(p.route.Engine)
	if !builtIn {
		if spec.Engine, err = g.Plugins.Engine(p.route.Engine); err != nil {
			return p, err
		}
	}
	if r.View == page.Map && spec.Intent != "search" {
		return p, engines.Invalid("the engine %s does not support view=map", p.route.Engine).WithHint("call browser with only the url and the view")
	}
	asked := engines.Request{Args: maps.Clone(r.args), Profile: engines.WithUserProfile, Person: r.call.Person, StartChars: r.startChars()}
	if spec.Session == engines.SessionRecorded {
		asked.Session = r.Session
		delete(asked.Args, "session")
		if err := engines.CheckName("session", r.Session); err != nil {
			return p, err
		}
	}
	if spec.Fallback != nil && (r.call.Fallback || g.Catalog.EngineOf(r.tool) == "") && Missing(spec) != nil {
		return g.planFallback(p, spec, asked)
	}
	p.job, err = spec.Engine.Plan(asked)
	p.recorded = r.Session != "" && !p.job.Unrecorded
	return p, err
}

func (g *Gateway) route(r *request) (router.Route, error) {
	asked := router.Request{Args: r.args, Specs: g.specs}
	for _, spec := range g.specs {
		if owner, ok := spec.Engine.(engines.SessionOwner); ok && r.Session != "" && owner.OwnsSession(r.Session) {
			asked.SessionOwners = append(asked.SessionOwners, spec.Name)
		}
	}
	// The plugins' folder is read only for a request that names an engine which is not ours.
	if _, builtIn := g.Spec(r.args.Text("engine")); r.args.Has("engine") && !builtIn {
		for _, name := range g.Plugins.Names() {
			asked.Specs = append(slices.Clip(asked.Specs), engines.Spec{Name: name, Intent: router.PluginIntent})
		}
	}
	if engine := g.Catalog.EngineOf(r.tool); engine != "" {
		return router.Fixed(asked, engine)
	}
	return router.Decide(asked)
}

// Missing says why an engine's outside program cannot be run; nil if it can, or if there is none.
func Missing(spec engines.Spec) *engines.Error {
	if program, ok := spec.Engine.(engines.Program); ok {
		return program.Missing()
	}
	return nil
}

// planFallback hands a request to the built-in engine that stands in for a missing program.
func (g *Gateway) planFallback(p plan, spec engines.Spec, asked engines.Request) (_ plan, err error) {
	if asked.Args, err = spec.Fallback.Translate(asked.Args); err != nil {
		return p, err
	}
	if err := asked.Peek(p.request); err != nil {
		return p, err
	}
	warning := Missing(spec)
	standIn, _ := g.Spec(spec.Fallback.Engine)
	p.args, p.route.Engine, p.route.Reason = asked.Args, standIn.Name, warning.Message
	warning.Code = engines.CodeEngineReplaced
	warning.Message += ", so the built-in engine " + standIn.Name + " did the job"
	job, err := standIn.Engine.Plan(asked)
	p.job, p.recorded = job, p.Session != ""
	p.job.Run = func(ctx context.Context, sink engines.Sink) error {
		defer sink.Note(warning.Warning())
		return job.Run(ctx, sink)
	}
	return p, err
}
