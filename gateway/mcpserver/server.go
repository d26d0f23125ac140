// Package mcpserver is the gateway's front for MCP hosts.
package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
	"browser-gateway/gateway/reply"
	"browser-gateway/gateway/tools"
)

// New returns a server that lists the gateway's tools. Its calls are cancelled when cutOff ends.
func New(cutOff context.Context, g *app.Gateway) *mcp.Server { return newServer(cutOff, g, new(turns)) }

func newServer(cutOff context.Context, g *app.Gateway, reserved *turns) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: gateway.Name, Version: gateway.Version()}, &mcp.ServerOptions{
		Instructions: tools.Instructions,
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	calls := &asker{gateway: g}
	for _, tool := range g.Tools() {
		// The untyped handler, because the SDK's validation would refuse numbers sent as strings.
		server.AddTool(definition(g, tool), func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(cutOff, cancel)()
			progress, stop := reportProgress(ctx, request)
			defer stop()
			call := gateway.Call{Tool: tool.Name, Progress: progress, Turn: reserved.of(request), MostBytes: hostOf(request).mostBytes, StartFirst: true}
			defer call.Turn.Release()
			result, question := calls.call(ctx, call, request)
			if question != nil {
				return question, nil
			} else if result.Status.IsError() && g.FailsByProtocol(tool.Name) {
				const failed = -32000
				return nil, &jsonrpc.Error{Code: failed, Message: result.Text(), Data: result.JSON()}
			}
			return toolResult(result, hostOf(request)), nil
		})
	}
	return server
}

// maxImages bounds the pictures of one reply. Any more are still files.
const maxImages = 4

// toolResult makes each form whole alone, since hosts differ in which channel they show the model.
func toolResult(result *reply.Result, to host) *mcp.CallToolResult {
	out := &mcp.CallToolResult{IsError: result.Status.IsError()}
	if result.AsJSON {
		object := result.JSON()
		out.StructuredContent = json.RawMessage(object)
		out.Content = []mcp.Content{&mcp.TextContent{Text: string(object)}}
	} else {
		out.Content = []mcp.Content{&mcp.TextContent{Text: result.Text()}}
	}
	for _, file := range result.Files {
		if file.Image != nil && len(out.Content) <= maxImages {
			out.Content = append(out.Content, &mcp.ImageContent{MIMEType: file.Image.Type, Data: file.Image.Data})
		}
	}
	if to.structuredOnly && len(out.Content) > 1 { // the text has the same JSON
		out.StructuredContent = nil
	}
	return out
}
