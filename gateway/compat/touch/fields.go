package touch

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/gateway"
	"browser-gateway/gateway/reply"
)

// This file and reports.go add the fields that touch-browser's output schemas require, beside our own.

const (
	firstTab      = "t1"
	schemaVersion = "1.0.0"
)

type object = map[string]any

// list is never null in JSON.
func list[T any](entries []T) []T { return append([]T{}, entries...) }

// addTheirFields leaves a failure as it is, so that no program takes it for an answer.
func (c *call) addTheirFields(result *reply.Result) {
	judgesPage := result.Policy != nil && (c.tool.Name == "tb_policy" || c.tool.Name == "tb_checkpoint")
	if result.Status.IsError() && !judgesPage || c.Cursor != "" && c.tool.Name != "tb_read_view" {
		return
	}
	if c.tool.Name == "tb_status" && c.g.Config.StrictCompat.On() {
		result.Status = "ready"
	}
	_ = c.front.with(c.SessionID, func(s *session) error { // there may be none
		if c.tool.Name == "tb_extract" {
			s.extracts++
		}
		c.session = *s
		c.session.visited, c.session.secrets = slices.Clone(s.visited), maps.Clone(s.secrets)
		return nil
	})
	if result.Also = c.sessionFields(result); result.Also != nil {
		return
	}
	report := c.pageReport(result)
	if c.SessionID == "" {
		delete(report, "status") // ours says the same
		if result.Also = report; result.Policy != nil {
			report["policy"] = policyReport(result.Policy)
		}
	} else {
		result.Also = object{"tabId": c.activeTab(), "result": report}
	}
}

// sessionFields are those of the tools that tell of no one page; nil for the others.
func (c *call) sessionFields(result *reply.Result) object {
	tabs, active := c.describeTabs(), c.activeTab()
	switch c.tool.Name {
	case "tb_status":
		var methods []string
		for _, tool := range Tools {
			methods = append(methods, tool.Name)
		}
		return object{"transport": "mcp", "version": gateway.Version(), "daemon": true, "methods": methods}
	case "tb_session_create":
		return object{"activeTabId": active, "headless": !c.g.Config.Headed.On(), "allowDomains": list(c.AllowDomains), "tabCount": len(tabs)}
	case "tb_session_close":
		return object{"removed": true, "removedTabs": c.closedTabs}
	case "tb_session_synthesize":
		return c.synthesis(result)
	case "tb_tab_open", "tb_tab_select":
		at := slices.IndexFunc(tabs, func(tab object) bool { return tab["tabId"] == active })
		return object{"activeTabId": active, "tabId": active, "tab": tabs[max(at, 0)], "result": action("open", result)}
	case "tb_tab_list":
		return object{"activeTabId": active, "tabs": tabs}
	case "tb_tab_close":
		return c.closedTab()
	case "tb_approve":
		return object{"approvedRisks": c.AckRisks, "policyProfile": c.session.profile}
	case "tb_secret_store":
		return object{"stored": true, "targetRef": c.g.Redactor.Redact(c.TargetRef), "secretCount": len(c.session.secrets)}
	case "tb_secret_clear":
		return object{"removed": result.Status == engines.Succeeded, "secretCount": len(c.session.secrets)}
	case "tb_search_open_result":
		return object{
			"searchTabId": active, "openedTabId": active, "selectionStrategy": "rank",
			"selectedResult": rankedHit(c.session.results, c.Rank-1), "result": action("open", result),
		}
	case "tb_search_open_top":
		return c.openedTop(result)
	case "tb_telemetry_summary", "tb_telemetry_recent":
		return c.telemetry(result)
	case "tb_cancel":
		return object{}
	}
	return nil
}

// tabs are the browser's, or else the first one, which has been only read so far.
func (c *call) tabs() []browser.TabInfo {
	if open := c.front.tabsOf(c.SessionID); open != nil {
		return open
	}
	return []browser.TabInfo{{ID: firstTab, URL: c.session.url, Current: true}}
}

