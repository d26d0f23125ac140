package score

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/evidence/claims"
	"browser-gateway/gateway/internal/dev/measure/rig"
)

var labels = []string{"supported", "contradicted", "insufficient", "not-supported"}

// claimCase is a page, a claim, and what a person said of the two.
type claimCase struct {
	header
	Claim, Label, HTML, Lang string
}

func (c *claimCase) complete() error {
	c.Lang = cmp.Or(c.Lang, map[string]string{"klue-nli": "ko"}[c.Set], "en")
	if c.Claim == "" || c.HTML == "" {
		return errors.New("a case needs a claim and its page's html; for a corpus of pages, name the file " + pageIndex)
	} else if !slices.Contains(labels, c.Label) {
		return fmt.Errorf("the label %q is none of %s", c.Label, strings.Join(labels, ", "))
	}
	return nil
}

type judged struct {
	*claimCase
	outcome claims.Outcome
	ms      float64
}

func (j judged) isTrue() bool { return j.Label == "supported" }

func (j judged) supported() bool { return j.outcome.Verdict == claims.Supported }

// fault says how the gateway broke its promise of a verdict that quotes the page, if it did.
func (j judged) fault() string {
	quote := j.outcome.PrimarySupportSnippet
	switch {
	case j.outcome.Verdict == "":
		return "has no verdict"
	case quote == nil && j.supported(), quote != nil && !quotes(quote.Snippet, j.HTML):
		return "does not quote its page"
	}
	return ""
}

var tag = regexp.MustCompile(`<[^>]*>`)

// quotes compares only letters and digits, and lets a quote skip between cells, between lines and at an ellipsis.
func quotes(quote, page string) bool {
	letters := func(text string) string { return strings.Join(words(text), "") }
	whole := letters(html.UnescapeString(tag.ReplaceAllString(page, "")))
	parts := strings.FieldsFunc(quote, func(c rune) bool { return strings.ContainsRune("|…\n", c) })
	return letters(quote) != "" && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(whole, letters(part)) })
}

func scoreClaims(ctx context.Context, r *rig.Rig, files []string, o Options, out io.Writer) error {
	cases, err := readCases[claimCase](o, files...)
	if err != nil {
		return err
	}
	judge, settings := "the model", []string(nil)
	if o.RulesOnly || nli.Off(r.Config) || nli.Base.Locate(r.Config).Check() != nil {
		judge, settings = "rules alone", []string{"MODEL=off"}
	}
	g, err := startReader(ctx, r, settings...)
	if err != nil {
		return err
	}
	defer g.close()
	fmt.Fprintf(out, "%d claims, judged with %s\n", len(cases), judge)
	var all []judged
	for _, c := range cases {
		result, ms, err := g.call(ctx, "browser_verify", rig.Args{"url": g.serve(utf8HTML, []byte(c.HTML)), "claims": []string{c.Claim}, "browser": "never"})
		if err != nil {
			return fmt.Errorf("%s: %w", c.ID, err)
		}
		j := judged{claimCase: c, ms: ms}
		if len(result.ClaimOutcomes) > 0 {
			j.outcome = result.ClaimOutcomes[0]
		}
		all = append(all, j)
	}
	return reportClaims(all, o.Worst, out)
}

// tally counts the claims of a group. Each pair is indexed by truth: false claims, then true ones.
type tally struct {
	cases, supported, reusable [2]int
	times                      []float64
}

func (t *tally) add(j judged) {
	truth := 0
	if j.isTrue() {
		truth = 1
	}
	if t.cases[truth]++; j.supported() {
		t.supported[truth]++
	}
	if j.outcome.ReuseAllowed {
		t.reusable[truth]++
	}
	t.times = append(t.times, j.ms)
}

func (t *tally) falseSupport() float64 { return ratio(t.supported[0], t.cases[0]) }

func (t *tally) balancedAccuracy() float64 {
	return (ratio(t.supported[1], t.cases[1]) + 1 - t.falseSupport()) / 2
}

func (t *tally) write(out io.Writer, name string, accuracy float64) {
	fmt.Fprintf(out, "%-12s %6d %17.1f%% %13.1f%% %15.1f%% %14.1f%% %10.1f\n", name, len(t.times), 100*accuracy, 100*t.falseSupport(),
		100*ratio(t.reusable[1], t.reusable[0]+t.reusable[1]), 100*ratio(t.reusable[1], t.cases[1]), rig.Median(t.times))
}

// tallies groups the claims by a key, in the order of first appearance.
func tallies(all []judged, key func(judged) string) (order []string, groups map[string]*tally) {
	groups = map[string]*tally{}
	for _, j := range all {
		if groups[key(j)] == nil {
			order, groups[key(j)] = append(order, key(j)), new(tally)
		}
		groups[key(j)].add(j)
	}
	return order, groups
}

func reportClaims(all []judged, wrong int, out io.Writer) error {
	fmt.Fprintln(out, "set           cases  balanced accuracy  false support  reuse precision  reuse coverage  median ms")
	languages, byLanguage := tallies(all, func(j judged) string { return j.Lang })
	for _, language := range languages {
		own := slices.DeleteFunc(slices.Clone(all), func(j judged) bool { return j.Lang != language })
		sets, bySet := tallies(own, func(j judged) string { return j.Set })
		accuracy := 0.0
		for _, set := range sets {
			bySet[set].write(out, set, bySet[set].balancedAccuracy())
			accuracy += bySet[set].balancedAccuracy() / float64(len(sets))
		}
		if len(sets) > 1 {
			byLanguage[language].write(out, "all in "+language, accuracy)
		}
	}
	var faults []error
	for _, j := range all {
		if wrong > 0 && j.isTrue() != j.supported() {
			wrong--
			fmt.Fprintf(out, "%s is %s, and got %s: %s\n", j.ID, j.Label, j.outcome.Verdict, j.Claim)
		}
		if fault := j.fault(); fault != "" {
			faults = append(faults, fmt.Errorf("%s %s", j.ID, fault))
		}
	}
	return errors.Join(faults...)
}
