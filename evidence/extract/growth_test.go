package extract_test

import (
	"flag"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
)

var usualSize = flag.Int("size", 100<<10, "the bytes of BenchmarkGrowth's smaller input")

// BenchmarkGrowth reports how many times more time and memory ten times the input takes.
func BenchmarkGrowth(b *testing.B) {
	inputs := map[string]func(size int) extract.Input{"office/word": wordInput, "office/workbook": workbookInput}
	for _, shape := range shapes {
		inputs[shape.name] = shape.input
	}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		b.Run(name, func(b *testing.B) {
			sizes := [2]extract.Input{inputs[name](*usualSize), inputs[name](10 * *usualSize)}
			var seconds, allocated [2]float64
			for b.Loop() {
				for i, in := range sizes {
					var before, after runtime.MemStats
					debug.FreeOSMemory() // or the smaller would run in pages that the larger had paid for
					runtime.ReadMemStats(&before)
					began := time.Now()
					read(b, in).Show(page.Read)
					seconds[i] += time.Since(began).Seconds()
					runtime.ReadMemStats(&after)
					allocated[i] += float64(after.TotalAlloc - before.TotalAlloc)
				}
			}
			b.ReportMetric(seconds[1]/seconds[0], "times-time")
			b.ReportMetric(allocated[1]/allocated[0], "times-memory")
		})
	}
}

func wordInput(size int) extract.Input {
	paragraphs := shape{unit: "<p><r><t>" + sentence + "</t></r></p><tbl><tr><tc><p><r><t>@</t></r></p></tc></tr></tbl>"}
	return saved("log.docx", wordFile(string(paragraphs.input(size).Body)))
}

func workbookInput(size int) extract.Input {
	const bytesInRow = 150 // unpacked
	book := excelize.NewFile()
	for row := 1; row <= size/bytesInRow; row++ {
		book.SetSheetRow("Sheet1", "A"+strconv.Itoa(row), &[]any{row, "Customer " + strconv.Itoa(row), 4.5})
	}
	file, _ := book.WriteToBuffer()
	return saved("orders.xlsx", file.String())
}
