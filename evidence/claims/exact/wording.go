package exact

import (
	"regexp"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/words"
)

// Verbatim reports whether the claim is the whole passage, and nothing round that may change what it means.
func (a *Alignment) Verbatim() bool {
	p := a.Passage
	if len(a.links) == 0 || spelling(p.Text) != spelling(a.claim.Text) || a.hedged() || p.Record != nil && !p.Leads() || p.Prev != nil && strings.HasSuffix(p.Prev.Text, ":") {
		return false
	}
	return !slices.ContainsFunc(p.WithContext()[1:], func(above *passages.Passage) bool {
		return a.index.Reading(above).Hedged() || a.index.Reading(above).Negated() || strings.HasSuffix(above.Text, ":")
	})
}

// States reports whether the passage has the claim in nearly its own words. It is all that supports a claim when there is no model.
func (a *Alignment) States() bool {
	const termsPerLacking, longClaim = 4, 7
	lacking, telling := 0, 0
	for i, l := range a.links {
		t := a.claim.Terms[i]
		switch {
		case t.Quantity != nil && l.relation < quantities.Roughly, l.at == missing && (t.Strong() || a.tells(i) && a.replaced(i)):
			return false
		case a.tells(i): // a row has no verb of its own, and pages seldom say that a film is a film
			lacking, telling = lacking+one(l.at == missing && !t.Generic() && (a.Passage.Table == nil || !strings.HasSuffix(t.Word, "ed"))), telling+1
		}
	}
	if telling < 2 || lacking*termsPerLacking >= telling {
		return false
	}
	// Without spaces a term is two characters, and one of those can turn a sentence round.
	unspaced := words.Paired(a.claim.Terms[0].Word)
	return a.ownWords() && a.objection().Weight == 0 && !a.reversed() && !a.qualified() && (!unspaced || lacking == 0) && (telling >= longClaim && !unspaced || a.inOrder())
}

// qualified reports whether the passage has a word that may turn it, just before one of the claim's: "will add", "second largest", "from Oslo".
func (a *Alignment) qualified() bool {
	for i, l := range a.links {
		if l.at <= 0 || a.Passage.Table != nil {
			continue
		}
		before, role := a.stated.Terms[l.at-1], a.claim.Terms[i].Role
		gap := strings.TrimSpace(a.stated.Text[min(before.End, l.term.Start):l.term.Start])
		if (gap == "will" || gap == "would") && !strings.Contains(a.claim.Text, gap) || role+l.term.Role == "tofrom" || role+l.term.Role == "fromto" ||
			!a.claims(before) && (before.Word == "against" || before.Quantity != nil && before.Quantity.Kind == quantities.Ordinal) {
			return true
		}
	}
	return false
}

// ownWords reports whether the passage, and not its context, has the claim's last word or half of all.
func (a *Alignment) ownWords() bool {
	own := 0
	for _, l := range a.links {
		own += one(l.at >= 0)
	}
	return own > 0 && (2*own >= len(a.links) || a.links[len(a.links)-1].at >= 0 || a.Passage.Table != nil && own > 1)
}

// replaced reports whether a missing term stands where the passage has another word or none, or is another row's.
func (a *Alignment) replaced(i int) bool {
	const shortClaim = 5
	if a.Passage.Table != nil {
		return a.index.Has(a.claim.Terms[i].Key)
	}
	return len(a.links) <= shortClaim || i > 0 && i+1 < len(a.links) && a.links[i-1].at >= 0 && a.links[i+1].at > a.links[i-1].at && a.links[i+1].at-a.links[i-1].at <= 2
}

// reversed reports whether one of the claim and the page negates a term that they share, and the other does not.
func (a *Alignment) reversed() bool {
	return a.claim.Negated() != slices.ContainsFunc(a.links, func(l link) bool { return l.term.Negated })
}

// inOrder reports whether the claim's terms stand in its order and in one statement. A phrase with its preposition may stand anywhere in that.
func (a *Alignment) inOrder() bool {
	const inOneCell = 2 // how far apart neighbours may be there
	last := link{at: missing}
	for i, l := range a.links {
		t := a.claim.Terms[i]
		if l.at < 0 || t.Light() || a.Passage.Fields {
			continue
		}
		sameClause, opensClause := l.term.Clause == last.term.Clause, l.at == 0 || a.stated.Terms[l.at-1].Clause != l.term.Clause
		switch {
		case a.Passage.Table != nil:
			if last.at >= 0 && sameClause && !l.term.Label && !last.term.Label && t.Role != "" && t.Role == l.term.Role && l.at-last.at > inOneCell {
				return false
			}
		case (t.Role == "by") != (l.term.Role == "by"):
			return false
		case last.at < 0:
		case !sameClause && !opensClause && l.term.Quantity == nil && !a.elliptical(l.term.Clause):
			return false
		case t.Role != "" && t.Role == l.term.Role && t.Role != "by":
			continue
		case l.at < last.at:
			return false
		}
		last = l
	}
	return true
}

// Conflict names what differs when the passage is the claim but for one figure, or for a negation. Otherwise it is "".
func (a *Alignment) Conflict() Guard {
	wrong, picked := 0, !a.Passage.InGrid() // a row must be picked by one of its values
	for i, l := range a.links {
		q := a.claim.Terms[i].Quantity
		switch {
		case q == nil && l.at == missing && !a.tells(i):
		case l.relation >= quantities.Roughly:
			picked = picked || l.at >= 0 && !l.term.Label && (q == nil || q.Bound == quantities.Exactly)
		case l.relation == quantities.Conflicts && (a.company(i, l.at) > 0 || q.Unit != "" || q.Year()):
			wrong++
		default:
			return ""
		}
	}
	switch {
	case !picked || len(a.links) < 2 || !a.ownWords() || a.hedged() || a.claim.Hedged() || a.conditional():
	case wrong == 1 && !a.reversed() && !a.claim.Negated():
		return Number
	case wrong == 0 && a.reversed() && a.inOrder() && !a.narrowed():
		return Negation
	}
	return ""
}

var negatedVerb = regexp.MustCompile(`(?:\bnot|never|n['’]t) `)

// narrowed reports whether the passage denies less than the claim, as "does not run on Sundays" does. A row denies only with a mark.
func (a *Alignment) narrowed() bool {
	if a.Passage.Table != nil {
		return !slices.ContainsFunc(a.Passage.Cells, func(cell string) bool { ticked, crossed := passages.Mark(cell); return ticked || crossed })
	}
	if a.claim.Negated() { // "with no tag" may be the page's "if the tag is omitted"
		return !negatedVerb.MatchString(a.claim.Text) || a.claim.Has("if") || slices.ContainsFunc(a.links, func(l link) bool { return l.at == missing })
	}
	return slices.ContainsFunc(a.stated.Terms, func(s reading.Term) bool {
		return s.Negated && s.Role != "" && !a.claims(s) && slices.ContainsFunc(a.links, func(l link) bool { return l.at >= 0 && l.term.Clause == s.Clause })
	})
}
