package touch

import (
	"slices"
	"strings"

	"browser-gateway/config"
	"browser-gateway/engines"
)

// Set names the tools that stand in for touch-browser's.
const Set = "touch-compat"

const charsPerToken = 4 // as touch-browser counted its budget

// arguments are touch-browser's, under its names.
var arguments = engines.Arguments{
	{Name: "sessionId", Kind: engines.String, Max: 200},
	{Name: "tabId", Kind: engines.String, Max: 20, Help: "As t1. It becomes the active tab."},
	{Name: "target", Kind: engines.String, Max: engines.MaxURLLength, Help: "A URL."},
	{Name: "browser", Kind: engines.Boolean, Help: "Use a browser even if the page needs none."},
	{Name: "budget", Kind: engines.Integer, Max: config.MaxChars / charsPerToken, Help: "Tokens of content."},
	{Name: "mainOnly", Kind: engines.Boolean, Zero: true},
	{Name: "allowDomains", Kind: engines.Strings, Max: 200, MaxEach: 300, Help: "Only these sites may be opened."},
	{Name: "sourceRisk", Kind: engines.String, Max: 200, Help: "Has no effect."},
	{Name: "sourceLabel", Kind: engines.String, Max: engines.MaxPhrase, Help: "Has no effect."},
	{Name: "verifierCommand", Kind: engines.String, Max: 100_000, Help: "Always refused."},
	{Name: "targetRef", Kind: engines.String, Max: engines.MaxPhrase, Help: "A ref (e12) from tb_open with browser, or the control's name."},
	{Name: "value", Kind: engines.String, Max: 16 << 10},
	{Name: "sensitive", Kind: engines.Boolean, Help: "Keep the value out of every reply."},
	{Name: "ackRisks", Kind: engines.Strings, Max: 20, MaxEach: 100, Help: "challenge, mfa, auth, high-risk-write. They grant no permission."},
	{Name: "rank", Kind: engines.Integer, Max: 1000, Help: "A result's place, from 1."},
	{Name: "noteLimit", Kind: engines.Integer, Max: 1000, Help: "No effect: every claim is given."},
	{Name: "profile", Kind: engines.String, Enum: []string{
		"research-read-only", "research-restricted", defaultProfile, "interactive-supervised-auth", "interactive-supervised-write",
	}},
}

const (
	readOnly, acts = true, false
	orActivePage   = " In a session, target may be left out."
)

