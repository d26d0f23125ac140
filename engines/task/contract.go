package task

import (
	"cmp"
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/browser"
	"browser-gateway/engines/browser/step"
	"browser-gateway/evidence/checks"
)

// Limits of a contract.
const (
	MaxRetries     = 5
	defaultRetries = 1
	maxGoalSteps   = 100
)

// contract is a task's arguments.
type contract struct {
	browser.TabRequest
	Goal       string         `json:"goal"`
	Steps      []step.Step    `json:"steps"`
	Expect     []checks.Check `json:"expect"`
	Forbid     []string       `json:"forbid"`
	Recover    []step.Step    `json:"recover"`
	MaxRetries *int           `json:"max_retries"`

	driver string
	rules  []step.Rule
}

// complete plans the goal, and refuses a contract that could not be run or could not fail.
func (c *contract) complete() error {
	if c.Goal != "" {
		if err := c.plan(); err != nil {
			return engines.In("goal", 0, err)
		}
	}
	if len(c.Expect) == 0 {
		return engines.Invalid("a task needs at least one check, or nothing would show that it happened").
			WithHint(`add expect, as in [{"kind": "text", "value": "Saved"}], or end the goal with: then expect "Saved"`)
	}
	err := cmp.Or(normalise("steps", c.Steps, step.Step.Check), normalise("recover", c.Recover, step.Step.Check), normalise("expect", c.Expect, normalCheck))
	for i := 0; i < len(c.Forbid) && err == nil; i++ {
		var rules []step.Rule
		rules, err = step.ParseRule(c.Forbid[i])
		c.rules, err = append(c.rules, rules...), engines.In("forbid", i+1, err)
	}
	if err != nil {
		return err
	}
	if c.URL == "" && c.Session == "" && len(c.Steps) > 0 && c.Steps[0].Has(step.Navigates) {
		c.URL, c.Steps = c.Steps[0].Value, c.Steps[1:]
	}
	return c.Check()
}

func normalise[T any](name string, entries []T, normal func(T) (T, error)) (err error) {
	for i := range entries {
		if entries[i], err = normal(entries[i]); err != nil {
			return engines.In(name, i+1, err)
		}
	}
	return nil
}

func normalCheck(c checks.Check) (checks.Check, error) {
	c, err := c.Normal()
	switch {
	case !slices.Contains(checks.Kinds(), c.Kind):
		return c, engines.Invalid("there is no check %.40q%s", c.Kind, engines.DidYouMean(c.Kind, checks.Kinds())).
			WithHint("kind is one of %s", strings.Join(checks.Kinds(), ", "))
	case err != nil:
		return c, engines.Invalid("%s %v", c.Kind, err).WithHint(`write a check as {"kind": "value", "target": "Email", "value": "a@b.c"}`)
	case c.LooksAtTarget():
		return c, browser.CheckSubject(c)
	}
	return c, nil
}

func (c *contract) retries() int { return *cmp.Or(c.MaxRetries, new(defaultRetries)) }

func (c *contract) note() engines.Contract {
	note := engines.Contract{
		URL: c.URL, Driver: c.driver, Steps: sentences(c.Steps), Expect: slices.Clone(c.Expect),
		Forbid: slices.Clone(c.Forbid), Recover: sentences(c.Recover), MaxRetries: c.retries(),
	}
	// A goal spells out what it enters, which may be a password.
	if !slices.ContainsFunc(c.Steps, func(s step.Step) bool { return s.Has(step.EntersText) }) {
		note.Goal = c.Goal
	}
	return note
}

func sentences(steps []step.Step) (all []string) {
	for _, s := range steps {
		all = append(all, s.String())
	}
	return all
}
