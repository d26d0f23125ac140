// Package fetch reads pages. It climbs a ladder of rungs, the cheapest first, and stops at the first that gives the real
// page.
//
// A rung gets half of the remaining time while another is waiting above it. A short page, a 404 or a denial by the guard
// climbs nowhere, nor does a rate limit with Retry-After. When no rung gives the page, the result is the highest rung's
// answer. But a bare 403 or a server error does not replace a named wall, and a rung that fails by itself does not hide the
// wall that it was to pass. A host whose refusal a rung got past starts there for 10 minutes. A shell for scripts is not
// remembered, since the same host often has plain pages.
//
//   - Direct HTTP takes a rel=alternate link to the same path as Markdown. A selector, a fragment, claims, and the views
//     full, links and html get the HTML. llms.txt is never requested unasked.
//   - Retry-After pauses a path, and its host once three paths have refused. A call waits if the pause ends a second before
//     its deadline.
//   - The cache holds 256 replies, of 2 MB each and 16 MB in all. It takes none from DEV_HOSTS, or with no-store, Vary: *,
//     credentials or cookies.
//   - An endpoint is passed over when it fails or lacks a field, and for an unknown query parameter. A citation then names
//     the API, and its hash covers the Markdown that was made of it. Reddit has none, since its API needs an account; nor
//     have sites whose API gives a record about the page and not the page, such as YouTube.
//   - The tls rung sends Chrome's ClientHello. The order of headers and of HTTP/2 settings is Go's, so a site that checks
//     those still needs a browser.
//   - The reader is not asked for a URL with credentials, a secret, a parameter named like one or a random-looking run of
//     20 characters, nor for a read with a selector.
//   - In a browser, a JSON reply is the content only if the page shows nothing. The listed APIs leave out long URLs, and
//     those that look like tracking or hold a token.
//   - A read that stops at a wall is parked as a file with its URL and cookies, and no browser waits for it. A URL with a
//     password is not parked. Steps on that session open the page in a live tab.
package fetch
