package audit

import (
	"fmt"
	"strings"
	"testing"
)

// spell writes each sentence as "line text <source>…", and then the links that back none.
func spell(d document) string {
	var lines []string
	for _, s := range d.sentences {
		line := fmt.Sprintf("%d %s", s.line, s.text)
		for _, l := range s.links {
			line += " <" + strings.TrimPrefix(l.url, "http://") + ">"
		}
		lines = append(lines, line+strings.Repeat(" <?>", len(s.unresolved)))
	}
	for _, l := range d.loose {
		lines = append(lines, fmt.Sprintf("%d loose <%s>", l.line, strings.TrimPrefix(l.url, "http://")))
	}
	return strings.Join(lines, "|")
}

var parseCases = []struct{ name, markdown, want string }{
	{"label in the sentence", "The [Starter plan](http://a) costs **$29**. It is new.", "1 The Starter plan costs $29. <a>|1 The Starter plan is new."},
	{"brackets", "It costs $29 ([Acme](http://a), [Docs](http://b)). It is new (see [this](http://c)).", "1 It costs $29. <a> <b>|1 It is new. <c>"},
	{"after the full stop", "It costs $29. [1](http://a) It is new.[[2]](http://b) It is red. [Acme docs](http://c)", "1 It costs $29. <a>|1 It is new. <b>|1 It is red. <c>"},
	{"opens the next sentence", "It is new. [Acme](http://a) makes it.", "1 It is new.|1 Acme makes it. <a>"},
	{"references", "It is new [1][2]. It is [red][x].\n\n[1]: http://a\n[2]: http://b\n[x]: http://c", "1 It is new. <a> <b>|1 It is red. <c>"},
	{"footnotes", "It is new.[^a] It is red[^b].\n\n[^a]: Acme, http://127.0.0.1:8/a.\n[^b]: [Docs](http://b)", "1 It is new. <127.0.0.1:8/a>|1 It is red. <b>"},
	{"prose after a mark", "It is new.[^a] [Acme](http://b) Cloud is red.\n\n[^a]: http://a", "1 It is new. <a>|1 Acme Cloud is red. <b>"},
	{"a number that is the fact", "The limit is [100](http://a). It has [12](http://b) ports.", "1 The limit is 100. <a>|1 The limit has 12 ports. <b>"},
	{"bare", "It is new (http://a/x_(y)). It is red. Source: <http://b#top>", "1 It is new. <a/x_(y)>|1 It is red. <b>"},
	{"attribution", "According to [the docs](http://a), it is new.", "1 it is new. <a>"},
	{"source on its own line", "> It is new.\n\nSource: [Acme](http://a)", "1 It is new. <a>"},
	{"code", "```\nIt is [x](http://a).\n```\n\n    http://b\n\nRun `[x](http://c)` now.", "7 Run [x](http://c) now."},
	{"no source", "It is ![x](http://a)[new](other.md) and [red](#b).", "1 It is new and red."},
	{"lines", "\uFEFF---\r\ntitle: x\r\n---\r\n# Head\r\n\r\nIt is\r\nnew. It is\r\n[red](http://a).\r\nIt &amp; I.", "6 It is new.|7 It is red. <a>|9 It & I."},
	{"titles", "- [Acme docs](http://a)\n- [It is new.](http://b)\n\n## Sources\n1. Acme, [Prices](http://c), 2024.", "2 It is new. <b>|1 loose <a>|5 loose <c>"},
	{"no-break spaces", "It is new.\u00A0It is [red](http://a).", "1 It is new.|1 It is red. <a>"},
	{"lower-case names", "Jobs run at night ([a](http://a)). `db_dump` is old. npm is new, etc. and red, e.g. here.", "1 Jobs run at night. <a>|1 db_dump is old.|1 npm is new, etc. and red, e.g. here."},
	{"numbered entries", "It is new [1]. It is red.[2][1]\n\n## Sources\n[1] Acme:\nhttp://a\n[2] [Docs](http://b)", "1 It is new. <a>|1 It is red. <b> <a>|5 loose <a>|6 loose <b>"},
	{"entries with no heading", "It is new \\[1\\].\n\n[1]: Acme, http://a", "1 It is new. <a>|3 loose <a>"},
	{"entries as bullets", "It is new [1].\n\nReferences\n\n- [1] http://a", "1 It is new. <a>|5 loose <a>"},
	{"lists and ranges", "It is new [1, 3–4].\n\n**Sources:**\n1. http://a\n3. http://c\n4. http://d", "1 It is new. <a> <c> <d>|4 loose <a>|5 loose <c>|6 loose <d>"},
	{"a bare list at the end", "[cite_start]It is new [cite: 1, 2].\n\n1. http://a\n1. [B](http://b)", "1 It is new. <a> <b>|3 loose <a>|4 loose <b>"},
	{"lists of references", "It is new [1, 2].\n\n[1]: http://a\n[2]: http://b", "1 It is new. <a> <b>"},
	{"lenticular", "It is new【1】. It is red.【1†L2-L9】\n\n# References\n【1】 http://a", "1 It is new. <a>|1 It is red. <a>|4 loose <a>"},
	{"superscript links", `It is new<sup>[1](http://a)</sup>. It is red.<sup><a href="http://b">2</a></sup>`, "1 It is new. <a>|1 It is red. <b>"},
	{"superscripts", "It is 4 km<sup>2</sup>.<sup>1</sup> It is red.¹ It is new [[1]](#r1).\n\n# Sources\n1. http://a", "1 It is 4 km². <a>|1 It is red. <a>|1 It is new. <a>|4 loose <a>"},
	{"marks that name nothing", "It is new [2]. Use `a[1]`. It is red.\ue200cite\ue202turn0search1\ue201\n\n# Sources\n1. http://a\n2. A book", "1 It is new. <?>|1 Use a[1].|1 It is red. <?>|4 loose <a>"},
	{"steps are no sources", "It is new [1].\n\n1. Open [it](http://a) now.\n2. Close the lid.", "1 It is new. <?>|3 Open it now. <a>|4 Close the lid."},
	{"table", "| Plan | Price | Source |\n|-|-|-|\n| Starter | $29 | [Acme](http://a) |", "3 Starter Price $29 <a>"},
}

