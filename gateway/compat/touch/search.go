package touch

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"browser-gateway/engines"
	"browser-gateway/engines/search"
	"browser-gateway/gateway/reply"
)

const (
	touchResults = 10
	touchTop     = 3
)

// search keeps the results' addresses, to be opened by rank. A search that fails leaves none.
func (c *call) search(ctx context.Context) (*reply.Result, error) {
	result, err := c.through(ctx, "browser_search", doorArgs{"query": c.Query, "limit": touchResults})
	if err != nil {
		return nil, err
	}
	return result, c.front.with(c.SessionID, func(s *session) error {
		s.results = nil
		for _, item := range result.Items {
			var hit search.Hit
			_ = json.Unmarshal(item, &hit) // it was made of one
			s.results = append(s.results, hit)
		}
		return nil
	})
}

func (c *call) needResults(count int) error {
	switch have := len(c.session.results); {
	case have == 0:
		return engines.Invalid("the session has no search results").WithHint("call tb_search first")
	case count > have:
		return engines.Invalid("there is no result %d", count).WithHint("give a rank from 1 to %d", have)
	}
	return nil
}

func (c *call) openResult(ctx context.Context) (*reply.Result, error) {
	if err := c.needResults(c.Rank); err != nil {
		return nil, err
	}
	c.Target = c.session.results[c.Rank-1].URL
	return c.open(ctx)
}

// openTop reads the first results side by side. The first that could be read becomes the session's page, unless it has a tab.
func (c *call) openTop(ctx context.Context) (*reply.Result, error) {
	if err := c.needResults(1); err != nil {
		return nil, err
	}
	var top []string
	for _, hit := range c.session.results[:min(cmp.Or(c.Limit, touchTop), len(c.session.results))] {
		top = append(top, hit.URL)
	}
	if c.g.Config.StrictCompat.On() {
		return c.openInTabs(ctx, top)
	}
	reader := *c
	if c.hasTab() {
		reader.SessionID = "" // a tab shows one page
	}
	result, err := reader.through(ctx, "browser_fetch", doorArgs{"urls": top})
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(result.Pages, func(one *reply.Result) bool { return one.Status == engines.Succeeded }); at >= 0 && !c.hasTab() {
		err = c.front.with(c.SessionID, func(s *session) error {
			s.url, s.hadTab = result.Pages[at].URL, false
			return nil
		})
	}
	return result, err
}

// openInTabs gives each result a tab, and leaves the first that could be opened active.
func (c *call) openInTabs(ctx context.Context, addresses []string) (*reply.Result, error) {
	all := new(reply.Result)
	for _, address := range addresses {
		c.Target, c.TabID = address, ""
		one, err := c.openTab(ctx)
		if err != nil {
			return nil, err
		}
		all.Pages, c.openedTabs = append(all.Pages, one), append(c.openedTabs, c.activeTab())
	}
	first := slices.IndexFunc(all.Pages, func(one *reply.Result) bool { return one.Status == engines.Succeeded })
	if first < 0 {
		return all.Pages[0], nil
	}
	c.TabID = c.openedTabs[first]
	selected := c.door(ctx, "browser", c.inTab())
	all.Status, all.Route, all.Error = selected.Status, selected.Route, selected.Error
	return all, nil
}
