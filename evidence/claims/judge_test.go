package claims_test

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"browser-gateway/config"
	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/engines/subprocess/ranker"
	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/extract"
	"browser-gateway/evidence/page"
	"browser-gateway/gateway/gatewaytest"
)

func read(t testing.TB, url, html string) *page.Page {
	t.Helper()
	p, err := extract.Page(t.Context(), extract.Input{URL: url, ContentType: "text/html; charset=utf-8", Body: []byte(html)})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Each file in testdata is a page, a line "-- claims --", and lines of an expectation and a claim.
func fixture(t testing.TB, path string) (p *page.Page, wants, statements []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	html, list, _ := strings.Cut(string(data), "-- claims --\n")
	for line := range strings.Lines(list) {
		want, statement, _ := strings.Cut(line, " ")
		wants, statements = append(wants, want), append(statements, strings.TrimSpace(statement))
	}
	return read(t, "https://example.com/page", html), wants, statements
}

// meets says whether an outcome is what a fixture expects. With leniently, an abstention always is.
func meets(o claims.Outcome, want string, leniently bool) bool {
	supported, contradicted := o.Verdict == claims.Supported, o.Verdict == claims.Contradicted
	return leniently && !supported && !contradicted || map[string]bool{
		"true":   supported,
		"false":  contradicted,
		"silent": !supported && !contradicted,
		"browse": o.Verdict == claims.NeedsBrowsing,
		"unsure": !o.ReuseAllowed,
		"open":   !contradicted,
		"not":    !supported,
	}[want]
}

// keepsFloor judges the fixtures, which are model-labelled. The floors are in percent: of verdicts that are
// as expected, and of those worse than an abstention. None of the latter may be reusable or accuse a true claim.
func keepsFloor(t *testing.T, judge *claims.Judge, leastRight, mostWrong int) {
	t.Helper()
	var all, right int
	var wrong []string
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		p, wants, statements := fixture(t, path)
		for i, o := range judge.Check(t.Context(), p, statements) {
			checkQuotes(t, p, o)
			switch all++; {
			case meets(o, wants[i], false):
				right++
			case meets(o, wants[i], true):
			case o.ReuseAllowed || wants[i] == "true":
				t.Errorf("%q is %s, %s: %v", o.Statement, o.Verdict, o.ConfidenceBand, o.PrimarySupportSnippet)
			default:
				wrong = append(wrong, o.Statement)
			}
		}
	}
	if all == 0 || 100*right < leastRight*all || 100*len(wrong) > mostWrong*all {
		t.Errorf("of %d verdicts %d are right, and these are wrong: %q", all, right, wrong)
	}
}

func TestRulesAloneKeepTheirFloor(t *testing.T) { keepsFloor(t, new(claims.Judge), 85, 3) }

// withBaseModel is the judge that `setup model` gives.
func withBaseModel(t *testing.T) *claims.Judge {
	t.Helper()
	gatewaytest.SkipIfShort(t)
	cfg, err := config.Load(gatewaytest.Environ(t, gatewaytest.Vars{"MODEL": ""}))
	if err == nil {
		err = errors.Join(nli.Base.Locate(cfg).Check(), ranker.Check(cfg))
	}
	if err != nil {
		t.Fatal(err, "(`./test.sh install` installs it)")
	}
	base, meaning := nli.New(cfg, nli.Base, slog.New(slog.DiscardHandler)), ranker.New(cfg, slog.New(slog.DiscardHandler))
	t.Cleanup(base.Close)
	t.Cleanup(meaning.Close)
	return &claims.Judge{Base: base, Meaning: meaning}
}

func TestTheBaseModelKeepsItsFloor(t *testing.T) { keepsFloor(t, withBaseModel(t), 92, 5) }

func checkQuotes(t testing.TB, p *page.Page, o claims.Outcome) {
	t.Helper()
	if (o.Verdict == claims.Supported || o.Verdict == claims.Contradicted) && o.PrimarySupportSnippet == nil {
		t.Errorf("%q: %s without a quote", o.Statement, o.Verdict)
	}
	for _, s := range o.SupportSnippets {
		found := false
		for i, block := range p.Blocks {
			inBlock := strings.Contains(block.Text, strings.Trim(s.Snippet, " |")) || block.Grid != nil && block.Grid.Caption == s.Snippet
			found = found || p.Ref(i) == s.StableRef && !block.Hidden && inBlock
		}
		if !found {
			t.Errorf("%q: %v is not on the page", o.Statement, s)
		}
	}
}

// countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context

	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestWheneverTimeEndsAnOutcomeIsWholeOrAbstains(t *testing.T) {
	p, _, statements := fixture(t, "testdata/pricing.txt")
	clock := &countdown{t.Context(), math.MaxInt}
	whole := new(claims.Judge).Check(clock, p, statements)
	checks, finished := math.MaxInt-clock.left, map[int]bool{}
	for left := 0; left < checks; left += 7 {
		clock.left = left
		done := 0
		for i, o := range new(claims.Judge).Check(clock, p, statements) {
			if reflect.DeepEqual(o, whole[i]) {
				done++
			} else if o.Verdict != claims.Insufficient || !strings.HasPrefix(o.VerdictExplanation, "Time ran out") {
				t.Fatalf("after %d checks, half an outcome: %+v", left, o)
			}
		}
		finished[done] = true
	}
	if !finished[0] || len(finished) < len(statements)/2 {
		t.Errorf("of %d outcomes, only these numbers were ever finished: %v", len(statements), finished)
	}
}

func TestAnEndedContextIndexesNothing(t *testing.T) {
	p := read(t, "", strings.Repeat("<h2>Tides</h2><p>The tide turns at noon.", 1000))
	check := func() { new(claims.Judge).Check(&countdown{Context: t.Context()}, p, []string{"The tide turns."}) }
	if allocations := testing.AllocsPerRun(1, check); allocations > 20 {
		t.Errorf("%.0f allocations", allocations)
	}
}
