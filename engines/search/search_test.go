package search

import (
	"slices"
	"strings"
	"testing"
	"time"

	"browser-gateway/engines/search/links"
)

func TestLinksLeadToTheirPages(t *testing.T) {
	const page = "https://harbour.example/times"
	for link, want := range map[string]string{
		"//duckduckgo.com/l/?uddg=https%3A%2F%2Fharbour.example%2Ftimes&rut=1":     page,
		"https://www.google.co.uk/url?q=https://harbour.example/times&sa=U":        page,
		"https://www.bing.com/ck/a?u=a1aHR0cHM6Ly9oYXJib3VyLmV4YW1wbGUvdGltZXM":    page,
		"https://docs.example@harbour.example/times?utm_medium=x#:~:text=a":        page,
		"https://blog.example/url?q=https://harbour.example":                       "https://blog.example/url?q=https://harbour.example",
		"https://duckduckgo.com/l/?uddg=https%3A%2F%2Fduckduckgo.com%2Fy.js%3Fa=1": "",
		"https://www.googleadservices.com/pagead/aclk":                             "",
		"https://www.google.com/url?q=file:///notes.txt":                           "",
		"javascript:void(0)": "",
	} {
		got := ""
		if u := links.Destination(link); u != nil {
			got = u.String()
		}
		if got != want {
			t.Errorf("%s leads to %q, not %q", link, got, want)
		}
	}
}

func TestRanking(t *testing.T) {
	for _, c := range []struct{ question, lists, want string }{
		{"ferry", "a.example b.example c.example | www.b.example d.example", "b.example a.example d.example c.example"},
		{"acme api", "blog.example acme-docs.com docs.acme.com.evil.example docs.acme.com", "blog.example docs.acme.com acme-docs.com docs.acme.com.evil.example"},
		{"api site:acme.dev", "acme.dev.evil.example notacme.dev docs.acme.dev", "docs.acme.dev* acme.dev.evil.example notacme.dev"},
		{"visa fee", "fees.gov.example travel.state.gov", "travel.state.gov* fees.gov.example"},
	} {
		var lists [][]Hit
		for hosts := range strings.SplitSeq(c.lists, "|") {
			var list []Hit
			for host := range strings.FieldsSeq(hosts) {
				list = append(list, Hit{Title: "Official site", URL: "https://" + host, Official: "it says so"})
			}
			lists = append(lists, list)
		}
		var got []string
		for _, hit := range fuse(lists, c.question) {
			got = append(got, strings.TrimPrefix(hit.URL, "https://")+strings.Repeat("*", min(len(hit.Official), 1)))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: %v", c.question, got)
		}
	}
}

func TestRewritingOnlyLeavesWordsOut(t *testing.T) {
	for _, c := range []struct {
		question     string
		claims, want []string
	}{
		{"When does the ferry leave?", nil, []string{"When does the ferry leave?", "ferry leave"}},
		{`"the ferry" site:harbour.example`, nil, []string{`"the ferry" site:harbour.example`}},
		{"제주 여객선 시간표, 차량 선적 요금", nil, []string{"제주 여객선 시간표, 차량 선적 요금", "제주 여객선 시간표"}},
		{"", []string{"The ticket costs $9."}, []string{"ticket costs", "The ticket costs $9."}},
	} {
		if got := rewrite(c.question, c.claims); !slices.Equal(got, c.want) {
			t.Errorf("%q %q: %q", c.question, c.claims, got)
		}
	}
	if got := constraints("1) a hotel in Portland, Maine 2) under $1,200; allows dogs"); len(got) != 3 {
		t.Errorf("constraints: %q", got)
	}
}

func TestResultsForAnotherQueryAreKnown(t *testing.T) {
	for _, c := range []struct {
		query, titles string
		want          bool
	}{
		{"ferry timetable Bergen", "FileReader, part 1|FileReader, part 2|Blobs", true},
		{"ferry timetable Bergen", "Ferry - Wikipedia|Ferry definition|Bryan Ferry", true},
		{"ferry timetable Bergen", "Ferries from Bergen|Fjord Line|Skyss", false},
		{"ferry site:harbour.example", "Ferries|Fares|About us", false},
		{"pyhton", "Welcome to Python|Python tutorial|Downloads", false},
		{"Fähre", "Autofähren nach Norwegen|Fahrplan|Preise", false},
		{"제주 여객선", "제주행 여객선 예약|여객선 시간표|요금", false},
		{"제주 여객선", "百度知道|知乎|豆瓣", true},
		{"ferry", "One odd result|Another", false},
	} {
		var hits []Hit
		for title := range strings.SplitSeq(c.titles, "|") {
			hits = append(hits, Hit{Title: title, URL: "https://a.example/"})
		}
		if got := unrelated(c.query, hits); (got != nil) != c.want {
			t.Errorf("%s: %s: got %v", c.query, c.titles, got)
		}
	}
}

func TestFiltersAsPeopleTypeThem(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	for given, want := range map[Filters]Filters{
		{"7d", "", "de-AT"}:                      {"2026-03-08", "", "de"},
		{"2025", "2026-02", "KO"}:                {"2025-01-01", "2026-02-28", "ko"},
		{"2026/3/1", "2026-03-02T10:00:00Z", ""}: {"2026-03-01", "2026-03-02", ""},
		{"01/02/2026", "", ""}:                   {},
		{"2026", "2025", ""}:                     {},
		{"", "", "German please"}:                {},
	} {
		got := given
		if err := got.normalise(now); (err != nil) != (want == Filters{}) || err == nil && got != want {
			t.Errorf("%v: got %v, %v", given, got, err)
		}
	}
}
