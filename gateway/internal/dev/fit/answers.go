package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"browser-gateway/evidence/claims"
	"browser-gateway/evidence/words"
)

const answersVersion = 2

// answer is a line of the file of answers.
type answer struct {
	Version  int
	Question string // the SHA-256 of the model's name and its texts, with a zero byte between each two
	Scores   []float64
}

// answers asks the models each question once. It serves one caller at a time.
type answers struct {
	file  *os.File
	known map[string][]float64
}

func openAnswers(path string) (*answers, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	all := &answers{file, map[string][]float64{}}
	for decoder := json.NewDecoder(file); decoder.More(); {
		var a answer
		if err := decoder.Decode(&a); err != nil {
			_ = file.Close()
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all.known[a.Question] = a.Scores
	}
	return all, nil
}

func (a *answers) once(question []string, ask func() ([]float64, error)) ([]float64, error) {
	sum := sha256.Sum256([]byte(strings.Join(question, "\x00")))
	key := hex.EncodeToString(sum[:])
	if scores, ok := a.known[key]; ok {
		return scores, nil
	}
	scores, err := ask()
	if err != nil {
		return nil, err
	}
	a.known[key] = scores
	return scores, json.NewEncoder(a.file).Encode(answer{answersVersion, key, scores})
}

type rememberedModel struct {
	claims.Model
	*answers

	name string
}

func (m rememberedModel) Entail(ctx context.Context, premise, hypothesis string) (entails, contradicts float64, err error) {
	scores, err := m.once([]string{m.name, premise, hypothesis}, func() ([]float64, error) {
		entails, contradicts, err := m.Model.Entail(ctx, premise, hypothesis)
		return []float64{entails, contradicts}, err
	})
	if err != nil {
		return 0, 0, err
	}
	return scores[0], scores[1], nil
}

type rememberedMeaning struct {
	words.Meaning

	store *answers
	name  string
}

func (m rememberedMeaning) Similar(ctx context.Context, query string, texts []string) ([]float64, error) {
	return m.store.once(append([]string{m.name, "similar", query}, texts...), func() ([]float64, error) { return m.Meaning.Similar(ctx, query, texts) })
}

func (m rememberedMeaning) Answers(ctx context.Context, query string, texts []string) ([]float64, error) {
	return m.store.once(append([]string{m.name, "answers", query}, texts...), func() ([]float64, error) { return m.Meaning.Answers(ctx, query, texts) })
}
