// Package claims checks statements against a page, and quotes the page for every verdict.
//
// # Method
//
//  1. Retrieve. The page is cut into sentences and rows, each under its title, headings, term or card, and ranked by words
//     and by meaning. The best is joined by those that cover the rest of the claim, and by the rest of its record, to about
//     900 bytes. When the claim names a record, row or section, its neighbours are left out.
//  2. Read. An entailment model decides every claim but one that the page states word for word. The multilingual model
//     reads other languages. The large one rereads claims of which the first is under 99% sure, the least sure first, until
//     80% of the call's time has gone, and the two opinions are blended. Calls have the models in turn, and a second
//     opinion waits for other calls' first ones.
//  3. Check. The exact checks can only lower the verdict or its band.
//
// The band is high for one of the page's sentences in a plain context, or when the model is sure, no check objects, and the
// quotes have half of the claim's words. It is medium when the model is 90% sure, a table's extreme accounts for every
// word, or with no model a passage has all the words.
//
// A contradiction needs a model that is 90% sure, of a passage about the same thing that contradicts the claim by itself;
// it is then marked for review. Or it needs one passage that is the claim but for one figure or a negation. At the deadline
// the verdicts so far stand.
//
// # Exact checks
//
// Each is named as a guard. With the page, and a claim that it stops:
//
//	number           Basic costs $10 and Pro costs $20.   Pro costs $10.
//	unstated-number  More than 100 signed.                150 signed.
//	subject          It is written in C++.                It is written in C.
//	quotation        It was a strong year.                It was "a very strong year".
//	negation         It runs on Linux, not on Windows.    It runs on Windows.
//	hearsay          Fabrikam is reportedly bidding.      Fabrikam is bidding.
//	table            (three rows of 5,000)                Beta has the highest total.
//	echo             (it prints back the URL's ?q=)       (that same phrase)
//	disputed         It has TLS. It does not have TLS.    It has TLS.
//
// Some doubts only keep a claim from being reused: a rounded figure, a condition that it leaves out, a place that the page
// does not name, or names and figures that stand in different records.
//
// Units, currencies, rates, dates, versions, ranges and bounds are all read. "1.200" is read as the page's other numbers
// and its language show, and where they do not, the claim is undecided. Tables also answer extremes, comparisons, counts,
// sums, averages, differences, "all" and "only", and ages and durations up to when the page was read. Sums and the like can
// support a claim, but not refute it.
//
// "The page does not mention X" is supported when nothing is unread, all of the page is in English, and it has neither X's
// words nor others like them. Its quote is then only the start of the page.
//
// # Thresholds
//
// gateway/internal/dev/fit chose [Thresholds] by five-fold cross-validation on the tuning parts of the sets in
// docs/performance.md, with all of a page's claims in one fold. Where the folds could not tell two values apart, the one
// with less false support was taken. The pages in testdata are invented and model-labelled.
package claims