// Tools are described here, and served by call.serve.
var Tools = []*engines.Tool{
	newTool("tb_open", acts, "Open a page. With browser it gives a snapshot, whose refs can be acted on."+orActivePage,
		"target", "browser", "sourceRisk", "sourceLabel", "allowDomains", "sessionId", "tabId", "budget", "verifierCommand", "cursor"),
	newTool("tb_read_view", readOnly, "Read a page as Markdown; with mainOnly false, its navigation too."+orActivePage,
		"target", "browser", "sourceRisk", "sourceLabel", "allowDomains", "sessionId", "tabId", "budget", "mainOnly", "cursor"),
	newTool("tb_extract", readOnly, "Check claims against a whole page, with quotes and citations."+orActivePage,
		"target", "browser", "sourceRisk", "sourceLabel", "allowDomains", "sessionId", "tabId", "claims*", "budget", "mainOnly", "verifierCommand"),
	newTool("tb_policy", readOnly, "Classify a page as allow, review or block, with the signals."+orActivePage,
		"target", "browser", "sourceRisk", "sourceLabel", "allowDomains", "sessionId", "tabId"),
	newTool("tb_search", readOnly, "Search the web. The session keeps the results, to be opened by rank.",
		"sessionId*", "tabId", "query*", "budget"),
	newTool("tb_search_open_result", acts, "Open one result of the session's last search.", "sessionId*", "tabId", "rank*"),
	newTool("tb_search_open_top", readOnly, "Read the first results of the session's last search: 3, or limit.",
		"sessionId*", "tabId", "limit"),
	newTool("tb_session_create", acts, "Start a session, under your own sessionId or a new one.",
		"sessionId", "allowDomains"),
	newTool("tb_session_synthesize", readOnly, "Sum up a session's pages and claims, with citations.",
		"sessionId*", "noteLimit", "cursor"),
	newTool("tb_session_close", acts, "Close a session's tabs and forget its secrets.", "sessionId*"),
	newTool("tb_tab_open", acts, "Open a tab and make it the active one.",
		"sessionId*", "target", "sourceRisk", "sourceLabel", "allowDomains"),
	newTool("tb_tab_list", readOnly, "List a session's tabs.", "sessionId*"),
	newTool("tb_tab_select", acts, "Make a tab the active one.", "sessionId*", "tabId*"),
	newTool("tb_tab_close", acts, "Close a tab.", "sessionId*", "tabId*"),
	newTool("tb_click", acts, "Click a control, and report what that really did.",
		"sessionId*", "tabId", "targetRef*", "ackRisks"),
	newTool("tb_type", acts, "Put text in a field, in place of what it holds.",
		"sessionId*", "tabId", "targetRef*", "ackRisks", "value*", "sensitive"),
	newTool("tb_type_secret", acts, "Fill a field with the secret stored for its targetRef.",
		"sessionId*", "tabId", "targetRef*", "ackRisks"),
	newTool("tb_submit", acts, "Submit a control's form.", "sessionId*", "tabId", "targetRef*", "ackRisks"),
	newTool("tb_refresh", acts, "Load the session's page again.", "sessionId*", "tabId"),
	newTool("tb_checkpoint", readOnly, "Say whether the session's page has a challenge, a sign-in or a risky control.",
		"sessionId*", "tabId"),
	newTool("tb_secret_store", acts, "Keep a value in memory for one field of the open site. No reply shows it.",
		"sessionId*", "targetRef*", "value*"),
	newTool("tb_secret_clear", acts, "Forget one stored secret, or all of the session's.", "sessionId*", "targetRef"),
	newTool("tb_approve", readOnly, "Say whether the user has allowed these risks. It grants no permission: only the environment does.",
		"sessionId*", "ackRisks*"),
	newTool("tb_profile", readOnly, "Give the session's profile, and which permissions are on.", "sessionId*", "tabId"),
	newTool("tb_profile_set", acts, "Set the session's profile. A research profile forbids actions; none grants a permission.",
		"sessionId*", "tabId", "profile*"),
	newTool("tb_cancel", acts, "Cancel the tb_ calls that are running: a session's, or all.", "sessionId"),
	newTool("tb_status", readOnly, "Give the server's version, its permissions, and how many sessions and calls it has.",
		"timeout_ms"),
	newTool("tb_telemetry_summary", readOnly, "Count the tb_ calls since the server started, by tool and status.", "timeout_ms"),
	newTool("tb_telemetry_recent", readOnly, "List the latest tb_ calls, newest first.", "limit"),
}

// required has the arguments that each tool needs.
var required = map[string][]string{}

// newTool takes the names of its arguments, with a * after those that are required.
func newTool(name string, isReadOnly bool, description string, takes ...string) *engines.Tool {
	tool := &engines.Tool{
		Name: name, Title: "touch-browser: " + strings.ReplaceAll(name[len("tb_"):], "_", " "), Description: description,
		Sets: []string{Set}, ReadOnly: isReadOnly, Own: arguments, Foreign: true,
		Unlisted: []string{"session"}, // a front adds it when it repeats a read with a person
	}
	for _, word := range takes {
		argument, needed := strings.CutSuffix(word, "*")
		tool.Listed = append(tool.Listed, argument)
		if needed {
			required[name] = append(required[name], argument)
		}
	}
	if required[name] != nil {
		tool.Description += " Needs " + strings.Join(required[name], ", ") + "."
	}
	return tool
}

// Serves reports whether a tool is one of Tools.
func Serves(name string) bool {
	return slices.ContainsFunc(Tools, func(tool *engines.Tool) bool { return tool.Name == name })
}
