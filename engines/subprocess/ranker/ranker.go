// Package ranker runs the small models that rank texts by meaning, in a worker that starts on first use and exits when idle.
package ranker

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/engines/subprocess/onnx"
	"browser-gateway/engines/subprocess/worker"
	"browser-gateway/evidence/words"
)

// The models, by their names on the hub. The first two read English.
const (
	Embedder             = "sentence-transformers/all-MiniLM-L6-v2"
	CrossEncoder         = "cross-encoder/ms-marco-MiniLM-L6-v2"
	MultilingualEmbedder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

// The files of a model's folder.
const (
	VocabularyFile = "vocab.txt"
	WeightsFile    = nli.WeightsFile
)

// bytesPerCall keeps a call short, since a deadline is noticed only between calls.
const bytesPerCall = 8 << 10

// Check says what is missing of the English models.
func Check(cfg *config.Config) error { return english(cfg).check(nli.Base) }

// CheckMultilingual says what is missing of the multilingual one.
func CheckMultilingual(cfg *config.Config) error { return multilingual(cfg).check(nli.Multilingual) }

func english(cfg *config.Config) files {
	folder := nli.Folder(cfg, Embedder)
	return files{nli.Runtime(cfg), filepath.Join(folder, VocabularyFile), filepath.Join(folder, WeightsFile), filepath.Join(nli.Folder(cfg, CrossEncoder), WeightsFile)}
}

func multilingual(cfg *config.Config) files {
	folder := nli.Folder(cfg, MultilingualEmbedder)
	return files{nli.Runtime(cfg), filepath.Join(folder, nli.TokenizerFile), filepath.Join(folder, WeightsFile), ""}
}

func (f files) check(component nli.Role) error {
	for _, path := range []string{f.Runtime, f.Tokenizer, f.Embedder, f.CrossEncoder} {
		if _, err := os.Stat(path); err != nil && path != "" {
			return engines.Errorf(engines.CodeEngineUnavailable, "the ranking models are not installed: there is no %s", path).
				WithHint("run `browser-gateway setup %s`", component)
		}
	}
	return nil
}

// Models is a words.Meaning. It is safe for concurrent use.
type Models struct {
	*worker.Resident
	files files
	off   bool
}

// New gives the English models, and starts nothing.
func New(cfg *config.Config, log *slog.Logger) *Models { return newModels(cfg, log, english(cfg)) }

// NewMultilingual gives a model that compares texts across languages. It has no cross-encoder, so only Similar works.
func NewMultilingual(cfg *config.Config, log *slog.Logger) *Models {
	return newModels(cfg, log, multilingual(cfg))
}

func newModels(cfg *config.Config, log *slog.Logger, f files) *Models {
	return &Models{worker.NewResident(workerName, append(cfg.ChildEnv(), onnx.NoTelemetry), log, func(ctx context.Context, c *worker.Conn) error {
		_, err := load.Call(ctx, c, f)
		return err
	}), f, nli.Off(cfg)}
}

// Installed implements words.Meaning. It looks each time, so setup needs no restart.
func (m *Models) Installed() bool { return !m.off && m.files.check("") == nil }

// Similar implements words.Meaning.
func (m *Models) Similar(ctx context.Context, query string, texts []string) ([]float64, error) {
	return m.score(ctx, similar, query, texts)
}

// Answers implements words.Meaning.
func (m *Models) Answers(ctx context.Context, query string, texts []string) ([]float64, error) {
	return m.score(ctx, answers, query, texts)
}

func (m *Models) score(ctx context.Context, method worker.Method[question, []float64], query string, texts []string) (scores []float64, err error) {
	for len(scores) < len(texts) {
		q := question{Query: query}
		for size := 0; size < bytesPerCall && len(scores)+len(q.Texts) < len(texts); {
			text := words.Clip(texts[len(scores)+len(q.Texts)], longestText)
			q.Texts, size = append(q.Texts, text), size+len(text)+1
		}
		some, err := method.Ask(ctx, m.Resident, q)
		if err != nil {
			return scores, err
		}
		scores = append(scores, some...)
	}
	return scores, nil
}

var _ words.Meaning = (*Models)(nil)
