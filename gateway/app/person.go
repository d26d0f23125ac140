package app

import (
	"context"
	"encoding/json"
	"net/url"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/browser/cdp"
	"browser-gateway/engines/cookies"
	"browser-gateway/engines/fetch"
	"browser-gateway/gateway"
	"browser-gateway/gateway/reply"
	"browser-gateway/gateway/tools"
)

// personTime is the deadline of a call that waits for a person, unless it gives its own.
const personTime = 5 * time.Minute

// PersonCanHelp reports whether a read has stopped at a wall that someone could pass in a window on this machine.
func (g *Gateway) PersonCanHelp(result *reply.Result) bool {
	stoppedRead := result.Status == engines.NeedsHuman && result.Route.Engine == fetch.Spec.Name
	return stoppedRead && g.cfg.HasDisplay() && g.fetcher.PersonCanPass(result.Session)
}

// CallWithPerson repeats the call that gave stopped, in a visible window. It is
// no tool: a front calls it once a person has agreed, and an agent cannot.
func (g *Gateway) CallWithPerson(ctx context.Context, call gateway.Call, arguments json.RawMessage, stopped *reply.Result) *reply.Result {
	given, err := tools.Split(arguments)
	if err != nil || given == nil {
		return stopped
	}
	given.Set("session", stopped.Session)
	if !given.Has("timeout_ms") || given.Unset("timeout_ms") {
		given.Set("timeout_ms", personTime.Milliseconds())
	}
	arguments, _ = json.Marshal(given) // it came from JSON
	call.Person = true
	result := g.Call(ctx, call, arguments)
	if result.Route.Engine == "" { // the tool takes no session
		return stopped
	}
	return result
}

// Login lets the operator sign in to a persistent profile by hand. It is no tool: an agent cannot call it.
func (g *Gateway) Login(ctx context.Context, profile string, u *url.URL, ready func()) error {
	return g.sessions.Login(ctx, profile, u, func(dataDir, proxy string) error {
		return cdp.ShowPlain(ctx, g.cfg, dataDir, proxy, u.String(), ready)
	})
}

// ImportLogin adds a saved sign-in to a persistent profile. Like Login, it is no tool.
func (g *Gateway) ImportLogin(ctx context.Context, profile string, state *cookies.State) (browser.Imported, error) {
	return g.sessions.Import(ctx, browser.CDPSpec.Name, profile, state)
}
