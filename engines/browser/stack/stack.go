// Package stack turns the places in a JavaScript stack into those of the source, through source maps.
package stack

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"browser-gateway/gates/safe"
)

const maxScripts = 12

// A frame's line ends with its place: after "at " in Chromium, and after "@" in Firefox and WebKit.
var frame = regexp.MustCompile(`(?m)(^\s*at .*?|^[^\s@]*@)(https?://\S+):(\d+):(\d+)(\)?)$`)

// Mapper remembers the maps that it has loaded.
type Mapper struct {
	load func(*url.URL) []byte
	maps map[string]*sourcemap.Consumer // by their script; nil for one that has none
}

// NewMapper gets scripts and maps from load, which gives nil for one that it cannot.
func NewMapper(load func(*url.URL) []byte) *Mapper {
	return &Mapper{load: load, maps: map[string]*sourcemap.Consumer{}}
}

// Map rewrites the frames in a text. One that has no map stays as it is.
func (m *Mapper) Map(text string) string {
	return frame.ReplaceAllStringFunc(text, func(found string) string {
		parts := frame.FindStringSubmatch(found)
		line, _ := strconv.Atoi(parts[3])
		column, _ := strconv.Atoi(parts[4])
		_ = safe.Call(func() error { // the library trusts a map's indexes
			if consumer := m.mapOf(parts[2]); consumer != nil {
				if source, _, line, column, ok := consumer.Source(line, column-1); ok && source != "" {
					found = fmt.Sprintf("%s%s:%d:%d%s", parts[1], shortened(source, parts[2]), line, column+1, parts[5])
				}
			}
			return nil
		})
		return found
	})
}

func (m *Mapper) mapOf(address string) *sourcemap.Consumer {
	if consumer, known := m.maps[address]; known || len(m.maps) == maxScripts {
		return consumer
	}
	m.maps[address] = nil
	base, err := url.Parse(address)
	if err != nil {
		return nil
	}
	const comment = "# sourceMappingURL="
	script := m.load(base)
	at := bytes.LastIndex(script, []byte(comment))
	if at < 0 {
		return nil
	}
	named, _, _ := strings.Cut(string(script[at+len(comment):]), "\n")
	var data []byte
	if kind, encoded, _ := strings.Cut(strings.TrimSpace(named), ";base64,"); strings.HasPrefix(kind, "data:") {
		data, _ = base64.StdEncoding.DecodeString(encoded) // what is left of a bad one does not parse
	} else if base, err = base.Parse(strings.TrimSpace(named)); err == nil {
		data = m.load(base)
	} else {
		return nil
	}
	if consumer, err := sourcemap.Parse(base.String(), data); err == nil {
		m.maps[address] = consumer
	}
	return m.maps[address]
}

// shortened gives a source on the script's own site as its path.
func shortened(source, script string) string {
	u, err := url.Parse(source)
	if from, _ := url.Parse(script); err == nil && from != nil && u.Host == from.Host {
		return strings.TrimPrefix(u.Path, "/")
	}
	return source
}
