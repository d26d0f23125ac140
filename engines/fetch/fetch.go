package fetch

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"github.com/sourcegraph/conc/pool"

	"browser-gateway/engines"
	"browser-gateway/engines/pace"
	"browser-gateway/evidence/extract"
	"browser-gateway/gates"
)

const maxParallelPages = 8

// Options is what the engine is wired to.
type Options struct {
	Guard     *gates.Guard
	Gates     *gates.Gates
	Renderer  Renderer
	Scanner   Scanner
	Endpoints Endpoints
	Visitor   Visitor // without one, no read gets a handle
	ReadPDF   engines.PDFReader
	Schedule  *pace.Schedule // needed for requests that have an Interval
	Firefox   bool           // the operator has named one to try

	// Reader is the third-party reader. It is sent no URL in which Redactor finds a secret.
	Reader   *url.URL
	Redactor *gates.Redactor

	// Documents may be read wherever they are, by their URL: the operator named them.
	Documents map[string]Opener
}

// Engine is the fetch engine.
type Engine struct {
	gates     *gates.Gates
	visitor   Visitor
	scanner   Scanner
	guard     *gates.Guard
	transport gates.Transport
	direct    httpRung
	reader    readerRung
	ladder    []rung
	readPDF   engines.PDFReader
	memory    memory
	schedule  *pace.Schedule
}

// New builds the ladder.
func New(o Options) *Engine {
	transport := o.Guard.Transport()
	direct, reader := newHTTPRung(o.Guard, transport), newReaderRung(o)
	ladder := []rung{
		fileRung{o.Gates, o.Documents},
		endpointRung{o.Endpoints},
		direct,
		newTLSRung(direct),
		reader,
		browserRung{o.Renderer},
		firefoxRung{o.Visitor, o.Firefox},
		profileRung{o.Visitor, o.Gates},
	}
	return &Engine{
		gates: o.Gates, visitor: o.Visitor, scanner: o.Scanner, guard: o.Guard, transport: transport,
		direct: direct, reader: reader, ladder: ladder, readPDF: o.ReadPDF, schedule: o.Schedule,
	}
}

// Close drops idle connections.
func (e *Engine) Close() {
	e.transport.CloseIdleConnections()
	e.reader.close()
}

type arguments struct {
	URL      string   `json:"url"`
	URLs     []string `json:"urls"`
	Selector string   `json:"selector"`
	Browser  string   `json:"browser"`
	Profile  string   `json:"profile"`
	Limit    int      `json:"limit"`

	request engines.Request
	Session string          // a parked read to take up
	parked  *engines.Parked // what Session stands for
	purpose purpose
}

// Plan implements engines.Engine.
func (e *Engine) Plan(given engines.Request) (engines.Job, error) {
	args := arguments{request: given, purpose: purposeOf(given.Args)}
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	// A read that waits under the name is taken up, unless the call is for several other pages.
	if name := given.Session; name != "" && e.visitor.EngineOf(name) != "" && (args.URLs == nil || !e.OwnsSession(name)) {
		args.Session = name
	}
	if args.Selector != "" {
		if err := extract.CheckSelector(args.Selector); err != nil {
			return engines.Job{}, engines.Invalid("selector is not valid CSS: %v", err).WithHint("correct it, or use find")
		}
	}
	switch {
	case given.Text("view") == "snapshot":
		return engines.Job{}, engines.Invalid("view=snapshot cannot be used without a live tab").WithHint("call browser or browser_cdp")
	case !slices.Contains([]string{"", "auto", "never", "required"}, args.Browser):
		return engines.Job{}, engines.Invalid("browser=%s cannot be used to read a page", args.Browser).
			WithHint("use auto, never or required, or call browser_playwright")
	case args.URL != "" && args.URLs != nil:
		return engines.Job{}, engines.Invalid("use url or urls, not both").WithHint("put every page in urls")
	case args.Session != "":
		return e.planResume(args)
	case args.URLs != nil:
		return e.planSeveral(args), nil
	case args.URL == "":
		return engines.Job{}, engines.Invalid("there is no url to read").WithHint(`give one, as in {"url": "https://example.com"}`)
	}
	return e.planOne(args.URL, args)
}

func (e *Engine) planOne(address string, args arguments) (engines.Job, error) {
	u := &url.URL{Scheme: "stdin"}
	if address != StdinURL {
		var err error
		if u, err = engines.ParseURL(address); err != nil {
			return engines.Job{}, err
		}
	}
	needs := engines.NeedsOf(u)
	if args.Profile != "" {
		needs = append(needs, gates.SessionAuth)
	}
	return engines.Job{Needs: needs, Limit: args.defaultLimit(), Run: func(ctx context.Context, sink engines.Sink) error {
		c := &climb{
			url: u, selector: args.Selector, browser: args.Browser, purpose: args.purpose,
			profile: args.request.Profile, readPDF: e.readPDF, sink: sink,
		}
		if err := e.read(ctx, c, args); err != nil {
			return err
		}
		e.readFrames(ctx, c)
		if args.purpose.view == "records" {
			e.gather(ctx, c, cmp.Or(args.Limit, defaultRecords))
		}
		return nil
	}}, nil
}

func (a *arguments) defaultLimit() int {
	if a.purpose.view == "records" {
		return defaultRecords
	}
	return 0
}

// planSeveral gives each page a status of its own, so that one bad URL spoils nothing else.
func (e *Engine) planSeveral(args arguments) engines.Job {
	jobs, failures := make([]engines.Job, len(args.URLs)), make([]error, len(args.URLs))
	all := engines.Job{Limit: args.defaultLimit()}
	for i, address := range args.URLs {
		jobs[i], failures[i] = e.planOne(address, args)
		all.Needs = append(all.Needs, jobs[i].Needs...)
	}
	all.Run = func(ctx context.Context, sink engines.Sink) error {
		parts := make([]engines.Collector, len(jobs))
		for i := range parts {
			parts[i].Lease = sink.Memory().Sibling()
			sink.Note(engines.Part{URL: args.URLs[i], Collector: &parts[i]})
		}
		workers := pool.New().WithMaxGoroutines(maxParallelPages)
		for i, job := range jobs {
			workers.Go(func() {
				if failures[i] == nil {
					failures[i] = job.Run(ctx, &parts[i])
				}
				parts[i].Finish(failures[i])
				sink.Note(engines.Progress("done with " + args.URLs[i]))
			})
		}
		workers.Wait()
		return nil
	}
	return all
}

var _ engines.Engine = (*Engine)(nil)
