package claims

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/url"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/exact"
	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/page"
)

const maxQuotes = 5

// report puts a claim's verdict into its outcome. If ctx ends meanwhile, the outcome stays as it was.
func (c *checker) report(ctx context.Context, q *question) {
	if ctx.Err() != nil {
		return
	}
	f := c.decide(q)
	if f.band == bandHigh && c.address.taints(q.claim, f.quotes) {
		f.band = bandMedium
	}
	o := Outcome{
		ClaimID: q.outcome.ClaimID, Statement: q.outcome.Statement, Verdict: f.verdict, ConfidenceBand: f.band, Judge: f.judge,
		ReuseAllowed: f.band == bandHigh, ReviewRecommended: f.verdict == Insufficient || f.band == bandReview, VerdictExplanation: explain(f),
	}
	switch {
	case f.verdict == Contradicted && f.judge != byRules && f.judge != byTable:
		o.ReviewRecommended, o.NextActionHint = true, "Read the quote, and correct the claim to what it says."
	case f.verdict == Contradicted:
		o.NextActionHint = "Correct the claim to what the quote says."
	case f.verdict == Supported && !o.ReuseAllowed:
		o.NextActionHint = "Read the quote before you repeat the claim."
	case f.verdict == Insufficient:
		c.advise(ctx, &o, q, f)
	}
	if c.hash == "" {
		c.hash = c.page.SHA256()
	}
	o.Citation = &Citation{URL: c.page.URL, RetrievedAt: c.page.RetrievedAt, SHA256: c.hash}
	if len(f.quotes) > 0 {
		c.quote(ctx, &o, q, f)
	}
	if ctx.Err() == nil {
		*q.outcome = o
	}
}

// advise says what to do about an abstention.
func (c *checker) advise(ctx context.Context, o *Outcome, q *question, f finding) {
	o.NextActionHint = "Look for another source."
	if f.quotes != nil {
		o.NextActionHint = "Judge by the quotes, or look for another source."
	}
	if q.topics != nil {
		return
	}
	if o.ModelError = q.modelErr; errors.Is(q.modelErr, ErrLanguage) || q.foreign && c.judge.Base == nil {
		o.VerdictExplanation = "No model read this, since the language of the claim or the page is not English."
	}
	const nearlyAll = 0.75 // a page that speaks of that much of the claim is the place for it
	if f.quotes != nil && c.page.Blocks[f.quotes[0].Block].Links == nil && exact.Align(c.index, q.claim, f.quotes[0]).Coverage() >= nearlyAll {
		return
	}
	if links := c.likelyLinks(ctx, q.claim); len(links) > 0 {
		o.Verdict, o.NextActionHint = NeedsBrowsing, "Check the claim against "+strings.Join(links, " or ")
	}
}

func (c *checker) quote(ctx context.Context, o *Outcome, q *question, f finding) {
	for _, p := range f.quotes {
		if p.Block < 0 || len(o.SupportSnippets) == maxQuotes {
			continue
		}
		if snippet := (Snippet{c.quoted(ctx, p), c.page.Ref(p.Block)}); !slices.Contains(o.SupportSnippets, snippet) {
			o.SupportSnippets = append(o.SupportSnippets, snippet)
		}
	}
	primary := f.quotes[0]
	cover := exact.Align(c.index, q.claim, primary).Coverage()
	o.PrimarySupportSnippet = new(o.SupportSnippets[0])
	o.MatchSignals = []Signal{{
		StableRef: o.PrimarySupportSnippet.StableRef, BlockKind: c.page.Blocks[primary.Block].Kind.String(),
		ExactSupport: f.verdict == Supported && f.judge != byTable && cover == 1 && f.guard == "", LexicalOverlap: math.Round(cover*100) / 100, Guard: string(f.guard),
	}}
	o.Citation.Link = highlight(c.page.URL, primary)
	if number := c.page.PageNumber(primary.Block); number > 0 {
		address, _, _ := strings.Cut(c.page.URL, "#")
		o.Citation.Link = address + "#" + page.AnchorOfPage(number)
	}
}

// highlight returns a link that scrolls to the passage and marks it.
func highlight(address string, p *passages.Passage) string {
	const ends = 5 // words kept from each end of a long quote
	if !strings.HasPrefix(address, "http") {
		return ""
	}
	// Each end of a range must lie within one element, so a row runs from its first cell to its last.
	pieces := slices.DeleteFunc(slices.Clone(p.Cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
	if len(pieces) == 0 {
		pieces = []string{p.Text}
	}
	if p.Table != nil { // the page itself may have no semicolons between the items of a cell's list
		pieces = strings.Split(strings.Join(pieces, "; "), "; ")
	}
	first, last := strings.Fields(pieces[0]), strings.Fields(pieces[len(pieces)-1])
	directive := escapeWords(first)
	if len(pieces) > 1 || len(first) > 2*ends {
		directive = escapeWords(first[:min(ends, len(first))]) + "," + escapeWords(last[max(len(last)-ends, 0):])
	}
	address, _, _ = strings.Cut(address, "#")
	return address + "#:~:text=" + directive
}

func escapeWords(fields []string) string {
	return strings.NewReplacer("+", "%20", "-", "%2D").Replace(url.QueryEscape(strings.Join(fields, " ")))
}

// explain uses no words from the page, so that the explanation can be trusted.
func explain(f finding) string {
	switch {
	case f.why != "":
		return f.why
	case f.verbatim:
		return "The page states this."
	case f.verdict == Supported && f.judge == byTable:
		return "This follows from the table."
	case f.verdict == Supported && f.judge == byRules:
		return "The page has nearly these words."
	case f.band == bandHigh:
		return "The page says this in other words."
	case f.verdict == Supported:
		return "The page appears to say this in other words."
	case f.verdict == Contradicted:
		return cmp.Or(contradictions[f.guard], "The page appears to say otherwise.")
	case len(f.quotes) == 0 && f.guard == "":
		return "The page does not speak of this."
	}
	return cmp.Or(doubts[f.guard], "The closest passages do not state all of the claim.")
}

var contradictions = map[exact.Guard]string{
	exact.Number:   "The page gives a different number, unit, date or version.",
	exact.Negation: "The page says the opposite.",
	exact.Cell:     "The table shows otherwise.",
}

var doubts = map[exact.Guard]string{
	exact.Number:         "The closest passages give another number, date or version, or give it for something else.",
	exact.UnstatedNumber: "The closest passages do not have the claim's number, date or version, or write it ambiguously.",
	exact.Subject:        "The closest passages lack one of the claim's names, or have it in another place.",
	exact.Quotation:      "The words in quotation marks are not on the page, letter for letter and together.",
	exact.Hearsay:        "The page only asks this, or gives it as hearsay, a plan or a possibility.",
	exact.Echo:           "The page only repeats words from its own URL, or that were typed into it.",
	exact.Disputed:       "The page says both this and something that conflicts with it.",
}
