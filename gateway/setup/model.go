package setup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"browser-gateway/config"
	"browser-gateway/engines/subprocess/nli"
	"browser-gateway/engines/subprocess/ranker"
)

const maxModelBytes = 4 << 30

// BaseModel is the component that verdicts gain most from, and that setup offers.
func BaseModel() Component {
	base := modelComponent(nli.Base, "verdicts on claims that paraphrase their page, and finding by meaning (a 560 MB download)",
		ranker.Check, ranker.Embedder, ranker.CrossEncoder)
	models := base.Cached
	base.Cached = func(cfg *config.Config) []string {
		return append(models(cfg), "onnxruntime/"+anyVersion, literal("models", nli.DefaultModel))
	}
	return base
}

// largeModel brings the base one, which reads every claim first.
func largeModel() Component {
	large := modelComponent(nli.Large, "a second opinion on claims that the base model is unsure of (an 880 MB download)",
		func(cfg *config.Config) error { return nli.Base.Locate(cfg).Check() })
	install := large.Install
	large.Install = func(ctx context.Context, in *Installer) error {
		if err := BaseModel().Install(ctx, in); err != nil {
			return err
		}
		return install(ctx, in)
	}
	return large
}

func multilingualModel() Component {
	return modelComponent(nli.Multilingual, "verdicts on claims and pages that are not in English (a 1,050 MB download)",
		ranker.CheckMultilingual, ranker.MultilingualEmbedder)
}

// modelComponent is an entailment model, with the ranking models that find passages for it.
func modelComponent(role nli.Role, purpose string, checkOthers func(*config.Config) error, rankers ...string) Component {
	names := func(cfg *config.Config) []string {
		if name := role.Locate(cfg).Name; strings.Count(path.Clean(name), "/") == 1 {
			return append([]string{name}, rankers...)
		}
		return rankers // the model is a folder of the user's
	}
	return Component{
		Name: string(role), Purpose: purpose,
		Check: func(ctx context.Context, cfg *config.Config) (string, error) {
			if err := cmp.Or(role.Locate(cfg).Check(), checkOthers(cfg)); err != nil {
				return "", err
			}
			return tryModel(ctx, cfg, role)
		},
		Install: func(ctx context.Context, in *Installer) error { return in.installModels(ctx, names(in.Config)) },
		Cached: func(cfg *config.Config) (patterns []string) { // by name, since any other model there may be the user's own
			for _, name := range names(cfg) {
				patterns = append(patterns, literal("models", name))
			}
			return patterns
		},
	}
}

func tryModel(ctx context.Context, cfg *config.Config, role nli.Role) (string, error) {
	files, model := role.Locate(cfg), nli.New(cfg, role, slog.New(slog.DiscardHandler))
	defer model.Close()
	entails, _, err := model.Entail(ctx, "The shop is shut on Sundays.", "The store is closed on Sunday.")
	if err == nil && entails < 0.5 {
		err = unavailable("the model in %s runs, but misses a plain paraphrase", files.Folder).WithHint("choose a model that was trained for entailment")
	}
	return cmp.Or(files.Name, files.Folder) + " on ONNX Runtime " + nli.RuntimeVersion, err
}

func (in *Installer) installModels(ctx context.Context, names []string) error {
	if _, err := os.Stat(nli.Runtime(in.Config)); err != nil {
		if err := in.installRuntime(ctx, nli.Runtime(in.Config)); err != nil {
			return err
		}
	}
	for _, name := range names {
		folder := nli.Folder(in.Config, name)
		if err := in.downloadModel(ctx, name, folder); err != nil {
			return unavailable("the model %s could not be downloaded: %v", name, err).WithHint("try again, or put its files in %s yourself", folder)
		}
	}
	return nil
}

