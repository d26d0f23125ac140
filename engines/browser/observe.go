package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/agent"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates"
)

const maxEchoed = 200 // of a report, in its step's detail

// report puts what a step found at the start of the content, where the budget and the cursor apply.
func (r *run) report(text string) outcome {
	r.reports = append(r.reports, text)
	o := outcome{effect: none, echo: true}
	if len(text) <= maxEchoed {
		o.detail = text
	}
	return o
}

func ignoring(err error, code engines.Code) error {
	if engines.HasCode(err, code) {
		return nil
	}
	return err
}

func (r *run) eval(ctx context.Context, s Step) (outcome, error) {
	t := r.tab
	at, err := t.placeOf(ctx, "")
	if err == nil {
		err = r.require(at.origin, gates.CustomScript)
	}
	if err != nil {
		return outcome{}, err
	}
	before := t.moment()
	t.scripted = before.documents
	var result string
	err = t.guarded(ctx, func(ctx context.Context) error {
		raw, err := t.driver.Eval(ctx, agent.Evaluate(s.Value, at.origin))
		if err != nil {
			return err
		}
		return json.Unmarshal(raw, &result)
	})
	if thrown, ok := errors.AsType[driver.ScriptError](err); ok {
		firstLine, _, _ := strings.Cut(string(thrown), "\n    at ")
		return outcome{}, engines.Errorf(engines.CodeScriptError, "the expression threw").Quoting(firstLine).WithHint("correct it and call again")
	} else if err != nil && !errors.Is(err, errInterrupted) {
		return outcome{}, err
	}
	reported := outcome{effect: none}
	if err == nil {
		reported = r.report(cmp.Or(result, `""`))
	}
	if o, err := r.observeEffect(ctx, before); o.effect != "" || err != nil {
		return o, err
	}
	return reported, nil
}

// passesFilter redacts again, since a secret may have become known after the line was logged.
func (r *run) passesFilter(line, filter string) bool {
	return strings.Contains(strings.ToLower(r.redactor.Redact(line)), strings.ToLower(filter))
}

// reportFaults tells, unasked, of what has gone wrong in the page since it was last told.
func (t *tab) reportFaults(sink engines.Sink) {
	const maxQuoted = 3
	t.window.mu.Lock()
	defer t.window.mu.Unlock()
	faults := map[engines.Code][]string{}
	for i, line := range t.console {
		code := map[string]engines.Code{"error": engines.CodeConsoleError, "exception": engines.CodePageException}[line.level]
		if text, _, _ := strings.Cut(line.text, "\n"); code != "" && !line.told {
			faults[code] = append(faults[code], t.window.redactor.Clip(text, 300))
		}
		t.console[i].told = true
	}
	for _, q := range t.requests {
		if q.exchange().Failed() && !q.told && !q.top {
			faults[engines.CodeRequestFailed], q.told = append(faults[engines.CodeRequestFailed], t.window.redactor.Clip(q.String(), 300)), true
		}
	}
	for _, kind := range []struct {
		code engines.Code
		noun string
	}{
		{engines.CodePageException, "uncaught exceptions"},
		{engines.CodeConsoleError, "console errors"},
		{engines.CodeRequestFailed, "failed requests"},
	} {
		if lines := faults[kind.code]; lines != nil {
			count := len(lines)
			lines = slices.Compact(lines)
			sink.Note(engines.Errorf(kind.code, "%s: %d", kind.noun, count).Quoting(strings.Join(lines[:min(len(lines), maxQuoted)], "; ")).Warning())
		}
	}
}
