// Package plugin makes an engine of any MCP stdio server that a JSON file describes.
//
// The file is read at each call, and a change restarts the server. One with a built-in engine's name is ignored. Positional
// values go to the required arguments first, then to the others by name.
//
// A URL is any value of an argument whose name ends in url, uri or href, any value that is wholly a URL or a local address,
// and any URL inside longer text, up to 64 levels deep.
//
// A line of a reply that is only a Markdown link to a text file, which this call wrote in the working folder, is followed
// by that file's text, for up to 8 files and 8 MiB. Playwright's server returns snapshots this way.
//
// After one failure a new server starts at once. While failures go on, the wait doubles from 0.1 s to 10 s.
package plugin
