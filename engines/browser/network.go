package browser

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	withheld        = "[redacted]"
	credentialField = `[\w.\[\]%-]*(?:passw(?:or)?d|passphrase|passcode|secret|token|api[_-]?key|csrf|xsrf|credential|cvv|cvc|card[_-]?n(?:umber|o))[\w.\[\]%-]*|pwd|pass|pin|otp`
)

var (
	credentialHeader = regexp.MustCompile(`(?i)authorization|cookie|token|secret|csrf|xsrf|session|passw|-key$|apikey|-auth$|signature`)
	authScheme       = regexp.MustCompile(`(?i)^(bearer|basic|token|digest) `)
	// Each has a credential's name as its first group, and then its value: in JSON, a form, and a multipart form.
	credentialValues = map[*regexp.Regexp]string{
		regexp.MustCompile(`(?i)("(?:` + credentialField + `)"\s*:\s*)"(?:[^"\\]|\\.)+"`): `$1"` + withheld + `"`,
		regexp.MustCompile(`(?i)((?:^|&)(?:` + credentialField + `)=)[^&]+`):              `$1` + withheld,
		regexp.MustCompile(`(?i)(; name="(?:` + credentialField + `)"\r\n\r\n)[^\r]+`):    `$1` + withheld,
	}
)

func (q *request) String() string { return fmt.Sprintf("r%d %s %s", q.serial, q.exchange(), q.kind) }

func (r *run) network(ctx context.Context, s Step) (outcome, error) {
	t := r.tab
	var lines []string
	var named *request
	t.window.mu.Lock()
	for _, q := range t.requests {
		if r.passesFilter(q.String(), s.Value) {
			lines = append(lines, q.String())
		}
		if s.Value == "r"+strconv.Itoa(q.serial) {
			named = new(*q)
		}
	}
	t.window.mu.Unlock()
	if named == nil {
		return r.report(cmp.Or(strings.Join(lines, "\n"), "no requests match")), nil
	}
	return r.showRequest(ctx, named)
}

// showRequest gives what was sent and what came back. The step's detail is the response's body alone.
func (r *run) showRequest(ctx context.Context, q *request) (outcome, error) {
	t := r.tab
	r.report(q.String())
	r.reportHeader("request headers:", q.sentHeader)
	if q.sent == "" && q.method != http.MethodGet && q.method != http.MethodHead {
		q.sent, _ = t.bodyOf(ctx, t.driver.RequestBody, q.id) // it may have had none
		q.sent = cmp.Or(q.sent, "(none, or one that the browser did not keep)")
	}
	if q.sent != "" {
		r.report("request body:\n" + withoutCredentials(r.redactor.Redact(asText(q.sent))))
	}
	if q.status == 0 {
		return outcome{effect: none}, ctx.Err()
	}
	r.reportHeader("response headers:", q.header)
	if asHeader(q.header).Get("Location") != "" && q.status/100 == 3 {
		return outcome{effect: none}, ctx.Err()
	}
	body, err := t.bodyOf(ctx, t.driver.Body, q.id)
	if err != nil {
		r.report("response body: the browser no longer has it, since bodies last only until the page is left")
		return outcome{effect: none}, ctx.Err()
	}
	r.report("response body:")
	return r.report(cmp.Or(asText(body), "an empty body")), nil
}

func (t *tab) bodyOf(ctx context.Context, get func(context.Context, string) ([]byte, error), request string) (string, error) {
	var body []byte
	err := t.guarded(ctx, func(ctx context.Context) (err error) {
		body, err = get(ctx, request)
		return err
	})
	return string(body), err
}

func asText(body string) string {
	if !utf8.ValidString(body) {
		return fmt.Sprintf("%d bytes that are not text", len(body))
	}
	return body
}

// reportHeader leaves out what a browser says of itself in every request.
func (r *run) reportHeader(title string, fields map[string]string) {
	lines, header := []string{title}, asHeader(fields)
	for _, name := range slices.Sorted(maps.Keys(header)) {
		value := header.Get(name)
		// "Bearer undefined" is a common fault, and no secret.
		if bare := authScheme.ReplaceAllString(value, ""); credentialHeader.MatchString(name) && !slices.Contains([]string{"", "null", "undefined"}, bare) {
			value = authScheme.FindString(value) + withheld
		}
		if !strings.HasPrefix(name, "Sec-") && name != "User-Agent" {
			lines = append(lines, "  "+name+": "+value)
		}
	}
	if len(lines) > 1 {
		r.report(strings.Join(lines, "\n"))
	}
}

// withoutCredentials hides the values of a body's fields that are named as credentials are.
func withoutCredentials(body string) string {
	for pattern, replacement := range credentialValues {
		body = pattern.ReplaceAllString(body, replacement)
	}
	return body
}
