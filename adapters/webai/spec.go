package webai

import (
	"browser-gateway/engines"
	"browser-gateway/gates"
)

// Spec describes the engine.
var Spec = engines.Spec{
	Name: "webai", Intent: "web_ai", Session: engines.SessionOwned,
	Args: engines.Arguments{
		{
			Name: "provider", Kind: engines.String, Max: 100, Gate: gates.SessionAuth,
			Help: "chatgpt, gemini or grok. In a search, it gets what is unanswered.",
		},
		{Name: "prompt", Kind: engines.String, Max: MaxPrompt, Gate: gates.SessionAuth, Help: "For the provider."},
		{Name: "model", Kind: engines.String, Max: 100, Gate: gates.SessionAuth},
		{
			Name: "features", Kind: engines.Strings, Max: 10, MaxEach: 100, Gate: gates.SessionAuth,
			Help: "code, image, deep_research; inline or upload for files.",
		},
		{Name: "files", Kind: engines.Strings, Max: 200, MaxEach: 4096, Gate: gates.SessionAuth, Help: "Context from FILES_DIR."},
		{Name: "audit", Kind: engines.Boolean, Gate: gates.SessionAuth, Help: "Check the answer against its sources."},
	},
	Tool: &engines.Tool{
		Name: "browser_webai", Title: "Ask ChatGPT, Gemini or Grok", WhenUsable: true, Gate: gates.SessionAuth,
		Description: "Ask an AI site through the user's signed-in browser. A long answer is pending: call again with only the session. " +
			"A prompt with a session is a follow-up. command: query (default), send, poll, stop, status, sessions, forget, capabilities, context (a dry run of files), doctor.",
		Listed:   []string{"provider", "prompt", "model", "features", "files", "audit", "session", "command", "cursor", "timeout_ms"},
		Unlisted: []string{"profile"},
	},
	Codes: engines.CodeTable{
		{Code: CodeNotCommitted, Status: engines.Failed, Exit: 1, Meaning: "A Web-AI site did not show that it took the prompt. The message says whether it may have."},
		{Code: CodeNotSelected, Status: engines.Failed, Exit: 1, Meaning: "A Web-AI model or feature could not be selected, so nothing was sent."},
	},
}

// The engine's own codes.
const (
	CodeNotCommitted engines.Code = "not_committed"
	CodeNotSelected  engines.Code = "not_selected"
)
