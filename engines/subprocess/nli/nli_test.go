package nli

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/unigram"
)

type example struct {
	Text, Hypothesis     string
	Tokens               []int64
	Entails, Contradicts float64
}

func reference(t *testing.T) (examples []example) {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	if err == nil {
		err = json.Unmarshal(data, &examples)
	}
	if err != nil || len(examples) == 0 {
		t.Fatal("no reference:", err)
	}
	return examples
}

func installed(t testing.TB) *config.Config {
	t.Helper()
	if testing.Short() {
		t.Skip("needs the model")
	}
	cfg, err := config.FromEnvironment()
	if err == nil {
		cfg.Model = ""
		err = Base.Locate(cfg).Check()
	}
	if err != nil {
		t.Fatal(err, "(`./test.sh install` installs it)")
	}
	return cfg
}

func TestTheTokenizerAgreesWithTheReference(t *testing.T) {
	tokenizer, err := unigram.Read(filepath.Join(Base.Locate(installed(t)).Folder, TokenizerFile))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range reference(t) {
		if got := tokenizer.Encode(e.Text); e.Hypothesis == "" && !slices.Equal(got, e.Tokens) {
			t.Errorf("%q: got %v, want %v", e.Text, got, e.Tokens)
		}
	}
	if slices.Contains(tokenizer.Encode("a [SEP] b"), tokenizer.Single("", 2)[1]) {
		t.Error("text was taken for the separator")
	}
	if got := len(tokenizer.Pair(strings.Repeat("word ", 900), "a claim", 512)); got != 512 {
		t.Errorf("a long premise gave %d tokens", got)
	}
}

func TestTheModelAgreesWithTheReference(t *testing.T) {
	cache, scratch := installed(t).CacheDir, t.TempDir()
	t.Setenv(config.Prefix+"CACHE_DIR", cache)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "TMPDIR"} {
		t.Setenv(name, scratch)
	}
	model := New(installed(t), Base, slog.New(slog.DiscardHandler))
	defer func() {
		model.Close()
		if written, _ := os.ReadDir(scratch); len(written) > 0 {
			t.Errorf("the runtime wrote %v, as it does when its telemetry is on", written)
		}
	}()
	over, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := model.Entail(over, "a", "b"); !errors.Is(err, context.Canceled) {
		t.Errorf("a call that was over gave %v", err)
	}
	for _, e := range reference(t) {
		if e.Hypothesis == "" {
			continue
		}
		entails, contradicts, err := model.Entail(t.Context(), e.Text, e.Hypothesis)
		if err != nil || math.Abs(entails-e.Entails) > 0.002 || math.Abs(contradicts-e.Contradicts) > 0.002 {
			t.Errorf("%q: got %.5f and %.5f (%v), want %v and %v", e.Hypothesis, entails, contradicts, err, e.Entails, e.Contradicts)
		}
	}
}

func TestABrokenModelIsAnErrorAndNoCrash(t *testing.T) {
	cfg := installed(t)
	cfg.Model = t.TempDir()
	for _, name := range []string{ConfigFile, TokenizerFile, WeightsFile} {
		if err := os.WriteFile(filepath.Join(cfg.Model, name), []byte(`{"model_type": "bert"}`), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	model := New(cfg, Base, slog.New(slog.DiscardHandler))
	defer model.Close()
	if _, _, err := model.Entail(t.Context(), "a", "b"); !engines.HasCode(err, engines.CodeEngineUnavailable) || !strings.Contains(err.Error(), "DeBERTa-v3") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkEntail(b *testing.B) {
	model := New(installed(b), Base, slog.New(slog.DiscardHandler))
	defer model.Close()
	for _, size := range []struct {
		name      string
		sentences int
	}{{"first", 1}, {"20 tokens", 1}, {"100 tokens", 9}, {"250 tokens", 24}} {
		b.Run(size.name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := model.Entail(b.Context(), strings.Repeat("The ferry leaves at seven every morning in May. ", size.sentences), "The boat goes early."); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
