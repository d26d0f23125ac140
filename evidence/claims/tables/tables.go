// Package tables answers the claims that no single row settles: which row is
// highest or lowest, how two rows compare, how many rows there are, what they add
// up to, and what follows from the dates and lists of a record.
package tables

import (
	"context"
	"slices"
	"strings"
	"time"

	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

// maxCells bounds the tables that are computed over. Larger ones still serve for look-up.
const maxCells = 20_000

// Answer is what a table shows of a claim.
type Answer struct {
	Holds     bool
	Complete  bool                // every word of the claim was accounted for
	Counted   bool                // it rests on a count of rows, and a table need not list all there are
	OfAllRows bool                // it is an extreme, a count or a sum, which rows that were not read could change
	Rows      []*passages.Passage // those that show it, the deciding one first
}

// Ask returns the answer of the first table on the page that settles the claim. Today is when the page was read.
func Ask(ctx context.Context, x *passages.Index, claim *reading.Sentence, today time.Time) (Answer, bool) {
	if claim.Negated() || claim.Hedged() || !slices.ContainsFunc(claim.Terms, operates) && !strings.Contains(claim.Text, " and ") {
		return Answer{}, false
	}
	for _, table := range x.Tables {
		if ctx.Err() != nil {
			break
		}
		if table.Facts() && len(table.Rows) > 0 {
			if answer, ok := askRecord(x, table, claim, today); ok {
				return answer, true
			}
		}
		if len(table.Header) < 2 || len(table.Rows) < 2 || len(table.Rows)*len(table.Header) > maxCells {
			continue
		}
		grid := [][]string{table.Header}
		for _, row := range table.Rows {
			grid = append(grid, row.Cells)
		}
		turned := newQuery(x, table, transpose(grid), claim)
		if answer, ok := turned.answer(true); ok {
			return answer, true
		}
		// A claim that names a product and a property is a look-up.
		if answer, ok := newQuery(x, table, grid, claim).answer(false); ok && (!answer.Counted || table.Header[0] != "") {
			return answer, true
		}
	}
	return Answer{}, false
}

// Surveys reports whether a term speaks of all the rows there are, as "highest" and "only" do.
func Surveys(t reading.Term) bool {
	return !t.Name && (degreeOf(t).superlative || t.Word == "every" || slices.Contains([]string{"only", "sum", "combined", "altogether"}, t.Word))
}

func operates(t reading.Term) bool {
	return t.Quantity != nil || degreeOf(t).sign != 0 || quantifies(t) || t.Word == "different"
}

// transpose serves the tables that have a column for each product and a row for each property.
func transpose(grid [][]string) [][]string {
	turned := make([][]string, len(grid[0]))
	for column := range turned {
		for _, row := range grid {
			turned[column] = append(turned[column], cellAt(row, column))
		}
	}
	return turned
}

func cellAt(row []string, column int) string {
	if column < len(row) {
		return row[column]
	}
	return ""
}

// query is a claim read against one grid.
type query struct {
	index    *passages.Index
	table    *passages.Table
	header   []string
	rows     [][]string
	claim    *reading.Sentence
	mentions []mention
}

// mention is a value of a column that the claim names.
type mention struct {
	column  int
	terms   []int // of the claim
	rows    []int
	exact   bool // a value, not a bound
	partial bool // named by only some of its words
}

func (m mention) holds(row int) bool {
	_, found := slices.BinarySearch(m.rows, row)
	return found
}

func newQuery(x *passages.Index, table *passages.Table, grid [][]string, claim *reading.Sentence) *query {
	q := &query{index: x, table: table, header: grid[0], rows: grid[1:], claim: claim}
	for r, row := range q.rows {
		for column, text := range row[:min(len(row), len(q.header))] {
			terms := q.named(text)
			if terms == nil {
				continue
			}
			i := slices.IndexFunc(q.mentions, func(m mention) bool { return m.column == column && slices.Equal(m.terms, terms) })
			if i < 0 {
				i, q.mentions = len(q.mentions), append(q.mentions, mention{column: column, terms: terms, exact: q.exact(terms[0])})
			}
			q.mentions[i].rows = append(q.mentions[i].rows, r)
		}
	}
	// "New York Giants" names that team, and not the city too.
	all := slices.Clone(q.mentions)
	q.mentions = slices.DeleteFunc(q.mentions, func(m mention) bool {
		return slices.ContainsFunc(all, func(other mention) bool {
			return len(other.terms) > len(m.terms) && slices.Contains(other.terms, m.terms[0])
		})
	})
	// A figure that many columns hold is that of the column which the claim names beside it.
	all = slices.Clone(q.mentions)
	q.mentions = slices.DeleteFunc(q.mentions, func(m mention) bool {
		return slices.ContainsFunc(all, func(other mention) bool { return other.terms[0] == m.terms[0] && q.nearness(other) > q.nearness(m) })
	})
	q.addPartial()
	slices.SortStableFunc(q.mentions, func(a, b mention) int { return a.terms[0] - b.terms[0] })
	return q
}

// nearness is higher the closer the claim has a mention's header to it.
func (q *query) nearness(m mention) int {
	const reach = 4
	best := 0
	for _, s := range q.read(q.header[m.column]) {
		for j, t := range q.claim.Terms {
			if s.Agrees(t) {
				best = max(best, reach-max(j-m.terms[0], m.terms[0]-j))
			}
		}
	}
	return best
}

func (q *query) exact(i int) bool {
	figure := q.claim.Terms[i].Quantity
	return figure == nil || figure.Bound == quantities.Exactly
}

func (q *query) read(text string) []reading.Term { return q.index.Cell(q.table, text).Terms }

// named returns the terms of the claim that spell out a cell, its brackets aside.
func (q *query) named(cell string) []int {
	cell, _, _ = strings.Cut(cell, " (")
	var terms []int
	for _, s := range q.read(cell) {
		if s.Negated {
			return nil
		}
		from := 0
		if len(terms) > 0 {
			from = terms[len(terms)-1] + 1
		}
		i := slices.IndexFunc(q.claim.Terms[from:], func(t reading.Term) bool { return t.Agrees(s) })
		if i < 0 || len(terms) > 0 && i > 1 {
			return nil
		}
		terms = append(terms, from+i)
	}
	return terms
}

// figure is the quantity that a cell is ordered by.
func (q *query) figure(row, column int) *quantities.Quantity {
	for _, t := range q.read(cellAt(q.rows[row], column)) {
		if t.Quantity != nil {
			return t.Quantity
		}
	}
	return nil
}

// ordered reports whether a column holds figures of one kind, and nothing but blanks besides.
func (q *query) ordered(column int) bool {
	var first *quantities.Quantity
	count := 0
	for r, row := range q.rows {
		figure := q.figure(r, column)
		if figure == nil {
			if text := cellAt(row, column); len(q.read(text)) > 0 && !strings.EqualFold(strings.ReplaceAll(text, " ", ""), "n/a") {
				return false // "Unlimited" may well be the highest
			}
			continue
		}
		if count++; first == nil {
			first = figure
		}
		if figure.Ambiguous || figure.Unit != first.Unit || figure.Per != first.Per || figure.Kind == quantities.Version || (figure.Kind == quantities.Date) != (first.Kind == quantities.Date) {
			return false
		}
	}
	return count >= 2
}

// measured finds the column of figures that the degree word at term i is about.
func (q *query) measured(i int) (int, bool) {
	best, bestScore := 0, 0.0
	for column, title := range q.header {
		score := 0.0
		for _, s := range q.read(title) {
			if j := slices.IndexFunc(q.claim.Terms, s.Agrees); j >= 0 {
				score += (1 + 2/float64(max(j-i, 2*(i-j), 1))) / float64(1+len(q.read(title)))
			} else if strings.Contains(degreeOf(q.claim.Terms[i]).of, " "+s.Word+" ") {
				score += 2
			}
		}
		if score > bestScore && q.ordered(column) {
			best, bestScore = column, score
		}
	}
	if bestScore > 0 {
		return best, true
	}
	// "The biggest crowd was 38,646" names its column by a value.
	for _, m := range q.mentions {
		if figure := q.claim.Terms[m.terms[0]].Quantity; m.terms[0] > i && figure != nil && !figure.Year() && q.ordered(m.column) {
			return m.column, true
		}
	}
	return 0, false
}

// unexplained counts the claim's terms that are no operator, header, mention or heading.
// A name or a figure that is left over counts as too many.
func (q *query) unexplained(operators ...int) int {
	const tooMany = 100
	count := 0
	for i, t := range q.claim.Terms {
		switch {
		case q.mentioned(i), slices.Contains(operators, i), t.Light(), t.Tabular(), q.inHeadings(t):
		case t.Quantity != nil, t.Strong(), degreeOf(t).sign != 0:
			return tooMany
		default:
			count++
		}
	}
	return count
}

func (q *query) inHeadings(t reading.Term) bool {
	for above := q.table.Rows[0].Above; above != nil; above = above.Above {
		if slices.ContainsFunc(q.index.Reading(above).Terms, t.Agrees) {
			return true
		}
	}
	return slices.ContainsFunc(q.header, func(title string) bool { return slices.ContainsFunc(q.read(title), t.Agrees) })
}

// selected returns the rows that fit the mentions: for each term, one of the cells that it names,
// and for each column, one of the values named.
func (q *query) selected(mentions []mention) []int {
	var rows []int
	for r, row := range q.rows {
		fits := !strings.HasPrefix(strings.ToLower(cellAt(row, 0)), "total")
		for _, m := range mentions {
			fits = fits && slices.ContainsFunc(mentions, func(other mention) bool {
				return (other.terms[0] == m.terms[0] || other.column == m.column && other.exact && m.exact) && other.holds(r)
			})
		}
		if fits {
			rows = append(rows, r)
		}
	}
	return rows
}
