package declared

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"browser-gateway/adapters"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
)

// conversions are what a field's `as` can be.
var conversions = []string{"", "text", "html", "markdown", "date", "number", "url", "list"}

const defaultMaxChars = 2000

// recorder makes the records of one reply.
type recorder struct {
	ctx      context.Context
	base     *url.URL
	values   adapters.Values
	redactor *gates.Redactor
	follow   func(context.Context, *url.URL) string
}

// record gives an entry's fields as a JSON object, without the empty ones. lacks is a required field that is absent.
func (a *Adapter) record(r recorder, entry node) (record json.RawMessage, lacks string) {
	var members []string
	for _, f := range a.file.Fields {
		value := r.read(f.Value, entry)
		raw := r.convert(f.Value, value)
		if leadsNowhere := f.Value.As == "url" && value.Str != "" && raw == ""; (!value.Exists() || leadsNowhere) && !f.Value.Optional {
			lacks = cmp.Or(lacks, f.Key)
		}
		if raw != "" {
			members = append(members, quote(f.Key)+":"+raw)
		}
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}"), lacks
}

// read fills a template from the entry, or failing that from the arguments.
func (r recorder) read(f field, entry node) gjson.Result {
	if f.Template == "" {
		return narrow(entry.value(f.At, f.As == "list"), f.Each)
	}
	found := adapters.Values{}
	for _, p := range parseTemplate(f.Template) {
		if p.name == "" {
			continue
		}
		if found[p.name] = cmp.Or(entry.value(p.name, false).String(), r.values[p.name]); found[p.name] == "" {
			return gjson.Result{}
		}
	}
	if !strings.Contains(f.Template, "://") {
		text, _ := expand(f.Template, found.Of)
		return gjson.Parse(quote(text))
	}
	address, err := fillURL(f.Template, found)
	if err != nil {
		return gjson.Result{}
	}
	return gjson.Parse(quote(address))
}

// narrow replaces each member of an object by what it has at the path. One that lacks it makes the whole absent.
func narrow(object gjson.Result, path string) gjson.Result {
	if path == "" {
		return object
	}
	var members []string
	whole := object.IsObject()
	object.ForEach(func(key, member gjson.Result) bool {
		value := member.Get(path)
		members, whole = append(members, key.Raw+":"+value.Raw), whole && value.Exists()
		return whole
	})
	if !whole {
		return gjson.Result{}
	}
	return gjson.Parse("{" + strings.Join(members, ",") + "}")
}

// convert gives a value's JSON, or "" if it is empty.
func (r recorder) convert(f field, value gjson.Result) string {
	switch {
	case value.IsArray():
		var parts []string
		entries, most := value.Array(), cmp.Or(f.Max, len(value.Raw))
		f.Max = 0 // of a list, it counts entries
		for _, entry := range entries {
			if raw := r.convert(f, entry); raw != "" && len(parts) < most {
				parts = append(parts, raw)
			} else if raw != "" {
				parts = append(parts, `"…"`)
				break
			}
		}
		if parts == nil {
			return ""
		}
		return "[" + strings.Join(parts, ",") + "]"
	case value.IsObject():
		return value.Get("@ugly").Raw
	case value.String() == "":
		return ""
	case f.As == "date":
		return quote(day(value))
	case value.Type != gjson.String:
		return value.Raw
	}
	text := strings.TrimSpace(value.Str)
	for _, step := range f.Replace {
		text = step.pattern.ReplaceAllString(text, step.with)
	}
	switch f.As {
	case "number":
		return cmp.Or(firstNumber(text), quote(text))
	case "url":
		if u, err := r.base.Parse(text); err == nil {
			return quoteAny(r.follow(r.ctx, u))
		}
	case "html":
		if tree := extract.HTMLTree(r.ctx, extract.Input{Body: []byte(text), Rendered: true}); tree != nil {
			text = extract.TextOf(tree)
		}
	case "markdown":
		if p, err := extract.Page(r.ctx, extract.Input{URL: r.base.String(), Body: []byte(text), Rendered: true}); err == nil {
			text = p.Show(page.Full).Body
		}
	case "text":
		text = strings.Join(strings.Fields(text), " ")
	}
	if text == "" {
		return ""
	}
	return quote(r.shorten(text, cmp.Or(f.Max, defaultMaxChars)))
}

func quoteAny(text string) string {
	if text == "" {
		return ""
	}
	return quote(text)
}

// shorten marks its cut.
func (r recorder) shorten(text string, chars int) string {
	start := r.redactor.Clip(text, chars)
	if space := strings.LastIndexAny(start, " \n"); utf8.RuneCountInString(start) > chars && space > len(start)/2 {
		return start[:space] + "…"
	}
	return start
}

// day is the date of a timestamp, or of Unix seconds or milliseconds. What it cannot read stays as it is.
func day(value gjson.Result) string {
	const firstMillisecond = 1e11 // as seconds, this is in the year 5138
	if value.Type == gjson.Number {
		if value.Num >= firstMillisecond {
			return time.UnixMilli(value.Int()).UTC().Format(time.DateOnly)
		}
		return time.Unix(value.Int(), 0).UTC().Format(time.DateOnly)
	}
	text := strings.TrimSpace(value.String())
	if _, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))]); err == nil {
		return text[:len(time.DateOnly)]
	}
	for _, layout := range []string{"Mon, 2 Jan 2006 15:04:05 -0700", "Mon, 2 Jan 2006 15:04:05 MST", "20060102150405"} {
		if at, err := time.Parse(layout, text); err == nil {
			return at.Format(time.DateOnly)
		}
	}
	return text
}

// firstNumber reads "1,204 points" as 1204. It is "" for what it could misread, such as 1,5 or 1.2k.
func firstNumber(text string) string {
	for word := range strings.FieldsSeq(text) {
		if !strings.ContainsAny(word, "0123456789") {
			continue
		}
		whole, fraction, _ := strings.Cut(strings.Trim(word, "()$€£"), ".")
		groups := strings.Split(whole, ",")
		for _, group := range groups[1:] {
			if len(group) != 3 {
				return ""
			}
		}
		number := strings.TrimSuffix(strings.Join(groups, "")+"."+fraction, ".")
		if _, err := strconv.ParseFloat(number, 64); err != nil || !json.Valid([]byte(number)) {
			return ""
		}
		return number
	}
	return ""
}
