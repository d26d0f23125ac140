package claims

import (
	"context"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"

	"browser-gateway/evidence/claims/passages"
)

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"

// quoted is a passage in the markup's own letters and digits, with "…" wherever hidden text stands between its words.
func (c *checker) quoted(ctx context.Context, p *passages.Passage) string {
	// Hidden text comes just before the block that it was taken out of.
	if (p.Block == 0 || !c.page.Blocks[p.Block-1].Hidden) && !strings.ContainsAny(p.Text, superscripts) {
		return p.Text
	}
	if c.markup == "" {
		c.markup = markupLetters(ctx, c.page.HTML)
	}
	var quote strings.Builder
	run := ""
	for word := range strings.SplitAfterSeq(p.Text, " ") {
		if ctx.Err() != nil {
			break
		}
		if plain := withCaret(word); plain != word && !strings.Contains(c.markup, letters(word)) && strings.Contains(c.markup, letters(plain)) {
			word = plain
		}
		switch next := letters(word); {
		case word == "| " || !strings.Contains(c.markup, next): // such as an image's description
			run = ""
		case strings.Contains(c.markup, run+next):
			run += next
		default:
			quote.WriteString("… ")
			run = next
		}
		quote.WriteString(word)
	}
	return quote.String()
}

// withCaret writes "km²" as "km^2", for a page that raises an ordinary digit.
func withCaret(word string) string {
	at := strings.IndexAny(word, superscripts)
	if at < 0 {
		return word
	}
	return word[:at] + "^" + norm.NFKC.String(word[at:])
}

// markupLetters is the letters of all the text in a document, shown or not.
func markupLetters(ctx context.Context, markup string) string {
	var all strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ctx.Err() == nil; {
		switch tokens.Next() {
		case html.ErrorToken:
			return all.String()
		case html.TextToken:
			all.WriteString(letters(string(tokens.Text())))
		default:
		}
	}
	return ""
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return r
		}
		return -1
	}, text)
}
