package nli

import (
	"errors"
	"path/filepath"

	"browser-gateway/engines/subprocess/onnx"
	"browser-gateway/engines/subprocess/unigram"
	"browser-gateway/engines/subprocess/worker"
	"browser-gateway/gates/safe"
)

const workerName = "nli"

type question struct{ Premise, Hypothesis string }

type answer struct{ Entails, Contradicts float64 }

const (
	load   worker.Method[Files, worker.None] = "load"
	entail worker.Method[question, answer]   = "entail"
)

//nolint:gochecknoinits // it returns at once, except in the worker
func init() {
	worker.Serve(workerName, func(c *worker.Conn) {
		loaded := new(classifier) // the gateway sends one call at a time
		load.Handle(c, func(files Files) (worker.None, error) { return worker.None{}, loaded.open(files) })
		entail.Handle(c, loaded.answer)
	})
}

type classifier struct {
	config    *deberta
	tokenizer *unigram.Tokenizer
	session   *onnx.Session
}

func (c *classifier) open(files Files) (err error) {
	tokenizerRead := safe.Async(func() (err error) {
		c.tokenizer, err = unigram.Read(filepath.Join(files.Folder, TokenizerFile))
		return err
	})
	return errors.Join(c.openSession(files), <-tokenizerRead)
}

func (c *classifier) openSession(files Files) (err error) {
	if c.config, err = readConfig(filepath.Join(files.Folder, ConfigFile)); err != nil {
		return err
	}
	w, err := onnx.ReadWeights(filepath.Join(files.Folder, WeightsFile))
	if err != nil {
		return err
	}
	model, err := c.config.model(w)
	if err == nil {
		c.session, err = onnx.Open(files.Runtime, model, w.Folder)
	}
	return err
}

func (c *classifier) answer(q question) (answer, error) {
	tokens := c.tokenizer.Pair(q.Premise, q.Hypothesis, c.config.MaxTokens)
	if tokens == nil {
		return answer{}, nil
	}
	chances, err := c.session.Run(1, len(c.config.Labels), c.config.inputs(tokens)...)
	if err != nil {
		return answer{}, err
	}
	a := answer{Entails: float64(chances[c.config.label("entail")])}
	if at := c.config.label("contradict"); at >= 0 {
		a.Contradicts = float64(chances[at])
	}
	return a, nil
}
