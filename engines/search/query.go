package search

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"

	"browser-gateway/engines"
)

// Query is what a provider is asked.
type Query struct {
	Words string
	Filters
}

// Filters narrow a search, where its provider has them.
type Filters struct {
	Since    string `json:"since"` // a day, as is Until
	Until    string `json:"until"`
	Language string `json:"language"` // its ISO 639 code
}

var age = regexp.MustCompile(`^(\d{1,4}) ?([dwmy])$`)

// normalise spells the filters as providers take them.
func (f *Filters) normalise(now time.Time) (err error) {
	if f.Since, err = dayOf("since", f.Since, now, false); err != nil {
		return err
	}
	if f.Until, err = dayOf("until", f.Until, now, true); err != nil {
		return err
	} else if f.Until != "" && f.Since > f.Until {
		return engines.Invalid("since is later than until").WithHint("swap them")
	}
	if f.Language == "" {
		return nil
	}
	tag, err := language.Parse(strings.TrimSpace(f.Language))
	if err != nil {
		return engines.Invalid("%.40q is not a language's code", f.Language).WithHint("write for example en, de or ko")
	}
	base, _ := tag.Base()
	f.Language = base.String()
	return nil
}

// dayOf reads a day, an age such as 7d, or a month or year, of which it gives the first day or the last.
func dayOf(name, text string, now time.Time, last bool) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "" {
		return "", nil
	}
	if match := age.FindStringSubmatch(text); match != nil {
		n, _ := strconv.Atoi(match[1])
		back := map[string][3]int{"d": {0, 0, n}, "w": {0, 0, 7 * n}, "m": {0, n, 0}, "y": {n, 0, 0}}[match[2]]
		return now.AddDate(-back[0], -back[1], -back[2]).Format(time.DateOnly), nil
	}
	text, _, _ = strings.Cut(strings.NewReplacer("/", "-", ".", "-").Replace(text), "t")
	for layout, months := range map[string]int{"2006-1-2": 0, "2006-1": 1, "2006": 12} {
		if day, err := time.Parse(layout, text); err == nil && last && months > 0 {
			return day.AddDate(0, months, -1).Format(time.DateOnly), nil
		} else if err == nil {
			return day.Format(time.DateOnly), nil
		}
	}
	return "", engines.Invalid("%s is not a date with its year first", name).WithHint("write 2026-03-01, 2026-03, 2026, or an age such as 7d, 2w, 6m or 1y")
}
