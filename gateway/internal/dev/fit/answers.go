package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"

	"browser-gateway/config"
	"browser-gateway/engines/subprocess/nli"
)

const answersVersion = 1

type question struct {
	Version                    int
	Model, Premise, Hypothesis string
}

// answer is a line of the file of answers.
type answer struct {
	question

	Entails, Contradicts float64
}

// rememberingModel asks the model each question once. It serves one caller at a time.
type rememberingModel struct {
	*nli.Model

	name  string
	file  *os.File
	known map[question]answer
}

func openModel(path string) (*rememberingModel, error) {
	cfg, err := config.FromEnvironment()
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	m := &rememberingModel{nli.New(cfg, slog.New(slog.DiscardHandler)), nli.Base.Locate(cfg).Folder, file, map[question]answer{}}
	for decoder := json.NewDecoder(file); decoder.More(); {
		var a answer
		if err := decoder.Decode(&a); err != nil {
			m.Close()
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		m.known[a.question] = a
	}
	return m, nil
}

func (m *rememberingModel) Entail(ctx context.Context, premise, hypothesis string) (entails, contradicts float64, err error) {
	q := question{answersVersion, m.name, premise, hypothesis}
	if a, ok := m.known[q]; ok {
		return a.Entails, a.Contradicts, nil
	}
	if entails, contradicts, err = m.Model.Entail(ctx, premise, hypothesis); err != nil {
		return 0, 0, err
	}
	m.known[q] = answer{q, entails, contradicts}
	return entails, contradicts, json.NewEncoder(m.file).Encode(m.known[q])
}

func (m *rememberingModel) Close() {
	m.Model.Close()
	_ = m.file.Close()
}
