package exact

import (
	"slices"
	"strings"

	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

// OwnRecords drops the hits that belong to a neighbour of the record, row or section that the claim names:
// another option's default, another product's price.
func OwnRecords(x *passages.Index, claim *reading.Sentence, hits []passages.Hit) []passages.Hit {
	var named []*passages.Passage
	for _, hit := range hits {
		for _, p := range hit.WithContext() {
			if !slices.Contains(named, p) && names(x, claim, p) {
				named = append(named, p)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(hits), func(hit passages.Hit) bool {
		return lendsFigure(x, claim, hit.Passage, hits) || slices.ContainsFunc(named, func(own *passages.Passage) bool {
			i := slices.IndexFunc(hit.WithContext(), func(p *passages.Passage) bool { return siblings(p, own) })
			if i < 0 || own.Heading() && !own.Leads() && !strings.ContainsAny(hit.Text, "0123456789") && !slices.ContainsFunc(title(x, own), dates) {
				return false
			}
			other := hit.WithContext()[i]
			return !slices.Contains(named, other) && !sets(x, claim, other, own) && !hasAll(x.Reading(hit.Passage), title(x, own))
		})
	})
}

// lendsFigure reports whether a passage has a figure in a record or row that has none of the claim's names, while one beside it has.
func lendsFigure(x *passages.Index, claim *reading.Sentence, p *passages.Passage, hits []passages.Hit) bool {
	hasFigure := func(s *reading.Sentence) bool {
		return slices.ContainsFunc(s.Terms, func(t reading.Term) bool { return t.Quantity != nil })
	}
	own := members(p)
	if own == nil || !hasFigure(claim) || !hasFigure(x.Reading(p)) {
		return false
	}
	var keys []string // of the names that tell one record from another
	for i, t := range claim.Terms {
		if (t.Name || i == 0 && t.Start == 0 && t.Quantity == nil) && !x.AnyHolds(own[0].Above.WithContext(), t.Key) {
			keys = append(keys, t.Key)
		}
	}
	hasName := func(record []*passages.Passage) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return x.AnyHolds(record, key) })
	}
	return !hasName(own) && slices.ContainsFunc(hits, func(hit passages.Hit) bool {
		other := members(hit.Passage)
		return other != nil && siblings(other[0], own[0]) && hasName(other)
	})
}

// members is all of the row or the record that a passage is in; nil if it is in none.
func members(p *passages.Passage) []*passages.Passage {
	const most = 200
	if p.InGrid() {
		return []*passages.Passage{p}
	} else if p.Record != nil {
		return p.Record.Passages[:min(len(p.Record.Passages), most)]
	}
	return nil
}

// scattered reports whether no one passage, with its record, context and neighbours, has all the names and figures of
// one of the claim's clauses. A model may then have joined what the page keeps apart.
func (e Evidence) scattered(claim *reading.Sentence) bool {
	_, stated := e.shown()
	for i, clause := range claim.Terms {
		if i > 0 && claim.Terms[i-1].Clause == clause.Clause {
			continue
		}
		wanted := slices.DeleteFunc(slices.Clone(claim.Terms), func(t reading.Term) bool {
			return t.Clause != clause.Clause || !t.Name && t.Quantity == nil || !slices.ContainsFunc(stated, t.Agrees)
		})
		if !slices.ContainsFunc(e.Passages, func(p *passages.Passage) bool {
			together := Evidence{Index: e.Index, Passages: slices.DeleteFunc(slices.Clone(e.Passages), func(other *passages.Passage) bool {
				return other != p && other != p.Prev && (p.Record == nil || p.InGrid() || other.Record != p.Record)
			})}
			_, terms := together.shown()
			return hasAll(&reading.Sentence{Terms: terms}, wanted)
		}) {
			return true
		}
	}
	return false
}

func siblings(a, b *passages.Passage) bool {
	return a.Above == b.Above && a.Table == b.Table && (a.InGrid() || a.Leads() && b.Leads() || a.Heading() && b.Heading())
}

// title is the terms that a record, row or section goes by.
func title(x *passages.Index, p *passages.Passage) []reading.Term {
	text := p.Text
	switch {
	case p.InGrid():
		text = p.Cells[0]
	case !p.Leads() && !p.Heading():
		return nil
	}
	text, _, _ = strings.Cut(text, "(")
	return x.Read(text, x.Notation).Terms
}

// names reports whether the claim has all of a passage's title, and that is more than one ordinary word.
func names(x *passages.Index, claim *reading.Sentence, p *passages.Passage) bool {
	terms := title(x, p)
	switch {
	case len(terms) == 0 || !hasAll(claim, terms):
		return false
	case len(reading.Identifiers(p.Text)) > 0 && !p.InGrid():
		return slices.Contains(reading.Identifiers(claim.Text), reading.Identifiers(p.Text)[0])
	}
	return len(terms) > 1 || dates(terms[0]) || terms[0].Quantity == nil && (!p.Heading() || slices.ContainsFunc(claim.Terms, func(t reading.Term) bool { return t.Name && t.Key == terms[0].Key }))
}

// dates reports whether a term is a version or a date, which heads a section that holds for no other.
func dates(t reading.Term) bool {
	return t.Quantity != nil && (t.Quantity.Kind == quantities.Version || t.Quantity.Year())
}

// sets reports whether the claim has a word that sets another title apart from the one that it names.
func sets(x *passages.Index, claim *reading.Sentence, other, own *passages.Passage) bool {
	ownTitle := &reading.Sentence{Terms: title(x, own)}
	return slices.ContainsFunc(title(x, other), func(t reading.Term) bool { return claim.Has(t.Key) && !ownTitle.Has(t.Key) })
}

func hasAll(s *reading.Sentence, terms []reading.Term) bool {
	return !slices.ContainsFunc(terms, func(t reading.Term) bool { return !slices.ContainsFunc(s.Terms, t.Agrees) })
}
