package reply

import (
	"bytes"
	"encoding/json"
	"slices"
	"unicode/utf8"

	"browser-gateway/engines"
	"browser-gateway/evidence/page"
	"browser-gateway/router"
)

// Content is all that a call has to show, still uncut.
type Content struct {
	Sections []Section
	PerPage  bool // there is a section for each of the result's pages, and not one for the result
}

// remainder is a call's whole content, kept while a cursor may ask for more of it.
type remainder struct {
	Route    router.Route `json:"route"`
	Sections []Section    `json:"sections"`
	Several  bool         `json:"several"` // each section is one of the result's pages

	// Asked has a digest of each argument that chose the content. A URL may hold a secret.
	Asked map[string]string `json:"asked"`

	id string

	// These are for content that was cut before all of it had come.
	coming   chan struct{}    // closed once the whole has taken this start's place
	warnings []*engines.Error // that the first reply did not have
	lost     bool             // the whole did not go on from the start
}

// Section is the content of one page: text or items.
type Section struct {
	Status engines.Status    `json:"status"`
	URL    string            `json:"url"`
	Text   page.Text         `json:"text"`
	Items  []json.RawMessage `json:"items"`
	Given  int               `json:"given,omitempty"` // characters that the first reply took out of Text
}

// TextSection is a page's text.
func TextSection(text page.Text) Section { return Section{Text: text.Valid()} }

// ItemSection spells the items as a reply or a store will, so that budgets and offsets hold there.
func ItemSection(items []json.RawMessage) Section {
	spelled := make([]json.RawMessage, len(items))
	for i, item := range items {
		item = bytes.ToValidUTF8(item, []byte("\uFFFD"))
		var compact bytes.Buffer
		if json.Compact(&compact, item) == nil {
			spelled[i] = compact.Bytes()
		} else {
			spelled[i], _ = compactJSON(string(item)) // any string can be encoded
		}
	}
	return Section{Items: spelled}
}

// offset is how much of a section has been given: whole items, then bytes of its text or of the next item.
type offset struct{ items, bytes int }

// position has an offset for each section; it is empty at the start.
type position []offset

// Budget is how much content a reply may have. Bytes is no bound when it is 0.
type Budget struct{ Chars, Items, Bytes int }

// Cut fills a result with the start of its content, and keeps the rest for a cursor.
func (c *Cursors) Cut(result *Result, content Content, args engines.Args, budget Budget) {
	c.cut(result, remainderOf(result, content, args), position{}, budget)
}

func remainderOf(result *Result, content Content, args engines.Args) *remainder {
	rest := &remainder{Route: result.Route, Sections: content.Sections, Several: content.PerPage, Asked: digests(args)}
	targets := rest.targets(result)
	for i := range rest.Sections {
		rest.Sections[i].Status, rest.Sections[i].URL = targets[i].Status, targets[i].URL
	}
	return rest
}

func (rest *remainder) targets(result *Result) []*Result {
	if rest.Several {
		return result.Pages
	}
	return []*Result{result}
}

// cut fills the result from the position on, within the budget, and says what is left.
// The pieces of successive cuts join up to the whole, byte for byte.
func (c *Cursors) cut(result *Result, rest *remainder, from position, budget Budget) {
	at := make(position, len(rest.Sections))
	copy(at, from)
	targets := rest.targets(result)
	for i := 0; i < len(at) && budget.Bytes > 0; i++ {
		budget.Chars = min(budget.Chars, rest.Sections[i].charsWithin(at[i], budget.Bytes))
	}

	// The shortest go first, so that what they leave of their share goes to the longer ones.
	order := make([]int, len(at))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return rest.Sections[a].left(at[a]) - rest.Sections[b].left(at[b]) })

	var total Truncation
	more := false
	for served, i := range order {
		s, target := &rest.Sections[i], targets[i]
		share := (budget.Chars - total.ReturnedChars) / (len(order) - served)
		at[i] = s.take(target, at[i], share, budget.Items)
		given := Truncation{ReturnedChars: chars(target.Content, target.Items), ReturnedItems: len(target.Items)}
		total.ReturnedChars += given.ReturnedChars
		total.ReturnedItems += given.ReturnedItems
		if s.left(at[i]) > 0 {
			more = true
			given.TotalChars, given.TotalItems = s.Given+chars(s.Text.Body, s.Items), len(s.Items)
			target.Truncated = &given
		}
	}
	if !more {
		return
	}
	for _, s := range rest.Sections {
		total.TotalChars += s.Given + chars(s.Text.Body, s.Items)
		total.TotalItems += len(s.Items)
	}
	var err error
	if total.Cursor, err = c.cursorFor(rest, at); err != nil {
		result.Warn(engines.Errorf(engines.CodeCursorExpired, "the rest could not be stored: %v", err).
			WithHint("call again with a larger max_chars, or with find"))
	}
	result.Truncated = &total
}

func chars(text string, items []json.RawMessage) int {
	count := utf8.RuneCountInString(text)
	for _, item := range items {
		count += utf8.RuneCount(item)
	}
	return count
}

// charsWithin is how many characters fill so many bytes, going by what comes next.
func (s *Section) charsWithin(at offset, most int) int {
	var next []byte
	for i := at.items; i < len(s.Items) && len(next) < at.bytes+most; i++ {
		next = append(next, s.Items[i]...)
	}
	next = append(next, s.Text.Body[:min(len(s.Text.Body), at.bytes+most)]...)
	next = next[min(len(next), at.bytes):min(len(next), at.bytes+most)]
	return utf8.RuneCount(next) + most - len(next)
}

// left is the bytes still to give.
func (s *Section) left(at offset) int {
	size := len(s.Text.Body) - at.bytes
	for _, item := range s.Items[at.items:] {
		size += len(item)
	}
	return size
}

func (s *Section) take(into *Result, at offset, budget, limit int) offset {
	// Text beside items tells of the list, so it goes with the first of them if there is room, and else after the last.
	if about := s.Text.Body; at == (offset{}) && len(s.Items) > 0 && about != "" && len(about)+len(s.Items[0]) <= budget && len(about) <= budget/4 {
		into.Content, s.Text, s.Given = about, page.Text{}, utf8.RuneCountInString(about)
		budget -= s.Given
	}
	if at.items == len(s.Items) {
		end := s.Text.CutPoint(at.bytes, budget)
		into.Content = s.Text.Body[at.bytes:end]
		return offset{at.items, end}
	}
	for at.bytes == 0 && at.items < len(s.Items) && len(into.Items) < limit && utf8.RuneCount(s.Items[at.items]) <= budget {
		item := s.Items[at.items]
		into.Items = append(into.Items, item)
		budget -= utf8.RuneCount(item)
		at.items++
	}
	if len(into.Items) > 0 || budget == 0 {
		return at
	}
	item := page.Text{Body: string(s.Items[at.items])}
	end := item.CutPoint(at.bytes, budget)
	into.Content = item.Body[at.bytes:end]
	into.Warn(engines.Errorf(engines.CodeItemSplit, "item %d is larger than max_chars, so its JSON comes in pieces as content", at.items+1).
		WithHint("join the pieces, or call again with a larger max_chars"))
	if end == len(item.Body) {
		return offset{at.items + 1, 0}
	}
	return offset{at.items, end}
}
