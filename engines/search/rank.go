package search

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"browser-gateway/engines/search/links"
	"browser-gateway/evidence/words"
)

// The evidence that a source is official.
const (
	namedDomain = "the query names this domain"
	government  = "a government's registry"
)

const (
	// damping is low, so that one query's first result outranks what several have far down.
	damping         = 2
	governmentBoost = 1.5
	namedBoost      = 100
)

type ranked struct {
	Hit
	url   *url.URL
	score float64
}

// fuse merges lists by reciprocal rank, then favours official sources.
func fuse(lists [][]Hit, question string) (hits []Hit) {
	var all []*ranked
	known := map[string]*ranked{}
	for _, list := range lists {
		for place, hit := range clean(list) {
			u, _ := url.Parse(hit.URL) // clean has spelled it
			r := known[identity(u)]
			if r == nil {
				r = &ranked{Hit: hit, url: u}
				known[identity(u)], all = r, append(all, r)
			}
			r.Snippet = cmp.Or(r.Snippet, hit.Snippet)
			r.score += 1 / float64(damping+place+1)
		}
	}
	named := domainsIn(question)
	for _, r := range all {
		if isUnder(r.url, named) {
			r.Official, r.score = namedDomain, r.score*namedBoost
		} else if isGovernment(r.url) {
			r.Official, r.score = government, r.score*governmentBoost
		}
	}
	slices.SortStableFunc(all, func(a, b *ranked) int { return cmp.Compare(b.score, a.score) })
	passLookAlikes(all, question)
	for _, r := range all {
		hits = append(hits, r.Hit)
	}
	return hits
}

// domainsIn finds the words that are a site's address, with or without site: or a scheme.
func domainsIn(question string) (domains []string) {
	for word := range strings.FieldsSeq(strings.ToLower(question)) {
		for _, prefix := range []string{"site:", "https://", "http://", "www."} {
			word = strings.TrimPrefix(word, prefix)
		}
		word, _, _ = strings.Cut(strings.Trim(word, `"'(),.;:?!`), "/")
		if _, err := publicsuffix.EffectiveTLDPlusOne(word); err == nil {
			domains = append(domains, word)
		}
	}
	return domains
}

func isUnder(u *url.URL, domains []string) bool {
	host := "." + strings.ToLower(u.Hostname())
	return slices.ContainsFunc(domains, func(domain string) bool { return strings.HasSuffix(host, "."+domain) })
}

// isGovernment goes by registries that admit only public bodies.
func isGovernment(u *url.URL) bool {
	return isUnder(u, strings.Fields(`gov mil int europa.eu gov.uk nhs.uk gov.au govt.nz gc.ca gouv.fr bund.de admin.ch gv.at
		gob.es gob.mx gov.br gov.it gov.pl gov.in gov.sg gov.cn gov.tw gov.za go.jp go.kr`))
}

// passLookAlikes moves NAME.com or NAME.org ahead of hosts that only hold a name from the question, such
// as NAME-docs.com or NAME.com.example.net. It passes nothing else, and earns no label: anyone may own a word.
func passLookAlikes(all []*ranked, question string) {
	const shortestName = 3
	names := map[string]bool{}
	for token := range words.Tokens(question) {
		names[token.Word] = len(token.Word) >= shortestName && !words.Stop(token.Word)
	}
	for i, r := range all {
		site, name := links.SiteOf(r.url)
		if !names[name] || site != name+".com" && site != name+".org" {
			continue
		}
		first := slices.IndexFunc(all[:i], func(other *ranked) bool {
			_, itsName := links.SiteOf(other.url)
			return other.Official == "" && itsName != name && strings.Contains(strings.ToLower(other.url.Hostname()), name)
		})
		if first >= 0 {
			copy(all[first+1:i+1], all[first:i])
			all[first] = r
		}
	}
}
