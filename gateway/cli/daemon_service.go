package cli

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"net/url"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"browser-gateway/config"
	"browser-gateway/engines/browser/step"
	"browser-gateway/engines/fetch"
	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/gates/budget"
	"browser-gateway/gates/safe"
	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
	"browser-gateway/gateway/daemon"
	"browser-gateway/gateway/reply"
)

func (a *cli) daemonCommand() *cobra.Command {
	return &cobra.Command{
		Use: daemon.CommandName, Hidden: true, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if a.cfgErr != nil {
				return a.cfgErr
			}
			log := slog.New(slog.NewTextHandler(a.stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
			safe.SetLogger(log)
			if err := daemon.Serve(command.Context(), a.cfg, &daemonService{Shared: app.NewShared(log), judging: map[string]time.Time{}}); err != nil {
				log.Error("the background process exits", "error", err)
				a.exit = 1
			}
			return nil
		},
	}
}

// daemonService runs each call in a gateway of its own, built from its command's configuration.
type daemonService struct {
	*app.Shared

	mu      sync.Mutex
	judging map[string]time.Time // until when a session's claims keep the model warm
}

func (d *daemonService) Run(ctx context.Context, command json.RawMessage, streams daemon.Streams) daemon.Ending {
	var call daemonCall
	if json.Unmarshal(command, &call) != nil {
		return daemon.Ending{HandBack: true}
	}
	cfg, err := call.Config.Load()
	if err != nil || call.Args != nil && !call.readAct(cfg) {
		return daemon.Ending{HandBack: true}
	}
	result := d.call(ctx, cfg, call, streams)
	if result == nil {
		return daemon.Ending{HandBack: true}
	}
	exit := result.ExitCode()
	printer{out: screen{streams.Stdout, call.StdoutColour}, aside: screen{streams.Stderr, call.StderrColour}, asJSON: call.AsJSON}.show(result)
	return daemon.Ending{Exit: exit}
}

// readAct fills the call in from the arguments of act. It is false if they are wrong, or may name a file in the command's own folder.
func (c *daemonCall) readAct(cfg *config.Config) bool {
	a, args := &cli{cfg: cfg, documents: map[string]fetch.Opener{}}, arguments{}
	command := &cobra.Command{CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true}} // cobra would keep completions for ever
	a.actFlags(command, args)
	if command.ParseFlags(c.Args) != nil || slices.ContainsFunc(command.Flags().Args(), func(operand string) bool {
		s, err := step.Parse(operand)
		return err != nil || s.AsNavigation().Has(step.Navigates|step.ReadsFile)
	}) || a.setOperands(args, command.Flags().Args()) != nil {
		return false
	}
	c.Arguments, _ = json.Marshal(args) // flags hold only strings and numbers
	c.Tool, c.Documents, c.Unsaved, c.AsJSON = "browser", slices.Collect(maps.Keys(a.documents)), a.unsaved, a.asJSON
	return c.session() != ""
}

// call is nil for a call that the command had better make itself: to report a bad setting, or to offer a window.
func (d *daemonService) call(ctx context.Context, cfg *config.Config, call daemonCall, streams daemon.Streams) *reply.Result {
	g, err := app.New(cfg, app.Options{
		Stderr: streams.Stderr, OneShot: true, Unsaved: call.Unsaved, Documents: openers(call.Documents), Shared: d.Shared, Session: call.session(),
	})
	if err != nil {
		return nil
	}
	defer g.Close()
	asked := gateway.Call{Tool: call.Tool}
	if call.StderrColour {
		asked.Progress = streams.Progress
	}
	result := g.Call(ctx, asked, call.Arguments)
	if call.HasPerson && g.PersonCanHelp(result) {
		return nil
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if command := gjson.GetBytes(call.Arguments, "command").Str; command == "close" || command == "delete" {
		delete(d.judging, call.session())
	} else if result.ClaimOutcomes != nil && result.Session != "" && !nli.Off(cfg) && nli.Base.Locate(cfg).Check() == nil {
		d.judging[call.session()] = time.Now().Add(min(budget.KeepWarm, cfg.SessionIdle.Duration()))
	}
	return result
}

func openers(addresses []string) map[string]fetch.Opener {
	documents := map[string]fetch.Opener{}
	for _, address := range addresses {
		if u, err := url.Parse(address); err == nil {
			documents[address] = func() (io.ReadCloser, error) { return os.Open(fetch.FilePath(u)) }
		}
	}
	return documents
}

func (d *daemonService) FreeProfile(name string) { d.Shared.Sessions.CloseIdleHolder(name) }

func (d *daemonService) Sessions() []string {
	d.mu.Lock()
	defer d.mu.Unlock()

	maps.DeleteFunc(d.judging, func(_ string, until time.Time) bool { return time.Now().After(until) })
	names := slices.AppendSeq(d.Shared.Sessions.Names(), maps.Keys(d.judging))
	slices.Sort(names)
	return slices.Compact(names)
}