// downloadModel keeps the files that are there, since each appears only when it is whole.
func (in *Installer) downloadModel(ctx context.Context, name, folder string) error {
	hub := strings.TrimSuffix(cmp.Or(in.Config.Lookup("HF_ENDPOINT"), "https://huggingface.co"), "/")
	release, err := in.releaseOf(ctx, hub, name)
	for _, file := range slices.Sorted(maps.Keys(release.hashes)) {
		if _, missing := os.Stat(filepath.Join(folder, file)); err == nil && missing != nil {
			err = in.downloadChecked(ctx, hub+"/"+name+"/resolve/"+release.revision+"/"+file, filepath.Join(folder, file), release.hashes[file])
		}
	}
	return err
}

type release struct {
	revision string
	hashes   map[string]string // SHA-256, by file
}

const bertVocabulary = "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"

var pinnedReleases = map[string]release{
	nli.DefaultModel: {"6f5cf0a2b59cabb106aca4c287eed12e357e90eb", map[string]string{
		nli.ConfigFile:    "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
		nli.TokenizerFile: "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
		nli.WeightsFile:   "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
	}},
	nli.LargeModel: {"b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7", map[string]string{
		nli.ConfigFile:    "7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d",
		nli.TokenizerFile: "7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a",
		nli.WeightsFile:   "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b",
	}},
	nli.MultilingualModel: {"b5113eb38ab63efdd7f280f8c144ea8b13f978ce", map[string]string{
		nli.ConfigFile:    "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b",
		nli.TokenizerFile: "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
		nli.WeightsFile:   "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
	}},
	ranker.MultilingualEmbedder: {"e8f8c211226b894fcb81acc59f3b34ba3efd5f42", map[string]string{
		nli.TokenizerFile:  "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
		ranker.WeightsFile: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
	}},
	ranker.Embedder: {"8e2a56f90460eff3a6ec43651cd7b15ff4d28c1a", map[string]string{
		ranker.VocabularyFile: bertVocabulary, ranker.WeightsFile: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
	}},
	ranker.CrossEncoder: {"233902d25c440f23af6f7d6e94d2946bac0bee0a", map[string]string{
		ranker.VocabularyFile: bertVocabulary, ranker.WeightsFile: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
	}},
}

// releaseOf knows our own models. For the user's choice, the hub's listing gives the hashes of its large files.
func (in *Installer) releaseOf(ctx context.Context, hub, name string) (release, error) {
	if pinned, ok := pinnedReleases[name]; ok {
		return pinned, nil
	}
	body, err := in.get(ctx, hub+"/api/models/"+name+"?blobs=true")
	if err != nil {
		return release{}, err
	}
	defer body.Close()
	var listing struct {
		SHA      string
		Siblings []struct {
			Name string `json:"rfilename"`
			LFS  struct{ SHA256 string }
		}
	}
	err = json.NewDecoder(body).Decode(&listing)
	found := release{cmp.Or(listing.SHA, "main"), map[string]string{nli.ConfigFile: "", nli.TokenizerFile: "", nli.WeightsFile: ""}}
	for _, file := range listing.Siblings {
		if _, needed := found.hashes[file.Name]; needed {
			found.hashes[file.Name] = file.LFS.SHA256
		}
	}
	if err == nil && found.hashes[nli.WeightsFile] == "" {
		err = fmt.Errorf("the hub lists no %s with a hash", nli.WeightsFile)
	}
	return found, err
}

// downloadChecked makes the file appear only if it is whole, and has the hash if one is known.
func (in *Installer) downloadChecked(ctx context.Context, address, to, wanted string) error {
	response, err := in.request(ctx, address)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	sum := sha256.New()
	bar := &progressBar{out: in.Log, name: filepath.Base(to), total: response.ContentLength, redraws: in.Interactive}
	defer bar.finish()
	return writeWhole(to, io.TeeReader(io.LimitReader(response.Body, maxModelBytes), io.MultiWriter(sum, bar)), func() error {
		if got := hex.EncodeToString(sum.Sum(nil)); wanted != "" && got != wanted {
			return fmt.Errorf("%s has the SHA-256 %s, and should have %s", filepath.Base(to), got, wanted)
		}
		return nil
	})
}

func writeWhole(to string, from io.Reader, check func() error) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(to), ".download-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := fill(draft, from); err != nil {
		return err
	}
	if err := check(); err != nil {
		return err
	}
	return os.Rename(draft.Name(), to)
}
