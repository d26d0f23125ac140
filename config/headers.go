package config

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/textproto"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

const headerPrefix = Prefix + "HEADER_"

// SecretPlaceholder matches {{secret:NAME}}. Its group is the name.
var SecretPlaceholder = regexp.MustCompile(`\{\{\s*secret:\s*([^{}\s]*)\s*\}\}`)

// Header is sent with requests to some sites. Its value may hold a secret.
type Header struct {
	Name, Value string
	Sites       Hosts
}

// BasicAuthorization is the value of the header Authorization for user:password.
func BasicAuthorization(credentials string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(credentials))
}

// parseHeaders needs the secrets. Its errors leave the values out.
func (c *Config) parseHeaders() error {
	for _, variable := range slices.Sorted(maps.Keys(c.environ)) {
		if name, ok := strings.CutPrefix(variable, headerPrefix); ok {
			header, err := c.parseHeader(name, strings.TrimSpace(c.environ[variable]))
			if err != nil {
				return &Error{variable, err}
			}
			c.Headers = append(c.Headers, header)
		}
	}
	return nil
}

func (c *Config) parseHeader(name, text string) (Header, error) {
	var header Header
	if err := header.Sites.UnmarshalText([]byte(c.environ[secretPrefix+name+hostsSuffix])); err != nil || len(header.Sites) == 0 {
		return header, fmt.Errorf("it goes only to the hosts in %s%s%s; set that, as in api.example.com", secretPrefix, name, hostsSuffix)
	}
	at := slices.IndexFunc(c.Secrets, func(s Secret) bool { return s.Name == name })
	if strings.EqualFold(text, "basic") {
		if at < 0 || !strings.Contains(c.Secrets[at].Value, ":") {
			return header, fmt.Errorf("basic needs %s%s, in the form user:password", secretPrefix, name)
		}
		_, c.Secrets[at].Password, _ = strings.Cut(c.Secrets[at].Value, ":")
		header.Name, header.Value = "Authorization", BasicAuthorization(c.Secrets[at].Value)
		return header, nil
	}

	field, value, _ := strings.Cut(text, ":")
	header.Name, header.Value = textproto.CanonicalMIMEHeaderKey(strings.TrimSpace(field)), strings.TrimSpace(value)
	for _, match := range SecretPlaceholder.FindAllStringSubmatch(header.Value, -1) {
		if !strings.EqualFold(match[1], name) {
			return header, fmt.Errorf("it may hold only its own secret, as {{secret:%s}}", name)
		} else if at < 0 {
			return header, fmt.Errorf("it needs %s%s, which is not set", secretPrefix, name)
		}
	}
	if at >= 0 {
		header.Value = SecretPlaceholder.ReplaceAllLiteralString(header.Value, strings.TrimSpace(c.Secrets[at].Value))
	}
	switch {
	case !httpguts.ValidHeaderFieldName(header.Name) || header.Value == "":
		return header, fmt.Errorf("this is no header; write for example Authorization: Bearer {{secret:%s}}, or basic", name)
	case !httpguts.ValidHeaderFieldValue(header.Value):
		return header, errors.New("it or its secret has a line break or a control character")
	case slices.Contains([]string{"Host", "Connection", "Content-Length", "Transfer-Encoding", "Upgrade", "Cookie"}, header.Name):
		return header, fmt.Errorf("browsers let nobody set the header %s; for cookies, use `login --import`", header.Name)
	}
	return header, nil
}
