package reply

import (
	"cmp"
	"fmt"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/words"
)

// Text is the result for a model to read: all that came from a page is fenced.
func (r *Result) Text() string {
	var t textForm
	t.head(r)
	t.body(r, "")
	for i, one := range r.Pages {
		label := fmt.Sprintf("page %d ", i+1)
		t.Say("%s%s", label, one.Status)
		if cut := one.Truncated; cut != nil {
			t.Say("%scut: %s", label, cut.Amount())
		}
		t.body(one, label)
	}
	return t.String()
}

type textForm struct{ engines.Text }

func (t *textForm) head(r *Result) {
	if r.Route.Engine == "" {
		t.Say("%s", r.Status)
	} else {
		t.Say("%s: %s via %s (%s)", r.Status, r.Route.Intent, r.Route.Engine, r.Route.Reason)
	}
	if r.Session != "" {
		t.Say("session=%s", r.Session)
	}
	if r.Trace != "" {
		t.Say("trace: %s", r.Trace)
	}
	if cut := r.Truncated; cut != nil && cut.Cursor != "" {
		t.Say("cut: %s; for the rest pass cursor=%s", cut.Amount(), cut.Cursor)
	} else if cut != nil {
		t.Say("cut: %s", cut.Amount())
	}
}

func (t *textForm) body(r *Result, label string) {
	t.Quote(label, strings.TrimSpace(r.URL+" "+r.Title))
	t.Quote("by ", r.Author)
	t.Quote("published ", r.Published)
	if r.Error != nil {
		t.problem(label+"error", r.Error)
	}
	for _, warning := range r.Warnings {
		t.problem(label+"warning", warning)
	}
	t.Quote(label+"unread: ", r.UnreadLine())
	if len(r.Attempts) > 1 {
		t.Say("%sattempts: %s", label, r.AttemptsLine())
	}
	for _, api := range r.APIs {
		t.Quote("api ", api)
	}
	if p := r.Policy; p != nil {
		t.Say("%spolicy: %s (reading: %s, acting: %s)", label, p.Decision, p.PageRisk, p.ActionRisk)
		for _, signal := range p.Signals {
			t.Quote("signal ", strings.TrimSpace(signal.Kind+" "+signal.Detail))
		}
	}
	t.steps(r.Steps)
	for _, report := range r.Reports {
		report.WriteText(&t.Text)
	}
	for _, file := range r.Files {
		t.Quote("file ", fmt.Sprintf("%s (%s, %d bytes)", file.Path, file.Type, file.Bytes)) // a page chose its name
	}
	for _, outcome := range r.ClaimOutcomes {
		if !t.ClaimsWritten {
			t.claim(label, outcome)
		}
	}
	t.Quote("", r.Content)
	for _, item := range r.Items {
		t.Quote("", string(item))
	}
}

func (t *textForm) steps(steps []engines.Step) {
	told := make([]string, len(steps))
	for i, step := range steps {
		told[i] = step.Do + " " + cmp.Or(step.Effect, "unknown")
		if seen := step.Vision; seen != nil {
			told[i] += fmt.Sprintf(" (seen by %s, %.2f)", seen.Method, seen.Confidence)
		}
		if !step.Echo {
			t.Quote(fmt.Sprintf("step %d: ", i+1), step.Detail)
		}
	}
	if len(told) > 0 {
		t.Say("effects: %s", strings.Join(told, ", "))
	}
}

func (t *textForm) problem(label string, problem *engines.Error) {
	line := label + " " + string(problem.Code) + ": " + problem.Message
	if problem.Quote != "" {
		line += " (see below)"
		t.Quote(string(problem.Code)+": ", problem.Quote)
	}
	if problem.Hint != "" {
		line += ". Next: " + problem.Hint
	}
	t.Say("%s", line)
}

func (t *textForm) claim(label string, outcome claims.Outcome) {
	const nearestChars = 300
	id, judge := label+outcome.ClaimID, ""
	if outcome.Judge != "" {
		judge = " [judge: " + outcome.Judge + "]"
	}
	switch {
	case label != "":
		t.Say("%s %s", id, outcome.Verdict)
	case outcome.ReuseAllowed:
		t.Say("%s %s, reusable: %s%s", id, outcome.Verdict, outcome.Statement, judge)
	default:
		t.Say("%s %s: %s (%s)%s", id, outcome.Verdict, outcome.Statement, outcome.VerdictExplanation, judge)
	}
	if snippet := outcome.PrimarySupportSnippet; snippet != nil && outcome.Citation != nil {
		t.Quote(id+" ", `"`+snippet.Snippet+`" `+outcome.Citation.Link)
	}
	if nearest := outcome.Nearest(); len(nearest) > 1 && label == "" {
		for _, snippet := range nearest[1:] {
			t.Quote(id+" also near: ", `"`+words.Clip(snippet.Snippet, nearestChars)+`"`)
		}
	}
	if outcome.Verdict == claims.NeedsBrowsing && label == "" {
		t.Quote(outcome.ClaimID+" next: ", outcome.NextActionHint) // it names the page's links
	}
}

// Amount says in words how much was given.
func (t *Truncation) Amount() string {
	if t.TotalItems > 0 {
		return fmt.Sprintf("%d of %d items", t.ReturnedItems, t.TotalItems)
	}
	if t.AtLeast {
		return fmt.Sprintf("%d of at least %d chars", t.ReturnedChars, t.TotalChars)
	}
	return fmt.Sprintf("%d of %d chars", t.ReturnedChars, t.TotalChars)
}

// AttemptsLine lists each rung with its outcome.
func (r *Result) AttemptsLine() string {
	tries := make([]string, len(r.Attempts))
	for i, attempt := range r.Attempts {
		tries[i] = attempt.Rung + " " + attempt.Outcome
	}
	return strings.Join(tries, ", ")
}

// UnreadLine lists what the page has and the reply does not.
func (r *Result) UnreadLine() string {
	parts := make([]string, len(r.Unread))
	for i, u := range r.Unread {
		parts[i] = strings.Join(strings.Fields(string(u.Kind)+" "+u.URL+" "+u.Detail), " ")
	}
	return strings.Join(parts, "; ")
}
