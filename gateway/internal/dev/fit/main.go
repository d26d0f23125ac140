// Command fit scores the judge, and chooses claims.Thresholds by cross-validation.
//
//	go run ./gateway/internal/dev/fit -answers FILE [-choose] [-cases] [-most N] [-pages DIR] SET.jsonl.gz...
//
// A set's lines have a "set", a "claim", a "label" and the "html" of a page, or in
// its place the path of a gzipped "page" under DIR. It uses the installed models,
// and keeps their answers in FILE so that the next run is quick.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"math"
	"os"
	"slices"

	"browser-gateway/config"
	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/engines/subprocess/ranker"
	"browser-gateway/evidence/claims"
)

var (
	answersPath = flag.String("answers", "", "keep the models' answers in this `file`")
	choosing    = flag.Bool("choose", false, "choose the thresholds")
	each        = flag.Bool("cases", false, "print every case's verdict too")
	most        = flag.Int("most", math.MaxInt, "take only the first `N` cases of each set")
	pages       = flag.String("pages", ".", "the `folder` that paths of pages start from")
)

func main() {
	if flag.Parse(); flag.NArg() == 0 || *answersPath == "" {
		log.Fatal("usage: fit -answers FILE [-choose] [-cases] [-most N] [-pages DIR] SET.jsonl.gz...")
	}
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	cfg, err := config.FromEnvironment()
	if err != nil {
		return err
	}
	examples, err := load(ctx, flag.Args(), *pages, *most)
	if err != nil {
		return err
	}
	store, err := openAnswers(*answersPath)
	if err != nil {
		return err
	}
	defer store.file.Close()
	judge, closeModels := newJudge(cfg, store)
	defer closeModels()
	judgeAll := func(thresholds claims.Thresholds) (all []judged) {
		judge.Thresholds = &thresholds
		for _, e := range examples {
			all = append(all, judged{e, judge.Check(ctx, e.read, []string{e.Claim})[0]})
		}
		return all
	}
	all := judgeAll(claims.Chosen())
	for _, j := range all {
		if *each {
			fmt.Fprintf(os.Stdout, "%s\t%s\t%s\t%s\t%s\t%v\t%s\t%q\n", j.Set, j.Label, j.Verdict, j.ConfidenceBand, j.Judge, j.MatchSignals, j.Claim, j.SupportSnippets)
		}
	}
	printScores(all)
	if *choosing {
		choose("Supported", []float64{0.3, 0.5, 0.7, 0.85}, accuracy, func(t *claims.Thresholds) *float64 { return &t.Supported }, judgeAll)
		choose("Reusable", []float64{0.95, 0.98, 0.99, 0.995}, reuseWorth, func(t *claims.Thresholds) *float64 { return &t.Reusable }, judgeAll)
		choose("Contradicted", []float64{0.8, 0.9, 0.95, 0.98}, contradictionWorth, func(t *claims.Thresholds) *float64 { return &t.Contradicted }, judgeAll)
	}
	return nil
}

func newJudge(cfg *config.Config, store *answers) (judge *claims.Judge, closeModels func()) {
	quiet := slog.New(slog.DiscardHandler)
	english, across := ranker.New(cfg, quiet), ranker.NewMultilingual(cfg, quiet)
	closers := []func(){english.Close, across.Close}
	model := func(role nli.Role) claims.Model {
		m := nli.New(cfg, role, quiet)
		closers = append(closers, m.Close)
		return rememberedModel{m, store, role.Locate(cfg).Folder}
	}
	judge = &claims.Judge{
		Base: model(nli.Base), Large: model(nli.Large), Multilingual: model(nli.Multilingual),
		Meaning: rememberedMeaning{english, store, ranker.Embedder}, AcrossLanguages: rememberedMeaning{across, store, ranker.MultilingualEmbedder},
	}
	return judge, func() {
		for _, closer := range closers {
			closer()
		}
	}
}

// choose picks a threshold's value on all folds but one, for each fold, and scores the cases that were held out.
func choose(name string, values []float64, measure func([]judged) float64, field func(*claims.Thresholds) *float64, judgeAll func(claims.Thresholds) []judged) {
	var runs [][]judged
	for _, value := range values {
		thresholds := claims.Chosen()
		*field(&thresholds) = value
		runs = append(runs, judgeAll(thresholds))
	}
	var heldOut []judged
	var picks []float64
	for fold := range folds {
		best, bestScore := 0, math.Inf(-1)
		for i, run := range runs {
			if score := meanOverSets(slices.DeleteFunc(slices.Clone(run), func(j judged) bool { return j.fold == fold }), measure); score > bestScore {
				best, bestScore = i, score
			}
		}
		picks = append(picks, values[best])
		heldOut = append(heldOut, slices.DeleteFunc(slices.Clone(runs[best]), func(j judged) bool { return j.fold != fold })...)
	}
	fmt.Fprintf(os.Stdout, "\n%s: the folds chose %v. On the cases held out:\n", name, picks)
	printScores(heldOut)
}
