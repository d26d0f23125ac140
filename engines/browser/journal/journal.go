// Package journal is what a session's steps did, in the terms that a replay could use. It does no I/O, and is given only redacted text.
package journal

import (
	"net/http"
	"slices"

	"browser-gateway/engines/browser/step"
	"browser-gateway/evidence/checks"
)

// Limits of a journal.
const (
	MaxEntries = 500
	MaxBytes   = 512 << 10 // of its steps

	maxRequests   = 5 // of one entry
	maxBackground = 200
)

// Journal is stored with its session. Its zero value is ready.
type Journal struct {
	Entries []Entry `json:"entries,omitempty"`
	// Background has the endpoints that the page wrote to while no step ran, which say nothing about any step.
	Background []string `json:"background,omitempty"`
	// Overflowed says that steps are missing from its end.
	Overflowed bool `json:"overflowed,omitempty"`

	before, latest []string // snapshots: the last before the latest action, and the last of all
}

// Entry is a step that succeeded and did something.
type Entry struct {
	step.Step

	Remark    string    `json:"remark,omitempty"`  // for whoever reads the task
	LeftOut   bool      `json:"leftOut,omitempty"` // it cannot be replayed, and has only a remark
	Navigated bool      `json:"navigated,omitempty"`
	Focused   bool      `json:"focused,omitempty"` // that was all that it did
	Millis    int64     `json:"ms"`
	URL       string    `json:"url,omitempty"` // of the page afterwards
	Requests  []Request `json:"requests,omitempty"`
	Appeared  []Text    `json:"appeared,omitempty"` // the most telling first
	Seen      bool      `json:"seen,omitempty"`     // a snapshot has followed it
}

// Request is one that a step made.
type Request struct {
	Endpoint string `json:"endpoint"` // a method and a path, in which * stands for what may vary
	Status   int    `json:"status"`   // 0 if it was not answered
	Writes   bool   `json:"writes,omitempty"`
}

// Succeeded reports whether it was answered with no error.
func (r Request) Succeeded() bool { return checks.Exchange{Status: r.Status}.Succeeded() }

// Wrote reports whether the step changed something at the server.
func (e *Entry) Wrote() bool {
	return slices.ContainsFunc(e.Requests, func(r Request) bool { return r.Writes && r.Succeeded() })
}

// IsAction is false for a wait, which only lets the action before it finish.
func (e *Entry) IsAction() bool { return !e.Has(step.Waits) }

// Add appends a step.
func (j *Journal) Add(e Entry) {
	size := len(e.Target) + len(e.Value)
	for i := range j.Entries {
		size += len(j.Entries[i].Target) + len(j.Entries[i].Value)
	}
	if j.Overflowed = j.Overflowed || len(j.Entries) == MaxEntries || size > MaxBytes; j.Overflowed {
		return
	}
	if e.IsAction() {
		if j.before = j.latest; len(j.Entries) == 0 {
			j.before = []string{}
		}
	}
	j.Entries = append(j.Entries, e)
}

// lastAction is nil if there is none that is still being added to.
func (j *Journal) lastAction() *Entry {
	for i := range slices.Backward(j.Entries) {
		if j.Entries[i].IsAction() && !j.Overflowed {
			return &j.Entries[i]
		}
	}
	return nil
}

// Typed is what the steps have entered, the latest first.
func (j *Journal) Typed() (values []string) {
	const most = 20
	for i := range slices.Backward(j.Entries) {
		if e := &j.Entries[i]; (e.Has(step.EntersText) || e.Do == "select") && len(values) < most {
			values = append(values, e.Value)
		}
	}
	return values
}

// SawRequests takes those of the latest action as they stand now, and those that have begun since it ended.
func (j *Journal) SawRequests(own, since []checks.Exchange) {
	typed := j.Typed()
	endpoint := func(e checks.Exchange) string { return e.Method + " " + StablePath(e.URL, typed) }
	for _, e := range since {
		if e.Writes() && len(j.Background) < maxBackground && !slices.Contains(j.Background, endpoint(e)) {
			j.Background = append(j.Background, endpoint(e))
		}
	}
	last := j.lastAction()
	if last == nil || len(own) == 0 { // its tab may have closed, or forgotten them
		return
	}
	writes := slices.ContainsFunc(own, checks.Exchange.Writes)
	last.Requests = nil
	for _, e := range own {
		isData := e.CarriesData() && e.Kind != "document" && !last.Navigated
		if e.Writes() && len(last.Requests) < maxRequests || !writes && isData && e.Method == http.MethodGet && last.Requests == nil {
			last.Requests = append(last.Requests, Request{endpoint(e), e.Status, e.Writes()})
		}
	}
}
