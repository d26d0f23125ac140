package audit

import (
	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
)

// FindingKind is what an audit found wrong.
type FindingKind string

// The kinds of finding.
const (
	Contradicted    FindingKind = "contradicted"
	DeadLink        FindingKind = "dead-link"
	Unresolved      FindingKind = "unresolved-citation"
	MissingSection  FindingKind = "missing-section"
	Unsupported     FindingKind = "unsupported"
	Unchecked       FindingKind = "unchecked"
	UnscopedAbsence FindingKind = "unscoped-absence"
	Uncited         FindingKind = "uncited"
)

// FindingKinds lists the kinds, the gravest first.
func FindingKinds() []FindingKind {
	return []FindingKind{Contradicted, DeadLink, Unsupported, Unresolved, MissingSection, Unchecked, UnscopedAbsence, Uncited}
}

// Finding is one fault of an answer.
type Finding struct {
	Kind      FindingKind  `json:"kind"`
	Line      int          `json:"line"`
	ClaimID   string       `json:"claimId,omitempty"`
	Statement string       `json:"statement,omitempty"`
	URL       string       `json:"url,omitempty"`
	Code      engines.Code `json:"code,omitempty"`     // why the source was not read
	Detail    string       `json:"detail,omitempty"`   // in our own words
	Accepted  bool         `json:"accepted,omitempty"` // by a baseline
}

// Cited places an outcome in the answer.
type Cited struct {
	ClaimID string `json:"claimId"`
	Line    int    `json:"line"`
	URL     string `json:"url"` // the source that decided
}

// Audit is what is known of an answer so far.
type Audit struct {
	Sources     int                 `json:"sources"`
	SourcesRead int                 `json:"sourcesRead"`
	Counts      map[FindingKind]int `json:"counts,omitempty"`
	Findings    []Finding           `json:"findings,omitempty"` // by line
	Cited       []Cited             `json:"cited,omitempty"`

	// Outcomes has an entry for each of Cited.
	Outcomes []claims.Outcome `json:"-"`

	sources []engines.Source // those that were judged, if a session will record them
	quoted  bool             // the answer is a site's, and not the caller's
}

// CitesNothingKnown reports whether the answer has citation marks, and none of them names a source.
func (a *Audit) CitesNothingKnown() bool { return len(a.Cited) == 0 && a.Counts[Unresolved] > 0 }
