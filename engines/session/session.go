// Package session is the engine that manages sessions and works on their stored
// history. It needs no tab, so it works whatever has crashed.
package session

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/session/export"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/ledger"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
	"browser-gateway/gates/budget"
)

// Engine is the session engine.
type Engine struct {
	Tabs    *browser.Sessions
	History *ledger.Store
	Gates   *gates.Gates
	Caller  engines.Caller

	// Judge gives verdicts as any call would get them.
	Judge func(ctx context.Context, lease *budget.Lease, p *page.Page, statements []string) []claims.Outcome
}

type arguments struct {
	Command  string           `json:"command"`
	Session  string           `json:"session"`
	Operands engines.Operands `json:"args"`
	Format   string           `json:"format"`
	View     page.View        `json:"view"`

	option string // the value of the command's one operand
}

type command struct {
	name    string
	run     func(Engine, context.Context, arguments, engines.Sink) error
	option  string   // the name of its operand, if it takes one
	choices []string // that operand's values
}

var commands = []command{
	{name: "list", run: Engine.list},
	{name: "status", run: Engine.list},
	{name: "close", run: Engine.close},
	{name: "delete", run: Engine.delete},
	{name: "export", run: Engine.export},
	{name: "synthesize", run: Engine.synthesize, option: "format", choices: []string{"markdown", "json"}},
	{name: "replay", run: Engine.replay, option: "live", choices: []string{"live", "true", "false"}},
}

// Plan implements engines.Engine. With no command, it gives the session's last page.
func (e Engine) Plan(given engines.Request) (engines.Job, error) {
	var args arguments
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	c, err := commandNamed(args.Command)
	if err == nil {
		args.option, err = c.bind(args.Operands)
	}
	switch {
	case err != nil:
	case args.Session != "":
		err = engines.CheckName("session", args.Session)
	case !c.looksOnly():
		err = engines.Invalid("%s needs a session", c.name).WithHint("the command list gives their names")
	}
	if err != nil {
		return engines.Job{}, err
	}
	// Only new verdicts on a stored page are worth a record.
	unrecorded := args.Command != "" || !given.Has("claims")
	return engines.Job{OutOfTurn: c.looksOnly(), Unrecorded: unrecorded, Run: func(ctx context.Context, sink engines.Sink) error {
		return engines.HistoryError(args.Session, c.run(e, ctx, args, sink))
	}}, nil
}

func (c command) looksOnly() bool { return c.name == "list" || c.name == "status" }

func commandNamed(name string) (command, error) {
	if name == "" {
		return command{name: "reading a stored page", run: Engine.lastPage}, nil
	}
	var names []string
	for _, c := range commands {
		if c.name == name {
			return c, nil
		}
		names = append(names, c.name)
	}
	return command{}, engines.Invalid("there is no command %.40q%s", name, engines.DidYouMean(name, names)).
		WithHint("use one of %s", strings.Join(names, ", "))
}

func (c command) bind(operands engines.Operands) (string, error) {
	bound, err := operands.Bind(strings.Fields(c.option))
	value := engines.OperandText(bound[c.option])
	if err == nil && value != "" && !slices.Contains(c.choices, value) {
		err = engines.Invalid("%s cannot be %.40q", c.option, value).WithHint("use one of %s", strings.Join(c.choices, ", "))
	}
	return value, err
}

func unknown(name string) error {
	return engines.Errorf(engines.CodeSessionExpired, "there is no session %.70q", name).WithHint("the command list gives those that there are")
}

// admit keeps what was read in the user's profile behind the gate that let it be read.
func (e Engine) admit(records ...ledger.Record) error {
	if slices.ContainsFunc(records, func(r ledger.Record) bool { return r.SignedIn }) {
		return e.Gates.Require(gates.SessionAuth)
	}
	return nil
}

func (e Engine) open(name string) (*ledger.History, []ledger.Record, error) {
	history, err := e.History.Open(name)
	if err != nil {
		return nil, nil, err
	}
	records, err := history.All()
	if err != nil {
		return nil, nil, err
	}
	return history, records, e.admit(records...)
}

