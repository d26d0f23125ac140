package export

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/browser/journal"
	"browser-gateway/engines/browser/step"
	"browser-gateway/evidence/checks"
)

const (
	maxPlainTexts    = 2
	maxRequestChecks = 2 // of one step; later requests are mostly housekeeping, and depend on timing
)

// remarked is a step or a check, with what its reader should know.
type remarked[T any] struct {
	value  T
	remark string
}

// draft is a task on its way to being written.
type draft struct {
	name, profile string
	start         remarked[string]
	steps         []remarked[step.Step]
	checks        []remarked[checks.Check]
	timeout       time.Duration
	remarks       []string
}

// Task gives the file's text.
func Task(j *journal.Journal, name, profile string) ([]byte, error) {
	entries := tidied(j.Entries)
	opening := slices.IndexFunc(entries, func(e journal.Entry) bool { return e.Has(step.Navigates) && !e.LeftOut })
	switch {
	case j.Overflowed:
		return nil, engines.Errorf(engines.CodeTooLarge, "the session has taken more than %d steps or %d KB of them, and the rest was not noted", journal.MaxEntries, journal.MaxBytes>>10).
			WithHint("go through the flow again in a new session")
	case opening < 0:
		return nil, engines.Errorf(engines.CodeSilentZero, "the session has opened no page with steps to export").WithHint("act in it first")
	}
	d := &draft{name: name, profile: profile, start: remarked[string]{entries[opening].Value, entries[opening].Remark}}
	d.addSteps(entries)
	d.addRequestChecks(entries, j.Background)
	d.addFinalChecks(entries, j.Typed())
	switch {
	case len(d.steps) > engines.MaxSteps:
		return nil, engines.Errorf(engines.CodeTooLarge, "the session has %d steps that did something, and a task takes %d", len(d.steps), engines.MaxSteps).
			WithHint("go through each part of the flow in a session of its own")
	case len(d.checks) == 0:
		return nil, engines.Errorf(engines.CodeSilentZero, "no step was seen to have an effect that a check could look for").
			WithHint("end with a step that shows its result, and look at the page with no view; then export again")
	}
	d.checks = d.checks[max(0, len(d.checks)-engines.MaxSteps):]
	return d.yaml()
}

func lastAction(entries []journal.Entry) int {
	last := len(entries) - 1
	for last > 0 && !entries[last].IsAction() {
		last--
	}
	return last
}

func (d *draft) addSteps(entries []journal.Entry) {
	const usualTimeout, slowdown = 30 * time.Second, 8 // a busy test machine is that much slower
	var took time.Duration
	for i, e := range entries {
		took += time.Duration(e.Millis) * time.Millisecond
		switch {
		case e.LeftOut:
			d.remarks = append(d.remarks, fmt.Sprintf("After step %d: %s.", len(d.steps), e.Remark))
		case i > 0 || !e.Has(step.Navigates):
			d.addStep(e, entries[max(i-1, 0)].URL)
		}
		// What is still shown after the last action is for the checks.
		at := slices.IndexFunc(e.Appeared, func(t journal.Text) bool { return t.Rank >= journal.Outcome && (t.Gone || i < lastAction(entries)) })
		waitedFor := i+1 < len(entries) && !entries[i+1].IsAction()
		if at >= 0 && !waitedFor && (e.Wrote() || !e.Navigated) && !e.Has(step.EntersText) && len(d.steps)+len(entries)-i <= engines.MaxSteps {
			d.steps = append(d.steps, remarked[step.Step]{value: step.Step{Do: "expect", Value: e.Appeared[at].Words}})
		}
	}
	if d.timeout = min((usualTimeout + slowdown*took).Truncate(usualTimeout/2), config.MaxTimeout); d.timeout == usualTimeout {
		d.timeout = 0
	}
}

// addStep gives a URL on the first page's site as a path, so that only one line names the host.
func (d *draft) addStep(e journal.Entry, pageURL string) {
	s := e.Step
	if _, isPause := s.Duration(); s.Do == "wait" && (!isPause || s.Target != "") {
		s.Do = "expect" // which fails, where a wait would time out
	}
	if s.Has(step.ReadsFile) && e.Remark == "" {
		e.Remark = "its file must be in BROWSER_GATEWAY_FILES_DIR"
	}
	if path, onStartHost := strings.CutPrefix(s.Value, originOf(d.start.value)+"/"); s.Has(step.Navigates) && onStartHost && originOf(pageURL) == originOf(d.start.value) {
		s.Value = "/" + strings.TrimLeft(path, "/")
	}
	d.steps = append(d.steps, remarked[step.Step]{s, e.Remark})
}

func originOf(address string) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		return u.Scheme + "://" + u.Host
	}
	return "no origin"
}

func (d *draft) addCheck(kind, value, remark string) {
	check := remarked[checks.Check]{checks.Check{Kind: kind, Value: value}, remark}
	if _, err := check.value.Normal(); err == nil && !slices.Contains(d.checks, check) {
		d.checks = append(d.checks, check)
	}
}

// addRequestChecks takes the writes, and of the reads only the last action's.
func (d *draft) addRequestChecks(entries []journal.Entry, background []string) {
	for i, e := range entries {
		for k, r := range e.Requests {
			switch {
			case k >= maxRequestChecks && r.Succeeded():
			case r.Status == 0 || slices.Contains(background, r.Endpoint) && r.Succeeded() || !r.Writes && i != lastAction(entries):
			case r.Succeeded():
				d.addCheck(checks.Request, fmt.Sprint(r.Endpoint, " ", r.Status), "")
			default:
				d.addCheck(checks.Request, fmt.Sprint(r.Endpoint, " ", r.Status), "the server refused this; keep it only if that is what you test")
			}
		}
	}
}

// addFinalChecks takes the URL, the last action's text, and what earlier actions drew without asking the server, if it is still there.
func (d *draft) addFinalChecks(entries []journal.Entry, typed []string) {
	last := lastAction(entries)
	if path := journal.StablePath(entries[last].URL, typed); path != journal.StablePath(d.start.value, typed) && strings.Trim(path, "/*") != "" {
		d.addCheck(checks.URL, path, "")
	}
	before := len(d.checks)
	for i, e := range entries {
		shown := slices.DeleteFunc(slices.Clone(e.Appeared), func(t journal.Text) bool { return t.Gone })
		switch {
		case len(shown) == 0 || !entries[last].Seen:
		case i == last:
			for k, text := range shown {
				// A new page has much text that is not the step's doing.
				isTelling := k > 0 && text.Rank != shown[k-1].Rank && text.Rank > journal.Plain
				if k == 0 || isTelling || text.Rank == journal.Plain && !e.Navigated && k < maxPlainTexts {
					d.addCheck(checks.Text, text.Words, "")
				}
			}
		case shown[0].Rank == journal.Plain && e.Requests == nil && !e.Navigated && step.Lookup(e.Do).Activates():
			d.addCheck(checks.Text, shown[0].Words, "")
		}
	}
	if len(d.checks) == before {
		d.remarks = append(d.remarks, "The last step showed no text that would be the same in another run, so add a check of what it should show.")
	}
}
