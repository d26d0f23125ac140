package runway

import (
	"cmp"
	_ "embed"
	"errors"
	"io/fs"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"

	"browser-gateway/config/datafile"
	"browser-gateway/engines"
)

//go:embed runway.yaml
var builtIn []byte

const siteVersion = 1

// site is all that is known of Runway's pages.
type site struct {
	Version  int                  `json:"version"`
	URL      string               `json:"url"`
	Surfaces datafile.Map[string] `json:"surfaces"` // each one's path and query; the first is the default
	Parts    datafile.Map[part]   `json:"parts"`

	LoginPaths     []string `json:"login_paths"`
	LoginControls  []string `json:"login_controls"`
	ActiveWords    []string `json:"active_words"`
	QueueFullWords []string `json:"queue_full_words"`

	home *url.URL
	file string // the user's, which need not exist
}

// part is something that a surface shows.
type part struct {
	Surface   string   `json:"surface,omitempty"` // "" for every one
	Selectors []string `json:"selectors"`         // in fallback order
	Required  bool     `json:"required,omitempty"`
	Hidden    bool     `json:"hidden,omitempty"` // it counts even when it is not shown
}

// loadSite lays the user's file over the built-in one, key by key, and its parts name by name.
func loadSite(file string) (*site, error) {
	s := &site{file: file}
	err := s.read("runway.yaml", builtIn)
	if data, unread := datafile.Read(file); unread == nil {
		err = s.read(file, data)
	} else if !errors.Is(unread, fs.ErrNotExist) {
		err = unread
	}
	if err != nil {
		return nil, engines.Errorf(engines.CodeAdapterBroken, "Runway's file cannot be used").Wrapping(err).WithHint("correct or remove that file")
	}
	return s, nil
}

func (s *site) read(file string, data []byte) error {
	parts := slices.Clone(s.Parts)
	root, err := datafile.Parse(file, data)
	if err == nil {
		err = cmp.Or(root.CheckVersion(siteVersion), root.Decode(s))
	}
	if err != nil {
		return err
	}
	if s.home, err = url.Parse(s.URL); err != nil || s.home.Scheme != "http" && s.home.Scheme != "https" || s.home.Host == "" {
		return root.At("url").Errorf("url must be the site's http or https address")
	}
	if len(s.Surfaces) == 0 || slices.ContainsFunc(s.Surfaces, func(e datafile.Entry[string]) bool { return !isPath(e.Value) }) {
		return root.At("surfaces").Errorf("surfaces needs names, each with a path that starts with /")
	}
	for _, p := range s.Parts {
		if fault := s.faultOf(p.Value); fault != "" {
			return root.At("parts", p.Key).Errorf("the part %.40q %s", p.Key, fault)
		}
		if at := slices.Index(parts.Keys(), p.Key); at >= 0 {
			parts[at] = p
		} else {
			parts = append(parts, p)
		}
	}
	s.Parts = parts
	return nil
}

func isPath(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Scheme == "" && u.Host == "" && strings.HasPrefix(u.Path, "/")
}

func (s *site) faultOf(p part) string {
	isBroken := func(selector string) bool {
		_, err := cascadia.Compile(selector)
		return err != nil && !strings.HasPrefix(selector, byWords)
	}
	switch {
	case len(p.Selectors) == 0 || slices.ContainsFunc(p.Selectors, isBroken):
		return "needs selectors, each valid CSS or text= and a control's words"
	case p.Surface != "" && !slices.Contains(s.Surfaces.Keys(), p.Surface):
		return "names a surface that there is not"
	}
	return ""
}

// partsOf is those of a surface, or all for "".
func (s *site) partsOf(surface string) datafile.Map[part] {
	return slices.DeleteFunc(slices.Clone(s.Parts), func(p datafile.Entry[part]) bool {
		return surface != "" && p.Value.Surface != "" && p.Value.Surface != surface
	})
}

// addressOf is a surface's address.
func (s *site) addressOf(surface string) (string, error) {
	names := s.Surfaces.Keys()
	at := slices.Index(names, surface)
	if at < 0 {
		return "", engines.Invalid("there is no Runway page %.40q%s", surface, engines.DidYouMean(surface, names)).WithHint("use one of %s", strings.Join(names, ", "))
	}
	return s.home.Scheme + "://" + s.home.Host + s.Surfaces[at].Value, nil
}

// teamPrefix is what the site puts before a surface's path once it knows the account.
var teamPrefix = regexp.MustCompile(`^/video-tools/teams/\w[^/]*`)

// surfaceAt names the surface that an address shows; "" for any other page.
func (s *site) surfaceAt(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != s.home.Scheme || u.Host != s.home.Host {
		return ""
	}
	path, query := strings.TrimSuffix(teamPrefix.ReplaceAllString(u.Path, ""), "/"), u.Query()
	for _, surface := range s.Surfaces {
		own, _ := url.Parse(surface.Value) // read has checked it
		if path == strings.TrimSuffix(own.Path, "/") && includes(query, own.Query()) {
			return surface.Key
		}
	}
	return ""
}

func includes(query, wanted url.Values) bool {
	for name := range wanted {
		if query.Get(name) != wanted.Get(name) {
			return false
		}
	}
	return true
}
