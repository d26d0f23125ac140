package catalog

import (
	"context"
	"strings"

	"browser-gateway/adapters"
	"browser-gateway/engines"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
)

const (
	leastFetched = 20 // so that a cursor, find and claims have more than the few that are shown
	wholeCatalog = 1000
)

type arguments struct {
	Adapter string           `json:"adapter"`
	Args    engines.Operands `json:"args"`
	Query   string           `json:"query"`
	Command string           `json:"command"`
	Limit   int              `json:"limit"`
}

// Plan implements engines.Engine.
func (c *Catalog) Plan(given engines.Request) (engines.Job, error) {
	var args arguments
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	runs := args.Command == "run" || args.Command == "" && (strings.Contains(args.Adapter, "/") || given.Has("args"))
	switch {
	case runs && args.Query != "":
		return engines.Job{}, engines.Invalid("query searches the catalog, so it cannot be used with an adapter").
			WithHint("put the adapter's own words in args, or narrow its records with find")
	case runs && args.Adapter == "":
		return engines.Job{}, engines.Invalid("there is no adapter to run").WithHint("name one as site/command, or leave args out to list them")
	case runs:
		return engines.Job{Run: func(ctx context.Context, sink engines.Sink) error {
			p, err := c.Run(ctx, args.Adapter, args.Args, max(args.Limit, leastFetched), sink)
			if p != nil {
				sink.Page(p)
			}
			return err
		}}, nil
	case given.Has("args"):
		return engines.Job{}, engines.Invalid("args cannot be used with command=%.40s", args.Command).WithHint("leave one of them out")
	}
	job := engines.Job{Limit: wholeCatalog}
	work := map[string]func(context.Context, arguments, engines.Sink) error{
		"": c.list, "list": c.list, "search": c.list, "describe": c.list, "check": c.check, "test": c.test,
	}[args.Command]
	if work == nil {
		return job, engines.Invalid("there is no command %.40q for adapters", args.Command).WithHint("use list, describe, check or test, or leave it out to run one")
	} else if args.Command == "check" {
		job.Timeout = checkTimeout
	}
	job.Run = func(ctx context.Context, sink engines.Sink) error { return work(ctx, args, sink) }
	return job, nil
}

// Run fetches about want records through the named adapter. With an error it may give those that came before it.
func (c *Catalog) Run(ctx context.Context, name string, operands engines.Operands, want int, sink engines.Sink) (*page.Page, error) {
	adapter, err := c.Open(name, sink)
	if err != nil {
		return nil, err
	}
	return c.run(ctx, adapter, operands, want, sink)
}

func (c *Catalog) run(ctx context.Context, adapter adapters.Adapter, operands engines.Operands, want int, sink engines.Sink) (*page.Page, error) {
	info := adapter.Info()
	if denial := engines.AsError(c.gates.Require(gates.RiskyActions)); info.Writes && denial != nil {
		denial.Message = info.Name + " is not declared read-only: " + denial.Message
		return nil, denial
	}
	values, err := info.Bind(operands)
	if err != nil {
		return nil, err
	}
	return c.paced(ctx, info.Name, func() (*page.Page, error) { return adapter.Run(ctx, values, want, sink) })
}

var _ engines.Engine = (*Catalog)(nil)
