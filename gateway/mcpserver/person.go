package mcpserver

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
	"browser-gateway/gateway/reply"
)

const (
	questionLifetime = 30 * time.Minute
	questionName     = "window"

	// A field that must be set, since some hosts accept a form without any on the user's behalf.
	questionSchema = `{"type":"object","properties":{"open":{"type":"boolean","title":"Open the window"}},"required":["open"]}`
)

// asker serves calls, and asks the host's user for help with those that stop at a wall.
type asker struct {
	gateway *app.Gateway
	open    sync.Map // question, by its random request state
}

// question is a call that waits for the user's answer.
type question struct {
	tool      string
	arguments json.RawMessage
	stopped   *reply.Result
}

// call gives a result, or else a question for the user.
func (a *asker) call(ctx context.Context, call gateway.Call, request *mcp.CallToolRequest) (*reply.Result, *mcp.CallToolResult) {
	params := request.Params
	if waiting, ok := a.open.LoadAndDelete(params.RequestState); ok {
		q := waiting.(question)
		if answer, ok := params.InputResponses[questionName].(*mcp.ElicitResult); ok && answer.Action == "accept" && answer.Content["open"] == true {
			call.Tool = q.tool
			return a.gateway.CallWithPerson(ctx, call, q.arguments, q.stopped), nil
		}
		return q.stopped, nil
	}
	result := a.gateway.Call(ctx, call, params.Arguments)
	if params.RequestState != "" || !canAsk(request) || !a.gateway.PersonCanHelp(result) {
		return result, nil
	}
	state := rand.Text()
	a.open.Store(state, question{call.Tool, params.Arguments, result})
	time.AfterFunc(questionLifetime, func() { a.open.Delete(state) })
	return nil, &mcp.CallToolResult{RequestState: state, InputRequests: mcp.InputRequestMap{
		questionName: &mcp.ElicitParams{Mode: "form", Message: wording(result), RequestedSchema: json.RawMessage(questionSchema)},
	}}
}

// canAsk is false over HTTP, where the user may be far from this machine's screen.
func canAsk(request *mcp.CallToolRequest) bool {
	host := request.ClientCapabilities()
	overHTTP := request.Extra != nil && request.Extra.Header != nil
	return !overHTTP && host != nil && host.Elicitation != nil && (host.Elicitation.Form != nil || host.Elicitation.URL == nil)
}

// wording takes nothing from the page but its host.
func wording(stopped *reply.Result) string {
	site := "A site"
	if u, err := url.Parse(stopped.URL); err == nil && u.Host != "" {
		site = u.Host
	}
	return fmt.Sprintf("%s needs a person: %s. Open it in a browser window? The agent will read the page once you are through, "+
		"and can use any sign-in that you make there. If you end up on another page, close the window.", site, stopped.Error.Message)
}
