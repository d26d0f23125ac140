package claims

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/exact"
	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/page"
)

const (
	hitsByWords = 150 // passages that are found by their words
	keptHits    = 60  // and that a premise is chosen from
)

// checker is the checking of claims against one page.
type checker struct {
	judge      *Judge
	thresholds Thresholds
	page       *page.Page
	index      *passages.Index
	address    address
	text       exact.Text
	foreign    bool // the page is not in English
	unsure     []*question
	hash       string
	markup     string // as markupLetters gives it, once a quote needs it
}

func newChecker(j *Judge, p *page.Page, index *passages.Index) *checker {
	const sampled = 4000 // bytes
	var sample strings.Builder
	for _, main := range []bool{true, false} {
		for _, passage := range index.All {
			if passage.Main == main && sample.Len() < sampled {
				sample.WriteString(passage.Text + " ")
			}
		}
	}
	return &checker{
		judge: j, thresholds: *cmp.Or(j.Thresholds, new(Chosen())), page: p, index: index, text: exact.TextOf(p),
		address: readAddress(&index.Reader, p.URL, p.Typed), foreign: foreign(sample.String(), p.Language),
	}
}

// question is one claim on its way to a verdict.
type question struct {
	outcome   *Outcome
	claim     *reading.Sentence
	topics    []*reading.Sentence // what it says that the page does not mention
	notation  quantities.Notation
	foreign   bool // it or the page is not in English
	misquoted bool

	byWords []passages.Hit
	hits    []passages.Hit // the best first, and none that is no evidence for it
	echoed  bool           // the best was only an echo
	premise *premise       // nil if there is no hit

	worded   finding  // by the wording of one passage
	computed *finding // by a table's figures, if they bear on it

	first    reader // the model that is to read it, if any
	opinion  *opinion
	modelErr error
}

// attribution is how agents introduce what they have read.
var attribution = regexp.MustCompile(`(?i)^(?:according to ` + thePage + `,|` + thePage + ` (?:says|states|notes|reports|mentions) that) `)

// prepare finds passages by their words, and applies the rules.
func (c *checker) prepare(ctx context.Context, o *Outcome) *question {
	statement := attribution.ReplaceAllString(o.Statement, "")
	q := &question{outcome: o, foreign: c.foreign, topics: c.absentTopics(statement), misquoted: c.text.Misquotes(statement)}
	if foreign(statement, c.page.Language) {
		q.foreign, q.notation = true, c.index.Notation
	}
	if q.topics != nil {
		statement = ""
		for _, topic := range q.topics {
			statement += topic.Text + " "
		}
	}
	q.claim = c.index.Read(statement, q.notation)
	q.byWords = c.index.Search(ctx, q.claim, hitsByWords)
	c.admit(q, q.byWords)
	q.foreign = c.needsMultilingual(q)
	if q.worded, q.computed = c.byWording(q), c.byTable(ctx, q); !q.worded.verbatim {
		q.first, q.modelErr = c.firstReader(q)
	}
	return q
}

func (c *checker) firstReader(q *question) (reader, error) {
	switch j := c.judge; {
	case j.Base == nil:
		return reader{}, nil
	case !q.foreign && j.Base.Installed():
		return reader{byBase, j.Base}, nil
	case installed(j.Multilingual):
		return reader{byMultilingual, j.Multilingual}, nil
	case q.foreign:
		return reader{}, ErrLanguage
	}
	return reader{}, ErrNoModel
}

// retrieve finds passages by their meaning too. A model that fails leaves those found by words,
// and where there are none, the start of the page.
func (c *checker) retrieve(ctx context.Context, q *question) {
	models, across := c.judge.Meaning, q.first.name == byMultilingual
	if across {
		models = c.judge.AcrossLanguages
	}
	if models != nil && models.Installed() {
		if hits, err := c.index.Rerank(ctx, models, q.claim.Text, q.byWords, across); err == nil {
			c.admit(q, hits)
		}
	}
	if len(q.byWords)+len(q.hits) == 0 {
		c.admit(q, c.index.Widen(nil, roomForLikely))
	}
}

func (c *checker) admit(q *question, hits []passages.Hit) {
	echo := func(hit passages.Hit) bool {
		return c.address.echoedBy(q.claim, hit.Passage) && q.topics == nil || c.address.repeats(hit.Passage)
	}
	q.echoed = len(hits) > 0 && echo(hits[0])
	q.hits, q.premise = slices.DeleteFunc(exact.OwnRecords(c.index, q.claim, hits[:min(len(hits), keptHits)]), echo), nil
	if len(q.hits) > 0 {
		q.premise = c.gather(q.claim, q.hits)
	}
}

// decide is the verdict as things stand.
func (c *checker) decide(q *question) finding {
	switch {
	case q.topics != nil:
		return c.byAbsence(q)
	case q.opinion != nil:
		return c.byModel(q)
	}
	return c.byRules(q)
}

// abstain shows the best passages, so that the caller can judge.
func (c *checker) abstain(q *question, judge string) finding {
	f := finding{verdict: Insufficient, judge: judge, quotes: c.near(q)}
	switch {
	case q.echoed:
		f.guard = exact.Echo
	case f.quotes != nil:
		f.guard = c.objection(q).Guard
	}
	return f
}

// near returns the best three passages, unless none is about the claim.
func (c *checker) near(q *question) (near []*passages.Passage) {
	const shown, alike, sharing = 3, 0.3, 0.3
	best := q.hits[:min(shown, len(q.hits))]
	if !slices.ContainsFunc(best, func(hit passages.Hit) bool {
		return hit.Likeness >= alike || exact.Align(c.index, q.claim, hit.Passage).Coverage() >= sharing
	}) {
		return nil
	}
	for _, hit := range best {
		if near == nil || hit.Score >= best[0].Score/2 {
			near = append(near, hit.Passage)
		}
	}
	return near
}

func (c *checker) evidence(q *question) exact.Evidence {
	e := exact.Evidence{Index: c.index, Passages: q.premise.chosen, Foreign: q.foreign, Partial: c.partial()}
	if u, err := url.Parse(c.page.URL); err == nil {
		e.Site = strings.Split(u.Hostname(), ".")
	}
	return e
}

// objection is the gravest that the exact checks have against the premise.
func (c *checker) objection(q *question) exact.Objection {
	if q.misquoted {
		return exact.Objection{Guard: exact.Quotation, Weight: exact.Fatal}
	}
	return c.evidence(q).Objection(q.claim)
}

// partial reports whether a table or list of the page goes on, unread.
func (c *checker) partial() bool {
	return slices.ContainsFunc(c.page.Unread, func(u page.Unread) bool {
		return u.Kind == page.UnreadMoreRows || u.Kind == page.UnreadMorePages || u.Kind == page.UnreadLoading
	})
}
