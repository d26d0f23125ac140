package passages

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/page"
)

const (
	maxColumns  = 64
	maxRowTerms = 600 // the cells after that many are no evidence
	maxFacts    = 80  // rows of a table of facts
)

// Table is a grid whose rows are passages.
type Table struct {
	Header []string // nil when each row starts with its own label
	Rows   []*Passage

	facts bool
	cells map[string]*reading.Sentence
}

func (x *Index) addTable(ctx context.Context, block int, grid *page.Grid, above *Passage) {
	if grid.Caption != "" {
		above = x.add(&Passage{Text: clip(grid.Caption), Block: block, Above: above})
	}
	t := &Table{Header: clipCells(grid.Header), cells: map[string]*reading.Sentence{}}
	if title := spanning(t.Header); len(title) < len(t.Header) {
		above, t.Header = x.add(&Passage{Text: title[0], Block: block, Above: above}), nil
	}
	header := strings.Join(t.Header, " ")
	for _, cells := range grid.Rows {
		if ctx.Err() != nil {
			return
		}
		if cells = clipCells(cells); t.Header == nil {
			cells = spanning(cells)
		}
		row := x.add(&Passage{Text: strings.Join(cells, " | "), Block: block, Above: above, Table: t, Cells: cells})
		x.post(row.id, header)
		t.Rows = append(t.Rows, row)
	}
	t.facts = t.Header == nil && len(t.Rows) <= maxFacts && !slices.ContainsFunc(t.Rows, func(row *Passage) bool { return len(row.Cells) > 2 })
	x.Tables, x.prev = append(x.Tables, t), nil
}

// spanning returns one cell for a row that one cell spans, and any other row as it is.
func spanning(cells []string) []string {
	if len(cells) > 1 && !slices.ContainsFunc(cells, func(cell string) bool { return cell != cells[0] }) {
		return cells[:1]
	}
	return cells
}

// Facts reports whether the table lists the facts of one thing, each as a label and a value.
func (t *Table) Facts() bool { return t != nil && t.facts }

func clipCells(cells []string) []string {
	cells = cells[:min(len(cells), maxColumns)]
	if !slices.ContainsFunc(cells, func(cell string) bool { return clip(cell) != cell }) {
		return cells
	}
	cells = slices.Clone(cells)
	for i, cell := range cells {
		cells[i] = clip(cell)
	}
	return cells
}

// Cell analyses the text of a cell or a header of t, once.
func (x *Index) Cell(t *Table, text string) *reading.Sentence {
	if t.cells[text] == nil {
		t.cells[text] = x.Read(text, x.Notation)
	}
	return t.cells[text]
}

// readRow makes a clause of each cell and its header, so that a figure belongs
// to its column. A cross or a "No" negates the header.
func (x *Index) readRow(p *Passage) *reading.Sentence {
	row := &reading.Sentence{Text: p.Text}
	for column, text := range p.Cells {
		if text == "" || len(row.Terms) > maxRowTerms {
			continue
		}
		label := p.Cells[0]
		ticked, crossed := Mark(text)
		if column < len(p.Table.Header) {
			label += " " + p.Table.Header[column]
			for _, t := range x.Cell(p.Table, p.Table.Header[column]).Terms {
				t.Clause, t.Label, t.Negated = column, true, t.Negated != crossed
				row.Terms = append(row.Terms, t)
			}
		} else if crossed {
			for i := range row.Terms {
				row.Terms[i].Negated = true
			}
		}
		if ticked || crossed {
			continue
		}
		cell := x.Cell(p.Table, text)
		for _, t := range cell.Terms {
			t.Clause, t.Label = column, column == 0 && p.Table.Header == nil && len(p.Cells) > 1
			if t.Quantity != nil {
				t.Quantity = new(quantities.Labelled(*t.Quantity, label))
			}
			row.Terms = append(row.Terms, t)
		}
	}
	return row
}

// Mark reads a cell that only says yes or no.
func Mark(cell string) (ticked, crossed bool) {
	switch strings.ToLower(strings.TrimRight(cell, ".\ufe0f")) {
	case "yes", "✓", "✔", "✅", "☑", "included", "supported", "available", "예", "지원":
		return true, false
	case "no", "✗", "✘", "✕", "×", "❌", "—", "–", "-", "none", "not included", "not supported", "unsupported", "not available", "아니요", "미지원":
		return false, true
	}
	return false, false
}

// Prose is the passage as a sentence, for a reader who knows nothing of tables.
func (p *Passage) Prose() string {
	text := p.Text
	if p.Table != nil {
		text = p.rowProse()
	}
	if text == "" || strings.TrimRight(text, `.!?:"”。！？`) != text {
		return text
	}
	return text + "."
}

func (p *Passage) rowProse() string {
	header, separator := p.Table.Header, ", "
	// A table that compares things side by side has nothing, or little, over its first column.
	sideBySide := len(header) > 1 && slices.Contains([]string{"", "feature", "features"}, strings.ToLower(header[0])) && strings.ContainsFunc(p.Cells[0], unicode.IsLetter)
	var cells []string
	for column, cell := range p.Cells {
		if ticked, crossed := Mark(cell); ticked {
			cell = "yes"
		} else if crossed {
			cell = "no"
		}
		switch {
		case cell == "" || sideBySide && column == 0:
			continue
		case header == nil:
			separator = ": "
		case column >= len(header) || header[column] == "":
		case sideBySide:
			cell, separator = p.Cells[0]+" for "+header[column]+": "+cell, ". "
		default:
			cell = header[column] + " is " + cell
		}
		cells = append(cells, cell)
	}
	return cmp.Or(strings.Join(cells, separator), p.Text)
}

// InGrid reports whether the passage is one of several rows that are about different things.
func (p *Passage) InGrid() bool { return p.Table != nil && !p.Table.Facts() }
