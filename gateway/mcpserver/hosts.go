package mcpserver

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// host is what must be known of a program that would lose part of a reply.
type host struct {
	// mostChars is the content that reaches its model whole, in any script. It cuts more, and our cursor would skip what it cut.
	mostChars int
	// structuredOnly says that it drops all else when there is structuredContent, pictures included.
	structuredOnly bool
}

// knownHosts is by the name that each gives itself. `just hosts` tries them.
var knownHosts = map[string]host{
	"claude-code":           {mostChars: 20_000},
	"codex-mcp-client":      {mostChars: 10_000, structuredOnly: true},
	"gemini-cli-mcp-client": {mostChars: 20_000},
}

func hostOf(request *mcp.CallToolRequest) host {
	if info := request.ClientInfo(); info != nil {
		return knownHosts[info.Name]
	}
	return host{}
}
