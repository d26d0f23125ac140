package touch

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"browser-gateway/engines"
	"browser-gateway/gates"
	"browser-gateway/gateway"
	"browser-gateway/gateway/reply"
	"browser-gateway/router"
)

const recentByDefault = 5

// answerer serves a tb_ tool that needs no page, with the items of its reply. It is nil for the others.
func (c *call) answerer() func() ([]any, error) {
	return map[string]func() ([]any, error){
		"tb_session_create":    c.createSession,
		"tb_secret_store":      c.storeSecret,
		"tb_secret_clear":      c.clearSecrets,
		"tb_approve":           c.approve,
		"tb_profile":           c.describeProfile,
		"tb_profile_set":       c.setProfile,
		"tb_cancel":            c.cancel,
		"tb_status":            c.status,
		"tb_telemetry_summary": c.countCalls,
		"tb_telemetry_recent":  c.recentCalls,
	}[c.tool.Name]
}

// answerAlone takes no place in the queue, so tb_cancel is heard when that is full.
func (c *call) answerAlone(answer func() ([]any, error)) (*reply.Result, error) {
	for _, name := range slices.Sorted(maps.Keys(c.args)) {
		if !slices.Contains(c.tool.Listed, name) && name != "format" && name != "timeout_ms" {
			return nil, engines.Invalid("%s does not support %q", c.tool.Name, name).WithHint("leave it out")
		}
	}
	items, err := answer()
	if err != nil {
		return nil, err
	}
	result := &reply.Result{Status: engines.Succeeded, Route: router.Route{Intent: "session", Engine: "session", Reason: "it needs no page"}}
	for _, one := range items {
		line, _ := json.Marshal(one) // strings, numbers and times
		result.Items = append(result.Items, json.RawMessage(c.g.Redactor.Redact(string(line))))
	}
	return result, nil
}

func item(name string, value any) []any { return []any{map[string]any{name: value}} }

// requireOpen refuses unless the user has already opened these gates.
func (c *call) requireOpen(needs ...gates.Capability) error {
	if denial := engines.AsError(c.g.Gates.RequireOn(c.session.url, needs...)); denial != nil {
		denial.Message = c.tool.Name + " grants no permission: " + denial.Message
		return denial
	}
	return nil
}

func (c *call) approve() ([]any, error) {
	var needs []gates.Capability
	for _, risk := range c.AckRisks {
		switch risk {
		case "auth", "mfa":
			needs = append(needs, gates.SessionAuth)
		case "high-risk-write":
			needs = append(needs, gates.RiskyActions)
		case "challenge":
			return nil, engines.Errorf(engines.CodeCapabilityUnsupported, "tb_approve grants no permission, and only a person can pass a challenge").
				WithHint("ask the user to open the page, or use another source")
		default:
			return nil, engines.Invalid("there is no risk %q", risk).WithHint("use challenge, mfa, auth or high-risk-write")
		}
	}
	return item("note", "tb_approve grants no permission; the user has already allowed these risks"), c.requireOpen(needs...)
}

func (c *call) openGates() map[gates.Capability]bool {
	open := map[gates.Capability]bool{}
	for _, gate := range []gates.Capability{gates.CustomScript, gates.SessionAuth, gates.RiskyActions, gates.ThirdPartyReader} {
		open[gate] = c.g.Gates.Open(gate)
	}
	return open
}

func (c *call) describeProfile() ([]any, error) {
	return []any{map[string]any{
		"profile": c.session.profile, "gates": c.openGates(),
		"note": "a profile holds for all the session's tabs and grants no permission; only the gateway's environment does",
	}}, nil
}

func (c *call) setProfile() ([]any, error) {
	if err := c.requireOpen(map[string][]gates.Capability{
		"interactive-supervised-auth": {gates.SessionAuth}, "interactive-supervised-write": {gates.RiskyActions},
	}[c.Profile]...); err != nil {
		return nil, err
	}
	if err := c.front.with(c.SessionID, func(s *session) error {
		s.profile, c.session.profile = c.Profile, c.Profile
		return nil
	}); err != nil {
		return nil, err
	}
	return c.describeProfile()
}

func (c *call) cancel() ([]any, error) {
	cancelled := c.front.cancelOthers(c)
	if cancelled == 0 {
		return nil, engines.Errorf(engines.CodeSilentZero, "no call was running").WithHint("nothing more is needed")
	}
	return item("cancelled", cancelled), nil
}

func (c *call) status() ([]any, error) {
	f := c.front
	f.mu.Lock()
	defer f.mu.Unlock()
	return []any{map[string]any{
		"server": gateway.Name, "version": gateway.Version(), "gates": c.openGates(), "sessions": len(f.sessions), "otherRunningCalls": max(0, len(f.running)-1),
	}}, nil
}

func (c *call) countCalls() (items []any, err error) {
	f := c.front
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, tool := range slices.Sorted(maps.Keys(f.counts)) {
		items = append(items, map[string]any{"tool": tool, "calls": maps.Clone(f.counts[tool])})
	}
	return someCalls(items)
}

func (c *call) recentCalls() (items []any, err error) {
	f := c.front
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, event := range slices.Backward(f.recent[max(0, len(f.recent)-cmp.Or(c.Limit, recentByDefault)):]) {
		items = append(items, event)
	}
	return someCalls(items)
}

func someCalls(items []any) ([]any, error) {
	if items == nil {
		return nil, engines.Errorf(engines.CodeSilentZero, "no tb_ call has ended since the server started").WithHint("ask again after one")
	}
	return items, nil
}
