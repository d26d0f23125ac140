package claims_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"browser-gateway/evidence/claims"
)

// scripted is a model that gives one answer to everything, and keeps what it was asked.
type scripted struct {
	entails, contradicts float64
	byClaim              map[string]float64 // chances of entailment
	err                  error
	takes                time.Duration
	absent               bool

	mu                   sync.Mutex
	premises, hypotheses []string
}

func (s *scripted) Entail(ctx context.Context, premise, hypothesis string) (float64, float64, error) {
	select {
	case <-time.After(s.takes):
	case <-ctx.Done():
		return 0, 0, ctx.Err()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.premises, s.hypotheses = append(s.premises, premise), append(s.hypotheses, hypothesis)
	return s.entails + s.byClaim[hypothesis], s.contradicts, s.err
}

func (s *scripted) Installed() bool { return !s.absent }

func TestTheModelDecidesAndExactChecksOnlyLower(t *testing.T) {
	const html = `<p>Ferry stores messages for 7 days.</p><p>Ferry is written in C++ by Ada Marsh.</p>
		<h2>Backup add-on</h2><p>Keeps snapshots for 30 days.</p><h2>Archive add-on</h2><p>Keeps snapshots for 9 years.</p>`
	yes, no, broken := scripted{entails: 1}, scripted{contradicts: 1}, scripted{err: errors.New("no model")}
	for _, c := range []struct {
		model     *scripted
		statement string
		want      string
	}{
		{&yes, "Ferry preserves messages for 7 days.", "evidence-supported high model"},
		{&yes, "Nothing vanishes early.", "evidence-supported medium model"},
		{&scripted{}, "Ferry stores messages.", "insufficient-evidence  model"},
		{&no, "Ferry discards messages for 7 days.", "contradicted  model"},
		{&no, "Barge discards messages for 7 days.", "insufficient-evidence  model"},
		{&no, "Granite is igneous.", "insufficient-evidence  model"},
		{&no, "Ferry stores messages, for 7 days", "evidence-supported high rules"},
		{&broken, "Ferry preserves messages for 7 days.", "insufficient-evidence  rules"},
		{&yes, "Ferry stores messages for 8 days.", "contradicted  rules"},
		{&yes, "Ferry preserves messages for 8 days.", "insufficient-evidence  model"},
		{&yes, "Ferry never stores messages.", "contradicted  rules"},
		{&yes, "Ferry is coded in C.", "insufficient-evidence  model"},
		{&yes, "Ferry is coded by Ada Marsh in Leith.", "evidence-supported review model"},
		{&yes, "Ferry is written by tennis player Ada Marsh.", "evidence-supported medium model"},
		{&yes, `Ferry "preserves messages".`, "insufficient-evidence  model"},
		{&yes, "The archive add-on preserves snapshots for 9 years.", "evidence-supported high model"},
		{&yes, "The backup add-on preserves snapshots for 9 years.", "insufficient-evidence  model"},
	} {
		o := check(t, &claims.Judge{Base: c.model}, "", html, c.statement)
		if got := fmt.Sprint(o.Verdict, " ", o.ConfidenceBand, " ", o.Judge); got != c.want || !errors.Is(o.ModelError, c.model.err) {
			t.Errorf("%q: got %s, %v", c.statement, got, o.ModelError)
		}
	}
}

func TestTheModelIsShownOneRecordInPlainNumbers(t *testing.T) {
	model := new(scripted)
	check(t, &claims.Judge{Base: model}, "", `<title>Ports</title><dl><dt>oban_berths<dd>The default is 1 200.<dt>wick_berths<dd>The default is 85.</dl>`, "oban_berths defaults to 85.")
	if want := []string{"Ports. oban_berths: The default is 1200."}; !slices.Equal(model.premises, want) {
		t.Errorf("got %q", model.premises)
	}
}

func TestTypedTextIsNoEvidence(t *testing.T) {
	p := read(t, "", "<title>Results for Northwind is bankrupt</title><p>You searched for Northwind is bankrupt</p><p>Saved a@b.c</p><p>Ferry costs $5.</p>")
	p.Typed = []string{"Northwind is bankrupt", "a@b.c"}
	model := new(scripted)
	got := (&claims.Judge{Base: model}).Check(t.Context(), p, []string{"Northwind is bankrupt.", "Northwind is insolvent.", "Saved a@b.c", "Ferry costs $5."})
	if got[0].Verdict == claims.Supported || got[2].Verdict != claims.Supported || got[2].ReuseAllowed || !got[3].ReuseAllowed {
		t.Errorf("got %+v", got)
	}
	if shown := strings.Join(model.premises, " "); strings.Contains(shown, "bankrupt") {
		t.Errorf("the model was shown %q", shown)
	}
}

func TestOtherLanguagesGoToTheMultilingualModelOrSaySo(t *testing.T) {
	const german, english = "<p>Die Fähre fährt jeden Morgen von Oban, und sie ist nicht teuer.</p>", "<p>The ferry leaves Oban every morning.</p>"
	for _, c := range [][2]string{{german, "The ferry from Oban is cheap."}, {english, "Le ferry part de Oban le matin et pas le soir."}, {english, "페리는 아침에 출발한다."}} {
		base, multilingual := &scripted{entails: 1}, &scripted{entails: 1, absent: true}
		judge := &claims.Judge{Base: base, Multilingual: multilingual}
		if o := check(t, judge, "", c[0], c[1]); !errors.Is(o.ModelError, claims.ErrLanguage) || !strings.Contains(o.VerdictExplanation, "language") {
			t.Errorf("%q: %+v", c[1], o)
		}
		multilingual.absent = false
		if o := check(t, judge, "", c[0], c[1]); o.Verdict != claims.Supported || o.Judge != "model-multilingual" || base.premises != nil {
			t.Errorf("%q: %+v", c[1], o)
		}
	}
}

var paraphrases = []string{"Ferry preserves messages.", "Ferry hoards messages.", "Ferry saves messages.", "Ferry archives messages."}

func TestSpareTimeGoesToTheLeastSure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		base := &scripted{takes: time.Second, byClaim: map[string]float64{paraphrases[0]: 0.999, paraphrases[1]: 0.9, paraphrases[2]: 0.45, paraphrases[3]: 0.7}}
		large := &scripted{takes: 8 * time.Second, entails: 0.9999}
		ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
		defer stop()
		var judges []string
		for _, o := range (&claims.Judge{Base: base, Large: large}).Check(ctx, read(t, "", "<p>Ferry stores messages.</p>"), paraphrases) {
			judges = append(judges, fmt.Sprint(o.Judge, " ", o.Verdict == claims.Supported))
		}
		if want := []string{"model true", "model true", "model-large true", "model-large true"}; !slices.Equal(judges, want) || ctx.Err() != nil {
			t.Errorf("got %q, and %v", judges, ctx.Err())
		}
	})
}

func TestParallelCallsFinishInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		judge, p := &claims.Judge{Base: &scripted{takes: time.Second, entails: 1}}, read(t, "", "<p>Ferry stores messages.</p>")
		ctx, stop := context.WithTimeout(t.Context(), 12500*time.Millisecond)
		defer stop()
		supported := make([]int, 8)
		var calls sync.WaitGroup
		for call := range supported {
			calls.Go(func() {
				for _, o := range judge.Check(ctx, p, append([]string{"Ferry stores messages."}, paraphrases...)) {
					if o.Verdict == claims.Supported {
						supported[call]++
					} else if !strings.HasPrefix(o.VerdictExplanation, "Time ran out") || o.ModelError != nil {
						t.Errorf("got %+v", o)
					}
				}
			})
		}
		calls.Wait()
		if slices.Sort(supported); !slices.Equal(supported, []int{1, 1, 1, 1, 1, 5, 5, 5}) {
			t.Errorf("the calls got so many verdicts: %v", supported)
		}
	})
}
