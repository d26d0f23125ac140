package catalog

import (
	"context"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/evidence/page"
)

// searchPace is the time between two searches, and the first rest after a refusal. It goes by an
// adapter's name, so that it holds for a file of the user's that repairs one.
var searchPace = map[string]struct{ interval, rest time.Duration }{
	"duckduckgo/search": {3 * time.Second, 15 * time.Minute},
	"brave/search":      {2 * time.Second, 5 * time.Minute},
	"bing/search":       {2 * time.Second, 5 * time.Minute},
	"google/search":     {3 * time.Second, 15 * time.Minute},
	"searxng/search":    {time.Second / 2, time.Minute},
	"brave/api":         {time.Second, 10 * time.Second},
	"tavily/search":     {time.Second / 2, 10 * time.Second},
	"exa/search":        {time.Second / 5, 10 * time.Second},
}

// paced runs a search engine's adapter in its turn, and any other at once.
func (c *Catalog) paced(ctx context.Context, name string, run func() (*page.Page, error)) (*page.Page, error) {
	pace, isPaced := searchPace[name]
	if !isPaced {
		return run()
	}
	service := strings.ReplaceAll(name, "/", "_")
	if err := c.schedule.Wait(ctx, service, pace.interval); err != nil {
		return nil, err
	}
	p, err := run()
	if engines.HasCode(err, engines.CodeRateLimited, engines.CodeChallenge) {
		c.schedule.Refused(ctx, service, engines.AsError(err).Code, pace.rest)
	} else if err == nil {
		c.schedule.Answered(ctx, service)
	}
	return p, err
}
