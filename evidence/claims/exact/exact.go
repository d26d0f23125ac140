// Package exact holds the checks that a model cannot be trusted with: whether figures, names and quotations are the same.
// Beside a model they only take support away.
package exact

import (
	"cmp"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/claims/tables"
)

// Guard names a way in which evidence can differ from a claim. The names are published.
type Guard string

// The guards.
const (
	Number         Guard = "number"
	UnstatedNumber Guard = "unstated-number"
	Negation       Guard = "negation"
	Subject        Guard = "subject"
	Quotation      Guard = "quotation"
	Hearsay        Guard = "hearsay"
	Cell           Guard = "table"
	Echo           Guard = "echo"
	Disputed       Guard = "disputed"
)

// Weight is how much an objection takes away.
type Weight uint8

// The weights. No objection has the weight 0.
const (
	Slight Weight = iota + 1 // the claim may not be reused unread
	Grave                    // only a sure model supports it
	Fatal                    // nothing does
)

// Objection is what a check has against supporting a claim.
type Objection struct {
	Guard  Guard
	Weight Weight
}

// Evidence is the passages that a claim is to rest on.
type Evidence struct {
	Index    *passages.Index
	Passages []*passages.Passage // the deciding one first

	// Foreign says that the page or the claim is not in English, so that capitals, units and months mean little.
	Foreign bool
	// Partial says that the page's tables and lists go on, unread.
	Partial bool
	// Site is the words of the page's host, which may name its subject.
	Site []string
}

// shown is the passages with all that they stand under, and the terms of those.
func (e Evidence) shown() (all []*passages.Passage, stated []reading.Term) {
	for _, p := range e.Passages {
		for _, within := range p.WithContext() {
			if !slices.Contains(all, within) {
				all, stated = append(all, within), append(stated, e.Index.Reading(within).Terms...)
			}
		}
	}
	return all, stated
}

// Objection runs the checks, and returns the gravest objection.
func (e Evidence) Objection(claim *reading.Sentence) (gravest Objection) {
	object := func(o Objection) {
		if o.Weight > gravest.Weight {
			gravest = o
		}
	}
	shown, stated := e.shown()
	var aligned []*Alignment
	for _, p := range e.Passages {
		aligned = append(aligned, Align(e.Index, claim, p))
	}
	lead := aligned[0]
	for i, t := range claim.Terms {
		switch {
		case t.Quantity != nil:
			object(e.figure(claim, i, stated, aligned))
		case t.Name && !e.hasName(claim, i, stated):
			object(Objection{Subject, e.missingName(claim, i, stated)})
		case tables.Surveys(t) && (lead.Passage.InGrid() || e.Partial && lead.Passage.Record != nil) && !slices.ContainsFunc(stated, t.Agrees):
			object(Objection{Cell, Fatal}) // a model sees only a few of the rows
		case describes(claim, i) && !slices.ContainsFunc(stated, t.Agrees):
			object(Objection{Subject, Slight})
		}
	}
	for _, identifier := range reading.Identifiers(claim.Text) {
		switch {
		case e.Index.AnyHolds(shown, identifier):
		case e.Index.Has(identifier) || !strings.ContainsAny(identifier, ".:"):
			object(Objection{Subject, Fatal})
		default: // a manual may write "list.sort" as "sort" under "list"
			object(Objection{Subject, Slight})
		}
	}
	// The passage that has most of the claim is what it rests on.
	most := slices.MaxFunc(aligned, func(a, b *Alignment) int { return cmp.Compare(a.Bearing(), b.Bearing()) })
	if answer := slices.IndexFunc(aligned, func(a *Alignment) bool { return a.Passage.Above == most.Passage }); answer >= 0 && most.Passage.Asks() {
		most = aligned[answer]
	}
	object(most.objection())
	if slices.ContainsFunc(aligned, func(a *Alignment) bool { return a.Bearing() > 0 && a.hedged() }) {
		object(Objection{Hearsay, Slight})
	}
	if e.scattered(claim) {
		object(Objection{Subject, Slight})
	}
	return gravest
}

// figure checks that the claim's term i is in the evidence, and is there about the same thing.
func (e Evidence) figure(claim *reading.Sentence, i int, stated []reading.Term, aligned []*Alignment) Objection {
	claimed := *claim.Terms[i].Quantity
	best, sameNumber := e.compare(claim, i, stated)
	_, year := quantities.InYearOf(claimed, claimed)
	switch attached := slices.ContainsFunc(aligned, func(a *Alignment) bool { return a.links[i].relation >= quantities.Roughly }); {
	case best == quantities.Entails && attached:
		return Objection{}
	case best == quantities.Entails && (aligned[0].Passage.InGrid() || aligned[0].Conflict() == Number):
		return Objection{Number, Fatal}
	case best >= quantities.Roughly, sameNumber:
		return Objection{UnstatedNumber, Slight}
	case slices.ContainsFunc(stated, func(s reading.Term) bool { return s.Quantity != nil && quantities.Equal(claimed, *s.Quantity) }):
		return Objection{Number, Grave} // only the bound differs, which other words may give
	case best == quantities.Conflicts && (!claimed.Spelled() || claimed.Value > 1):
		return Objection{Number, Fatal}
	// "One" is mostly a pronoun, and a year may be in the dateline.
	case claimed.Spelled() && claimed.Value == 1, claimed.Kind == quantities.Number && claimed.Year() && e.Index.Has(year):
		return Objection{UnstatedNumber, Slight}
	// "Two" may count what the page lists, and a bound may be worked out, as an age is.
	case best == quantities.Unrelated && (claimed.Spelled() || claimed.Bound != quantities.Exactly):
		return Objection{UnstatedNumber, Grave}
	}
	return Objection{UnstatedNumber, Fatal}
}

