package touch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/step"
	"browser-gateway/gateway"
	"browser-gateway/gateway/reply"
	"browser-gateway/gateway/tools"
	"browser-gateway/router"
)

// call is one call of a tb_ tool. Whatever reaches a page goes through the door.
type call struct {
	SessionID    string   `json:"sessionId"`
	TabID        string   `json:"tabId"`
	Target       string   `json:"target"`
	Browser      bool     `json:"browser"`
	Budget       int      `json:"budget"`
	MainOnly     *bool    `json:"mainOnly"`
	AllowDomains []string `json:"allowDomains"`
	TargetRef    string   `json:"targetRef"`
	Value        string   `json:"value"`
	Sensitive    bool     `json:"sensitive"`
	AckRisks     []string `json:"ackRisks"`
	Profile      string   `json:"profile"`
	Query        string   `json:"query"`
	Rank         int      `json:"rank"`
	Limit        int      `json:"limit"`

	Cursor    string `json:"cursor"`
	TimeoutMS int    `json:"timeout_ms"`

	front   *Front
	g       *gateway.Gateway
	outer   gateway.Call
	tool    *engines.Tool
	args    engines.Args
	domains config.Domains // this call's allowDomains
	session session        // as it was when the call began

	openedTabs []string // for each page of the result, if they have tabs
	closedTabs int
}

type doorArgs map[string]any

// Call serves one call of a tb_ tool.
func (f *Front) Call(ctx context.Context, outer gateway.Call) *reply.Result {
	c := &call{front: f, g: f.gateway, outer: outer}
	if err := c.decode(); err != nil {
		return c.g.Refuse(router.Route{}, err)
	}
	// One deadline and one turn cover a tool that goes through the door twice.
	ctx, stop := context.WithTimeout(ctx, c.g.Timeout(c.TimeoutMS, engines.Job{}))
	defer stop()
	if outer.Turn == nil {
		c.outer.Turn = c.g.Reserve(c.SessionID)
		defer c.outer.Turn.Release()
	}
	finish := f.begin(c, stop)
	status := engines.Failed
	defer func() { finish(status) }()
	result, err := c.serveInTurn(ctx)
	if err != nil {
		result = c.g.Refuse(router.Route{}, err)
	}
	c.warnOfUnhonoured(result)
	result.SessionID, status = c.g.Redactor.Redact(c.SessionID), result.Status
	c.addTheirFields(result)
	return result
}

func (c *call) decode() (err error) {
	if c.tool, err = c.g.Catalog.Tool(c.outer.Tool); err != nil {
		return err
	}
	if c.args, err = c.g.Catalog.Decode(c.tool, c.outer.Args); err != nil {
		return err
	}
	return c.args.Peek(c)
}

func (c *call) serveInTurn(ctx context.Context) (*reply.Result, error) {
	if c.tool.Name != "tb_cancel" && c.tool.Name != "tb_session_close" { // these stop the calls ahead of them
		if err := c.outer.Turn.Wait(ctx); err != nil {
			return nil, err
		}
	}
	if err := c.prepare(); err != nil {
		return nil, err
	}
	return c.serve(ctx)
}

func (c *call) prepare() (err error) {
	if c.args.Has("verifierCommand") {
		return engines.Errorf(engines.CodeCapabilityUnsupported, "verifierCommand was not run, and grants no permission: no argument may start a program").
			WithHint("leave it out; the user can set %sVERIFIER_COMMAND in the gateway's environment", config.Prefix)
	}
	for _, name := range required[c.tool.Name] {
		if !c.args.Has(name) && c.Cursor == "" {
			return engines.Invalid("%s needs %s", c.tool.Name, name).WithHint("add %s and call again", name)
		}
	}
	if c.domains, err = config.ParseDomains(c.AllowDomains); err != nil {
		return engines.Invalid("allowDomains: %v", err).WithHint("correct allowDomains and call again")
	}
	switch {
	case c.SessionID == "" && c.TabID != "":
		return engines.Invalid("tabId needs a sessionId").WithHint("add it, or leave tabId out")
	case c.SessionID == "" || c.tool.Name == "tb_session_create":
		return nil
	}
	return c.front.with(c.SessionID, func(s *session) error {
		c.session = *s
		// The first tab has its id from the start, and gets a browser only once something needs one.
		if c.TabID == firstTab && !s.hadTab && !c.hasTab() && (s.url == "" || c.tool.ReadOnly || c.tool.Name == "tb_open") && c.tool.Name != "tb_tab_close" {
			c.TabID = ""
		}
		return nil
	})
}

