package tables

import (
	"cmp"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

// maxUnexplained is how many plain words, such as its verb, a claim may have that the table lacks.
const maxUnexplained = 2

// degree is a word that orders things.
type degree struct {
	sign        int // 1 for more, -1 for less
	superlative bool
	of          string // headers that the word implies, each between spaces
}

func degreeOf(t reading.Term) degree {
	const price, when = " price cost fee ", " date year season born birth birthdate released founded established opened "
	for _, d := range [...]struct {
		comparative, superlative string
		degree
	}{
		{"more", "most", degree{sign: 1}}, {"higher", "highest", degree{sign: 1}}, {"larger", "largest", degree{sign: 1}},
		{"bigger", "biggest", degree{sign: 1}}, {"greater", "greatest", degree{sign: 1}},
		{"less", "least", degree{sign: -1}}, {"fewer", "fewest", degree{sign: -1}},
		{"", "maximum", degree{sign: 1}}, {"", "minimum", degree{sign: -1}},
		{"newer", "newest", degree{sign: 1, of: when}}, {"older", "oldest", degree{sign: -1, of: when}},
		{"younger", "youngest", degree{sign: 1, of: " born birth birthdate "}},
		{"lower", "lowest", degree{sign: -1}}, {"smaller", "smallest", degree{sign: -1}},
		{"longer", "longest", degree{sign: 1, of: " length duration time "}}, {"shorter", "shortest", degree{sign: -1, of: " length duration time height "}},
		{"taller", "tallest", degree{sign: 1, of: " height "}}, {"heavier", "heaviest", degree{sign: 1, of: " weight "}},
		{"lighter", "lightest", degree{sign: -1, of: " weight "}}, {"cheaper", "cheapest", degree{sign: -1, of: price}},
		{"later", "latest", degree{sign: 1, of: when}}, {"earlier", "earliest", degree{sign: -1, of: when}},
		{"after", "last", degree{sign: 1, of: when}}, {"before", "", degree{sign: -1, of: when}},
	} {
		if t.Word != "" && !t.Name && (t.Word == d.comparative || t.Word == d.superlative) {
			d.degree.superlative = t.Word == d.superlative
			return d.degree
		}
	}
	return degree{}
}

// result is an answer in terms of the query's own grid.
type result struct {
	holds, counted bool
	someRows       bool // the rows that the claim names settle it
	loose          bool // the claim could be read another way
	rows           []int
	column         int
	unexplained    int
}

func (q *query) answer(turned bool) (Answer, bool) {
	var r result
	var ok bool
	switch i := slices.IndexFunc(q.claim.Terms, func(t reading.Term) bool { return degreeOf(t).sign != 0 }); {
	case i < 0 && turned:
	case i < 0:
		r, ok = q.plain()
	case degreeOf(q.claim.Terms[i]).superlative:
		r, ok = q.extreme(i)
	default:
		r, ok = q.compare(i)
	}
	if !ok || r.unexplained > maxUnexplained || turned && r.column == 0 {
		return Answer{}, false
	}
	r.loose = r.loose || r.counted && !r.holds && q.unsureRows()
	if turned {
		r.rows = []int{r.column - 1}
	}
	answer := Answer{Holds: r.holds, Complete: r.unexplained == 0 && !r.loose && !slices.ContainsFunc(q.mentions, func(m mention) bool { return m.partial }), Counted: r.counted, OfAllRows: !r.someRows}
	for _, row := range r.rows {
		answer.Rows = append(answer.Rows, q.table.Rows[row])
	}
	return answer, true
}

// plain answers a claim that has no word of degree.
func (q *query) plain() (result, bool) {
	if r, ok := q.compute(); ok {
		return r, true
	}
	if slices.ContainsFunc(q.claim.Terms, quantifies) {
		if r, ok := q.count(); ok {
			return r, true
		}
		return q.quantified()
	}
	// Counting drops mentions, so the look-up goes first.
	found, there := q.lookUp()
	if r, ok := q.count(); ok {
		return r, true
	}
	return found, there
}

// sign is the direction of the degree word at term i in a column. The highest rank is the lowest number.
func (q *query) sign(i, column int) int {
	t := q.claim.Terms[i]
	title := strings.ToLower(q.header[column])
	if (strings.HasPrefix(t.Word, "high") || strings.HasPrefix(t.Word, "low")) && slices.Contains([]string{"rank", "place", "position", "pos", "seed"}, title) {
		return -degreeOf(t).sign
	}
	return degreeOf(t).sign
}

func (q *query) order(a, b, column int) int {
	return cmp.Compare(q.figure(a, column).Magnitude(), q.figure(b, column).Magnitude())
}

func (q *query) withFigures(rows []int, column int) []int {
	return slices.DeleteFunc(rows, func(r int) bool { return q.figure(r, column) == nil })
}

// extreme checks "X has the highest Y" and "the second highest".
func (q *query) extreme(i int) (result, bool) {
	column, ok := q.measured(i)
	if !ok || len(q.mentions) == 0 {
		return result{}, false
	}
	place, operators := 1, []int{i}
	if i > 0 && q.claim.Terms[i].Joined && q.claim.Terms[i-1].Quantity != nil && q.claim.Terms[i-1].Quantity.Kind == quantities.Ordinal {
		place, operators = int(q.claim.Terms[i-1].Quantity.Value), append(operators, i-1)
		q.mentions = slices.DeleteFunc(q.mentions, func(m mention) bool { return m.terms[0] == i-1 })
	}
	all, named := q.withFigures(q.selected(nil), column), q.withFigures(q.selected(q.mentions), column)
	if len(all) == 0 || len(q.mentions) == 0 {
		return result{}, false
	}
	// A value that many rows share, beside one that picks a row, says which rows compete.
	groups := slices.DeleteFunc(slices.Clone(q.mentions), func(m mention) bool { return len(m.rows) == 1 || m.column == column })
	if within := q.withFigures(q.selected(groups), column); len(groups) < len(q.mentions) && len(within) > 1 {
		all = within
	}
	within := q.scope(i, column)
	if len(within) > 0 {
		all = within
	}
	if place < 1 || place > len(all) {
		return result{}, false
	}
	sign := q.sign(i, column)
	slices.SortStableFunc(all, func(a, b int) int { return sign * q.order(b, a, column) })
	top := all[place-1]
	r := result{rows: []int{top}, column: column, loose: len(within) > 0, unexplained: q.unexplained(operators...)}
	best := slices.DeleteFunc(named, func(row int) bool { return q.order(row, top, column) != 0 })
	if r.holds = len(best) > 0 && q.eachNamed(best); r.holds {
		r.rows = best
	}
	r.loose = r.loose || !r.holds && q.otherExtreme(i, column)
	return r, true
}

// otherExtreme reports whether the superlative at term i may be of other rows, or of another column, than it was taken to be.
func (q *query) otherExtreme(i, column int) bool {
	if i+1 < len(q.claim.Terms) {
		if next := q.claim.Terms[i+1]; q.heads(next) && !slices.ContainsFunc(q.read(q.header[column]), next.Agrees) {
			return true
		}
	}
	return q.heads(q.claim.Terms[i]) || slices.ContainsFunc(q.mentions, func(m mention) bool {
		if m.column == column {
			return len(q.mentions) > 1
		}
		figure := q.claim.Terms[m.terms[0]].Quantity
		return m.terms[0] > i && figure != nil && !figure.Year()
	})
}

// scope returns the rows of X in "the highest Y of X is 5", where the degree word is term i.
func (q *query) scope(i, column int) []int {
	last := q.mentions[len(q.mentions)-1]
	owners := q.mentions[:len(q.mentions)-1]
	if last.column != column || !q.claim.Terms[last.terms[0]].AfterAux || len(owners) == 0 || slices.ContainsFunc(owners, func(m mention) bool {
		role := q.claim.Terms[m.terms[0]].Role
		return m.column == column || m.terms[0] < i || role != "of" && role != "for"
	}) {
		return nil
	}
	return q.withFigures(q.selected(owners), column)
}

func (q *query) eachNamed(rows []int) bool { return covers(q.mentions, rows) }

// covers reports whether every value that is mentioned is in one of the rows.
func covers(mentions []mention, rows []int) bool {
	return !slices.ContainsFunc(mentions, func(m mention) bool {
		return !slices.ContainsFunc(mentions, func(other mention) bool {
			return other.terms[0] == m.terms[0] && slices.ContainsFunc(rows, other.holds)
		})
	})
}

// compare checks "X has more Y than Z".
func (q *query) compare(i int) (result, bool) {
	column, ok := q.measured(i)
	if !ok {
		return result{}, false
	}
	var before, after []mention
	for _, m := range q.mentions {
		if m.terms[0] < i {
			before = append(before, m)
		} else {
			after = append(after, m)
		}
	}
	operators := []int{i}
	var margin *quantities.Quantity // "3 more goals than"
	if i > 0 && q.claim.Terms[i].Joined && q.claim.Terms[i-1].Quantity != nil {
		margin, operators = q.claim.Terms[i-1].Quantity, append(operators, i-1)
		before = slices.DeleteFunc(before, func(m mention) bool { return m.terms[0] == i-1 })
	}
	left, right := q.withFigures(q.selected(before), column), q.withFigures(q.selected(after), column)
	if len(before) == 0 || len(after) == 0 || len(left) == 0 || len(right) == 0 || len(left) > len(before) || len(right) > len(after) || slices.Contains(right, left[0]) {
		return result{}, false
	}
	holds := !slices.ContainsFunc(left, func(a int) bool {
		return slices.ContainsFunc(right, func(b int) bool { return q.order(a, b, column) != q.sign(i, column) })
	})
	if margin != nil {
		holds = holds && quantities.Compare(*margin, quantities.Difference(*q.figure(left[0], column), *q.figure(right[0], column))) == quantities.Entails
	}
	// "Before 2000" is more likely a bound than the name of a row.
	loose := !holds && q.claim.Terms[after[0].terms[0]].Quantity != nil && after[0].column == column
	return result{holds: holds, someRows: true, loose: loose, rows: append(left, right...), column: column, unexplained: q.unexplained(operators...)}, true
}
