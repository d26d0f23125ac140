package declared

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"browser-gateway/adapters"
	"browser-gateway/engines"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
)

const (
	maxPages = 20
	maxLimit = 1000 // of the argument limit
)

// run is one call of an adapter.
type run struct {
	*Adapter
	values adapters.Values
	sink   engines.Sink
	size   int // of a page

	url     string // of the first reply
	records []json.RawMessage
	seen    map[string]bool
	entries int    // that the replies held, skipped ones too
	total   string // by the site's own count
	more    bool
	pages   int // that were asked for
}

// Run implements adapters.Adapter.
func (a *Adapter) Run(ctx context.Context, given adapters.Values, want int, sink engines.Sink) (*page.Page, error) {
	values, err := a.complete(given)
	if err != nil {
		return nil, err
	}
	f := &a.file
	if f.pattern != nil {
		return a.runDocument(ctx, values["url"], sink)
	}
	r := &run{Adapter: a, values: values, sink: sink, size: cmp.Or(f.Paging.Size, want), seen: map[string]bool{}}
	if f.asksForSize() {
		r.size = min(r.size, want)
	}
	values["size"] = strconv.Itoa(r.size)
	if f.Lookup != nil {
		if err := r.lookUp(ctx); err != nil {
			return nil, err
		}
	}
	for ; err == nil && (r.pages == 0 || r.more && len(r.records) < want && r.pages < maxPages); r.pages++ {
		err = r.readPage(ctx, r.pages)
	}
	switch cause := engines.AsError(err); {
	case r.records == nil && err == nil:
		return nil, adapters.NoResults()
	case r.records == nil:
		return nil, err
	case cause == nil || ctx.Err() != nil:
	case cause.Code == engines.CodeSilentZero:
		r.more, err = false, nil
	default:
		cause.Code, cause.Message = engines.CodePartial, fmt.Sprintf("a later page failed (%s): %s", cause.Code, cause.Message)
		sink.Note(cause.Warning())
		err = nil
	}
	return r.page(want), err
}

func (f *file) asksForSize() bool {
	return f.Request.uses("size") || f.Lookup != nil && f.Lookup.Request.uses("size")
}

// heldByLimit reports whether it was want that ended the run, and not the site, a fault or a bound of ours.
func (r *run) heldByLimit(want int) bool {
	smallPage := r.file.asksForSize() && r.entries >= r.size && r.size < cmp.Or(r.file.Paging.Size, maxLimit)
	return want < maxLimit && (smallPage || r.more && len(r.records) >= want && r.pages < maxPages)
}

func (r *run) page(want int) *page.Page {
	p := extract.Records(r.records)
	p.URL = r.url
	switch total, _ := strconv.Atoi(r.total); {
	case total > r.entries:
		next := "A larger limit would fetch no more: narrow the search."
		if r.heldByLimit(want) {
			next = "A larger limit fetches more."
		}
		p.Report = []page.Block{{Text: fmt.Sprintf("The site counts %d; the first %d were fetched. %s", total, len(r.records), next)}}
	case r.total == "" && (r.more || r.entries >= r.size && r.file.Request.uses("size")):
		p.Report = []page.Block{{Text: fmt.Sprintf("The site may have more than the %d that were fetched.", len(r.records))}}
	}
	return p
}

func (r *run) ask(ctx context.Context, template *request, format string, s *signs) (answer, error) {
	built, err := r.build(template, r.values, format)
	if err != nil {
		return answer{}, err
	}
	reply, err := r.send(ctx, template, built)
	if err != nil {
		return answer{}, err
	}
	if r.records == nil {
		r.url = reply.URL
		r.sink.Note(engines.Location{URL: reply.URL, HTTPStatus: reply.Status})
	}
	got := answer{reply, parseReply(ctx, format, reply), r.client.Redactor}
	if err = s.declaredError(got); err == nil && (got.Status >= http.StatusMultipleChoices || got.root == nil) {
		err = s.whyEmpty(ctx, got, adapters.Drift("it is not %s", format))
	}
	return got, r.withTokenHint(err, template, built.URL)
}

