package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxSentence bounds, in bytes, a sentence in text that has no punctuation.
const MaxSentence = 2000

// Sentences yields the sentences and lines of text, each a trimmed substring of it.
func Sentences(text string) iter.Seq[string] { return sentences(text, false) }

// Statements is Sentences for well-punctuated prose, in which one may start with a name such as "npm".
func Statements(text string) iter.Seq[string] { return sentences(text, true) }

func sentences(text string, lowerCase bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" {
			end := sentenceEnd(text, lowerCase)
			if sentence := strings.TrimSpace(text[:end]); sentence != "" && !yield(sentence) {
				return
			}
			text = text[end:]
		}
	}
}

func sentenceEnd(text string, lowerCase bool) int {
	space := 0
	for i, r := range text {
		switch r {
		case '\n', '。', '！', '？', '।':
			return i + utf8.RuneLen(r)
		case ' ':
			space = i
		case '.', '!', '?', '؟':
			rest := strings.TrimLeft(text[i+utf8.RuneLen(r):], `"'”’)]`)
			starts := startsSentence(rest) || lowerCase && strings.HasPrefix(text[i:], ". ") && !runsOn(text[space:i])
			if starts && (r != '.' || !abbreviation(text[space:i])) {
				return len(text) - len(rest)
			}
		}
		if i >= MaxSentence {
			if space > 0 {
				return space
			}
			return i
		}
	}
	return len(text)
}

func startsSentence(rest string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	return strings.HasPrefix(rest, " ") && !unicode.IsLower(next) && !strings.ContainsRune(",;:)", next)
}

// runsOn reports whether a word may have a full stop in the middle of a sentence, though it may end one too.
func runsOn(word string) bool {
	word = strings.ToLower(strings.TrimLeft(word, " ("))
	return len(word) < 2 || strings.HasSuffix(word, ".") ||
		slices.Contains(strings.Fields("etc inc ltd corp co plc al cf resp incl excl est min max sq ft oz lb lbs hr hrs pp ph.d dept misc"), word)
}

func abbreviation(word string) bool {
	word = strings.TrimLeft(word, ` ("'“`)
	last := word[strings.LastIndexByte(word, '.')+1:]
	if r, size := utf8.DecodeRuneInString(last); size == len(last) && (unicode.IsUpper(r) || unicode.IsLower(r) && last != word) {
		return true // an initial, "U.S" or "e.g"
	}
	switch strings.ToLower(word) {
	case "mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr", "vs", "v", "no", "vol", "fig", "approx", "ca", "gen", "sen", "rep", "gov", "lt", "col",
		"jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec", "bros":
		return word != "ms" && word != "no"
	}
	return false
}
