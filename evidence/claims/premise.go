package claims

import (
	"maps"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/exact"
	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/words"
)

// A model's time grows with what it reads, and its judgement does not. The sizes are in bytes.
const (
	roomForNeeded = 900 // passages that have a word of the claim which the others lack
	roomForLikely = 500 // and those that may say the rest in other words
	maxHeading    = 150
)

// premise is the part of a page that a model is shown.
type premise struct {
	*checker

	chosen []*passages.Passage // the most telling first
	size   int
}

// alone is one passage, with the sentence that its "it" refers to.
func (c *checker) alone(lead *passages.Passage) *premise {
	p := &premise{checker: c, chosen: []*passages.Passage{lead}, size: len(lead.Prose())}
	if c.index.Reading(lead).Anaphora {
		p.take(lead.Prev, roomForNeeded)
	}
	return p
}

// gather starts from the best hit, and adds those that cover the rest of the claim. If words
// are still lacking, it fills up with the next best hits and the rest of the first one's record.
func (c *checker) gather(claim *reading.Sentence, hits []passages.Hit) *premise {
	const likely, nearlyAsGood = 3, 0.7
	lead := hits[0].Passage
	p, around, titles := c.alone(lead), c.index.Around(lead), lead.Heading() || lead.Leads()
	p.cover(claim, hits, around)
	if !titles && p.coverage(claim) == 1 {
		return p
	}
	var more []*passages.Passage
	if titles {
		more = slices.Clone(around)
	}
	for _, hit := range hits[1:min(len(hits), likely)] {
		if hit.Score >= nearlyAsGood*hits[0].Score && !hit.InGrid() {
			more = append(more, hit.Passage)
		}
	}
	for _, next := range append(more, around...) {
		p.take(next, roomForLikely)
	}
	return p
}

// cover takes, again and again, the passage that adds most of what is lacking and is most about the claim.
func (p *premise) cover(claim *reading.Sentence, hits []passages.Hit, around []*passages.Passage) {
	const forRelevance, forExact, least, besideBest = 0.5, 0.25, 0.4, 0.8
	candidates := slices.Clone(hits[1:])
	for _, near := range around[:min(len(around), 2*keptHits)] {
		candidates = append(candidates, passages.Hit{Passage: near, Score: besideBest * hits[0].Score})
	}
	lacking, exactKeys, total := p.index.Keys(claim), p.exactKeys(claim), 0.0
	keys := slices.Sorted(maps.Keys(lacking))
	for _, key := range keys {
		total += lacking[key]
	}
	for {
		maps.DeleteFunc(lacking, func(key string, _ float64) bool { return p.index.AnyHolds(p.all(), key) })
		best, bestWorth := -1, least
		for i, hit := range candidates {
			var gain, bonus float64
			for _, key := range keys {
				if lacking[key] > 0 && p.index.AnyHolds(hit.WithContext(), key) {
					gain += lacking[key] / total
					if exactKeys[key] {
						bonus = forExact
					}
				}
			}
			if worth := gain + bonus + forRelevance*hit.Score/hits[0].Score; gain > 0 && worth > bestWorth {
				best, bestWorth = i, worth
			}
		}
		if best < 0 {
			return
		}
		p.take(candidates[best].Passage, roomForNeeded)
		candidates = slices.Delete(candidates, best, best+1)
	}
}

// exactKeys are those of the claim's names and figures, which the exact checks will look for.
func (p *premise) exactKeys(claim *reading.Sentence) map[string]bool {
	keys := map[string]bool{}
	for _, t := range claim.Terms {
		for token := range words.Tokens(claim.Text[t.Start:t.End]) {
			if key := p.index.Key(token.Word); t.Name || t.Quantity != nil && strings.IndexAny(key, "0123456789") == 0 {
				keys[key] = true
			}
		}
	}
	return keys
}

func (p *premise) take(next *passages.Passage, room int) {
	if next == nil || p.address.repeats(next) || slices.ContainsFunc(p.chosen, func(mine *passages.Passage) bool { return mine.Text == next.Text }) {
		return
	}
	if size := p.size + len(next.Prose()); size <= room {
		p.chosen, p.size = append(p.chosen, next), size
	}
}

// quotes are the chosen passages, led by the one that has most of the claim and, of those alike, its figures.
func (p *premise) quotes(claim *reading.Sentence) []*passages.Passage {
	const forBeingBest = 0.2
	lead, most := 0, 0.0
	for i, passage := range p.chosen {
		share := exact.Align(p.index, claim, passage).Bearing()
		if i == 0 && !passage.Heading() {
			share += forBeingBest
		}
		if share > most {
			lead, most = i, share
		}
	}
	return slices.Concat(p.chosen[lead:lead+1], p.chosen, p.all())
}

// all is the chosen passages and what they stand under.
func (p *premise) all() (all []*passages.Passage) {
	for _, chosen := range p.chosen {
		for _, next := range chosen.WithContext() {
			if !slices.Contains(all, next) && (next == chosen || len(next.Text) <= maxHeading && !p.address.repeats(next)) {
				all = append(all, next)
			}
		}
	}
	return all
}

// coverage is the share of the claim's telling terms that the premise has.
func (p *premise) coverage(claim *reading.Sentence) float64 {
	var found, telling float64
	all := p.all()
	for _, t := range claim.Terms {
		if t.Light() {
			continue
		}
		if telling++; slices.ContainsFunc(all, func(from *passages.Passage) bool { return slices.ContainsFunc(p.index.Reading(from).Terms, t.Agrees) }) {
			found++
		}
	}
	return found / max(telling, 1)
}

// text is the premise as prose, in the order of the page. A heading that only repeats the title is left out.
func (p *premise) text() string {
	var sentences []string
	all := slices.SortedFunc(slices.Values(p.all()), passages.InPageOrder)
	for i, passage := range all {
		inTitle := i > 0 && passage.Above == all[0] && all[0].Block < 0 && strings.Contains(all[0].Text, passage.Text) && !slices.Contains(p.chosen, passage)
		if inTitle || i > 0 && passage.Text == all[i-1].Text {
			continue
		}
		sentence := passage.Prose()
		if introduces := i+1 < len(all) && all[i+1].Above == passage && passage.Block >= 0; introduces && sentence == passage.Text+"." {
			sentence = passage.Text + ":"
		}
		sentences = append(sentences, sentence)
	}
	return p.index.Notation.Respell(strings.Join(sentences, " "))
}
