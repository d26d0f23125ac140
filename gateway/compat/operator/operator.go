// Package operator is Build-Browser-Gateway's one tool, as a front over the flat tools.
package operator

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/gateway"
	"browser-gateway/gateway/reply"
	"browser-gateway/router"
)

// way is where an intent goes: the object that holds its arguments, and the tool that decodes them.
type way struct {
	intent, config, tool string
	fields               []string
}

var ways = []way{
	{"dom_interaction", "pinchtab_config", "browser_pinchtab", []string{"command", "url", "target", "value", "args", "max_chars"}},
	{"data_extraction", "bb_config", "browser_bb", []string{"site", "args", "options", "limit", "max_chars"}},
	{"session_auth", "reach_config", "browser_reach", []string{"command", "max_chars"}},
	{"custom_script", "playwright_config", "browser_playwright", []string{"script_content", "max_chars"}},
}

// Arguments are the operator's own. The door knows them too, and takes them when they are unset.
var Arguments = describeArguments()

// Tool describes the operator.
var Tool = &engines.Tool{
	Name: "unified_browser_operator", Title: "Browser operator", Sets: []string{"gateway-compat"},
	Description: "Give browser_intent and its config: dom_interaction with pinchtab_config (commands as browser_pinchtab), data_extraction with bb_config, " +
		"session_auth with reach_config, custom_script with playwright_config.",
	Listed: append(Arguments.Names(), "cursor"), OneOf: []string{"browser_intent", "cursor"},
}

func describeArguments() engines.Arguments {
	all := engines.Arguments{{Name: "browser_intent", Kind: engines.String, Flat: true}}
	for _, w := range ways {
		config := engines.Argument{Name: w.config, Kind: engines.Object, Flat: true, Help: "The arguments of " + w.tool + "."}
		for _, name := range w.fields {
			field := engines.Argument{Name: name, Kind: engines.String}
			switch name {
			case "args", "options":
				field.Kind = engines.ListOrObject
			case "limit", "max_chars":
				field.Kind = engines.Integer
			}
			config.Fields = append(config.Fields, field)
		}
		all[0].Enum = append(all[0].Enum, w.intent)
		all = append(all, config)
	}
	return all
}

// Call turns a call of the operator into one of the flat tool for its intent.
func Call(ctx context.Context, g *gateway.Gateway, call gateway.Call) *reply.Result {
	args, err := g.Catalog.Decode(Tool, call.Args)
	if err == nil && !args.Has("cursor") {
		call.Tool, call.Args, err = unwrap(args)
	}
	if err != nil {
		return g.Refuse(router.Route{}, err)
	}
	call.Fallback = true
	return g.Call(ctx, call)
}

func unwrap(outer engines.Args) (tool string, given engines.Args, err error) {
	intent := outer.Text("browser_intent")
	w := ways[slices.IndexFunc(ways, func(w way) bool { return w.intent == intent })]
	if json.Unmarshal(outer[w.config], &given) != nil {
		return "", nil, engines.Invalid("the intent %s needs %s", intent, w.config).WithHint("add it, with the arguments of %s", w.tool)
	}
	for _, name := range slices.Sorted(maps.Keys(outer)) {
		switch {
		case name == w.config || name == "browser_intent":
		case strings.HasSuffix(name, "_config"):
			return "", nil, engines.Invalid("the intent %s does not support %s", intent, name).WithHint("give only %s", w.config)
		case !given.Has(name):
			given[name] = outer[name]
		}
	}
	return w.tool, given, nil
}

// WithOptionsAsObject describes options as that server did. A list and an object are both taken, but a schema can name only one.
func WithOptionsAsObject(arguments engines.Arguments) engines.Arguments {
	arguments = slices.Clone(arguments)
	for i := range arguments {
		if arguments[i].Fields = WithOptionsAsObject(arguments[i].Fields); arguments[i].Name == "options" {
			arguments[i].Kind = engines.Object
		}
	}
	return arguments
}
