package tables

import (
	"slices"
	"strconv"
	"strings"

	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

// count checks "three X have Y". The figure must count a word that heads no column of figures.
func (q *query) count() (result, bool) {
	for i, t := range q.claim.Terms[:len(q.claim.Terms)-1] {
		noun := q.claim.Terms[i+1]
		operators, ok := q.counts(i)
		if !ok {
			continue
		}
		q.mentions = slices.DeleteFunc(q.mentions, func(m mention) bool {
			return slices.ContainsFunc(operators, func(j int) bool { return slices.Contains(m.terms, j) })
		})
		rows := q.selected(q.mentions)
		if len(rows) == 0 || len(rows) == 1 && i > 0 && t.Quantity.Value > 1 || len(q.mentions) == 0 && (q.unexplained(i) > 0 || !q.heads(noun)) {
			return result{}, false
		}
		only := slices.IndexFunc(q.claim.Terms, func(t reading.Term) bool { return t.Word == "only" })
		holds := quantities.Compare(*t.Quantity, quantities.Point.Parse(strconv.Itoa(len(rows)))[0]) >= quantities.Roughly
		return result{holds: holds, counted: true, rows: rows, unexplained: q.unexplained(append(operators, only)...)}, true
	}
	return result{}, false
}

// counts reports whether term i is a number of rows, as in "3 games", "3 of the games" and
// "3 of the 5 games", and returns the figures that say so.
func (q *query) counts(i int) ([]int, bool) {
	figure, next := q.claim.Terms[i].Quantity, q.claim.Terms[i+1]
	switch {
	case figure == nil || figure.Kind != quantities.Number || figure.Unit != "" || figure.Year() || figure.Ranged:
		return nil, false
	case next.Quantity != nil:
		return []int{i, i + 1}, next.Role == "of" && !next.Joined && next.Quantity.Value == float64(len(q.selected(nil)))
	case next.Joined:
		return []int{i}, !q.isValue(i)
	}
	return []int{i}, next.Role == "of" && figure.Value > 1 && strings.HasPrefix(q.claim.Text[q.claim.Terms[i].End:], " of the ")
}

func (q *query) heads(t reading.Term) bool {
	return slices.ContainsFunc(q.header, func(title string) bool { return slices.ContainsFunc(q.read(title), t.Agrees) })
}

// isValue reports whether figure i is to be looked up: it is part of a cell, or stands by the header of a column of figures.
func (q *query) isValue(i int) bool {
	if slices.ContainsFunc(q.mentions, func(m mention) bool { return len(m.terms) > 1 && slices.Contains(m.terms, i) }) {
		return true
	}
	if q.claim.Terms[i+1].Word == "times" {
		return false
	}
	for column, title := range q.header {
		beside := func(j int) bool { return j >= 0 && slices.ContainsFunc(q.read(title), q.claim.Terms[j].Agrees) }
		if (beside(i-1) || beside(i+1) && (column > 0 || !q.serial(column))) && q.figure(0, column) != nil {
			return true
		}
	}
	return slices.ContainsFunc(q.rows, func(row []string) bool {
		return slices.ContainsFunc(row, func(cell string) bool {
			terms := q.read(cell)
			return len(terms) > 1 && terms[0].Quantity != nil && slices.ContainsFunc(terms, q.claim.Terms[i+1].Agrees)
		})
	})
}

// serial reports whether a column only numbers the rows.
func (q *query) serial(column int) bool {
	for r := 1; r < len(q.rows); r++ {
		if this, last := q.figure(r, column), q.figure(r-1, column); this == nil || last == nil || this.Value != last.Value+1 {
			return false
		}
	}
	return true
}

func quantifies(t reading.Term) bool {
	return t.Universal() || t.Word == "only" || t.Word == "twice" || t.Word == "same" || t.Word == "both"
}

// quantified checks "all have Y", "Y twice", "X is the only one with Y", and "X and Z have the same Y".
func (q *query) quantified() (result, bool) {
	i := slices.IndexFunc(q.claim.Terms, quantifies)
	if i < 0 || len(q.mentions) == 0 {
		return result{}, false
	}
	r := result{counted: true, rows: q.selected(q.mentions), unexplained: q.unexplained(i)}
	later := slices.DeleteFunc(slices.Clone(q.mentions), func(m mention) bool { return m.terms[0] < i })
	switch word := q.claim.Terms[i].Word; {
	case len(r.rows) == 0:
		return result{}, false
	case word == "twice":
		r.holds = len(r.rows) == 2
	case word == "only":
		r.holds = q.eachNamed(r.rows) && slices.Equal(r.rows, q.selected(later))
		return r, len(later) > 0 && len(later) < len(q.mentions)
	case word == "same":
		column := slices.IndexFunc(q.header, func(title string) bool {
			return slices.ContainsFunc(q.claim.Terms[i:], func(t reading.Term) bool { return slices.ContainsFunc(q.read(title), t.Agrees) })
		})
		r.holds = column >= 0 && !slices.ContainsFunc(r.rows, func(row int) bool { return cellAt(q.rows[row], column) != cellAt(q.rows[r.rows[0]], column) })
		return r, column >= 0 && len(r.rows) > 1 && q.eachNamed(r.rows)
	default:
		// The last column that is named holds what is said of the rows that the others pick.
		said := q.mentions[len(q.mentions)-1]
		among := q.selected(slices.DeleteFunc(slices.Clone(q.mentions), func(m mention) bool { return m.column == said.column || m.terms[0] == said.terms[0] }))
		r.holds = len(among) == len(r.rows) && q.eachNamed(r.rows)
		return r, len(among) > 1
	}
	return r, true
}

// unsureRows reports whether the claim may mean other rows than were counted: it has a range or a second
// count, or names a value that several columns hold, or that other cells have among their words.
func (q *query) unsureRows() bool {
	counts := 0
	for i, t := range q.claim.Terms {
		if t.Quantity != nil && t.Quantity.Ranged {
			return true
		}
		if i+1 < len(q.claim.Terms) {
			if _, ok := q.counts(i); ok {
				counts++
			}
		}
	}
	return counts > 1 || slices.ContainsFunc(q.mentions, func(m mention) bool {
		return slices.ContainsFunc(q.mentions, func(other mention) bool { return other.terms[0] == m.terms[0] && other.column != m.column }) || q.alsoWithin(m)
	})
}

func (q *query) alsoWithin(m mention) bool {
	for r, row := range q.rows {
		if !m.holds(r) && !slices.ContainsFunc(m.terms, func(j int) bool { return !q.has(cellAt(row, m.column), q.claim.Terms[j]) }) {
			return true
		}
	}
	return false
}
