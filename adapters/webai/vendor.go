package webai

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"browser-gateway/config/datafile"
	"browser-gateway/engines"
)

//go:embed vendors
var builtIn embed.FS

const vendorVersion = 1

// The capabilities that the flow implements.
const (
	followUp     = "follow_up"
	contextFiles = "context"
	codeMode     = "code"
	imageOutput  = "image"
	deepResearch = "deep_research"
)

// vendor is one site. The page's script gets it too, by these names.
type vendor struct {
	Version   int       `json:"version"`
	URL       string    `json:"url"`
	Hosts     []string  `json:"hosts"` // besides that of URL
	Selectors selectors `json:"selectors"`

	LoginURLs      []string `json:"login_urls"`
	Placeholders   []string `json:"placeholders"`
	LimitWords     []string `json:"limit_words"`
	QuietMillis    int      `json:"quiet_ms"`
	PatienceMillis int      `json:"patience_ms"`

	TokenBudget  int                   `json:"token_budget"`
	Capabilities []string              `json:"capabilities"` // with whichever model the site has chosen
	Models       datafile.Map[model]   `json:"models"`
	Features     datafile.Map[feature] `json:"features"`

	ModelSubmenu string   `json:"model_submenu"` // the entry of the model menu behind which the models may be
	ModelSlider  []string `json:"model_slider"`  // their labels, from the left, where that menu has a slider

	name, file string
}

// selectors are each in fallback order.
type selectors struct {
	Composer    []string `json:"composer"`
	Send        []string `json:"send"`
	Stop        []string `json:"stop"`
	Busy        []string `json:"busy"`
	Prompt      []string `json:"prompt"` // the user's turns
	Answer      []string `json:"answer"`
	Turn        []string `json:"turn"`  // turns of either side, for when those two fail
	Text        []string `json:"text"`  // inside an answer
	Aside       []string `json:"aside"` // parts of an answer that are not it, such as its reasoning
	Finished    []string `json:"finished"`
	FileMenu    []string `json:"file_menu"`
	FileInput   []string `json:"file_input"`
	ModelMenu   []string `json:"model_menu"`
	FeatureMenu []string `json:"feature_menu"`
	Login       []string `json:"login"`
	History     []string `json:"history"` // links to earlier conversations
}

type model struct {
	Label        string   `json:"label"`
	Formerly     string   `json:"formerly"` // its label on accounts that have the older menu
	Tool         bool     `json:"tool"`     // it is in the menu of features
	Capabilities []string `json:"capabilities"`
}

// feature is turned on by a menu's entry, by words added to the prompt, or by both.
type feature struct {
	Label       string `json:"label"`
	Instruction string `json:"instruction"`
}

func lookUp[T any](entries datafile.Map[T], key string) (value T, found bool) {
	if at := slices.Index(entries.Keys(), key); at >= 0 {
		return entries[at].Value, true
	}
	return value, false
}

// registry is the vendors: those built in, under the user's files in a folder.
type registry string

