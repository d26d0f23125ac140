package exact

import (
	"regexp"
	"slices"

	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

// Where a term of the claim is, when it is not in the passage itself.
const (
	missing   = -1
	inContext = -2
)

// Alignment is a claim laid over one passage, term by term.
type Alignment struct {
	Passage *passages.Passage

	index         *passages.Index
	claim, stated *reading.Sentence
	links         []link // one for each term of the claim
}

// link ties a term of the claim to one on the page.
type link struct {
	at       int          // its place among the stated terms
	term     reading.Term // zero if it is missing
	relation quantities.Relation
}

// Align ties each word and figure of a claim to the one in the passage that has most of its neighbours round it.
// A figure is tied to the one that is about the same thing, whether or not another would agree.
func Align(x *passages.Index, claim *reading.Sentence, p *passages.Passage) *Alignment {
	a := &Alignment{Passage: p, index: x, claim: claim, stated: x.Reading(p)}
	context := p.WithContext()[1:]
	if a.stated.Anaphora && p.Prev != nil {
		context = append(context, p.Prev)
	}
	for i, t := range claim.Terms {
		l := a.tie(i)
		for _, from := range context {
			terms := x.Reading(from).Terms
			if at := slices.IndexFunc(terms, t.Agrees); at >= 0 && l.relation < quantities.Roughly {
				l = link{inContext, terms[at], quantities.Entails}
			}
		}
		a.links = append(a.links, l)
	}
	return a
}

func (a *Alignment) tie(i int) link {
	const forAgreeing, forEllipsis = 0.6, 10 // the first settles a near tie in favour of the claim
	t, best, bestScore := a.claim.Terms[i], link{at: missing}, -1.0
	for at, s := range a.stated.Terms {
		relation := quantities.Unrelated
		if t.Quantity != nil && s.Quantity != nil {
			relation = quantities.Compare(*t.Quantity, *s.Quantity)
		} else if t.Key == s.Key {
			relation = quantities.Entails
		}
		if relation == quantities.Unrelated {
			continue
		}
		score := a.company(i, at)
		switch {
		case relation == quantities.Conflicts && (s.Label || a.claims(s) && score == 0):
			continue
		case relation >= quantities.Roughly && t.Quantity != nil && a.elliptical(s.Clause):
			score += forEllipsis
		case relation >= quantities.Roughly:
			score += forAgreeing
		}
		if score > bestScore {
			best, bestScore = link{at, s, relation}, score
		}
	}
	return best
}

func (a *Alignment) claims(stated reading.Term) bool {
	return slices.ContainsFunc(a.claim.Terms, func(t reading.Term) bool { return t.Agrees(stated) })
}

// elliptical reports whether the claim has all of a later clause, as of the second in "$5 for adults and $1 for children".
func (a *Alignment) elliptical(clause int) bool {
	return clause > 0 && a.Passage.Table == nil &&
		slices.ContainsFunc(a.stated.Terms, func(s reading.Term) bool { return s.Clause == clause && s.Quantity == nil }) &&
		!slices.ContainsFunc(a.stated.Terms, func(s reading.Term) bool { return s.Clause == clause && !s.Light() && !a.claims(s) })
}

// company scores how much of what surrounds claimed term i is in the clause of stated term at.
func (a *Alignment) company(i, at int) (score float64) {
	const reach = 8
	claimed, stated := a.claim.Terms, a.stated.Terms
	for j := max(i-reach, 0); j < min(i+reach+1, len(claimed)); j++ {
		best := 0.0
		for k := max(at-reach, 0); k < min(at+reach+1, len(stated)); k++ {
			if j == i || k == at || claimed[j].Light() || stated[k].Clause != stated[at].Clause || !claimed[j].Agrees(stated[k]) {
				continue
			}
			worth := 0.5 + 2/float64(1+distance(j, i)) + 0.5/float64(distance(k, at))
			if (j-i == k-at || stated[k].Label) && distance(j, i) == 1 {
				worth++
			}
			best = max(best, worth)
		}
		score += best
	}
	return score
}

func distance(a, b int) int { return max(a-b, b-a) }

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// tells reports whether term i says something that a page must say too. A sum of money implies "costs".
func (a *Alignment) tells(i int) bool {
	t := a.claim.Terms[i]
	return !t.Light() && !slices.ContainsFunc(a.claim.Terms, t.ImpliedBy)
}

// Coverage is the share of the claim's telling terms that the passage and its context speak of, for or against.
func (a *Alignment) Coverage() float64 {
	var found, all int
	for i, l := range a.links {
		all, found = all+one(a.tells(i)), found+one(a.tells(i) && l.at != missing)
	}
	return float64(found) / float64(max(all, 1))
}

// Bearing is how much of the claim the passage bears out in its own words. A figure counts double.
func (a *Alignment) Bearing() (share float64) {
	for _, l := range a.links {
		if l.at >= 0 && l.relation >= quantities.Roughly {
			share += float64(1+one(l.term.Quantity != nil)) / float64(len(a.links))
		}
	}
	return share
}

var retraction = regexp.MustCompile(`(?i)^(?:(?:but |however, )?(?:that|this|it)(?: claim| rumou?r)?(?: is| was|['’]s) )?(?:simply )?(?:false|wrong|untrue|not true|a myth|not the case)\b[^,]{0,20}$`)

// hedged reports whether the page only asks, denies, passes on or foresees what the claim asserts: in the
// claim's own clause, in a short heading or another cell of the row, or in the next sentence.
func (a *Alignment) hedged() bool {
	const shortHeading = 3
	p := a.Passage
	if a.claim.Hedged() {
		return false
	}
	if p.Above != nil && p.Above.Block >= 0 && !p.Above.Asks() {
		if above := a.index.Reading(p.Above); len(above.Terms) <= shortHeading && above.Hedged() && !slices.ContainsFunc(above.Terms, a.claims) {
			return true
		}
	}
	return p.Next != nil && retraction.MatchString(p.Next.Text) || slices.ContainsFunc(a.stated.Terms, func(s reading.Term) bool {
		return s.Hedged && (a.claims(s) && !s.Light() || p.Table != nil && !a.claims(s) && (s.Word == "planned" || p.Table.Facts()))
	})
}

// conditional reports whether the passage has a condition or a doubt that the claim leaves out.
func (a *Alignment) conditional() bool {
	return slices.ContainsFunc(a.stated.Terms, func(s reading.Term) bool {
		return slices.Contains([]string{"if", "unless", "may", "might", "could", "some", "perhaps", "probably", "formerly"}, s.Word) && !a.claims(s)
	})
}

// swapped reports whether the two sides of one of the claim's terms have changed places, in the same voice.
func (a *Alignment) swapped() bool {
	const near = 4
	for i := 1; i+1 < len(a.links) && a.Passage.Table == nil; i++ {
		before, middle, after := a.links[i-1], a.links[i], a.links[i+1]
		if 0 <= after.at && after.at < middle.at && middle.at < before.at && before.at-after.at <= near &&
			a.claim.Terms[i+1].Role == before.term.Role && a.claim.Terms[i].Role == "" && after.term.Clause == before.term.Clause {
			return true
		}
	}
	return false
}

// crossed reports whether the claim may be giving one column's value to another. It then takes something from under a
// header that it does not name, and names a column whose cell it leaves, or lists the value with one of another column.
func (a *Alignment) crossed() bool {
	if a.Passage.Table == nil {
		return false
	}
	var bare, unnamed bool
	for column := 1; column < len(a.Passage.Table.Header); column++ {
		var labels, named, values, taken int
		for _, s := range a.stated.Terms {
			switch {
			case s.Clause != column:
			case s.Label:
				labels, named = labels+1, named+one(a.claims(s))
			default:
				values, taken = values+1, taken+one(a.claims(s))
			}
		}
		bare, unnamed = bare || labels > 0 && named == labels && values > 0 && taken == 0, unnamed || named == 0 && taken > 0
	}
	for i, l := range a.links {
		bare = bare || a.claim.Lists(i) && l.at >= 0 && a.links[i-1].at >= 0 && !l.term.Label && l.term.Clause != a.links[i-1].term.Clause
	}
	return bare && unnamed
}

// objection is what the passage's own wording has against the claim.
func (a *Alignment) objection() Objection {
	const restsOnIt = 0.75
	switch {
	case a.hedged() && a.Coverage() >= restsOnIt:
		return Objection{Hearsay, Fatal}
	case a.swapped():
		return Objection{Subject, Grave}
	case a.crossed():
		return Objection{Cell, Grave}
	case a.hedged() || a.conditional():
		return Objection{Hearsay, Slight}
	}
	return Objection{}
}
