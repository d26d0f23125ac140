package browser

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines/browser/stack"
)

const (
	sourceMapTimeout = 5 * time.Second
	maxScriptBytes   = 32 << 20 // of a script or its map
)

func (r *run) console(ctx context.Context, s Step) (outcome, error) {
	t := r.tab
	var lines []string
	t.window.mu.Lock()
	for i, line := range t.console {
		text := strings.Replace(line.level, "exception", "error (uncaught)", 1) + ": " + line.text
		if r.passesFilter(text, s.Value) {
			lines = append(lines, text)
			t.console[i].told = true
		}
	}
	t.window.mu.Unlock()

	ctx, stop := context.WithTimeout(ctx, share(ctx, sourceMapTimeout))
	defer stop()
	mapper := stack.NewMapper(func(u *url.URL) []byte { return r.script(ctx, u) })
	for i := range slices.Backward(lines) { // the latest matter most, if there are too many maps
		lines[i] = mapper.Map(lines[i])
	}
	return r.report(cmp.Or(strings.Join(lines, "\n"), "no console messages match")), nil
}

// script gives a script as the tab ran it, or else a script or source map as its server gives it now, without cookies. It is nil if neither can.
func (r *run) script(ctx context.Context, u *url.URL) []byte {
	t, guard, id := r.tab, r.egress.Guard, ""
	t.window.mu.Lock()
	for _, q := range t.requests {
		if q.url == u.String() && q.ended {
			id = q.id
		}
	}
	t.window.mu.Unlock()
	if id != "" {
		if body, _ := t.bodyOf(ctx, t.driver.Body, id); body != "" {
			return []byte(body)
		}
	}

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil || guard.CheckSite(ctx, u) != nil {
		return nil
	}
	request.Header = guard.HeadersFor(u, t.now().url) // the page chose the URL
	transport := guard.Transport()
	defer transport.CloseIdleConnections()
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxScriptBytes))
	if err != nil || response.StatusCode != http.StatusOK {
		return nil
	}
	return body
}
