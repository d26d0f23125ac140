package config

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Switch is a gate or a flag. It keeps its text so that an odd value can be reported.
type Switch string

// On reports whether the value is 1 or true. Anything else fails closed.
func (s Switch) On() bool { return s == "1" || strings.EqualFold(string(s), "true") }

func (s Switch) odd() bool {
	return !s.On() && s != "" && s != "0" && !strings.EqualFold(string(s), "false")
}

// List is words with commas or spaces between them.
type List []string

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *List) UnmarshalText(text []byte) error {
	*l = fields(string(text))
	return nil
}

func fields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// Timeout is a call's time limit; zero leaves it to the engine.
type Timeout time.Duration

// UnmarshalText accepts milliseconds or a Go duration.
func (t *Timeout) UnmarshalText(text []byte) error {
	spelled := strings.TrimSpace(string(text))
	if _, err := strconv.Atoi(spelled); err == nil {
		spelled += "ms"
	}
	limit, err := time.ParseDuration(spelled)
	if err != nil || limit < time.Millisecond || limit > MaxTimeout {
		return fmt.Errorf("%q is not a time limit; give milliseconds up to %d, or a duration such as 45s", text, MaxTimeout.Milliseconds())
	}
	*t = Timeout(limit)
	return nil
}

// Idle is how long something may lie unused.
type Idle time.Duration

// UnmarshalText accepts a Go duration.
func (i *Idle) UnmarshalText(text []byte) error {
	limit, err := time.ParseDuration(strings.TrimSpace(string(text)))
	if err != nil || limit <= 0 {
		return fmt.Errorf("%q is not a duration; give one such as 90s, 30m or 8h", text)
	}
	*i = Idle(limit)
	return nil
}

// Duration is the limit, or the default of 30 minutes.
func (i Idle) Duration() time.Duration { return cmp.Or(time.Duration(i), 30*time.Minute) }

// Chars is a budget of characters.
type Chars int

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Chars) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || n < 1 || n > MaxChars {
		return fmt.Errorf("%q is not a number of characters; give a whole number from 1 to %d", text, MaxChars)
	}
	*c = Chars(n)
	return nil
}
