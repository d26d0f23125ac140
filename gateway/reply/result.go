// Package reply is the result of a call: its JSON and text forms, its bounds, and the cuts and cursors of its content.
package reply

import (
	"bytes"
	"encoding/json"
	"slices"

	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
	"browser-gateway/gates"
	"browser-gateway/router"
)

// Result is the reply to one call. Its JSON is published.
type Result struct {
	Status    engines.Status   `json:"status"`
	Route     router.Route     `json:"route,omitzero"`
	Truncated *Truncation      `json:"truncated,omitempty"`
	Error     *engines.Error   `json:"error,omitempty"`
	Warnings  []*engines.Error `json:"warnings,omitempty"`

	File       string `json:"file,omitempty"` // the one that the command line audited
	URL        string `json:"url,omitempty"`
	Title      string `json:"title,omitempty"`
	Author     string `json:"author,omitempty"`
	Published  string `json:"published,omitempty"`
	Language   string `json:"language,omitempty"`
	HTTPStatus int    `json:"httpStatus,omitempty"`
	Session    string `json:"session,omitempty"`
	SessionID  string `json:"sessionId,omitempty"` // in replies of the tb_ tools

	Unread   []page.Unread     `json:"unread,omitempty"`
	Attempts []engines.Attempt `json:"attempts,omitempty"`
	APIs     []string          `json:"apis,omitempty"`
	Steps    []engines.Step    `json:"steps,omitempty"`
	Files    []engines.File    `json:"files,omitempty"`
	Trace    string            `json:"trace,omitempty"`
	Policy   *gates.Policy     `json:"policy,omitempty"`
	Reports  []engines.Report  `json:"-"` // each is a field of its own
	Verdicts

	Content string            `json:"content,omitempty"`
	Items   []json.RawMessage `json:"items,omitempty"`
	Pages   []*Result         `json:"pages,omitempty"`

	// Also are the fields that a compatibility front adds to the JSON. A policy among them takes the place of Policy.
	Also map[string]any `json:"-"`

	// AsJSON says that the caller asked for the JSON form.
	AsJSON bool `json:"-"`

	exit int // of its cause
}

// Truncation says what was cut, and how to get the rest.
type Truncation struct {
	ReturnedChars int    `json:"returnedChars,omitempty"`
	TotalChars    int    `json:"totalChars,omitempty"`
	ReturnedItems int    `json:"returnedItems,omitempty"`
	TotalItems    int    `json:"totalItems,omitempty"`
	Cursor        string `json:"cursor,omitempty"`

	// AtLeast says that the page was still being read, so TotalChars is only what had come. No reply in JSON has this.
	AtLeast bool `json:"-"`
}

// Failure is the result of a call that never reached an engine.
func Failure(err error) *Result {
	result := new(Result)
	result.Conclude(engines.AsError(err), engines.CommonCodes)
	return result
}

// Conclude sets the status from how the work ended.
func (r *Result) Conclude(err *engines.Error, codes engines.CodeTable) {
	if err == nil {
		r.Status = engines.Succeeded
		return
	}
	info := codes.Lookup(err.Code)
	r.Status, r.exit = info.Status, info.Exit
	if r.Status.IsError() {
		r.Error = err
	} else {
		r.Warnings = append([]*engines.Error{err}, r.Warnings...)
	}
}

// Cause is why the status is not Succeeded.
func (r *Result) Cause() *engines.Error {
	if r.Error != nil || r.Status == engines.Succeeded || r.Warnings == nil {
		return r.Error
	}
	return r.Warnings[0]
}

// Warn adds a warning.
func (r *Result) Warn(warning *engines.Error) { r.Warnings = append(r.Warnings, warning) }

// ExitCode is what the command line exits with.
func (r *Result) ExitCode() int {
	if r.Status != engines.Succeeded {
		return r.exit
	}
	for _, outcome := range r.ClaimOutcomes {
		if outcome.Verdict != claims.Supported {
			return 1
		}
	}
	return 0
}

// MarshalJSON adds each report under its key, and the fields of Also.
func (r *Result) MarshalJSON() ([]byte, error) {
	type fields Result
	own := fields(*r)
	if r.Also["policy"] != nil {
		own.Policy = nil
	}
	var more []map[string]any
	for _, report := range r.Reports {
		more = append(more, map[string]any{report.Key(): report})
	}
	if len(r.Also) > 0 {
		more = append(more, r.Also)
	}
	object, err := compactJSON(&own)
	for i := 0; i < len(more) && err == nil; i++ {
		var members []byte
		if members, err = compactJSON(more[i]); err == nil {
			object = slices.Concat(object[:len(object)-1], []byte(","), members[1:])
		}
	}
	return object, err
}

// JSON is the result as one line.
func (r *Result) JSON() []byte {
	line, err := r.MarshalJSON()
	if err != nil {
		return Failure(err).JSON()
	}
	return line
}

// compactJSON leaves <, > and & alone, since their escapes cost tokens.
func compactJSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}
