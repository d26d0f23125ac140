package journal

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxLineBytes  = 400 // that are looked at
	maxWordsBytes = 100
	months        = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`
	day           = `\d{1,2}(?:st|nd|rd|th)?`
)

// volatile matches what is likely to differ in another run. Where an alternative has a group, only that is.
var volatile = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`\[secret:\w+\]`, `\S*…`, `https?://\S+`, `\buntitled\S*`,
	`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\S*`,
	`\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]\.?m\b\.?)?(?: (?:utc|gmt)\S*)?(?: \([\w ]+ time\))?`,
	`\b` + day + ` ` + months + `(?:,? \d{4})?`, `\b` + months + ` ` + day + `\b(?:,? \d{4})?`,
	`\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|tomorrow|mon|tue|wed|thu|fri|sat|sun|(?:just )?now|good (?:morning|afternoon|evening))\b`,
	`\b(?:\d+|(?:less than )?an?|a few|last|next) ?(?:second|minute|hour|day|week|month|year)s?\b(?: ago)?`, `\b\d+(?:\.\d+)? ?(?:ms|s|sec|min)\b(?: ago)?`,
	`#\s?\d+`, `\[\d+\]`, `\d+\.\d{4,}`,
	`\b(?:order|id|no|nr|number|ref|reference|ticket|booking|code|invoice|issue|token|key|receipt)\b(?: is)?[.:]? *(\S*\d\S*|(?-i:[A-Z]{4,}))`,
	`[\w-]*(?:[a-z][\w-]*\d|\d[\w-]*[a-z])[\w-]*`, `\d{4,}(?:[.,]\d+)*`,
}, "|"))

// count matches a number, and has a group if that is no price.
var count = regexp.MustCompile(`[$€£¥] ?\d[\d.,]*|\d+[.,]\d\d\b|(\d+(?:[.,]\d+)*)`)

type span struct{ from, to int }

// spansOf finds where the values stand in a text as whole words.
func spansOf(text string, values []string) (spans []span) {
	for _, value := range values {
		value = strings.TrimSpace(value)
		if at := indexOfWhole(text, value); at >= 0 && utf8.RuneCountInString(value) > 1 {
			spans = append(spans, span{at, at + len(value)})
		}
	}
	return spans
}

func isWordPart(c rune) bool { return c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c)) }

func indexOfWhole(text, words string) int {
	for from := 0; words != ""; from++ {
		at := strings.Index(text[from:], words)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(words):])
		if !isWordPart(before) && !isWordPart(after) {
			return from
		}
	}
	return -1
}

func hasWhole(text, words string) bool { return indexOfWhole(text, words) >= 0 }

// volatileSpans are in order of their starts. What was typed will be typed again, and is not among them.
func volatileSpans(line string, typed []string, countsVary bool) (spans []span) {
	for _, match := range volatile.FindAllStringSubmatchIndex(line, -1) {
		if match[2] >= 0 {
			match = match[2:]
		}
		spans = append(spans, span{match[0], match[1]})
	}
	for _, match := range count.FindAllStringSubmatchIndex(line, -1) {
		if countsVary && match[2] >= 0 {
			spans = append(spans, span{match[2], match[3]})
		}
	}
	own := spansOf(line, typed)
	slices.SortFunc(spans, func(a, b span) int { return a.from - b.from })
	return slices.DeleteFunc(spans, func(s span) bool {
		return slices.ContainsFunc(own, func(t span) bool { return t.from <= s.from && s.to <= t.to })
	})
}

// stableWords is the best run of a line that has nothing volatile: one with what was typed, else the longest. It is "" if none says much.
func stableWords(line string, typed []string, countsVary bool) (best string) {
	line = startOf(line, maxLineBytes)
	spans := volatileSpans(line, typed, countsVary)
	if len(spans) == 0 && strings.ContainsFunc(line, unicode.IsDigit) && len(line) <= maxWordsBytes {
		return line // a figure may be the very result
	}
	bestScore, from := 0, 0
	for _, s := range append(spans, span{len(line), len(line)}) {
		run := line[from:max(from, s.from)]
		from = max(from, s.to)
		run = startOf(strings.TrimFunc(run, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`.,:;|·-–—()[]#"“”`, c) }), maxWordsBytes)
		score := len(run) - len(strings.Map(dropLetters, run))
		if len(spansOf(run, typed)) > 0 {
			score += maxLineBytes
		}
		if score > max(bestScore, 3) {
			best, bestScore = run, score
		}
	}
	return best
}

func dropLetters(c rune) rune {
	if unicode.IsLetter(c) {
		return -1
	}
	return c
}

// startOf cuts a text between words, where it has any.
func startOf(text string, most int) string {
	if len(text) <= most {
		return text
	}
	if at := strings.LastIndexByte(text[:most], ' '); at > 0 {
		return text[:at]
	}
	return strings.ToValidUTF8(text[:most], "")
}

var (
	volatileSegment = regexp.MustCompile(`(?i)\d|^untitled|secret:|^[\w-]{24,}$`)
	versionSegment  = regexp.MustCompile(`^v\d+(\.\d+)?$`)
)

// StablePath is a URL's path, and its fragment if that is a route, with * for each part that may differ in another run.
func StablePath(address string, typed []string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "*"
	}
	path := u.EscapedPath()
	if route, _, _ := strings.Cut(u.EscapedFragment(), "?"); strings.HasPrefix(route, "/") || strings.HasPrefix(route, "!/") {
		path += "#" + route
	}
	segments := strings.Split(strings.TrimPrefix(path, "/"), "/")
	for i, segment := range segments {
		plain, _ := url.PathUnescape(segment) // it was just escaped
		if volatileSegment.MatchString(plain) && !versionSegment.MatchString(plain) && !slices.Contains(typed, plain) {
			segments[i] = "*"
		}
	}
	return "/" + strings.Join(segments, "/")
}
