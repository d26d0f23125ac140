// Package pdf reads PDFs with PDFium, compiled to WebAssembly. Each file gets a worker of its own, so a deadline ends the
// work and the memory goes with it.
//
// The worker has no access to files or the network. Order comes from where the words stand, not from how they were drawn:
// columns one after another, tables by their rules or alignment, Hebrew and Arabic from the right. Rows that fit no table
// are read as lines, as is a page of over 3,000 lines or cells, or 64 cells in a row. The outline gives the headings.
// Running headers and footers are no main content, and a sentence that crosses pages ends on the first of them.
//
// A server keeps the text of its latest files in memory, up to 64 MB for 4 minutes, so that a second call parses nothing.
package pdf
