package browser

import (
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/step"
)

const (
	maxMocks       = 50
	maxMockPattern = 2000
)

// mock is a mock step that is in force in all of a window's tabs.
type mock struct {
	step.Mock

	given   Step
	pattern *regexp.Regexp
}

func (r *run) mock(ctx context.Context, s Step) (outcome, error) {
	w := r.tab.window
	m, err := step.ParseMock(s.Value)
	if err == nil && !m.Off {
		err = r.mayMock(s.Target)
	}
	if err != nil {
		return outcome{}, err
	}

	w.mu.Lock()
	had := len(w.mocks)
	w.mocks = slices.DeleteFunc(w.mocks, func(old mock) bool { return old.given.Target == s.Target || m.Off && s.Target == "*" })
	if !m.Off {
		w.mocks = append(w.mocks, mock{m, s, step.URLPattern(s.Target)})
	}
	removed := len(w.mocks) < had
	if removed {
		for _, t := range w.tabs {
			t.mockedIn = t.documents
		}
	}
	w.mu.Unlock()
	if m.Off && !removed {
		return outcome{effect: none, detail: "there was no such mock"}, nil
	}
	r.mocked = r.mocked || !m.Off
	return outcome{effect: none}, w.holdRequests(ctx)
}

// mayMock wants the page on DEV_HOSTS, and the host that the pattern names, if it names one.
func (r *run) mayMock(pattern string) error {
	switch w := r.tab.window; {
	case !w.trusted:
		return engines.Errorf(engines.CodeGateClosed, "mock does not work in a profile").WithHint("use a session without profile")
	case len(w.mockSteps()) >= maxMocks || len(pattern) > maxMockPattern:
		return engines.Errorf(engines.CodeTooLarge, "a session takes %d mocks, each with a pattern of up to %d bytes", maxMocks, maxMockPattern).
			WithHint("turn some off, or use * in a pattern")
	}
	if u, err := engines.ParseURL(pattern); err == nil && strings.Contains(pattern, "://") {
		if err := r.gates.RequireDev("mock", u.String()); err != nil {
			return err
		}
	}
	return r.gates.RequireDev("mock", r.tab.now().url)
}

func (w *window) mockSteps() (steps []Step) {
	w.mu.Lock()
	defer w.mu.Unlock()

	for _, m := range w.mocks {
		steps = append(steps, m.given)
	}
	return steps
}

// isMocked reports whether the page may show what a mock gave it.
func (t *tab) isMocked() bool {
	return t.window.mockSteps() != nil || t.mockedIn == t.now().documents
}

// mocked is the answer of the latest mock that matches; nil to let the request go on, after any delay.
func (w *window) mocked(request driver.Request) *driver.Reply {
	w.mu.Lock()
	var m mock
	for _, candidate := range w.mocks {
		if candidate.pattern.MatchString(request.URL) {
			m = candidate
		}
	}
	w.mu.Unlock()

	asked := asHeader(request.Header)
	preflight := request.Method == http.MethodOptions && asked.Get("Access-Control-Request-Method") != ""
	if m.Status == 0 && !m.Abort {
		if !preflight {
			time.Sleep(m.Delay)
		}
		return nil
	}
	// The application's API is often on another port.
	reply := &driver.Reply{Status: m.Status, Body: m.Body, Header: map[string]string{"Cache-Control": "no-store", "Content-Type": mediaTypeOf(m.Body)}}
	if origin := asked.Get("Origin"); origin != "" {
		reply.Header["Access-Control-Allow-Origin"], reply.Header["Access-Control-Allow-Credentials"] = origin, "true"
	}
	if preflight {
		reply.Status, reply.Body, reply.Header["Access-Control-Max-Age"] = http.StatusNoContent, "", "0"
		reply.Header["Access-Control-Allow-Methods"] = asked.Get("Access-Control-Request-Method")
		reply.Header["Access-Control-Allow-Headers"] = asked.Get("Access-Control-Request-Headers")
	}
	return reply
}

func mediaTypeOf(body string) string {
	switch {
	case json.Valid([]byte(body)):
		return "application/json"
	case strings.HasPrefix(body, "<"):
		return "text/html; charset=utf-8"
	}
	return "text/plain; charset=utf-8"
}
