package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
	"browser-gateway/gateway/reply"
)

// offerWindow lets the person at the terminal pass a wall. It asks first, since an agent's shell may be a terminal too.
func (a *cli) offerWindow(ctx context.Context, g *app.Gateway, tool string, arguments json.RawMessage, stopped *reply.Result) *reply.Result {
	if a.asJSON || !a.interactive() || !g.PersonCanHelp(stopped) {
		return stopped
	}
	if !a.confirm(ctx, "This needs a person: "+stopped.Error.Message+".\nOpen it in a window?") {
		return stopped
	}
	fmt.Fprintln(a.stderr, "The window closes once it shows the page. If you end up elsewhere, close it yourself.")
	return g.CallWithPerson(ctx, gateway.Call{Tool: tool}, arguments, stopped)
}