func (r registry) names() (names []string) {
	own, _ := filepath.Glob(filepath.Join(string(r), "*.yaml")) // a bad pattern finds nothing
	given, _ := fs.Glob(builtIn, "vendors/*.yaml")
	for _, file := range append(given, own...) {
		names = append(names, strings.TrimSuffix(filepath.Base(file), ".yaml"))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// load reads a vendor afresh. Each key of the user's file replaces the built-in one, so a file need hold only what has changed.
func (r registry) load(name string) (*vendor, error) {
	if names := r.names(); !slices.Contains(names, name) {
		return nil, engines.Invalid("there is no provider %.40q%s", name, engines.DidYouMean(name, names)).WithHint("use one of %s", strings.Join(names, ", "))
	}
	v := &vendor{QuietMillis: 1000, PatienceMillis: 8000, name: name, file: filepath.Join(string(r), name+".yaml")}
	var err error
	if data, missing := builtIn.ReadFile(path.Join("vendors", name+".yaml")); missing == nil {
		err = v.read(name+".yaml", data)
	}
	if data, unread := datafile.Read(v.file); unread == nil {
		err = v.read(v.file, data)
	} else if !errors.Is(unread, fs.ErrNotExist) {
		err = unread
	}
	if err != nil {
		return nil, engines.Errorf(engines.CodeAdapterBroken, "a vendor's file cannot be used").Wrapping(err).WithHint("correct or remove that file")
	}
	return v, nil
}

func (v *vendor) read(file string, data []byte) error {
	root, err := datafile.Parse(file, data)
	if err == nil {
		err = cmp.Or(root.CheckVersion(vendorVersion), root.Decode(v))
	}
	if err != nil {
		return err
	}
	if u, err := url.Parse(v.URL); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return root.At("url").Errorf("url must be the site's http or https address")
	}
	if s := v.Selectors; len(s.Composer) == 0 || len(s.Send) == 0 || len(s.Answer) == 0 {
		return root.At("selectors").Errorf("selectors needs composer, send and answer")
	}
	for key, millis := range map[string]int{"quiet_ms": v.QuietMillis, "patience_ms": v.PatienceMillis} {
		if millis < 100 || millis > 60_000 {
			return root.At(key).Errorf("%s must be from 100 to 60000", key)
		}
	}
	declared := v.Capabilities
	for _, m := range v.Models {
		declared = slices.Concat(declared, m.Value.Capabilities)
	}
	for _, capability := range declared {
		if lacks := v.lacksFor(capability); lacks != "" {
			return root.At("capabilities").Errorf("the capability %.40q needs %s", capability, lacks)
		}
	}
	return nil
}

// quiet is how long a finished answer's text must have stood still.
func (v *vendor) quiet() time.Duration { return time.Duration(v.QuietMillis) * time.Millisecond }

// patience is how long a part of the page may take to appear. The shorter waits are shares of it.
func (v *vendor) patience() time.Duration { return time.Duration(v.PatienceMillis) * time.Millisecond }

// lacksFor keeps a file from declaring what could not be done.
func (v *vendor) lacksFor(capability string) string {
	f, described := lookUp(v.Features, capability)
	switch {
	case capability == followUp:
	case capability == contextFiles && v.TokenBudget <= 0:
		return "a token_budget"
	case capability == contextFiles:
	case !slices.Contains([]string{codeMode, imageOutput, deepResearch}, capability):
		return "another name: follow_up, context, code, image or deep_research"
	case !described || f == feature{}:
		return "a label or an instruction under features"
	}
	return ""
}

// permit refuses whatever the vendor and model do not declare.
func (v *vendor) permit(alias string, wanted ...string) error {
	who, declared := v.name, v.Capabilities
	if alias != "" {
		m, known := lookUp(v.Models, alias)
		if !known {
			return engines.Errorf(engines.CodeCapabilityUnsupported, "%s declares no model %.40q", v.name, alias).WithHint("use one of %s, or leave model out", strings.Join(v.Models.Keys(), ", "))
		}
		who, declared = v.name+" "+alias, m.Capabilities
	}
	for _, capability := range wanted {
		if !slices.Contains(declared, capability) {
			return engines.Errorf(engines.CodeCapabilityUnsupported, "%s does not declare %.40q, so nothing was sent", who, capability).
				WithHint("it has %s; command=capabilities lists every provider's", cmp.Or(strings.Join(declared, ", "), "none"))
		}
	}
	return nil
}

// owns reports whether an address is on the vendor's site. A prompt is typed nowhere else.
func (v *vendor) owns(address string) bool {
	u, err := url.Parse(address)
	home, _ := url.Parse(v.URL) // read has checked it
	return err == nil && (u.Host == home.Host || slices.Contains(v.Hosts, u.Host))
}

// drift is the error for a part of the page that none of its selectors finds.
func (v *vendor) drift(part string, tried []string) *engines.Error {
	return engines.Errorf(engines.CodeAdapterDrift, "the page of %s has changed: no %s was found by %s", v.name, part, strings.Join(tried, " or ")).
		WithHint("`browser-gateway webai doctor --provider %s` shows what matches; put new selectors in %s", v.name, v.file)
}
