// Package layout writes an API's replies as one Markdown document, by a text/template whose methods are in value.go.
package layout

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"text/template"

	"browser-gateway/engines"
)

// Layout is a template whose dot is the list of replies.
type Layout struct{ template *template.Template }

// Parse reads a layout.
func Parse(text string) (*Layout, error) {
	parsed, err := template.New("layout").Parse(text)
	return &Layout{parsed}, err
}

// Fill gives a page's Markdown, and says what of the page that lacks. The format is json, xml or text.
// An error means that the replies do not fit.
func (l *Layout) Fill(ctx context.Context, page *url.URL, format string, replies []*engines.Document) (markdown []byte, lacks string, _ error) {
	root, err := rootOf(ctx, page, format, replies)
	if err != nil {
		return nil, "", err
	}
	var out bytes.Buffer
	if err := l.template.Execute(&out, root); err != nil {
		// The cause tells what the reply lacks. The place in the layout is of no use to a caller.
		return nil, "", cmp.Or(errors.Unwrap(errors.Unwrap(err)), err)
	}
	return out.Bytes(), strings.Join(root.run.lacks, " and "), nil
}
