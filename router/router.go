// Package router decides which engine a request goes to, from which arguments
// it has. It does no I/O.
package router

import (
	"slices"
	"strings"

	"browser-gateway/engines"
)

// Route is a decision and its reason, as the result shows them.
type Route struct {
	Intent string `json:"intent"`
	Engine string `json:"engine"`
	Reason string `json:"reason"`
}

// PluginIntent is the intent of every call to a plugin.
const PluginIntent = "plugin"

// Request is what the rules look at.
type Request struct {
	engines.Args

	// SessionOwners are the engines that keep something under the request's session:
	// a tab, a conversation, or a read that stopped at a wall.
	SessionOwners []string

	// Specs are the engines that there are. One needs no rule to be reached by its name, its intent, or an argument that Routes.
	Specs []engines.Spec
}

type rule struct {
	fits func(Request) bool
	Route
}

// lastPage is the route of a session that has no tab, with nothing else to read.
var lastPage = Route{"read", "session", "the session's last page"}

// rules is in order: the first that fits decides. The first engine of an intent is its default.
var rules = []rule{
	{escalates, Route{"search", "search", "a search with a provider"}},
	{has("provider", "prompt"), Route{"web_ai", "webai", "a provider or a prompt"}},
	{resumesConversation, Route{"web_ai", "webai", "a conversation"}},
	{has("expect", "goal"), Route{"task", "task", "a task with checks"}},
	{namesAdapter, Route{"data_extraction", "adapter", "an adapter"}},
	{has("command"), Route{"session", "session", "a command"}},
	{is("view", "map"), Route{"search", "site", "a map of a site"}},
	{resumesRead, Route{"read", "fetch", "a read that waited for a person"}},
	{inSession("cdp"), Route{"dom_interaction", "cdp", "an open session"}},
	{inSession("playwright"), Route{"dom_interaction", "playwright", "an open session"}},
	{is("browser", "firefox", "webkit"), Route{"dom_interaction", "playwright", "a browser of Playwright's"}},
	{has("steps"), Route{"dom_interaction", "cdp", "steps"}},
	{is("view", "snapshot"), Route{"dom_interaction", "cdp", "a snapshot"}},
	{has("answer"), Route{"read", "audit", "an answer with sources"}},
	{searchesSite, Route{"search", "site", "a deep search from a URL"}},
	{has("url"), Route{"read", "fetch", "a URL and no steps"}},
	{namesPages, Route{"read", "fetch", "URLs and no query"}},
	{has("site"), Route{"data_extraction", "bb", "an adapter of bb-browser's"}},
	{has("query"), Route{"search", "search", "a query"}},
	{has("session"), lastPage},
	{has("claims"), Route{"search", "search", "claims and no page"}},
}

func (r Request) ownedBy(engine string) bool { return slices.Contains(r.SessionOwners, engine) }

func escalates(r Request) bool {
	return r.Has("provider") && has("query", "claims")(r) && !has("prompt", "command")(r) && !r.ownedBy("webai")
}

func resumesConversation(r Request) bool {
	return r.ownedBy("webai") && !has("url", "urls", "steps", "adapter", "answer")(r)
}

func resumesRead(r Request) bool {
	return r.ownedBy("fetch") && !r.Has("steps") && !r.Has("answer") && r.Text("view") != "snapshot"
}

// namesAdapter leaves a request with steps to the browser, which refuses the adapter by name.
func namesAdapter(r Request) bool {
	return r.Has("adapter") && !r.Has("steps") && r.Text("view") != "snapshot"
}

func searchesSite(r Request) bool { return r.Has("url") && r.Has("deep") && !r.Unset("deep") }

func namesPages(r Request) bool { return r.Has("urls") && !r.Has("query") }

func has(names ...string) func(Request) bool {
	return func(r Request) bool { return slices.ContainsFunc(names, r.Has) }
}

func is(name string, values ...string) func(Request) bool {
	return func(r Request) bool { return slices.Contains(values, r.Text(name)) }
}

// inSession leaves out an audit, for which a session is only where the verdicts are recorded.
func inSession(engine string) func(Request) bool {
	return func(r Request) bool { return r.ownedBy(engine) && !r.Has("answer") }
}

// resolve finds the engine behind a driver's name: a script and a task have their own.
func (r Request) resolve(engine string) string {
	switch {
	case engine == "playwright" && r.Has("script_content"):
		return "script"
	case (engine == "playwright" || engine == "cdp") && (r.Has("expect") || r.Has("goal")):
		return "task"
	}
	return engine
}

// Decide routes a request. A cursor continues an earlier call, and is not routed.
func Decide(request Request) (Route, error) {
	intent, engine := request.Text("intent"), request.resolve(request.Text("engine"))
	for _, spec := range request.Specs {
		if intent == "dom_interaction" && engine == "" && spec.Intent == intent && request.ownedBy(spec.Name) {
			engine = spec.Name
		}
	}
	if intent != "" || engine != "" {
		return asTold(intent, engine, request.Specs)
	}
	for _, spec := range request.Specs {
		for _, argument := range spec.Args {
			if argument.Routes != "" && request.Has(argument.Name) {
				return Route{spec.Intent, spec.Name, argument.Routes}, nil
			}
		}
	}
	for _, rule := range rules {
		if rule.fits(request) {
			return rule.Route, nil
		}
	}
	return Route{}, engines.Invalid("the request names no page").WithHint(`give a query, or a url as in {"url": "https://example.com"}`)
}

func asTold(intent, engine string, specs []engines.Spec) (Route, error) {
	known := slices.Clone(rules)
	for _, spec := range specs {
		known = append(known, rule{Route: Route{Intent: spec.Intent, Engine: spec.Name}})
	}
	var intents, names []string
	for _, rule := range known {
		if (intent == "" || intent == rule.Intent) && (engine == "" || engine == rule.Engine) {
			return Route{rule.Intent, rule.Engine, "as told"}, nil
		}
		intents, names = append(intents, rule.Intent), append(names, rule.Engine)
	}
	switch {
	case engine != "" && !slices.Contains(names, engine):
		return Route{}, unknown("engine", engine, names)
	case !slices.Contains(intents, intent):
		return Route{}, unknown("intent", intent, intents)
	}
	return Route{}, engines.Invalid("the engine %s does not serve the intent %s", engine, intent).WithHint("give only one of the two")
}

func unknown(what, word string, known []string) error {
	slices.Sort(known)
	return engines.Invalid("there is no %s %.60q%s", what, word, engines.DidYouMean(word, known)).
		WithHint("leave %s out, or use one of %s", what, strings.Join(slices.Compact(known), ", "))
}

// Fixed routes a request that came through a tool with only one engine.
func Fixed(request Request, engine string) (Route, error) {
	if engine = request.resolve(engine); engine == "search" && request.Has("url") && !request.Has("deep") {
		engine = "site"
	}
	if route, err := Decide(request); err == nil && (route.Engine == engine || route == lastPage && engine == "fetch" ||
		route.Engine == "site" && (engine == "fetch" || engine == "search")) {
		return route, nil
	}
	return asTold("", engine, request.Specs)
}
