package webai

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"browser-gateway/adapters/signedin"
	"browser-gateway/config"
	"browser-gateway/config/home"
	"browser-gateway/engines"
	"browser-gateway/gates"
)

// callTimeout is under the minute at which hosts cut a call.
const callTimeout = 50 * time.Second

// Options is what the engine is wired to.
type Options struct {
	Config   *config.Config
	Gates    *gates.Gates
	Redactor *gates.Redactor
	Tabs     *signedin.Tabs
	Caller   engines.Caller
}

// Engine is the Web-AI engine.
type Engine struct {
	cfg      *config.Config
	gates    *gates.Gates
	redactor *gates.Redactor
	tabs     *signedin.Tabs
	caller   engines.Caller
	vendors  registry
	store    store
	trackers sync.Map // by session
	proven   sync.Map // the profiles and selectors that have been tried on an earlier conversation
}

// New reads nothing.
func New(o Options) *Engine {
	return &Engine{
		cfg: o.Config, gates: o.Gates, redactor: o.Redactor, tabs: o.Tabs, caller: o.Caller,
		vendors: registry(home.Vendors.In(o.Config.Home)), store: storeIn(o.Config.Home),
	}
}

// OwnsSession implements engines.SessionOwner, for a conversation.
func (e *Engine) OwnsSession(name string) bool {
	c, err := e.store.load(name)
	return c != nil || err != nil
}

type arguments struct {
	Command  string   `json:"command"`
	Provider string   `json:"provider"`
	Prompt   string   `json:"prompt"`
	Model    string   `json:"model"`
	Features []string `json:"features"`
	Files    []string `json:"files"`
	Audit    bool     `json:"audit"`
	Session  string   `json:"session"`
	Profile  string   `json:"profile"`
}

// command is one thing that the engine does, with the arguments that it needs and those that it may have.
type command struct {
	run        func(*Engine, context.Context, arguments, engines.Sink) error
	needs, may string
}

func commands() map[string]command {
	const ofPrompt = "provider model features files audit session profile"
	return map[string]command{
		"query":        {(*Engine).query, "prompt", ofPrompt},
		"send":         {(*Engine).query, "prompt", ofPrompt},
		"poll":         {(*Engine).poll, "session", "provider audit"},
		"stop":         {(*Engine).poll, "session", "provider"},
		"status":       {(*Engine).status, "", "provider session profile"},
		"sessions":     {(*Engine).sessions, "", "provider"},
		"forget":       {(*Engine).forget, "session", ""},
		"context":      {(*Engine).dryRun, "files", "provider prompt model features"},
		"capabilities": {(*Engine).capabilities, "", "provider"},
		"doctor":       {(*Engine).doctor, "", "provider session profile"},
	}
}

// Commands lists them.
func Commands() []string { return slices.Sorted(maps.Keys(commands())) }

// Plan implements engines.Engine.
func (e *Engine) Plan(given engines.Request) (engines.Job, error) {
	var args arguments
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	if args.Command == "" && args.Session != "" && args.Prompt == "" {
		args.Command = "poll"
	}
	args.Command, args.Provider, args.Model = cmp.Or(args.Command, "query"), strings.ToLower(args.Provider), strings.ToLower(args.Model)
	c, known := commands()[args.Command]
	if !known {
		return engines.Job{}, engines.Invalid("there is no command %.40q%s", args.Command, engines.DidYouMean(args.Command, Commands())).
			WithHint("use one of %s", strings.Join(Commands(), ", "))
	}
	job := engines.Job{Needs: []gates.Capability{gates.SessionAuth}, Timeout: callTimeout, Limit: 100, Run: func(ctx context.Context, sink engines.Sink) error {
		// With the gate closed, that is the one thing worth saying.
		if err := c.check(given.Args, args); err != nil {
			return err
		}
		// At the command line one operand names either, as in `doctor grok`.
		if c.needs == "" && args.Provider == "" && !e.OwnsSession(args.Session) && slices.Contains(e.vendors.names(), args.Session) {
			args.Provider, args.Session = args.Session, ""
		}
		return c.run(e, ctx, args, sink)
	}}
	job.Unrecorded = true // a model's answer is no evidence
	job.OutOfTurn = args.Command == "stop" || args.Command == "status"
	return job, nil
}

func (c command) check(given engines.Args, args arguments) error {
	if given.Has("claims") {
		return engines.Invalid("claims cannot be used here: a model's answer is no evidence").WithHint("use audit, which checks the answer against its sources")
	}
	for name := range strings.FieldsSeq("provider prompt model features files audit session profile") {
		if given.Has(name) && !slices.Contains(strings.Fields(c.needs+" "+c.may), name) {
			return engines.Invalid("%s does not support %s", args.Command, name).WithHint("leave it out")
		}
	}
	switch {
	case c.needs != "" && !given.Has(c.needs), c.needs == "prompt" && strings.TrimSpace(args.Prompt) == "":
		return engines.Invalid("%s needs %s", args.Command, c.needs).WithHint("add it and call again")
	case args.Files == nil && slices.ContainsFunc(args.Features, isTransport), slices.Contains(args.Features, inline) && slices.Contains(args.Features, upload):
		return engines.Invalid("inline or upload says how files travel").WithHint("give files, and one of the two at most")
	case args.Session != "":
		return engines.CheckName("session", args.Session)
	}
	return nil
}

func (e *Engine) vendorOf(args arguments) (*vendor, error) {
	if args.Provider == "" {
		return nil, engines.Invalid("there is no provider to ask").WithHint("give one of %s", strings.Join(e.vendors.names(), ", "))
	}
	return e.vendors.load(args.Provider)
}

func (e *Engine) query(ctx context.Context, args arguments, sink engines.Sink) error {
	var c *conversation
	err := e.store.exclusively(ctx, func() (err error) {
		c, err = e.send(ctx, args, sink)
		return err
	})
	if engines.HasCode(err, engines.CodeTimeout) && c != nil && c.Turn.waiting() || err == nil && args.Command == "send" {
		sink.Note(engines.Session(c.Session))
		return pending(c)
	} else if err != nil {
		return err
	}
	return e.finish(ctx, c, e.watch, args, sink)
}

func (e *Engine) poll(ctx context.Context, args arguments, sink engines.Sink) error {
	c, err := e.conversation(args)
	if err != nil {
		return err
	} else if args.Command == "stop" {
		return e.finish(ctx, c, e.stop, args, sink)
	}
	return e.finish(ctx, c, e.watch, args, sink)
}

func (e *Engine) finish(ctx context.Context, c *conversation, end func(context.Context, *conversation, engines.Sink) error, args arguments, sink engines.Sink) error {
	sink.Note(engines.Session(c.Session))
	err := end(ctx, c, sink)
	if sink.Note(engines.Location{URL: c.URL}); err != nil {
		return err
	}
	return e.deliver(ctx, c, args.Command != "stop" && (args.Audit || c.Turn.Audit), sink)
}

func (e *Engine) conversation(args arguments) (*conversation, error) {
	c, err := e.store.load(args.Session)
	switch {
	case err != nil:
		return nil, err
	case c == nil:
		return nil, engines.Errorf(engines.CodeSessionExpired, "there is no conversation %q", args.Session).WithHint("command=sessions lists those that there are")
	case args.Provider != "" && args.Provider != c.Provider:
		return nil, engines.Invalid("the session is a conversation with %s", c.Provider).WithHint("leave provider out")
	}
	return c, nil
}

var _ engines.Engine = (*Engine)(nil)
