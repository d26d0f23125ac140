package audit

import (
	"cmp"
	"slices"

	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
)

// File is the audit of one file, or why there is none.
type File struct {
	Name     string
	Audit    *Audit
	Outcomes []claims.Outcome
	Problems []*engines.Error
}

// Entry is a finding, or a cited sentence that has none.
type Entry struct {
	Finding
	Outcome claims.Outcome // zero unless it is about a verdict
}

// The kinds of entry that are no finding.
const (
	Supported FindingKind = "supported"
	NotJudged FindingKind = "not-judged"
)

// Entries lists the findings and the other cited sentences, by line.
func (f File) Entries() (entries []Entry) {
	if f.Audit == nil {
		return nil
	}
	judged := map[string]Finding{}
	var others []Entry
	for _, finding := range f.Audit.Findings {
		if finding.Kind == Contradicted || finding.Kind == Unsupported {
			judged[finding.ClaimID] = finding
		} else {
			others = append(others, Entry{Finding: finding})
		}
	}
	for i, cited := range f.Audit.Cited {
		o := f.Outcomes[i]
		entry := Entry{Outcome: o, Finding: Finding{
			Kind: cmp.Or(judged[o.ClaimID].Kind, NotJudged), Accepted: judged[o.ClaimID].Accepted,
			Line: cited.Line, ClaimID: o.ClaimID, Statement: o.Statement, URL: cited.URL,
		}}
		if o.Verdict == claims.Supported {
			entry.Kind = Supported
		}
		if !o.ReuseAllowed {
			entry.Detail = o.VerdictExplanation
		}
		entries = append(entries, entry)
	}
	entries = append(entries, others...)
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Line - b.Line })
	return entries
}

// QuoteLabel is "" if the entry's quote decided its verdict, and otherwise says that it is only near.
func (e Entry) QuoteLabel() string {
	if e.Kind == Supported || e.Kind == Contradicted {
		return ""
	}
	return "nearest, and no evidence: "
}

// GravestFirst is Entries with the findings ahead, in the order of their kinds, and those that are accepted after them.
func (f File) GravestFirst() []Entry {
	kinds := append(FindingKinds(), NotJudged, Supported)
	rank := func(e Entry) int {
		if e.Accepted {
			return slices.Index(kinds, NotJudged)
		}
		return slices.Index(kinds, e.Kind)
	}
	entries := f.Entries()
	slices.SortStableFunc(entries, func(a, b Entry) int { return rank(a) - rank(b) })
	return entries
}
