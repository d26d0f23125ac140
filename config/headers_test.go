package config

import (
	"strings"
	"testing"
)

func TestHeaders(t *testing.T) {
	for _, c := range []struct{ header, secret, hosts, want string }{
		{"authorization:Bearer {{ secret:api }}", "tulip$1\n", "a.example", "Authorization: Bearer tulip$1"},
		{"Basic", "ada:tulip", "a.example", "Authorization: Basic YWRhOnR1bGlw"},
		{"X-Stage: blue", "", "a.example", "X-Stage: blue"},
		{"X-Key: {{secret:API}}", "tulip", "", "SECRET_API_HOSTS"},
		{"X-Key: {{secret:API}}", "", "a.example", "which is not set"},
		{"X-Key: {{secret:OTHER}}", "tulip", "a.example", "only its own secret"},
		{"X-Key: {{secret:API}}", "tulip\nHost: b", "a.example", "line break"},
		{"Bearer {{secret:API}}", "tulip", "a.example", "no header"},
		{"Cookie: sid={{secret:API}}", "tulip", "a.example", "login --import"},
		{"basic", "tulip", "a.example", "user:password"},
	} {
		var got string
		cfg, err := Load(map[string]string{Prefix + "HEADER_API": c.header, Prefix + "SECRET_API": c.secret, Prefix + "SECRET_API_HOSTS": c.hosts})
		if err == nil {
			got = cfg.Headers[0].Name + ": " + cfg.Headers[0].Value
		} else if got = err.Error(); strings.Contains(got, "tulip") {
			t.Errorf("the secret is in %q", got)
		}
		if !strings.Contains(got, c.want) || err == nil && cfg.Warnings != nil {
			t.Errorf("%q gives %q, want %q", c.header, got, c.want)
		}
	}
}
