package claims

import (
	"regexp"
	"slices"

	"browser-gateway/evidence/claims/passages"
	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
	"browser-gateway/evidence/words"
)

const (
	thePage  = `(?:the|this|that) (?:\w+ )?(?:page|webpage|article|document|text|post|report|paper|source|guide|notes|changelog|announcement|policy)`
	anywhere = `(?: at all| anywhere)?(?: (?:on|in) ` + thePage + `)?(?: at all| anywhere)?`
)

var (
	saysAbsent = regexp.MustCompile(`(?i)^\s*(?:(?:` + thePage + ` (?:(?:do(?:es)? not|do(?:es)?n['’]t|did not|never|nowhere) ` +
		`(?:mention|discuss|refer to|talk about|say anything (?:about|of|on))(?:s|es|ed)?|says nothing (?:about|of|on)|(?:makes|has|contains) no (?:mention of|reference to))|` +
		`there(?: is|['’]s) no (?:mention of|reference to)|nothing (?:on|in) ` + thePage + ` mentions) (.+?)|(.+?) (?:(?:is|are) (?:not|never|nowhere)|(?:is|are)n['’]t) mentioned)` + anywhere + `\W*$`)
	listed = regexp.MustCompile(`(?i),? (?:or|nor|and) |, `)
)

// absentTopics returns what a claim such as "The page does not mention X or Y" says is not there, and nil for any other claim.
func (c *checker) absentTopics(statement string) (topics []*reading.Sentence) {
	match := saysAbsent.FindStringSubmatch(statement)
	if match == nil {
		return nil
	}
	for _, text := range listed.Split(match[1]+match[2], -1) {
		topic := c.index.Read("the "+text, quantities.Point) // so that a capital on its first word shows a name
		topic.Terms = slices.DeleteFunc(topic.Terms, func(t reading.Term) bool { return slices.Contains([]string{"any", "word", "term", "either"}, t.Word) })
		if len(topic.Terms) > 0 {
			topics = append(topics, topic)
		}
	}
	return topics
}

// byAbsence judges a claim that the page does not mention something.
func (c *checker) byAbsence(q *question) finding {
	const alike = 0.4
	f := finding{verdict: Insufficient, judge: byRules, quotes: c.near(q)}
	absent := true
	for _, topic := range q.topics {
		if i := slices.IndexFunc(q.hits, func(hit passages.Hit) bool { return mentions(c.index.Reading(hit.Passage), topic) }); i >= 0 {
			return finding{verdict: Contradicted, judge: byRules, why: "The page does mention it.", quotes: []*passages.Passage{q.hits[i].Passage}}
		}
		lacking := slices.DeleteFunc(slices.Clone(topic.Terms), func(t reading.Term) bool { return c.hasAnywhere(topic, t) })
		byName := slices.ContainsFunc(lacking, func(t reading.Term) bool { return t.Name })
		inOtherWords := slices.ContainsFunc(q.hits, func(hit passages.Hit) bool { return hit.Likeness > alike })
		absent = absent && (byName || len(lacking) == len(topic.Terms) && !inOtherWords)
	}
	first := slices.IndexFunc(c.index.All, func(p *passages.Passage) bool { return p.Block >= 0 })
	switch {
	case len(c.page.Unread) > 0:
		f.why = "A part of the page was not read, and may mention it."
	case c.foreign || slices.ContainsFunc(c.index.All, func(p *passages.Passage) bool { return p.Main && foreignProse(p) }):
		f.why = "The page is not all in English, and may mention it in its own language."
	case !absent || first < 0:
		f.why = "The page has some of these words, or others like them."
	default:
		return finding{
			verdict: Supported, band: bandMedium, judge: byRules, quotes: c.index.All[first : first+1],
			why: "All of the page was read, and it does not have these words. The quote is only how it starts.",
		}
	}
	return f
}

// mentions reports whether a passage has a topic's terms one after another.
func mentions(passage, topic *reading.Sentence) bool {
	for at := 0; at+len(topic.Terms) <= len(passage.Terms); at++ {
		if slices.EqualFunc(topic.Terms, passage.Terms[at:at+len(topic.Terms)], reading.Term.Agrees) {
			return true
		}
	}
	return false
}

func (c *checker) hasAnywhere(topic *reading.Sentence, t reading.Term) bool {
	written := topic.Text[t.Start:t.End]
	for token := range words.Tokens(written) {
		if c.index.Has(c.index.Key(token.Word)) {
			return true
		}
	}
	return c.text.Has(written)
}
