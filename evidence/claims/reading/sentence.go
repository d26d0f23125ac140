// Package reading turns a sentence into what the exact checks and the table operations compare: its terms, in order.
package reading

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/words"
)

// Term is a word that carries meaning, or a quantity.
type Term struct {
	Key        string // equal for forms of one word and for synonyms; empty for a quantity
	Word       string
	Quantity   *quantities.Quantity
	Start, End int
	Clause     int    // in a row, its column
	Role       string // the preposition that governs its phrase
	Name       bool   // it has a capital or a digit that its place does not explain
	Negated    bool
	Hedged     bool // it is only asked, denied, passed on or foreseen
	Joined     bool // follows the term before it with no word between
	AfterAux   bool // follows "is", "has" or the like
	Label      bool // part of a table's header, or of the label of a row

	class class
}

// Sentence is a claim, a passage, a heading or a cell, as read.
type Sentence struct {
	Text     string
	Terms    []Term
	Anaphora bool // opens by referring to something said before
	Either   bool // offers alternatives with "or"
}

// Has reports whether a term has the key.
func (s *Sentence) Has(key string) bool {
	return key != "" && slices.ContainsFunc(s.Terms, func(t Term) bool { return t.Key == key })
}

// Negated reports whether any term is negated.
func (s *Sentence) Negated() bool {
	return slices.ContainsFunc(s.Terms, func(t Term) bool { return t.Negated })
}

// Hedged reports whether any term is hedged.
func (s *Sentence) Hedged() bool {
	return slices.ContainsFunc(s.Terms, func(t Term) bool { return t.Hedged })
}

// Lists reports whether term i and the one before it are words with only "and" between them.
func (s *Sentence) Lists(i int) bool {
	if i == 0 {
		return false
	}
	a, b := s.Terms[i-1], s.Terms[i]
	return a.Quantity == nil && b.Quantity == nil && a.End <= b.Start && strings.Trim(s.Text[a.End:b.Start], " ,") == "and"
}

// Reader reads sentences. The zero value works; it is not safe for concurrent use.
type Reader struct{ stemmer words.Stemmer }

// Key returns the Term.Key of a token's word. A number's is its digits, however they are grouped.
func (r *Reader) Key(word string) string {
	if word != "" && word[0] <= '9' {
		return strings.ReplaceAll(strings.ReplaceAll(word, ",", ""), ".", "")
	}
	word, _ = positive(word)
	return english().key(&r.stemmer, word)
}

var (
	// Entailment models take what is only rumoured, denied or planned for a fact.
	hedge = regexp.MustCompile(`(?i)\b(whether|(report|alleg|suppos|purport)edly|rumou?r(s|ed)?|unconfirmed|myths?|hoax|misconceptions?|falsely|wrongly|mistakenly|` +
		`den(y|ies|ied) that|(plans|planning|intends?|hopes?|aims?|expected|is said|attributed) to|coming soon)\b|` +
		`^\W*(planned|proposed|roadmap|upcoming|wishlist|removed|discontinued)\W*$|[?？]\W*$|예정|소문|予定|据说`)
	unspacedNegator = regexp.MustCompile(`않|못[하했한]|없|아[니닌닙]|ない|ません|なかっ|[不没沒未]`)
)

// Read analyses one sentence, whose numbers are in this notation.
func (r *Reader) Read(text string, notation quantities.Notation) *Sentence {
	p := parser{Sentence: &Sentence{Text: text}, reader: r, amounts: notation.Parse(text)}
	for token := range words.Tokens(text) {
		p.take(token)
	}
	p.endClause(true)
	if unspacedNegator.MatchString(text) { // what it governs is not known
		for i := range p.Terms {
			p.Terms[i].Negated = true
		}
	}
	p.markHedges()
	p.shareRates()
	return p.Sentence
}

type parser struct {
	*Sentence
	reader  *Reader
	amounts []quantities.Quantity

	tokens, end int // how many tokens were taken, and where the last one ended
	clause      int
	clauseStart int // index of the clause's first term
	role        string
	negating    bool
	negatedAny  bool
	afterAux    bool
	joined      bool
}