func (e Engine) lastPage(ctx context.Context, args arguments, sink engines.Sink) error {
	if args.View == page.Snapshot {
		return engines.Invalid("view=snapshot cannot be used without a live tab").WithHint("call browser with a url")
	}
	history, err := e.History.Open(args.Session)
	if err != nil {
		return err
	}
	record, err := history.Last()
	if err == nil {
		err = e.admit(record)
	}
	if err != nil {
		return err
	}
	p, err := load(ctx, sink.Memory(), history, record)
	if err != nil {
		return err
	}
	if record.SignedIn {
		sink.Note(engines.SignedIn{})
	}
	sink.Page(p)
	sink.Note(engines.Session(args.Session))
	sink.Note(engines.Errorf(engines.CodeStoredPage, "this is the session's last recorded page, as it was at %s", stamp(p.RetrievedAt)).
		WithHint("give its url to read it anew").Warning())
	return nil
}

// load opens even a page that is over the call's share, as one from before there was a budget may be: what was stored opens whole.
func load(ctx context.Context, lease *budget.Lease, history *ledger.History, record ledger.Record) (*page.Page, error) {
	if err := lease.Grow(ctx, min(history.PageCost(record), lease.Room())); err != nil {
		return nil, err
	}
	return history.Page(record)
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func (e Engine) close(ctx context.Context, args arguments, sink engines.Sink) error {
	found, err := e.Tabs.End(ctx, args.Session)
	_, kept := e.History.Heads()[args.Session]
	switch {
	case err != nil:
		return err
	case kept:
		sink.Page(extract.Reply([]byte("closed " + args.Session + "; its history is kept until the command delete")))
	case found:
		sink.Page(extract.Reply([]byte("closed " + args.Session)))
	default:
		return unknown(args.Session)
	}
	return nil
}

func (e Engine) delete(ctx context.Context, args arguments, sink engines.Sink) error {
	hadTabs, err := e.Tabs.End(ctx, args.Session)
	if err != nil {
		return err
	}
	hadHistory, err := e.History.Delete(ctx, args.Session)
	if err != nil {
		return err
	} else if !hadTabs && !hadHistory {
		return unknown(args.Session)
	}
	sink.Page(extract.Reply([]byte("deleted " + args.Session)))
	return nil
}

func (e Engine) export(ctx context.Context, args arguments, sink engines.Sink) error {
	steps, profile, err := e.Tabs.Journal(ctx, args.Session)
	switch {
	case err != nil:
		return err
	case steps == nil:
		return engines.Errorf(engines.CodeSessionExpired, "there is no session %.70q with steps", args.Session).
			WithHint("export a session before you close it; the command list gives those that there are")
	case profile != "":
		if err := e.Gates.Require(gates.SessionAuth); err != nil {
			return err
		}
	}
	file, err := export.Task(steps, args.Session, profile)
	if err == nil {
		sink.Page(extract.Reply(file))
	}
	return err
}

type listed struct {
	browser.Summary
	History *storedHistory `json:"history,omitempty"`
}

type storedHistory struct {
	Records    int    `json:"records,omitempty"`
	Claims     int    `json:"claims,omitempty"`
	Bytes      int64  `json:"bytes,omitempty"`
	Seal       string `json:"seal,omitempty"`
	Unreadable bool   `json:"unreadable,omitempty"`
}

func (e Engine) list(_ context.Context, args arguments, sink engines.Sink) error {
	all := map[string]listed{}
	for _, summary := range e.Tabs.List() {
		all[summary.Session] = listed{Summary: summary}
	}
	for name, head := range e.History.Heads() {
		one, hasTabs := all[name]
		one.Session, one.History = name, &storedHistory{head.Records, head.Claims, head.Bytes, "", head.Records == 0}
		if !hasTabs && head.Records > 0 {
			one.URL, one.IdleSeconds = head.LastURL, int(time.Since(head.UpdatedAt).Seconds())
		}
		if args.Command == "status" {
			one.History.Seal = head.Seal
		}
		all[name] = one
	}
	var shown []listed
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if args.Session == "" || name == args.Session {
			shown = append(shown, all[name])
		}
	}
	if shown == nil && args.Session != "" {
		return unknown(args.Session)
	}
	sink.Page(itemsOf(shown...))
	if shown == nil {
		return engines.Errorf(engines.CodeSilentZero, "there are no sessions").WithHint("a call with a url and a session, or with steps, starts one")
	}
	return nil
}

func itemsOf[T any](values ...T) *page.Page {
	items := make([]json.RawMessage, len(values))
	for i, value := range values {
		items[i], _ = json.Marshal(value) // they hold only what JSON can
	}
	return extract.Records(items)
}

var _ engines.Engine = Engine{}
