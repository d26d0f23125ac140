package checks

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/words"
)

// Observation is a page at one moment, and what its browser has logged since the task began.
type Observation struct {
	URL, Title string
	Lines      []string // what it shows, without what fields hold
	Notices    []string // the part of that in toasts and live regions
	Complaints []string // alerts, and fields that are marked invalid

	Exchanges []Exchange
	Downloads []string
	Errors    []string // of the console, and uncaught
}

// Element is a shown element that a target names.
type Element struct {
	Label   string
	Lines   []string
	Value   *string  // nil unless it is a field
	Aliases []string // other spellings of the value, as of a select's option
	Secret  bool     // the value must not be shown
	Checked *bool    // nil unless it can be
}

// Subject is what one check looks at besides the page as a whole.
type Subject struct {
	Count    int
	Elements []Element // the first few
	Verdict  *claims.Outcome
}

const maxObserved = 200

// Judge gives a check's result. The check is Normal.
func Judge(c Check, o *Observation, s Subject) Result {
	r := Result{Check: c}
	switch c.Kind {
	case Text, NoText:
		r.judgeText(o, s)
	case URL:
		r.Passed, r.Observed = addressFits(o.URL, c.Value), o.URL
	case Title:
		_, r.Passed = find([]string{o.Title}, c.Value, affirmed)
		r.Observed = cmp.Or(o.Title, "no title")
	case Visible, Absent:
		r.Passed, r.Observed = (s.Count > 0) == (c.Kind == Visible), s.describe()
	case Count:
		holds, _ := parseBound(c.Value)
		r.Passed, r.Observed = holds(s.Count), strconv.Itoa(s.Count)
	case Value, Checked:
		r.judgeControl(s)
	case Request:
		r.judgeRequest(o.Exchanges)
	case Download:
		r.Passed = slices.ContainsFunc(o.Downloads, func(name string) bool { return holdsParts(strings.ToLower(name), strings.ToLower(c.Value)) })
		r.Observed = cmp.Or(strings.Join(o.Downloads, ", "), "no finished download")
	case NoErrors:
		r.judgeErrors(o)
	case Claim:
		r.judgeClaim(s.Verdict)
	}
	r.Observed = words.Clip(r.Observed, maxObserved)
	return r
}

func (s Subject) describe() string {
	switch s.Count {
	case 0:
		return "nothing shown matches"
	case 1:
		return s.Elements[0].Label
	}
	return fmt.Sprintf("%d match, the first being %s", s.Count, s.Elements[0].Label)
}

func (r *Result) judgeText(o *Observation, s Subject) {
	lines := o.Lines
	if r.Target != "" {
		if lines = nil; s.Count == 0 { // a mistyped target must not pass for the absence of text
			r.Observed = s.describe()
			return
		}
		for _, e := range s.Elements {
			lines = append(lines, e.Lines...)
		}
	}
	how := affirmed
	if r.Kind == NoText {
		how = anyhow
	}
	line, found := find(lines, r.Value, how)
	r.Passed, r.Observed = found == (r.Kind == Text), line
	switch nearest := words.Rank(context.Background(), r.Value, lines); {
	case found:
		_, r.Fleeting = find(o.Notices, r.Value, how)
	case r.Kind == NoText:
		r.Observed = "not shown"
	case len(nearest) > 0:
		r.Observed = "not shown; the nearest is " + strconv.Quote(lines[nearest[0]])
	default:
		r.Observed = "not shown; the text is " + strconv.Quote(strings.Join(lines[:min(len(lines), 20)], " "))
	}
}

func (r *Result) judgeErrors(o *Observation) {
	faults := slices.Clone(o.Errors)
	for _, e := range o.Exchanges {
		if e.Failed() {
			faults = append(faults, e.String())
		}
	}
	all, ignored := len(faults), r.ignoredMessages()
	faults = slices.DeleteFunc(faults, func(fault string) bool {
		return slices.ContainsFunc(ignored, func(message string) bool { return holdsParts(strings.ToLower(fault), message) })
	})
	r.Passed, r.Observed = len(faults) == 0, cmp.Or(strings.Join(faults, "; "), "no error")
	if all > len(faults) {
		r.Observed += fmt.Sprintf(" (%d ignored)", all-len(faults))
	}
}

// listEntry is one of several messages with commas between. Quotes keep a comma inside one.
var listEntry = regexp.MustCompile(`\s*(?:"([^"]*)"|'([^']*)'|“([^”]*)”|([^,\n]+))`)

// ignoredMessages are in lower case. The value "true" only affirms the check.
func (c Check) ignoredMessages() (messages []string) {
	for _, entry := range listEntry.FindAllStringSubmatch(strings.ToLower(c.Value), -1) {
		if message := strings.Trim(strings.Join(entry[1:], ""), " *"); message != "" && c.Value != "true" {
			messages = append(messages, message)
		}
	}
	return messages
}

func (r *Result) judgeControl(s Subject) {
	if s.Count != 1 {
		r.Observed = s.describe()
		return
	}
	switch e := s.Elements[0]; {
	case r.Kind == Checked && e.Checked != nil:
		r.Passed, r.Observed = *e.Checked == (r.Value != "false"), map[bool]string{true: "checked", false: "not checked"}[*e.Checked]
	case r.Kind == Checked:
		r.Observed = e.Label + " cannot be checked"
	case e.Value == nil:
		r.Observed = e.Label + " is no field"
	case e.Secret: // or guesses could read it
		r.Passed, r.Observed = r.Value == "" && *e.Value == "", "a credential field, which can only be checked for being empty"
	default:
		r.Passed = strings.TrimSpace(*e.Value) == strings.TrimSpace(r.Value) || slices.Contains(e.Aliases, r.Value)
		r.Observed = strconv.Quote(*e.Value)
	}
}

func (r *Result) judgeClaim(verdict *claims.Outcome) {
	r.Passed, r.Observed = verdict.Verdict == claims.Supported, string(verdict.Verdict)
	if snippet := verdict.PrimarySupportSnippet; snippet != nil {
		r.Observed += ": " + strconv.Quote(snippet.Snippet)
	}
}
