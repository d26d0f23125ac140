// Package checks says whether a page is as a task expects. It is pure: the task
// engine makes the observations, and asks again while the page may still be changing.
package checks

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The kinds of check.
const (
	Text     = "text"
	NoText   = "no_text"
	URL      = "url"
	Title    = "title"
	Visible  = "visible"
	Absent   = "absent"
	Value    = "value"
	Checked  = "checked"
	Count    = "count"
	Request  = "request"
	Download = "download"
	NoErrors = "no_errors"
	Claim    = "claim"
)

// Kinds lists them all.
func Kinds() []string {
	return []string{Text, NoText, URL, Title, Visible, Absent, Value, Checked, Count, Request, Download, NoErrors, Claim}
}

// Check is one thing that must hold.
type Check struct {
	Kind   string `json:"kind"`
	Target string `json:"target,omitempty"`
	Value  string `json:"value,omitempty"`
}

func (c Check) String() string {
	if c.Value == "" {
		return strings.TrimSpace(c.Kind + " " + c.Target)
	}
	return strings.TrimSpace(c.Kind+" "+c.Target) + " " + strconv.Quote(c.Value)
}

// Result is a check with what was found.
type Result struct {
	Check
	Passed   bool   `json:"passed"`
	Observed string `json:"observed"` // it may hold the page's words

	// AlreadyTrue says that it held before the first step, and so proves nothing about the steps.
	AlreadyTrue bool `json:"alreadyTrue,omitempty"`

	// Fleeting says that the text stood in a notice, which pages take away again.
	Fleeting bool `json:"-"`
}

// Normal gives the check in its one spelling, or says what is wrong with it.
func (c Check) Normal() (Check, error) {
	if strings.TrimSpace(c.Value) == "" && slices.Contains([]string{Text, NoText, URL, Title, Download, Claim, Request}, c.Kind) {
		c.Target, c.Value = "", c.Target
	} else if c.Target == "" && slices.Contains([]string{Visible, Absent, Checked}, c.Kind) {
		c.Target, c.Value = c.Value, ""
	}
	switch c.Kind {
	case Text, NoText:
		return c, need(len(tokens(c.Value)) > 0, "needs the text as its value")
	case URL, Title, Claim:
		return c, need(strings.Trim(c.Value, " *") != "" && c.Target == "", "needs a value, and takes no target")
	case Download:
		return c, need(c.Target == "", "takes no target")
	case Visible, Absent:
		return c, need(c.Target != "" && c.Value == "", "needs a target, and takes no value")
	case Value:
		return c, need(c.Target != "", "needs a field as its target")
	case Checked:
		return c, need(c.Target != "" && slices.Contains([]string{"", "true", "false"}, c.Value), "needs a target, and true or false as any value")
	case Count:
		_, ok := parseBound(c.Value)
		return c, need(c.Target != "" && ok, "needs a target, and a value such as 3 or >=1")
	case Request:
		return c, need(c.requestPattern() != requestPattern{}, "needs a value such as POST /orders 201")
	case NoErrors:
		return c, need(c.Target == "", "takes no target, and as its value any messages to ignore, with commas between")
	}
	return c, fmt.Errorf("is no kind of check; the kinds are %s", strings.Join(Kinds(), ", "))
}

func need(holds bool, otherwise string) error {
	if holds {
		return nil
	}
	return errors.New(otherwise)
}

// LooksAtTarget reports whether the check's target is an element.
func (c Check) LooksAtTarget() bool { return c.Target != "" && c.Kind != Request }

func parseBound(text string) (holds func(int) bool, ok bool) {
	digits := strings.TrimLeft(text, "<>= ")
	bound, err := strconv.Atoi(strings.TrimSpace(digits))
	holds = map[string]func(int) bool{
		"": func(n int) bool { return n == bound }, "=": func(n int) bool { return n == bound }, "==": func(n int) bool { return n == bound },
		">": func(n int) bool { return n > bound }, ">=": func(n int) bool { return n >= bound },
		"<": func(n int) bool { return n < bound }, "<=": func(n int) bool { return n <= bound },
	}[strings.TrimSpace(strings.TrimSuffix(text, digits))]
	return holds, err == nil && bound >= 0 && holds != nil
}
