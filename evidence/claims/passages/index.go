// Package passages cuts a page into the units that can be evidence, sentences
// and table rows, and finds those that bear on a claim.
package passages

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/page"
	"browser-gateway/evidence/words"
)

const maxLeadIn = 200 // bytes

// Passage is a sentence, a heading or a table row.
type Passage struct {
	Text   string // word for word
	Block  int    // -1 for the title
	Main   bool
	Fields bool // it is a record of structured data, whose order means nothing

	Above      *Passage // the lead-in, term, heading or title that it stands under
	Prev, Next *Passage // its neighbours in the same section
	Record     *Record  // the innermost one that it is in, or nil
	Table      *Table   // set for a row
	Cells      []string

	id      int
	level   int // of a heading
	reading *reading.Sentence
}

// Record is what belongs together: a term and its definition, a card, a post, a question and its answer.
type Record struct {
	Passages []*Passage // the one that names it first, and none of a record inside it

	last  int      // block
	above *Passage // what it stands under
}

// Index is a page made searchable. It is not safe for concurrent use.
type Index struct {
	reading.Reader
	Tables   []*Table
	All      []*Passage // in the page's order
	Notation quantities.Notation

	holders map[string][]int // the passages that have each key
	signs   quantities.Signs
	records []*Record // those that are open
	above   *Passage
	prev    *Passage
}

// New indexes all that a person can see on the page. It fails only when ctx ends.
func New(ctx context.Context, p *page.Page) (*Index, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	x := &Index{holders: map[string][]int{}}
	if p.Title != "" {
		x.above = x.add(&Passage{Text: clip(p.Title), Block: -1})
	}
	var leadIn *Passage
	for i := range p.Blocks {
		if ctx.Err() != nil {
			break
		}
		block := &p.Blocks[i]
		x.enter(i, block)
		if !block.Hidden && block.Kind != page.Image { // nobody would find a picture's description on the page
			leadIn = x.addBlock(ctx, i, block, leadIn)
		}
	}
	x.Notation = x.signs.Notation(p.Language)
	return x, ctx.Err()
}

// enter closes the records that end before block i, and opens the one that starts there.
func (x *Index) enter(i int, block *page.Block) {
	const deepest = 12
	for n := len(x.records); n > 0 && x.records[n-1].last < i; n-- {
		x.above, x.prev, x.records = x.records[n-1].above, nil, x.records[:n-1]
	}
	if block.Span > 0 && len(x.records) < deepest {
		x.records, x.prev = append(x.records, &Record{last: i + block.Span, above: x.above}), nil
	}
}

// addBlock returns the lead-in that the next block may stand under.
func (x *Index) addBlock(ctx context.Context, i int, block *page.Block, leadIn *Passage) *Passage {
	first, above := len(x.All), x.above
	if leadIn != nil && block.Kind != page.Paragraph && (len(x.records) == 0 || len(x.records[len(x.records)-1].Passages) == 0) {
		above = leadIn
	}
	switch {
	case block.Kind == page.Heading:
		x.addHeading(i, block)
		leadIn = nil
	case block.Grid != nil:
		x.addTable(ctx, i, block.Grid, above)
	default:
		x.addSentences(ctx, i, block.Text, above)
	}
	for _, p := range x.All[first:] {
		p.Main, p.Fields = block.Main, block.Kind == page.Record
		if len(x.records) > 0 {
			p.Record = x.records[len(x.records)-1]
			p.Record.Passages = append(p.Record.Passages, p)
		}
	}
	if first < len(x.All) && x.All[first].Leads() && x.All[first].Table == nil && len(x.All[first].Text) <= maxLeadIn {
		x.above = x.All[first]
	}
	if block.Kind != page.Paragraph {
		return leadIn
	} else if x.prev != nil && len(x.prev.Text) <= maxLeadIn && strings.HasSuffix(x.prev.Text, ":") {
		return x.prev
	}
	return nil
}

