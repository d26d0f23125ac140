package links

import "testing"

func FuzzDestination(f *testing.F) {
	f.Add("//duckduckgo.com/l/?uddg=https%3A%2F%2Fexample.org%2F%3Futm_source%3Dx")
	f.Add("https://www.bing.com/ck/a?u=a1aHR0cHM6Ly9leGFtcGxlLm9yZy8")
	f.Add("https://www.google.com/url?q=javascript:alert(1)")
	f.Fuzz(func(t *testing.T, link string) {
		if u := Destination(link); u != nil && (u.Scheme != "http" && u.Scheme != "https" || u.Host == "") {
			t.Errorf("%s is no web page", u)
		}
	})
}
