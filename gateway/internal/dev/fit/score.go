package main

import (
	"fmt"
	"os"
	"slices"

	"browser-gateway/evidence/claims"
)

// share is the part of the cases among some for which a thing is so.
func share(all []judged, among, so func(judged) bool) float64 {
	var part, whole float64
	for _, j := range all {
		if among(j) {
			if whole++; so(j) {
				part++
			}
		}
	}
	return part / max(whole, 1)
}

func isFalse(j judged) bool        { return !j.holds() }
func isRefutable(j judged) bool    { return j.Label == "contradicted" }
func isSupported(j judged) bool    { return j.Verdict == claims.Supported }
func isContradicted(j judged) bool { return j.Verdict == claims.Contradicted }
func isReusable(j judged) bool     { return j.ReuseAllowed }

func accuracy(all []judged) float64 {
	return (share(all, judged.holds, isSupported) + 1 - share(all, isFalse, isSupported)) / 2
}

// reuseWorth breaks even where 19 of 20 reusable claims are true, and contradictionWorth where 9 of 10 accusations are just.
func reuseWorth(all []judged) float64 {
	return share(all, judged.holds, isReusable) - 19*share(all, isFalse, isReusable)
}

func contradictionWorth(all []judged) float64 {
	return share(all, isFalse, isContradicted) - 9*share(all, judged.holds, isContradicted)
}

func bySet(all []judged) (sets [][]judged) {
	for _, j := range all {
		i := slices.IndexFunc(sets, func(set []judged) bool { return set[0].Set == j.Set })
		if i < 0 {
			i, sets = len(sets), append(sets, nil)
		}
		sets[i] = append(sets[i], j)
	}
	return sets
}

// meanOverSets lets each set count alike, whatever its size.
func meanOverSets(all []judged, measure func([]judged) float64) (mean float64) {
	sets := bySet(all)
	for _, set := range sets {
		mean += measure(set) / float64(len(sets))
	}
	return mean
}

func printScores(all []judged) {
	fmt.Fprintln(os.Stdout, "set          cases  accuracy  false support  reuse precision  coverage  refuted  accused")
	for _, set := range bySet(all) {
		fmt.Fprintf(os.Stdout, "%-12s %5d %8.1f%% %13.1f%% %15.1f%% %8.1f%% %7.1f%% %7.1f%%\n", set[0].Set, len(set), 100*accuracy(set),
			100*share(set, isFalse, isSupported), 100*share(set, isReusable, judged.holds), 100*share(set, judged.holds, isReusable),
			100*share(set, isRefutable, isContradicted), 100*share(set, judged.holds, isContradicted))
	}
}
