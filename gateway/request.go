package gateway

import (
	"cmp"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/evidence/page"
	"browser-gateway/gateway/reply"
)

const (
	defaultTimeout = 30 * time.Second
	defaultLimit   = 5
)

// Call is one call of a tool. No argument can set the fields after Args: only a front does.
type Call struct {
	Tool string
	Args engines.Args // as they came

	// Progress, if set, is told what is being done.
	Progress func(message string)

	// Turn, if set, is the call's place in its session's queue, and whoever reserved it releases it.
	Turn *Turn

	// Within confines the call to each of these lists of sites, as the argument domains does.
	Within []config.Domains

	// Person says that someone has agreed to pass a wall in a visible window.
	Person bool

	// MostBytes, if set, bounds the content, for a host that would cut a longer reply itself.
	MostBytes int

	// StartFirst lets the reply go with the start of a long page while the rest is being read. It is for a process that stays.
	StartFirst bool

	// Fallback lets a built-in engine do the job of a missing program, though the tool names that program.
	Fallback bool
}

// request is a decoded call: the arguments that the pipeline honours itself, and all of them for the engine.
type request struct {
	Claims    []string  `json:"claims"`
	View      page.View `json:"view"`
	Find      string    `json:"find"`
	MaxChars  int       `json:"max_chars"`
	Limit     int       `json:"limit"`
	Cursor    string    `json:"cursor"`
	TimeoutMS int       `json:"timeout_ms"`
	Domains   []string  `json:"domains"`
	Trace     bool      `json:"trace"`
	Session   string    `json:"session"`

	call        Call
	started     time.Time
	tool        *engines.Tool
	args        engines.Args
	domains     config.Domains
	wantsPolicy bool
}

func (g *Gateway) decode(call Call) (r *request, err error) {
	r = &request{call: call, started: time.Now()}
	if r.tool, err = g.Catalog.Tool(call.Tool); err != nil {
		return nil, err
	}
	if r.args, err = g.Catalog.Decode(r.tool, call.Args); err != nil {
		return nil, err
	}
	if r.args.Has("url") && r.args.Has("query") && !r.args.Has("find") {
		r.args["find"] = r.args["query"]
		delete(r.args, "query")
	}
	if err := r.args.Peek(r); err != nil {
		return nil, err
	}
	if r.View == page.Map && !r.args.Has("url") {
		return nil, engines.Invalid("view=map needs a url").WithHint("give the site's front page")
	}
	if r.View == page.HTML && r.Find != "" {
		return nil, engines.Invalid("find cannot be used with view=html").WithHint("use selector to narrow the markup")
	}
	if r.domains, err = config.ParseDomains(r.Domains); err != nil {
		return nil, engines.Invalid("domains: %v", err).WithHint("correct domains and call again")
	}
	r.Find = strings.TrimSpace(r.Find)
	r.MaxChars = cmp.Or(r.MaxChars, r.tool.MaxChars, int(g.Config.MaxChars))
	r.Limit = cmp.Or(r.Limit, defaultLimit)
	return r, r.askPolicy()
}

// Timeout is the time that a call gets: what the caller asked for, else the operator, else the job.
func (g *Gateway) Timeout(askedMS int, job engines.Job) time.Duration {
	return cmp.Or(time.Duration(askedMS)*time.Millisecond, time.Duration(g.Config.Timeout), job.Timeout, defaultTimeout)
}

// wantsContent is false when only verdicts were asked for.
func (r *request) wantsContent() bool {
	asked := r.args.Has("view") || r.args.Has("find") || r.args.Has("selector") || r.args.Has("max_chars")
	return !r.wantsPolicy && (!r.tool.VerdictsOnly || asked)
}

func (r *request) budget() reply.Budget {
	return reply.Budget{Chars: r.MaxChars, Items: r.Limit, Bytes: r.call.MostBytes}
}
