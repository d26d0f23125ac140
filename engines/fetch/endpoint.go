package fetch

import (
	"context"
	"net/url"
	"strings"

	"browser-gateway/engines"
)

const pageInstead = "view=full reads the page itself"

// Endpoints knows the sites that publish their pages through a public API.
type Endpoints interface {
	// For gives the endpoint that answers this very page, or nil. It sends nothing.
	For(page *url.URL) Endpoint
}

// Endpoint makes one document of an API's replies.
type Endpoint func(context.Context, engines.Sink) (Composed, error)

// Composed is a page as its site's API has it.
type Composed struct {
	*engines.Document
	Sources []string // the URLs that were requested
	Lacks   string   // what of the page it does not have, if anything
}

// endpointRung asks a site's API in place of its page. It gives a document only when it has a whole one.
type endpointRung struct{ endpoints Endpoints }

func (endpointRung) name() string { return "endpoint" }

func (e endpointRung) suits(c *climb) bool {
	return e.endpoints != nil && c.overHTTP() && c.browser != "required" && !c.needsHTML() && e.endpoints.For(c.url) != nil
}

func (e endpointRung) get(ctx context.Context, c *climb) (*engines.Document, error) {
	var got Composed
	var err error = engines.Invalid("its adapter has just been removed")
	if endpoint := e.endpoints.For(c.url); endpoint != nil {
		got, err = endpoint(ctx, c.sink)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil { // whatever it is, a denial too, it says nothing of the page itself
		return nil, engines.Errorf(engines.CodeEngineUnavailable, "the site's API did not serve").Wrapping(err).WithHint(pageInstead)
	}
	if got.Lacks != "" {
		got.Lacks = ", and lacks " + got.Lacks
	}
	c.sink.Note(engines.Errorf(engines.CodeOtherSource, "this was made from the site's public API, not its page%s", got.Lacks).
		Quoting(strings.Join(got.Sources, " ")).WithHint(pageInstead).Warning())
	return got.Document, nil
}
