package step

import "testing"

func TestDebuggingSentences(t *testing.T) {
	for sentence, want := range map[string]Step{
		`mock */api/* with 200 {"a": "b with c"}`: {"mock", "*/api/*", `200 {"a": "b with c"}`},
		"mock /fee delay 2s":                      {"mock", "/fee", "delay 2s"},
		"mock off":                                {"mock", "*", "off"},
		"inspect":                                 {Do: "inspect"},
		"inspect for color, --tone":               {"inspect", "", "color, --tone"},
		"inspect Vote for Ada":                    {"inspect", "Vote for Ada", ""},
		"inspect Vote for Ada for z-index":        {"inspect", "Vote for Ada", "z-index"},
		"expect target css=#done":                 {"expect", "css=#done", ""},
	} {
		if got, err := Parse(sentence); err != nil || got != want {
			t.Errorf("%q gives %+v, %v", sentence, got, err)
		}
	}
	for _, bad := range []string{"mock /fee", "mock /fee with 99", "mock /fee with delay", "mock /fee with delay 600000", "mock /fee with abort now"} {
		if got, err := Parse(bad); err == nil {
			t.Errorf("%q gives %+v", bad, got)
		}
	}
}

func TestAURLPatternMatchesWholeURLs(t *testing.T) {
	const address = "http://localhost:3000/api/fee?day=1"
	for pattern, want := range map[string]bool{
		"*/api/fee": true, "/api/*": true, "api/fee": true, "localhost:3000/api/fee": true, "**/fee?day=*": true, address: true,
		"/fee": false, "/api": false, "*/api/fe": false, "/api/fee?day=2": false, "/api/f.e": false,
	} {
		if got := URLPattern(pattern).MatchString(address); got != want {
			t.Errorf("%q matches: %t", pattern, got)
		}
	}
}
