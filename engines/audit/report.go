package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/words"
)

const (
	defaultFindings = 30
	fewClaims       = 20 // up to here an audit gives all the grounds of every outcome
)

// Key implements engines.Report.
func (*Audit) Key() string { return "audit" }

// Statements implements engines.Summary. An audit has judged its own.
func (*Audit) Statements() []string { return nil }

// Complete implements engines.Summary. A source that failed is a finding, not a failure of the call.
func (a *Audit) Complete(_ context.Context, c *engines.Conclusion) engines.Report {
	done := *a
	done.Outcomes, done.sources = slices.Clone(a.Outcomes), nil
	if len(a.Outcomes) > fewClaims {
		for i := range done.Outcomes {
			done.Outcomes[i].SupportSnippets, done.Outcomes[i].MatchSignals = nil, nil
		}
	}
	c.Outcomes, c.Sources = done.Outcomes, a.sources
	// The list of findings leaves out the explanations of supported sentences, where this would show.
	if slices.ContainsFunc(a.Outcomes, func(o claims.Outcome) bool { return o.VerificationVerdict == "failed" }) {
		c.Warn(engines.Errorf(engines.CodePartial, "the second verifier failed, so some verdicts have had no review").
			WithHint("check BROWSER_GATEWAY_VERIFIER_COMMAND; each outcome's explanation says how it failed"))
	}
	if len(a.Findings) > c.Limit {
		done.Findings = gravest(slices.Clone(a.Findings), c.Limit)
		c.Warn(engines.Errorf(engines.CodeReplyShortened, "only the gravest %d of %d findings are listed", c.Limit, len(a.Findings)).
			WithHint("for more, raise limit or audit the answer in parts"))
	}
	if c.Failure != nil && c.Failure.Code == engines.CodeTimeout && a.SourcesRead > 0 {
		c.Failure = nil
	}
	switch {
	case c.Failure != nil:
	case a.CitesNothingKnown():
		c.Failure = engines.Errorf(engines.CodeSilentZero, "none of the citation marks could be resolved, so no claim was checked").
			WithHint("end the answer with a numbered list of its sources, each with a whole URL")
	case a.SourcesRead < a.Sources:
		c.Warn(engines.Errorf(engines.CodePartial, "%d of %d sources could not be read", a.Sources-a.SourcesRead, a.Sources).
			WithHint("the findings say why"))
	case len(a.Cited) == 0:
		c.Failure = engines.Errorf(engines.CodeSilentZero, "no sentence cites a source, so no claim was checked").
			WithHint("put a link or footnote with a whole URL in each sentence that states a fact")
	}
	return &done
}

func gravest(findings []Finding, limit int) []Finding {
	kinds := FindingKinds()
	slices.SortStableFunc(findings, func(a, b Finding) int { return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind) })
	findings = findings[:limit]
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Line - b.Line })
	return findings
}

// WriteText implements engines.Report. The caller has the answer, so a sentence is named by its line and its start.
func (a *Audit) WriteText(t *engines.Text) {
	t.ClaimsWritten = true
	t.Say("%s", Summary(a, a.Outcomes))
	var reusable, review []string
	for _, e := range (File{Audit: a, Outcomes: a.Outcomes}).Entries() {
		brief := e.Kind == Supported || e.Kind == NotJudged
		if !brief || len(a.Outcomes) <= fewClaims {
			a.writeEntry(t, e)
		} else if place := fmt.Sprintf("%s:%d", e.ClaimID, e.Line); e.Outcome.ReuseAllowed {
			reusable = append(reusable, place)
		} else if e.Kind == Supported {
			review = append(review, place)
		}
	}
	if reusable != nil {
		t.Say("supported, reusable (claim:line): %s", strings.Join(reusable, " "))
	}
	if review != nil {
		t.Say("supported, review first (claim:line): %s", strings.Join(review, " "))
	}
}

func (a *Audit) writeEntry(t *engines.Text, e Entry) {
	line := strings.TrimSpace(fmt.Sprintf("line %d %s %s", e.Line, e.Kind, e.ClaimID))
	if e.Outcome.ReuseAllowed {
		line += ", reusable"
	}
	subject := words.Clip(cmp.Or(e.Statement, e.URL), 100)
	if a.quoted {
		t.Quote(fmt.Sprintf("line %d: ", e.Line), subject)
	} else {
		line += ": " + subject
	}
	if e.Detail != "" {
		line += " (" + e.Detail + ")"
	}
	t.Say("%s", line)
	if o := e.Outcome; o.PrimarySupportSnippet != nil && o.Citation != nil {
		t.Quote(e.ClaimID+" "+e.QuoteLabel(), `"`+words.Clip(o.PrimarySupportSnippet.Snippet, 300)+`" `+o.Citation.Link)
	}
}
