package ranker

import (
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const longestWord = 100 // bytes; a longer one is unknown

// vocabulary is that of uncased BERT, whose tokenizer is WordPiece. Brackets are pieces
// of their own, so text that spells a special token stays text.
type vocabulary map[string]int64

// sequence is a model's input. The tokens from second on are the second text of a pair.
type sequence struct {
	tokens []int64
	second int
}

func readVocabulary(path string) (vocabulary, error) {
	data, err := os.ReadFile(path)
	v := vocabulary{}
	for id, piece := range strings.Split(string(data), "\n") {
		v[piece] = int64(id)
	}
	return v, err
}

func (v vocabulary) single(text string, limit int) []int64 {
	return slices.Concat([]int64{v["[CLS]"]}, v.encode(text, limit-2), []int64{v["[SEP]"]})
}

func (v vocabulary) pair(query, text string) sequence {
	first := v.single(query, queryTokens)
	return sequence{slices.Concat(first, v.encode(text, pairTokens-len(first)-1), []int64{v["[SEP]"]}), len(first)}
}

func (v vocabulary) encode(text string, limit int) (tokens []int64) {
	var spaced strings.Builder
	for _, r := range norm.NFD.String(strings.ToLower(text)) {
		switch {
		case unicode.IsSpace(r):
			spaced.WriteByte(' ')
		case unicode.In(r, unicode.Mn, unicode.Cc, unicode.Cf):
		case unicode.In(r, unicode.P, unicode.Han) || r < unicode.MaxASCII && unicode.IsSymbol(r):
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteRune(r)
		}
	}
	for word := range strings.FieldsSeq(spaced.String()) {
		if tokens = append(tokens, v.split(word)...); len(tokens) >= limit {
			return tokens[:limit]
		}
	}
	return tokens
}

// split takes the longest piece that fits, again and again.
func (v vocabulary) split(word string) (tokens []int64) {
	for prefix := ""; word != ""; prefix = "##" {
		end := len(word)
		for ; end > 0 && len(word) <= longestWord; end-- {
			if id, known := v[prefix+word[:end]]; known {
				tokens = append(tokens, id)
				break
			}
		}
		if end == 0 || len(word) > longestWord {
			return []int64{v["[UNK]"]}
		}
		word = word[end:]
	}
	return tokens
}
