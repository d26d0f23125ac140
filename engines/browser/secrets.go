package browser

// The page script is given a secret only to enter it, on one of the secret's own hosts. Where it clips or matches
// text, it shows that text to the code here, which redacts it first.

import (
	"context"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates"
)

const (
	clipLookahead = 20_000 // characters past a cut that the script shows, which is more than the longest secret has
	maxRecuts     = 256    // that a tab remembers from earlier replies
)

var (
	secretLabel          = regexp.MustCompile(`\[secret:(\w+)\]`)
	partialAttributeTest = regexp.MustCompile(`[~|^$*]\s*(=|/\*)`)

	// V8 keeps 100 UTF-16 units of a value in a preview, and 20 around a fault in JSON.
	abbreviated = regexp.MustCompile(`(?s).{50,99}…(, |[}\]])|.{25,50}….{25,49}|` +
		`(?:\.\.\.".{1,21}"(?:\.\.\.)?|".{1,21}"\.\.\.)( is not valid JSON)`)
)

// expand fills in the placeholders of secrets that may go to the page.
func (ss *Sessions) expand(text, pageURL string, spell func(string) string) (_ string, err error) {
	text = config.SecretPlaceholder.ReplaceAllStringFunc(text, func(found string) string {
		value, denial := ss.gates.Secret(config.SecretPlaceholder.FindStringSubmatch(found)[1], pageURL)
		if denial != nil {
			err = denial
		}
		return spell(value)
	})
	return text, err
}

// worthHiding is false for a password that is a plain word such as "admin". Hiding that everywhere would garble the pages that use it.
func worthHiding(password string) bool {
	return len(password) >= 8 && strings.ContainsFunc(password, func(c rune) bool { return !unicode.IsLetter(c) })
}

// storableURL has placeholders for its secrets if these give the same URL again, and is merely redacted if not.
func (ss *Sessions) storableURL(address string) string {
	if config.SecretPlaceholder.MatchString(address) { // a page must not write one
		address = strings.ReplaceAll(address, "{", "%7B")
	}
	redacted := ss.redactor.Redact(address)
	template := secretLabel.ReplaceAllString(redacted, "{{secret:$1}}")
	if again, err := ss.resumableURL(template); err == nil && again == address {
		return template
	}
	return redacted
}

// resumableURL undoes storableURL.
func (ss *Sessions) resumableURL(stored string) (string, error) {
	if gates.IsRedacted(stored) {
		return "", engines.Errorf(engines.CodeSessionExpired, "the session's URL held a secret, which was not stored").
			WithHint("give a url to go on from; the session's cookies are kept")
	}
	return ss.expand(stored, stored, url.QueryEscape)
}

// StorableURL is the tab's page without a query that holds a secret; "" if the rest holds one too.
func (h *Held) StorableURL() string {
	address := h.URL()
	if h.r.redactor.Holds(address) {
		address = address[:strings.IndexAny(address+"?", "?#")]
	}
	if h.r.redactor.Holds(address) {
		return ""
	}
	return address
}

// consoleText redacts a console message. Where the browser has abbreviated a value, what is left of it may be
// part of a secret, and is dropped unseen: to drop it only if it were would confirm a guess.
func consoleText(redactor *gates.Redactor, text string) string {
	text = redactor.Clip(text, 2*maxLogText)
	if start := strings.IndexAny(text, `{["`); start >= 0 && redactor.Active() {
		start = len(strings.TrimSuffix(text[:start], "..."))
		text = text[:start] + abbreviated.ReplaceAllString(text[start:], "…$1$2")
	}
	return redactor.Clip(text, maxLogText)
}

// recut is a text that the script clipped in the middle of a secret, and the same text redacted first.
type recut struct{ clipped, redacted string }

