// Package runway looks at Runway through the user's own signed-in browser. It cannot generate, pay or
// delete: it is lent a Tab, which has no way to click, type or run a script.
package runway

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
)

// callTimeout is under the minute at which hosts cut a call.
const callTimeout = 50 * time.Second

// Tab is all that this package can do in a browser.
type Tab interface {
	Open(ctx context.Context, address string) error
	// Page is a copy of the page as it stands.
	Page(context.Context) (*page.Page, error)
	// Wall is the error for a challenge, a sign-in or an HTTP error; nil for any other page.
	Wall(context.Context) error
}

// Lender runs work in Runway's tab of a profile. If there is none it opens one at the address, and fresh says so.
type Lender func(ctx context.Context, profile, address string, sink engines.Sink, work func(tab Tab, fresh bool) error) error

// Engine is the Runway engine.
type Engine struct {
	Lend Lender
	File string // the user's changes to runway.yaml, read at each call
}

type arguments struct {
	Command string           `json:"command"`
	Args    engines.Operands `json:"args"`
	URL     string           `json:"url"`
	Profile string           `json:"profile"`

	surface string
}

func commands() map[string]func(*call, context.Context) error {
	return map[string]func(*call, context.Context) error{
		"selectors": (*call).selectors, "status": (*call).status, "open": (*call).open, "preflight": (*call).preflight, "poll": (*call).poll,
	}
}

// Commands lists them.
func Commands() []string { return slices.Sorted(maps.Keys(commands())) }

// Plan implements engines.Engine.
func (e Engine) Plan(given engines.Request) (engines.Job, error) {
	args := arguments{Command: "status"}
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	run := commands()[args.Command]
	operands, err := args.Args.Bind([]string{"surface"})
	args.surface = engines.OperandText(operands["surface"])
	switch {
	case run == nil:
		return engines.Job{}, engines.Invalid("there is no command %.40q: Runway is only looked at", args.Command).WithHint("use one of %s", strings.Join(Commands(), ", "))
	case err != nil:
		return engines.Job{}, err
	case args.URL != "" && args.surface != "":
		return engines.Job{}, engines.Invalid("url and a page in args cannot be used together").WithHint("give one of the two")
	case args.Command == "selectors" && args.URL+args.Profile != "":
		return engines.Job{}, engines.Invalid("selectors opens no page, so it does not support url or profile").WithHint("leave them out, or use preflight")
	case given.Text("view") == string(page.Snapshot):
		return engines.Job{}, engines.Invalid("view=snapshot cannot be used, since no step can follow").WithHint("use view=full")
	}
	return engines.Job{Needs: []gates.Capability{gates.SessionAuth}, Timeout: callTimeout, Limit: 100, Run: func(ctx context.Context, sink engines.Sink) error {
		s, err := loadSite(e.File)
		if err != nil {
			return err
		}
		c := &call{site: s, lend: e.Lend, args: args, sink: sink}
		if err := c.aim(); err != nil {
			return err
		}
		return run(c, ctx)
	}}, nil
}

// call is one command's work.
type call struct {
	*site
	lend Lender
	args arguments
	sink engines.Sink

	surface, address string // what to open
}

// aim admits only a surface's address, since opening another, such as a sign-out link, can be an action too.
func (c *call) aim() (err error) {
	if c.args.URL == "" {
		c.surface = cmp.Or(c.args.surface, c.Surfaces[0].Key)
		c.address, err = c.addressOf(c.surface)
		return err
	}
	if c.surface, c.address = c.surfaceAt(c.args.URL), c.args.URL; c.surface == "" {
		return engines.Invalid("url is not one of the known Runway pages").WithHint("give the whole address of %s, or that name in args", strings.Join(c.Surfaces.Keys(), ", "))
	}
	return nil
}

func (c *call) selectors(context.Context) error {
	type row struct {
		Name string `json:"part"`
		part
	}
	var rows []row
	for _, p := range c.partsOf(c.args.surface) {
		rows = append(rows, row{p.Key, p.Value})
	}
	p := extract.Rows(rows...)
	for _, name := range c.Surfaces.Keys() {
		address, _ := c.addressOf(name) // it is one
		p.Report = append(p.Report, page.Block{Text: name + ": " + address, Tight: true})
	}
	c.sink.Page(p)
	return nil
}

func (c *call) status(ctx context.Context) error {
	seen, err := c.look(ctx, c.args.URL != "")
	if err == nil {
		c.show(seen, seen.report())
	}
	return err
}

func (c *call) open(ctx context.Context) error {
	seen, err := c.look(ctx, true)
	if seen.page != nil {
		c.sink.Page(seen.page)
	}
	return err
}

// preflight lists the parts even of a page that has changed, which is when they are most wanted.
func (c *call) preflight(ctx context.Context) error {
	seen, err := c.look(ctx, true)
	if seen.surface == "" || err != nil && !engines.HasCode(err, engines.CodeAdapterDrift) {
		return err
	}
	var rows []any
	r := seen.report()
	if err == nil {
		rows = append(rows, r)
	}
	for _, f := range seen.findings() {
		rows = append(rows, f)
	}
	c.show(seen, rows...)
	return cmp.Or(err, r.refusal())
}

func (c *call) show(seen sight, rows ...any) {
	p := extract.Rows(rows...)
	p.URL, p.Title = seen.page.URL, seen.page.Title
	c.sink.Page(p)
}

func (r report) refusal() error {
	if r.Notice == "" {
		return nil
	}
	return engines.Errorf(engines.CodeRateLimited, "Runway's queue is full").Quoting(r.Notice).WithHint("wait for the account's jobs to end, then call again")
}

var _ engines.Engine = Engine{}
