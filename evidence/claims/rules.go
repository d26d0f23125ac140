package claims

import (
	"context"
	"slices"

	"browser-gateway/evidence/claims/exact"
	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/tables"
	"browser-gateway/evidence/page"
)

// alignedHits is how many passages the rules lay a claim over.
const alignedHits = 16

// byRules is the verdict with no model: on a passage that has nearly the claim's words, or on a table's figures.
func (c *checker) byRules(q *question) finding {
	stated := q.worded.verdict == Supported && (q.worded.verbatim || c.objection(q).Weight < exact.Grave)
	switch {
	case stated && (q.worded.verbatim || q.computed == nil || q.computed.verdict == Supported || q.worded.quotes[0].Table == nil):
		return q.worded
	case q.computed != nil:
		return *q.computed
	case q.worded.verdict == Contradicted || q.worded.guard == exact.Disputed:
		return q.worded
	}
	return c.abstain(q, byRules)
}

// byTable is nil unless a table's figures bear on the claim.
func (c *checker) byTable(ctx context.Context, q *question) *finding {
	answer, ok := tables.Ask(ctx, c.index, q.claim, c.page.RetrievedAt)
	f := &finding{verdict: Supported, band: bandReview, judge: byTable, guard: exact.Cell, quotes: answer.Rows}
	switch {
	case !ok, q.misquoted:
		return nil
	case answer.OfAllRows && c.partial():
		f.verdict, f.band, f.why = Insufficient, "", "Only a part of the table was read, which settles no extreme, count or sum."
	case !answer.Holds && !answer.Complete:
		f.verdict, f.band = Insufficient, ""
	case !answer.Holds:
		f.verdict, f.band = Contradicted, ""
	case answer.Complete && !answer.Counted:
		f.band = bandMedium
	}
	return f
}

// byWording looks for a passage that states the claim, or is the claim but for one figure or a negation.
func (c *checker) byWording(q *question) finding {
	var aligned []*exact.Alignment
	for _, hit := range q.hits[:min(len(q.hits), alignedHits)] {
		aligned = append(aligned, exact.Align(c.index, q.claim, hit.Passage))
	}
	states := slices.IndexFunc(aligned, (*exact.Alignment).Verbatim)
	// One word, such as a status, may be all of a line and still be about anything.
	verbatim := states >= 0 && len(q.claim.Terms) > 1 && !q.misquoted && c.page.Blocks[aligned[states].Passage.Block].Kind != page.Quote
	if states < 0 {
		states = slices.IndexFunc(aligned, (*exact.Alignment).States)
	}
	against := slices.IndexFunc(aligned, func(a *exact.Alignment) bool { return a.Conflict() != "" })
	if states < 0 && against < 0 {
		return finding{verdict: Insufficient, judge: byRules}
	} else if states < 0 || against >= 0 && aligned[states].Coverage() < 1 {
		return finding{verdict: Contradicted, judge: byRules, guard: aligned[against].Conflict(), quotes: []*passages.Passage{aligned[against].Passage}}
	}
	support := aligned[states].Passage
	f := finding{verdict: Supported, band: bandReview, judge: byRules, quotes: []*passages.Passage{support}}
	switch {
	case against >= 0 && aligned[against].Conflict() == exact.Negation && support.Table == nil && aligned[against].Passage.Above == support.Above:
		f.verdict, f.band, f.guard, f.quotes = Insufficient, "", exact.Disputed, append(f.quotes, aligned[against].Passage)
	case verbatim:
		f.band, f.verbatim = bandHigh, true
	case aligned[states].Coverage() == 1:
		f.band = bandMedium
	}
	return f
}
