package external

import (
	"context"
	"maps"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/evidence/extract"
	"browser-gateway/gates"
)

// bbCatalogCommands are the subcommands of `site` that only tell of adapters.
const bbCatalogCommands = "list info search recommend"

func (e *BB) planCatalog(args bbArguments) (job engines.Job, _ error) {
	for _, word := range args.Args.List {
		if strings.HasPrefix(word, "-") {
			return job, leadingDash(word)
		}
	}
	if args.Site == "recommend" { // it goes by the browser's history
		job.Needs = []gates.Capability{gates.SessionAuth}
	}
	job.Run = func(ctx context.Context, sink engines.Sink) error {
		answer, err := e.ask(ctx, append([]string{"site", args.Site}, args.Args.List...)...)
		if err == nil {
			sink.Page(extract.Reply([]byte(payload(answer).String())))
		}
		return err
	}
	return job, nil
}

// asCatalogRequest is the nearest that the built-in catalog has. It knows no history, so it recommends all.
func asCatalogRequest(given engines.Args, args bbArguments) engines.Args {
	request := maps.Clone(given)
	for _, name := range []string{"site", "args", "options"} {
		delete(request, name)
	}
	request.Set("command", "list")
	switch words := strings.Join(args.Args.List, " "); args.Site {
	case "info":
		request.Set("command", "describe")
		request.Set("adapter", words)
	case "search":
		request.Set("query", words)
	}
	return request
}
