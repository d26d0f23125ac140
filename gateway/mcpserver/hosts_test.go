package mcpserver

import (
	"testing"

	"browser-gateway/engines"
	"browser-gateway/gateway/reply"
)

func TestAPictureReachesAHostThatKeepsOnlyStructuredContent(t *testing.T) {
	plain := &reply.Result{Status: engines.Succeeded, AsJSON: true}
	pictured := &reply.Result{Status: engines.Succeeded, AsJSON: true, Files: []engines.File{{Image: &engines.Image{Type: "image/png"}}}}
	codex := knownHosts["codex-mcp-client"]
	if got := toolResult(pictured, codex); got.StructuredContent != nil || len(got.Content) != 2 {
		t.Errorf("Codex gets %+v", got)
	}
	if toolResult(plain, codex).StructuredContent == nil || toolResult(pictured, host{}).StructuredContent == nil {
		t.Error("structuredContent was left out where it hides nothing")
	}
}
