// Package enginetest runs an engine without the pipeline, for tests.
package enginetest

import (
	"testing"

	"browser-gateway/engines"
)

// Run plans a call, which must be a good one, and gives all that its job reported.
func Run(t testing.TB, engine engines.Engine, args engines.Args) (engines.Output, *engines.Error) {
	t.Helper()
	job, err := engine.Plan(engines.Request{Args: args})
	if err != nil {
		t.Fatal(err)
	}
	var sink engines.Collector
	sink.Finish(job.Run(t.Context(), &sink))
	return sink.Result()
}
