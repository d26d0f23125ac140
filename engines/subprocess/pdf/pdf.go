package pdf

import (
	"context"
	"crypto/sha256"
	"errors"
	"path/filepath"

	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/worker"
	"browser-gateway/evidence/page"
)

const (
	workerName = "pdf"
	maxWorkers = 4

	readFile worker.Method[file, about] = "read"
	gotSheet worker.Notice[sheet]       = "sheet"
)

type file struct {
	Body     []byte
	CacheDir string // keeps PDFium as machine code
}

type about struct {
	Title, Author string
	Outline       []bookmark
}

// bookmark is an entry of the outline. Levels count from 1, and pages from 0.
type bookmark struct {
	Title       string
	Level, Page int
}

// sheet is one page of a PDF, as it was drawn.
type sheet struct {
	Lines      []line
	Rules      []box // the thin lines that part a table's cells
	Pictured   bool
	Unreadable bool
}

// box is measured in points from the lower left corner.
type box struct{ Left, Right, Bottom, Height float64 }

func (b box) top() float64    { return b.Bottom + b.Height }
func (b box) middle() float64 { return b.Bottom + b.Height/2 }
func (b box) width() float64  { return b.Right - b.Left }

// line is words that stand together: a line of a column, or of a cell.
type line struct {
	box
	Text       string
	Hyphenated bool // it ends inside a word; Text lacks the hyphen
}

// NewReader starts nothing.
func NewReader(cacheDir string) engines.PDFReader {
	return (&reader{cacheDir: filepath.Join(cacheDir, "pdfium"), slots: make(chan struct{}, maxWorkers)}).read
}

type reader struct {
	cacheDir string
	slots    chan struct{}
	recent   recent
}

// read gives, with the error of a deadline, the pages that were read by then.
func (r *reader) read(ctx context.Context, body []byte) (*page.Page, error) {
	sum := sha256.Sum256(body)
	if known := r.recent.get(sum); known != nil {
		return known, nil
	}
	p, err := r.parse(ctx, body)
	if err == nil {
		r.recent.put(sum, p)
	}
	return p, err
}

func (r *reader) parse(ctx context.Context, body []byte) (*page.Page, error) {
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, stop := engines.Share(ctx, 0.9) // laying out the pages takes about a twelfth as long as reading them
	defer stop()
	var sheets []sheet
	w, err := worker.Start(workerName, nil, func(c *worker.Conn) {
		gotSheet.Handle(c, func(s sheet) { sheets = append(sheets, s) })
	})
	if err != nil {
		return nil, engines.Errorf(engines.CodeEngineUnavailable, "the PDF reader did not start: %v", err).WithHint("try again")
	}
	info, err := readFile.Call(ctx, w.Conn, file{body, r.cacheDir})
	w.Stop()
	if errors.Is(err, worker.ErrDied) {
		err = engines.Errorf(engines.CodeEngineCrashed, "the PDF reader ended on page %d", len(sheets)+1).WithHint("use another copy of the file")
	}
	return assemble(info, sheets, err)
}

func assemble(info about, sheets []sheet, err error) (*page.Page, error) {
	p := &page.Page{MediaType: page.PDF, Title: info.Title, Author: info.Author, Blocks: blocksOf(sheets, info.Outline)}
	switch {
	case !p.Blank():
		p.Report, p.Unread = missing(sheets)
		return p, err
	case err != nil:
		return nil, err
	case len(sheets) == 0 || sheets[0].Unreadable:
		return nil, broken()
	}
	return nil, engines.Errorf(engines.CodeUnsupportedContent, "the PDF has no text: it is a scan, or only pictures").
		WithHint("run it through OCR, such as ocrmypdf, or find a text version")
}

func broken() error {
	return engines.Errorf(engines.CodeUnsupportedContent, "the PDF is damaged or cut short").
		WithHint("download it again, or use another copy")
}

// Compiled reports whether the cache holds PDFium as machine code.
func Compiled(cacheDir string) bool {
	found, _ := filepath.Glob(filepath.Join(cacheDir, "pdfium", "*", "*")) // a bad pattern finds nothing
	return len(found) > 0
}

// Compile spends now the seconds that the first large PDF would cost.
func Compile(ctx context.Context, cacheDir string) error {
	_, err := NewReader(cacheDir)(ctx, make([]byte, interpretedBytes+1))
	if Compiled(cacheDir) {
		return nil // those bytes are no PDF, and need not be
	}
	return err
}
