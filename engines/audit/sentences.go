package audit

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"browser-gateway/evidence/words"
)

// piece is a run of text, or a link with its label.
type piece struct {
	text  string
	line  int
	links []link
	mark  bool // it cites what came before, and is no part of the statement
	code  bool
}

func (p piece) isText() bool { return p.links == nil && !p.mark }

func textOf(pieces []piece) string { return strings.TrimSpace(joined(pieces)) }

func joined(pieces []piece) string {
	var all strings.Builder
	for _, p := range pieces {
		all.WriteString(p.text)
	}
	return all.String()
}

func linksOf(pieces []piece) (links []link) {
	for _, p := range pieces {
		links = append(links, p.links...)
	}
	return links
}

var (
	number    = regexp.MustCompile(`^\d{1,3}$`)
	markLabel = regexp.MustCompile(`(?i)^(\[\^?\d+\]|【[^】]*】|cite: ?\d+|\^\d+|[⁰¹²³⁴-⁹†↗]*|\(?(source|src|ref|reference|citation|link)\.? ?\d*\)?|https?://\S+)$`)
	// leadIn is what opens a citation, at the end of the text before it.
	leadIn      = regexp.MustCompile(`(?i)([(\[]\s*((see( also)?|via|per|cf\.|sources?):?)?|\b(sources?|refs?|references?):|^see( also)?:?|[,;] see|\s[—–])\s*$`)
	separator   = regexp.MustCompile(`^[\s,;]*(and\s*)?$`)
	wantsNumber = regexp.MustCompile(`(?i)([$€£#]|\b(is|are|was|were|of|to|at|by|in|than|about|has|have|costs?|version|port)\s)$`)
	countedNoun = regexp.MustCompile(`^(%|\s\p{Ll})`)
	startsWord  = regexp.MustCompile(`^\s?[\pL\d]`)
	conjunction = regexp.MustCompile(`^\s(and|but|or|while|which|whereas|so|with)\b`)
	sentenceEnd = regexp.MustCompile(`[.!?。！？]["'”’)]*\s*$`)
	attribution = regexp.MustCompile(`(?i)^(according to|per|as (stated|noted|reported|documented) (in|by|on)) (the )?$`)
)

// isMark tells a link that only cites from one whose label is part of the sentence.
func isMark(p piece, before, after string) bool {
	label, rest := strings.TrimSpace(p.text), strings.TrimSpace(after)
	closes := rest == "" || strings.ContainsAny(rest[:1], ".,;)]")
	switch {
	case p.mark || markLabel.MatchString(label):
		return true
	case number.MatchString(label):
		return !wantsNumber.MatchString(before) && (!countedNoun.MatchString(after) || conjunction.MatchString(after))
	case !closes || sentenceEnd.MatchString(label):
		return false
	}
	namesHost := strings.Contains(label, ".") && strings.Contains(strings.Replace(p.links[0].url, "www.", "", 1), "//"+label)
	opensClause := strings.HasPrefix(rest, ",") && !separator.MatchString(rest)
	return leadIn.MatchString(before) || !opensClause && (namesHost || sentenceEnd.MatchString(before))
}

// anchor is a piece's place in the joined text.
type anchor struct {
	piece
	at int
}

// joiner joins a block's pieces, and leaves out the citation marks with their brackets.
type joiner struct {
	text    []byte
	anchors []anchor
	citing  bool // the last piece was a mark
	open    bool // and a bracket was dropped before it
}

func (j *joiner) tail() string { return string(j.text[max(0, len(j.text)-40):]) }

func (j *joiner) add(p piece, next piece) {
	switch {
	case p.isText() && j.citing && !next.isText() && separator.MatchString(p.text):
	case !p.isText() && (j.citing && (j.open || !startsWord.MatchString(next.text)) || isMark(p, j.tail(), next.text)):
		lead := leadIn.FindString(j.tail())
		j.open = j.open || strings.ContainsAny(lead, "([")
		j.text = j.text[:len(j.text)-len(lead)]
		for len(j.text) > 0 && j.text[len(j.text)-1] == ' ' {
			j.text = j.text[:len(j.text)-1]
		}
		p.mark, j.citing = true, true
		j.anchors = append(j.anchors, anchor{p, max(0, len(j.text)-1)})
	default:
		p.text = j.resume(p)
		j.anchors = append(j.anchors, anchor{p, len(j.text)})
		j.text = append(j.text, p.text...)
	}
}

