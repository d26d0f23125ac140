package claims_test

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/page"
)

func check(t *testing.T, judge *claims.Judge, address, html, statement string) claims.Outcome {
	t.Helper()
	return judge.Check(t.Context(), read(t, address, html), []string{statement})[0]
}

func TestCitation(t *testing.T) {
	for html, want := range map[string]string{
		"<p>Ferry is well-known, and costs $5.</p>":                                             "Ferry%20is%20well%2Dknown%2C%20and%20costs%20%245.",
		"<p>Ferry costs $5 in each of the many lands where it is sold.</p>":                     "Ferry%20costs%20%245%20in%20each,lands%20where%20it%20is%20sold.",
		"<table><tr><th>Tool</th><th>Price</th></tr><tr><td>Ferry</td><td>$5</td></tr></table>": "Ferry,%245",
		"<table><tr><th>Tool<th>Price<tr><td>Ferry<td><ul><li>$5<li>Cash</ul></table>":          "Ferry,Cash",
	} {
		p := read(t, "https://example.com/a?b=c#top", html)
		c := new(claims.Judge).Check(t.Context(), p, []string{"Ferry costs $5."})[0].Citation
		if c.Link != "https://example.com/a?b=c#:~:text="+want || c.SHA256 != p.SHA256() || c.URL != p.URL {
			t.Errorf("%s: got %+v", html, c)
		}
	}
}

func TestEchoIsNoEvidence(t *testing.T) {
	const statement = "Northwind is bankrupt"
	for address, want := range map[string]claims.Verdict{
		"https://example.com/search?q=" + url.QueryEscape(statement): claims.Insufficient,
		"https://example.com/" + url.PathEscape(statement):           claims.Insufficient,
		"https://example.com/news/northwind-is-bankrupt":             claims.Supported,
	} {
		if o := check(t, new(claims.Judge), address, "<p>"+statement+"</p>", statement); o.Verdict != want || o.ReuseAllowed {
			t.Errorf("%s: got %s, reuse %v", address, o.Verdict, o.ReuseAllowed)
		}
	}
}

func TestNamesTheLikelyLink(t *testing.T) {
	o := check(t, new(claims.Judge), "https://example.com/", `<p>Welcome.</p><a href="/jobs">Jobs</a> <a href="/plans">Pricing</a>`, "Ferry is $5 a month.")
	if o.Verdict != claims.NeedsBrowsing || !strings.HasSuffix(o.NextActionHint, "against https://example.com/plans") {
		t.Errorf("got %s: %s", o.Verdict, o.NextActionHint)
	}
}

func TestPageThatDisagreesWithItself(t *testing.T) {
	o := check(t, new(claims.Judge), "", "<p>Ferry supports TLS.</p><p>Ferry does not support TLS.</p>", "Ferry supports TLS.")
	if o.Verdict != claims.Insufficient || len(o.SupportSnippets) != 2 {
		t.Errorf("got %s with %v", o.Verdict, o.SupportSnippets)
	}
}

func TestQuoteKeepsToTheMarkup(t *testing.T) {
	for html, want := range map[string]string{
		`<p>Ferry opened <span hidden>(2020-05-01)</span> in May 2020.</p>`: "Ferry opened … in May 2020.",
		`<p>Ferry opened in May 2020 on 4 km<sup>2</sup>.</p>`:              "Ferry opened in May 2020 on 4 km^2.",
		`<p>Ferry opened in May 2020 on 4 km&sup2;.</p>`:                    "Ferry opened in May 2020 on 4 km².",
	} {
		if got := check(t, new(claims.Judge), "", html, "Ferry opened in May 2020.").PrimarySupportSnippet.Snippet; got != want {
			t.Errorf("%s: got %q", html, got)
		}
	}
}

func TestAbstainsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	o := new(claims.Judge).Check(ctx, read(t, "", "<p>Ferry costs $5.</p>"), []string{"Ferry costs $5."})[0]
	if o.Verdict != claims.Insufficient || !strings.Contains(o.VerdictExplanation, "Time ran out") {
		t.Errorf("got %+v", o)
	}
}

