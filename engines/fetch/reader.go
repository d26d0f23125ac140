package fetch

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"browser-gateway/engines"
	"browser-gateway/evidence/signals"
	"browser-gateway/gates"
	"browser-gateway/gates/budget"
)

// readerRung asks a service to read the page, which tells that service the URL.
type readerRung struct {
	service   *url.URL // nil while the gate is closed
	guard     *gates.Guard
	redactor  *gates.Redactor
	transport gates.Transport // reaches the service, wherever it is
}

func newReaderRung(o Options) readerRung {
	if o.Reader == nil || !o.Gates.Open(gates.ThirdPartyReader) {
		return readerRung{}
	}
	return readerRung{o.Reader, o.Guard, o.Redactor, o.Guard.ForService(o.Reader).Transport()}
}

func (readerRung) name() string { return "reader" }

func (r readerRung) close() {
	if r.transport != nil {
		r.transport.CloseIdleConnections()
	}
}

// suits leaves out a selector, since a reader gives text and not the page's elements.
func (r readerRung) suits(c *climb) bool {
	if r.service == nil || c.selector != "" || c.best.toldToWait() || !c.best.wasBlocked() && c.last != thin {
		return false
	}
	return r.guard.LooksPublic(c.url) && len(r.guard.HeadersFor(c.url)) == 0 && !bearsSecret(c.url) && r.redactor.Redact(c.url.String()) == c.url.String()
}

func (r readerRung) get(ctx context.Context, c *climb) (*engines.Document, error) {
	if !r.guard.IsPublic(ctx, c.url) {
		return nil, aside{engines.Errorf(engines.CodeCapabilityUnsupported, "the host is not known to be public")}
	}
	reply, err := r.ask(ctx, c.url, c.sink.Memory())
	if err == nil {
		err = vouchFor(ctx, reply)
	}
	if err != nil {
		return nil, aside{err}
	}
	c.sink.Note(engines.Errorf(engines.CodeThirdPartyReader,
		"the text is a copy from the third-party reader at %s, not the site's own reply", r.service.Host).Warning())
	return reply, nil
}

// ask follows no redirect: the service is reachable for this request alone.
func (r readerRung) ask(ctx context.Context, page *url.URL, lease *budget.Lease) (*engines.Document, error) {
	sent := *page
	sent.Fragment, sent.RawFragment = "", ""
	address := strings.TrimSuffix(r.service.String(), "/") + "/" + sent.String()
	if r.service.RawQuery != "" {
		address = r.service.String() + url.QueryEscape(sent.String())
	}
	get, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	get.Header.Set("Accept", "text/markdown, text/plain;q=0.9, text/html;q=0.8")
	client := http.Client{Transport: r.transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(get)
	if err != nil {
		return nil, engines.NetworkError(ctx, r.service.Host, err)
	}
	reply, err := download(r.transport, response, lease)
	if err != nil {
		return nil, engines.NetworkError(ctx, r.service.Host, err)
	}
	reply.URL = page.String()
	return reply, unwrap(reply)
}

// unwrap takes off the lines that Jina's reader and its like put before the page.
func unwrap(reply *engines.Document) error {
	if strings.HasPrefix(reply.Header.Get("Content-Type"), "text/plain") {
		reply.Header.Set("Content-Type", "text/markdown; charset=utf-8")
	}
	preamble, text, found := bytes.Cut(reply.Body, []byte("\nMarkdown Content:\n"))
	if !found || !bytes.HasPrefix(preamble, []byte("Title:")) {
		return nil
	}
	for line := range strings.Lines(string(preamble)) {
		switch {
		case strings.HasPrefix(line, "Warning: Target URL returned error"):
			return engines.Errorf(engines.CodeHTTPStatus, "the site refused the reader too")
		case strings.HasPrefix(line, "Title:"):
			text = bytes.TrimSpace(text)
			if title := strings.TrimSpace(line[len("Title:"):]); title != "" && len(text) > 0 && !bytes.HasPrefix(text, []byte("# ")) {
				text = append([]byte("# "+title+"\n\n"), text...)
			}
		}
	}
	reply.Body = text
	return nil
}

// vouchFor refuses all but a real page, since a reader answers 200 for whatever it saw.
func vouchFor(ctx context.Context, reply *engines.Document) error {
	p, err := reply.Page(ctx)
	if refusal := engines.Refusal(p, reply.Status, reply.Header); refusal != nil || err != nil {
		return cmp.Or(refusal, err)
	}
	if wall := signals.WallInCopy(p); wall != "" {
		return engines.Errorf(engines.Code(wall), "the reader service was blocked too")
	}
	if p.Blank() || signals.ScriptShell(p) {
		return engines.Errorf(engines.CodeSilentZero, "the reader found no text")
	}
	return nil
}

// bearsSecret reports whether the URL may itself grant access. It errs towards yes.
func bearsSecret(u *url.URL) bool {
	if u.User != nil {
		return true
	}
	path, parameters, _ := strings.Cut(u.Path, ";")
	query := u.RawQuery
	for range 2 { // a URL inside a parameter has parameters too
		if plain, err := url.PathUnescape(query); err == nil {
			query = plain
		}
	}
	for field := range strings.FieldsFuncSeq(query+"&"+parameters, func(r rune) bool { return strings.ContainsRune("&;?", r) }) {
		name, _, _ := strings.Cut(strings.ToLower(field), "=")
		if namesSecret(name) || holdsToken(field) {
			return true
		}
	}
	return holdsToken(path)
}

func namesSecret(name string) bool {
	parts := []string{"token", "secret", "pass", "pwd", "key", "auth", "sig", "sess", "credential", "jwt", "ticket", "nonce", "saml", "hmac", "invit"}
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) }) ||
		slices.Contains([]string{"code", "sid", "otp", "pin", "pw", "state", "hash", "access"}, name)
}

// holdsToken finds what looks drawn at random, as in a link to a shared document:
// a long run in which digits, small letters and capitals keep taking turns, unlike in a title.
func holdsToken(text string) bool {
	const minLength = 20
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("/=.,:+ ", r) }) {
		turns := 0
		for i := 1; i < len(run); i++ {
			a, b := rune(run[i-1]), rune(run[i])
			if unicode.IsDigit(a) && unicode.IsLetter(b) || unicode.IsLetter(a) && unicode.IsDigit(b) || 'a' <= a && a <= 'z' && 'A' <= b && b <= 'Z' {
				turns++
			}
		}
		if len(run) >= minLength && turns*5 >= len(run) {
			return true
		}
	}
	return false
}
