package nli

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"browser-gateway/config"
	"browser-gateway/engines"
)

// What setup installs.
const (
	DefaultModel      = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
	LargeModel        = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
	MultilingualModel = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
)

// RuntimeVersion is that of ONNX Runtime which setup installs on this system.
var RuntimeVersion = runtimeVersionFor(runtime.GOOS, runtime.GOARCH)

func runtimeVersionFor(system, processor string) string {
	if system == "darwin" && processor == "amd64" {
		return "1.23.2" // the last that was built for Intel Macs
	}
	return "1.31.1"
}

// Role is a model's place in the cascade, by the name that setup knows it by.
type Role string

// The roles.
const (
	Base         Role = "model"
	Large        Role = "model-large"
	Multilingual Role = "model-multilingual"
)

// The files of a model's folder.
const (
	ConfigFile    = "config.json"
	TokenizerFile = "tokenizer.json"
	WeightsFile   = "model.safetensors"
)

// Files is where a model and the runtime are, or will be once installed.
type Files struct {
	Role    Role
	Name    string // on the hub; "" for a folder of the user's
	Folder  string
	Runtime string
}

// Off reports whether the operator wants no model.
func Off(cfg *config.Config) bool { return strings.EqualFold(cfg.Model, "off") }

// Locate says where the role's model belongs. The variable MODEL chooses the base one.
func (r Role) Locate(cfg *config.Config) Files {
	name := map[Role]string{Base: DefaultModel, Large: LargeModel, Multilingual: MultilingualModel}[r]
	if r == Base && cfg.Model != "" && !Off(cfg) {
		name = cfg.Model
	}
	files := Files{Role: r, Folder: name, Runtime: Runtime(cfg)}
	if _, err := os.Stat(name); err != nil && filepath.IsLocal(name) && strings.Count(name, "/") == 1 {
		files.Name, files.Folder = name, Folder(cfg, name)
	}
	return files
}

// Folder is where the model with this name on the hub is, or will be once installed.
func Folder(cfg *config.Config, name string) string {
	return filepath.Join(cfg.CacheDir, "models", filepath.FromSlash(name))
}

// Runtime is the same for ONNX Runtime's library.
func Runtime(cfg *config.Config) string {
	library := cmp.Or(map[string]string{"darwin": "libonnxruntime.dylib", "windows": "onnxruntime.dll"}[runtime.GOOS], "libonnxruntime.so")
	return filepath.Join(cfg.CacheDir, "onnxruntime", RuntimeVersion, library)
}

// Check says what is missing.
func (f Files) Check() error {
	for _, path := range []string{filepath.Join(f.Folder, WeightsFile), filepath.Join(f.Folder, ConfigFile), filepath.Join(f.Folder, TokenizerFile), f.Runtime} {
		if _, err := os.Stat(path); err != nil {
			return engines.Errorf(engines.CodeEngineUnavailable, "the entailment model is not installed: there is no %s", path).
				WithHint("run `browser-gateway setup %s`", f.Role)
		}
	}
	return nil
}
