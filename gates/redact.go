package gates

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"browser-gateway/config"
	"browser-gateway/evidence/words"
)

const (
	maxAdded        = 256      // values added at run time; the oldest is forgotten first
	maxAddedLength  = 16 << 10 // of a longer value, only this much is recognised
	minValueLength  = 4        // redacting less would blank ordinary words, and so give it away
	minBase64Part   = 6        // a shorter piece would turn up by chance
	maxSpelledBytes = 8        // that one character commonly takes when escaped
	labelPrefix     = "[secret:"
)

// Redactor replaces secrets in text by [secret:NAME]. It is safe for concurrent use.
type Redactor struct {
	index atomic.Pointer[needleIndex] // nil while there is nothing to redact

	mu         sync.Mutex
	configured []secret
	added      []secret
}

type secret struct {
	value   string
	needles []needle
}

// needle is one form of a secret, folded.
type needle struct {
	runes []rune
	label string
}

// needleIndex files needles by the low byte of their first rune.
type needleIndex struct {
	byFirst [256][]needle
	labels  []string

	maxRunes, maxWords int // of any needle
}

// NewRedactor knows cfg's secrets and the passwords of its proxies.
func NewRedactor(cfg *config.Config) *Redactor {
	r := &Redactor{}
	r.Configure(cfg)
	return r
}

// Configure adds the secrets of one more configuration. Those of earlier ones stay.
func (r *Redactor) Configure(cfg *config.Config) {
	r.mu.Lock()
	defer r.mu.Unlock()

	add := func(name, value string) {
		if len(value) >= minValueLength && !slices.ContainsFunc(r.configured, func(s secret) bool { return s.value == value }) {
			r.configured = append(r.configured, newSecret(name, value))
		}
	}
	for _, s := range cfg.Secrets {
		add(s.Name, s.Value)
		add(s.Name, s.Password)
	}
	for _, address := range []string{cfg.Proxy.HTTP, cfg.Proxy.HTTPS} {
		if u, err := url.Parse(address); err == nil {
			password, _ := u.User.Password()
			add("PROXY_PASSWORD", password)
		}
	}
	r.reindex()
}

// Active reports whether there is anything to redact.
func (r *Redactor) Active() bool { return r.index.Load() != nil }

// Add makes a secret of a value learnt at run time, such as a typed password.
// Values under 4 bytes are ignored, and only the latest 256 are kept.
func (r *Redactor) Add(name, value string) {
	if len(value) < minValueLength {
		return
	}
	if len(value) > maxAddedLength {
		value = strings.Clone(strings.ToValidUTF8(value[:maxAddedLength], ""))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.added = slices.DeleteFunc(r.added, func(s secret) bool { return s.value == value })
	if len(r.added) == maxAdded {
		r.added = slices.Delete(r.added, 0, 1)
	}
	r.added = append(r.added, newSecret(name, value))
	r.reindex()
}

func (r *Redactor) reindex() {
	index := &needleIndex{}
	for _, s := range slices.Concat(r.configured, r.added) {
		for _, n := range s.needles {
			first := byte(n.runes[0])
			index.byFirst[first] = append(index.byFirst[first], n)
			index.maxRunes = max(index.maxRunes, len(n.runes))
			index.maxWords = max(index.maxWords, len(strings.Fields(string(n.runes))))
			if !slices.Contains(index.labels, n.label) {
				index.labels = append(index.labels, n.label)
			}
		}
	}
	if len(index.labels) > 0 {
		r.index.Store(index)
	}
}

func newSecret(name, value string) secret {
	// Pages collapse white space, so any run of it stands for any other. A query does
	// not, and spells each space with a plus sign.
	forms := append(base64Forms(value), strings.Join(strings.Fields(value), " "), strings.TrimSpace(value))
	forms = append(forms, fileNameForms(strings.TrimSpace(value))...)
	slices.Sort(forms)
	s := secret{value: value}
	for _, form := range slices.Compact(forms) {
		if form != "" {
			s.needles = append(s.needles, needle{[]rune(strings.Map(fold, form)), labelPrefix + name + "]"})
		}
	}
	return s
}

// fileNameForms are the value as browsers clean it for the name of a download.
func fileNameForms(value string) (forms []string) {
	for _, substitute := range "_- " {
		form := strings.Map(func(r rune) rune {
			if strings.ContainsRune(`"*/:<>?\|~`, r) {
				return substitute
			}
			return r
		}, value)
		if len(strings.Trim(form, "_- ")) >= minValueLength {
			forms = append(forms, strings.TrimSpace(form))
		}
	}
	return forms
}

// base64Forms are the value's encodings alone, and at each of the three offsets
// that it can have inside a longer text such as user:password.
func base64Forms(value string) []string {
	var forms []string
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		whole := encoding.EncodeToString([]byte(value))
		forms = append(forms, whole, strings.TrimRight(whole, "="))
		for offset := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, offset), value...))
			// Only these digits take all their six bits from the value.
			if part := encoded[(offset*8+5)/6 : (offset+len(value))*8/6]; len(part) >= minBase64Part {
				forms = append(forms, part)
			}
		}
	}
	return forms
}

