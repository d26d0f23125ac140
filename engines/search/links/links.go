// Package links reads the links that search engines give: their redirects, advertisements and tracking.
package links

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"browser-gateway/engines"
)

const maxWrappings = 3

// Unwrap is the address inside a search engine's redirect link; "" if that holds none. Any other link is its own.
func Unwrap(u *url.URL) string {
	for range maxWrappings + 1 {
		inner, wrapped := unwrap(u)
		if !wrapped {
			return u.String()
		}
		var err error
		if u, err = u.Parse(inner); err != nil || inner == "" {
			break
		}
	}
	return ""
}

// IsOpaque reports whether a link holds a token that only its search engine can read, and answers with a redirect.
func IsOpaque(u *url.URL) bool {
	_, name := SiteOf(u)
	return name == "google" && u.Path == "/goto"
}

// Destination is the page that a result's link leads to. It is nil for an advertisement, and for what is no web page.
func Destination(link string) *url.URL {
	if strings.HasPrefix(link, "//") {
		link = "https:" + link
	}
	u, err := engines.ParseURL(link)
	if err == nil {
		u, err = engines.ParseURL(Unwrap(u))
	}
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || isAd(u) {
		return nil
	}
	return untracked(u)
}

// SiteOf is the part of a host that someone registered, and the name that they chose in it.
func SiteOf(u *url.URL) (site, name string) {
	host := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	site, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil {
		site = host
	}
	name, _, _ = strings.Cut(site, ".")
	return site, name
}

// unwrap reads a provider's redirect link. Another site's /url?q= is that site's own page.
func unwrap(u *url.URL) (inner string, wrapped bool) {
	site, name := SiteOf(u)
	switch query := u.Query(); {
	case site == "duckduckgo.com" && strings.TrimSuffix(u.Path, "/") == "/l":
		return query.Get("uddg"), true
	case name == "google" && u.Path == "/url":
		return cmp.Or(query.Get("url"), query.Get("q")), true
	case site == "bing.com" && u.Path == "/ck/a":
		decoded, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(strings.TrimPrefix(query.Get("u"), "a1"), "="))
		if err != nil {
			return "", true
		}
		return string(decoded), true
	}
	return "", false
}

func isAd(u *url.URL) bool {
	switch site, name := SiteOf(u); {
	case site == "googleadservices.com", site == "doubleclick.net":
		return true
	case site == "duckduckgo.com":
		return u.Path == "/y.js"
	case site == "bing.com", name == "google":
		return u.Path == "/aclick" || u.Path == "/aclk" || strings.HasPrefix(u.Path, "/pagead/")
	case site == "brave.com":
		return strings.HasPrefix(u.Path, "/a/redirect")
	}
	return false
}

// untracked keeps the other parameters as they were spelled, since a server may mind.
func untracked(u *url.URL) *url.URL {
	u.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return strings.HasPrefix(name, "utm_") || slices.Contains([]string{"gclid", "fbclid", "msclkid", "srsltid"}, name)
	}), "&")
	if before, _, highlights := strings.Cut(u.Fragment, ":~:"); highlights {
		u.Fragment, u.RawFragment = before, ""
	}
	u.User = nil // docs.example.com@elsewhere.example passes for the wrong site
	return u
}
