package declared

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"browser-gateway/config/datafile"
	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/evidence/page"
)

// Case is a run of an adapter against written replies, with what must come of it.
type Case struct {
	Name    string          `json:"name"`
	Args    []string        `json:"args"` // the example, unless given
	Limit   int             `json:"limit"`
	Replies []writtenReply  `json:"replies"`
	Records []datafile.JSON `json:"records"`
	Code    engines.Code    `json:"code"`

	Document string `json:"document"` // in place of Records, for an adapter that makes a page
	Warning  string `json:"warning"`  // the message of its warning, if it has one
}

type writtenReply struct {
	Request string               `json:"request"` // "METHOD URL", then a space and any body; not checked if empty
	Status  int                  `json:"status"`
	Headers datafile.Map[string] `json:"headers"`
	Body    string               `json:"body"`
}

// LoadCases reads a case file.
func LoadCases(path string, data []byte) ([]Case, error) {
	var file struct {
		Version int    `json:"version"`
		Cases   []Case `json:"cases"`
	}
	root, err := datafile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(root.CheckVersion(formatVersion), root.Decode(&file)); err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(file.Cases, func(c Case) bool { return (c.Records == nil && c.Document == "") == (c.Code == "") }); at >= 0 || file.Cases == nil {
		return nil, root.At("cases", max(at, 0)).Errorf("each case needs either records, a document or a code")
	}
	return file.Cases, nil
}

// script is a Sender that plays a case's replies.
type script struct {
	mu   sync.Mutex
	left []writtenReply
	err  error
}

func (s *script) Send(_ context.Context, request fetch.Request, _ engines.Sink) (*engines.Document, error) {
	line := request.Method + " " + request.URL.String()
	if request.Body != nil {
		line += " " + string(request.Body)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	at := slices.IndexFunc(s.left, func(r writtenReply) bool { return r.Request == "" || r.Request == line }) // some go side by side
	switch {
	case len(s.left) == 0:
		s.err = fmt.Errorf("no reply is left for %s", line)
	case at < 0:
		s.err = fmt.Errorf("the request was %s, not %s", line, s.left[0].Request)
	}
	if s.err != nil {
		return nil, s.err
	}
	written := s.left[at]
	s.left = slices.Delete(s.left, at, at+1)
	reply := &engines.Document{URL: request.URL.String(), Status: cmp.Or(written.Status, http.StatusOK), Header: http.Header{}, Body: []byte(written.Body)}
	for _, header := range written.Headers {
		reply.Header.Add(header.Key, header.Value)
	}
	return reply, nil
}

// Try runs a case with no network, and says how the outcome differs.
func (a Adapter) Try(ctx context.Context, c Case) error {
	replies := &script{left: slices.Clone(c.Replies)}
	a.client.Sender, a.client.Secrets = replies, standInSecrets{}
	if c.Args == nil {
		c.Args = a.info.Example
	}
	values, err := a.info.Bind(engines.Operands{List: c.Args})
	if err != nil {
		return err
	}
	notes := new(engines.Collector)
	p, err := a.Run(ctx, values, cmp.Or(c.Limit, 20), notes)
	switch {
	case replies.err != nil:
		return replies.err
	case len(replies.left) > 0:
		return fmt.Errorf("%d replies were never asked for", len(replies.left))
	case err != nil && !engines.HasCode(err, c.Code):
		return fmt.Errorf("it ended with %s: %w", engines.AsError(err).Code, err)
	case err != nil:
		return nil
	case c.Document != "":
		return c.checkDocument(p, notes)
	case len(p.Items) != len(c.Records):
		return fmt.Errorf("it gave %d records, not %d: %.2000s", len(p.Items), len(c.Records), p.Source)
	}
	for i, item := range p.Items {
		var got, want any
		if json.Unmarshal(item, &got) != nil || json.Unmarshal(c.Records[i], &want) != nil || !reflect.DeepEqual(got, want) {
			return fmt.Errorf("record %d is %s, not %s", i+1, item, c.Records[i])
		}
	}
	return nil
}

func (c Case) checkDocument(p *page.Page, notes *engines.Collector) error {
	output, _ := notes.Result()
	warning := ""
	if output.Warnings != nil {
		warning = output.Warnings[0].Message
	}
	if got := strings.TrimSpace(p.Show(page.Read).Body); got != strings.TrimSpace(c.Document) {
		return fmt.Errorf("the document is:\n%.2000s", got)
	} else if warning != c.Warning {
		return fmt.Errorf("the warning is %q, not %q", warning, c.Warning)
	}
	return nil
}

// standInSecrets gives each secret its own name as its value, so that a case needs none.
type standInSecrets struct{ noSecrets }

func (standInSecrets) Secret(name, _ string) (string, error) { return name, nil }
