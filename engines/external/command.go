package external

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/gates"
)

// grammar is what one of PinchTab's commands may be given. A flag that ends in "=" takes a value.
type grammar struct {
	least, most int // operands
	flags       string
}

// grammars leaves out every flag that names a file, a server, an identity, a browser or
// markup to render, and those that click what cannot be looked at first.
func grammars() map[string]grammar {
	const (
		after   = "json snap snap-diff text"
		picture = "selector= quality= scale= format= beyond-viewport"
	)
	history, element, pointer := grammar{0, 0, after}, grammar{1, 1, "json"}, grammar{1, 1, "json css= humanize"}
	return map[string]grammar{
		"nav":  {1, 1, "json new-tab block-images block-ads snap snap-diff"},
		"back": history, "forward": history, "reload": history,
		"wait": {0, 1, "json text= not-text= url= load= state= timeout= fn="},
		"eval": {1, 1, "json await-promise"}, "dialog": {1, 2, "json"},

		"snap":  {0, 1, "interactive compact full text diff selector= max-tokens= depth="},
		"text":  {0, 1, "json full raw selector="},
		"html":  {0, 1, "json selector= max-chars="},
		"title": {0, 0, "json"}, "url": {0, 0, "json"},
		"find":  {1, 1, "json threshold= explain ref-only"},
		"count": element,

		"click":    {1, 1, after + " css= humanize wait-nav mode= dialog-action="},
		"dblclick": pointer, "hover": pointer,
		"check": element, "uncheck": element,
		"focus": {1, 1, "json css="}, "scrollintoview": {1, 1, "json css="},
		"fill": {1, 2, after}, "type": {2, 2, "json humanize"}, "select": {2, 2, after},
		"press":  {1, 2, after},
		"scroll": {1, 1, "json snap snap-diff"},

		"screenshot": {0, 0, picture + " annotate"},
		"capture":    {0, 0, picture + " json filter= depth= wait="},
		"pdf":        {0, 0, "landscape scale= paper-width= paper-height= margin-top= margin-bottom= margin-left= margin-right= page-ranges= prefer-css-page-size"},
	}
}

// command is a request to PinchTab, taken apart so that nothing in it is passed on unread.
type command struct {
	name     string
	operands []string
	flags    map[string]string // by long name; a switch has "true" or "false"
}

func parseCommand(given engines.Args) (*command, error) {
	var args struct {
		Command string           `json:"command"`
		URL     string           `json:"url"`
		Target  string           `json:"target"`
		Value   string           `json:"value"`
		Args    engines.Operands `json:"args"`
	}
	if err := given.Decode(&args); err != nil {
		return nil, err
	}
	if args.Command == "" && args.URL != "" {
		args.Command = "nav"
	}
	g, known := grammars()[args.Command]
	switch {
	case !known:
		return nil, unknownCommand("pinchtab", args.Command, slices.Sorted(maps.Keys(grammars())))
	case args.URL != "" && args.Command != "nav":
		return nil, engines.Invalid("%s takes no url", args.Command).WithHint("open the page with the command nav first")
	case len(args.Args.Object) > 0:
		return nil, engines.Invalid("pinchtab takes args as a list").WithHint(`write them as ["--selector", "main"]`)
	}
	c := &command{name: args.Command, flags: map[string]string{}}
	c.operands = slices.DeleteFunc([]string{args.URL, args.Target, args.Value}, func(s string) bool { return s == "" })
	if err := c.read(args.Args.List, g.flags+" tab="); err != nil {
		return nil, err
	}
	if css, has := c.flags["css"]; has { // one way to name the element, so that the one looked at is the one used
		c.operands = slices.Insert(c.operands, 0, "css:"+css)
		delete(c.flags, "css")
	}
	if len(c.operands) < g.least || len(c.operands) > g.most {
		return nil, engines.Invalid("%s takes from %d to %d of url, target, value and plain args, not %d", c.name, g.least, g.most, len(c.operands)).
			WithHint("nav takes a url; an action takes a target, and fill, type and select a value too")
	}
	switch {
	case c.name == "fill" && len(c.operands) == 1:
		c.operands = append(c.operands, "") // which clears the field
	case c.name == "dialog" && !among("accept dismiss", c.operands[0]):
		return nil, engines.Invalid("dialog takes accept or dismiss").WithHint("a prompt's text may follow accept")
	case c.name == "nav":
		u, err := engines.ParseURL(c.operands[0])
		if err != nil {
			return nil, err
		}
		c.operands[0] = u.String() // the very one that the guard sees
	}
	return c, nil
}

