package external

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/browser"
)

// AsSteps rewrites a request to PinchTab as one to a built-in browser engine.
// Like PinchTab's, its tab lasts from call to call: it is the session "pinchtab".
func AsSteps(given engines.Args) (engines.Args, error) {
	c, err := parseCommand(given)
	if err != nil {
		return nil, err
	}
	t := translation{command: c, request: map[string]any{"session": "pinchtab"}}
	t.translate()
	for _, flag := range slices.Sorted(maps.Keys(c.flags)) {
		// What these ask for is done anyway.
		if !among("json wait-nav await-promise snap-diff interactive compact", flag) {
			t.lacks = "--" + flag
		}
	}
	if t.lacks != "" {
		return nil, engines.Errorf(engines.CodeCapabilityUnsupported, "pinchtab is not installed, and the built-in engine has nothing like %s", t.lacks).
			WithHint("do without it, or install PinchTab as `browser-gateway doctor` says")
	}
	args := maps.Clone(given)
	maps.DeleteFunc(args, func(name string, _ json.RawMessage) bool { return among("command url target value args", name) })
	for name, value := range t.request {
		if value != "" && !args.Has(name) {
			args[name], _ = json.Marshal(value) // strings and steps
		}
	}
	return args, nil
}

type translation struct {
	*command
	request map[string]any
	lacks   string
}

// take uses up a flag, so that those left over can be refused.
func (t *translation) take(flag string) string {
	value := t.flags[flag]
	delete(t.flags, flag)
	return value
}

func (t *translation) on(flag string) bool { return t.take(flag) == "true" }

func (t *translation) step(do, target, value string) {
	t.request["steps"] = []browser.Step{{Do: do, Target: t.target(target), Value: value}}
}

// target respells a ref or a selector, which PinchTab takes for CSS unless it is marked.
func (t *translation) target(selector string) string {
	if words, isText := strings.CutPrefix(selector, "text:"); isText {
		return words
	}
	if _, err := strconv.Atoi(strings.TrimPrefix(selector, "e")); selector == "" || err == nil {
		return selector
	}
	if kind, _, _ := strings.Cut(selector, ":"); among("xpath find", kind) || strings.HasPrefix(selector, "/") {
		t.lacks = "XPath or find: targets"
	}
	return "css=" + strings.TrimPrefix(selector, "css:")
}

func (t *translation) view(name string) {
	t.request["view"] = name
	css, isCSS := strings.CutPrefix(t.target(cmp.Or(t.take("selector"), t.operand(0))), "css=")
	if t.request["selector"] = css; css != "" && !isCSS {
		t.lacks = "a view of anything but a CSS selector"
	}
}

func (t *translation) translate() {
	first, second := t.operand(0), t.operand(1)
	_, notNumber := strconv.Atoi(first)
	switch t.name {
	case "nav":
		t.request["url"] = first
	case "snap":
		t.take("full")
		t.view("snapshot")
	case "text":
		t.view(map[bool]string{false: "read", true: "full"}[t.on("full") || t.on("raw")])
	case "html":
		t.view("html")
	case "title", "url": // every reply has both
		t.step("wait", "", "1")
	case "find":
		t.request["view"], t.request["find"] = "snapshot", first
	case "eval":
		t.step("eval", "", first)
	case "wait":
		if notNumber == nil {
			t.step("wait", "", first)
		} else {
			t.step("wait", first, t.take("text"))
		}
	case "press":
		t.step("press", t.operand(len(t.operands)-2), cmp.Or(second, first))
	case "scroll":
		if notNumber == nil || among("up down top bottom", first) {
			t.step("scroll", "", first)
		} else {
			t.step("scroll", first, "")
		}
	case "scrollintoview":
		t.step("scroll", first, "")
	case "dialog":
		t.step("dialog", "", cmp.Or(second, first))
	case "dblclick":
		t.step("double_click", first, "")
	case "capture":
		t.request["view"] = "snapshot"
		fallthrough
	case "screenshot":
		t.step("screenshot", t.take("selector"), map[bool]string{true: "full"}[t.on("beyond-viewport")])
	case "count", "focus":
		t.lacks = t.name
	default:
		t.step(t.name, first, second)
	}
	if t.on("snap") {
		t.request["view"] = "snapshot"
	} else if t.on("text") {
		t.request["view"] = "read"
	}
}
