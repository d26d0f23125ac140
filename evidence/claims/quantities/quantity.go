// Package quantities finds the numbers, dates and versions in text, and says
// whether one that a page states bears out one that is claimed.
package quantities

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is what a quantity is.
type Kind uint8

// The kinds of quantity.
const (
	Number Kind = iota
	Ordinal
	Date
	Version
)

// Bound is how a quantity qualifies its value.
type Bound uint8

// The bounds.
const (
	Exactly Bound = iota
	About
	Above
	AtLeast
	Below
	AtMost
)

// Role is a quantity's part in a range or a change.
type Role uint8

// The roles.
const (
	Plain Role = iota
	From
	To
	By
)

// Quantity is a value with all the words that qualify it.
type Quantity struct {
	Start, End int // in bytes, bound and unit included
	Kind       Kind
	Bound      Bound
	Role       Role
	Ranged     bool // one end of a range
	Ambiguous  bool // its digits can be read as another number

	Value float64 // in the base unit of Unit
	Unit  string  // a dimension such as "time", a currency or "%"; empty for a count
	Per   string  // the period of a rate

	digits   string // as written, for comparing as a version
	digitsAt int
	written  float64 // the number that the digits spell
	scale    float64 // Value is the written number times this
	step     float64 // the precision of a rounded figure such as "1.2k"
	day      day     // of a Date, or of a Number that may be a year
	spelled  bool
}

// Year reports whether the quantity is a date or could be a year.
func (q Quantity) Year() bool { return q.Kind == Date || q.day.year != 0 }

// Spelled reports whether the number was written in words.
func (q Quantity) Spelled() bool { return q.spelled }

// Magnitude orders quantities of one kind and unit.
func (q Quantity) Magnitude() float64 {
	if q.Kind == Date {
		first, _ := q.day.span()
		return first
	}
	return q.Value
}

// Parse returns the quantities in text, in order.
func (n Notation) Parse(text string) []Quantity {
	s := scanner{text, lowerASCII(text), n}
	var found []Quantity
	for at, floor := 0, 0; at < len(text); {
		q, ok := s.quantity(at)
		if !ok {
			at = s.skip(at)
			continue
		}
		s.qualify(&q, floor)
		if len(found) > 0 {
			s.join(&found[len(found)-1], &q)
		}
		found = append(found, q)
		at, floor = q.End, q.End
	}
	return found
}

type scanner struct {
	text, lower string
	notation    Notation
}

func (s scanner) quantity(at int) (Quantity, bool) {
	if q, ok := s.date(at); ok {
		return q, true
	}
	if q, ok := s.version(at); ok {
		return q, true
	}
	q, ok := s.amount(at)
	if ok && q.Kind == Ordinal {
		q = s.century(q)
	}
	return q, ok
}

// skip passes a whole word, so that the digits in "H100" are no number.
func (s scanner) skip(at int) int {
	end := at
	for end < len(s.text) && (inWord(s.text[end:]) || end > at && s.text[end] == '.' && isDigit(s.text[end-1]) && startsDigit(s.text[end+1:])) {
		_, size := utf8.DecodeRuneInString(s.text[end:])
		end += size
	}
	if end == at {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		end += size
	}
	return end
}

// inWord reports whether text starts with a digit, or a letter of a script that has spaces round numbers.
func inWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return r == '_' || r < 0x0E00 && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func startsDigit(text string) bool { return text != "" && isDigit(text[0]) }

// lowerASCII keeps every byte in its place.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// leading returns the length of the first of the |-separated phrases that text starts with, or 0.
func leading(text, phrases string) int {
	for phrase := range strings.SplitSeq(phrases, "|") {
		if rest, ok := strings.CutPrefix(text, phrase); ok && (!inWord(rest) || !inWord(phrase[len(phrase)-1:])) {
			return len(phrase)
		}
	}
	return 0
}

// trailing is leading for the end of text, spaces aside.
func trailing(text, phrases string) int {
	trimmed := strings.TrimRight(text, " ")
	for phrase := range strings.SplitSeq(phrases, "|") {
		if rest, ok := strings.CutSuffix(trimmed, phrase); ok && (rest == "" || !inWord(phrase) || !inWord(rest[len(rest)-1:])) {
			return len(text) - len(rest)
		}
	}
	return 0
}

// word returns the run of ASCII letters that text starts with.
func word(text string) string {
	end := 0
	for end < len(text) && 'a' <= text[end] && text[end] <= 'z' {
		end++
	}
	return text[:end]
}

// gap is the length of the space or hyphen that text starts with.
func gap(text string) int {
	r, size := utf8.DecodeRuneInString(text)
	if r == '-' || unicode.Is(unicode.Zs, r) {
		return size
	}
	return 0
}
