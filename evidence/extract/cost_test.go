package extract_test

import (
	"errors"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"testing"
	"time"

	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
)

// BenchmarkCost sets what reading takes beside its estimate, in bytes for each byte of the document.
func BenchmarkCost(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			in := shape.input(1 << 20)
			var p *page.Page
			var peak int
			for b.Loop() {
				p = nil
				peak = peakOf(func() { p = read(b, in) })
			}
			for unit, bytes := range map[string]int{"peak": peak, "estimate": extract.Cost(b.Context(), in), "kept": p.Size()} {
				b.ReportMetric(float64(bytes)/float64(len(in.Body)), unit)
			}
		})
	}
}

// peakOf is the most that work adds to the live heap.
func peakOf(work func()) (peak int) {
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	live := func() int {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		return int(sample[0].Value.Uint64())
	}
	runtime.GC()
	runtime.GC() // pools are emptied in two steps
	before, done := live(), make(chan struct{})
	go func() {
		defer close(done)
		work()
		runtime.GC()
	}()
	for {
		select {
		case <-done:
			return max(peak, live()-before)
		case <-time.After(time.Millisecond):
			peak = max(peak, live()-before)
		}
	}
}

type shape struct{ name, mediaType, opening, unit, closing string }

const sentence = "The pilot of ferry @ met the harbour master at the north berth, and logged the tide. "

var shapes = []shape{
	{"csv/digits", "text/csv", "", strings.Repeat("1,", 99) + "1\n", ""},
	{"csv/narrow", "text/csv", "", "1,2\n", ""},
	{"csv/orders", "text/csv", "id,name,date,sum\n", "@,Customer @,2024-03-01,@.50\n", ""},
	{"json/numbers", "application/json", "[", "1,", "1]"},
	{"json/names", "application/json", `{"` + strings.Repeat("k", 190) + `":[`, "1,", "1]}"},
	{"json/records", "application/json", "[", `{"id":@,"name":"Customer @","tags":["a","b"],"paid":true},`, "1]"},
	{"json/lines", "application/json", "", "1\n", ""},
	{"xml/flags", "application/xml", "<r>", "<a/>", "</r>"},
	{"xml/records", "application/xml", "<r>", `<order id="@"><name>Customer @</name><sum>@</sum></order>`, "</r>"},
	{"xml/feed", "application/xml", "<rss><channel>", "<item><title>@</title><description>&lt;p>a&lt;p>b</description></item>", "</channel></rss>"},
	{"text/prose", "text/plain", "", sentence + "\n", ""},
	{"text/letters", "text/plain", "", "a\n \n", ""},
	{"markdown/prose", "text/markdown", "", "## Part @\n\n" + sentence + sentence + "See [the log](/log/@).\n\n", ""},
	{"markdown/items", "text/markdown", "", "- a\n", ""},
	{"markdown/marks", "text/markdown", "", "*a* `b` [c](d)\n\n", ""},
	{"markdown/cells", "text/markdown", "|a|b|c|d|\n|-|-|-|-|\n", "|1|2|3|4|\n", ""},
	{"html/prose", "text/html", "", `<h2>Part @</h2><p>` + sentence + sentence + `<a href="/log/@">The log</a></p>`, ""},
	{"html/letters", "text/html", "", "<p>a", ""},
	{"html/closed", "text/html", "", "<p>a</p>b", ""},
	{"html/cells", "text/html", "<table>", "<tr><td>1<td>2<td>3", ""},
	{"html/rows", "text/html", "<table>", "<tr><td>@</td><td>Customer @</td><td>4.50</td></tr>", ""},
	{"html/attributes", "text/html", "", "<i a b c d e f g h></i>", ""},
}

func (s shape) input(size int) extract.Input {
	body := []byte(s.opening)
	for i := 0; len(body) < size; i++ {
		body = append(body, strings.ReplaceAll(s.unit, "@", strconv.Itoa(i))...)
	}
	return extract.Input{URL: address, ContentType: s.mediaType, Body: append(body, s.closing...)}
}

func TestCostCoversWhatAPageKeeps(t *testing.T) {
	for _, shape := range shapes {
		in := shape.input(32 << 10)
		if cost, kept := extract.Cost(t.Context(), in), read(t, in).Size()-len(in.Body); cost < kept {
			t.Errorf("%s: the estimate is %d bytes, and the page keeps %d", shape.name, cost, kept)
		}
	}
}

func TestCopiesOfUnclosedElementsAreCountedOrRefused(t *testing.T) {
	paragraphs := strings.Repeat("<p>a", 60_000)
	plain, bold := htmlInput("<p>"+paragraphs), htmlInput("<p><b><i><u>"+paragraphs)
	if extract.Cost(t.Context(), bold) < 2*extract.Cost(t.Context(), plain) {
		t.Error("three copies in every paragraph cost too little")
	}
	var attributes strings.Builder
	for i := range 500 {
		attributes.WriteString(" a" + strconv.Itoa(i))
	}
	if _, err := extract.Page(t.Context(), htmlInput("<p><a"+attributes.String()+">"+paragraphs)); !errors.Is(err, extract.ErrTooDeep) {
		t.Errorf("500 attributes in every paragraph: %v", err)
	}
}
