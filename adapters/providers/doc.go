// Package providers makes search providers of the catalog's adapters.
//
// The public providers are asked until one has results, or two say that there are none. Each gets half of the time that is
// left, and at most 10 s, while another waits. Their cookies and their pace are stored in the home, so both hold across
// commands. A bot check or a rate limit rests a provider, and each further refusal doubles that, up to an hour.
//
// Results are unrelated when, of three or more, at most a fifth have a word of the query, or they have only one word of a
// query of three or more. A slip of spelling is allowed for, and results on which two providers agree stand.
//
// The three APIs were written from their makers' client libraries, and the public pages from descriptions and recordings.
package providers
