package claims

import (
	"context"
	"math"
	"slices"

	"browser-gateway/evidence/claims/exact"
	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

// Thresholds are the chances that the models must give. gateway/internal/dev/fit chooses them.
type Thresholds struct {
	Supported    float64
	Reusable     float64 // of two models together; one alone must be Sure
	Contradicted float64
	Sure         float64 // of any answer, for the large model not to be asked
}

// Chosen returns the thresholds in use.
func Chosen() Thresholds {
	return Thresholds{Supported: 0.5, Reusable: 0.99, Contradicted: 0.9, Sure: 0.99}
}

const (
	largeWeight   = 0.65 // of the large model's log-odds, beside the first one's
	mediumChance  = 0.9
	reusableCover = 0.5 // of the claim's words, for a reader to see why the quotes bear it out
)

// reader is a model, and the name of the judge that it is.
type reader struct {
	name  string
	model Model
}

// opinion is what the models have made of a claim's premise.
type opinion struct {
	judge                string
	entails, contradicts float64
	against              *passages.Passage // one that contradicts the claim by itself
}

func (o *opinion) certainty() float64 {
	return max(o.entails, o.contradicts, 1-o.entails-o.contradicts)
}

// blend averages two models' chances as log-odds.
func blend(first, large float64) float64 {
	const margin = 1e-4
	odds := func(chance float64) float64 { return math.Log((chance + margin) / (1 - chance + margin)) }
	return 1 / (1 + math.Exp(-(1-largeWeight)*odds(first)-largeWeight*odds(large)))
}

// read asks a model about a claim, and adds its opinion to the one before. If it fails, that one stands.
func (c *checker) read(ctx context.Context, q *question, r reader) (err error) {
	if q.premise == nil || q.topics != nil {
		return nil
	}
	o, hypothesis := opinion{judge: r.name}, c.hypothesis(q)
	if o.entails, o.contradicts, err = r.model.Entail(ctx, q.premise.text(), hypothesis); err != nil {
		return err
	}
	if first := q.opinion; first != nil {
		o.entails, o.contradicts, o.against = blend(first.entails, o.entails), blend(first.contradicts, o.contradicts), first.against
	}
	// Passages that are each about something else can seem to contradict a claim together, so one must do it alone.
	const tried, likely = 3, 0.7
	for _, p := range q.premise.chosen[:min(tried, len(q.premise.chosen))] {
		if o.against != nil || o.contradicts < c.thresholds.Contradicted {
			break
		}
		contradicts := o.contradicts
		if text := c.alone(p).text(); text != q.premise.text() {
			if _, contradicts, err = r.model.Entail(ctx, text, hypothesis); err != nil {
				return err
			}
		}
		if contradicts > likely {
			o.against = p
		}
	}
	q.opinion = &o
	return nil
}

// hypothesis is the claim with each figure in the page's own unit, since models cannot convert.
func (c *checker) hypothesis(q *question) string {
	text := q.claim.Text
	for _, t := range slices.Backward(q.claim.Terms) {
		for _, p := range q.premise.chosen {
			terms := c.index.Reading(p).Terms
			if at := slices.IndexFunc(terms, func(s reading.Term) bool {
				return p.Table == nil && t.Quantity != nil && s.Quantity != nil && quantities.Converted(*t.Quantity, *s.Quantity)
			}); at >= 0 && !q.foreign {
				text = text[:t.Start] + p.Text[terms[at].Start:terms[at].End] + text[t.End:]
				break
			}
		}
	}
	return q.notation.Respell(text)
}

// byModel is the verdict once a model has read. The exact checks can only lower it.
func (c *checker) byModel(q *question) finding {
	const possible, plainBytes = 0.2, 160 // in a row or a long sentence, the rules may have paired the wrong figures
	o, objection := q.opinion, c.objection(q)
	supports := o.entails >= c.thresholds.Supported && q.worded.guard != exact.Negation &&
		(objection.Weight < exact.Grave || objection.Weight == exact.Grave && o.entails >= mediumChance)
	switch {
	case q.worded.guard == exact.Disputed:
		return q.worded
	case q.computed != nil && (!supports || q.computed.verdict != Supported && q.premise.chosen[0].InGrid()): // models are poor at sums and extremes
		return *q.computed
	case supports:
		return finding{verdict: Supported, band: c.band(q, objection), judge: o.judge, guard: objection.Guard, quotes: q.premise.quotes(q.claim)}
	case q.worded.verdict == Contradicted && (o.contradicts >= possible || len(q.worded.quotes[0].Text) <= plainBytes && !q.worded.quotes[0].InGrid()):
		return q.worded
	case o.against != nil && o.contradicts >= c.thresholds.Contradicted && (!o.against.InGrid() || o.contradicts >= c.thresholds.Sure) && c.aboutTheSame(q, o.against):
		return finding{verdict: Contradicted, judge: o.judge, quotes: append([]*passages.Passage{o.against}, q.premise.chosen...)}
	}
	return c.abstain(q, o.judge)
}

func (c *checker) band(q *question, objection exact.Objection) string {
	o, needed := q.opinion, c.thresholds.Sure
	if o.judge == byLarge {
		needed = c.thresholds.Reusable
	}
	switch {
	case o.entails < mediumChance || objection.Weight == exact.Grave:
		return bandReview
	case o.entails < needed || objection.Weight > 0 || q.worded.verdict == Contradicted || q.premise.coverage(q.claim) < reusableCover && !q.foreign:
		return bandMedium
	}
	return bandHigh
}

// aboutTheSame reports whether a passage speaks of what the claim does. A model takes "X is in Leeds"
// to contradict "Y is in York", so the name that the claim opens with must be in the premise too.
func (c *checker) aboutTheSame(q *question, p *passages.Passage) bool {
	const sharing, alike = 0.4, 0.5
	near := exact.Align(c.index, q.claim, p).Coverage() >= sharing ||
		slices.ContainsFunc(q.hits, func(hit passages.Hit) bool { return hit.Passage == p && hit.Likeness >= alike })
	return near && !p.Asks() && !c.evidence(q).LacksSubject(q.claim)
}
