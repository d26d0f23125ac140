// Package enginetest runs an engine without the pipeline, for tests.
package enginetest

import (
	"context"
	"testing"

	"browser-gateway/engines"
)

// Run plans a call, which must be a good one, and gives all that its job reported.
func Run(ctx context.Context, t testing.TB, engine engines.Engine, args engines.Args) (engines.Output, *engines.Error) {
	t.Helper()
	job, err := engine.Plan(engines.Request{Args: args})
	if err != nil {
		t.Fatal(err)
	}
	var sink engines.Collector
	sink.Finish(job.Run(ctx, &sink))
	return sink.Result()
}
