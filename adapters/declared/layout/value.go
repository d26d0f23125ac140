package layout

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"browser-gateway/engines"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
)

const (
	maxReplyBytes = 16 << 20
	maxDepth      = 200 // of JSON, which a layout walks once for each level
)

// run is one filling of a layout.
type run struct {
	ctx   context.Context
	page  *url.URL
	lacks []string
}

// value is what a layout sees: a place in the replies. Its methods take gjson paths.
type value struct {
	json gjson.Result
	run  *run
}

// rootOf is the list of replies, each as JSON.
func rootOf(ctx context.Context, asked *url.URL, format string, replies []*engines.Document) (value, error) {
	var all []any
	for _, reply := range replies {
		var content any
		var err error
		switch {
		case len(reply.Body) > maxReplyBytes || !utf8.Valid(reply.Body):
			err = fmt.Errorf("the reply is not UTF-8 text of at most %d MB", maxReplyBytes>>20)
		case format == "text":
			content = string(reply.Body)
		case format == "xml":
			var root element
			err = xml.Unmarshal(reply.Body, &root)
			content = root.tree()
		case depthOf(reply.Body) > maxDepth:
			err = errors.New("the reply is nested too deeply")
		default:
			content = json.RawMessage(reply.Body)
		}
		if err != nil {
			return value{}, err
		}
		all = append(all, content)
	}
	joined, err := json.Marshal(all)
	return value{gjson.ParseBytes(joined), &run{ctx: ctx, page: asked}}, err
}

func depthOf(document []byte) (deepest int) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	for depth := 0; deepest <= maxDepth; deepest = max(deepest, depth) {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
	}
	return deepest
}

type element struct {
	XMLName  xml.Name
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

// tree is a leaf's text, or else a list of children for each name.
func (e element) tree() any {
	if len(e.Children) == 0 {
		return e.Text
	}
	children := map[string][]any{}
	for _, child := range e.Children {
		children[child.XMLName.Local] = append(children[child.XMLName.Local], child.tree())
	}
	return children
}

// need is how drift is noticed. A null is there, and empty.
func (v value) need(at string) (gjson.Result, error) {
	found := v.json.Get(at)
	if !found.Exists() {
		return found, fmt.Errorf("the reply has no %s", at)
	}
	return found, v.run.ctx.Err()
}

// At is a part that must be there.
func (v value) At(at string) (value, error) {
	found, err := v.need(at)
	return value{found, v.run}, err
}

// Each is a list that must be there.
func (v value) Each(at string) ([]value, error) {
	found, err := v.need(at)
	if err != nil || !found.IsArray() {
		return nil, errors.Join(err, fmt.Errorf("%s is not a list", at))
	}
	var items []value
	for _, item := range found.Array() {
		items = append(items, value{item, v.run})
	}
	return items, nil
}

// Text is Markdown or plain text that must be there.
func (v value) Text(at string) (string, error) {
	found, err := v.need(at)
	if found.IsObject() || found.IsArray() {
		err = fmt.Errorf("%s is not text", at)
	}
	return strings.TrimSpace(strings.ReplaceAll(found.String(), "\r\n", "\n")), err
}

// Title is a line that must not be empty.
func (v value) Title(at string) (string, error) {
	if line := v.Line(at); line != "" {
		return line, nil
	}
	return "", fmt.Errorf("the reply has no %s", at)
}

// HTML is markup that must be there, as Markdown.
func (v value) HTML(at string) (string, error) {
	markup, err := v.Text(at)
	if err != nil {
		return "", err
	}
	p, err := extract.Page(v.run.ctx, extract.Input{URL: v.run.page.String(), Body: []byte(markup), Rendered: true})
	if err != nil {
		return "", err
	}
	return p.Show(page.Full).Body, nil
}

// Base64 is encoded text that must be there.
func (v value) Base64(at string) (string, error) {
	encoded, err := v.Title(at)
	text, invalid := base64.StdEncoding.DecodeString(strings.ReplaceAll(encoded, " ", ""))
	return string(text), errors.Join(err, invalid)
}

// Code is text in a fence that it cannot close, with the page's extension as its language.
func (v value) Code(at string) string {
	code, fence := v.json.Get(at).String(), "```"
	for strings.Contains(code, fence) {
		fence += fence
	}
	return fence + strings.TrimPrefix(path.Ext(v.run.page.EscapedPath()), ".") + "\n" + strings.TrimSuffix(code, "\n") + "\n" + fence
}

// Line is text or a list on one line, with entities decoded; "" if it is absent.
func (v value) Line(at string) string {
	var parts []string
	for _, part := range v.json.Get(at).Array() {
		parts = append(parts, strings.Join(strings.Fields(html.UnescapeString(part.String())), " "))
	}
	return strings.Join(parts, ", ")
}

// Int is 0 for a number that is absent.
func (v value) Int(at string) int { return int(v.json.Get(at).Int()) }

// Day is the date of a timestamp or of Unix seconds.
func (v value) Day(at string) string {
	if found := v.json.Get(at); found.Type == gjson.Number {
		return time.Unix(found.Int(), 0).UTC().Format(time.DateOnly)
	}
	day, _, _ := strings.Cut(v.Line(at), "T")
	return day
}

// Lacks tells the caller of a part of the page that the document does not have.
func (v value) Lacks(part string) string {
	if !slices.Contains(v.run.lacks, part) {
		v.run.lacks = append(v.run.lacks, part)
	}
	return ""
}
