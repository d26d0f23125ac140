package quantities

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

func (s scanner) amount(at int) (Quantity, bool) {
	q := Quantity{Start: at, scale: 1}
	sign := 1.0
	if n := leading(s.lower[at:], "-|−"); n > 0 && (at == 0 || s.text[at-1] == ' ' || s.text[at-1] == '(') {
		sign, at = -1, at+n
	}
	if currency, n := currencyAt(s.lower[at:]); n > 0 {
		q.Unit, at = currency, at+n
		if strings.HasPrefix(s.lower[at:], " ") {
			at++
		}
	}
	n := s.digits(&q, at)
	if n == 0 && sign > 0 {
		n = q.readWords(s.lower[at:])
	}
	// Without a bound, "a year" is as often a rate or a manner of speaking.
	if n == 0 && leading(s.lower[at:], "a minute|an hour|a day|a week|a month|a year") > 0 && trailing(s.lower[:at], "over|under|more than|less than|longer than|shorter than|at least") > 0 {
		q.Value, q.spelled, n = 1, true, len(word(s.lower[at:]))
	}
	if n == 0 {
		return q, false
	}
	at += n
	if n := leading(s.lower[at:], "st|nd|rd|th|번째|위"); n > 0 {
		q.Kind, at = Ordinal, at+n
	}
	if q.Kind == Number {
		at += q.readScale(s.lower[at:], s.text[at:])
		at += q.readUnit(s.lower[at:], s.text[at:])
		at += q.readRate(s.lower[at:])
	}
	if q.Kind == Number && q.Unit == "" && trailing(s.lower[:q.Start], "age|aged|age of") > 0 {
		q.Unit, q.scale = units()["year"].dimension, units()["year"].size
	}
	if inWord(s.lower[at:]) && inWord(s.lower[at-1:]) {
		return q, false // a name such as "2FA"
	}
	q.Value *= sign * q.scale
	q.End = at
	if q.Kind == Number && q.Unit == "" && q.scale == 1 {
		if len(q.digits) == 4 && q.Value >= 1000 && q.Value <= 2100 {
			q.day.year = int(q.Value)
		}
		// "Python 3.10" is not Python 3.1.
		if name := wordBefore(s.text[:q.Start]); strings.Contains(q.digits, ".") && len(name) > 1 && 'A' <= name[0] && name[0] <= 'Z' && s.notation != Comma && q.step < 0 {
			q.Kind = Version
		}
	}
	return q, true
}

var (
	smallNumbers = [...]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"}
	tens     = [...]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
	ordinals = [...]string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
		"eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth"}
)

// readWords reads "twelve", "twenty-first", "a million" and "two hundred and five".
func (q *Quantity) readWords(text string) int {
	if leading(text, "one of|one another") > 0 {
		return 0
	}
	if n := leading(text, "a dozen"); n > 0 {
		q.Value, q.spelled = 12, true
		return n
	}
	if leading(text, "a hundred|a thousand|a million|a billion") > 0 {
		q.Value, q.spelled = 1, true
		return 1
	}
	end, room := 0, 100.0 // the next word must be worth less than room
	for at := 0; q.Kind == Number; at = end + gap(text[end:]) {
		if room == 100 && end > 0 && strings.HasPrefix(text[at:], "and ") {
			at += len("and ")
		}
		w := word(text[at:])
		small, ten, ordinal := slices.Index(smallNumbers[:], w), slices.Index(tens[:], w), slices.Index(ordinals[:], w)
		switch {
		case small >= 0 && float64(small) < room:
			q.Value, room = q.Value+float64(small), 0
		case ten >= 0 && room > 10:
			q.Value, room = q.Value+float64(ten+2)*10, 10
		case ordinal >= 0 && float64(ordinal+1) < room && (end == 0 || w != "second"):
			q.Value, q.Kind = q.Value+float64(ordinal+1), Ordinal
		case w == "hundred" && end > 0 && q.Value < 100:
			q.Value, room = q.Value*100, 100
		default:
			return end
		}
		end, q.spelled = at+len(w), true
	}
	return end
}

func (q *Quantity) readScale(lower, text string) int {
	at := gap(lower)
	w := word(lower[at:])
	switch {
	case w == "hundred":
		q.scale = 1e2
	case w == "thousand", w == "k" && at == 0:
		q.scale = 1e3
	case w == "million", w == "mn", w == "m" && (q.Unit != "" || text[0] == 'M'):
		q.scale = 1e6
	case w == "billion", w == "bn", w == "b" && (q.Unit != "" || text[0] == 'B'):
		q.scale = 1e9
	case w == "trillion":
		q.scale = 1e12
	default:
		return q.readMyriads(lower)
	}
	q.step = math.Abs(q.step) * q.scale
	return at + len(w)
}

// readMyriads reads the East Asian scales, as in "1억 2천만" and "3万".
func (q *Quantity) readMyriads(text string) int {
	total, group, pending, end := 0.0, 0.0, q.Value, 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		scale := myriad(r)
		switch {
		case scale == 0:
			at = len(text)
			continue
		case scale < 1e4:
			group += pending * scale
		default:
			total, group = total+(group+pending)*scale, 0
		}
		pending, end = 0, at+size
		at = end
		if strings.HasPrefix(text[at:], " ") && startsDigit(text[at+1:]) {
			at++
		}
		var next Quantity
		if n := (scanner{text: text, lower: text}).digits(&next, at); n > 0 && next.Value < scale {
			pending, end = next.Value, at+n
		}
		at = end
	}
	q.Value = total + group + pending
	return end
}

func myriad(r rune) float64 {
	switch r {
	case '백', '百':
		return 1e2
	case '천', '千':
		return 1e3
	case '만', '万', '萬':
		return 1e4
	case '억', '亿', '億':
		return 1e8
	case '조', '兆':
		return 1e12
	}
	return 0
}
