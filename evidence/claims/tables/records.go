package tables

import (
	"slices"
	"strings"
	"time"

	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

// record is a claim read against the labelled facts of one thing.
type record struct {
	*query

	today time.Time
	facts []fact // those whose label the claim names, in the claim's order
}

type fact struct {
	row   *passages.Passage
	terms []int // of the claim, that name its label
}

// askRecord works out ages, durations, the order of dates and the length of lists. It answers
// only when the claim holds: a record's dates are often rough, and its lists cut short.
func askRecord(x *passages.Index, table *passages.Table, claim *reading.Sentence, today time.Time) (Answer, bool) {
	r := record{query: &query{index: x, table: table, claim: claim}, today: today}
	for _, row := range table.Rows {
		if terms := r.labelled(row); terms != nil {
			r.facts = append(r.facts, fact{row, terms})
		}
	}
	slices.SortStableFunc(r.facts, func(a, b fact) int { return a.terms[0] - b.terms[0] })
	for i := range claim.Terms {
		facts, operators := r.settle(i)
		if facts == nil {
			continue
		}
		answer := Answer{Holds: true, Complete: true, Counted: true}
		for _, f := range facts {
			answer.Rows, operators = append(answer.Rows, f.row), append(operators, f.terms...)
		}
		// A fact that is named and not used is something more that the claim says.
		unused := slices.ContainsFunc(r.facts, func(f fact) bool {
			return !slices.Contains(operators, f.terms[0]) && !claim.Terms[f.terms[0]].Generic() && !claim.Terms[f.terms[0]].Light()
		})
		if !unused && r.spare(append(operators, i)) {
			return answer, true
		}
	}
	return Answer{}, false
}

// spare reports whether the claim says no more than the operators, but for words such as "band" and "took".
func (r record) spare(operators []int) bool {
	for i, t := range r.claim.Terms {
		if !t.Name && (t.Generic() || t.Key == r.index.Key("age") || t.Word == "lasted" || t.Word == "spent") {
			operators = append(operators, i)
		}
	}
	return r.unexplained(operators...) == 0
}

// labelled returns the terms of the claim that spell out a row's label.
func (r record) labelled(row *passages.Passage) []int {
	if len(row.Cells) < 2 {
		return nil
	}
	label, _, _ := strings.Cut(row.Cells[0], "(")
	var terms []int
	for _, s := range r.read(label) {
		if i := slices.IndexFunc(r.claim.Terms, s.Agrees); i >= 0 {
			terms = append(terms, i)
		} else if !s.Filler() {
			return nil
		}
	}
	return terms
}

// settle returns the facts that bear out term i, and the other terms that this accounts for.
func (r record) settle(i int) ([]fact, []int) {
	switch t := r.claim.Terms[i]; {
	case t.Quantity != nil && t.Quantity.Ranged:
	case t.Quantity != nil && t.Quantity.Period():
		return r.period(i)
	case t.Quantity != nil:
		return r.listed(i), nil
	case t.Word == "before", t.Word == "after":
		if gap, ok := r.gap(i); ok && gap > 0 {
			return r.facts, nil
		}
	case t.Word == "same" || t.Word == "different":
		return r.coincide(i), []int{i + 1}
	}
	return nil, nil
}

func (r record) dates(f fact) []quantities.Quantity {
	var dates []quantities.Quantity
	for _, t := range r.read(f.row.Cells[1]) {
		if t.Quantity == nil {
			continue
		}
		if year, _ := t.Quantity.Calendar(); year != 0 && t.Quantity.Bound == quantities.Exactly {
			dates = append(dates, *t.Quantity)
		}
	}
	return dates
}

// gap is the months by which the first fact comes "before" or "after" the second, as term i says.
func (r record) gap(i int) (float64, bool) {
	if len(r.facts) != 2 || r.facts[0].terms[0] > i || r.facts[1].terms[0] < i {
		return 0, false
	}
	early, late := r.dates(r.facts[0]), r.dates(r.facts[1])
	if r.claim.Terms[i].Word == "after" {
		early, late = late, early
	}
	if early == nil || late == nil {
		return 0, false
	}
	return quantities.Elapsed(early[len(early)-1], late[0]), true
}

// coincide checks "in the same year" and "in different centuries".
func (r record) coincide(i int) []fact {
	if len(r.facts) != 2 || i+1 == len(r.claim.Terms) {
		return nil
	}
	years := map[string]int{"year": 1, "years": 1, "decade": 10, "decades": 10, "century": 100, "centuries": 100}[r.claim.Terms[i+1].Word]
	first, second := r.dates(r.facts[0]), r.dates(r.facts[1])
	if years == 0 || first == nil || second == nil {
		return nil
	}
	for _, a := range first {
		for _, b := range second {
			one, _ := a.Calendar()
			other, _ := b.Calendar()
			if one/years == other/years != (r.claim.Terms[i].Word == "same") {
				return nil
			}
		}
	}
	return r.facts
}

// period checks the length of time at term i: between two facts, of one, or since a birth.
func (r record) period(i int) ([]fact, []int) {
	claimed := *r.claim.Terms[i].Quantity
	if i+1 < len(r.claim.Terms) && (r.claim.Terms[i+1].Word == "before" || r.claim.Terms[i+1].Word == "after") {
		if gap, ok := r.gap(i + 1); ok && gap > 0 && quantities.Lasts(claimed, gap) {
			return r.facts, []int{i + 1}
		}
		return nil, nil
	}
	if facts, operators := r.age(claimed); facts != nil {
		return facts, operators
	}
	for _, f := range r.facts {
		if !slices.ContainsFunc(f.terms, func(j int) bool { return !r.claim.Terms[j].Light() }) {
			continue
		}
		if months, ok := r.duration(f); ok && quantities.Lasts(claimed, months) && !r.claim.Has(r.index.Key("ago")) {
			return []fact{f}, nil
		}
	}
	return nil, nil
}

// duration adds up the ranges of dates in a fact. The last may run to the present.
func (r record) duration(f fact) (float64, bool) {
	dates, months := r.dates(f), 0.0
	ranges := len(dates) > 0
	for ; len(dates) > 1; dates = dates[2:] {
		ranges = ranges && dates[0].Ranged && dates[0].Role == quantities.From && dates[1].Role == quantities.To
		months += quantities.Elapsed(dates[0], dates[1])
	}
	if len(dates) == 1 {
		if r.today.IsZero() || !strings.HasSuffix(strings.ToLower(f.row.Cells[1]), "present") {
			return 0, false
		}
		months += quantities.Elapsed(dates[0], quantities.Point.Parse(r.today.Format(time.DateOnly))[0])
	}
	return months, ranges
}

// age checks how long someone lived, or how old they were at the date of another fact.
func (r record) age(claimed quantities.Quantity) ([]fact, []int) {
	find := func(word string) (fact, bool) {
		i := slices.IndexFunc(r.table.Rows, func(row *passages.Passage) bool {
			return len(row.Cells) == 2 && len(r.read(row.Cells[0])) == 1 && r.read(row.Cells[0])[0].Key == r.index.Key(word)
		})
		return fact{row: r.table.Rows[max(i, 0)]}, i >= 0
	}
	born, ok := find("born")
	word := slices.IndexFunc(r.claim.Terms, func(t reading.Term) bool { return t.Word == "lived" || t.Key == r.index.Key("age") })
	if !ok || word < 0 || r.dates(born) == nil {
		return nil, nil
	}
	event, ok := find("died")
	if r.claim.Terms[word].Word != "lived" {
		if len(r.facts) != 1 {
			return nil, nil
		}
		event, ok = r.facts[0], true
	}
	if !ok || r.dates(event) == nil || event.row == born.row || !quantities.Lasts(claimed, quantities.Elapsed(r.dates(born)[0], r.dates(event)[0])) {
		return nil, nil
	}
	return []fact{event, born}, []int{word}
}

// listed checks "has three producers" against the items of the fact that the figure counts.
func (r record) listed(i int) []fact {
	claimed := *r.claim.Terms[i].Quantity
	if claimed.Kind != quantities.Number || claimed.Unit != "" || claimed.Year() {
		return nil
	}
	for _, f := range r.facts {
		// Under a label in the singular, a comma more likely parts a town from its country.
		label := strings.ToLower(strings.TrimRight(f.row.Cells[0], ":)"))
		if !slices.Contains(f.terms, i+1) || !strings.HasSuffix(label, "s") && !strings.HasSuffix(label, " by") {
			continue
		}
		count := 0
		for _, item := range items(unbracketed(f.row.Cells[1])) {
			terms := r.read(item)
			if slices.ContainsFunc(terms, func(t reading.Term) bool { return t.Quantity != nil }) {
				return nil // the cell may give the number itself
			}
			count += min(len(terms), 1)
		}
		if count > 1 && quantities.Compare(claimed, quantities.Like(claimed, float64(count))) >= quantities.Roughly {
			return []fact{f}
		}
	}
	return nil
}

// items parts a list at its semicolons, or failing those at its commas. Beside semicolons, "and" may or may not part two items.
func items(list string) []string {
	if strings.Contains(list, ";") {
		if strings.Contains(list, " and ") {
			return nil
		}
		return strings.Split(list, ";")
	}
	return strings.Split(strings.ReplaceAll(list, " and ", ","), ",")
}

func unbracketed(text string) string {
	depth := 0
	return strings.Map(func(c rune) rune {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case depth == 0:
			return c
		}
		return -1
	}, text)
}
