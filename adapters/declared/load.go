package declared

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"browser-gateway/adapters"
	"browser-gateway/config/datafile"
	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
	"browser-gateway/gates"
)

// Sender makes a request. An error status is a reply, not an error.
type Sender interface {
	Send(context.Context, fetch.Request, engines.Sink) (*engines.Document, error)
}

// Client is how adapters reach their sites.
type Client struct {
	Sender     Sender
	Redactor   *gates.Redactor     // nil if there are no secrets
	Secrets    Secrets             // likewise
	UserAgent  string              // several services refuse a client that does not name itself
	CookiesDir string              // where each site that is asked as a browser has its cookies
	Services   map[string]*url.URL // by variable, without its prefix; nil for one that is not set
}

// Adapter is a file that has been checked.
type Adapter struct {
	file   file
	info   adapters.Info
	client Client
}

// pagingNames are the placeholders that the runner fills.
var pagingNames = []string{"size", "page", "offset", "cursor"}

// Load reads an adapter. A fault is a *datafile.Error.
func Load(name, path string, data []byte, client Client) (*Adapter, error) {
	client.Redactor = cmp.Or(client.Redactor, new(gates.Redactor))
	client.Secrets = cmp.Or[Secrets](client.Secrets, noSecrets{})
	a := &Adapter{client: client}
	root, err := datafile.Parse(path, data)
	if err == nil {
		err = root.CheckVersion(formatVersion)
	}
	if err == nil {
		err = root.Decode(&a.file)
	}
	if err != nil {
		return nil, err
	}
	f := &a.file
	f.Reply = cmp.Or(f.Reply, "json")
	a.info = adapters.Info{Name: name, Description: f.Description, Example: f.Example, Fields: f.Fields.Keys(), Docs: f.Docs, Note: f.Note}
	for _, entry := range f.Args {
		entry.Value.Name = entry.Key
		a.info.Args = append(a.info.Args, entry.Value)
	}
	a.info.Writes = !f.ReadOnly && (f.Request.writes() || f.Lookup != nil && f.Lookup.Request.writes())
	if !(f.Interval >= 0 && f.Interval <= fetch.MaxInterval.Seconds()) {
		return nil, root.At("interval").Errorf("interval must be from 0 to %v seconds", fetch.MaxInterval.Seconds())
	}
	checks := []func(datafile.Node) error{a.checkArguments, a.checkRequests, a.checkReply, a.checkFields}
	if f.Page != "" || f.Requests != nil || f.Layout != "" {
		checks = []func(datafile.Node) error{a.checkDocument, a.checkArguments}
	}
	for _, check := range checks {
		if err := check(root); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (r *request) writes() bool { return r.Method != "" && r.Method != http.MethodGet }

// Info implements adapters.Adapter.
func (a *Adapter) Info() adapters.Info { return a.info }

func (a *Adapter) checkArguments(root datafile.Node) error {
	for _, argument := range a.info.Args {
		at := root.At("args", argument.Name)
		if slices.Contains(pagingNames, argument.Name) {
			return at.Errorf("the name %s is taken by paging; choose another", argument.Name)
		} else if !slices.Contains(argumentTypes, argument.Type) {
			return at.At("type").Errorf("type must be one of %s", strings.Join(argumentTypes[1:], ", "))
		} else if _, wanted := normalise(argument, argument.Default); argument.Default != "" && wanted != "" {
			return at.At("default").Errorf("the default must be %s", wanted)
		}
	}
	if a.info.Example == nil {
		return nil
	}
	values, err := a.info.Bind(engines.Operands{List: a.info.Example})
	if err == nil {
		_, err = a.complete(values)
	}
	if err != nil {
		return root.At("example").Errorf("the example does not fit: %v", err)
	}
	return nil
}

func (a *Adapter) checkRequests(root datafile.Node) error {
	f := &a.file
	known := slices.Concat(f.Args.Keys(), pagingNames)
	if l := f.Lookup; l != nil {
		if err := cmp.Or(a.checkRequest(&l.Request, root.At("lookup", "request"), known), l.check(root.At("lookup"), "json")); err != nil {
			return err
		}
		known = append(known, l.Values.Keys()...)
	}
	paged := f.Request.uses("page") || f.Request.uses("offset")
	if f.Paging.Size < 1 && (paged || f.Request.uses("size")) {
		return root.At("paging").Errorf("the request is paged, so paging needs size: the most records that one reply can hold")
	} else if f.Request.uses("cursor") != (f.Paging.Next != "") {
		return root.At("paging").Errorf("{cursor} in the request and next in paging go together")
	}
	return a.checkRequest(&f.Request, root.At("request"), known)
}

func (a *Adapter) checkRequest(r *request, at datafile.Node, known []string) error {
	for _, template := range r.templates() {
		for _, p := range parseTemplate(template) {
			if p.name != "" && !slices.Contains(known, p.name) && !strings.HasPrefix(p.name, secretPrefix) {
				return at.Errorf("{%s} is no argument%s", p.name, engines.DidYouMean(p.name, known))
			} else if !slices.Contains([]string{"", formPath, formQuoted, formMDY}, p.form) {
				return at.Errorf("{%s:%s} has no such form; there are %s, %s and %s", p.name, p.form, formPath, formQuoted, formMDY)
			}
		}
	}
	_, isService := a.client.Services[r.Service]
	fromArgument := slices.ContainsFunc(a.info.Args, func(argument adapters.Argument) bool {
		return argument.Type == "url" && strings.HasPrefix(r.URL, "{"+argument.Name+"}")
	})
	switch {
	case !slices.Contains([]string{"", "GET", "POST", "PUT", "PATCH", "DELETE"}, r.Method):
		return at.At("method").Errorf("method must be GET, POST, PUT, PATCH or DELETE")
	case (r.JSON != nil || r.Form != nil) && !r.writes(), r.JSON != nil && r.Form != nil:
		return at.Errorf("a body is either json or form, and needs a method such as POST")
	case r.AsBrowser && (r != &a.file.Request || r.writes() && r.Form == nil || r.Service != "" || r.Headers != nil || r.tokens() != nil):
		return at.At("as_browser").Errorf("as_browser is for the main request, as a GET or a form with no headers, secret or service")
	case r.Service != "" && (!isService || !strings.HasPrefix(r.URL, "/")):
		return at.At("service").Errorf("service must name a variable such as SEARXNG_URL, and url then starts with /")
	case r.Service == "" && !fromArgument && !strings.HasPrefix(r.URL, "https://") && !strings.HasPrefix(r.URL, "http://"):
		return at.At("url").Errorf("the request needs a url that starts with https://, http:// or an argument of the type url")
	}
	return nil
}

func (a *Adapter) checkReply(root datafile.Node) error {
	f := &a.file
	if f.Reply == "feed" {
		f.List = cmp.Or(f.List, "entries")
	}
	switch {
	case !slices.Contains([]string{"json", "html", "xml", "feed"}, f.Reply):
		return root.At("reply").Errorf("reply must be json, html, xml or feed")
	case (f.List == "") == (f.Record == ""):
		return root.At("list").Errorf("give either list or record, to say where the reply has them; @this is a JSON reply's top")
	case isMarkup(f.Reply) && f.None == nil:
		return root.At("reply").Errorf("none is needed, since markup with no match could as well be a changed site")
	}
	for i := range f.Skip {
		if err := f.Skip[i].check(root.At("skip", i), f.Reply); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkPath(f.List, root.At("list"), f.Reply), checkPath(f.Record, root.At("record"), f.Reply), checkPath(f.Total, root.At("total"), f.Reply),
		checkPath(f.Paging.Next, root.At("paging", "next"), f.Reply), f.check(root, f.Reply))
}

func (a *Adapter) checkFields(root datafile.Node) error {
	if !slices.ContainsFunc(a.file.Fields, func(f datafile.Entry[field]) bool { return !f.Value.Optional }) {
		return root.At("fields").Errorf("fields needs at least one that is not optional, so that a change of the site is noticed")
	}
	for _, entry := range a.file.Fields {
		f, at := entry.Value, root.At("fields", entry.Key)
		if (f.At == "") == (f.Template == "") {
			return at.Errorf("a field needs either at or template")
		} else if !slices.Contains(conversions, f.As) {
			return at.At("as").Errorf("as must be one of %s", strings.Join(conversions[1:], ", "))
		} else if err := checkPath(f.At, at, a.file.Reply); err != nil {
			return err
		}
	}
	return nil
}

func (s *signs) check(at datafile.Node, reply string) error {
	for i := range s.None {
		if err := s.None[i].check(at.At("none", i), reply); err != nil {
			return err
		}
	}
	for i, f := range s.Errors {
		at := at.At("errors", i)
		if failureWords(f.Code) == nil {
			return at.At("code").Errorf("code must be rate_limited, challenge, login_required, invalid_request or http_status")
		} else if err := cmp.Or(f.check(at, reply), checkPath(f.Message, at, reply)); err != nil {
			return err
		}
	}
	return nil
}

func (c *condition) check(at datafile.Node, reply string) error {
	if *c == (condition{}) || c.Is != nil && c.At == "" {
		return at.Errorf("a condition needs status, at, contains or missing; is goes with at")
	}
	return cmp.Or(checkPath(c.At, at, reply), checkPath(c.Missing, at, reply))
}

func checkPath(path string, at datafile.Node, reply string) error {
	if path == "" || !isMarkup(reply) {
		return nil
	}
	if _, _, err := parseSelector(path); err != nil {
		return at.Errorf("%.60q is not a CSS selector: %v", path, err)
	}
	return nil
}

var _ adapters.Adapter = (*Adapter)(nil)
