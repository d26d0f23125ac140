package search

import (
	"browser-gateway/engines"
)

// Spec describes the engine.
var Spec = engines.Spec{
	Name: "search", Intent: "search", Session: engines.SessionRecorded,
	Args: engines.Arguments{
		{Name: "deep", Kind: engines.Boolean, Zero: true, Help: "Read the results too; with url, search that site."},
		{Name: "since", Kind: engines.String, Max: 40, Flat: true, Help: "2026-03-01, or 7d."},
		{Name: "until", Kind: engines.String, Max: 40, Flat: true},
		{Name: "language", Kind: engines.String, Max: 40, Flat: true, Help: "As de."},
		{
			Name: "candidates", Kind: engines.Objects, Max: 200, Flat: true, Help: "Results from elsewhere, in place of a search.",
			Fields: engines.Arguments{{Name: "url", Kind: engines.String, Max: engines.MaxURLLength}, {Name: "title", Kind: engines.String, Max: 1 << 20}, {Name: "snippet", Kind: engines.String, Max: 1 << 20}},
		},
	},
	Tool: &engines.Tool{
		Name: "browser_search", Title: "Search the web", Sets: []string{"default"}, ReadOnly: true,
		Description: "Search the web, with no key. deep or claims reads the top pages too, and gives cited passages, verdicts " +
			"and a list of what is still unanswered. urls are candidates, in place of a search.",
		Listed:   []string{"query", "url", "deep", "claims", "urls", "since", "until", "language", "provider", "limit", "cursor"},
		Unlisted: []string{"candidates", "browser", "session", "model"},
	},
	Codes: engines.CodeTable{
		{Code: CodeUnrelatedResults, Status: engines.Failed, Exit: 1, Meaning: "A search provider gave results for another query, and no other provider answered."},
	},
}

// CodeUnrelatedResults is the engine's own code.
const CodeUnrelatedResults engines.Code = "unrelated_results"