// compare gives the best that any stated figure means for the claim's term i, and whether one is at least written with its number.
func (e Evidence) compare(claim *reading.Sentence, i int, stated []reading.Term) (best quantities.Relation, sameNumber bool) {
	claimed := *claim.Terms[i].Quantity
	for _, s := range stated {
		if s.Quantity == nil {
			sameNumber = sameNumber || i+1 < len(claim.Terms) && s.Word == claim.Text[claimed.Start:claimed.End]+claim.Terms[i+1].Word // "4dBA"
			continue
		}
		relation := quantities.Compare(claimed, *s.Quantity)
		// News gives a day and a month, and the year in its dateline.
		if dated, year := quantities.InYearOf(*s.Quantity, claimed); relation == quantities.Open && claimed.Kind == quantities.Date && e.Index.Has(year) {
			relation = min(quantities.Compare(claimed, dated), quantities.Roughly)
		}
		best, sameNumber = max(best, relation), sameNumber || (relation != quantities.Conflicts || e.Foreign) && quantities.SameNumber(claimed, *s.Quantity)
	}
	return best, sameNumber
}

// missingName weighs a name that the evidence lacks. A model knows places and initials, but takes "C++" for "C".
func (e Evidence) missingName(claim *reading.Sentence, i int, stated []reading.Term) Weight {
	t := claim.Terms[i]
	written := claim.Text[t.Start:t.End]
	initial := len(written) == 1 && strings.Contains(claim.Text[max(t.Start-1, 0):min(t.End+1, len(claim.Text)-1)], ".")
	resembles := slices.ContainsFunc(stated, func(s reading.Term) bool {
		return s.Name && !slices.ContainsFunc(claim.Terms, s.Agrees) && (strings.HasPrefix(s.Word, t.Word) || strings.HasPrefix(t.Word, s.Word) && strings.ContainsAny(t.Word, "+#"))
	})
	switch {
	case t.Place() || initial || len(written) == 2 && written == strings.ToUpper(written) && !strings.ContainsAny(written, "#0123456789"):
		return Slight
	case resembles || strings.ContainsAny(written, "+#0123456789"):
		return Fatal
	case e.Foreign || e.Index.Has(t.Key):
		return Slight
	}
	return Grave
}

// describes reports whether term i is part of a title before a name, as in "tennis player Ada Marsh". A model takes those for granted.
func describes(claim *reading.Sentence, i int) bool {
	if i+2 >= len(claim.Terms) {
		return false
	}
	t, first, second := claim.Terms[i], claim.Terms[i+1], claim.Terms[i+2]
	return !t.Verb() && !t.Light() && !t.Generic() && first.Joined && first.Name && second.Joined && second.Name
}

// LacksSubject reports whether the claim opens with a name that the evidence does not have.
func (e Evidence) LacksSubject(claim *reading.Sentence) bool {
	if len(claim.Terms) < 2 || e.Foreign {
		return false
	}
	_, stated := e.shown()
	first, next := claim.Terms[0], claim.Terms[1]
	capital := first.Start == 0 && first.Quantity == nil && claim.Text[0] <= 'Z' && (next.AfterAux || next.Joined && (next.Name || next.Verb()))
	return (first.Name || capital && !e.Index.Has(first.Key)) && !e.hasName(claim, 0, stated)
}

// hasName also takes the site's own name, and initials for the words that they stand for.
func (e Evidence) hasName(claim *reading.Sentence, i int, stated []reading.Term) bool {
	const stem = 4
	t := claim.Terms[i]
	if slices.ContainsFunc(e.Site, func(word string) bool { return word == t.Word || len(t.Word) >= stem && strings.Contains(word, t.Word) }) {
		return true
	}
	var initials strings.Builder
	for _, s := range stated {
		if s.Key == t.Key || s.Word != "" && strings.TrimLeft(s.Word, "0123456789") == t.Word {
			return true
		}
		if s.Name {
			initials.WriteString(s.Word[:min(1, len(s.Word))])
		}
	}
	written := claim.Text[t.Start:t.End]
	return len(written) > 1 && written == strings.ToUpper(written) && strings.Contains(initials.String(), t.Word)
}
