package declared

import (
	"cmp"
	"encoding/json"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"browser-gateway/adapters"
	"browser-gateway/config"
	"browser-gateway/config/datafile"
	"browser-gateway/engines"
	"browser-gateway/engines/fetch"
)

const maxValueBytes = 4000

// argumentTypes are what an argument's value can be held to.
var argumentTypes = []string{"", "string", "integer", "number", "boolean", "url"}

// complete adds the defaults, and checks each value against its type.
func (a *Adapter) complete(given adapters.Values) (adapters.Values, error) {
	values := adapters.Values{}
	for _, argument := range a.info.Args {
		value := cmp.Or(given[argument.Name], argument.Default)
		if value == "" {
			continue
		}
		value, wanted := normalise(argument, value)
		if wanted != "" {
			return nil, engines.Invalid("the argument %s must be %s", argument.Name, wanted).WithHint("correct it in args")
		}
		values[argument.Name] = value
	}
	return values, nil
}

// normalise spells a value as JSON would, or says what it should have been.
func normalise(argument adapters.Argument, value string) (_, wanted string) {
	if len(value) > maxValueBytes {
		return "", "at most " + strconv.Itoa(maxValueBytes) + " bytes"
	}
	if argument.Enum != nil && !slices.Contains(argument.Enum, value) {
		return "", "one of " + strings.Join(argument.Enum, ", ")
	}
	switch argument.Type {
	case "integer":
		if n, err := strconv.ParseInt(value, 10, 64); err == nil {
			return strconv.FormatInt(n, 10), ""
		}
		return "", "a whole number"
	case "number":
		if n, err := strconv.ParseFloat(value, 64); err == nil && !math.IsInf(n, 0) && !math.IsNaN(n) {
			return strconv.FormatFloat(n, 'f', -1, 64), ""
		}
		return "", "a number"
	case "boolean":
		if is, err := strconv.ParseBool(value); err == nil {
			return strconv.FormatBool(is), ""
		}
		return "", "true or false"
	case "url":
		if u, err := webURL(value); err == nil {
			return u.String(), ""
		}
		return "", "an http or https URL"
	}
	return value, ""
}

func webURL(text string) (*url.URL, error) {
	u, err := engines.ParseURL(text)
	if err == nil && u.Scheme != "http" && u.Scheme != "https" {
		return nil, engines.Errorf(engines.CodeInvalidURL, "an adapter requests only http and https URLs").WithHint("give such a URL")
	}
	return u, err
}

// build makes a request for a reply of a format. The secrets go in last, once it is known where it leads without them.
func (a *Adapter) build(r *request, values adapters.Values, format string) (fetch.Request, error) {
	built, err := a.fill(r, values)
	if err != nil {
		return built, err
	}
	values, hasSecret, err := a.withSecrets(r, values, built.URL)
	if host := built.URL.Host; hasSecret {
		if built, err = a.fill(r, values); err == nil && built.URL.Host != host {
			err = engines.Invalid("a secret cannot be part of a host's name").WithHint("correct the adapter's file")
		}
	}
	if built.HasSecret = hasSecret; built.Header.Get("Accept") == "" {
		built.Header.Set("Accept", cmp.Or(map[string]string{"json": "application/json", "html": "text/html"}[format], "*/*"))
	}
	return built, err
}

