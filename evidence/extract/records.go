package extract

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"browser-gateway/evidence/page"
)

const (
	maxEnvelopeDepth = 4
	maxRecordDepth   = 32
)

// Reply is what a program or a service answered, as a Page. JSON that is mainly a list
// becomes items, so that limit and silent-zero see the list whatever it is called. All
// that stood around the list is kept as it was, counts included. Anything else is text.
func Reply(output []byte) *page.Page {
	output = bytes.ToValidUTF8(bytes.TrimSpace(output), []byte("\uFFFD"))
	var compact bytes.Buffer
	if len(output) == 0 || output[0] != '{' && output[0] != '[' || json.Compact(&compact, output) != nil {
		return lines(output)
	}
	whole := gjson.Parse(compact.String())
	list, found := resultList(whole)
	if !found {
		if len(whole.Map()) == 0 {
			return Records([]json.RawMessage{})
		}
		return Records([]json.RawMessage{compact.Bytes()})
	}
	items := []json.RawMessage{}
	for _, item := range list.Array() {
		items = append(items, json.RawMessage(item.Raw))
	}
	p := Records(items)
	if p.Source = output; list.Raw != whole.Raw {
		envelope := whole.Raw[:list.Index] + `"(the items)"` + whole.Raw[list.Index+len(list.Raw):]
		p.Report = []page.Block{{Kind: page.Record, Text: envelope}}
	}
	return p
}

// Records is a page of structured data. A record's text is its fields in words, which claims are checked against.
func Records(items []json.RawMessage) *page.Page {
	p := &page.Page{RetrievedAt: time.Now(), MediaType: "application/json", Items: items}
	for _, item := range items {
		fields := fieldsOf(gjson.ParseBytes(item), "", 0, nil)
		p.Blocks = append(p.Blocks, page.Block{Kind: page.Record, Text: strings.Join(fields, "; "), Main: true})
		p.Source = append(append(p.Source, item...), '\n')
	}
	return p
}

// Rows is Records for values of our own, which can always be encoded.
func Rows[Row any](rows ...Row) *page.Page {
	items := []json.RawMessage{}
	for _, row := range rows {
		items = append(items, Item(row))
	}
	return Records(items)
}

// Item is a value's JSON on one line.
func Item(value any) json.RawMessage {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false) // the escapes cost tokens
	_ = encoder.Encode(value)    // our own values, or decoded JSON
	return bytes.TrimSpace(line.Bytes())
}

func fieldsOf(value gjson.Result, name string, depth int, fields []string) []string {
	if value.Type != gjson.JSON || depth == maxRecordDepth {
		if text := value.String(); text != "" {
			fields = append(fields, strings.TrimPrefix(name+": ", ": ")+text)
		}
		return fields
	}
	value.ForEach(func(key, part gjson.Result) bool {
		inner := name
		if key.Type == gjson.String {
			inner = strings.TrimSpace(name + " " + key.Str)
		}
		fields = fieldsOf(part, inner, depth+1, fields)
		return true
	})
	return fields
}

// lines keeps a program's text as it was printed, with a block for each line.
func lines(output []byte) *page.Page {
	p := &page.Page{RetrievedAt: time.Now(), MediaType: "text/plain", Source: output}
	tight := true
	for line := range strings.Lines(string(output)) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			p.Blocks = append(p.Blocks, page.Block{Text: line, Main: true, Tight: tight})
		}
		tight = line != ""
	}
	return p
}

// resultList finds the list that a reply is about: the largest, if it outweighs the rest
// of the reply's text. The tags of one record do not, and nor does an empty list of errors.
func resultList(whole gjson.Result) (best gjson.Result, found bool) {
	if whole.IsArray() {
		return whole, true
	}
	prose, bestName := 0, ""
	var visit func(value gjson.Result, depth int)
	visit = func(value gjson.Result, depth int) {
		value.ForEach(func(key, part gjson.Result) bool {
			name := strings.ToLower(key.Str)
			switch {
			case isBookkeeping(name):
			case part.IsArray():
				if !found || len(part.Raw) > len(best.Raw) || len(part.Raw) == len(best.Raw) && namesResults(name) {
					best, bestName, found = part, name, true
				}
			case part.IsObject() && depth < maxEnvelopeDepth:
				visit(part, depth+1)
			case part.Type == gjson.String:
				prose += len(part.Str)
			}
			return true
		})
	}
	visit(whole, 0)
	const smallEnvelope = 120 // a user's name, a section's title
	switch {
	case found && best.Raw == "[]":
		return best, !holdsRecord(whole, bestName, 0) && (namesResults(bestName) || prose <= smallEnvelope)
	case !found || isAttribute(bestName) && prose > 0:
		return best, false
	case namesResults(bestName) || len(best.Raw) >= prose:
		return best, true
	}
	return best, prose <= smallEnvelope
}

// holdsRecord reports whether a reply whose lists are all empty has a thing of its own, as a post without comments does.
// A title beside empty results, or beside a count of zero, only names what was looked for.
func holdsRecord(value gjson.Result, listName string, depth int) bool {
	var nested, described, hasText, hasList, countsNone bool
	value.ForEach(func(key, part gjson.Result) bool {
		switch name := strings.ToLower(key.Str); {
		case isBookkeeping(name):
		case part.IsObject():
			nested = nested || depth < maxEnvelopeDepth && holdsRecord(part, listName, depth+1)
		case part.IsArray():
			hasList = true
		case part.Str != "":
			hasText, described = true, described || among("title name text body content description summary username author", name)
		default:
			countsNone = countsNone || part.Raw == "0" && among("count total", name)
		}
		return true
	})
	if depth > 0 && !hasList {
		return nested || hasText
	}
	return nested || described && !countsNone && !namesResults(listName)
}

func among(words, name string) bool { return slices.Contains(strings.Fields(words), name) }

func namesResults(name string) bool {
	return among("results result items data hits list records rows entries edges nodes", name)
}

func isAttribute(name string) bool {
	return among("tags labels topics keywords categories languages authors aliases images roles", name)
}

// isBookkeeping is a field that tells of the request, and not of its answer.
func isBookkeeping(name string) bool {
	return among("errors warnings meta metadata links _links facets filters suggestions query q url id cursor next next_cursor status hint paging pagination pageinfo page_info params request", name)
}
