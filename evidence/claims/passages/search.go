package passages

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/words"
)

// Hit is a passage that may bear on a claim.
type Hit struct {
	*Passage

	Likeness float64 // in meaning, from -1 to 1; 0 unless a model compared them
	Score    float64
}

// Keys weighs each word and identifier of a claim that the page has, by its rarity there.
func (x *Index) Keys(claim *reading.Sentence) map[string]float64 {
	all := reading.Identifiers(claim.Text)
	for _, t := range claim.Terms {
		for token := range words.Tokens(claim.Text[t.Start:t.End]) {
			if t.Quantity == nil || !words.Stop(token.Word) {
				all = append(all, x.Key(token.Word))
			}
		}
	}
	keys := map[string]float64{}
	for _, key := range all {
		if x.Has(key) {
			keys[key] = 1 + words.Rarity(float64(len(x.holders[key])), float64(len(x.All)))
		}
	}
	return keys
}

// Search returns up to limit passages that share most with a claim, best first.
// The words of what a passage stands under count as nearly its own;
// those of the title, of headings further up and of the sentence before, for less.
func (x *Index) Search(ctx context.Context, claim *reading.Sentence, limit int) []Hit {
	const inherited, distant, carried = 0.7, 0.4, 0.3
	keys, total := x.Keys(claim), 0.0
	scores, worth := make([]float64, len(x.All)), make([]float64, len(x.All))
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if ctx.Err() != nil {
			return nil
		}
		clear(worth)
		total += keys[key]
		for _, id := range x.holders[key] {
			worth[id] = 1
		}
		for id, p := range x.All {
			switch {
			case worth[id] > 0:
			case p.Above != nil && worth[p.Above.id] == 1 && p.Above.Block >= 0 && p.Above.level != 1:
				worth[id] = inherited
			case p.Above != nil && worth[p.Above.id] >= distant:
				worth[id] = distant
			case p.Prev != nil && worth[p.Prev.id] == 1:
				worth[id] = carried
			}
			scores[id] += worth[id] * keys[key]
		}
	}
	var hits []Hit
	for id, p := range x.All {
		if p.Block >= 0 && scores[id] > 0 {
			hit := Hit{Passage: p, Score: scores[id] / total}
			hit.Score *= p.standing()
			hits = append(hits, hit)
		}
	}
	return best(hits, limit)
}

func best(hits []Hit, limit int) []Hit {
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	return hits[:min(limit, len(hits))]
}

// The work that the ranking models are given for a claim. It is counted and not timed, so that a verdict can be repeated.
const (
	comparedBytes = 24_000
	longestText   = 400 // characters
	judgedHits    = 12
)

// Rerank adds the passages that are like the claim in meaning to the hits by words, and orders them anew.
// Across languages only likeness is asked for, and more of the page is compared, since words find little.
func (x *Index) Rerank(ctx context.Context, models words.Meaning, claim string, byWords []Hit, acrossLanguages bool) ([]Hit, error) {
	const likenessWeight, oddsWeight = 2, 0.07
	room := comparedBytes
	if acrossLanguages {
		room *= 2
	}
	hits := x.Widen(byWords, room)
	likeness, err := models.Similar(ctx, claim, documents(hits))
	if err != nil {
		return nil, err
	}
	for i := range hits {
		hits[i].Likeness = likeness[i]
		hits[i].Score += likenessWeight * max(likeness[i], 0) * hits[i].standing()
	}
	hits = best(hits, len(hits))
	if acrossLanguages || len(hits) < 2 {
		return hits, nil
	}
	judged := hits[:min(judgedHits, len(hits))]
	odds, err := models.Answers(ctx, claim, documents(judged))
	for i := range odds {
		judged[i].Score += oddsWeight * (odds[i] - slices.Min(odds))
	}
	return best(hits, len(hits)), err
}

// Widen fills a number of bytes with the hits, and then with the main content and the rest.
func (x *Index) Widen(hits []Hit, room int) (wider []Hit) {
	const least = 1e-6
	taken := map[*Passage]bool{}
	take := func(hit Hit) {
		if room > 0 && !taken[hit.Passage] && hit.Block >= 0 {
			wider, taken[hit.Passage], room = append(wider, hit), true, room-min(len(hit.Text), longestText)-len(hit.context())
		}
	}
	for _, hit := range hits {
		take(hit)
	}
	for _, main := range []bool{true, false} {
		for _, p := range x.All {
			if p.Main == main {
				take(Hit{Passage: p, Score: least})
			}
		}
	}
	return wider
}

func (p *Passage) context() string {
	const longest = 60
	if p.Above == nil || p.Above.Block < 0 {
		return ""
	}
	return words.Clip(p.Above.Text, longest)
}

func documents(hits []Hit) []string {
	texts := make([]string, len(hits))
	for i, hit := range hits {
		texts[i] = words.Document{Text: words.Clip(hit.Prose(), longestText), Context: hit.context()}.String()
	}
	return texts
}

// standing is less than 1 for what seldom decides a claim: a heading, a few words, a passage outside the main content.
func (p *Passage) standing() float64 {
	const label, aside, fewWords, fewBytes = 0.8, 0.9, 3, 25
	switch {
	case p.Heading() || p.Table == nil && strings.Count(p.Text, " ") < fewWords && len(p.Text) < fewBytes && !strings.ContainsAny(p.Text, "0123456789"):
		return label
	case !p.Main:
		return aside
	}
	return 1
}
