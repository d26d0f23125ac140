package mcpserver

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// host is what must be known of a program that would lose part of a reply.
type host struct {
	// mostBytes is the content that reaches its model whole. It cuts more, and our cursor would skip what it cut.
	mostBytes int
	// structuredOnly says that it drops all else when there is structuredContent, pictures included.
	structuredOnly bool
}

// knownHosts is by the name that each gives itself. `just hosts` tries them.
var knownHosts = map[string]host{
	"claude-code":           {mostBytes: 40_000},
	"codex-mcp-client":      {mostBytes: 10_500, structuredOnly: true},
	"gemini-cli-mcp-client": {mostBytes: 35_000},
}

func hostOf(request *mcp.CallToolRequest) host {
	if info := request.ClientInfo(); info != nil {
		return knownHosts[info.Name]
	}
	return host{}
}
