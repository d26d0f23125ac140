package bbsites

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"browser-gateway/adapters"
	"browser-gateway/config/datafile"
	"browser-gateway/engines"
	"browser-gateway/engines/external"
)

var (
	namePattern     = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)+$`)
	metaPattern     = regexp.MustCompile(`/\*\s*@meta\b`)
	tagPattern      = regexp.MustCompile(`(?m)^[ \t]*//[ \t]*@(\w+)[ \t]+(.*\S)`)
	commentsPattern = regexp.MustCompile(`^(?:[\s\p{Z}]|//.*|/\*(?s:.*?)\*/)*`)
	functionPattern = regexp.MustCompile(`^(async\b|function\b|\()`)
	wordPattern     = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
)

// file is an adapter as it stands on disk.
type file struct {
	info   adapters.Info
	home   *url.URL
	source string // the whole text, so that lines keep their numbers
	start  int    // the line where its function begins
}

// header is what a file says of itself. Keys that are not here are passed over, as bb-browser does.
type header struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Domain      string          `json:"domain"`
	Args        json.RawMessage `json:"args"`
	ReadOnly    bool            `json:"readOnly"`
	Example     string          `json:"example"`
}

// load may give a file with its error, if the header could be read.
func load(path string) (*file, error) {
	data, err := datafile.Read(path)
	if err != nil {
		return nil, err
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces what it cannot decode
	f := &file{info: adapters.Info{File: path}, source: strings.TrimRight(string(data), "; \t\r\n")}
	h, err := f.header()
	if err != nil {
		return nil, err
	}
	f.info.Name, f.info.Description, f.info.Writes = h.Name, h.Description, !h.ReadOnly
	f.info.Args = argumentsOf(gjson.ParseBytes(h.Args))
	f.info.Example = exampleOf(h.Example, f.info.Args)
	if f.home = homeOf(h.Domain); f.home == nil {
		at := max(0, strings.Index(f.source, `"domain"`), strings.Index(f.source, "@domain"))
		return f, f.fault(f.lineAt(at), "domain must be the host to run on, such as example.com, and is %.60q", h.Domain)
	}
	at := len(commentsPattern.FindString(f.source))
	if f.start = f.lineAt(at); !functionPattern.MatchString(f.source[at:]) {
		return f, f.fault(f.start, "expected async function(args), with only comments before it, and found %.20q", f.source[at:])
	}
	return f, nil
}

func (f *file) lineAt(offset int) int { return 1 + strings.Count(f.source[:offset], "\n") }

func (f *file) fault(line int, format string, values ...any) error {
	return &datafile.Error{File: f.info.File, Line: line, Message: fmt.Sprintf(format, values...)}
}

func (f *file) header() (h header, err error) {
	mark := metaPattern.FindStringIndex(f.source)
	if mark == nil {
		return f.legacyHeader()
	}
	start := mark[1]
	text, _, closed := strings.Cut(f.source[start:], "*/")
	if !closed {
		return h, f.fault(f.lineAt(start), "the header is not closed by */")
	}
	err = json.Unmarshal([]byte(text), &h)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return h, f.fault(f.lineAt(start+max(0, int(bad.Offset)-1)), "the header is not JSON: %v", bad)
	} else if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && bad.Field != "" {
		return h, f.fault(f.lineAt(start+int(bad.Offset)), "the header's %s must be a %s, not a %s", bad.Field, bad.Type, bad.Value)
	} else if err != nil {
		return h, f.fault(f.lineAt(start), "the header is not a JSON object")
	}
	return h, nil
}

// legacyHeader reads lines such as "// @domain example.com". They cannot declare a file read-only.
func (f *file) legacyHeader() (header, error) {
	tags := map[string]string{}
	for _, match := range tagPattern.FindAllStringSubmatch(commentsPattern.FindString(f.source), -1) {
		tags[match[1]] = strings.TrimSpace(tags[match[1]] + " " + match[2])
	}
	if len(tags) == 0 {
		return header{}, f.fault(1, "there is no header: start the file with /* @meta and a JSON object")
	}
	args, err := json.Marshal(tags["args"])
	return header{Name: tags["name"], Description: tags["description"], Domain: tags["domain"], Args: args, Example: tags["example"]}, err
}

// argumentsOf keeps the order of the keys, which is that of positional values.
func argumentsOf(declared gjson.Result) (all []adapters.Argument) {
	if !declared.IsObject() {
		for name := range strings.FieldsSeq(strings.ReplaceAll(declared.Str, ",", " ")) {
			all = append(all, adapters.Argument{Name: name})
		}
		return all
	}
	declared.ForEach(func(name, about gjson.Result) bool {
		argument := adapters.Argument{Name: name.Str, Help: about.Str}
		if about.IsObject() {
			argument.Help, argument.Required = about.Get("description").Str, about.Get("required").Bool()
		}
		all = append(all, argument)
		return true
	})
	return all
}

// exampleOf takes the operands from a command line such as `bb-browser site a/b "two words" --count 5`.
func exampleOf(line string, args []adapters.Argument) []string {
	words := wordPattern.FindAllString(line, -1)
	at := slices.IndexFunc(words, namePattern.MatchString)
	if at < 0 {
		return nil
	}
	var values, names []string
	for _, word := range words[at+1:] {
		if last := len(word) - 1; last > 0 && word[0] == word[last] && strings.ContainsAny(word[:1], `"'`) {
			word = word[1:last]
		}
		if word != "--json" {
			values = append(values, word)
		}
	}
	for _, argument := range args {
		names = append(names, argument.Name)
	}
	operands, err := external.BBOperands(names, engines.Operands{List: values})
	if err != nil {
		return nil
	}
	for i, operand := range operands.List {
		operands.List[i] = strings.TrimPrefix(operand, "--")
	}
	return operands.List
}

// homeOf is the page that a domain's adapters run in; nil if it is no host.
func homeOf(domain string) *url.URL {
	home, err := engines.ParseURL("https://" + domain + "/")
	if err != nil || home.Host != domain {
		return nil
	}
	home.Host = strings.TrimSuffix(strings.ToLower(home.Host), ":443")
	if host := home.Hostname(); strings.HasSuffix("."+host, ".localhost") || net.ParseIP(host).IsLoopback() {
		home.Scheme = "http"
	}
	return home
}
