// Package bbsites runs bb-browser's adapter files, unchanged, in the built-in browser.
//
// A file is a /* @meta comment that holds JSON (or the older // @name lines), then one async function(args). It answers to
// its path and to the name in its header, and shadows a built-in adapter, though not in search.
//
// It runs in a tab on its domain. If the home page has no body or leads to another site, an empty page with that origin
// takes its place. A page gets 3 s to set its cookies: a file that fails without a request is run again until then, and one
// that writes waits first.
//
// The file is not believed. Its last 30 calls of fetch are judged, or else its other requests, or else the page: no records
// after a failed request is that request's failure. A TypeError, a reply that is not JSON, and only empty records are
// drift.
package bbsites
