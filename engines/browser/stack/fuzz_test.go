package stack

import (
	"net/url"
	"strings"
	"testing"
)

// Whatever a page's source map says, a stack keeps its lines.
func FuzzMap(f *testing.F) {
	f.Add(`{"version":3,"sources":["src/cart.ts"],"names":[],"mappings":"AAAA,EAAE;AACA"}`)
	f.Add(`{"version":3,"sections":[{"offset":{"line":0,"column":0},"map":{"version":3,"sources":["a.ts"],"mappings":"ACAA"}}]}`)
	f.Add(`{"version":3,"sources":["a%0Ab.ts"],"mappings":"AAAA,EAAE;AACA"}`)
	f.Fuzz(func(t *testing.T, sourceMap string) {
		mapper := NewMapper(func(u *url.URL) []byte {
			if u.Path == "/app.js" {
				return []byte("//# sourceMappingURL=app.js.map")
			}
			return []byte(sourceMap)
		})
		got := mapper.Map("Error: no cart\n    at add (https://example.org/app.js:1:3)")
		if !strings.HasPrefix(got, "Error: no cart\n    at add (") || strings.Count(got, "\n") != 1 {
			t.Errorf("the stack became %q", got)
		}
	})
}
