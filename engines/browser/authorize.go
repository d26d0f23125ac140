package browser

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"browser-gateway/config"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates"
)

const maxLogins = 100

// login is the credentials that a URL gave for its origin.
type login struct {
	header   string
	storable bool // it is no secret of the operator's
}

// setsHeaders is false for Firefox and WebKit, in which Playwright keeps a changed header across redirects.
func (w *window) setsHeaders() bool { return cmp.Or(w.browser, "chromium") == "chromium" }

func originOf(address string) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		return u.Scheme + "://" + hostPort(u)
	}
	return driver.Opaque
}

// takeLogin moves a URL's credentials into a header for its origin. Left in the URL, they would make the page's own fetch throw.
func (w *window) takeLogin(ctx context.Context, address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.User == nil || !w.setsHeaders() {
		return address, nil //nolint:nilerr // the browser reports a bad URL
	}
	password, _ := u.User.Password()
	credentials := u.User.Username() + ":" + password
	given := login{config.BasicAuthorization(credentials), !w.redactor.Holds(credentials)}
	if worthHiding(password) {
		w.redactor.Add("typed", password)
	}
	w.mu.Lock()
	if w.logins[originOf(address)].header != given.header && len(w.logins) < maxLogins {
		w.logins[originOf(address)] = given
	}
	w.mu.Unlock()
	u.User = nil
	return u.String(), w.holdRequests(ctx)
}

// authorized is the request's header with credentials added; nil if it gets none. What the page has set itself stays.
func (w *window) authorized(guard *gates.Guard, u *url.URL, request driver.Request) map[string]string {
	if !w.setsHeaders() {
		return nil
	}
	w.mu.Lock()
	askedBy, given := w.askedBy(request), w.logins[originOf(request.URL)]
	w.mu.Unlock()

	added := guard.HeadersFor(u, askedBy...)
	if given.header != "" && !slices.ContainsFunc(askedBy, func(page string) bool { return originOf(page) != originOf(request.URL) }) {
		added.Set("Authorization", given.header)
	}
	for name := range request.Header {
		added.Del(name)
	}
	if len(added) == 0 {
		return nil
	}
	header := map[string]string{}
	maps.Copy(header, request.Header)
	for name := range added {
		header[name] = added.Get(name)
	}
	return header
}

// askedBy is the pages that may have made a request. It is none for a plain visit, as with a cookie that is SameSite=Lax.
// A page can hide its address but not forge it, and then every open page counts. It needs the lock.
func (w *window) askedBy(request driver.Request) (pages []string) {
	if request.Top && request.Method == http.MethodGet {
		return nil
	}
	header := asHeader(request.Header)
	for _, told := range []string{header.Get("Origin"), header.Get("Referer")} {
		if originOf(told) != driver.Opaque {
			return []string{told}
		}
	}
	for _, t := range w.tabs {
		if t.url != "about:blank" {
			pages = append(pages, t.url)
		}
		if t.loading && t.navigation != nil { // its first requests can overtake the news of its arrival
			pages = append(pages, t.navigation.url)
		}
	}
	if pages == nil {
		return []string{driver.Opaque}
	}
	return pages
}

func asHeader(fields map[string]string) http.Header {
	header := http.Header{}
	for name, value := range fields {
		header.Set(name, value)
	}
	return header
}

// storableLogins are the headers, by origin.
func (w *window) storableLogins() map[string]string {
	w.mu.Lock()
	defer w.mu.Unlock()

	headers := map[string]string{}
	for origin, given := range w.logins {
		if given.storable {
			headers[origin] = given.header
		}
	}
	return headers
}