// lookUp makes the first request. A list that it finds is joined by commas.
func (r *run) lookUp(ctx context.Context) error {
	l := r.file.Lookup
	got, err := r.ask(ctx, &l.Request, "json", &l.signs)
	if err != nil {
		return err
	}
	r.readTotal(got, l.Total)
	total, _ := strconv.Atoi(r.total)
	for _, wanted := range l.Values {
		found := got.root.value(wanted.Value, false)
		var parts []string
		for _, part := range found.Array() {
			parts = append(parts, part.String())
		}
		if parts == nil && found.IsArray() && total == 0 {
			return l.whyEmpty(ctx, got, adapters.NoResults())
		} else if parts == nil {
			return l.whyEmpty(ctx, got, adapters.Drift("it has no %s", wanted.Value))
		}
		r.values[wanted.Key] = strings.Join(parts, ",")
	}
	return nil
}

func (r *run) readTotal(got answer, path string) {
	if path != "" && r.total == "" {
		r.total = firstNumber(got.root.value(path, false).String())
	}
}

func (r *run) readPage(ctx context.Context, n int) error {
	f := &r.file
	r.values["page"] = strconv.Itoa(*cmp.Or(f.Paging.Start, new(1)) + n)
	r.values["offset"] = strconv.Itoa(*cmp.Or(f.Paging.Start, new(0)) + r.entries)
	got, err := r.ask(ctx, &f.Request, f.Reply, &f.signs)
	if err != nil {
		return err
	}
	r.readTotal(got, f.Total)
	entries, found := f.entriesOf(got.root)
	total, _ := strconv.Atoi(r.total)
	switch {
	case !found:
		return f.whyEmpty(ctx, got, adapters.Drift("it has no %s", f.List+f.Record))
	case len(entries) == 0 && n == 0 && total > 0:
		return f.whyEmpty(ctx, got, adapters.Drift("it counts %d results and lists none", total))
	case len(entries) == 0:
		return f.whyEmpty(ctx, got, adapters.NoResults())
	}
	before := len(r.records)
	if err := r.keep(ctx, got, entries); err != nil {
		return f.whyEmpty(ctx, got, err)
	}
	r.entries += len(entries)
	if f.Paging.Next != "" {
		next := got.root.value(f.Paging.Next, false)
		r.values["cursor"], r.more = next.String(), next.String() != "" && next.Type != gjson.False
	} else {
		r.more = len(entries) >= r.size && (f.Request.uses("page") || f.Request.uses("offset"))
	}
	// A site that ignores paging gives the same records again.
	r.more = r.more && (r.total == "" || r.entries < total) && (n == 0 || len(r.records) > before)
	return nil
}

func (f *file) entriesOf(root node) ([]node, bool) {
	if f.List != "" {
		return root.entries(f.List)
	}
	record := root.one(f.Record)
	return []node{record}, record != nil
}

// keep adds the entries as records. It is drift when most lack a required field, and a warning when a few do.
func (r *run) keep(ctx context.Context, got answer, entries []node) *engines.Error {
	base, err := url.Parse(got.URL)
	if err != nil {
		base = new(url.URL)
	}
	var records []json.RawMessage
	var lacking []string
	for _, entry := range entries {
		if ctx.Err() != nil {
			return engines.AsError(ctx.Err())
		}
		if slices.ContainsFunc(r.file.Skip, func(c condition) bool { return c.holds(0, entry, nil) }) {
			continue
		}
		record, lacks := r.record(recorder{ctx, base, r.values, r.client.Redactor, r.destination}, entry)
		if records = append(records, record); lacks != "" {
			lacking = append(lacking, lacks)
		}
	}
	if lacking != nil {
		drift := adapters.Drift("%d of %d records lack a field such as %s", len(lacking), len(records), lacking[0])
		if 2*len(lacking) > len(records) {
			return drift
		}
		r.sink.Note(drift.WithHint("the rest of each record stands").Warning())
	}
	// Pages overlap when the list moves between two requests.
	records = slices.DeleteFunc(records, func(record json.RawMessage) bool { return len(record) == len("{}") || r.seen[string(record)] })
	for _, record := range records {
		r.records, r.seen[string(record)] = append(r.records, record), true
	}
	return nil
}
