package gateway

import (
	"cmp"
	"context"
	"net/http"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/gates"
	"browser-gateway/gateway/reply"
	"browser-gateway/router"
)

// errorPageChars is enough for an error page to explain itself, without its menus.
const errorPageChars = 1000

// Call runs one tool call through the pipeline: decode, route, queue, gate, run, redact,
// evidence, cut. It always returns a result, at most a second after the deadline.
func (g *Gateway) Call(ctx context.Context, call Call) *reply.Result {
	r, err := g.decode(call)
	if err != nil {
		return g.Refuse(router.Route{}, err)
	}
	if r.Cursor != "" {
		ctx, stop := g.withDeadline(ctx, r, engines.Job{})
		defer stop()
		result, err := g.Cursors.Resume(ctx, r.args, r.budget())
		if err != nil {
			return g.Refuse(router.Route{}, err)
		}
		return result
	}
	if call.Turn == nil {
		r.call.Turn = g.Reserve(r.Session)
		defer r.call.Turn.Release()
	}
	p, err := g.planInTurn(ctx, r)
	if err != nil {
		return g.Refuse(p.route, err)
	}
	if p.job.Limit > 0 && !p.args.Has("limit") {
		p.Limit = p.job.Limit
	}
	if p.startChars() > 0 && p.job.Contract == nil {
		return g.performStartFirst(ctx, p)
	}
	return g.cut(p, g.perform(ctx, p, nil))
}

// cut makes the reply, and keeps the rest of the content for its cursor.
func (g *Gateway) cut(p plan, found assessment) *reply.Result {
	budget := p.budget()
	if found.result.HTTPStatus >= http.StatusBadRequest && !p.args.Has("max_chars") {
		budget.Chars = min(budget.Chars, errorPageChars)
	}
	g.Cursors.Cut(found.result, found.content, p.args, budget)
	return found.result
}

// perform takes a planned call from the gates to the trace. Its slot covers all of that.
func (g *Gateway) perform(ctx context.Context, p plan, starts chan<- engines.Output) assessment {
	for _, domains := range append([]config.Domains{p.domains}, p.call.Within...) {
		ctx = gates.WithDomains(ctx, domains)
	}
	ctx, stop := g.withDeadline(ctx, p.request, p.job)
	defer stop()
	evidenceCtx, stopEvidence := withGrace(ctx, evidenceGrace)
	defer stopEvidence()
	storeCtx, stopStore := withGrace(ctx, storeGrace)
	defer stopStore()

	if err := g.Gates.Require(p.job.Needs...); err != nil {
		result := g.Refuse(p.route, err)
		g.writeTrace(storeCtx, p.request, p.job.Contract, result)
		return assessment{result: result}
	}
	lease, free := g.Memory.Open()
	defer free()
	collector := &engines.Collector{Lease: lease, Starts: starts, Trace: p.job.Contract != nil || p.Trace}
	if report := p.call.Progress; report != nil {
		collector.OnProgress = func(message string) { report(g.Redactor.Redact(message)) }
	}
	if release, err := g.acquire(ctx); err != nil {
		collector.Finish(err)
	} else {
		defer release()
		g.runJob(ctx, p.job, collector)
	}

	output, failure := collector.Result()
	found := (&assessor{g, *p.request, ctx, evidenceCtx, lease}).assess(output, failure)
	found.result.Route = p.route
	if p.recorded {
		g.record(storeCtx, lease, p.request, found)
	}
	found.result = reply.Sanitize(found.result, g.Redactor)
	g.writeTrace(storeCtx, p.request, cmp.Or(output.Contract, p.job.Contract), found.result)
	return assessment{result: found.result, content: found.content}
}

// Refuse is the result of a call that produced nothing but an error.
func (g *Gateway) Refuse(route router.Route, err error) *reply.Result {
	result := &reply.Result{Route: route}
	result.Conclude(engines.AsError(err), g.Catalog.Codes)
	return reply.Sanitize(result, g.Redactor)
}
