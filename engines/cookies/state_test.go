package cookies

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"browser-gateway/engines/browser/driver"
)

func TestAStateReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := []driver.Cookie{
		{Name: "sid", Value: "a=b", Domain: ".shop.example", Path: "/", Expires: 2e9, HTTPOnly: true, Secure: true},
		{Name: "empty", Domain: "www.shop.example", Path: "/app"},
	}
	const lines = "# Netscape HTTP Cookie File\n\n#HttpOnly_.shop.example\tTRUE\t/\tTRUE\t2000000000\tsid\ta=b\nwww.shop.example\tFALSE\t/app\tFALSE\t0\tempty\t\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lines)
	for name, text := range map[string]string{
		"curl":       lines,
		"Windows":    "\ufeff" + strings.ReplaceAll(lines, "\n", "\r\n"),
		"PowerShell": wide,
		"pasted":     strings.NewReplacer("\t", "   ", "TRUE", "true", "_.shop", "_SHOP", "2000000000", "2000000000000").Replace(lines),
		"Playwright": `{"cookies": [{"name": "sid", "value": "a=b", "domain": ".shop.example", "path": "/", "expires": 2e9, "httpOnly": true, "secure": true},
			{"name": "empty", "value": "", "domain": "www.shop.example", "path": "/app", "expires": -1, "sameSite": "None"}], "origins": []}`,
		"extension": `[{"name": "sid", "value": "a=b", "domain": "shop.example", "hostOnly": false, "expirationDate": 2e9, "httpOnly": true, "secure": true, "sameSite": null},
			{"name": "empty", "domain": "www.shop.example", "hostOnly": true, "path": "/app", "session": true, "sameSite": "unspecified"}]`,
	} {
		if state, err := ParseState([]byte(text)); err != nil || !slices.Equal(state.Cookies, want) {
			t.Errorf("%s: %+v, %v", name, state, err)
		}
	}
}

func TestABadStateNamesTheCauseAndNoValue(t *testing.T) {
	for text, want := range map[string]string{
		"":                                           "no cookie",
		"# Title\nsid=tulip; other=1":                "line 2",
		"a.example TRUE / TRUE soon n tulip":         "fifth field",
		`{"cookies": [{"value": "tulip"`:             "not whole",
		`[{"name": "n", "value": "tulip"}]`:          "cookie 1 has no valid domain",
		`[{"name": "n", "secure": "tulip"}]`:         "secure",
		`{"origins": [{"origin": "file:///tulip"}]}`: "origin 1",
	} {
		if _, err := ParseState([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "tulip") {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParseState(f *testing.F) {
	f.Add(`{"cookies":[{"name":"id","value":"1","domain":".example.org","expires":-1}],"origins":[{"origin":"https://example.org","localStorage":[{"name":"a"}]}]}`)
	f.Add(`[{"name":"id","domain":"example.org","hostOnly":false,"expirationDate":1.9e12,"sameSite":"no_restriction"}]`)
	f.Add("# Netscape HTTP Cookie File\r\n#HttpOnly_.example.org\tTRUE\t/\tTRUE\t0\tid\t1\n")
	f.Fuzz(func(t *testing.T, saved string) {
		state, err := ParseState([]byte(saved))
		if err != nil {
			return
		}
		for _, c := range state.Cookies {
			if strings.Trim(c.Domain, ".") == "" || c.Path == "" || c.Expires < 0 || c.SameSite == "None" && !c.Secure {
				t.Errorf("a browser would refuse %+v", c)
			}
		}
	})
}
