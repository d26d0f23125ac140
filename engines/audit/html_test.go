package audit

import (
	"regexp"
	"strings"
	"testing"

	"browser-gateway/evidence/claims"
)

func TestReportKeepsTextAsText(t *testing.T) {
	const markup = `<img src="x">`
	var report strings.Builder
	err := WriteHTML(&report, []File{{
		Name:  markup,
		Audit: &Audit{Cited: []Cited{{ClaimID: "c1", Line: 1, URL: markup}}},
		Outcomes: []claims.Outcome{{
			ClaimID: "c1", Statement: markup, Verdict: claims.Supported,
			PrimarySupportSnippet: &claims.Snippet{Snippet: markup}, Citation: &claims.Citation{Link: "javascript:x"},
		}},
	}})
	got := report.String()
	if err != nil || strings.Contains(got, "<img") || strings.Contains(got, "href") || strings.Count(got, "&lt;img") != 4 {
		t.Errorf("%v in %s", err, got)
	}
	if !strings.Contains(got, "supported, review first") {
		t.Errorf("a claim that is not reusable is not marked in %s", got)
	}
}

func TestReportPutsErrorsFirstAndMarksOnlyEvidence(t *testing.T) {
	outcome := func(id string, verdict claims.Verdict) claims.Outcome {
		return claims.Outcome{ClaimID: id, Verdict: verdict, PrimarySupportSnippet: &claims.Snippet{Snippet: "quote-" + id}}
	}
	var report strings.Builder
	err := WriteHTML(&report, []File{{
		Audit: &Audit{
			Cited:    []Cited{{ClaimID: "c1", Line: 1}, {ClaimID: "c2", Line: 2}, {ClaimID: "c3", Line: 3}},
			Findings: []Finding{{Kind: Unsupported, ClaimID: "c2", Line: 2}, {Kind: Contradicted, ClaimID: "c3", Line: 3}},
		},
		Outcomes: []claims.Outcome{outcome("c1", claims.Supported), outcome("c2", claims.Insufficient), outcome("c3", claims.Contradicted)},
	}})
	if want := regexp.MustCompile(`(?s)quote-c3</mark>.*no evidence: <q dir="auto">quote-c2</q>.*quote-c1</mark>`); err != nil || !want.MatchString(report.String()) {
		t.Errorf("%v in %s", err, &report)
	}
}
