package signals

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"browser-gateway/evidence/page"
)

// The pages that stand in another's place under the status 200, and ask for no account.
const (
	SoftNotFound Wall = "soft_404"
	Consent      Wall = "consent_wall"
)

// StandIn says whether something else stands in the place of the page that was asked for, and why, in words that take nothing from it.
func StandIn(p *page.Page, asked *url.URL) (standIn Wall, why string) {
	if p == nil || p.HTML == "" {
		return "", ""
	}
	if sentHome(asked, p.URL) {
		return SoftNotFound, "the site sent this address to its home page"
	}
	if asksForConsent(p) {
		return Consent, "the page is a notice about cookies, which must be answered first"
	}
	switch r := readThin(p); {
	case r == nil:
	case r.prose < short && r.asksForAge():
		return Consent, "the page asks for the reader's age"
	case r.prose < short && r.saysNotFound():
		return SoftNotFound, "the page says that it was not found, though the status is no error"
	case r.prose < tiny && r.mainLinks < tiny && slices.ContainsFunc(r.mainSentences(), movedWords.open) && r.mainLinks > 0:
		return SoftNotFound, "the page says only that it has moved"
	}
	return "", ""
}

// sentHome reports whether a link into a site ended on its front page.
func sentHome(asked *url.URL, reached string) bool {
	at, err := url.Parse(reached)
	if err != nil || !strings.HasPrefix(asked.Scheme, "http") || at.RawQuery != "" || at.Fragment != asked.Fragment || !isHome(at.Path) || isHome(asked.Path) {
		return false
	}
	sameSite := strings.TrimPrefix(at.Host, "www.") == strings.TrimPrefix(asked.Host, "www.")
	return sameSite && !slices.ContainsFunc(split(asked.Path, "/."), passingPaths.have)
}

// isHome takes "/", "/index.html" and a language's "/en-us/".
func isHome(address string) bool {
	address = strings.Trim(strings.ToLower(address), "/")
	if name := path.Base(address); homeNames.have(strings.TrimSuffix(name, path.Ext(name))) {
		address = strings.Trim(strings.TrimSuffix(address, name), "/")
	}
	return address == "" || len(address) == len("en") && languages.have(address) || len(address) == len("en-us") && address[2] == '-' && languages.have(address[:2])
}

// asksForConsent reports whether a notice about cookies, with its button, is nearly all of the main content.
func asksForConsent(p *page.Page) bool {
	const longestNotice = 6000
	all, about := 0, 0
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if !b.Main || len(b.Text) <= maxPlaceholder {
			continue
		}
		if all += len(b.Text); all > longestNotice || all-about > teaser {
			return false
		} else if isConsentText(b.Text) {
			about += len(b.Text)
		}
	}
	if about*3 <= all*2 || policyNames.in(strings.ToLower(p.Title)) {
		return false
	}
	return slices.ContainsFunc(p.Blocks, func(b page.Block) bool {
		return !b.Hidden && len(b.Text) < tiny/2 && consentButtons.in(strings.ToLower(b.Text)) || b.Kind == page.Heading && consentNames.open(strings.ToLower(b.Text))
	})
}

func isConsentText(text string) bool {
	text = strings.ToLower(text)
	return consentSubjects.in(text) && consentPurposes.in(text)
}

var ageButton = regexp.MustCompile(`(?i)<button[^>]*>\s*(` + string(ageAnswers) + `)\b`)

func (r *reading) asksForAge() bool {
	asks := func(sentence string) bool {
		return ageOpenings.open(sentence) && ageWords.in(sentence) || ageNames.have(sentence)
	}
	if !slices.ContainsFunc(r.mainSentences(), asks) && !slices.ContainsFunc(r.names(), ageNames.have) {
		return false
	}
	// Two buttons may run together in one block, and a form's may be in none.
	return slices.ContainsFunc(r.sentences, ageAnswers.open) || len(r.mainSentences()) < 5 && ageButton.MatchString(r.page.HTML)
}

// saysNotFound wants the page to be named so and to say no more, or to speak to its reader. A manual's page about 404 does neither.
func (r *reading) saysNotFound() bool {
	named := slices.ContainsFunc(r.names(), func(name string) bool {
		return notFoundNames.have(strings.Trim(strings.TrimPrefix(strings.TrimPrefix(name, "error "), "404"), " -–—:(),")) || name == "404" || name == "error 404"
	})
	apologises := slices.ContainsFunc(r.mainSentences(), func(sentence string) bool {
		return notFoundOpenings.open(strings.TrimPrefix(sentence, "oops, ")) && notFoundWords.in(sentence) && notFoundSubjects.in(sentence)
	})
	return named && (apologises || r.prose < tiny/4) || apologises && r.prose < tiny
}