// redactCuts mends a reply in which the script has clipped a secret. Each cut is what was kept, NUL, and what came next.
func (t *tab) redactCuts(raw json.RawMessage) (json.RawMessage, error) {
	redactor := t.window.redactor
	var reply struct{ Cuts []string }
	if err := json.Unmarshal(raw, &reply); err != nil {
		return nil, err
	}
	t.recuts = t.recuts[max(0, len(t.recuts)-maxRecuts):]
	for _, cut := range reply.Cuts {
		kept, rest, _ := strings.Cut(cut, "\x00")
		whole := kept + rest
		if strings.Contains(whole, "…") { // it may have been clipped before
			whole = t.recutter(func(text string) []string { return []string{text} }).Replace(whole)
		}
		if strings.HasPrefix(redactor.Redact(whole), redactor.Redact(kept)) {
			continue
		}
		if found := (recut{kept + "…", redactor.Clip(whole, utf8.RuneCountInString(kept))}); !slices.Contains(t.recuts, found) {
			t.recuts = append(t.recuts, found)
		}
	}
	if len(t.recuts) == 0 {
		return raw, nil
	}
	var value any
	if err := json.Unmarshal(raw, &value); err != nil {
		return nil, err
	}
	// A name stands in a reply as it is, or quoted within a line.
	return json.RawMessage(t.recutter(func(text string) []string {
		once := strings.TrimSuffix(asJSON(text)[1:], `"`)
		return []string{once, strings.TrimSuffix(asJSON(once)[1:], `"`)}
	}).Replace(asJSON(value))), nil
}

func (t *tab) recutter(spellings func(string) []string) *strings.Replacer {
	var pairs []string
	for _, r := range t.recuts {
		redacted := spellings(r.redacted)
		for i, clipped := range spellings(r.clipped) {
			pairs = append(pairs, clipped, redacted[i])
		}
	}
	return strings.NewReplacer(pairs...)
}

// asJSON escapes as JSON.stringify does.
func asJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it is a string, or came from JSON
	return strings.TrimSpace(text.String())
}

// vetMatches tells a frame's script which of the texts that a name matches still do so when they are redacted.
// The script's next search finds no others.
func (t *tab) vetMatches(ctx context.Context, frame driver.Frame, q query) error {
	if q.Name == "" || !t.window.redactor.Active() {
		return nil
	}
	var offer struct {
		surveyed
		Texts []string
	}
	if err := t.walk(ctx, frame, "offerMatches", q, &offer); err != nil {
		return err
	}
	accepted := []int{}
	for i, text := range offer.Texts {
		if matchesRedacted(t.window.redactor, text, q.Name) {
			accepted = append(accepted, i)
		}
	}
	return t.ask(ctx, frame, "acceptMatches", accepted, nil)
}

// matchesRedacted reports whether a name that matches a text owes that to no secret in it.
func matchesRedacted(redactor *gates.Redactor, text, name string) bool {
	if text = redactor.Redact(text); !gates.IsRedacted(text) {
		return true
	}
	name = bareWords(name)
	first, _ := utf8.DecodeRuneInString(name)
	if unicode.In(first, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Digit) {
		name = " " + name // the start of a word, in a script that has spaces
	}
	return name != "" && slices.ContainsFunc(secretLabel.Split(text, -1), func(part string) bool {
		return strings.Contains(" "+bareWords(part), name)
	})
}

// redacted keeps a secret that the caller has written out from the script.
func (t *tab) redacted(q query) query {
	q.Name, q.CSS = t.window.redactor.Redact(q.Name), t.window.redactor.Redact(q.CSS)
	return q
}

// vetSelector refuses a selector that tests part of an attribute, if that attribute holds a secret anywhere on the
// page. It is called after the selector has been used, so that it also sees a secret that came meanwhile.
func (t *tab) vetSelector(ctx context.Context, css string) error {
	if !t.window.redactor.Active() || !partialAttributeTest.MatchString(css) {
		return nil
	}
	probes := false
	err := t.eachFrame(ctx, "", 0, func(ctx context.Context, frame driver.Frame) ([]int, error) {
		var found struct {
			surveyed
			Values map[string][]string
		}
		err := t.ask(ctx, frame, "attributeValues", nil, &found)
		for name, values := range found.Values {
			mayName := strings.Contains(strings.ToLower(css), strings.ToLower(name)) || strings.Contains(css, `\`)
			probes = probes || mayName && slices.ContainsFunc(values, t.window.redactor.Holds)
		}
		return found.Frames, err
	})
	if probes {
		return engines.Invalid("the selector tests part of an attribute that holds a secret on this page").
			WithHint("test the whole value with =, or use a ref or a name")
	}
	return err
}

// showsSecret is also true if the page cannot be read.
func (t *tab) showsSecret(ctx context.Context) bool {
	if !t.window.redactor.Active() {
		return false
	}
	shown, _, err := t.observation(ctx)
	return err != nil || slices.ContainsFunc(shown.Lines, func(line string) bool {
		return gates.IsRedacted(t.window.redactor.Redact(line))
	})
}
