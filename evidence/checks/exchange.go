package checks

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"
)

// Exchange is a request of the page's, with what has come of it.
type Exchange struct {
	Method, URL string
	Kind        string // document, fetch, xhr, image, …
	Status      int    // 0 until it is answered
	Failure     string // the browser's name for why it never was
	Ended       bool
	Began       time.Time
}

func (e Exchange) String() string {
	result := cmp.Or(e.Failure, "pending")
	if e.Status != 0 {
		result = strconv.Itoa(e.Status)
	}
	return e.Method + " " + e.URL + " " + result
}

// Failed is false for a request that the page itself gave up, and for the icon that browsers ask for unbidden.
func (e Exchange) Failed() bool {
	broke := e.Failure != "" && !strings.Contains(strings.ToUpper(e.Failure), "ABORT")
	return (e.Status >= http.StatusBadRequest || broke) && !strings.HasSuffix(e.URL, "/favicon.ico")
}

// Succeeded reports whether it was answered with no error.
func (e Exchange) Succeeded() bool { return e.Status != 0 && !e.Failed() }

// CarriesData is false for images, styles, beacons and the like.
func (e Exchange) CarriesData() bool {
	return slices.Contains([]string{"document", "fetch", "xhr"}, e.Kind)
}

// Writes reports whether it may change something at the server.
func (e Exchange) Writes() bool {
	return e.CarriesData() && !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, e.Method)
}

// IsOnSiteOf reports whether it went to the page's own site, on any subdomain or port.
func (e Exchange) IsOnSiteOf(pageURL string) bool { return siteOf(e.URL) == siteOf(pageURL) }

func siteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(u.Hostname()); err == nil && net.ParseIP(u.Hostname()) == nil {
		return site
	}
	return u.Hostname()
}

// requestPattern is a request check's words: a method, part of a URL and a status such as 201 or 4xx, each optional.
type requestPattern struct{ method, address, status string }

func (c Check) requestPattern() (p requestPattern) {
	for word := range strings.FieldsSeq(c.Target + " " + c.Value) {
		switch upper := strings.ToUpper(word); {
		case p.method == "" && slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}, upper):
			p.method = upper
		case len(word) == 3 && word[0] >= '1' && word[0] <= '5' && strings.Trim(upper, "0123456789X") == "":
			p.status = strings.TrimRight(upper, "X")
		case p.address == "":
			p.address = word
		default:
			return requestPattern{}
		}
	}
	return p
}

func (p requestPattern) names(e Exchange) bool {
	return (p.method == "" && e.Method != http.MethodOptions || p.method == e.Method) && (p.address == "" || addressFits(e.URL, p.address))
}

// Expects reports whether this is a request check that the exchange meets. With no status, it must have succeeded.
func (c Check) Expects(e Exchange) bool {
	p := c.requestPattern()
	if c.Kind != Request || !p.names(e) {
		return false
	} else if p.status == "" {
		return e.Succeeded()
	}
	return strings.HasPrefix(strconv.Itoa(e.Status), p.status)
}

func (r *Result) judgeRequest(exchanges []Exchange) {
	r.Observed = fmt.Sprintf("no such request among %d", len(exchanges))
	for _, e := range exchanges {
		if r.Expects(e) {
			r.Passed, r.Observed = true, e.String()
			return
		} else if r.requestPattern().names(e) {
			r.Observed = e.String()
		}
	}
}
