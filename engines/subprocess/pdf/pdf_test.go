package pdf

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/pdf/pdftest"
	"browser-gateway/evidence/page"
)

func TestFiles(t *testing.T) {
	lib, err := load(file{CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	key := "<" + strings.Repeat("ab", 32) + ">"
	for body, want := range map[string]string{
		pdftest.Make("", "The ferry leaves the har-\nbour at nine on every day\nbut Sunday.\nIt is red."): "The ferry leaves the harbour at nine on every day but Sunday.\nIt is red.",
		pdftest.Make("", "Oban to Craignure return 14\nOban to Lochboisdale one 21"):                      "return 14\nOban",
		pdftest.Make("", "", "Fares"): "1 of 2 pages (blank, scanned or damaged): 1]\n\n[page 2]\nFares",
		pdftest.Make("", ""):          "OCR",
		pdftest.Make("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O"+key+"/U"+key+">>", "Private"): "password",
		pdftest.Make("", "Cut")[:60]: "download it again",
	} {
		var sheets []sheet
		info, err := lib.read([]byte(body), func(s sheet) error { sheets = append(sheets, s); return nil })
		var got string
		if p, err := assemble(info, sheets, err); err != nil {
			got = engines.AsError(err).Hint
		} else {
			got = p.Show(page.Read).Body
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

// BenchmarkGrowth shows that time and memory follow the number of pages.
func BenchmarkGrowth(b *testing.B) {
	lib, err := load(file{CacheDir: b.TempDir(), Body: make([]byte, interpretedBytes+1)}) // so that it is compiled
	if err != nil {
		b.Fatal(err)
	}
	text := strings.Repeat("The ferry leaves the harbour at nine on every day but Sunday.\n", 40)
	for _, pages := range []int{20, 200} {
		b.Run(strconv.Itoa(pages), func(b *testing.B) {
			body := []byte(pdftest.Make("", slices.Repeat([]string{text}, pages)...))
			b.SetBytes(int64(len(body)))
			b.ReportAllocs()
			for b.Loop() {
				var sheets []sheet
				info, err := lib.read(body, func(s sheet) error { sheets = append(sheets, s); return nil })
				if _, err := assemble(info, sheets, err); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
