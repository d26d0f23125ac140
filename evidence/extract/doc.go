// Package extract turns the bytes of a document into a page.Page: it finds the format and the charset, cuts the text into
// blocks, and marks which of them are hidden from a person and which are the main content.
//
// # Main content
//
// No rule names a site. Elements are judged by their tag, role, the words of their class and id, and how much of their text
// is prose or links. Navigation, dialogs, advertisements and sidebars go first. The rest depends on the kind of page, which
// is known by its structured data or its shape:
//
//   - A thread keeps every post with its writer, and no signatures or profiles.
//   - A listing keeps every item and the introduction, and no filters or pagination.
//   - A product keeps its price, description and specifications, and no reviews, other products or banners.
//   - A manual keeps all code, notes and lists of links, and no table of contents.
//   - An article keeps its headline, lead and body, and no byline, captions, comments or teasers.
//
// The title, author, date and language come from JSON-LD, meta tags, microdata and the byline. What React or Marko streams,
// noscript content, and prose in embedded JSON are found without a browser. JSON is read only when the main content is
// under 500 bytes, and never when the page declares isAccessibleForFree: false.
//
// # Markdown
//
// Code keeps its language and indentation, without line numbers or copy buttons. In a table a spanning cell is repeated, a
// list's items are parted by ";", and several header rows become one. A cell with no words gives its icon's label, its text
// for screen readers or a mark. A table that only lays out the page is read as text. Links are made absolute, and one
// within the page keeps only its text. Thumbnails, logos and icons are left out.
//
// # Hidden text
//
// In a rendered page the browser decides. Otherwise an element is hidden by the hidden attribute, by being a dialog that is
// not open, by a conventional class such as sr-only, or by display, visibility, zero opacity or size, or a position far off
// the screen. Those styles count inline, and in a rule for one class or id in a style element of at most 8 KB. Closed tabs
// and accordion panels count as visible, since a click opens them.
//
// # Other formats
//
// A document that does not parse as its format is read as plain text. A CSV's title lines become its caption, and its first
// row is the header unless it holds a number other than a year. A workbook's cells are as they are shown, with dates as
// 2025-03-31; a formula with no stored value is given as written.
//
// For the charset, a byte order mark for UTF-16 decides first. Valid UTF-8 is read as that, whatever its label. Then come
// the header, the document's own declaration, detection, and last windows-1252.
//
// # Bounds on growth
//
//   - Unclosed formatting elements, which HTML repeats in every later paragraph, may cost 64 MB more than ordinary markup.
//   - Spanning cells and link addresses may add 4 times the page's size plus 4 MB, and 36 MB at most. Past that, cells are
//     not repeated and links keep only their text.
//   - A feed with over 8 KB of namespaces at one element, or whose xml:base would add over 16 times its size plus 4 MB, is
//     read as other XML.
//   - A block of Markdown with over 256 marks is read in pieces.
//
// To pin a behaviour, add a small page to testdata, run go test with -update, and read the golden file.
package extract