// fill fills a request's templates. A value stays a value wherever it lands.
func (a *Adapter) fill(r *request, values adapters.Values) (fetch.Request, error) {
	built := fetch.Request{Method: cmp.Or(r.Method, http.MethodGet), Header: http.Header{"User-Agent": {a.client.UserAgent}}}
	built.Interval = time.Duration(a.file.Interval * float64(time.Second))
	address, err := fillURL(r.URL, values)
	if err != nil {
		return built, err
	}
	if r.Backoff != "" {
		built.Backoff = func(body []byte) float64 { return gjson.GetBytes(body, r.Backoff).Float() }
	}
	var query []string
	if r.Service != "" {
		if built.Service = a.client.Services[r.Service]; built.Service == nil {
			return built, engines.Errorf(engines.CodeEngineUnavailable, "%s has no service to ask", a.info.Name).
				WithHint("set %s%s to its address", config.Prefix, r.Service)
		}
		base := *built.Service
		base.RawQuery, query = "", []string{base.RawQuery}
		address = strings.TrimSuffix(strings.TrimSuffix(base.String(), "/"), address) + address
	}
	if built.URL, err = webURL(address); err != nil {
		return built, err
	}
	query = append(query, built.URL.RawQuery, encode(r.Query, values))
	built.URL.RawQuery = strings.Join(slices.DeleteFunc(query, func(part string) bool { return part == "" }), "&")

	switch {
	case r.JSON != nil:
		body, _ := a.fillJSON(gjson.ParseBytes(r.JSON), values)
		built.Body = []byte(body)
		built.Header.Set("Content-Type", "application/json")
	case r.Form != nil:
		built.Body = []byte(encode(r.Form, values))
		built.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for _, header := range r.Headers {
		value, filled := expand(header.Value, values.Of)
		if strings.ContainsFunc(value, func(c rune) bool { return c < ' ' }) {
			return built, engines.Invalid("a value for the header %s holds a control character", header.Key).WithHint("take it out of args")
		} else if filled {
			built.Header.Set(header.Key, value)
		}
	}
	return built, nil
}

func encode(parameters datafile.Map[string], values adapters.Values) string {
	var pairs []string
	for _, parameter := range parameters {
		if value, filled := expand(parameter.Value, values.Of); filled {
			pairs = append(pairs, url.QueryEscape(parameter.Key)+"="+url.QueryEscape(value))
		}
	}
	return strings.Join(pairs, "&")
}

// fillURL escapes each value for its part of the URL, so that none can name another host or path.
func fillURL(template string, values adapters.Values) (string, error) {
	pieces := parseTemplate(template)
	address := ""
	for i, p := range pieces {
		value := p.spell(values[p.name])
		_, afterScheme, hasScheme := strings.Cut(address, "://")
		switch {
		case p.name == "":
			value = p.text
		case address == "": // an argument of the type url
			if i+2 < len(pieces) || pieces[i+1].text != "" {
				value = strings.TrimSuffix(value, "/")
			}
		case strings.ContainsAny(address, "?#"):
			value = url.QueryEscape(value)
		case hasScheme && !strings.Contains(afterScheme, "/") && pieces[0].text != "":
			if value == "" || strings.Trim(value, nameBytes) != "" {
				return "", engines.Invalid("the argument %s must be a host's name, or part of one", p.name).WithHint("leave out the scheme, port and path")
			}
		default:
			segments := []string{value}
			if p.form == formPath {
				segments = strings.Split(strings.Trim(value, "/"), "/")
			}
			for i, segment := range segments {
				if segment == "." || segment == ".." {
					return "", engines.Invalid("the argument %s cannot hold %q as part of a path", p.name, segment).WithHint("correct it in args")
				}
				segments[i] = url.PathEscape(segment)
			}
			value = strings.Join(segments, "/")
		}
		address += value
	}
	return address, nil
}

// fillJSON leaves out members that got no value. A string that is one placeholder takes its argument's type.
func (a *Adapter) fillJSON(template gjson.Result, values adapters.Values) (raw string, filled bool) {
	if template.Type == gjson.String {
		text, filled := expand(template.Str, values.Of)
		if pieces := parseTemplate(template.Str); len(pieces) == 3 && template.Str == "{"+pieces[1].name+"}" && a.isBare(pieces[1].name) {
			return text, filled
		}
		return quote(text), filled
	}
	if template.Type != gjson.JSON {
		return template.Raw, true
	}
	var members []string
	template.ForEach(func(key, value gjson.Result) bool {
		if raw, filled := a.fillJSON(value, values); filled && template.IsObject() {
			members = append(members, key.Raw+":"+raw)
		} else if filled {
			members = append(members, raw)
		}
		return true
	})
	return template.Raw[:1] + strings.Join(members, ",") + template.Raw[len(template.Raw)-1:], true
}

func (a *Adapter) isBare(name string) bool {
	return name == "size" || name == "page" || name == "offset" || slices.ContainsFunc(a.info.Args, func(argument adapters.Argument) bool {
		return argument.Name == name && slices.Contains([]string{"integer", "number", "boolean"}, argument.Type)
	})
}

// quote leaves <, > and & alone, since their escapes cost tokens.
func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be
	return strings.TrimSuffix(out.String(), "\n")
}
