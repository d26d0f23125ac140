package site

import (
	"net/url"
	"testing"
)

// Whatever a site's search index says, it leads to no other host.
func FuzzSearchIndex(f *testing.F) {
	f.Add(`Search.setIndex({docnames:["a","b/index"],titles:["A"],terms:{rope:[0,1],knot:7},objects:{m:[[1,0,0,"","f"]]},alltitles:{A:[[0,"a"]]}})`)
	f.Add(`{"docs":[{"location":"a/#b","title":"A","text":"<p>rope"},{"location":"//other.example/"}]}`)
	f.Fuzz(func(t *testing.T, index string) {
		root := &url.URL{Scheme: "https", Host: "example.org", Path: "/docs/"}
		s := newSite(root)
		s.learnSphinx(root, index)
		s.learnMkDocs(root, index)
		for _, e := range s.entries {
			if u, err := url.Parse(e.url.String()); err != nil || u.Host != root.Host || u.Scheme != root.Scheme || u.User != nil {
				t.Errorf("it would read %s", e.url)
			}
		}
	})
}
