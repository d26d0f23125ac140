package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"browser-gateway/engines"
)

const (
	maxAPIs         = 5
	maxAPIsExamined = 20
	maxAPIURL       = 200
	apiTimeout      = 500 * time.Millisecond
	minTokenLength  = 24
)

// The words of a URL that mark it as no source of content.
const (
	trackerWords = " analytics track tracker tracking telemetry beacon pixel collect metrics sentry rum ads doubleclick experiment experiments" +
		" consent config flags log logs ping heartbeat captcha challenge i18n locales "
	credentialWords = " auth authorize authorization oauth oauth2 login logout signin sso saml session sessions sessionid sid token tokens csrf xsrf" +
		" jwt key apikey secret password passwd sig signature credential credentials otp nonce "
)

// withAPIs lists the JSON endpoints that the page called. It returns the page,
// unless that shows nothing: then the largest of their replies stands in.
func (t *tab) withAPIs(ctx context.Context, seen renderedPage, sink engines.Sink) *engines.Document {
	if seen.wall != "" || seen.Status >= http.StatusBadRequest {
		return seen.Document
	}
	ctx, stop := context.WithTimeout(ctx, share(ctx, apiTimeout))
	defer stop()
	var apis engines.APIs
	largest := &engines.Document{Header: http.Header{"Content-Type": {"application/json"}}, Rendered: true}
	for _, call := range t.dataCalls() {
		body, err := t.driver.Body(ctx, call.id)
		if err != nil || !holdsData(body) {
			continue
		}
		if len(apis) < maxAPIs {
			apis = append(apis, call.method+" "+call.url)
		}
		if len(body) > len(largest.Body) {
			largest.URL, largest.Status, largest.Body = call.url, call.status, body
		}
	}
	sink.Note(apis)
	if !seen.blank || apis == nil {
		return seen.Document
	}
	sink.Note(engines.Errorf(engines.CodeAPIContent, "the page shows nothing, so this is the largest JSON reply that it asked for").
		WithHint("it may not be what the page is about").Warning())
	largest.Memory = sink.Memory()
	return largest
}

// dataCalls are the present document's successful requests that may be shown, one for each endpoint.
func (t *tab) dataCalls() (calls []request) {
	t.window.mu.Lock()
	defer t.window.mu.Unlock()
	listed := map[string]bool{}
	for _, r := range t.requests {
		endpoint, _, _ := strings.Cut(r.url, "?")
		answered := r.ended && r.failure == "" && r.status/100 == 2
		current := t.document == nil || r.serial > t.document.serial
		if (r.kind == "xhr" || r.kind == "fetch") && answered && current && !listed[endpoint] && len(calls) < maxAPIsExamined && isPublicAPI(r.url) {
			listed[endpoint], calls = true, append(calls, *r)
		}
	}
	return calls
}

func holdsData(body []byte) bool {
	body = bytes.TrimSpace(body)
	return len(body) > len("{}") && (body[0] == '{' || body[0] == '[') && json.Valid(body)
}

func isTracker(address string) bool {
	u, err := url.Parse(address)
	return err == nil && slices.ContainsFunc(wordsOf(u.Path), func(word string) bool { return strings.Contains(trackerWords, " "+word+" ") })
}

// isPublicAPI errs towards leaving an endpoint out.
func isPublicAPI(address string) bool {
	u, err := url.Parse(address)
	if err != nil || len(address) > maxAPIURL || u.User != nil || u.Host == "" {
		return false
	}
	names, values := wordsOf(u.Hostname()+" "+u.Path), strings.Split(u.Path, "/")
	for _, pair := range strings.FieldsFunc(u.RawQuery, func(c rune) bool { return c == '&' || c == ';' }) {
		name, value, _ := strings.Cut(pair, "=")
		names, values = append(names, wordsOf(name)...), append(values, value)
	}
	return !slices.ContainsFunc(values, looksLikeToken) && !slices.ContainsFunc(names, func(word string) bool {
		return slices.Contains(strings.Fields(trackerWords+credentialWords), word)
	})
}

// wordsOf splits at punctuation and within camelCase.
func wordsOf(text string) []string {
	var spaced strings.Builder
	var last rune
	for _, c := range text {
		if unicode.IsUpper(c) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		last = c
	}
	return strings.FieldsFunc(spaced.String(), isPunctuation)
}

func isPunctuation(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }

// looksLikeToken tells a long random string from a slug, which has few digits.
func looksLikeToken(text string) bool {
	digits := 0
	for _, c := range text {
		if unicode.IsDigit(c) {
			digits++
		}
	}
	return len(text) >= minTokenLength && digits*4 >= len(text) ||
		slices.ContainsFunc(strings.FieldsFunc(text, isPunctuation), func(run string) bool { return len(run) >= minTokenLength })
}
