package providers

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"browser-gateway/adapters"
	"browser-gateway/adapters/catalog"
	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/search"
)

// wanted is about one page of results: more requests would sooner meet a bot check.
const wanted = 10

// All lists the providers in the order in which they are asked: those with a key, the user's own, the public ones.
func All(sites *catalog.Catalog, withSearXNG bool) (all []search.Provider) {
	for _, s := range []site{{sites, "brave-api", "brave/api", true}, {sites, "tavily", "tavily/search", true}, {sites, "exa", "exa/search", true}} {
		adapter, _ := sites.Open(s.adapter, new(engines.Collector)) // a broken file is reported when it is listed
		if keyed, ok := adapter.(interface{ HasKey() bool }); ok && keyed.HasKey() {
			all = append(all, s)
		}
	}
	if withSearXNG {
		all = append(all, searxng{site{sites, "searxng", "searxng/search", true}})
	}
	for _, name := range []string{"duckduckgo", "brave", "bing", "google"} {
		all = append(all, site{sites, name, name + "/search", false})
	}
	return all
}

// site asks an adapter that takes a query, and gives a title, a url and a snippet.
type site struct {
	catalog       *catalog.Catalog
	name, adapter string
	own           bool
}

func (s site) Name() string { return s.name }

func (s site) Own() bool { return s.own }

func (s site) Search(ctx context.Context, query search.Query, sink engines.Sink) ([]search.Hit, error) {
	adapter, err := s.catalog.Open(s.adapter, new(engines.Collector))
	if err != nil {
		return nil, err
	}
	operands, dropped := operandsOf(query, adapter.Info())
	p, err := s.catalog.Run(ctx, s.adapter, engines.Operands{List: operands}, wanted, sink)
	if p == nil {
		return nil, err
	}
	if dropped != nil {
		sink.Note(engines.Errorf(engines.CodeNotHonoured, "%s does not keep to %s", s.name, strings.Join(dropped, " or ")).
			WithHint("check each page for it; docs/search.md says which providers do").Warning())
	}
	hits := make([]search.Hit, len(p.Items))
	for i, item := range p.Items {
		if json.Unmarshal(item, &hits[i]) != nil {
			return nil, adapters.Drift("a result's title, url or snippet is not text")
		}
	}
	return hits, nil
}

// operandsOf gives an adapter the filters that it has arguments for, and names the rest.
func operandsOf(query search.Query, info adapters.Info) (operands, dropped []string) {
	takes := func(name string) bool {
		return slices.ContainsFunc(info.Args, func(a adapters.Argument) bool { return a.Name == name })
	}
	operands = []string{"query=" + query.Words}
	if query.Language != "" && takes("language") {
		operands = append(operands, "language="+query.Language)
	} else if query.Language != "" {
		dropped = append(dropped, "a language")
	}
	switch {
	case query.Since == "" && query.Until == "":
		return operands, dropped
	case takes("since") && takes("until"): // some need both ends
		tomorrow := time.Now().AddDate(0, 0, 1).Format(time.DateOnly)
		return append(operands, "since="+cmp.Or(query.Since, "1990-01-01"), "until="+cmp.Or(query.Until, tomorrow)), dropped
	case takes("period") && periodSince(query.Since) != "":
		return append(operands, "period="+periodSince(query.Since)), append(dropped, "exact dates, only to the last "+periodSince(query.Since))
	}
	return operands, append(dropped, "dates")
}

// periodSince is the shortest period up to today that reaches back to a day; "" if none does.
func periodSince(day string) string {
	for _, period := range []struct {
		name string
		days int
	}{{"day", 1}, {"month", 31}, {"year", 366}} {
		if day >= time.Now().AddDate(0, 0, -period.days).Format(time.DateOnly) {
			return period.name
		}
	}
	return ""
}

// searxng falls back on the instance's HTML, since its JSON is off unless the owner turns it on.
type searxng struct{ site }

func (s searxng) Search(ctx context.Context, query search.Query, sink engines.Sink) ([]search.Hit, error) {
	heard := &engines.Collector{Lease: sink.Memory()}
	hits, err := s.site.Search(ctx, query, heard)
	output, _ := heard.Result()
	for _, warning := range output.Warnings {
		sink.Note(warning)
	}
	hint := "its /stats page shows which of its engines fail"
	if output.Location.HTTPStatus == http.StatusForbidden {
		s.adapter, hint = "searxng/html", "it refuses JSON and its HTML did not serve: add json to search.formats in its settings.yml"
		hits, err = s.site.Search(ctx, query, sink)
	} else if err != nil && !engines.HasCode(err, engines.CodeHTTPStatus) {
		hint = engines.AsError(err).Hint
	}
	if err == nil || engines.HasCode(err, engines.CodeSilentZero) {
		return hits, err
	}
	return nil, engines.AsError(err).WithHint("check the instance at %sSEARXNG_URL; %s", config.Prefix, hint)
}
