package search

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/robots"
	"browser-gateway/evidence/extract"
	"browser-gateway/gates"
)

const (
	leastPages = 5
	maxPages   = 20
)

// Engine is the search engine.
type Engine struct {
	Providers func() []Provider // in the order in which they are asked
	Caller    engines.Caller
	Robots    robots.Client

	Judge engines.Judge // an escalation needs verdicts before the job ends
}

type arguments struct {
	Query      string   `json:"query"`
	Deep       *bool    `json:"deep"`
	URLs       []string `json:"urls"`
	Candidates []Hit    `json:"candidates"`
	Browser    string   `json:"browser"`
	Claims     []string `json:"claims"`
	Find       string   `json:"find"`
	Limit      int      `json:"limit"`
	Provider   string   `json:"provider"` // of Web-AI
	Model      string   `json:"model"`
	Filters
}

// Plan implements engines.Engine.
func (e Engine) Plan(given engines.Request) (engines.Job, error) {
	var args arguments
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	args.Query = strings.Join(strings.Fields(args.Query), " ")
	for _, address := range args.URLs {
		args.Candidates = append(args.Candidates, Hit{URL: address})
	}
	if err := args.check(given.Args); err != nil {
		return engines.Job{}, err
	}
	if args.Provider != "" {
		return engines.Job{Needs: []gates.Capability{gates.SessionAuth}, Timeout: escalatingTimeout, Run: func(ctx context.Context, sink engines.Sink) error {
			return e.escalate(ctx, args, sink)
		}}, nil
	}
	if args.deep() {
		return engines.Job{Run: func(ctx context.Context, sink engines.Sink) error {
			return e.inquire(ctx, args, sink)
		}}, nil
	}
	return engines.Job{Run: func(ctx context.Context, sink engines.Sink) error { return e.list(ctx, args, sink) }}, nil
}

// deep is the default for bare URLs too, of which a list would say nothing new.
func (a *arguments) deep() bool {
	if a.Deep != nil {
		return *a.Deep
	}
	return a.Claims != nil || a.URLs != nil || a.Provider != ""
}

func (a *arguments) check(given engines.Args) error {
	switch {
	case a.Query == "" && a.Claims == nil:
		return engines.Invalid("there is nothing to search for").WithHint("give a query, or claims")
	case a.Candidates != nil && a.Filters != Filters{}:
		return engines.Invalid("since, until and language cannot be used with candidates").WithHint("leave them out")
	case given.Has("view"):
		return engines.Invalid("view cannot be used in a search").WithHint("leave it out, or read one result by its url")
	case a.Claims != nil && !a.deep():
		return engines.Invalid("claims cannot be used with deep=false, since a result's snippet is no evidence").WithHint("leave deep out")
	case a.Provider != "" && !a.deep():
		return engines.Invalid("provider cannot be used with deep=false, since it is asked what the pages leave unanswered").WithHint("leave deep out")
	case a.Model != "" && a.Provider == "":
		return engines.Invalid("model cannot be used without a provider").WithHint("add one, or leave model out")
	case a.Browser != "" && !a.deep():
		return engines.Invalid("browser cannot be used in a search that reads no page").WithHint("leave it out, or add deep")
	case !slices.Contains([]string{"", "auto", "never", "required"}, a.Browser):
		return engines.Invalid("browser=%s cannot be used in a search", a.Browser).WithHint("use auto, never or required")
	}
	for i, candidate := range a.Candidates {
		u, err := engines.ParseURL(candidate.URL)
		if err != nil {
			return err
		} else if !isWeb(u) {
			return engines.Errorf(engines.CodeInvalidURL, "candidate %d is not an http or https URL", i+1).WithHint("read it by itself, as url")
		}
		a.Candidates[i].URL = u.String()
	}
	return a.normalise(time.Now())
}

// candidates are those that were handed in, or else what the providers give for the queries. The best come first.
func (e Engine) candidates(ctx context.Context, args arguments, queries []string, sink engines.Sink) ([]Hit, error) {
	lists := [][]Hit{args.Candidates}
	if args.Candidates == nil {
		var err error
		if lists, err = e.discover(ctx, queries, args.Filters, sink); err != nil {
			return nil, err
		}
	}
	hits := fuse(lists, args.Query+" "+strings.Join(args.Claims, " "))
	if hits == nil {
		return nil, engines.Errorf(engines.CodeSilentZero, "every candidate is an advertisement").WithHint("hand in other candidates, or none")
	}
	return hits, nil
}

func (e Engine) list(ctx context.Context, args arguments, sink engines.Sink) error {
	hits, err := e.candidates(ctx, args, []string{args.Query}, sink)
	if err != nil {
		return err
	}
	p := extract.Rows(hits...)
	p.Source = nil // so that no session records it, and no later claim is checked against snippets
	sink.Page(p)
	return nil
}

// inquire reads the best candidates. The pipeline judges them, as it does any several pages.
func (e Engine) inquire(ctx context.Context, args arguments, sink engines.Sink) error {
	inquiry := Inquiry{Words: cmp.Or(args.Find, strings.TrimSpace(args.Query+" "+strings.Join(args.Claims, " ")))}
	inquiry.HasClaims = args.Claims != nil
	if args.Claims == nil {
		inquiry.Constraints = constraints(args.Query)
	}
	want := len(args.Candidates)
	if want == 0 {
		inquiry.Queries = rewrite(args.Query, args.Claims)
		want = max(leastPages, 2*min(len(args.Claims), maxQueries))
	}
	sink.Report(&Ledger{inquiry: inquiry})
	finding, stop := engines.Share(ctx, 1.0/2)
	defer stop()
	hits, err := e.candidates(finding, args, inquiry.Queries, sink)
	if err != nil {
		return err
	}
	want = min(max(want, args.Limit), maxPages)
	if left := len(args.Candidates) - maxPages; left > 0 {
		sink.Note(engines.Errorf(engines.CodePartial, "at most %d of the %d candidates are read", maxPages, len(args.Candidates)).
			WithHint("hand in the rest in another call").Warning())
	}
	e.read(ctx, hits, want, args, sink)
	return nil
}

var _ engines.Engine = Engine{}
