package tools

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"browser-gateway/engines"
)

const maxRequestBytes = 4 << 20

// Split reads the arguments' names and leaves their values raw.
func Split(raw json.RawMessage) (engines.Args, error) {
	if len(raw) > maxRequestBytes {
		return nil, engines.Invalid("the arguments have %d bytes, and the limit is %d", len(raw), maxRequestBytes).
			WithHint("split the work over several calls")
	}
	var given engines.Args
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return nil, engines.Invalid("the arguments are not a JSON object").WithHint(`write them as {"url": "https://example.com"}`)
	}
	return given, nil
}

// Decode coerces each argument to its declared type, and drops those that are unset.
func (c *Catalog) Decode(tool *engines.Tool, given engines.Args) (engines.Args, error) {
	args := engines.Args{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		declared, err := c.accept(tool, name)
		var value any
		if err == nil {
			value, err = argument(declared).coerce(given[name])
		}
		if err != nil {
			return nil, engines.In(name, 0, err)
		}
		if value != nil {
			args.Set(name, value)
		}
	}
	if tool.OneOf != nil && !slices.ContainsFunc(tool.OneOf, args.Has) {
		return nil, engines.Invalid("%s needs %s", tool.Name, tool.OneOf[0]).WithHint("add %s and call again", tool.OneOf[0])
	}
	return args, nil
}

// OfEveryTool names the arguments that any tool takes.
func OfEveryTool() (names []string) {
	for _, common := range engines.CommonArguments {
		if common.Scope == engines.ForPipeline {
			names = append(names, common.Name)
		}
	}
	return names
}

func (c *Catalog) accept(tool *engines.Tool, name string) (engines.Argument, error) {
	declared, known := c.lookup(tool, name)
	takes := slices.Contains(tool.Listed, name) || slices.Contains(tool.Unlisted, name)
	switch {
	case known && (takes || tool.Listed == nil || declared.Scope == engines.ForPipeline):
		return declared, nil
	case known && !tool.Foreign:
		return declared, engines.Invalid("%s does not support %q", tool.Name, name).WithHint("leave it out, or call the tool browser")
	}
	listed := c.Schema(tool).Names()
	suggestion := engines.DidYouMean(name, slices.Concat(listed, tool.Unlisted, OfEveryTool()))
	return declared, engines.Invalid("unknown argument %.60q%s", name, suggestion).
		WithHint("%s takes %s", tool.Name, strings.Join(listed, ", "))
}
