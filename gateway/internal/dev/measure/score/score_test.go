package score

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"browser-gateway/config"
	"browser-gateway/gateway/cli"
	"browser-gateway/gateway/internal/dev/measure/rig"
)

// The test binary is the gateway too, which saves a build.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args, "mcp") {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

func run(t *testing.T, folder string) (string, error) {
	cfg, _ := config.Load(nil)
	r := rig.New(cfg, t.TempDir(), io.Discard)
	defer r.Close()
	r.Binary = os.Args[0]
	var out strings.Builder
	err := Corpus(t.Context(), r, folder, Options{Every: 1, Worst: 1, RulesOnly: true}, &out)
	return strings.Join(strings.Fields(out.String()), " "), err
}

func TestTheSamples(t *testing.T) {
	for folder, rows := range map[string][]string{
		"pages":  {"snippets 1 1.000 0.500 0.667", "texts 1 1.000 1.000 1.000", "mean of the sets 2 1.000 0.750 0.833", "ferry: precision", "2 succeeded"},
		"claims": {"rules alone", "ferry 4 75.0% 0.0% 100.0% 50.0%", "ferry-2 is supported, and got"},
	} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			table, err := run(t, "../../../../../testdata/release/corpus/"+folder)
			for _, row := range rows {
				if err != nil || !strings.Contains(table, row) {
					t.Errorf("%v; no %q in %s", err, row, table)
				}
			}
		})
	}
}

func TestGrades(t *testing.T) {
	for _, c := range []struct {
		answer, gold string
		run          int
		want         string
	}{
		{"# One\n\n1. [two](http://x.test/y) ![no](z) **th**ree\n\n```go\nfour\n```", "one 2 TWO three four", 1, "1.00 0.80"},
		{"a a a b", "a b c d", 1, "0.50 0.50"},
		{"a b c x", "a b c", 3, "0.50 1.00"},
		{"東京", "京都", 1, "0.50 0.50"},
		{"", "a", 4, "0.00 0.00"},
	} {
		g := (&pageCase{Text: c.gold, Run: c.run}).grade(c.answer)
		if got := fmt.Sprintf("%.2f %.2f", g.precision, g.recall); got != c.want {
			t.Errorf("%q against %q: %s, want %s", c.answer, c.gold, got, c.want)
		}
	}
}

func TestAQuoteMustBeOnThePage(t *testing.T) {
	for quote, want := range map[string]bool{"Fish & chips | $9": true, "Fish … $9": true, "Fish | $8": false, "…": false} {
		if quotes(quote, "<tr><td>Fish &amp; <b>chips</b><td>large<td>$9") != want {
			t.Errorf("%q is a quote: %v", quote, !want)
		}
	}
}

func TestABadCorpusIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"notes.txt", "", "docs/measuring.md"},
		{"a.jsonl", "\n{", "a.jsonl:2: each line"},
		{"a.jsonl", `{"id": "1", "set": "a", "claim": "c", "html": "h", "label": "true"}`, `"true" is none of supported`},
		{"a.jsonl", `{"version": 2}`, "version 1"},
		{"a.jsonl.gz", "{}", "a.jsonl.gz"},
		{"cases.jsonl", `{"id": "../x", "set": "a", "text": "t"}`, "cannot name a file"},
		{"cases.jsonl", "", "no case"},
	} {
		folder := t.TempDir()
		os.WriteFile(filepath.Join(folder, c.file), []byte(c.text), 0o600)
		if _, err := run(t, folder); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s holding %q: %v, want %s", c.file, c.text, err, c.want)
		}
	}
}
