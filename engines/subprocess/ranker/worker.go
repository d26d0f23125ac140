package ranker

import (
	"errors"
	"math"
	"slices"

	"browser-gateway/engines/subprocess/unigram"
	"browser-gateway/engines/subprocess/worker"
)

const (
	workerName = "ranker"

	longestText    = 1500 // characters; more would not fit in the tokens below
	embeddedTokens = 96
	queryTokens    = 64
	pairTokens     = 256

	maxRemembered = 30_000 // vectors, of 1.5 KB each
)

type files struct{ Runtime, Tokenizer, Embedder, CrossEncoder string }

type question struct {
	Query string
	Texts []string
}

const (
	load    worker.Method[files, worker.None]  = "load"
	similar worker.Method[question, []float64] = "similar"
	answers worker.Method[question, []float64] = "answers"
)

//nolint:gochecknoinits // it returns at once, except in the worker
func init() {
	worker.Serve(workerName, func(c *worker.Conn) {
		r := new(ranker) // the gateway sends one call at a time
		load.Handle(c, func(f files) (worker.None, error) { return worker.None{}, r.open(f) })
		similar.Handle(c, r.similar)
		answers.Handle(c, r.answers)
	})
}

type ranker struct {
	vocabulary             vocabulary // the English models share one
	tokens                 func(text string, limit int) []int64
	embedder, crossEncoder *bert
	vectors                map[string][]float32 // by text, for the next question about the same site
}

func (r *ranker) open(f files) error {
	var errs [3]error
	r.embedder, errs[0] = openBERT(f.Runtime, f.Embedder, false)
	if f.CrossEncoder == "" {
		tokenizer, err := unigram.Read(f.Tokenizer)
		r.tokens = tokenizer.Single
		return errors.Join(errs[0], err)
	}
	r.vocabulary, errs[1] = readVocabulary(f.Tokenizer)
	r.tokens = r.vocabulary.single
	r.crossEncoder, errs[2] = openBERT(f.Runtime, f.CrossEncoder, true)
	return errors.Join(errs[:]...)
}

func (r *ranker) similar(q question) ([]float64, error) {
	if r.vectors == nil || len(r.vectors) > maxRemembered {
		r.vectors = map[string][]float32{}
	}
	var fresh []string
	var sequences []sequence
	for _, text := range append(q.Texts, q.Query) {
		if _, known := r.vectors[text]; !known {
			tokens := r.tokens(text, embeddedTokens)
			fresh, sequences = append(fresh, text), append(sequences, sequence{tokens, len(tokens)})
		}
	}
	vectors, err := r.embedder.run(sequences)
	if err != nil {
		return nil, err
	}
	for i, text := range fresh {
		r.vectors[text] = slices.Clone(vectors[i])
	}
	scores := make([]float64, len(q.Texts))
	for i, text := range q.Texts {
		scores[i] = cosine(r.vectors[q.Query], r.vectors[text])
	}
	return scores, nil
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float32
	for i := range a {
		ab, aa, bb = ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return float64(ab) / math.Sqrt(float64(aa)*float64(bb))
}

func (r *ranker) answers(q question) ([]float64, error) {
	sequences := make([]sequence, len(q.Texts))
	for i, text := range q.Texts {
		sequences[i] = r.vocabulary.pair(q.Query, text)
	}
	odds, err := r.crossEncoder.run(sequences)
	scores := make([]float64, len(odds))
	for i := range odds {
		scores[i] = float64(odds[i][0])
	}
	return scores, err
}