// read sorts args into allowed flags and operands.
func (c *command) read(args []string, allowed string) error {
	short := map[string]string{"-s": "selector", "-i": "interactive", "-c": "compact", "-d": "diff", "-q": "quality"}
	for i := 0; i < len(args); i++ {
		if _, err := strconv.Atoi(args[i]); err == nil || !strings.HasPrefix(args[i], "-") {
			c.operands = append(c.operands, args[i])
			continue
		}
		spelled, value, hasValue := strings.Cut(args[i], "=")
		name, isLong := strings.CutPrefix(spelled, "--")
		if !isLong {
			name = short[spelled]
		}
		switch takesValue := among(allowed, name+"="); {
		case takesValue && hasValue:
		case takesValue && i+1 < len(args):
			i++
			value = args[i]
		case takesValue:
			return engines.Invalid("the flag %s needs a value", spelled).WithHint("put it next in args")
		case among(allowed, name) && !hasValue:
			value = "true"
		case !among(allowed, name) || !among("true false", value):
			return engines.Invalid("%s may not be given %.60q", c.name, args[i]).
				WithHint("its flags are --%s. Files land in BROWSER_GATEWAY_OUTPUT_DIR, and PINCHTAB_SERVER chooses the server", strings.Join(strings.Fields(allowed), ", --"))
		}
		c.flags[name] = value
	}
	return nil
}

func (c *command) needs() []gates.Capability {
	if _, hasScript := c.flags["fn"]; hasScript || c.name == "eval" {
		return []gates.Capability{gates.CustomScript}
	}
	if u, err := engines.ParseURL(c.operand(0)); err == nil && c.name == "nav" {
		return engines.NeedsOf(u)
	}
	return nil
}

func (c *command) operand(i int) string {
	if i < 0 || i >= len(c.operands) {
		return ""
	}
	return c.operands[i]
}

// beside is another command for the same tab.
func (c *command) beside(name string) *command {
	other := &command{name: name, flags: map[string]string{}}
	if tab, has := c.flags["tab"]; has {
		other.flags["tab"] = tab
	}
	return other
}

// viewAfter is the command for the view that a flag asks for, where PinchTab would leave that out for --json.
func (c *command) viewAfter() *command {
	snap := c.beside("snap")
	switch {
	case c.flags["json"] != "true":
		return nil
	case c.flags["snap-diff"] == "true":
		snap.flags["diff"] = "true"
		return snap
	case c.flags["snap"] == "true":
		return snap
	case c.flags["text"] == "true" && c.name != "wait":
		return c.beside("text")
	}
	return nil
}

// argv spells the command so that no value can be read as a flag.
func (c *command) argv(more ...string) []string {
	flags := more
	for _, name := range slices.Sorted(maps.Keys(c.flags)) {
		if value := c.flags[name]; value == "true" && among(grammars()[c.name].flags, name) {
			flags = append(flags, "--"+name)
		} else {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	if slices.ContainsFunc(c.operands, func(operand string) bool { return strings.HasPrefix(operand, "-") }) {
		return slices.Concat([]string{c.name}, flags, []string{"--"}, c.operands)
	}
	return slices.Concat([]string{c.name}, c.operands, flags)
}
