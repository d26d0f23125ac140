package browser

import (
	"browser-gateway/engines"
	"browser-gateway/engines/browser/step"
)

// CDPSpec describes the engine that drives Chromium through its own protocol.
var CDPSpec = engines.Spec{
	Name: "cdp", Intent: "dom_interaction", Session: engines.SessionOwned,
	Args: engines.Arguments{describedSteps()},
	Tool: &engines.Tool{
		Name: "browser_cdp", Title: "Drive a page", Sets: []string{"default"},
		Description: "Open a page in Chromium and act on it. A url alone gives a snapshot with refs; put all the steps that you can foresee in one call. " +
			"Each step reports its real effect, the content is what changed, and a last action that did nothing gives the status empty.",
		Listed:   []string{"url", "steps", "session", "view", "find", "selector", "claims", "max_chars", "cursor", "timeout_ms"},
		Unlisted: []string{"profile", "browser", "query"},
	},
}

// PlaywrightSpec describes the engine that drives a browser through Playwright.
var PlaywrightSpec = engines.Spec{
	Name: "playwright", Intent: "dom_interaction", Session: engines.SessionOwned,
	Tool: &engines.Tool{
		Name: "browser_playwright", Title: "Drive Firefox or WebKit", Sets: []string{"default", "gateway-compat"},
		Description: "As browser_cdp, through Playwright: slower, but browser may be firefox or webkit.",
		Listed:      []string{"url", "steps", "session", "browser", "script_content"},
		Unlisted:    []string{"profile", "selector", "query"},
		Own:         engines.Arguments{engines.DrivenBrowser, BriefSteps},
	},
}

// BriefSteps is for a tool that is listed beside the one that says what a step takes.
var BriefSteps = StepsArgument("steps", "As for the tool browser: objects or sentences.", false)

// describedSteps says what a step's fields take.
func describedSteps() engines.Argument {
	steps := StepsArgument("steps", "Run in order, until one fails. Each may be a sentence: fill Email with a@b.c", false)
	steps.Fields[1].Help = `A ref (e12), a name or label, button "Save", css=…, point=X,Y, or see=drawn label.`
	steps.Fields[2].Help = "Text or number ({{secret:NAME}} for a secret), options, key, keys that a click holds, URL, files, or words to wait for or select. " +
		"network: a filter, or r12 for that request in full. inspect: CSS properties. emulate: a size, device, dark, offline, slow or online. " +
		"mock (target is a URL pattern): STATUS [BODY], abort, delay MS or off."
	return steps
}

// StepsArgument describes a list of steps. A brief one leaves it to the argument steps to list the verbs.
func StepsArgument(name, help string, brief bool) engines.Argument {
	return engines.Argument{
		Name: name, Kind: engines.Objects, Max: engines.MaxSteps, Help: help, Brief: brief, Untraced: true,
		Fields: engines.Arguments{
			{Name: "do", Kind: engines.String, Enum: step.Verbs()},
			{Name: "target", Kind: engines.String, Max: 100_000},
			{Name: "value", Kind: engines.String, Max: 1 << 20},
		},
		Sentence: func(sentence string) (any, error) { return step.Parse(sentence) },
	}
}