func (x *Index) addHeading(i int, block *page.Block) {
	level := max(block.Level, 1)
	// A heading inside a record ends no section outside it.
	for x.above != nil && x.above.level >= level && (len(x.records) == 0 || block.Span > 0 && len(x.records) == 1 || x.above.Record == x.records[len(x.records)-1]) {
		x.above = x.above.Above
	}
	x.above, x.prev = x.add(&Passage{Text: clip(block.Text), Block: i, Above: x.above, level: level}), nil
}

func (x *Index) addSentences(ctx context.Context, block int, text string, above *Passage) {
	for sentence := range words.Sentences(text) {
		if ctx.Err() != nil {
			return
		}
		p := x.add(&Passage{Text: sentence, Block: block, Above: above, Prev: x.prev})
		if x.prev != nil {
			x.prev.Next = p
		}
		x.prev = p
	}
}

func (x *Index) add(p *Passage) *Passage {
	p.id = len(x.All)
	x.All = append(x.All, p)
	x.post(p.id, p.Text)
	return p
}

func (x *Index) post(id int, text string) {
	note := func(key string) {
		if held := x.holders[key]; len(held) == 0 || held[len(held)-1] != id {
			x.holders[key] = append(held, id)
		}
	}
	for token := range words.Tokens(text) {
		note(x.Key(token.Word))
		x.signs.Add(token.Word)
	}
	for _, identifier := range reading.Identifiers(text) {
		note(identifier)
		if last := strings.LastIndexAny(identifier, ".:"); strings.Contains(identifier[last+1:], "_") {
			note(identifier[last+1:]) // "functools.lru_cache" has "lru_cache"
		}
	}
}

// clip bounds a title, heading or cell as a sentence is bounded.
func clip(text string) string {
	if len(text) <= words.MaxSentence {
		return text
	}
	return strings.ToValidUTF8(text[:words.MaxSentence], "")
}

// Has reports whether a key is anywhere on the page.
func (x *Index) Has(key string) bool { return len(x.holders[key]) > 0 }

// Reading analyses a passage, once.
func (x *Index) Reading(p *Passage) *reading.Sentence {
	switch {
	case p.reading != nil:
	case p.Table != nil:
		p.reading = x.readRow(p)
	default:
		p.reading = x.Read(p.Text, x.Notation)
	}
	return p.reading
}

// AnyHolds reports whether one of some passages has a key in its own words.
func (x *Index) AnyHolds(among []*Passage, key string) bool {
	return slices.ContainsFunc(among, func(p *Passage) bool {
		_, found := slices.BinarySearch(x.holders[key], p.id)
		return found
	})
}

// InPageOrder compares two passages by their place on the page.
func InPageOrder(a, b *Passage) int { return cmp.Compare(a.id, b.id) }

// Heading reports whether the passage is a heading.
func (p *Passage) Heading() bool { return p.level > 0 }

// Asks reports whether the passage is a question.
func (p *Passage) Asks() bool { return strings.HasSuffix(p.Text, "?") }

// Leads reports whether the passage opens a record, as a term or a card's title does.
func (p *Passage) Leads() bool { return p.Record != nil && p.Record.Passages[0] == p }

// WithContext is the passage and all that it stands under, the nearest first.
func (p *Passage) WithContext() (all []*Passage) {
	for ; p != nil; p = p.Above {
		all = append(all, p)
	}
	return all
}

// Around returns the rest of a passage's record or table of facts, what follows a heading, or else its neighbours.
func (x *Index) Around(p *Passage) []*Passage {
	const afterHeading = 3
	near := slices.DeleteFunc([]*Passage{p.Prev, p.Next}, func(p *Passage) bool { return p == nil })
	switch {
	case p.Table.Facts():
		return p.Table.Rows
	case p.Record != nil && !p.InGrid():
		return append(near, p.Record.Passages...)
	case p.Heading():
		return x.All[p.id+1 : min(p.id+1+afterHeading, len(x.All))]
	}
	return near
}
