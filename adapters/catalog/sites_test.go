package catalog

import (
	"flag"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"browser-gateway/adapters/declared"
	"browser-gateway/engines"
	"browser-gateway/gates"
)

var update = flag.Bool("update", false, "rewrite docs/catalog.md")

func standInClient() declared.Client {
	return declared.Client{Services: map[string]*url.URL{"SEARXNG_URL": {Scheme: "http", Host: "searxng.example"}}}
}

func TestEveryBuiltInPassesItsCases(t *testing.T) {
	source := declared.Folder("sites", standInClient())
	names, _ := source.Names()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			covered := map[engines.Code]bool{}
			err := source.Test(t.Context(), name, func(c declared.Case, err error) {
				if covered[c.Code] = true; err != nil {
					t.Errorf("%s: %v", c.Name, err)
				}
				if c.Code == "" && c.Replies[0].Request == "" {
					t.Errorf("%s: a case of records must give the request", c.Name)
				}
			})
			if err != nil {
				t.Fatal(err)
			}
			wanted := []engines.Code{"", engines.CodeSilentZero, engines.CodeRateLimited, engines.CodeAdapterDrift}
			if strings.HasSuffix(name, declared.PageSuffix) { // on any failure the page itself is read
				wanted = wanted[:1]
			}
			for _, code := range wanted {
				if !covered[code] {
					t.Errorf("no case ends with the code %q", code)
				}
			}
			adapter, _ := source.Open(name)
			if info := adapter.Info(); info.Description == "" || info.Docs == "" || info.Writes {
				t.Errorf("a built-in needs a description and docs, and only reads: %+v", info)
			}
		})
	}
}

const catalogHead = `# Built-in adapters

**None of these has been tried against its live site.** Some were written from a service's documentation, and many from a model's
knowledge of its API, so a link below is where to read more and need not have been a source. They are tested only against
replies that were written here in the same way, not recorded. With a network, ` + "`browser-gateway site check`" + ` runs every example and
reports drift. [Adapters](adapters.md) says how to use them and write your own. Mind each service's terms.

` + "`go test ./adapters/catalog -update`" + ` generates this page.

| Adapter | Gives | Arguments | Limits |
|---|---|---|---|
`

func TestTheManualListsTheCatalog(t *testing.T) {
	const path = "../../docs/catalog.md"
	chosen, err := New(new(gates.Gates), standInClient(), nil, t.TempDir()).chosen(arguments{}, new(engines.Collector))
	if err != nil {
		t.Fatal(err)
	}
	want := catalogHead
	cell := strings.NewReplacer("|", `\|`).Replace
	for _, adapter := range chosen {
		info := adapter.Info()
		want += fmt.Sprintf("| [%s](%s) | %s | %s | %s |\n", info.Name, info.Docs, cell(info.Description), Usage(info), cell(info.Note))
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Error("docs/catalog.md is out of date: run go test ./adapters/catalog -update")
	}
}
