package signals

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"browser-gateway/evidence/page"
)

// Wall is what stands between the reader and a page. The empty Wall is none.
type Wall string

// The walls, each named by the code that a result shows.
const (
	Challenge Wall = "challenge"
	Login     Wall = "login_required"
	MFA       Wall = "mfa"
	Paywall   Wall = "paywall"
	RateLimit Wall = "rate_limited"
)

// WallOf says which wall a response is, and why, in words that take nothing
// from the page. The page and header may be nil, and the status 0 if unknown.
func WallOf(p *page.Page, status int, header http.Header) (wall Wall, why string) {
	if header.Get("Cf-Mitigated") == "challenge" || phrases("challenge|captcha").have(header.Get("X-Amzn-Waf-Action")) {
		return Challenge, "the site's firewall marked the response as a challenge"
	}
	r := readThin(p)
	// Challenges come under any status, 401 and 429 included.
	if r != nil && p.HTML != "" {
		if why := r.challenge(status); why != "" {
			return Challenge, why
		}
	}
	switch {
	case status == http.StatusTooManyRequests:
		return RateLimit, "the site answered 429 Too Many Requests"
	case status == http.StatusForbidden && header.Get("X-Ratelimit-Remaining") == "0":
		return RateLimit, "the site says that no requests remain for now"
	case status == http.StatusPaymentRequired:
		return Paywall, "the site answered 402 Payment Required"
	}
	if r != nil {
		if wall, why := r.wallInWords(status); wall != "" {
			return wall, why
		}
	}
	if status == http.StatusUnauthorized || status == http.StatusNetworkAuthenticationRequired {
		return Login, "the HTTP status asks for credentials"
	}
	return "", ""
}

func (r *reading) wallInWords(status int) (Wall, string) {
	failed := status >= http.StatusBadRequest
	switch {
	case r.prose < short && r.says(rateLimitWords) && (failed || r.page.HTML != "" && r.prose < tiny && !r.explains()):
		return RateLimit, "the page says that there were too many requests"
	case r.page.HTML == "" || failed && status != http.StatusForbidden && status != http.StatusUnauthorized:
		return "", "" // a 404 with a login box is a 404
	case r.asksForCode():
		return MFA, "the page asks for a one-time code"
	case r.asksToSubscribe():
		return Paywall, "the page has little text and asks for a subscription to read on"
	case r.prose < short && slices.ContainsFunc(r.sentences, demandsLogin):
		return Login, "the page has little text and asks the reader to sign in"
	case r.isLoginForm():
		return Login, "the page is a sign-in form"
	}
	return "", ""
}

// explains reports whether the page tells of an error, as a manual does, and does not tell its reader to wait.
func (r *reading) explains() bool {
	return slices.ContainsFunc(r.mainSentences(), explainingWords.in) && !slices.ContainsFunc(r.sentences, waitingWords.open)
}

func (r *reading) challenge(status int) string {
	if r.prose < short && r.hasChallengeMarker() {
		return "the page is a bot-protection service's check"
	}
	refused := status >= http.StatusBadRequest
	named := slices.ContainsFunc(r.names(), challengeNames.have)
	says := r.says(challengeWords)
	switch {
	case refused && (says || named):
		return "the site refused the request with a check for bots"
	case r.prose >= short || !says && !named:
		return ""
	case r.markup().messageForm || r.markup().password:
		return "" // the CAPTCHA guards a form, not the page
	case says && (named || r.prose < tiny) || r.markup().captchaWidget:
		return "the site shows a bot check instead of the page"
	}
	return ""
}

// hasChallengeMarker passes over a marker in the visible text, where it is only being discussed.
func (r *reading) hasChallengeMarker() bool {
	if !challengeMarkers.in(r.page.HTML) {
		return false
	}
	for b := range r.visible() {
		if challengeMarkers.in(b.Text) {
			return false
		}
	}
	return true
}

func (r *reading) asksForCode() bool {
	if r.prose >= short {
		return false
	}
	asks := slices.ContainsFunc(r.sentences, func(s string) bool { return codeVerbs.open(s) && codeWords.in(s) }) ||
		slices.ContainsFunc(r.names(), mfaNames.have)
	if !asks && !strings.Contains(r.page.HTML, "one-time-code") {
		return false
	}
	m := r.markup()
	return m.oneTimeCode && !m.password || asks && (m.codeInput || m.oneTimeCode || r.says(approvalWords))
}

func (r *reading) asksToSubscribe() bool {
	return slices.ContainsFunc(r.sentences, func(s string) bool {
		return paywallWords.open(s) && !strings.Contains(s, "newsletter") || paywallSubjects.open(s) && paywallAudience.in(s)
	}) || slices.ContainsFunc(r.sentences, subscriptionWords.in) && r.prose > 0 && r.markedAsPaid()
}

// markedAsPaid reads the schema.org property that publishers set for search engines.
func (r *reading) markedAsPaid() bool {
	_, rest, _ := strings.Cut(r.page.HTML, `"isAccessibleForFree"`)
	return phrases("false|False").open(strings.TrimLeft(rest, ": \"\t\r\n"))
}

// demandsLogin tells "Sign in to continue" from "Sign in to comment".
func demandsLogin(sentence string) bool {
	return loginWords.have(sentence) || loginVerbs.open(sentence) && loginPurposes.in(sentence) && !sidePurposes.in(sentence)
}

// isLoginForm wants the page as a whole to be about signing in, unlike one with a login box at its side.
func (r *reading) isLoginForm() bool {
	if r.prose >= short {
		return false
	}
	named := slices.ContainsFunc(r.names(), func(name string) bool { return loginNames.have(name) || loginNameOpenings.open(name) })
	located := false
	if u, err := url.Parse(r.page.URL); err == nil {
		located = slices.ContainsFunc(split(u.Path, "/."), loginPaths.have)
	}
	if !named && !located {
		// A form's labels and its button may run together in one block.
		return r.prose < tiny/4 && slices.ContainsFunc(r.sentences, loginNames.in) && len(r.sentences) < 10 && r.markup().ownPassword
	}
	m := r.markup()
	// Some sites ask for the name first and the password on the next page.
	return m.password || named && (located || r.prose < tiny) && (m.messageForm || m.codeInput)
}

// WallInCopy says which wall a page is when only a copy of its text is at hand, without status or markup.
func WallInCopy(p *page.Page) Wall {
	switch r := readThin(p); {
	case r == nil:
	case r.asksToSubscribe():
		return Paywall
	case r.prose >= short:
	case r.says(challengeWords) || slices.ContainsFunc(r.names(), challengeNames.have):
		return Challenge
	case r.says(rateLimitWords):
		return RateLimit
	case slices.ContainsFunc(r.sentences, demandsLogin):
		return Login
	}
	return ""
}
