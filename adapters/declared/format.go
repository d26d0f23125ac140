// Package declared runs adapters that are data: a YAML file says what to request
// and where the records are in the reply. docs/adapters.md gives the format.
package declared

import (
	"regexp"
	"strings"

	"browser-gateway/adapters"
	"browser-gateway/config/datafile"
	"browser-gateway/engines"
)

const formatVersion = 1

// file is an adapter as it is written.
type file struct {
	Version     int                             `json:"version"`
	Description string                          `json:"description"`
	Docs        string                          `json:"docs"`
	Note        string                          `json:"note"`
	Example     []string                        `json:"example"`
	Args        datafile.Map[adapters.Argument] `json:"args"`
	ReadOnly    bool                            `json:"read_only"` // of a request that is no GET
	Interval    float64                         `json:"interval"`  // seconds between two requests to a host

	Lookup  *lookup `json:"lookup"`
	Request request `json:"request"`
	Paging  paging  `json:"paging"`

	Reply  string              `json:"reply"` // json, html, xml or feed
	List   string              `json:"list"`
	Record string              `json:"record"` // in place of List, for a reply that is one record
	Skip   []condition         `json:"skip"`   // entries of the list that are no records
	Total  string              `json:"total"`
	Fields datafile.Map[field] `json:"fields"`
	signs

	document
}

// request is a template for one HTTP request.
type request struct {
	Method  string               `json:"method"`
	Service string               `json:"service"` // URL is then a path under the address in that variable
	URL     string               `json:"url"`
	Query   datafile.Map[string] `json:"query"`
	Headers datafile.Map[string] `json:"headers"`
	Form    datafile.Map[string] `json:"form"`
	JSON    datafile.JSON        `json:"json"`

	AsBrowser bool   `json:"as_browser"` // for a page that is meant for people
	Backoff   string `json:"backoff"`    // where a JSON reply has the seconds to wait before the next request
}

// lookup is a first request, whose JSON reply gives values for the second.
type lookup struct {
	Request request              `json:"request"`
	Values  datafile.Map[string] `json:"values"`
	Total   string               `json:"total"`
	signs
}

// signs tell the replies that are not records.
type signs struct {
	None   []condition `json:"none"`
	Errors []failure   `json:"errors"`
}

// paging says how a request's {size}, {page}, {offset} and {cursor} move on.
type paging struct {
	Size  int    `json:"size"`  // the most that a reply holds
	Start *int   `json:"start"` // the first page or offset
	Next  string `json:"next"`  // where a reply has the next cursor
}

// condition holds when all that it names is so.
type condition struct {
	Status   int     `json:"status"`
	At       string  `json:"at"`
	Is       *string `json:"is"`
	Contains string  `json:"contains"` // in the value at At, or else anywhere
	Missing  string  `json:"missing"`
}

// failure is an error that a site reports in its own way.
type failure struct {
	condition
	Code    engines.Code `json:"code"`
	Message string       `json:"message"` // where the site's own words are
	Hint    string       `json:"hint"`    // the next step, in place of the usual one
}

// field is one value of a record.
type field struct {
	At       string `json:"at"`
	Template string `json:"template"`
	Each     string `json:"each"` // a path in each member of the object at At
	As       string `json:"as"`
	Max      int    `json:"max"`
	Optional bool   `json:"optional"`

	Replace []replacement `json:"replace"`
}

// replacement rewrites what a regular expression matches in a field's text.
type replacement struct {
	pattern *regexp.Regexp
	with    string
}

// DecodeFrom reads {match, with}.
func (r *replacement) DecodeFrom(p datafile.Node) error {
	var written struct {
		Match string `json:"match"`
		With  string `json:"with"`
	}
	if err := p.Decode(&written); err != nil {
		return err
	} else if written.Match == "" {
		return p.Errorf("replace needs match, a regular expression")
	}
	pattern, err := regexp.Compile(written.Match)
	if err != nil {
		return p.At("match").Errorf("%.200v", err)
	}
	*r = replacement{pattern, written.With}
	return nil
}

// DecodeFrom also takes the short form: a path, with "?" after it if the field is optional.
func (f *field) DecodeFrom(p datafile.Node) error {
	type long field
	if !p.IsText() {
		return p.Decode((*long)(f))
	}
	err := p.Decode(&f.At)
	f.At, f.Optional = strings.CutSuffix(f.At, "?")
	return err
}

// templates lists every text of the request that may hold placeholders.
func (r *request) templates() []string {
	all := []string{r.URL}
	for _, texts := range []datafile.Map[string]{r.Query, r.Headers, r.Form} {
		for _, entry := range texts {
			all = append(all, entry.Value)
		}
	}
	if r.JSON != nil {
		all = append(all, string(r.JSON))
	}
	return all
}

func (r *request) uses(name string) bool {
	for _, template := range r.templates() {
		for _, p := range parseTemplate(template) {
			if p.name == name {
				return true
			}
		}
	}
	return false
}
