package browser

import (
	"slices"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/step"
)

// Forbid applies the rules to every later step, in place of earlier ones.
func (h *Held) Forbid(rules []step.Rule) { h.r.forbidden = rules }

func (r *run) rulesFor(do string) (rules []step.PageRule) {
	for i, rule := range r.forbidden {
		rules = append(rules, rule.For(i+1, do))
	}
	return rules
}

// checkForbidden refuses a step that is forbidden whatever its target turns out to be.
func (r *run) checkForbidden(s Step) error {
	s = s.AsNavigation()
	for i, rule := range r.forbidden {
		if s.IsScript() && !rule.Spent {
			return engines.Errorf(engines.CodeUnsafeActionBlocked, "nothing was done, since a script cannot be held to forbid").
				WithHint("use plain steps in a task that forbids something")
		}
		if rule.Forbids(s) {
			return r.ruleError(i+1, "")
		}
	}
	return nil
}

// usage is what the page script tells of the elements that a step would use, if there are rules.
type usage struct {
	Rule       int // the number of a rule that the script has found against it
	Identities []step.Identity
}

// ruleAgainst is the number of a rule against pressing the elements, or else against having them as the step's target.
func (r *run) ruleAgainst(a *aim, u usage, pressed bool) int {
	if u.Rule != 0 {
		return u.Rule
	}
	for _, rule := range a.rules {
		matches := func(e step.Identity) bool { return rule.Matches(e, r.redactor.Redact) }
		if (pressed && rule.Presses || !pressed && rule.Enters) && slices.ContainsFunc(u.Identities, matches) {
			return rule.Number
		}
	}
	return 0
}

// ruleError is the error for the rule with this number; nil for 0. Below 0, the page could not read that rule.
func (r *run) ruleError(number int, control string) error {
	if number < 0 && -number <= len(r.forbidden) {
		unreadable := engines.Invalid("nothing was done, since %.100q is not a valid selector", r.forbidden[-number-1].Text)
		return engines.In("forbid", 0, unreadable.WithHint("correct the selector, or name the control"))
	}
	if number < 1 || number > len(r.forbidden) {
		return nil
	}
	rule := r.forbidden[number-1]
	if rule.Spent {
		return engines.Errorf(engines.CodeNotRepeated, "the control was not used again, since its first use may have reached the server").
			Quoting(control).WithHint("look at the site's state before you try again")
	}
	return engines.Errorf(engines.CodeUnsafeActionBlocked, "nothing was done, since the task forbids %.100q", rule.Text).
		Quoting(control).WithHint("leave the step out; only whoever set the task may change forbid")
}
