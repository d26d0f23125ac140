package audit

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
)

//go:embed report.html
var reportSource string

var reportTemplate = template.Must(template.New("report").
	Funcs(template.FuncMap{"summary": Summary, "href": Entry.href}).Parse(reportSource))

// WriteHTML writes one report that loads nothing and runs nothing.
// The files with the gravest findings come first.
func WriteHTML(w io.Writer, files []File) error {
	gravity := func(f File) int {
		if f.Audit == nil {
			return -1
		}
		if i := slices.IndexFunc(FindingKinds(), func(kind FindingKind) bool { return f.Audit.Counts[kind] > 0 }); i >= 0 {
			return i
		}
		return len(FindingKinds())
	}
	return reportTemplate.Execute(w, slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return gravity(a) - gravity(b) }))
}

// href is where the entry's source is on the web, or "".
func (e Entry) href() string {
	target := e.URL
	if citation := e.Outcome.Citation; citation != nil && e.QuoteLabel() == "" {
		target = cmp.Or(citation.Link, target)
	}
	if !strings.HasPrefix(target, "http://") && !strings.HasPrefix(target, "https://") {
		return ""
	}
	return target
}