// resume gives a piece's text without what is left of the citation before it.
func (j *joiner) resume(p piece) string {
	rest := p.text
	if j.open && (strings.HasPrefix(rest, ")") || strings.HasPrefix(rest, "]")) {
		rest = rest[1:]
	}
	if j.citing && sentenceEnd.MatchString(j.tail()) {
		rest = strings.TrimPrefix(rest, ".")
	}
	if j.citing && !p.isText() {
		rest = " " + rest
	}
	j.citing, j.open = false, false
	return rest
}

// sentencesOf splits a block, and gives each sentence the links in it or right after it.
// A block that is only a link's title has no sentence.
func sentencesOf(pieces []piece) (sentences []sentence) {
	var j joiner
	for i, p := range pieces {
		var next piece
		if i+1 < len(pieces) {
			next = pieces[i+1]
		}
		j.add(p, next)
	}
	whole, anchors := string(j.text), j.anchors
	hasProse := slices.ContainsFunc(anchors, func(a anchor) bool {
		return !a.mark && strings.ContainsFunc(a.text, unicode.IsLetter) && (a.isText() || sentenceEnd.MatchString(a.text))
	})
	if !hasProse || !strings.ContainsFunc(whole, unicode.IsLetter) { // "Source:" has been dropped
		return nil
	}
	end, line := 0, pieces[0].line
	for one := range words.Statements(whole) {
		start := end + strings.Index(whole[end:], one)
		end = start + len(one)
		s := sentence{text: one, line: line}
		for ; len(anchors) > 0 && anchors[0].at < end; anchors = anchors[1:] {
			a := anchors[0]
			s.links = append(s.links, a.links...)
			if line = a.line; a.at <= start {
				s.line = line
			}
			if !a.isText() && !a.mark && a.at > start && attribution.MatchString(whole[start:a.at]) {
				if rest, found := strings.CutPrefix(whole[a.at:end], a.text+", "); found {
					s.text = rest
				}
			}
		}
		s.text = strings.Join(strings.Fields(s.text), " ")
		sentences = append(sentences, s)
	}
	for _, a := range anchors {
		last := &sentences[len(sentences)-1]
		last.links = append(last.links, a.links...)
	}
	return sentences
}

var (
	absence = regexp.MustCompile(`(?i)\b(there (is|are|was|were|has been|have been) no\b|there (is|are)n['’]t any|` +
		`no (evidence|record|mention|sign|reports?|stud(y|ies)|known|public|published|documented|other|such|one|competitors?)\b|` +
		`nobody|nowhere|(has|have) never been|(does not|do not|doesn['’]t|don['’]t) exist|(is|are) (not |un)documented|` +
		`(no|none)\b.{0,60}\b(exists?|(was|were) found)|found no(thing)?\b|(could not|couldn['’]t|did not|didn['’]t) find)`)
	scope = regexp.MustCompile(`(?i)\b(as of|among|within|according to|searched|checked|reviewed|examined|tested|` +
		`(in|since|before|until|between|through) (\w+ )?\d{4}|(in|on) (version |v)\d|` +
		`(in|on|across) (the|this|that|these|those|its|their|our) (\S+ ){0,3}` +
		`(pages?|docs|documentation|manual|sites?|changelog|notes|reports?|repository|sources|results|papers?|articles?|filings?|database|tracker))`)
)

// deniesWithoutScope reports whether the sentence says that something does not exist, and not where or when that was so.
func (s sentence) deniesWithoutScope() bool {
	return s.asserts() && absence.MatchString(s.text) && !scope.MatchString(s.text)
}

// asserts is false for a question, a lead-in to a list, and a label.
func (s sentence) asserts() bool {
	const fewestWords = 4
	if strings.HasSuffix(s.text, "?") || strings.HasSuffix(s.text, ":") {
		return false
	}
	return strings.Count(s.text, " ") >= fewestWords-1 || strings.HasSuffix(s.text, "。")
}