func TestRefusesAnEssay(t *testing.T) {
	o := check(t, new(claims.Judge), "", "<p>Ferry costs $5.</p>", strings.Repeat("Ferry costs $5. ", 200))
	if o.Verdict != claims.Insufficient || !strings.Contains(o.VerdictExplanation, "limit") {
		t.Errorf("got %s: %s", o.Verdict, o.VerdictExplanation)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("Ferry costs $5, but not on Sundays.", "10 GB", "Ferry costs $5 and has the most storage")
	f.Add("직원은 없다?", "✗", "")
	f.Add("No. That is false.", "", "not the only 2 of 3")
	f.Fuzz(func(t *testing.T, sentence, cell, statement string) {
		if strings.Contains(sentence+cell, "<") {
			return // markup is the extractor's to survive
		}
		p := read(t, "https://example.com/?q=a+b", fmt.Sprintf(`<h1>%[2]s</h1><p>%[1]s</p><table><tr><th>Plan</th><th>Storage</th></tr>
			<tr><td>Ferry</td><td>%[2]s</td></tr><tr><td>%[1]s</td><td>2 GB</td></tr></table><table><tr><th>%[2]s</th><td>%[1]s</td></tr></table>`, sentence, cell))
		for _, o := range new(claims.Judge).Check(t.Context(), p, []string{statement, sentence, cell}) {
			checkQuotes(t, p, o)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	p, _, statements := fixture(b, "testdata/report.txt")
	for _, copies := range []int{1, 50, 1000} {
		long := *p
		for range copies - 1 {
			long.Blocks = append(long.Blocks, p.Blocks...)
		}
		b.Run(fmt.Sprintf("%dKB", copies*len(p.Source)/1000), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				new(claims.Judge).Check(b.Context(), &long, statements[i%len(statements):][:1])
			}
		})
	}
}

func TestNamesNoLinkThatActs(t *testing.T) {
	for href, label := range map[string]string{
		"/posts/7/edit": "Mooring fees", "/login?next=/fees": "Mooring fees", "/a?action=vote": "Mooring fees", "/fees.zip": "Mooring fees",
		"/a": "Sign in for mooring fees", "/b": "Subscribe to mooring fees",
	} {
		o := check(t, new(claims.Judge), "https://example.com/", `<p>Welcome.</p><a href="`+href+`">`+label+`</a>`, "Mooring fees are 31 pounds.")
		if o.Verdict != claims.Insufficient {
			t.Errorf("%s, %q: %s", href, label, o.NextActionHint)
		}
	}
}

func TestAnAbstentionShowsWhatIsNear(t *testing.T) {
	const html = "<p>The ferry leaves Oban at nine.</p><p>The ferry takes cars.</p><p>The ferry has a cafe.</p><p>The ferry is blue.</p><p>Tea is hot.</p>"
	if o := check(t, new(claims.Judge), "", html, "The ferry takes dogs."); len(o.Nearest()) < 2 || len(o.Nearest()) > 3 || o.Nearest()[0].Snippet != "The ferry takes cars." {
		t.Errorf("got %v", o.SupportSnippets)
	}
	if o := check(t, new(claims.Judge), "", html, "Granite is igneous."); o.SupportSnippets != nil || o.VerdictExplanation != "The page does not speak of this." {
		t.Errorf("got %+v", o)
	}
}

func TestWhatWasNotReadSettlesNothing(t *testing.T) {
	const table = "<table><tr><th>Order<th>Total<tr><td>Alpha<td>120<tr><td>Beta<td>480<tr><td>Gamma<td>75</table>"
	for statement, needsAll := range map[string]bool{
		"Beta has the highest total.": true, "There are 3 orders.": true, "The page does not mention Delta.": true, "Beta has a higher total than Alpha.": false,
	} {
		for _, unread := range [][]page.Unread{nil, {{Kind: page.UnreadMoreRows}}} {
			p := read(t, "", table)
			p.Unread = unread
			judge := &claims.Judge{Base: &scripted{entails: 1}}
			if unread == nil {
				judge.Base = nil
			}
			if o := judge.Check(t.Context(), p, []string{statement})[0]; (o.Verdict == claims.Supported) != (unread == nil || !needsAll) {
				t.Errorf("%q with %v unread is %s", statement, unread, o.Verdict)
			}
		}
	}
}

func TestNumbersAreReadAsThePageWritesThem(t *testing.T) {
	const yes, no, neither = claims.Supported, claims.Contradicted, claims.Insufficient
	for rows, want := range map[string][3]claims.Verdict{ // of 1200, 200 and 1.2
		"<td>1\u202f200<td>9":      {yes, no, no},
		"<td>1'200<td>9":           {yes, no, no},
		"<td>1,200<td>31.50":       {yes, no, no},
		"<td>1.200<td>31,50":       {yes, no, no},
		"<td>1.200<td>31.50":       {neither, no, yes},
		"<td>1,200<td>31,50":       {neither, no, yes},
		"<td>1.2E+03<td>3.150E+01": {yes, no, no},
		"<td>1.200<td>9":           {neither, neither, neither},
	} {
		p := read(t, "", "<table><tr><th>Port<th>Berths<th>Fee<tr><td>Oban"+rows+"<tr><td>Wick<td>85<td>7</table>")
		for i, o := range new(claims.Judge).Check(t.Context(), p, []string{"Oban has 1200 berths.", "Oban has 200 berths.", "Oban has 1.2 berths."}) {
			if o.Verdict != want[i] {
				t.Errorf("%s: %q is %s", rows, o.Statement, o.Verdict)
			}
		}
	}
}

func TestOnlyAPagesOwnSentenceIsReusableWithNoModel(t *testing.T) {
	for html, want := range map[string]bool{
		"<p>By default, Ferry keeps messages.</p>":                           true,
		"<p>By default Ferry keeps messages for a week.</p>":                 false,
		"<h2>Myths</h2><p>By default Ferry keeps messages.</p>":              false,
		"<p>By default Ferry keeps messages. That is false.</p>":             false,
		"<p>One user wrote:</p><p>By default Ferry keeps messages.</p>":      false,
		"<blockquote><p>By default Ferry keeps messages.</p></blockquote>":   false,
		"<p>Ferry is new.</p><p hidden>By default Ferry keeps messages.</p>": false,
	} {
		if o := check(t, new(claims.Judge), "", html, "By default Ferry keeps messages."); o.ReuseAllowed != want {
			t.Errorf("%s: %s, %s", html, o.Verdict, o.ConfidenceBand)
		}
	}
}
