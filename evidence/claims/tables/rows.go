package tables

import (
	"slices"
	"strings"

	"browser-gateway/evidence/claims/reading"
)

// addPartial finds the cells that the claim names by some of their words, as a team by its nickname.
func (q *query) addPartial() {
	terms := q.claim.Terms
	free := func(i int) bool {
		t := terms[i]
		return t.Quantity == nil && !t.Light() && !t.Tabular() && !t.Generic() && !quantifies(t) && !computes(t) && degreeOf(t).sign == 0 && !q.mentioned(i) && !q.inHeadings(t)
	}
	for i := 0; i < len(terms); i++ {
		if !free(i) {
			continue
		}
		run := []int{i}
		for i+1 < len(terms) && terms[i+1].Joined && terms[i+1].Verb() == terms[i].Verb() && free(i+1) {
			i++
			run = append(run, i)
		}
		for column := range q.header {
			m := mention{column: column, terms: run, exact: true, partial: true}
			for r, row := range q.rows {
				if !slices.ContainsFunc(run, func(j int) bool { return !q.has(cellAt(row, column), terms[j]) }) {
					m.rows = append(m.rows, r)
				}
			}
			if m.rows != nil {
				q.mentions = append(q.mentions, m)
			}
		}
	}
}

// has reports whether a cell plainly has a word. Before a score, "W" and "L" say won and lost.
func (q *query) has(cell string, t reading.Term) bool {
	read := q.index.Cell(q.table, cell)
	if len(read.Terms) > 1 && read.Terms[1].Quantity != nil {
		if word, ok := map[string]string{"w": "win", "l": "lose"}[read.Terms[0].Word]; ok {
			return t.Key == q.index.Key(word) || word == "lose" && strings.HasPrefix(t.Word, "loss")
		}
	}
	return read.Has(t.Key) && !read.Negated() && !read.Hedged()
}

func (q *query) mentioned(i int) bool {
	return slices.ContainsFunc(q.mentions, func(m mention) bool { return slices.Contains(m.terms, i) })
}

// lookUp checks a claim that gives the cells of a row by value or by bound, or says one thing of
// several rows. It answers only when they are there.
func (q *query) lookUp() (result, bool) {
	rows := q.selected(q.mentions)
	if q.claim.Either || len(rows) == 0 || !q.eachNamed(rows) || slices.ContainsFunc(q.mentions, q.astray) || q.splitList() {
		return result{}, false
	}
	if len(rows) == 1 && !slices.ContainsFunc(q.claim.Terms, operates) {
		return result{}, false // the words of one row are for the guards to judge
	}
	valued, listed := 0, 0
	for column, title := range q.header {
		values := 0
		for _, m := range q.mentions {
			if m.column == column {
				values++
			}
		}
		if values == 0 && column > 0 && q.named(title) != nil {
			return result{}, false // what is said of this column is not in it
		}
		valued, listed = valued+min(values, 1), listed+min(max(values-1, 0), 1)
	}
	// With lists in two columns, it is not known which value goes with which.
	return result{holds: true, counted: true, someRows: true, rows: rows}, valued > 1 && listed <= 1 && q.unexplained() == 0
}

// astray reports whether the claim does not tie a bare figure to the column that has it.
func (q *query) astray(m mention) bool {
	figure := q.claim.Terms[m.terms[0]].Quantity
	if figure == nil || len(m.terms) > 1 {
		return false
	}
	own := q.nearness(m)
	if m.exact && (figure.Year() || figure.Unit != "") && own == 0 && m.column == 0 {
		return false
	}
	for column := range q.header {
		if q.nearness(mention{column: column, terms: m.terms}) > own && q.figure(0, column) != nil {
			return true
		}
	}
	return own == 0 && (!m.exact || !figure.Year() && figure.Unit == "")
}

// splitList reports whether two values that the claim joins with "and" share no column.
func (q *query) splitList() bool {
	for _, second := range q.mentions {
		if i := second.terms[0]; q.claim.Lists(i) && q.mentioned(i-1) && !slices.ContainsFunc(q.mentions, func(first mention) bool {
			return first.column == second.column && slices.Contains(first.terms, i-1)
		}) {
			return true
		}
	}
	return false
}
