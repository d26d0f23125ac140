package tables

import (
	"math"
	"slices"

	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

func computes(t reading.Term) bool {
	return slices.Contains([]string{"total", "combined", "sum", "together", "altogether", "average", "averaged", "difference", "apart", "gap"}, t.Word)
}

// compute checks a sum, an average or a difference. It answers only when the figure
// comes out, since "total" may as well count rows or name a column.
func (q *query) compute() (result, bool) {
	op := slices.IndexFunc(q.claim.Terms, computes)
	if op < 0 {
		return result{}, false
	}
	column, ok := q.measured(op)
	if !ok {
		return result{}, false
	}
	between := slices.IndexFunc(q.claim.Terms, func(t reading.Term) bool { return t.Word == "between" })
	for i, t := range q.claim.Terms {
		if t.Quantity == nil || t.Quantity.Bound > quantities.About {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(q.mentions), func(m mention) bool { return slices.Contains(m.terms, i) })
		rows := q.withFigures(q.selected(others), column)
		if len(rows) < 2 || !covers(others, rows) {
			continue
		}
		if value, ok := q.value(q.claim.Terms[op].Word, rows, column); ok && quantities.Compare(*t.Quantity, value) >= quantities.Roughly {
			return result{holds: true, counted: true, someRows: len(rows) == len(others), rows: rows, column: column, unexplained: q.unexplained(op, i, between)}, true
		}
	}
	return result{}, false
}

func (q *query) value(operator string, rows []int, column int) (quantities.Quantity, bool) {
	first, sum := *q.figure(rows[0], column), 0.0
	for _, row := range rows {
		sum += q.figure(row, column).Value
	}
	switch operator {
	case "difference", "apart", "gap":
		return quantities.Difference(first, *q.figure(rows[1], column)), len(rows) == 2
	case "average", "averaged":
		const hundredths = 100
		sum = math.Round(sum/float64(len(rows))*hundredths) / hundredths
	}
	return quantities.Like(first, sum), first.Kind == quantities.Number
}
