package declared

import (
	"context"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/pool"

	"browser-gateway/adapters"
	"browser-gateway/adapters/declared/layout"
	"browser-gateway/config/datafile"
	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/evidence/page"
)

// PageSuffix ends the name of an adapter that stands in for a site's pages, so that a read need open no other file.
const PageSuffix = "-page"

// document is the part of the format for an adapter that makes a page, and not records.
type document struct {
	Page     string    `json:"page"` // a pattern for the addresses that it answers; its named groups are placeholders
	Requests []request `json:"requests"`
	Layout   string    `json:"layout"` // with none, the first reply is the document

	pattern *regexp.Regexp
	layout  *layout.Layout
}

func (a *Adapter) checkDocument(root datafile.Node) (err error) {
	f := &a.file
	a.info.Args = []adapters.Argument{{Name: "url", Type: "url", Required: true, Help: "The page's address."}}
	switch {
	case !strings.HasSuffix(a.info.Name, PageSuffix):
		return root.At("page").Errorf("the name of an adapter with page must end in %s", PageSuffix)
	case f.Args != nil || f.Fields != nil || f.Lookup != nil || f.Request.URL != "":
		return root.At("page").Errorf("page goes with requests and layout, in place of args, request, lookup and fields")
	case len(f.Requests) == 0 || len(f.Requests) > maxPages || slices.ContainsFunc(f.Requests, func(r request) bool { return r.writes() }):
		return root.At("requests").Errorf("requests must have from 1 to %d entries, each a GET", maxPages)
	case !slices.Contains([]string{"json", "xml", "text"}, f.Reply):
		return root.At("reply").Errorf("with page, reply must be json, xml or text")
	}
	if f.pattern, err = regexp.Compile("^(?:" + f.Page + ")$"); err != nil {
		return root.At("page").Errorf("%.200v", err)
	}
	if f.Layout != "" {
		if f.layout, err = layout.Parse(f.Layout); err != nil {
			return root.At("layout").Errorf("%.200v", err)
		}
	}
	for i := range f.Requests {
		if err := a.checkRequest(&f.Requests[i], root.At("requests", i), f.pattern.SubexpNames()); err != nil {
			return err
		}
	}
	return f.check(root, f.Reply)
}

// Endpoint answers a page through the site's API. It is nil for a page that is not this adapter's.
func (a *Adapter) Endpoint(u *url.URL) fetch.Endpoint {
	if a.file.pattern == nil || u.User != nil || u.Port() != "" {
		return nil
	}
	address := addressOf(u)
	match := a.file.pattern.FindStringSubmatch(address)
	if match == nil || strings.Contains(address, "/..") {
		return nil
	}
	values := adapters.Values{}
	for i, name := range a.file.pattern.SubexpNames() {
		values[name], _ = url.PathUnescape(match[i]) // an empty value makes a request that fails
	}
	return func(ctx context.Context, sink engines.Sink) (fetch.Composed, error) {
		return a.compose(ctx, u, values, sink)
	}
}

// addressOf is what patterns see. It keeps any parameter that may choose another page.
func addressOf(u *url.URL) string {
	address := strings.TrimPrefix(strings.ToLower(u.Host), "www.") + strings.TrimSuffix(u.EscapedPath(), "/")
	separator := "?"
	for parameter := range strings.SplitSeq(u.RawQuery, "&") {
		if parameter != "" && !strings.HasPrefix(parameter, "utm_") {
			address, separator = address+separator+parameter, "&"
		}
	}
	return address
}

// compose gives the document the first reply's URL, so that no citation names a page that was not read.
func (a *Adapter) compose(ctx context.Context, u *url.URL, values adapters.Values, sink engines.Sink) (got fetch.Composed, err error) {
	f := &a.file
	replies := make([]*engines.Document, len(f.Requests))
	requests := pool.New().WithContext(ctx).WithCancelOnError().WithFirstError()
	for i := range f.Requests {
		requests.Go(func(ctx context.Context) (err error) {
			replies[i], err = a.get(ctx, &f.Requests[i], values, &engines.Collector{Lease: sink.Memory().Sibling()})
			return err
		})
	}
	if err := requests.Wait(); err != nil {
		return got, err
	}
	for _, reply := range replies {
		got.Sources = append(got.Sources, reply.URL)
	}
	if got.Document = replies[0]; f.layout == nil {
		return got, nil
	}
	got.Document = &engines.Document{
		URL: replies[0].URL, Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/markdown; charset=utf-8"}}, Memory: sink.Memory(),
	}
	if got.Body, got.Lacks, err = f.layout.Fill(ctx, u, f.Reply, replies); err != nil {
		return got, adapters.Drift("its layout cannot be filled").Wrapping(err)
	}
	return got, nil
}

func (a *Adapter) get(ctx context.Context, template *request, values adapters.Values, sink engines.Sink) (*engines.Document, error) {
	built, err := a.build(template, values, a.file.Reply)
	if err != nil {
		return nil, err
	}
	reply, err := a.client.Sender.Send(ctx, built, sink)
	if err != nil || reply.Status == http.StatusOK {
		return reply, err
	}
	got := answer{reply, parseReply(ctx, a.file.Reply, reply), a.client.Redactor}
	if err = a.file.declaredError(got); err == nil {
		err = a.file.whyEmpty(ctx, got, adapters.Drift("its status is %d", reply.Status))
	}
	return nil, a.withTokenHint(err, template, built.URL)
}

// runDocument is Run for an adapter that makes a page.
func (a *Adapter) runDocument(ctx context.Context, address string, sink engines.Sink) (*page.Page, error) {
	u, err := webURL(address)
	if err != nil {
		return nil, err
	}
	endpoint := a.Endpoint(u)
	if endpoint == nil {
		return nil, engines.Invalid("%s does not answer this address", a.info.Name).WithHint("command=describe gives an example; browser_fetch reads any page")
	}
	got, err := endpoint(ctx, sink)
	if err != nil {
		return nil, err
	} else if got.Lacks != "" {
		sink.Note(engines.Errorf(engines.CodePartial, "it lacks %s", got.Lacks).WithHint("browser_fetch with view=full reads the page itself").Warning())
	}
	return got.Page(ctx)
}
