package touch

import (
	"cmp"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"browser-gateway/engines"
	"browser-gateway/engines/search"
	"browser-gateway/evidence/claims"
	"browser-gateway/gates"
	"browser-gateway/gateway/reply"
)

// pageReport is what a tool that works on one page gives: under result in a session, and else at the top.
func (c *call) pageReport(result *reply.Result) object {
	switch c.tool.Name {
	case "tb_open", "tb_refresh":
		return action("open", result)
	case "tb_read_view":
		return c.readView(result)
	case "tb_extract":
		extract := action("extract", result)
		extract["payloadType"], extract["output"] = "evidence-report", evidenceReport(result)
		return object{"status": result.Status, "open": action("open", result), "extract": extract, "sessionState": c.sessionState()}
	case "tb_policy", "tb_checkpoint":
		return object{"policy": policyReport(result.Policy), "sessionState": c.sessionState()}
	case "tb_search":
		return c.searchReport(result)
	case "tb_profile", "tb_profile_set":
		return object{"policyProfile": c.session.profile, "sessionState": c.sessionState()}
	}
	return object{"action": action(strings.TrimPrefix(c.tool.Name, "tb_"), result), "sessionState": c.sessionState()}
}

// action has a block of text for each line of the content.
func action(name string, result *reply.Result) object {
	blocks := []object{}
	for line := range strings.Lines(result.Content) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			blocks = append(blocks, object{"kind": "heading", "text": strings.TrimLeft(line, "# ")})
		} else if line != "" {
			blocks = append(blocks, object{"kind": "text", "text": line})
		}
	}
	budget := object{"emittedTokens": utf8.RuneCountInString(result.Content) / charsPerToken, "truncated": result.Truncated != nil}
	return object{
		"version": schemaVersion, "action": name, "status": result.Status, "payloadType": "snapshot-document", "message": name + " " + string(result.Status),
		"output": object{"source": sourceOf(result), "blocks": blocks, "budget": budget},
	}
}

func sourceOf(result *reply.Result) object {
	return object{"sourceUrl": result.URL, "title": result.Title}
}

func (c *call) readView(result *reply.Result) object {
	chars := utf8.RuneCountInString(result.Content)
	quality, reason := "high", "the page was read with no warning"
	if result.Warnings != nil {
		quality, reason = "uncertain", result.Warnings[0].Message
	}
	return object{
		"sourceUrl": result.URL, "sourceTitle": result.Title, "markdownText": result.Content, "approxTokens": chars / charsPerToken, "charCount": chars,
		"lineCount": strings.Count(result.Content, "\n") + min(chars, 1), "mainOnly": c.MainOnly == nil || *c.MainOnly,
		"mainContentQuality": quality, "mainContentReason": reason, "refIndex": []object{}, "sessionState": c.sessionState(),
	}
}

func evidenceReport(result *reply.Result) object {
	groups := map[claims.Verdict][]object{}
	for _, o := range result.ClaimOutcomes {
		claim := object{"claimId": o.ClaimID, "statement": o.Statement, "reason": o.VerdictExplanation}
		if o.Verdict == claims.Supported && o.PrimarySupportSnippet != nil {
			claim["support"], claim["citation"] = []string{o.PrimarySupportSnippet.StableRef}, o.Citation
		}
		groups[o.Verdict] = append(groups[o.Verdict], claim)
	}
	return object{
		"version": schemaVersion, "source": sourceOf(result), "claimOutcomes": list(result.ClaimOutcomes),
		"evidenceSupportedClaims": list(groups[claims.Supported]), "contradictedClaims": list(groups[claims.Contradicted]),
		"insufficientEvidenceClaims": list(groups[claims.Insufficient]), "needsMoreBrowsingClaims": list(groups[claims.NeedsBrowsing]),
	}
}

// policyReport has all of our own policy's fields too.
func policyReport(policy *gates.Policy) any {
	if policy == nil {
		return nil
	}
	type signal struct {
		gates.Signal
		Origin string `json:"origin"`
		Detail string `json:"detail"`
	}
	signals, blocked, risk := []signal{}, []string{}, "low"
	for _, s := range policy.Signals {
		signals = append(signals, signal{s, "live-heuristic", s.Detail})
		if s.Kind == gates.SignalInjection {
			risk = "hostile"
		} else if s.StableRef != "" && policy.ActionRisk == gates.Block {
			blocked = append(blocked, s.StableRef)
		}
	}
	return struct {
		*gates.Policy
		Signals     []signal `json:"signals"`
		SourceRisk  string   `json:"sourceRisk"`
		RiskClass   string   `json:"riskClass"`
		BlockedRefs []string `json:"blockedRefs"`
	}{policy, signals, risk, map[gates.Decision]string{gates.Allow: "low", gates.Review: "high", gates.Block: "blocked"}[policy.Decision], blocked}
}

// rankedHit's score is only the reciprocal of its rank.
func rankedHit(hits []search.Hit, i int) object {
	if i >= len(hits) {
		return nil
	}
	hit, domain := hits[i], ""
	if u, err := url.Parse(hit.URL); err == nil {
		domain = u.Hostname()
	}
	return object{
		"rank": i + 1, "url": hit.URL, "title": hit.Title, "snippet": hit.Snippet, "domain": domain,
		"officialLikely": hit.Official != "", "recommendedSurface": "read-view", "selectionScore": 1 / float64(i+1),
	}
}

func (c *call) searchReport(result *reply.Result) object {
	hits, ranks, attempts, engine := []object{}, []int{}, []object{}, ""
	for i := range c.session.results {
		if hits = append(hits, rankedHit(c.session.results, i)); i < touchTop {
			ranks = append(ranks, i+1)
		}
	}
	for _, attempt := range result.Attempts {
		attempts, engine = append(attempts, object{"engine": attempt.Rung, "status": attempt.Outcome}), attempt.Rung
	}
	query := c.g.Redactor.Redact(c.Query)
	report := object{
		"version": schemaVersion, "status": cmp.Or(map[engines.Status]string{engines.Succeeded: "ready"}[result.Status], "no-results"),
		"query": query, "engine": engine, "searchUrl": "", "finalUrl": "", "generatedAt": time.Now().UTC(),
		"resultCount": len(hits), "results": hits, "recommendedResultRanks": ranks, "nextActionHints": []object{},
		"recovery": object{"recovered": len(attempts) > 1, "humanInterventionRequiredNow": false, "finalEngine": engine, "attempts": attempts},
	}
	return object{
		"engine": engine, "query": query, "result": report, "search": report, "resultCount": len(hits),
		"searchUrl": "", "sessionFile": "", "sessionState": c.sessionState(),
	}
}

// openedTop lists only the pages that have a tab. Of those that were only read, that is the first, in a session with no browser.
func (c *call) openedTop(result *reply.Result) object {
	opened := []object{}
	for i, one := range result.Pages {
		tab := ""
		if c.openedTabs != nil {
			tab = c.openedTabs[i]
		} else if len(opened) == 0 && !c.hasTab() {
			tab = firstTab
		}
		if tab != "" && one.Status == engines.Succeeded {
			opened = append(opened, object{"tabId": tab, "selectedResult": rankedHit(c.session.results, i), "result": action("open", one)})
		}
	}
	return object{"searchTabId": firstTab, "openedCount": len(opened), "openedTabs": opened}
}
