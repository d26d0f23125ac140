package declared

import (
	"regexp"
	"strings"
	"time"

	"browser-gateway/config"
)

// piece is a stretch of a template: literal text, or a placeholder such as {repo:path}.
type piece struct {
	text       string
	name, form string
}

// The forms of a placeholder. Without one, a value is escaped whole for where it lands.
const (
	formPath   = "path"   // its slashes stay
	formQuoted = "quoted" // a string literal of a query language
	formMDY    = "mdy"    // a day as month/day/year
)

var leadingSecret = regexp.MustCompile("^" + config.SecretPlaceholder.String())

// parseTemplate leaves alone any braces that hold more than a name, as those of JSON and GraphQL do.
func parseTemplate(template string) (pieces []piece) {
	literal := 0
	for at := 0; at < len(template); at++ {
		if template[at] != '{' {
			continue
		}
		if match := leadingSecret.FindStringSubmatch(template[at:]); match != nil {
			pieces = append(pieces, piece{text: template[literal:at]}, piece{name: secretPrefix + match[1]})
			literal = at + len(match[0])
			at = literal - 1
			continue
		}
		end := at + 1
		for end < len(template) && strings.IndexByte(nameBytes+":", template[end]) >= 0 {
			end++
		}
		if end == at+1 || end == len(template) || template[end] != '}' {
			continue
		}
		name, form, _ := strings.Cut(template[at+1:end], ":")
		pieces = append(pieces, piece{text: template[literal:at]}, piece{name: name, form: form})
		at, literal = end, end+1
	}
	return append(pieces, piece{text: template[literal:]})
}

const nameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

// expand fills a template whose result is escaped as a whole later. It reports false
// when the template has placeholders and none has a value, so that it can be left out.
func expand(template string, valueOf func(name string) string) (text string, filled bool) {
	pieces := parseTemplate(template)
	var out strings.Builder
	for _, p := range pieces {
		if p.name == "" {
			out.WriteString(p.text)
			continue
		}
		value := valueOf(p.name)
		filled = filled || value != ""
		out.WriteString(p.spell(value))
	}
	return out.String(), filled || len(pieces) == 1
}

func (p piece) spell(value string) string {
	if day, err := time.Parse(time.DateOnly, value); err == nil && p.form == formMDY {
		return day.Format("1/2/2006")
	}
	if p.form == formQuoted {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(value) + `"`
	}
	return value
}
