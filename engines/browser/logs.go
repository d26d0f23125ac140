package browser

import (
	"slices"
	"strings"
	"time"

	"browser-gateway/engines/browser/driver"
	"browser-gateway/evidence/checks"
	"browser-gateway/gates"
)

// A tab keeps this many console lines and requests, each of at most maxLogText characters.
const (
	maxLogEntries = 500
	maxLogText    = 2000
)

// logs is a tab's console and network, as ring buffers.
type logs struct {
	console  []consoleLine
	requests []*request
	serial   int // of the latest request
}

type consoleLine struct {
	level, text string
	at          time.Time
	told        bool
}

type request struct {
	serial int // also its id for callers
	id     string
	method string
	url    string
	kind   string
	status int

	// Kept for documents and data only.
	header, sentHeader map[string]string
	sent               string // its body, if that came with the event

	began   time.Time
	failure string
	ended   bool
	top     bool // for the tab's own document
	told    bool
}

func (q *request) exchange() checks.Exchange {
	return checks.Exchange{Method: q.method, URL: q.url, Kind: q.kind, Status: q.status, Failure: q.failure, Ended: q.ended, Began: q.began}
}

func pushed[T any](ring []T, entry T) []T {
	return append(ring[max(0, len(ring)-maxLogEntries+1):], entry)
}

// observe records an event, and returns the request that it is about.
func (l *logs) observe(e driver.Event, redactor *gates.Redactor) *request {
	if e.Kind == driver.Logged {
		l.console = pushed(l.console, consoleLine{at: time.Now(), level: e.Type, text: consoleText(redactor, e.Text)})
		return nil
	}
	var r *request
	for _, earlier := range slices.Backward(l.requests) {
		if earlier.id == e.ID {
			r = earlier
			break
		}
	}
	switch {
	case e.Kind == driver.Requested:
		if r != nil {
			r.ended = true // it was redirected
		}
		l.serial++
		r = &request{serial: l.serial, id: e.ID, method: e.Method, url: redactor.Clip(e.URL, maxLogText), kind: e.Type, top: e.Top, began: time.Now()}
		if r.exchange().CarriesData() || e.Text != "" {
			r.sentHeader, r.sent = e.Header, e.Text
		}
		if !strings.HasPrefix(e.URL, "data:") {
			l.requests = pushed(l.requests, r)
		}
	case r == nil:
	case e.Kind == driver.Responded:
		r.status = e.Status
		if r.exchange().CarriesData() {
			r.header = e.Header
		}
	case e.Kind == driver.Finished:
		r.ended, r.failure = true, e.Text
	}
	return r
}

// newDocument ends the old document's requests, of which nothing more may be heard.
func (l *logs) newDocument(document *request) {
	for _, r := range l.requests {
		r.ended = r.ended || document != nil && r.serial < document.serial
	}
}

// awaitsCode reports whether a script or a frame's document, asked for after the serial, is still on its way.
func (l *logs) awaitsCode(after int, own *request) bool {
	return slices.ContainsFunc(l.requests, func(r *request) bool {
		return r.serial > after && !r.ended && r != own && (r.kind == "script" || r.kind == "document")
	})
}
