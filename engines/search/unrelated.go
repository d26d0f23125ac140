package search

import (
	"net/url"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"browser-gateway/engines"
)

// leastToJudge is how many results it takes to tell another query's from a few odd ones.
const leastToJudge = 3

// unrelated is the error for results that answer another query, as a provider gives to a client that it distrusts.
// Hardly any of those has a word of the query, or all have the same one word of a longer query.
func unrelated(query string, hits []Hit) *engines.Error {
	asked := slices.Compact(slices.Sorted(slices.Values(terms(withoutOperators(query)))))
	if len(hits) < leastToJudge || len(asked) == 0 {
		return nil
	}
	found, related := map[string]bool{}, 0
	for _, hit := range hits {
		address, _ := url.PathUnescape(hit.URL)
		has := terms(hit.Title + " " + hit.Snippet + " " + address)
		shared := slices.DeleteFunc(slices.Clone(asked), func(term string) bool {
			return !slices.ContainsFunc(has, func(word string) bool { return resembles(term, word) })
		})
		related += min(len(shared), 1)
		for _, term := range shared {
			found[term] = true
		}
	}
	if related*5 > len(hits) && (len(found) > 1 || len(asked) < 3) {
		return nil
	}
	return engines.Errorf(CodeUnrelatedResults, "its results have nothing to do with the query").Quoting(hits[0].Title + "; " + hits[1].Title).
		WithHint("call again later or with other words; that says nothing of whether there are results")
}

// withoutOperators leaves out what a result need not show, such as filetype:pdf and -word.
func withoutOperators(query string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(query), func(word string) bool {
		operator, _, isPair := strings.Cut(word, ":")
		return word == "OR" || word[0] == '-' || isPair && slices.Contains([]string{"site", "filetype", "ext", "before", "after", "lang"}, operator)
	}), " ")
}

// resembles allows for a compound, and for a slip that the provider has corrected.
func resembles(term, word string) bool {
	const shortest = 4
	if min(len(term), len(word)) < shortest || term[0] >= 0xE0 { // a pair of CJK characters
		return term == word
	}
	slips := min(len(term)/3, 2)
	return strings.Contains(word, term) || strings.HasPrefix(term, word) ||
		term[0] == word[0] && max(len(term)-len(word), len(word)-len(term)) <= 1 && levenshtein.ComputeDistance(term, word) <= slips
}

// agree reports whether two providers have a page in common. Their results then answer the query, though in other words.
func agree(a, b []Hit) bool {
	return slices.ContainsFunc(a, func(one Hit) bool {
		return slices.ContainsFunc(b, func(other Hit) bool { return one.URL == other.URL })
	})
}
