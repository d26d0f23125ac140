// Package unigram cuts text into the pieces of a SentencePiece model.
package unigram

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	wordStart      = "▁"
	unknownPenalty = 10
)

// Tokenizer is SentencePiece's unigram model, read from a tokenizer.json. Text that spells a
// special token, such as "[SEP]", stays text: a page must not be able to end the premise.
type Tokenizer struct {
	pieces             map[string]piece
	longest            int
	unknown            piece
	opening, separator int64
	folding            charMap
}

type piece struct {
	id    int64
	score float64
}

type normalizer struct {
	CharMap []byte       `json:"precompiled_charsmap"`
	Parts   []normalizer `json:"normalizers"`
}

// Read loads a tokenizer.json.
func Read(path string) (*Tokenizer, error) {
	var file struct {
		Normalizer normalizer
		Added      []struct{ Content string } `json:"added_tokens"`
		Model      struct {
			Type    string
			Unknown int64 `json:"unk_id"`
			Vocab   [][2]any
		}
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil || file.Model.Type != "Unigram" {
		return nil, errors.Join(errors.New("its tokenizer.json is no unigram model"), err)
	}
	t := &Tokenizer{pieces: make(map[string]piece, len(file.Model.Vocab)), unknown: piece{id: file.Model.Unknown}}
	for id, entry := range file.Model.Vocab {
		text, _ := entry[0].(string)
		score, _ := entry[1].(float64)
		t.pieces[text] = piece{int64(id), score}
		t.longest, t.unknown.score = max(t.longest, len(text)), min(t.unknown.score, score-unknownPenalty)
	}
	t.opening, t.separator = t.pieces["[CLS]"].id, t.pieces["[SEP]"].id
	if _, named := t.pieces["[CLS]"]; !named { // XLM-RoBERTa's names
		t.opening, t.separator = t.pieces["<s>"].id, t.pieces["</s>"].id
	}
	for _, special := range file.Added {
		delete(t.pieces, special.Content)
	}
	for _, part := range append(file.Normalizer.Parts, file.Normalizer) {
		if len(part.CharMap) > 4 {
			t.folding = readCharMap(part.CharMap)
		}
	}
	return t, nil
}

// Single is a model's input for one text, cut to limit tokens.
func (t *Tokenizer) Single(text string, limit int) []int64 {
	tokens := t.Encode(text)
	return slices.Concat([]int64{t.opening}, tokens[:min(len(tokens), limit-2)], []int64{t.separator})
}

// Pair is an entailment model's input, of at most limit tokens. A long premise loses its end.
func (t *Tokenizer) Pair(premise, hypothesis string, limit int) []int64 {
	const marks = 3
	first, second := t.Encode(premise), t.Encode(hypothesis)
	room := limit - marks - len(second)
	if room < limit/4 {
		return nil // half a claim would be another claim
	}
	return slices.Concat([]int64{t.opening}, first[:min(len(first), room)], []int64{t.separator}, second, []int64{t.separator})
}

// Encode gives the pieces of a text, with no marks round them.
func (t *Tokenizer) Encode(text string) (tokens []int64) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(t.folding.apply(text), wordStart, " ")) {
		tokens = append(tokens, t.split(wordStart+word)...)
	}
	return tokens
}

// split finds the likeliest pieces of a word.
func (t *Tokenizer) split(word string) (tokens []int64) {
	type path struct {
		score float64
		from  int
		last  int64
	}
	best := slices.Repeat([]path{{score: math.Inf(-1)}}, len(word)+1)
	best[0].score = 0
	for from := range word {
		_, size := utf8.DecodeRuneInString(word[from:])
		for to := from + size; to <= min(len(word), from+max(t.longest, size)); to++ {
			p, known := t.pieces[word[from:to]]
			if !known && to == from+size {
				p, known = t.unknown, true
			}
			if score := best[from].score + p.score; known && score > best[to].score {
				best[to] = path{score, from, p.id}
			}
		}
	}
	for at := len(word); at > 0; at = best[at].from {
		if id := best[at].last; id != t.unknown.id || len(tokens) == 0 || tokens[len(tokens)-1] != id {
			tokens = append(tokens, id)
		}
	}
	slices.Reverse(tokens)
	return tokens
}

// charMap is the model's own Unicode folding: a double-array trie from text to its replacement.
type charMap struct {
	units        []uint32
	replacements []byte // each ends with a zero
}

func readCharMap(data []byte) charMap {
	size := min(int(binary.LittleEndian.Uint32(data)), len(data)-4)
	m := charMap{units: make([]uint32, size/4), replacements: data[4+size:]}
	_, _ = binary.Decode(data[4:], binary.LittleEndian, m.units) // the size was checked
	return m
}

func (m charMap) apply(text string) string {
	if len(m.units) == 0 {
		return text
	}
	var folded strings.Builder
	for text != "" {
		replacement, length := m.longestAt(text)
		if length == 0 {
			_, length = utf8.DecodeRuneInString(text)
			replacement = []byte(text[:length])
		}
		folded.Write(replacement)
		text = text[length:]
	}
	return folded.String()
}

func (m charMap) longestAt(text string) (replacement []byte, length int) {
	const leafBit, hasLeafBit, wideBit = 1 << 31, 1 << 8, 1 << 9
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & wideBit >> 6) }
	node := offset(m.units[0])
	for i := 0; i < len(text) && text[i] != 0; i++ {
		node ^= uint32(text[i])
		if int(node) >= len(m.units) || m.units[node]&(leafBit|0xff) != uint32(text[i]) {
			break
		}
		unit := m.units[node]
		if node ^= offset(unit); unit&hasLeafBit != 0 {
			replacement, _, _ = bytes.Cut(m.replacements[m.units[node]&^leafBit:], []byte{0})
			length = i + 1
		}
	}
	return replacement, length
}
