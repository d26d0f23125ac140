package browser

import (
	"context"
	"slices"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/step"
	"browser-gateway/evidence/extract"
	"browser-gateway/gates"
)

// Engine runs steps on one of the drivers.
type Engine struct {
	sessions *Sessions
	driver   string
}

// Engine is the engine of a named driver.
func (ss *Sessions) Engine(driver string) Engine { return Engine{ss, driver} }

// OwnsSession implements engines.SessionOwner.
func (e Engine) OwnsSession(name string) bool { return e.sessions.EngineOf(name) == e.driver }

type arguments struct {
	TabRequest
	Steps []Step `json:"steps"`
}

// Plan implements engines.Engine.
func (e Engine) Plan(given engines.Request) (engines.Job, error) {
	var args arguments
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	if err := args.check(); err != nil {
		return engines.Job{}, err
	}
	return engines.Job{Needs: e.sessions.Needs(args.TabRequest, args.Steps), Run: func(ctx context.Context, sink engines.Sink) error {
		return e.sessions.serve(ctx, e.driver, &run{args: args, sink: sink, work: (*run).steps, startChars: given.StartChars})
	}}, nil
}

func (args *arguments) check() (err error) {
	for i, step := range args.Steps {
		if args.Steps[i], err = step.Check(); err != nil {
			return inStep(i+1, err)
		}
	}
	if args.URL != "" {
		if _, err := engines.ParseURL(args.URL); err != nil {
			return err
		}
	}
	if args.Selector != "" {
		if err := extract.CheckSelector(args.Selector); err != nil {
			return engines.Invalid("selector is not valid CSS: %v", err).WithHint("correct it, or use find")
		}
	}
	switch args.Browser {
	case "never":
		return engines.Invalid("browser=never cannot be used: steps, snapshots and sessions need a browser").WithHint("leave browser out")
	case "auto", "required":
		args.Browser = ""
	}
	if args.Session == "" && !args.opensPage() {
		return engines.Invalid("there is no page to work on").WithHint("give a url, or the session of an earlier reply")
	}
	if err := engines.CheckName("session", args.Session); err != nil {
		return err
	}
	return engines.CheckName("profile", args.Profile)
}

// opensPage reports whether the call can do without a page from an earlier one.
func (args *arguments) opensPage() bool {
	at := slices.IndexFunc(args.Steps, func(s Step) bool { return !s.Has(step.Configures) })
	return args.URL != "" || at >= 0 && args.Steps[at].Has(step.Navigates) && !step.IsRelative(args.Steps[at].Value)
}

// opensNewTab reports whether the call begins by opening an address beside whatever the session has.
func (args *arguments) opensNewTab() bool {
	if len(args.Steps) == 0 || args.Steps[0].Do != "tab" {
		return false
	}
	command, address := args.Steps[0].TabCommand()
	return command == "new" && address != ""
}

// choosesTab reports whether the call begins with a tab step, which needs no page.
func (args *arguments) choosesTab() bool {
	return args.URL == "" && len(args.Steps) > 0 && args.Steps[0].Has(step.ManagesTabs)
}

// Needs is what can be refused before any step has run. What depends on the page is asked for when the step comes.
func (ss *Sessions) Needs(args TabRequest, steps []Step) (needs []gates.Capability) {
	if args.Profile != "" {
		needs = append(needs, gates.SessionAuth)
	}
	mayBeDev := len(ss.cfg.DevHosts) > 0 && args.Profile == ""
	for _, s := range append([]Step{{Do: "navigate", Value: args.URL}}, steps...) {
		s = s.AsNavigation()
		if s.IsScript() && !mayBeDev {
			needs = append(needs, gates.CustomScript)
		} else if u, err := engines.ParseURL(s.Value); s.Has(step.Navigates) && err == nil && u.Scheme == "data" {
			needs = append(needs, engines.NeedsOf(u)...)
		}
	}
	return needs
}

var _ engines.Engine = Engine{}
