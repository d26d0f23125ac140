package site

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/robots"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
	"browser-gateway/evidence/words"
	"browser-gateway/gates"
)

const (
	searchTimeout   = time.Minute
	defaultPassages = 12
	defaultMapPages = 100
)

// Spec describes the engine. It has no tool of its own: reading and searching tools lead to it.
var Spec = engines.Spec{Name: "site", Intent: "search", Session: engines.SessionRecorded}

// Options is what the engine is wired to.
type Options struct {
	Caller   engines.Caller
	Robots   robots.Client
	Meaning  words.Meaning
	Redactor *gates.Redactor
}

// Engine is the site engine.
type Engine struct {
	Options
	cache cache
}

// New starts nothing.
func New(o Options) *Engine { return &Engine{Options: o} }

type arguments struct {
	URL     string    `json:"url"`
	Query   string    `json:"query"`
	Find    string    `json:"find"`
	Claims  []string  `json:"claims"`
	Deep    bool      `json:"deep"`
	View    page.View `json:"view"`
	Browser string    `json:"browser"`
}

// Plan implements engines.Engine.
func (e *Engine) Plan(given engines.Request) (engines.Job, error) {
	var args arguments
	if err := given.Decode(&args); err != nil {
		return engines.Job{}, err
	}
	start, err := engines.ParseURL(args.URL)
	question := strings.TrimSpace(args.Query + " " + args.Find)
	switch {
	case err != nil:
		return engines.Job{}, err
	case start.Scheme != "http" && start.Scheme != "https" || start.User != nil:
		return engines.Job{}, engines.Errorf(engines.CodeInvalidURL, "a site is named by an http or https URL, without a password").WithHint("give its front page")
	case !slices.Contains([]string{"", "auto", "never", "required"}, args.Browser):
		return engines.Job{}, engines.Invalid("browser=%s cannot be used in a site search", args.Browser).WithHint("use auto, never or required")
	case args.View == page.Map && args.Claims != nil:
		return engines.Job{}, engines.Invalid("claims cannot be used with view=map, since a title is no evidence").WithHint("use deep=true in place of view")
	case args.View == page.Map:
		return engines.Job{Limit: defaultMapPages, Run: e.inSite(start, args, (*visit).list)}, nil
	case args.View != "":
		return engines.Job{}, engines.Invalid("view=%s cannot be used in a search", args.View).WithHint("leave out view or deep")
	case question == "" && args.Claims == nil:
		return engines.Job{}, engines.Invalid("there is nothing to search the site for").WithHint("give a query or claims, or list it with view=map")
	}
	questions := args.Claims
	if question != "" {
		questions = append([]string{question}, questions...)
	}
	return engines.Job{Timeout: searchTimeout, Limit: defaultPassages, Run: e.inSite(start, args, func(v *visit, ctx context.Context) error {
		return v.search(ctx, questions, args.Claims != nil)
	})}, nil
}

// inSite does the work with the site to itself, once the front page is read.
func (e *Engine) inSite(start *url.URL, args arguments, work func(*visit, context.Context) error) func(context.Context, engines.Sink) error {
	return func(ctx context.Context, sink engines.Sink) error {
		v := &visit{Engine: e, sink: sink, browser: args.Browser}
		front, err := v.enter(ctx, start)
		if err != nil {
			return err
		}
		release, err := v.hold(ctx, front)
		if err != nil {
			return err
		}
		defer release()
		return work(v, ctx)
	}
}

// list gives the pages that are known, after reading those that list others.
func (v *visit) list(ctx context.Context) error {
	type row struct {
		Title string `json:"title,omitempty"`
		URL   string `json:"url"`
	}
	reading, stop := engines.Share(ctx, 0.8)
	defer stop()
	v.discover(reading)
	for more := len(v.site.published) == 0; more; {
		more = v.readSome(reading, v.site.unread())
	}
	var rows []row
	for _, e := range v.site.pages() {
		rows = append(rows, row{e.name(), e.url.String()})
	}
	p := extract.Rows(rows...)
	p.Source = nil // so that no session records it
	v.sink.Page(p)
	v.sink.Report(v.coverage())
	return nil
}

var _ engines.Engine = (*Engine)(nil)
