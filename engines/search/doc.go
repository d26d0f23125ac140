// Package search finds pages through providers and, when asked to go deep, reads the best of them.
//
// Providers' redirect links are unwrapped, and advertisements, tracking parameters and duplicates are dropped. The lists of
// several queries are fused by reciprocal rank. A domain that the query names comes first, and a public body's goes up a
// few places. NAME.com or NAME.org, for a word of the query, goes ahead of hosts that only hold that word. A title or a
// word in a host's name never makes a source official.
//
// A deep search makes up to 3 queries of the question: itself, its keywords and its parts. Claims add theirs, up to 6 in
// all, without their figures, which would find only pages that agree. Words are only left out, so a query stays in its
// language. Nobody named the pages, so each passes the guard and robots.txt, after a redirect too. One that fails gives its
// place to the next. Slow pages get 2 s after the latest that was read, and never the last quarter of the time.
//
// With no claims, the ledger's entries are up to 8 parts of the question, split at commas, semicolons and numbering. One
// that states something is judged as a claim. When a Web-AI provider is to be asked, the search takes at most a third of
// the call's time.
package search
