package exact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"browser-gateway/evidence/page"
	"browser-gateway/evidence/words"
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

// Misquoted reports whether the claim has words in quotation marks that the page does not have letter for letter and together.
func Misquoted(claim string, p *page.Page) bool {
	return slices.ContainsFunc(quotation.FindAllStringSubmatch(claim, -1), func(match []string) bool {
		quoted := spelling(strings.Join(match[1:], ""))
		essence := words.Essence(quoted)
		return !hasWhole(spelling(p.Title), quoted) && !slices.ContainsFunc(p.Blocks, func(b page.Block) bool {
			return !b.Hidden && strings.Contains(words.Essence(norm.NFKC.String(b.Text)), essence) && hasWhole(spelling(b.Text), quoted)
		})
	})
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