func (p *parser) take(token words.Token) {
	if token.End <= p.end {
		return
	}
	switch between := p.Text[min(p.end, token.Start):token.Start]; {
	case strings.ContainsAny(between, ";)|—–；") || strings.Contains(between, " - "):
		p.endClause(true)
	case strings.ContainsAny(between, ",(，、"):
		p.endClause(false)
	case strings.Contains(between, ":"):
		p.joined, p.role = false, ""
	}
	p.tokens++
	if len(p.amounts) > 0 && token.End > p.amounts[0].Start {
		q := &p.amounts[0]
		p.amounts, p.end = p.amounts[1:], q.End
		p.add(Term{Quantity: q, Start: q.Start, End: q.End})
		return
	}
	p.word(token)
	p.end = token.End
}

func (p *parser) word(token words.Token) {
	word, written := token.Word, p.Text[token.Start:token.End]
	name := isName(written, p.tokens == 1)
	if joins(word) {
		p.endClause(word != "and" && word != "or")
		p.Either = p.Either || word == "or"
	}
	if auxiliary(word) {
		p.afterAux, p.role = true, ""
		p.negating = p.negating && p.clauseStart == 0 // a later verb starts afresh
	}
	p.Anaphora = p.Anaphora || pronoun(word) && p.tokens <= 6
	switch {
	case negator(word) && !strings.HasPrefix(p.Text[token.End:], " only") && !strings.HasPrefix(p.Text[token.End:], ". "):
		p.negating, p.negatedAny, p.joined = true, false, false
	case preposition(word):
		p.role, p.joined = word, false
	case words.Stop(word) && (!name || len(word) > 1 && written != strings.ToUpper(written) || word == "i"), joins(word) && word != "if" && word != "unless":
		p.joined = false
	default:
		_, prefixed := positive(word)
		key := p.reader.Key(word)
		p.add(Term{Key: key, Word: word, Start: token.Start, End: token.End, Name: name, Negated: prefixed, class: english().classes[key]})
	}
}

func isName(written string, first bool) bool {
	r, size := utf8.DecodeRuneInString(written)
	return unicode.IsUpper(r) && (!first || size == len(written) && r != 'A') ||
		strings.ContainsFunc(written[size:], func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) || r == '+' || r == '#' })
}

func (p *parser) add(t Term) {
	t.Clause, t.Role, t.Joined, t.AfterAux, t.Negated = p.clause, p.role, p.joined, p.afterAux, t.Negated != p.negating
	p.Terms = append(p.Terms, t)
	p.joined, p.afterAux, p.negatedAny = true, false, p.negating
}

// endClause lets a negation run on through a list, as in "does not support A, B or C", but not past a contrast.
func (p *parser) endClause(contrast bool) {
	if p.negating && !p.negatedAny { // "…, but Linux is not"
		for i := p.clauseStart; i < len(p.Terms); i++ {
			p.Terms[i].Negated = true
		}
	}
	if p.clauseStart < len(p.Terms) {
		p.clause++
	}
	p.clauseStart, p.role, p.negating, p.joined = len(p.Terms), "", p.negating && p.negatedAny && !contrast, false
}

func (p *parser) markHedges() {
	for _, span := range hedge.FindAllStringIndex(p.Text, -1) {
		at, _ := slices.BinarySearchFunc(p.Terms, span[0], func(t Term, start int) int { return t.End - 1 - start })
		for i := range p.Terms { // a word governs the rest of its clause, and a question mark all of the last
			governed := i >= at || span[1] >= len(strings.TrimRight(p.Text, ". "))
			p.Terms[i].Hedged = p.Terms[i].Hedged || governed && p.Terms[i].Clause == p.Terms[min(at, len(p.Terms)-1)].Clause
		}
	}
}

// shareRates gives "$8 per user per month" its period, when there is no doubt whose it is.
func (p *parser) shareRates() {
	for i, t := range p.Terms {
		if t.Quantity == nil || t.Quantity.Per != "" || t.Quantity.Year() {
			continue
		}
		last := i
		for last+1 < len(p.Terms) && last < i+3 && p.Terms[last+1].Quantity == nil && p.Terms[last+1].Clause == t.Clause {
			last++
		}
		if periods := quantities.Periods(p.Text[t.End:p.Terms[last].End]); len(periods) == 1 {
			t.Quantity.Per = periods[0]
		}
	}
	rated := slices.ContainsFunc(p.Terms, func(t Term) bool { return t.Quantity != nil && t.Quantity.Per != "" })
	p.Terms = slices.DeleteFunc(p.Terms, func(t Term) bool {
		return rated && t.Quantity == nil && len(quantities.Periods("per "+t.Word))+len(quantities.Periods(t.Word)) > 0
	})
}
