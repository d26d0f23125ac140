package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
	"browser-gateway/gates/budget"
)

// MaxAnswer bounds an answer, in bytes.
const MaxAnswer = 512 << 10

const (
	maxCited        = 500
	maxSources      = 500
	parallelSources = 16
)

// Engine is the audit engine.
type Engine struct {
	Caller engines.Caller

	Judge engines.Judge

	// Shared, if not nil, has all audits fetch a source once between them.
	Shared *sync.Map
}

type arguments struct {
	Answer  string `json:"answer"`
	Browser string `json:"browser"`

	request engines.Request
}

// Plan implements engines.Engine.
func (e Engine) Plan(given engines.Request) (engines.Job, error) {
	args := arguments{request: given}
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	for _, name := range []string{"claims", "view", "find", "max_chars"} {
		if given.Has(name) {
			return engines.Job{}, engines.Invalid("%s cannot be used with answer, which gives verdicts on its own sentences and no page", name).
				WithHint("leave %s out; limit bounds the findings", name)
		}
	}
	switch {
	case strings.TrimSpace(args.Answer) == "":
		return engines.Job{}, engines.Invalid("the answer is blank").WithHint("give Markdown with links to its sources")
	case !slices.Contains([]string{"", "auto", "never", "required"}, args.Browser):
		return engines.Job{}, engines.Invalid("browser=%s cannot be used in an audit", args.Browser).WithHint("use auto, never or required")
	}
	return engines.Job{Limit: defaultFindings, Run: func(ctx context.Context, sink engines.Sink) error {
		return e.run(ctx, args, sink)
	}}, nil
}

func (e Engine) run(ctx context.Context, args arguments, sink engines.Sink) error {
	t := newTally(parse(args.Answer))
	if t.cited > maxCited || len(t.sources) > maxSources {
		return engines.Invalid("the answer has %d cited sentences and %d sources, and the limits are %d and %d", t.cited, len(t.sources), maxCited, maxSources).
			WithHint("audit it in parts")
	}
	var mu sync.Mutex
	record := func(change func()) {
		mu.Lock()
		defer mu.Unlock()
		change()
		report := t.audit()
		report.quoted = args.request.Nested
		sink.Report(&report)
		sink.Note(engines.Progress(t.progress()))
	}
	record(func() {})
	workers := pool.New().WithMaxGoroutines(parallelSources)
	for _, s := range t.sources {
		workers.Go(func() { e.check(ctx, sink.Memory().Sibling(), s, args, record) })
	}
	workers.Wait()
	return ctx.Err()
}

// check reads one source, and judges the sentences that cite it.
func (e Engine) check(ctx context.Context, lease *budget.Lease, s *source, args arguments, record func(change func())) {
	output, failure := e.read(ctx, lease, s, args)
	lost := lostFragments(ctx, output.Page, s.fragments)
	var outcomes []claims.Outcome
	if len(s.statements) > 0 {
		outcomes = e.Judge(ctx, lease, output.Page, s.statements, failure)
	}
	if failure == nil {
		failure = engines.AsError(ctx.Err()) // some claims may have gone unjudged
	}
	record(func() {
		s.outcomes, s.lost, s.failure, s.done = outcomes, lost, failure, true
		if args.request.Session != "" && failure == nil && len(s.outcomes) > 0 {
			s.kept = &output
		} else {
			lease.Set(0)
		}
	})
}

// lostFragments says of each fragment whether it names no section of the page.
func lostFragments(ctx context.Context, p *page.Page, fragments []string) map[string]bool {
	lost := map[string]bool{}
	for _, fragment := range fragments {
		if _, known := lost[fragment]; !known && p != nil && ctx.Err() == nil {
			at := page.Page{URL: "#" + fragment, Blocks: p.Blocks}
			_, found := at.Section()
			lost[fragment] = !found
		}
	}
	return lost
}

func (e Engine) read(ctx context.Context, lease *budget.Lease, s *source, args arguments) (engines.Output, *engines.Error) {
	fetch := sync.OnceValues(func() (engines.Output, error) {
		// With claims, the ladder gets the page that a person sees, and not a site's Markdown of it.
		request := map[string]any{"url": s.url, "browser": args.Browser, "claims": s.statements}
		return e.Caller.Call(ctx, lease, "fetch", request, args.request.Profile)
	})
	if e.Shared != nil {
		first, _ := e.Shared.LoadOrStore(s.url, fetch)
		fetch, _ = first.(func() (engines.Output, error))
	}
	output, err := fetch()
	failure := engines.AsError(err)
	switch {
	case failure == nil && (output.Page == nil || output.Page.Blank()):
		failure = engines.Errorf(engines.CodeSilentZero, "the page is empty").WithHint("try browser=required, or cite another source")
	case failure != nil && failure.Code == engines.CodeHTTPStatus:
		s.httpStatus = output.Location.HTTPStatus
	}
	if failure != nil && len(s.statements) == 0 && (failure.Code == engines.CodeUnsupportedContent || failure.Code == engines.CodeSilentZero) {
		return output, nil // it backs no sentence, and it is there
	}
	return output, failure
}

// Summary counts an audit's claims and findings in one line.
func Summary(a *Audit, outcomes []claims.Outcome) string {
	supported := 0
	for _, o := range outcomes {
		if o.Verdict == claims.Supported {
			supported++
		}
	}
	line := fmt.Sprintf("%d of %d cited sentences supported, %d of %d sources read", supported, len(outcomes), a.SourcesRead, a.Sources)
	accepted := 0
	for _, kind := range FindingKinds() {
		open := a.Open(kind)
		if accepted += a.Counts[kind] - open; open > 0 {
			line += fmt.Sprintf(", %d %s", open, kind)
		}
	}
	if accepted > 0 {
		line += fmt.Sprintf(", %d accepted by the baseline", accepted)
	}
	return line
}

var _ engines.Engine = Engine{}