// Redact replaces each secret, in any case, in base64, and with any mix of URL,
// HTML, JSON and Markdown escapes. Redacting twice changes nothing more.
func (r *Redactor) Redact(text string) string {
	index := r.index.Load()
	if index == nil {
		return text
	}
	var out strings.Builder
	var lastLabel string
	copied, labelEnd := 0, 0
	for at := range len(text) {
		if c := text[at]; c == '[' {
			labelEnd = max(labelEnd, at+index.labelLength(text[at:]))
		} else if !utf8.RuneStart(c) || isPlain(c) && index.byFirst[foldASCII(c)] == nil {
			continue
		}
		length, label := index.longest(text[at:])
		if length == 0 || at+length <= max(copied, labelEnd) {
			continue
		}
		// Secrets may overlap, and no part of either may be left.
		if at >= copied || label != lastLabel {
			out.WriteString(text[copied:max(at, copied)])
			out.WriteString(label)
		}
		copied, lastLabel = at+length, label
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// Holds reports whether there is a secret in the text.
func (r *Redactor) Holds(text string) bool { return r.Redact(text) != text }

// IsRedacted reports whether a label stands in the text for a secret.
func IsRedacted(text string) bool { return strings.Contains(text, labelPrefix) }

// Clip redacts a text and then keeps its first limit characters. In the other order a secret's start would show.
func (r *Redactor) Clip(text string, limit int) string { return words.Clip(r.Redact(text), limit) }

// RedactPrefix redacts the start of a longer text, such as a read that was cut off, and drops its last words, which
// may begin a secret. It does not look whether they do, since that would confirm a guess one letter at a time.
func (r *Redactor) RedactPrefix(text string) string {
	index := r.index.Load()
	if index == nil {
		return text
	}
	const block = 64 // in whole blocks, so as not to tell a secret's length
	return words.DropLast(r.Redact(text), index.maxWords, (index.maxRunes/block+1)*block*maxSpelledBytes)
}

// labelLength is the length of the label that starts text, or 0.
func (x *needleIndex) labelLength(text string) int {
	if strings.HasPrefix(text, labelPrefix) {
		for _, label := range x.labels {
			if strings.HasPrefix(text, label) {
				return len(label)
			}
		}
	}
	return 0
}

// longest finds the longest spelling of a secret that starts text.
func (x *needleIndex) longest(text string) (length int, label string) {
	for first := range readings(text) {
		for _, n := range x.byFirst[byte(first)] {
			if end := spelledLength(text, n.runes); end > length {
				length, label = end, n.label
			}
		}
	}
	return length, label
}
