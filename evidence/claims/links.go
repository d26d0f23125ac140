package claims

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/page"
	"browser-gateway/evidence/words"
)

const (
	maxLinks     = 3
	maxLinkBytes = 300
)

// likelyLinks returns the page's links that are mostly about the claim, best first.
// The words of the title do not count: nearly every link on a site is about those.
func (c *checker) likelyLinks(ctx context.Context, claim *reading.Sentence) []string {
	wanted := map[string]bool{}
	for _, t := range claim.Terms {
		wanted[t.Key] = t.Quantity == nil && !t.Light()
		if t.Quantity != nil && t.Quantity.Money() {
			wanted[c.index.Key("price")] = true
		}
	}
	for token := range words.Tokens(c.page.Title) {
		delete(wanted, c.index.Key(token.Word))
	}
	here, _, _ := strings.Cut(c.page.URL, "#")
	scores := map[string]float64{}
	var found []string
	for i := range c.page.Blocks {
		block := &c.page.Blocks[i]
		for _, link := range block.Links {
			if ctx.Err() != nil {
				return nil
			}
			target, _, _ := strings.Cut(link.URL, "#")
			if block.Hidden || target == here || !strings.HasPrefix(target, "http") || len(target) > maxLinkBytes {
				continue
			}
			if score := c.promise(link, wanted); score > scores[target] && informs(link) {
				if scores[target] == 0 {
					found = append(found, target)
				}
				scores[target] = score
			}
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return found[:min(maxLinks, len(found))]
}

// promise scores a link's text, and is 0 unless a third of its words are wanted.
func (c *checker) promise(link page.Link, wanted map[string]bool) float64 {
	var hits, all float64
	for token := range words.Tokens(link.Text) {
		if words.Stop(token.Word) {
			continue
		}
		all++
		if wanted[c.index.Key(token.Word)] {
			hits++
		}
	}
	if hits == 0 || 3*hits < all {
		return 0
	}
	return hits + hits/all
}

const actions = `edit|delete|remove|vote|upvote|downvote|flag|report abuse|reply|share|tweet|follow|like|(?:un)?subscribe|register|buy|checkout|cart|add[ _-]to[ _-]\w+|(?:log|sign)[ _-]?(?:in|on|out|up)`

var (
	actingLabel   = regexp.MustCompile(`(?i)^\W*(?:` + actions + `|join|order|donate|post|submit|create|add|save|hide)\b`)
	actingAddress = regexp.MustCompile(`(?i)[^/][/?&=:_-](?:` + actions + `|action|auth|oauth|sharer|intent)(?:\.\w+)?(?:$|[/?&=#])|\.(?:png|jpe?g|gif|svg|webp|mp[34]|zip|gz|exe|dmg)$`)
)

// informs reports whether a link leads to something to read, and neither acts nor signs in.
func informs(link page.Link) bool {
	return !actingLabel.MatchString(link.Text) && !actingAddress.MatchString(link.URL)
}
