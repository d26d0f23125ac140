package audit

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
)

const (
	numberList   = `\d{1,3}(?:\s*[,;–—-]\s*\d{1,3})*`
	raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"
)

var (
	numbers = regexp.MustCompile(`^\s*[\[【]?` + numberList + `[\]】]?\s*$`)
	// The marks that research tools write. A raised number after a short word is a power, as in "km²".
	numberedMark = regexp.MustCompile(`(?i)\[(?:(?:cite|citation|source|ref|web)s?[: ]\s*|\^)?(` + numberList + `)\]|【(` + numberList + `)(?:[†:][^】]{0,80})?】|` +
		`(?:[\pL\d]{4}|[.,;:!?)”"%])\s?([` + raisedDigits + `]+(?:[,˒⁻][` + raisedDigits + `]+)*)|\[cite_start\]|(\x{e200}[^\x{e201}]{0,200}\x{e201})`)
	span      = regexp.MustCompile(`(\d+)(?:\s*[–—-]\s*(\d+))?`)
	itemStart = regexp.MustCompile(`^[\s>]*(\d{1,3})[.)]`)
)

// raised writes a <sup>'s numbers as the characters for them.
func raised(text string) string {
	if strings.ContainsAny(text, "[【") {
		return text
	}
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return []rune(raisedDigits)[r-'0']
		}
		return r
	}, strings.NewReplacer(" ", "", ";", ",", "-", "⁻", "–", "⁻").Replace(text))
}

func lowered(text string) string {
	return strings.Map(func(r rune) rune {
		if digit := slices.Index([]rune(raisedDigits), r); digit >= 0 {
			return '0' + rune(digit)
		} else if r == '⁻' {
			return '-'
		}
		return r
	}, text)
}

// cutMarks takes the numbered marks out of a run of text, as pieces of their own.
func cutMarks(text string, line int) (pieces []piece) {
	end := 0
	for _, at := range numberedMark.FindAllStringSubmatchIndex(text, -1) {
		start, mark := at[0], piece{line: line, mark: true}
		switch {
		case at[6] >= 0:
			start, mark.links = at[6], numbersIn(lowered(text[at[6]:at[7]]), line)
		case at[8] >= 0: // a chat's own reference, which names nothing outside that chat
			mark.links = []link{{line: line}}
		case max(at[2], at[4]) >= 0:
			mark.links = numbersIn(text[max(at[2], at[4]):max(at[3], at[5])], line)
		}
		if start > end {
			pieces = append(pieces, piece{text: text[end:start], line: line})
		}
		if end = at[1]; mark.links != nil {
			pieces = append(pieces, mark)
		}
	}
	if end < len(text) {
		pieces = append(pieces, piece{text: text[end:], line: line})
	}
	return pieces
}

// numbersIn reads "1, 3-5".
func numbersIn(text string, line int) (links []link) {
	const mostInAMark = 50
	for _, match := range span.FindAllStringSubmatch(text, mostInAMark) {
		first, _ := strconv.Atoi(match[1])
		last, _ := strconv.Atoi(match[2]) // 0 unless it is a range
		for n := first; n <= max(first, last) && len(links) < mostInAMark; n++ {
			links = append(links, link{number: n, line: line})
		}
	}
	return links
}

// takeEntries takes the lines such as "[1] Title, URL" out of a paragraph, and a first line such as "Sources:". It returns the rest.
func (r *reader) takeEntries(pieces []piece) []piece {
	if len(pieces) > 0 && pieces[0].isText() && bibliography.MatchString(strings.TrimSpace(pieces[0].text)) && (len(pieces) == 1 || pieces[1].line > pieces[0].line && opensEntry(pieces, 1)) {
		r.listing, pieces = true, pieces[1:]
	}
	first := 0
	for first < len(pieces) && !opensEntry(pieces, first) {
		first++
	}
	if !r.listing && (first > 0 || !slices.ContainsFunc(linksOf(pieces), link.resolved)) {
		return pieces
	}
	number := 0
	for i := first; i < len(pieces); i++ {
		if opensEntry(pieces, i) {
			number = pieces[i].links[0].number
		} else {
			r.addEntry(number, pieces[i].links)
		}
	}
	return pieces[:first]
}

func opensEntry(pieces []piece, i int) bool {
	p := pieces[i]
	return len(p.links) == 1 && !p.links[0].resolved() && (i == 0 || pieces[i-1].line < p.line)
}

func (r *reader) addEntry(number int, links []link) {
	links = slices.DeleteFunc(slices.Clone(links), func(l link) bool { return !l.resolved() })
	r.numbered[number], r.loose = append(r.numbered[number], links...), append(r.loose, links...)
}

// takeList reads a numbered list as the list of sources, if it is headed so, or ends an answer whose marks need one.
func (r *reader) takeList(list *ast.List) bool {
	if !list.IsOrdered() || !r.listing && (list.Parent().Kind() != ast.KindDocument || list.NextSibling() != nil || len(r.numbered) > 0 || !r.hasNumberedMarks()) {
		return false
	}
	entries, number := map[int][]link{}, 0
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		// Markdown numbers the items anew, but the marks mean the numbers as typed, unless those are all alike.
		line := r.lineAt(item.Pos())
		start := 0
		if line > 1 {
			start = r.breaks[line-2] + 1
		}
		if typed := itemStart.FindSubmatch(r.source[start:]); typed != nil {
			n, _ := strconv.Atoi(string(typed[1]))
			number = max(number, n-1)
		}
		number++
		entries[number] = slices.DeleteFunc(linksOf(r.pieces(item)), func(l link) bool { return !l.resolved() })
		if len(entries[number]) == 0 && !r.listing {
			return false
		}
	}
	for _, n := range slices.Sorted(maps.Keys(entries)) {
		r.addEntry(n, entries[n])
	}
	return true
}

func (r *reader) hasNumberedMarks() bool {
	return slices.ContainsFunc(r.sentences, func(s sentence) bool {
		return slices.ContainsFunc(s.links, func(l link) bool { return !l.resolved() })
	})
}

// resolveNumbers puts in place of each number the sources that it stands for.
func (r *reader) resolveNumbers() {
	const mostInAnEntry = 5
	for i := range r.sentences {
		s := &r.sentences[i]
		marks := s.links
		s.links = nil
		for _, mark := range marks {
			sources := r.numbered[mark.number]
			if defined, ok := r.context.Reference(strconv.Itoa(mark.number)); ok && len(sources) == 0 {
				sources = sourceAt(unescape(defined.Destination()), mark.line)
			}
			switch {
			case mark.resolved():
				s.links = append(s.links, mark)
			case len(sources) == 0:
				s.unresolved = append(s.unresolved, mark)
			default: // a fault of the source is then found once, at its entry
				s.links = append(s.links, sources[:min(len(sources), mostInAnEntry)]...)
			}
		}
	}
	r.loose = slices.DeleteFunc(r.loose, func(l link) bool { return !l.resolved() })
}

func (l link) resolved() bool { return l.url != "" }
