package extract

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/andybalholm/cascadia"

	"browser-gateway/evidence/extract/office"
	"browser-gateway/evidence/page"
)

// The reasons why a document cannot be read. Each is wrapped with its detail.
var (
	ErrBinary            = errors.New("not a text document")
	ErrPDF               = errors.New("a PDF, which takes a reader of its own")
	ErrTooDeep           = errors.New("the HTML is nested too deeply")
	ErrSelectorNeedsHTML = errors.New("a selector needs an HTML page")
)

// Input is a document as it arrived.
type Input struct {
	URL         string // after redirects
	ContentType string // the header; may be missing or wrong
	Body        []byte // decompressed; may be cut short
	Selector    string // CSS; marks Block.Selected and narrows Page.HTML

	// Redact, unless nil, changes the text and attributes that a selector is matched against.
	Redact func(string) string

	// Rendered says that Body is a live DOM, serialised as UTF-8 after scripts ran,
	// in which every element that the browser does not show has the hidden attribute.
	Rendered bool
}

// Page reads a document. It fills in all but RetrievedAt. An empty document is a
// Page with no blocks, not an error.
func Page(ctx context.Context, in Input) (*page.Page, error) {
	if in.Rendered {
		in.ContentType = "text/html; charset=utf-8"
		return readDocument(ctx, in)
	}
	if refusal := refusalOf(in); refusal != nil {
		return nil, refusal
	}
	switch {
	case office.IsZip(in.Body):
		return readArchive(ctx, in)
	case isSavedPage(in.Body):
		return readSavedPage(ctx, in)
	}
	return readDocument(ctx, in)
}

// readDocument reads one that is text, in any charset.
func readDocument(ctx context.Context, in Input) (*page.Page, error) {
	mediaType, err := mediaTypeOf(in)
	if err != nil {
		return nil, err
	}
	if in.Selector != "" && !isHTML(mediaType) {
		return nil, fmt.Errorf("%w, and this is %s", ErrSelectorNeedsHTML, mediaType)
	}

	out := &page.Page{URL: in.URL, MediaType: mediaType, Source: in.Body, Narrowed: in.Selector != ""}
	text := decode(in.Body, in.ContentType, mediaType)
	if isHTML(mediaType) {
		err = readHTML(ctx, out, text, in)
	} else {
		readOther(ctx, out, text)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	// As text, one of these would be a heap of escapes and base64. A site may have a page about one under its name.
	if among(".ipynb .mhtml .mht", extensionOf(in.URL)) && !isHTML(mediaType) && out.MediaType != notebookType && !out.Blank() && !json.Valid(in.Body) {
		return nil, refusalFor(office.ErrDamaged)
	}
	return out, nil
}

// CheckSelector reports why css cannot be used as Input.Selector.
func CheckSelector(css string) error {
	_, err := parseSelector(css)
	return err
}

const maxSelectorBytes = 4096

func parseSelector(css string) (cascadia.SelectorGroup, error) {
	if len(css) > maxSelectorBytes {
		return nil, fmt.Errorf("the selector has %d bytes, and the limit is %d", len(css), maxSelectorBytes)
	}
	group, err := cascadia.ParseGroup(css)
	if err != nil {
		return nil, fmt.Errorf("%q is not a CSS selector: %w", css, err)
	}
	return group, nil
}
