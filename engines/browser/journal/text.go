package journal

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

const (
	maxNewLines = 400 // that are looked at
	maxTexts    = 4   // of one entry
	maxOfRank   = 2   // among them
	maxTracked  = 10  // entries whose texts are looked for again
)

// Rank is how much a text says of its step.
type Rank int

// The ranks.
const (
	ControlName Rank = iota + 1
	Plain
	Heading
	Outcome // it says that something was done
	Echo    // it has what a step typed
)

// Text is words that came with a step, without what may differ in another run.
type Text struct {
	Words string `json:"words"`
	Rank  Rank   `json:"rank"`
	Gone  bool   `json:"gone,omitempty"`
}

var (
	outcomeWords = regexp.MustCompile(`(?i)\b(saved|added|created|updated|deleted|removed|sent|submitted|booked|placed|confirmed|completed?|done|copied|uploaded|success\w*|thanks?|welcome)\b`)
	// A line with these tells of work under way, and another run may never see it.
	passingState = regexp.MustCompile(`(?i)\b(loading|saving|sending|running|starting|connecting|initiali[sz]ing|busy|pending|please wait)\b|ing(\.\.\.|…)`)
	// A control of these roles is named by the content that it shows.
	contentRoles = []string{"clickable", "row", "cell", "gridcell", "listitem"}
	controlLine  = regexp.MustCompile(`^\w+ (".*") \[e\d+\]`)
)

// withoutRef is a line as far as it stays the same when its control is drawn anew or changes state.
func withoutRef(line string) string {
	if at := strings.Index(line, `" [e`); at >= 0 {
		return line[:at]
	}
	return line
}

// Saw takes a whole snapshot. What is new in it, since the last one before the latest action, is that action's doing.
// pageURL is where the page is now, and redact is applied to whatever is kept.
func (j *Journal) Saw(lines []string, pageURL string, redact func(string) string) {
	j.latest = lines
	last := j.lastAction()
	if last == nil || j.before == nil {
		return
	}
	shown := strings.Join(lines, "\n")
	for i := range j.Entries {
		for k := range j.Entries[i].Appeared {
			text := &j.Entries[i].Appeared[k]
			text.Gone = i < len(j.Entries)-maxTracked || !strings.Contains(shown, text.Words)
		}
	}
	// A notice that has come and gone is still worth waiting for.
	notices := slices.DeleteFunc(last.Appeared, func(text Text) bool { return !text.Gone || text.Rank < Outcome })
	last.Seen, last.URL, last.Appeared = true, pageURL, append(j.newTexts(last, redact), notices[:min(len(notices), 1)]...)
}

func (j *Journal) newTexts(last *Entry, redact func(string) string) (texts []Text) {
	known := make(map[string]bool, len(j.before))
	var earlier strings.Builder // without what fields held, as a check sees it
	for _, line := range j.before {
		known[withoutRef(line)] = true
		earlier.WriteString(withoutRef(line) + "\n")
	}
	typed := j.Typed()
	// What a server stores adds up from run to run.
	countsVary := last.Wrote() || last.Navigated && slices.ContainsFunc(j.Entries, func(e Entry) bool { return e.Wrote() })

	type candidate struct {
		line string
		rank Rank
	}
	var candidates []candidate
	for _, line := range j.latest {
		if len(candidates) < maxNewLines && !known[withoutRef(line)] {
			words, rank := wordingOf(line)
			if len(spansOf(words, typed)) > 0 {
				rank = Echo
			} else if rank > ControlName && (last.Wrote() || !last.Navigated) && outcomeWords.MatchString(words) {
				rank = Outcome
			}
			candidates = append(candidates, candidate{words, rank})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.rank, a.rank) })

	for _, c := range candidates {
		if len(texts) == maxTexts {
			break
		} else if len(texts) >= maxOfRank && texts[len(texts)-maxOfRank].Rank == c.rank || passingState.MatchString(c.line) && c.rank != Echo {
			continue
		}
		words := stableWords(redact(c.line), typed, countsVary)
		if words != "" && !hasWhole(earlier.String(), words) && !slices.ContainsFunc(texts, func(t Text) bool { return strings.Contains(t.Words, words) }) {
			texts = append(texts, Text{Words: words, Rank: c.rank})
		}
	}
	return texts
}

// wordingOf is what a snapshot's line shows, as a text check sees it; "" for the snapshot's own remarks.
func wordingOf(line string) (words string, rank Rank) {
	rank = Plain
	if rest := strings.TrimLeft(line, "#"); rest != line && strings.HasPrefix(rest, " ") {
		line, rank = rest[1:], Heading
	}
	line = strings.TrimPrefix(line, "* ")
	if control := controlLine.FindStringSubmatch(line); control != nil {
		_ = json.Unmarshal([]byte(control[1]), &words) // then it has none
		if role, _, _ := strings.Cut(line, " "); rank != Heading && !slices.Contains(contentRoles, role) {
			rank = ControlName
		}
		return words, rank
	}
	if strings.HasPrefix(line, "(") || strings.HasPrefix(line, "frame ") || strings.HasPrefix(line, "iframe") {
		return "", rank
	}
	return line, rank
}
