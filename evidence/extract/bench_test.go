package extract_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/net/html"
)

var corpus = flag.String("pages", "", "a folder of *.html.gz for BenchmarkAgainstParse, in place of the fixtures")

// BenchmarkAgainstParse reports the median time for a page, beside that of parsing it and nothing else.
func BenchmarkAgainstParse(b *testing.B) {
	pages := benchmarkPages(b)
	var parsing, reading []time.Duration
	for b.Loop() {
		for _, markup := range pages {
			in := htmlInput(markup)
			start := time.Now()
			html.Parse(bytes.NewReader(in.Body))
			parsed := time.Now()
			read(b, in)
			parsing, reading = append(parsing, parsed.Sub(start)), append(reading, time.Since(parsed))
		}
	}
	median := func(times []time.Duration) float64 {
		slices.Sort(times)
		return times[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(median(parsing), "parse-ms")
	b.ReportMetric(median(reading), "extract-ms")
	b.ReportMetric(median(reading)/median(parsing), "ratio")
}

func benchmarkPages(b *testing.B) map[string]string {
	if *corpus == "" {
		return fixtures(b)
	}
	paths, _ := filepath.Glob(filepath.Join(*corpus, "*.html.gz"))
	if len(paths) == 0 {
		b.Fatalf("no *.html.gz in %s", *corpus)
	}
	pages := map[string]string{}
	for _, path := range paths {
		packed, _ := os.ReadFile(path)
		unpacked, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			b.Fatal(err)
		}
		markup, _ := io.ReadAll(unpacked)
		pages[path] = string(markup)
	}
	return pages
}
