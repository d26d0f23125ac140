package external

import (
	"browser-gateway/engines"
	"browser-gateway/gates"
)

// PinchTabSpec describes the engine of PinchTab.
var PinchTabSpec = engines.Spec{
	Name: "pinchtab", Intent: "dom_interaction",
	Args: engines.Arguments{
		{Name: "target", Kind: engines.String, Max: 100_000, Flat: true, Help: "For PinchTab: a ref (e5) or a CSS selector."},
		{
			Name: "value", Kind: engines.String, Max: 100_000, Flat: true, Untraced: true,
			Help: "For PinchTab: the text, option, key or expression.",
		},
	},
	Tool: &engines.Tool{
		Name: "browser_pinchtab", Title: "PinchTab", Sets: []string{"gateway-compat"}, WhenUsable: true,
		Description: "Run a PinchTab command in its own browser. command: nav (url), back, forward, reload, wait, snap, text, html, title, url, find, count, " +
			"click, dblclick, fill, type, press, hover, scroll, scrollintoview, select, check, uncheck, focus, screenshot, pdf, capture, eval, dialog. args holds its flags.",
		Listed: []string{"command", "url", "target", "value", "args", "max_chars", "cursor"}, OneOf: []string{"command", "cursor"},
	},
	Fallback: &engines.Fallback{Engine: "cdp", Translate: AsSteps},
}

// BBSpec describes the engine of bb-browser.
var BBSpec = engines.Spec{
	Name: "bb", Intent: "data_extraction", Session: engines.SessionRecorded,
	Args: engines.Arguments{
		{Name: "site", Kind: engines.String, Max: 200, Flat: true, Help: "For bb-browser: the adapter, as platform/command."},
		{
			Name: "options", Kind: engines.ListOrObject, Max: 200, MaxEach: 100_000, Flat: true,
			Help: "For bb-browser: the adapter's arguments by name.",
		},
	},
	Tool: &engines.Tool{
		Name: "browser_bb", Title: "bb-browser", Sets: []string{"gateway-compat"}, WhenUsable: true,
		Description: "Get structured data through a bb-browser site adapter, run in the user's own Chrome.",
		Listed:      []string{"site", "args", "options", "limit", "max_chars", "cursor"}, OneOf: []string{"site", "cursor"},
	},
	Fallback: &engines.Fallback{Engine: "adapter", Translate: AsAdapter},
}

// ReachSpec describes the engine of Agent Reach.
var ReachSpec = engines.Spec{
	Name: "reach", Intent: "session_auth",
	Tool: &engines.Tool{
		Name: "browser_reach", Title: "Agent Reach", Sets: []string{"gateway-compat"}, WhenUsable: true, Gate: gates.SessionAuth,
		Description: "Agent Reach's diagnostics. command: doctor, version, check-update. It signs in to nothing.", ReadOnly: true, MaxChars: 5000,
		Listed: []string{"command", "max_chars", "cursor"}, OneOf: []string{"command", "cursor"},
		Unlisted: []string{"url"}, // older callers send an empty one
	},
}
