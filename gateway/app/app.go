// Package app builds a gateway: the pipeline, the one list of engines, and the compatibility fronts.
package app

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/gates/budget"
	"browser-gateway/gates/safe"
	"browser-gateway/gateway"
	"browser-gateway/gateway/compat/operator"
	"browser-gateway/gateway/compat/touch"
	"browser-gateway/gateway/reply"
	"browser-gateway/gateway/tools"
	"browser-gateway/router"
)

// Options is what a front knows and the environment does not.
type Options struct {
	Stderr io.Writer

	// OneShot says that the process ends after a call or two, so state that spans calls goes to disk.
	OneShot bool

	// Unsaved keeps a one-shot call's session off the disk, unless the call names it.
	Unsaved bool

	// ShareSources has all audits fetch a source once between them.
	ShareSources bool

	// Observe, if set, is told of each call that has been answered.
	Observe func(result *reply.Result, took time.Duration)

	// Documents are files that the operator typed at the command line, by their URL.
	Documents map[string]fetch.Opener

	// Shared, if set, outlasts the gateway, whose calls are all on Session.
	Shared  *Shared
	Session string
	// Memory, if set, takes the place of the process's budget.
	Memory *budget.Budget

	// Engines are added to the built-in ones. One with a built-in engine's name takes its place.
	Engines []engines.Spec
}

// Gateway serves every tool. It is safe for concurrent use.
type Gateway struct {
	*services

	touch  *touch.Front
	listed []*engines.Tool
}

// Catalog is the built-in tools, arguments and codes, and those of more engines. It needs no configuration.
func Catalog(more ...engines.Spec) *tools.Catalog {
	var specs []engines.Spec
	for _, e := range withMore(more) {
		specs = append(specs, e.spec)
	}
	all := tools.NewCatalog(specs, slices.Concat([]*engines.Tool{operator.Tool}, touch.Tools)...)
	all.Arguments = append(all.Arguments, operator.Arguments...)
	return all
}

// New wires a gateway. It starts no process and opens no socket: engines do that on first need.
func New(cfg *config.Config, options Options) (*Gateway, error) {
	s, err := newServices(cfg, options)
	if err != nil {
		return nil, err
	}
	for _, e := range withMore(options.Engines) {
		if e.spec.Engine == nil {
			e.spec.Engine = e.build(s)
		}
		s.pipeline.Register(e.spec)
	}
	g := &Gateway{services: s, touch: touch.New(s.pipeline, s.hasTab, s.sessions.TabsOf)}
	if g.listed, err = s.pipeline.Catalog.Select(cfg.Tools, g.usable); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

// usable reports whether a tool has what it needs. It costs a look along PATH, and starts nothing.
func (g *Gateway) usable(tool *engines.Tool) bool {
	if tool.Gate != "" {
		return g.gates.Open(tool.Gate)
	}
	spec, _ := g.pipeline.Spec(g.pipeline.Catalog.EngineOf(tool))
	return gateway.Missing(spec) == nil
}

// Tools are those that the operator has chosen to list.
func (g *Gateway) Tools() []*engines.Tool { return g.listed }

// SchemaOf lists the arguments that a tool is shown with. One behind a closed gate would only cost tokens.
func (g *Gateway) SchemaOf(tool *engines.Tool) engines.Arguments {
	shown := slices.DeleteFunc(g.pipeline.Catalog.Schema(tool), func(a engines.Argument) bool {
		return a.Gate != tool.Gate && a.Gate != "" && !g.gates.Open(a.Gate)
	})
	if g.cfg.StrictCompat.On() {
		return operator.WithOptionsAsObject(shown)
	}
	return shown
}

// FailsByProtocol reports whether a tool's failures are JSON-RPC errors, the only kind that touch-browser's clients notice.
func (g *Gateway) FailsByProtocol(tool string) bool {
	return g.cfg.StrictCompat.On() && touch.Serves(tool)
}

// Reserve takes a call's place in the queue of its session; nil if it has none. The caller releases it.
func (g *Gateway) Reserve(tool string, arguments json.RawMessage) *gateway.Turn {
	name := "session"
	if touch.Serves(tool) {
		name = "sessionId"
	}
	return g.pipeline.Reserve(gjson.GetBytes(arguments, name).String())
}

// Call answers one call of any tool. The arguments become call.Args.
func (g *Gateway) Call(ctx context.Context, call gateway.Call, arguments json.RawMessage) (result *reply.Result) {
	started := time.Now()
	err := safe.Call(func() (err error) {
		if call.Args, err = tools.Split(arguments); err == nil {
			result = g.dispatch(ctx, call)
		}
		return err
	})
	if err != nil {
		result = g.pipeline.Refuse(router.Route{}, err)
	}
	format := call.Args.Text("format")
	result.AsJSON = format == "json" || touch.Serves(call.Tool) && format != "text"
	took := time.Since(started)
	g.log.Info("call", "tool", call.Tool, "engine", result.Route.Engine, "url", result.URL, "status", result.Status, "took", took)
	if g.options.Observe != nil {
		g.options.Observe(result, took)
	}
	return result
}

func (g *Gateway) dispatch(ctx context.Context, call gateway.Call) *reply.Result {
	switch {
	case touch.Serves(call.Tool):
		return g.touch.Call(ctx, call)
	case call.Tool == operator.Tool.Name:
		return operator.Call(ctx, g.pipeline, call)
	}
	return g.pipeline.Call(ctx, call)
}
