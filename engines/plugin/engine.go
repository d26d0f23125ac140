package plugin

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"browser-gateway/engines"
	"browser-gateway/engines/output"
	"browser-gateway/evidence/extract"
	"browser-gateway/gates"
)

// engine is one plugin, as its file stood when the call came.
type engine struct {
	Options
	*definition
	name   string
	keeper *keeper
}

// Plan implements engines.Engine.
func (e *engine) Plan(args engines.Request) (engines.Job, error) {
	var request struct {
		Command string           `json:"command"`
		Args    engines.Operands `json:"args"`
	}
	if err := args.Decode(&request); err != nil {
		return engines.Job{}, err
	}
	tool := request.Command
	gate, listed := e.tools[tool]
	switch {
	case tool == "" && args.Has("args"):
		return engines.Job{}, engines.Invalid("args needs a command").WithHint("%s", e.howToList())
	case tool == "":
		return e.job(e.list), nil
	case !listed:
		return engines.Job{}, engines.Errorf(engines.CodeCapabilityUnsupported, "the plugin %s may not be asked for %.60q%s",
			e.name, tool, engines.DidYouMean(tool, slices.Sorted(maps.Keys(e.tools)))).
			WithHint("%s; the user can add a tool in %s", e.howToList(), e.path)
	}
	job := e.job(func(ctx context.Context, s *server, sink engines.Sink) error {
		return e.call(ctx, s, tool, request.Args, sink)
	})
	if gate != "" {
		job.Needs = []gates.Capability{gate}
	}
	return job, e.checkGateName(tool)
}

func (e *engine) howToList() string {
	return "engine=" + e.name + " alone lists what may be called"
}

func (e *engine) job(work func(context.Context, *server, engines.Sink) error) engines.Job {
	return engines.Job{Run: func(ctx context.Context, sink engines.Sink) error {
		return e.keeper.use(ctx, e, sink, func(s *server) error { return work(ctx, s, sink) })
	}}
}

func (e *engine) list(ctx context.Context, s *server, sink engines.Sink) error {
	if err := s.listTools(ctx); err != nil {
		return err
	}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(e.tools)) {
		about := ": the server does not offer it"
		if tool := s.tools[name]; tool != nil {
			summary, _, _ := strings.Cut(strings.TrimSpace(tool.Description), "\n")
			about = strings.TrimSuffix(fmt.Sprintf("(%s): %.200s", schemaOf(tool).signature(), summary), ": ")
		}
		fmt.Fprintf(&text, "%s%s%s\n", name, about, gateNote(e.Gates, e.tools[name]))
	}
	sink.Page(extract.Reply([]byte(text.String())))
	return nil
}

func (e *engine) call(ctx context.Context, s *server, name string, operands engines.Operands, sink engines.Sink) error {
	if s.tools[name] == nil {
		if err := s.listTools(ctx); err != nil {
			return err
		}
	}
	if s.tools[name] == nil {
		return engines.Errorf(engines.CodeCapabilityUnsupported, "%s lists %s, but the server does not offer it", e.path, name).
			WithHint("correct the file; the server's tools may have other names in this version")
	}
	arguments, err := schemaOf(s.tools[name]).bind(operands)
	if err != nil {
		return err
	}
	if err := e.checkURLs(ctx, arguments); err != nil {
		return err
	}
	r := reply{sink: sink, output: output.In(e.Config), workDir: e.workDir(), asked: time.Now(), name: e.name}
	result, err := s.session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return s.explain(ctx, err)
	}
	text := r.gather(result)
	if result.IsError {
		return engines.Errorf(engines.CodeEngineFailed, "%s of the plugin %s failed", name, e.name).Quoting(e.Gates.Redactor.Clip(text, maxExcerpt)).
			WithHint("check args against what it said; %s", e.howToList())
	}
	if text != "" || r.files > 0 {
		p := extract.Reply([]byte(r.orSummary(text)))
		p.URL, p.Scripted = pageURL(arguments), e.tools[name] == gates.CustomScript
		sink.Page(p)
	}
	return r.unsaved
}

func isGate(gate gates.Capability) bool {
	return gate == gates.CustomScript || gate == gates.SessionAuth || gate == gates.RiskyActions || gate == gates.ThirdPartyReader
}

// checkGateName words the refusal for a gate that no variable opens.
func (d *definition) checkGateName(tool string) error {
	if gate := d.tools[tool]; gate != "" && !isGate(gate) {
		return engines.Errorf(engines.CodeGateClosed, "%s puts %s behind %.60q, which is no permission and so is always off", d.path, tool, gate).
			WithHint(`the user can write %s, %s, %s, %s or "" there`, gates.CustomScript, gates.SessionAuth, gates.RiskyActions, gates.ThirdPartyReader)
	}
	return nil
}

func gateNote(g *gates.Gates, gate gates.Capability) string {
	switch {
	case gate == "":
		return ""
	case isGate(gate) && g.Open(gate):
		return fmt.Sprintf(" [gate %s: open]", gate)
	}
	return fmt.Sprintf(" [gate %s: closed]", gate)
}
