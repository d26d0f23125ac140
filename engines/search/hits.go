package search

import (
	"net/url"
	"slices"
	"strings"

	"browser-gateway/engines/search/links"
	"browser-gateway/evidence/words"
)

const (
	maxTitleChars   = 200
	maxSnippetChars = 300
)

func isWeb(u *url.URL) bool { return u.Scheme == "http" || u.Scheme == "https" }

// clean gives the pages that the hits lead to, each once, without advertisements and tracking.
func clean(hits []Hit) (kept []Hit) {
	seen := map[string]bool{}
	for _, hit := range hits {
		u := links.Destination(hit.URL)
		if u == nil || seen[identity(u)] {
			continue
		}
		seen[identity(u)] = true
		kept = append(kept, Hit{Title: oneLine(hit.Title, maxTitleChars), URL: u.String(), Snippet: oneLine(hit.Snippet, maxSnippetChars)})
	}
	return kept
}

func oneLine(text string, chars int) string {
	return words.Clip(strings.Join(strings.Fields(text), " "), chars)
}

// identity is the same for two spellings of one page.
func identity(u *url.URL) string {
	host := strings.TrimPrefix(strings.ToLower(u.Host), "www.")
	host = strings.TrimSuffix(host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	pairs := strings.Split(u.RawQuery, "&")
	slices.Sort(pairs)
	key := host + strings.TrimSuffix(u.Path, "/") + "?" + strings.Join(pairs, "&")
	if strings.HasPrefix(u.Fragment, "/") || strings.HasPrefix(u.Fragment, "!") { // an app's route
		key += "#" + u.Fragment
	}
	return key
}
