package config

import (
	"errors"
	"strings"
)

// Contact is how a service can reach the user. It goes in a comment of the User-Agent.
type Contact string

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Contact) UnmarshalText(text []byte) error {
	contact := strings.TrimSpace(string(text))
	unfit := func(r rune) bool { return r < ' ' || r > '~' || r == '(' || r == ')' || r == '\\' }
	if len(contact) > 200 || strings.ContainsFunc(contact, unfit) {
		return errors.New("write an email address or a URL, in at most 200 ASCII characters and with no parentheses")
	}
	*c = Contact(contact)
	return nil
}
