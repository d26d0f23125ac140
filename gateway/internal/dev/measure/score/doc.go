// Package score measures how well the gateway reads the pages, or judges the claims, of a corpus.
//
// Each page is served on loopback and read with no browser. The answer is the whole read view, without Markdown's marks,
// link targets, images and list numbers. Both sides are case-folded and cut into words, each Han or kana character being
// one. Precision and recall are of shared runs of words: 1 at a time, and 4 in the set aeb, as that benchmark does. With
// snippets, they are of the wanted snippets among those found, and of those found among the wanted. F1 is taken for each
// page and averaged over a set. The set traf is served with no charset, since its pages keep their own.
//
// A claim is true if its label is supported. Balanced accuracy is the mean of two shares: true claims that got
// evidence-supported, and false ones that did not. For a language it is the mean of its sets; the default is en, and ko in
// klue-nli. The command fails if a read fails, or a claim gets no verdict, is supported without a quote, or has a quote
// that is not on its page.
package score
