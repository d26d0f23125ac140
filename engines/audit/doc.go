// Package audit checks each cited sentence of a Markdown answer against its own source.
//
// These count as citations:
//
//   - A link whose label is part of the sentence.
//   - A link in brackets, a numbered link or a bare URL. It is dropped, and cites the sentence that it is in or follows.
//   - A reference link, a footnote, or HTML's a and sup.
//   - [1], [1, 3-5], [cite: 1], 【1】 or ¹, for that entry of the list of sources: lines that start with [1], or a numbered
//     list that is headed "Sources" or the like, or ends the answer.
//   - A paragraph "Source: URL", for the sentence before it.
//
// A link in a heading, on its own or in the list of sources is checked only for being alive. A table row is one statement:
// its first cell, then each other after its header. "It", "they", "he" or "she" at the start of a sentence becomes the
// subject of the sentence before. Questions, headings and lead-ins that end in a colon need no source.
//
// Any one of a sentence's sources may support it. If another contradicts it, it is supported but not reusable. Each source
// is fetched once, 16 at a time.
package audit