func TestParse(t *testing.T) {
	for _, c := range parseCases {
		if got := spell(parse(c.markdown)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAPronounGetsTheSubjectBefore(t *testing.T) {
	for _, c := range [][3]string{
		{"The Caledonian Canal opened in 1822.", "It is 60 miles long.", "The Caledonian Canal is 60 miles long."},
		{"In 2019, Northwind bought a rival.", "Its revenue doubled.", "Northwind's revenue doubled."},
		{"The tool supports Linux and is free.", "In 2020, it added sync.", "In 2020, the tool added sync."},
		{"Heat pumps account for a fifth of sales.", "They need no gas.", "Heat pumps need no gas."},
		{"Ada Marsh, a chemist, won the prize.", "She lives in Leith.", "Ada Marsh lives in Leith."},
		{"SQLite is small.", "It is possible to embed a server.", "It is possible to embed a server."},
		{"There is a limit.", "It is low.", "It is low."},
	} {
		if got := withSubject(c[1], c[0]); got != c[2] {
			t.Errorf("after %q: got %q", c[0], got)
		}
	}
}

func TestAbsenceNeedsAScope(t *testing.T) {
	for text, want := range map[string]bool{
		"There is no evidence of a breach.":              true,
		"No other vendor offers this.":                   true,
		"There is no mention of it in the release notes": false,
		"As of May 2025 there are no known exploits.":    false,
		"Is it true that there is no limit?":             false,
		"The plan has no setup fee.":                     false,
	} {
		if got := (sentence{text: text}).deniesWithoutScope(); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range parseCases {
		f.Add(c.markdown)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		d := parse(markdown)
		lines := strings.Count(markdown, "\n") + strings.Count(markdown, "\r") + 1
		cited := 0
		for _, s := range d.sentences {
			if s.text == "" || s.line < 1 || s.line > lines {
				t.Errorf("the sentence %q is on line %d of %d", s.text, s.line, lines)
			}
			cited += min(len(s.links), 1)
		}
		if a := newTally(d).audit(); len(a.Outcomes) != cited {
			t.Errorf("%d outcomes for %d cited sentences", len(a.Outcomes), cited)
		}
	})
}