func (c *call) serve(ctx context.Context) (*reply.Result, error) {
	if answer := c.answerer(); answer != nil {
		return c.answerAlone(answer)
	}
	if c.Cursor != "" {
		return c.through(ctx, "browser", doorArgs{})
	}
	switch c.tool.Name {
	case "tb_open":
		return c.open(ctx)
	case "tb_read_view":
		return c.read(ctx)
	case "tb_search":
		return c.search(ctx)
	case "tb_search_open_result":
		return c.openResult(ctx)
	case "tb_search_open_top":
		return c.openTop(ctx)
	case "tb_extract":
		return c.onPage(ctx, "browser_verify", doorArgs{})
	case "tb_policy", "tb_checkpoint":
		return c.onPage(ctx, "browser", doorArgs{"command": "policy"})
	case "tb_session_synthesize":
		return c.synthesize(ctx)
	case "tb_session_close":
		return c.closeSession(ctx)
	case "tb_tab_open":
		return c.openTab(ctx)
	case "tb_tab_list":
		return c.listTabs(ctx)
	case "tb_tab_select":
		if c.TabID == "" { // the first, which has no page yet
			return c.answerAlone(func() ([]any, error) { return item("tabId", firstTab), nil })
		}
		return c.steps(ctx)
	case "tb_tab_close":
		id := c.TabID
		c.TabID = ""
		return c.steps(ctx, tabStep("close", id))
	case "tb_refresh":
		return c.refresh(ctx)
	case "tb_click":
		return c.act(ctx, "click")
	case "tb_submit":
		return c.act(ctx, "submit")
	case "tb_type_secret":
		return c.typeSecret(ctx)
	}
	return c.act(ctx, "fill") // tb_type
}

// through calls a tool of our own with these arguments, and those that need no more than a new name.
func (c *call) through(ctx context.Context, tool string, args doorArgs) (*reply.Result, error) {
	if c.Budget > 0 {
		args["max_chars"] = c.Budget * charsPerToken
	}
	for _, name := range append(tools.OfEveryTool(), "session") {
		if c.args.Has(name) {
			args[name] = c.args[name]
		}
	}
	return c.door(ctx, tool, args), nil
}

// door makes one call in the session, and notes where that has left it.
func (c *call) door(ctx context.Context, tool string, args doorArgs) *reply.Result {
	if c.SessionID != "" && c.Cursor == "" {
		args["session"] = c.SessionID
	}
	inner := c.outer
	inner.StartFirst = false // its answers are made from the whole
	inner.Tool, inner.Args, inner.Within = tool, engines.Args{}, []config.Domains{c.session.domains, c.domains}
	for name, value := range args {
		inner.Args.Set(name, value)
	}
	result := c.g.Call(ctx, inner)
	if result.URL != "" && c.Cursor == "" {
		hasTab := c.hasTab()
		_ = c.front.with(c.SessionID, func(s *session) error { // there may be none
			if hasTab || !result.Status.IsError() {
				s.url, s.hadTab, s.updated = result.URL, hasTab, time.Now()
				if !slices.Contains(s.visited, s.url) {
					s.visited = append(s.visited[max(0, len(s.visited)+1-maxEvents):], s.url)
				}
			}
			return nil
		})
	}
	return result
}

func (c *call) hasTab() bool { return c.front.hasTab(c.SessionID) }

func (c *call) noPage() error {
	if c.SessionID == "" {
		return engines.Invalid("%s needs a target", c.tool.Name).WithHint("give a URL, or the sessionId of a session that has opened one")
	}
	return engines.Invalid("the session has no page yet").WithHint("call tb_open with a target first")
}

// onPage works on the target, or else on the session's page.
func (c *call) onPage(ctx context.Context, tool string, args doorArgs) (*reply.Result, error) {
	if c.Target == "" && c.session.url == "" {
		return nil, c.noPage()
	}
	if c.TabID != "" {
		if selected := c.door(ctx, "browser", c.inTab()); selected.Status.IsError() {
			return selected, nil
		}
	}
	if c.Browser && !c.hasTab() {
		c.Target = cmp.Or(c.Target, c.session.url)
	}
	if c.Target != "" {
		args["url"] = c.Target
	}
	if c.Browser && c.Target != "" {
		args["browser"] = "required"
	}
	return c.through(ctx, tool, args)
}

