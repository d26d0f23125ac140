package search

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/gates/budget"
)

// providerPatience is the longest that a provider may keep the next one waiting.
const providerPatience = 10 * time.Second

// Hit is one result. Its JSON is published.
type Hit struct {
	Title    string `json:"title,omitempty"`
	URL      string `json:"url"`
	Snippet  string `json:"snippet,omitempty"`
	Official string `json:"official,omitempty"` // the evidence for that
}

// Provider answers queries.
type Provider interface {
	Name() string

	// Own reports whether the user runs or chose it. Its "no results" is then final, and the query goes nowhere else.
	Own() bool

	// Search gives results, the best first. A real "no results" is an error with the code silent_zero.
	Search(ctx context.Context, query Query, sink engines.Sink) ([]Hit, error)
}

// reply is how a provider answered one query.
type reply struct {
	provider Provider
	hits     []Hit
	decoys   []Hit // in place of hits, if they seem to answer another query
	err      *engines.Error
	attempt  engines.Attempt
	warnings []engines.Warning
}

func (r reply) none() bool { return r.err != nil && r.err.Code == engines.CodeSilentZero }

// discover gives a list for each query that found something. The first query finds a
// provider that works, and the others go to that one alone, one after another.
func (e Engine) discover(ctx context.Context, queries []string, filters Filters, sink engines.Sink) ([][]Hit, error) {
	working, failed := e.firstToAnswer(ctx, Query{queries[0], filters}, sink)
	if working.provider == nil {
		return nil, whyNone(failed)
	}
	if len(failed) > 0 && failed[0].provider.Own() {
		cause := failed[0].err
		sink.Note(engines.Errorf(engines.CodePartial, "%s failed (%s: %s), so the query went to %s", failed[0].provider.Name(), cause.Code, cause.Message, working.provider.Name()).
			Quoting(cause.Quote).WithHint("%s", cause.Hint).Warning())
	}
	var lists [][]Hit
	var lost *engines.Error
	if working.hits != nil {
		lists = append(lists, working.hits)
	}
	for _, words := range queries[1:] {
		other := ask(ctx, sink.Memory().Sibling(), working.provider, Query{words, filters}, false)
		sink.Note(other.attempt)
		if other.hits != nil {
			lists = append(lists, other.hits)
		} else if !other.none() {
			lost = other.err
		}
	}
	switch {
	case lists == nil && lost != nil:
		return nil, lost
	case lists == nil:
		return nil, engines.Errorf(engines.CodeSilentZero, "%s answered that it has no results", working.provider.Name()).
			WithHint("that is not proof that none exist; try fewer or other words")
	case lost != nil:
		sink.Note(engines.Errorf(engines.CodePartial, "not every query was answered (%s)", lost.Code).WithHint("search for an open claim by itself").Warning())
	}
	return lists, nil
}

// firstToAnswer falls back from one provider to the next. A public page's "no results" gets a
// second opinion, since some say that to a client that they distrust.
func (e Engine) firstToAnswer(ctx context.Context, query Query, sink engines.Sink) (answer reply, failed []reply) {
	providers := e.Providers()
	for i, provider := range providers {
		sink.Note(engines.Progress("asking " + provider.Name()))
		got := ask(ctx, sink.Memory().Sibling(), provider, query, i+1 < len(providers))
		if slices.ContainsFunc(failed, func(earlier reply) bool { return agree(earlier.decoys, got.decoys) }) {
			got.hits, got.err, got.attempt.Outcome = got.decoys, nil, "ok"
		}
		got.report(sink)
		switch {
		case got.err == nil, got.none() && (provider.Own() || answer.provider != nil):
			return got, failed
		case got.none():
			answer = got
		default:
			failed = append(failed, got)
		}
		if ctx.Err() != nil {
			break
		}
	}
	return answer, failed
}

func ask(ctx context.Context, lease *budget.Lease, provider Provider, query Query, othersWait bool) reply {
	if othersWait {
		half, stopHalf := engines.Share(ctx, 1.0/2)
		defer stopHalf()
		patient, stop := context.WithTimeout(half, providerPatience)
		defer stop()
		ctx = patient
	}
	started, heard := time.Now(), &engines.Collector{Lease: lease}
	defer lease.Set(0)
	hits, err := provider.Search(ctx, query, heard)
	got := reply{provider: provider, err: engines.AsError(err)}
	if err == nil {
		if got.hits = clean(hits); got.hits == nil {
			got.err = engines.Errorf(engines.CodeAdapterDrift, "none of its results leads to a web page").WithHint("correct its adapter in a file of your own")
		} else if got.err = unrelated(query.Words, got.hits); got.err != nil {
			got.hits, got.decoys = nil, got.hits
		}
	}
	got.attempt = engines.Attempt{Rung: provider.Name(), Outcome: "ok", Millis: time.Since(started).Milliseconds()}
	if got.err != nil {
		got.attempt.Outcome = string(got.err.Code)
	}
	output, _ := heard.Result()
	got.warnings = output.Warnings
	return got
}

func (r reply) report(sink engines.Sink) {
	sink.Note(r.attempt)
	for _, warning := range r.warnings {
		if r.err == nil || warning.Code != engines.CodeNotHonoured {
			sink.Note(warning)
		}
	}
}

// whyNone takes its code from the failure that the user can best act on.
func whyNone(failed []reply) error {
	weight := func(r reply) int {
		switch {
		case r.provider.Own():
			return 0
		case r.err.Code == engines.CodeChallenge:
			return 1
		case r.err.Code == engines.CodeRateLimited:
			return 2
		case r.err.Code == engines.CodeEgressDenied:
			return 4
		}
		return 3
	}
	telling := slices.MinFunc(failed, func(a, b reply) int { return cmp.Compare(weight(a), weight(b)) })
	outcomes := make([]string, len(failed))
	for i, r := range failed {
		outcomes[i] = r.provider.Name() + " " + string(r.err.Code)
	}
	err := engines.Errorf(telling.err.Code, "no provider answered (%s), which says nothing of whether there are results; %s: %s",
		strings.Join(outcomes, ", "), telling.provider.Name(), telling.err.Message).Quoting(telling.err.Quote)
	switch {
	case telling.provider.Own():
		return err.WithHint("%s", telling.err.Hint)
	case telling.err.Code == engines.CodeEgressDenied:
		return err.WithHint("allow a provider's site too, set %sSEARXNG_URL, or hand in candidates as urls", config.Prefix)
	}
	return err.WithHint("call again later, hand in candidates as urls, or have the user set %sSEARXNG_URL or a search API's key", config.Prefix)
}
