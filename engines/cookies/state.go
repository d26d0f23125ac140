package cookies

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"browser-gateway/config"
	"browser-gateway/engines/browser/driver"
)

// Limits of a saved state.
const (
	MaxStateBytes   = 32 << 20
	maxStateCookies = 3000 // what Chromium keeps
	maxStateOrigins = 200
)

// State is a sign-in as another program saved it.
type State struct {
	Cookies      []driver.Cookie
	LocalStorage map[string]map[string]string // by origin
	HasIndexedDB bool                         // which is not read
}

// ParseState reads a Playwright storage state, a JSON list of cookies as browser extensions save it, or a Netscape cookies.txt.
// Its errors leave the values out.
func ParseState(data []byte) (*State, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	state := &State{LocalStorage: map[string]map[string]string{}}
	switch start := bytes.TrimSpace(data); {
	case bytes.HasPrefix(start, []byte("[")):
		err = state.readJSON(fmt.Appendf(nil, `{"cookies":%s}`, data))
	case bytes.HasPrefix(start, []byte("{")):
		err = state.readJSON(data)
	default:
		err = state.readLines(string(data))
	}
	switch {
	case err != nil:
		return nil, err
	case len(state.Cookies)+len(state.LocalStorage) == 0:
		return nil, errors.New("it has no cookie and no local storage")
	case len(state.Cookies) > maxStateCookies || len(state.LocalStorage) > maxStateOrigins:
		return nil, fmt.Errorf("it has more than %d cookies, or the storage of more than %d origins", maxStateCookies, maxStateOrigins)
	}
	return state, nil
}

func (s *State) readJSON(data []byte) error {
	var saved struct {
		Cookies []struct {
			driver.Cookie

			ExpirationDate, Expiry float64
			HostOnly               *bool
		}
		Origins []struct {
			Origin       string
			LocalStorage []struct{ Name, Value string }
			IndexedDB    []json.RawMessage
		}
	}
	if err := json.Unmarshal(data, &saved); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("its %s is not a %s", wrong.Field, wrong.Type.Kind())
		}
		return errors.New("it starts as JSON, but is not valid or not whole")
	}
	for i, c := range saved.Cookies {
		c.Expires = cmp.Or(c.Expires, c.ExpirationDate, c.Expiry)
		c.SameSite = map[string]string{"strict": "Strict", "lax": "Lax", "none": "None", "no_restriction": "None"}[strings.ToLower(c.SameSite)]
		shared := strings.HasPrefix(c.Domain, ".")
		if c.HostOnly != nil {
			shared = !*c.HostOnly
		}
		if err := s.add(c.Cookie, shared); err != nil {
			return fmt.Errorf("cookie %d %w", i+1, err)
		}
	}
	for i, o := range saved.Origins {
		u, err := url.Parse(o.Origin)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
			return fmt.Errorf("origin %d is no http or https origin", i+1)
		}
		items := map[string]string{}
		for _, item := range o.LocalStorage {
			items[item.Name] = item.Value
		}
		if s.HasIndexedDB = s.HasIndexedDB || len(o.IndexedDB) > 0; len(items) > 0 {
			s.LocalStorage[u.Scheme+"://"+u.Host] = items
		}
	}
	return nil
}

func (s *State) readLines(text string) error {
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line, httpOnly := strings.CutPrefix(strings.TrimLeft(line, " \t"), "#HttpOnly_")
		if line == "" || line[0] == '#' {
			continue
		}
		fields := strings.SplitN(line, "\t", 7)
		if len(fields) == 1 { // pasting turns tabs into spaces
			fields = strings.Fields(line)
		}
		if len(fields) < 6 {
			return fmt.Errorf("line %d does not have the fields domain, subdomains, path, secure, expiry, name and value", i+1)
		}
		for k := range fields {
			fields[k] = strings.TrimSpace(fields[k])
		}
		expires, err := strconv.ParseFloat(cmp.Or(fields[4], "0"), 64)
		if err != nil || math.IsNaN(expires) || math.IsInf(expires, 0) {
			return fmt.Errorf("line %d has no time in seconds as its fifth field", i+1)
		}
		cookie := driver.Cookie{
			Domain: fields[0], Path: fields[2], Secure: strings.EqualFold(fields[3], "true"), Expires: expires,
			Name: fields[5], Value: strings.Join(fields[6:], " "), HTTPOnly: httpOnly,
		}
		if err := s.add(cookie, strings.EqualFold(fields[1], "true")); err != nil {
			return fmt.Errorf("line %d %w", i+1, err)
		}
	}
	return nil
}

// add takes a cookie that its domain's subdomains share, or that is its host's alone.
func (s *State) add(c driver.Cookie, shared bool) error {
	const year5000 = 1e11 // a later time is in milliseconds
	host, err := config.CanonicalName(strings.Trim(c.Domain, ".[]"))
	if err != nil || c.Name+c.Value == "" {
		return errors.New("has no valid domain, or no name")
	}
	if c.Domain, c.Path, c.Expires = host, cmp.Or(c.Path, "/"), max(c.Expires, 0); shared && net.ParseIP(host) == nil && host != "localhost" {
		c.Domain = "." + host
	}
	if c.Expires > year5000 {
		c.Expires /= 1000
	}
	if c.SameSite == "None" && !c.Secure { // as Firefox reports one that says nothing, and Chromium refuses
		c.SameSite = ""
	}
	s.Cookies = append(s.Cookies, c)
	return nil
}