func (c *call) activeTab() string {
	tabs := c.tabs()
	return tabs[max(0, slices.IndexFunc(tabs, func(tab browser.TabInfo) bool { return tab.Current }))].ID
}

func (c *call) describeTabs() (all []object) {
	for _, tab := range c.tabs() {
		pages := min(len(strings.TrimPrefix(tab.URL, "about:blank")), 1) // a tab's earlier pages are not counted
		all = append(all, object{
			"tabId": tab.ID, "active": tab.Current, "currentUrl": c.g.Redactor.Redact(tab.URL), "sessionFile": "", "hasState": pages > 0,
			"visitedUrlCount": pages, "snapshotCount": pages, "latestSearchResultCount": len(c.session.results),
		})
	}
	return all
}

func (c *call) closedTab() object {
	fields := object{"tabId": c.args.Text("tabId"), "removed": true, "removedState": true, "activeTabId": nil, "remainingTabCount": 0}
	if left := c.front.tabsOf(c.SessionID); left != nil {
		fields["activeTabId"], fields["remainingTabCount"] = c.activeTab(), len(left)
	}
	return fields
}

func (c *call) sessionState() object {
	s := c.session
	return object{
		"version": schemaVersion, "sessionId": c.g.Redactor.Redact(c.SessionID), "mode": map[bool]string{true: "read-only", false: "interactive"}[s.forbidsActions()],
		"status": "active", "policyProfile": cmp.Or(s.profile, defaultProfile), "currentUrl": s.url, "visitedUrls": list(s.visited), "snapshotIds": []string{},
		"openedAt": cmp.Or(s.opened, time.Now()).UTC(), "updatedAt": cmp.Or(s.updated, time.Now()).UTC(),
	}
}

// synthesis has the whole report only if it came uncut.
func (c *call) synthesis(result *reply.Result) object {
	fields := object{"activeTabId": c.activeTab(), "tabCount": len(c.tabs()), "format": "json", "tabReports": []object{}}
	report := object{
		"version": schemaVersion, "sessionId": c.g.Redactor.Redact(c.SessionID), "generatedAt": time.Now().UTC(), "recordCount": 0,
		"visitedUrls": []string{}, "workingSetRefs": []string{}, "evidenceSupportedClaims": []any{}, "insufficientEvidenceClaims": []any{},
	}
	if result.Status == engines.Succeeded && (len(result.Items) != 1 || json.Unmarshal(result.Items[0], &report) != nil) {
		return fields
	}
	supported, _ := report["evidenceSupportedClaims"].([]any)
	notes := []any{}
	for _, finding := range supported {
		notes = append(notes, finding.(object)["statement"])
	}
	report["synthesizedNotes"], report["snapshotCount"], report["evidenceReportCount"] = notes, report["recordCount"], c.session.extracts
	fields["report"] = report
	return fields
}

func (c *call) telemetry(result *reply.Result) object {
	f := c.front
	f.mu.Lock()
	defer f.mu.Unlock()
	if c.tool.Name == "tb_telemetry_recent" {
		events := []object{}
		for _, item := range result.Items {
			var e event
			_ = json.Unmarshal(item, &e) // it was made of one
			events = append(events, object{"operation": e.Tool, "recordedAtMs": e.At.UnixMilli(), "status": e.Status, "surface": "mcp"})
		}
		return object{"limit": cmp.Or(c.Limit, recentByDefault), "events": events, "result": events}
	}
	total, latest, operations, statuses := 0, int64(0), map[string]int{}, map[engines.Status]int{}
	for tool, counts := range f.counts {
		for status, count := range counts {
			total, operations[tool], statuses[status] = total+count, operations[tool]+count, statuses[status]+count
		}
	}
	if f.recent != nil {
		latest = f.recent[len(f.recent)-1].At.UnixMilli()
	}
	summary := object{
		"dbPath": "", "distinctSessionCount": operations["tb_session_create"], "latestRecordedAtMs": latest, "operationCounts": operations,
		"statusCounts": statuses, "surfaceCounts": object{"mcp": total}, "totalEvents": total,
	}
	return object{"result": summary, "summary": summary}
}
