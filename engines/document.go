package engines

import (
	"context"
	"errors"
	"net/http"
	"time"

	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
	"browser-gateway/gates/budget"
)

// Document is bytes that have just been retrieved.
type Document struct {
	URL      string // after redirects
	Status   int    // 0 when it did not come over HTTP
	Header   http.Header
	Body     []byte
	Rendered bool // Body is a DOM after its scripts ran

	ReadPDF PDFReader // without one, a PDF is refused

	Memory  *budget.Lease // which Body and the page count against
	Partial bool          // Body is only the start, since no more fitted in memory
}

// PDFReader reads a PDF. With an error it may give the pages that came before it.
type PDFReader func(ctx context.Context, body []byte) (*page.Page, error)

func (d *Document) pdf(ctx context.Context, selector string) (*page.Page, error) {
	if d.ReadPDF == nil {
		return nil, Errorf(CodeUnsupportedContent, "this engine cannot read a PDF").WithHint("read its URL with browser_fetch")
	} else if selector != "" {
		return nil, Invalid("selector cannot be used on a PDF").WithHint("use find, or #page=N in the URL")
	}
	p, err := d.ReadPDF(ctx, d.Body)
	if p != nil {
		p.URL, p.Source, p.RetrievedAt = d.URL, d.Body, time.Now()
	}
	return p, err
}

// Page parses the document. With an error it may give the first pages of a PDF, or what fitted in memory.
func (d *Document) Page(ctx context.Context) (*page.Page, error) { return d.Select(ctx, "", nil) }

func (d *Document) input() extract.Input {
	return extract.Input{URL: d.URL, ContentType: d.Header.Get("Content-Type"), Body: d.Body, Rendered: d.Rendered}
}

func (d *Document) parse(ctx context.Context, selector string, redactor *gates.Redactor) (*page.Page, error) {
	in := d.input()
	in.Selector = selector
	if selector != "" && redactor.Active() {
		in.Redact = redactor.Redact
	}
	p, err := extract.Page(ctx, in)
	switch refusal, refused := errors.AsType[*extract.Refusal](err); {
	case refused && refusal.TooLarge:
		return nil, Errorf(CodeTooLarge, "%s", refusal.Reason).WithHint("%s", refusal.WayOut)
	case refused:
		return nil, Errorf(CodeUnsupportedContent, "%s", refusal.Reason).WithHint("%s", refusal.WayOut)
	case errors.Is(err, extract.ErrPDF):
		return d.pdf(ctx, selector)
	case errors.Is(err, extract.ErrBinary):
		return nil, Errorf(CodeUnsupportedContent, "this is not a document with text to read").Wrapping(err).
			WithHint("give the URL of a page or a text document")
	case errors.Is(err, extract.ErrTooDeep):
		return nil, Errorf(CodeTooDeep, "%v", err).WithHint("the page is broken or hostile; use another source")
	case errors.Is(err, extract.ErrSelectorNeedsHTML):
		return nil, Invalid("selector cannot be used").Quoting(err.Error()).WithHint("use find instead")
	case err != nil:
		return nil, err
	}
	p.RetrievedAt = time.Now()
	return p, nil
}
