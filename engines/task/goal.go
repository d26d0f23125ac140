package task

import (
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/step"
	"browser-gateway/engines/sentence"
	"browser-gateway/evidence/checks"
)

// CheckForms are the sentences that ParseCheck knows.
const CheckForms = `"TEXT", or text TEXT [in TARGET], or no text TEXT [in TARGET]
url PART, title TEXT, visible TARGET, absent TARGET, checked TARGET, unchecked TARGET
value TARGET is TEXT, count TARGET is N (or >=N)
request [METHOD] PART [STATUS], download [NAME], no errors [except MESSAGE, MESSAGE], claim STATEMENT`

// ParseCheck reads a check written as a sentence. One that starts with no kind is text.
func ParseCheck(text string) (checks.Check, error) {
	text = strings.TrimSpace(text)
	rest, _ := cutWords(text, "to see", "to find", "that", "the")
	for _, spaced := range []string{"no text", "no errors"} {
		if after, found := cutWords(rest, spaced); found {
			rest = strings.Replace(spaced, " ", "_", 1) + " " + after
		}
	}
	kind, rest, _ := strings.Cut(rest, " ")
	if kind == "URL" { // in any other case it is the page's own word, as in "Download complete"
		kind = checks.URL
	}
	c := checks.Check{Kind: kind}
	switch kind {
	case checks.Text, checks.NoText:
		if c.Value = sentence.Unquote(rest); c.Value == strings.TrimSpace(rest) && strings.ContainsAny(rest[:min(len(rest), 1)], `"'`) {
			c.Value, c.Target, _ = sentence.Cut(rest, sentence.First, "in")
		}
	case checks.Value, checks.Count:
		rest, _ = cutWords(rest, "of")
		var whole bool
		if c.Target, c.Value, whole = sentence.Cut(rest, sentence.First, "is", "=", "to be"); !whole {
			return c, engines.Invalid("cannot read the check %.100q", text).WithHint("write it as %s TARGET is VALUE", kind)
		}
	case "unchecked":
		c = checks.Check{Kind: checks.Checked, Target: sentence.Unquote(rest), Value: "false"}
	case checks.URL, checks.Title:
		rest, _ = cutWords(rest, "contains", "to contain", "is", "to be")
		c.Value = sentence.Unquote(rest)
	case checks.NoErrors:
		var hasList bool
		if c.Value, hasList = cutWords(rest, "except for", "except", "ignoring"); !hasList && c.Value != "" && c.Value != "true" {
			return c, engines.Invalid("cannot read the check %.100q", text).WithHint(`write it as no errors, or no errors except "MESSAGE", "MESSAGE"`)
		}
	case checks.Visible, checks.Absent, checks.Checked, checks.Request, checks.Download, checks.Claim:
		c.Value = sentence.Unquote(rest)
	default:
		rest, _ = cutWords(text, "to see", "to find")
		c = checks.Check{Kind: checks.Text, Value: sentence.Unquote(rest)}
	}
	return normalCheck(c)
}

// cutWords takes the first of these phrases that fits off the start of the text, in any case.
func cutWords(text string, phrases ...string) (rest string, found bool) {
	text = strings.TrimSpace(text)
	for _, phrase := range phrases {
		if padded := text + " "; len(padded) > len(phrase) && strings.EqualFold(padded[:len(phrase)+1], phrase+" ") {
			return strings.TrimSpace(text[len(phrase):]), true
		}
	}
	return text, false
}

func asCheck(clause string) (string, bool) { return cutWords(clause, "expect", "verify", "assert") }

func asRule(clause string) (string, bool) { return cutWords(clause, "never", "do not", "don't") }

func startsClause(text string) bool {
	_, isCheck := asCheck(text)
	_, isRule := asRule(text)
	return isCheck || isRule || step.HasVerb(text)
}

// clauses splits a goal outside quotes: always at "then", ";" and a new line, and at "and", "," and "." before a clause's verb.
func clauses(goal string) (all []string) {
	for line := range strings.Lines(goal) {
		line = strings.TrimSpace(line)
		from := 0
		for _, at := range sentence.Spaces(line) {
			if at <= from {
				continue
			}
			before := line[from:at]
			after, joined := cutWords(line[at:], "and", "but")
			after, sequenced := cutWords(after, "then")
			_, expects := cutWords(after, "expect")
			if sequenced || expects || strings.HasSuffix(before, ";") || (joined || strings.ContainsAny(before[len(before)-1:], ",.")) && startsClause(after) {
				all, from = append(all, strings.TrimRight(before, ",;. ")), len(line)-len(after)
			}
		}
		last, _ := cutWords(line[from:], "and then", "then")
		all = append(all, strings.TrimRight(last, ",;. "))
	}
	return slices.DeleteFunc(all, func(clause string) bool { return clause == "" })
}

// plan turns the goal's clauses into steps, checks and rules.
func (c *contract) plan() error {
	if c.Steps != nil {
		return engines.Invalid("goal and steps cannot be used together").WithHint("give one of them")
	}
	var expect []checks.Check
	for _, clause := range clauses(c.Goal) {
		var err error
		if rest, is := asCheck(clause); is {
			var check checks.Check
			check, err = ParseCheck(rest)
			expect = append(expect, check)
		} else if rest, is := asRule(clause); is {
			c.Forbid = append(c.Forbid, rest)
		} else if expect != nil {
			return engines.Invalid("the goal has the step %.100q after a check, and checks are of the end state", clause).
				WithHint("put every expect last; between steps use: wait for TEXT")
		} else {
			var s step.Step
			s, err = step.Parse(clause)
			c.Steps = append(c.Steps, s)
		}
		if err != nil {
			return engines.Invalid("cannot plan %.100q: %s", clause, engines.AsError(err).Message).WithHint("%s", goalForms())
		}
	}
	if len(c.Steps) > maxGoalSteps {
		return engines.Invalid("the goal has %d steps, and the limit is %d", len(c.Steps), maxGoalSteps).WithHint("split it into several tasks")
	}
	c.Expect = append(expect, c.Expect...)
	return nil
}

func goalForms() string {
	oneLine := func(forms string) string {
		return strings.Join(strings.Fields(strings.ReplaceAll(forms, "\n", "; ")), " ")
	}
	return `join clauses with "then". Steps: ` + oneLine(step.Forms) + ". Rules: never NAME. Checks: expect " + oneLine(CheckForms)
}
