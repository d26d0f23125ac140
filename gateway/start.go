package gateway

import (
	"context"

	"browser-gateway/engines"
	"browser-gateway/gates/safe"
	"browser-gateway/gateway/reply"
)

// startBudgets is how many replies a page must fill before the first goes ahead. That one cannot say how long the page is.
const startBudgets = 4

// startChars is Request.StartChars. It is zero for a call whose reply depends on the whole page, as JSON's totalChars does.
func (r *request) startChars() int {
	if !r.call.StartFirst || r.args.Text("format") == "json" || r.Find != "" || len(r.Claims) > 0 || r.Trace || !r.wantsContent() {
		return 0
	}
	return startBudgets * r.MaxChars
}

// performStartFirst answers with the start of a long page, if the engine hands that over. The job then
// outlives the call, within its deadline, and the reply's cursor waits for it.
func (g *Gateway) performStartFirst(ctx context.Context, p plan) *reply.Result {
	jobCtx, stopJob := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, stopJob)()
	starts := make(chan engines.Output, 1)
	var whole assessment
	done := safe.Async(func() error {
		defer stopJob()
		whole = g.perform(jobCtx, p, starts)
		return nil
	})
	outcome := func(panicked error) assessment {
		if panicked != nil {
			return assessment{result: g.Refuse(p.route, panicked)}
		}
		return whole
	}

	select {
	case err := <-done:
		return g.cut(p, outcome(err))
	case output := <-starts:
		ctx, stop := g.withDeadline(ctx, p.request, p.job)
		defer stop()
		start := (&assessor{Gateway: g, request: *p.request, ctx: ctx, evidenceCtx: ctx}).assess(output, nil)
		start.result.Route = p.route
		result := reply.Sanitize(start.result, g.Redactor)
		complete := g.Cursors.CutStart(result, start.content, p.args, p.budget())
		if complete == nil {
			return g.cut(p, outcome(<-done))
		}
		safe.Go(func() {
			found := outcome(<-done)
			complete(found.result, found.content)
		})
		return result
	}
}
