package session

import (
	"browser-gateway/engines"
)

// Spec describes the engine.
var Spec = engines.Spec{
	Name: "session", Intent: "session", Session: engines.SessionOwned,
	Tool: &engines.Tool{
		Name: "browser_session", Title: "Sessions", Sets: []string{"default"},
		Description: "command: list, status, close, delete, policy, export (its steps as a task file, with checks), synthesize (claims with citations), replay (re-check stored pages; args live: what changed).",
		Listed:      []string{"command", "session", "args"},
		Unlisted:    []string{"url"},
		OneOf:       []string{"command", "cursor"},
	},
}
