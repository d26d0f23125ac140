package quantities

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Notation is how a page writes its numbers.
type Notation uint8

// The notations.
const (
	Point   Notation = iota // 1,200.50
	Comma                   // 1.200,50
	Unclear                 // so that "1.200" and "1,200" may each be either
)

// Signs tallies what a page's numbers show of its notation.
type Signs struct {
	decimal map[byte]int // numbers whose decimal mark is certain
	either  map[byte]int // those such as "1.200"
}

// Add takes a word of the page.
func (s *Signs) Add(word string) {
	last := strings.LastIndexAny(word, ".,")
	if last < 0 || strings.Trim(word, "0123456789.,") != "" {
		return
	}
	if s.decimal == nil {
		s.decimal, s.either = map[byte]int{}, map[byte]int{}
	}
	switch mark := word[last]; {
	case eitherWay(word):
		s.either[mark]++
	case strings.IndexByte(word, mark) == last:
		s.decimal[mark]++
	case len(word)-last == len(",000"): // the mark is repeated, so it parts thousands
		s.decimal['.'+','-mark]++
	}
}

// Notation decides, with the language that the page declares, if any.
func (s *Signs) Notation(language string) Notation {
	commas, points := s.decimal[','], s.decimal['.']
	language, _, _ = strings.Cut(strings.ToLower(language), "-")
	usesComma := slices.Contains(strings.Fields("bg ca cs da de el es et fi fr hr hu id it lt lv nb nl no pl pt ro ru sk sl sr sv tr uk vi"), language)
	switch {
	case usesComma && (commas > 0 || points == 0), commas > points && (s.either[','] == 0 || language == ""):
		return Comma
	case usesComma, commas > points, language == "" && points == 0 && s.either['.'] > 0:
		return Unclear
	}
	return Point
}

// eitherWay reports whether a number's one mark may part thousands or decimals.
func eitherWay(digits string) bool {
	at := strings.IndexAny(digits, ".,")
	return at > 0 && at <= 3 && digitRun(digits) == at && digits[0] != '0' && len(digits) == at+4 && digitRun(digits[at+1:]) == 3
}

var numberForm = regexp.MustCompile(`^(?:[1-9]\d{0,2}(?:['’\p{Zs}]\d{3})+\b(?:[.,]\d+)?|\d+(?:\.\d+|,\d{1,3}\b)*)(e[+−-]\d\d?\b)?`)

// digits reads the number at a place: 1,200.50, 1.200,50, 1 200, 1'200 or 1.2E+03. It returns its length.
func (s scanner) digits(q *Quantity, at int) int {
	const maxDigits = 40
	if !startsDigit(s.lower[at:]) {
		return 0
	}
	found := numberForm.FindStringSubmatch(s.lower[at:min(at+maxDigits, len(s.lower))])
	q.digits, q.digitsAt = found[0], at
	written := strings.TrimSuffix(found[0], found[1])
	whole, fraction := written, ""
	if last := strings.LastIndexAny(written, ".,"); last >= 0 {
		thousands := strings.IndexByte(written, written[last]) < last || eitherWay(written) && (written[last] == '.') == (s.notation == Comma)
		if !thousands {
			whole, fraction = written[:last], written[last+1:]
		}
	}
	// "Model 15 128 GB" may be two numbers.
	afterName := s.notation != Comma && strings.Contains(written, " ") && strings.ContainsFunc(wordBefore(s.text[:at]), unicode.IsUpper)
	q.Ambiguous = s.notation == Unclear && eitherWay(written) || afterName
	whole = strings.Join(strings.FieldsFunc(whole, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	exponent, _ := strconv.Atoi(strings.Replace(strings.TrimPrefix(found[1], "e"), "−", "-", 1))
	q.written, _ = strconv.ParseFloat(whole+"."+fraction+"e"+strconv.Itoa(exponent), 64) // only digits are left
	q.Value, q.step = q.written, math.Pow10(exponent-len(fraction))
	if found[1] == "" {
		q.step = -q.step // negative until a scale shows that it is rounded
	}
	return len(found[0])
}

// wordBefore is the word that a text ends with, ahead of one space.
func wordBefore(text string) string {
	text, spaced := strings.CutSuffix(text, " ")
	if !spaced {
		return ""
	}
	return text[len(strings.TrimRightFunc(text, unicode.IsLetter)):]
}

// Respell writes a text's numbers as English prose does, which is how a model reads them best.
func (n Notation) Respell(text string) string {
	var out strings.Builder
	end := 0
	for _, q := range n.Parse(text) {
		odd := strings.Trim(q.digits, "0123456789.,") != "" || n == Comma && strings.ContainsAny(q.digits, ".,")
		if odd && q.Kind == Number && !q.Ambiguous {
			out.WriteString(text[end:q.digitsAt] + strconv.FormatFloat(q.written, 'f', -1, 64))
			end = q.digitsAt + len(q.digits)
		}
	}
	return out.String() + text[end:]
}

func digitRun(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}