// show gives a view of the page. Without a tab to look at, the session's last URL is read again.
func (c *call) show(ctx context.Context, view string) (*reply.Result, error) {
	if !c.hasTab() {
		c.Target = cmp.Or(c.Target, c.session.url)
	}
	return c.onPage(ctx, "browser", doorArgs{"view": view})
}

func (c *call) open(ctx context.Context) (*reply.Result, error) {
	if c.SessionID != "" && (c.Browser || c.TabID != "" || c.hasTab()) {
		return c.show(ctx, "snapshot")
	}
	return c.show(ctx, "full")
}

func (c *call) read(ctx context.Context) (*reply.Result, error) {
	if c.MainOnly != nil && !*c.MainOnly {
		return c.show(ctx, "full")
	}
	return c.show(ctx, "read")
}

func (c *call) refresh(ctx context.Context) (*reply.Result, error) {
	if !c.hasTab() {
		return c.open(ctx)
	}
	args := c.inTab(step.Step{Do: "reload"})
	args["view"] = "snapshot"
	return c.through(ctx, "browser", args)
}

func tabStep(command, operand string) step.Step {
	return step.Step{Do: "tab", Value: command, Target: operand}
}

// inTab is the arguments that run steps in the call's tab. A page that was only read gets a tab first;
// one whose tab has expired does not, since its refs would then mean other controls.
func (c *call) inTab(steps ...step.Step) doorArgs {
	if c.TabID != "" {
		// Tab ids begin with t, and none of the step's commands does.
		id := c.TabID
		if id[0] != 't' {
			id = "t" + id
		}
		steps = slices.Insert(steps, 0, tabStep(id, ""))
	}
	args := doorArgs{"steps": steps, "intent": "dom_interaction"}
	if !c.session.hadTab && !c.hasTab() {
		args["url"] = c.session.url
	}
	return args
}

func (c *call) steps(ctx context.Context, steps ...step.Step) (*reply.Result, error) {
	if c.session.url == "" && !c.hasTab() {
		return nil, c.noPage()
	}
	return c.through(ctx, "browser", c.inTab(steps...))
}

func (c *call) listTabs(ctx context.Context) (*reply.Result, error) {
	if c.session.url == "" && !c.hasTab() {
		return nil, engines.Errorf(engines.CodeSilentZero, "the session has no tabs").WithHint("open one with tb_tab_open")
	}
	return c.steps(ctx, tabStep("list", ""))
}

func (c *call) openTab(ctx context.Context) (*reply.Result, error) {
	if c.session.url == "" && !c.hasTab() && c.Target != "" && c.g.Config.StrictCompat.On() { // the first tab stays the caller's
		return c.through(ctx, "browser", c.inTab(tabStep("new", c.Target)))
	}
	if c.Target != "" && !c.hasTab() && (c.session.url == "" || c.session.hadTab) {
		return c.show(ctx, "snapshot")
	}
	return c.steps(ctx, tabStep("new", c.Target))
}

func (c *call) act(ctx context.Context, verb string) (*reply.Result, error) {
	if c.session.forbidsActions() {
		return nil, engines.Errorf(engines.CodeUnsafeActionBlocked, "nothing was done, since the session's profile is %s", c.session.profile).
			WithHint("set the profile %s with tb_profile_set", defaultProfile)
	}
	if c.Sensitive {
		if err := c.conceal(); err != nil {
			return nil, err
		}
	}
	return c.steps(ctx, step.Step{Do: verb, Target: c.TargetRef, Value: c.Value})
}

// warnOfUnhonoured names the arguments that were accepted, so that old calls still run, and that did nothing.
func (c *call) warnOfUnhonoured(result *reply.Result) {
	reasons := map[string]string{
		"sourceRisk":  "every page is treated as untrusted",
		"noteLimit":   "a synthesis gives every claim, and no notes",
		"sourceLabel": "a citation is known by its URL and hash",
	}
	if c.tool.Name != "tb_approve" {
		reasons["ackRisks"] = "it grants no permission, since only the gateway's environment does"
	}
	if c.tool.Name == "tb_search" || c.tool.Name == "tb_search_open_top" {
		reasons["tabId"] = "results belong to the session, and need no tab"
	}
	if c.tool.Name == "tb_extract" && c.MainOnly != nil && *c.MainOnly {
		reasons["mainOnly"] = "claims are checked against the whole page"
	}
	for _, name := range slices.Sorted(maps.Keys(reasons)) {
		if c.args.Has(name) {
			result.Warn(engines.Errorf(engines.CodeNotHonoured, "%s had no effect: %s", name, reasons[name]).WithHint("leave it out"))
		}
	}
}
