package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/gateway/daemon"
	"browser-gateway/gateway/daemon/shortcut"
)

// liveTools are those that can work on a session's live page.
var liveTools = []string{"browser", "browser_cdp", "browser_playwright", "browser_task", "browser_fetch", "browser_verify", "browser_session"}

// daemonCall is a call with all that its command knows, for the background process.
type daemonCall struct {
	shortcut.Command // if that has Args, the fields below follow from them

	Tool      string
	Arguments json.RawMessage
	Documents []string // the URLs of the files that the operator typed

	Unsaved, AsJSON            bool
	StdoutColour, StderrColour bool
	HasPerson                  bool // someone could be offered a window
}

func (c daemonCall) session() string { return gjson.GetBytes(c.Arguments, "session").Str }

// callDaemon has the background process make a call on a session. If it is not done, this process has to make the call.
func (a *cli) callDaemon(ctx context.Context, tool string, arguments json.RawMessage) (done bool, err error) {
	call := daemonCall{Tool: tool, Arguments: arguments}
	onSession := call.session() != "" || tool == "browser_session"
	if !onSession || !slices.Contains(liveTools, tool) || !json.Valid(arguments) || a.documents[fetch.StdinURL] != nil || a.checkConfig() != nil {
		return false, nil
	}
	if shortcut.ErrLost != nil {
		return true, a.daemonLost()
	}
	client := a.connect(ctx, call)
	if client == nil {
		return false, nil
	}
	defer client.Close()

	call.Config, call.Documents, call.Unsaved, call.AsJSON = a.cfg.Portable(), slices.Collect(maps.Keys(a.documents)), a.unsaved, a.asJSON
	call.StdoutColour, call.StderrColour, call.HasPerson = a.screen(a.stdout).colour, a.screen(a.stderr).colour, !a.asJSON && a.interactive()
	progress, erase := a.showProgress()
	defer erase()
	ending, err := client.Run(ctx, call, daemon.Streams{Stdout: erasing{a.stdout, erase}, Stderr: erasing{a.stderr, erase}, Progress: progress})
	if err != nil {
		return true, a.daemonLost()
	}
	a.exit = ending.Exit
	return !ending.HandBack, nil
}

func (a *cli) daemonLost() error {
	return engines.Errorf(engines.CodeEngineCrashed, "the background process died or hung during the command; its log is %s", daemon.LogPath(a.cfg)).
		WithHint("the next command brings the session back; an action may have landed, so look before you repeat it")
}

// connect is nil if there is no background process to use.
func (a *cli) connect(ctx context.Context, call daemonCall) *daemon.Client {
	connect := daemon.Connect
	if a.cfg.NoDaemon.On() && call.Tool != "browser_session" { // which must still be able to show and end one
		return nil
	} else if a.startsDaemon {
		connect = daemon.Start
	}
	client, err := connect(ctx, a.cfg)
	if err != nil && !errors.Is(err, daemon.ErrNotRunning) {
		fmt.Fprintf(a.stderr, "warning: this command runs by itself, and keeps no page live: %v\n", err)
	}
	return client
}

// examineDaemon is doctor's line on the background process.
func (a *cli) examineDaemon(ctx context.Context) finding {
	client, err := daemon.Reach(ctx, a.cfg)
	if errors.Is(err, daemon.ErrNotRunning) {
		return findingOf("daemon", err.Error(), nil)
	} else if err != nil {
		return findingOf("daemon", "", engines.Errorf(engines.CodeEngineUnavailable, "%v", err).WithHint("end the process `browser-gateway %s`", daemon.CommandName))
	}
	defer client.Close()
	return findingOf("daemon", fmt.Sprintf("process %d runs until these sessions are closed or idle: %s", client.Pid, strings.Join(client.Sessions, ", ")), nil)
}
