// Package nli runs an entailment model in a worker, which starts on first use and exits when idle.
package nli

import (
	"context"
	"log/slog"
	"path/filepath"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/onnx"
	"browser-gateway/engines/subprocess/worker"
)

// Model is safe for concurrent use, and answers one question at a time.
type Model struct {
	*worker.Resident
	cfg  *config.Config
	role Role
}

// New starts nothing.
func New(cfg *config.Config, role Role, log *slog.Logger) *Model {
	return &Model{worker.NewResident(workerName, append(cfg.ChildEnv(), onnx.NoTelemetry), log, func(ctx context.Context, c *worker.Conn) error {
		_, err := load.Call(ctx, c, role.Locate(cfg))
		return err
	}), cfg, role}
}

// Installed reports whether there is a model to ask. It looks each time, so setup needs no restart.
func (m *Model) Installed() bool { return !Off(m.cfg) && m.role.Locate(m.cfg).Check() == nil }

// Entail gives the chances that the premise entails the hypothesis, and that it contradicts it.
// Together they may have about 500 tokens: a longer premise loses its end.
func (m *Model) Entail(ctx context.Context, premise, hypothesis string) (entails, contradicts float64, err error) {
	a, err := entail.Ask(ctx, m.Resident, question{premise, hypothesis})
	if err != nil && ctx.Err() == nil {
		err = engines.Errorf(engines.CodeEngineUnavailable, "the entailment model failed").Wrapping(err).WithHint("run `browser-gateway doctor`")
	}
	return a.Entails, a.Contradicts, err
}

// Multilingual reports whether the model reads more than English, which its vocabulary gives away:
// DeBERTa-v3 has 128,000 pieces, and mDeBERTa twice as many.
func (m *Model) Multilingual() bool {
	const englishAtMost = 200_000
	d, err := readConfig(filepath.Join(m.role.Locate(m.cfg).Folder, ConfigFile))
	return err == nil && d.Vocabulary > englishAtMost
}
