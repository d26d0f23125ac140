package audit

import (
	"regexp"
	"slices"
	"strings"

	"browser-gateway/evidence/claims/quantities"
	"browser-gateway/evidence/claims/reading"
)

var (
	pronoun  = regexp.MustCompile(`^((?:\p{Lu}[^,]{0,30}, )?)((?i:it|its|they|their|he|his|she|her))( |['’]s )`)
	emptyIt  = regexp.MustCompile(`(?i)\bit(?: is| was|['’]s| seems| appears| takes| turns out) (?:\S+ ){0,2}(?:to|that|whether)\b`)
	opening  = regexp.MustCompile(`^(?:In|On|At|By|As|For|Since|After|Before|From|With|Today|However|According)\b[^,]{0,40}, `)
	helpVerb = regexp.MustCompile(`,| (?:is|are|was|were|has|have|had|does|do|did|can|cannot|will|would|may|must|should|also|now|still|only|which|who)(?:n['’]t)? `)
)

// withSubject puts the subject of the sentence before in place of a pronoun that opens a sentence, so that it can be judged alone.
func withSubject(text, before string) string {
	match := pronoun.FindStringSubmatch(text)
	if match == nil || emptyIt.MatchString(text) {
		return text
	}
	word := strings.ToLower(match[2])
	subject := subjectOf(before, strings.HasPrefix(word, "the"))
	if subject == "" {
		return text
	}
	if article, rest, _ := strings.Cut(subject, " "); slices.Contains([]string{"the", "a", "an"}, strings.ToLower(article)) {
		subject = "The " + rest
		if match[1] != "" {
			subject = "the " + rest
		}
	}
	if slices.Contains([]string{"its", "their", "his", "her"}, word) {
		subject += "'s"
	}
	return match[1] + subject + text[len(match[1])+len(match[2]):]
}

// subjectOf is the few words before a sentence's first verb, or "" if they cannot be told.
func subjectOf(text string, plural bool) string {
	const longest = 8 // words
	text = opening.ReplaceAllString(text, "")
	end := len(text)
	if at := helpVerb.FindStringIndex(text); at != nil {
		end = at[0]
	}
	terms := new(reading.Reader).Read(text, quantities.Point).Terms
	for i, t := range terms {
		// A word in "s" is a noun where it ends a plural subject, or where "is" follows it at once.
		noun := strings.HasSuffix(t.Word, "s") && (plural || t.Start < end && strings.Count(text[t.Start:end], " ") <= 1 && end < len(text) && text[end] != ',')
		if i > 0 && t.Start < end && (t.Joined && t.Verb() && !noun || plural && t.Joined && strings.HasSuffix(terms[i-1].Word, "s") && !t.Name) {
			end = t.Start
		}
	}
	subject := strings.TrimSpace(text[:end])
	if end == len(text) || strings.Count(subject, " ") >= longest || pronoun.MatchString(subject+" ") || slices.Contains([]string{"There", "This", "That", "We", "You", "I"}, subject) {
		return ""
	}
	return subject
}
