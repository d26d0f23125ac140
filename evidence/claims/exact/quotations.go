package exact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"browser-gateway/evidence/page"
)

var (
	// A mark after a digit is more likely inches, and a single one inside a word is an apostrophe.
	quotation = regexp.MustCompile(`(?:^|[^\d])"([^"]+)"|[“„]([^“”]+)[”“]|«([^»]+)»|「([^」]+)」|(?:^|[\s(])['‘](\S(?:[^'’]|['’]\pL)*?)['’](?:$|[^\pL\d])`)
	commas    = regexp.MustCompile(`,(\D|$)`)
)

// spelling is a text but for what typesetting changes: case, spaces, commas, the shape of dashes and quotation marks, and a last full stop.
func spelling(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Quotation_Mark, r), unicode.Is(unicode.Cf, r), r == '`':
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text))
	return strings.TrimRight(strings.Join(strings.Fields(commas.ReplaceAllString(text, " $1")), " "), ".。!; ")
}

// Text is all that a page shows, as quotations are looked for in it.
type Text struct{ get func() string }

// TextOf reads the page only when it is first needed.
func TextOf(p *page.Page) Text {
	return Text{sync.OnceValue(func() string {
		lines := []string{spelling(p.Title)}
		for i := range p.Blocks {
			if !p.Blocks[i].Hidden {
				lines = append(lines, spelling(p.Blocks[i].Text))
			}
		}
		return strings.Join(lines, "\n")
	})}
}

// Misquotes reports whether a claim has words in quotation marks that the page does not have letter for letter and together.
func (t Text) Misquotes(claim string) bool {
	return slices.ContainsFunc(quotation.FindAllStringSubmatch(claim, -1), func(match []string) bool {
		return !hasWhole(t.get(), spelling(strings.Join(match[1:], "")))
	})
}

// Has reports whether a word is on the page, in the description of a picture too, or if it is not short, inside another.
func (t Text) Has(word string) bool {
	const short = 4
	return hasWhole(t.get(), spelling(word)) || len(word) > short && strings.Contains(t.get(), spelling(word))
}

// hasWhole is strings.Contains, but for a part that starts or ends inside a word.
func hasWhole(text, part string) bool {
	inWord := func(at int) bool {
		return at > 0 && at < len(text) && isLetterOrDigit(text[at-1]) && isLetterOrDigit(text[at])
	}
	for from := 0; ; from++ {
		at := strings.Index(text[from:], part)
		if from += at; at < 0 || !inWord(from) && !inWord(from+len(part)) {
			return at >= 0
		}
	}
}

func isLetterOrDigit(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }
