package setup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines/browser/cdp"
	"browser-gateway/engines/subprocess/proc"
)

const (
	maxIndexBytes = 4 << 20
	startPatience = 30 * time.Second
)

// chromium comes from the system's packages, which keep it patched, or else from Chrome for Testing.
type chromium struct {
	find      func(*config.Config) (string, error)
	indexURL  string // Chrome for Testing's list of releases
	osRelease string
}

func officialChromium() chromium {
	return chromium{
		find:      cdp.Find,
		indexURL:  "https://googlechromelabs.github.io/chrome-for-testing/last-known-good-versions-with-downloads.json",
		osRelease: "/etc/os-release",
	}
}

func (c chromium) component() Component {
	return Component{
		Name: "chromium", Purpose: "pages that are built by scripts", Default: true, Check: c.check, Install: c.install,
		Cached: cachedAs("chromium/"+anyVersion, stagingPrefix+"*"),
	}
}

func (c chromium) check(ctx context.Context, cfg *config.Config) (string, error) {
	path, err := c.find(cfg)
	if err != nil {
		return path, err
	}
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	if runtime.GOOS == "windows" { // where --version opens a window
		return path, showsAPage(ctx, cfg, path)
	}
	result, err := proc.Run(ctx, proc.Spec{Path: path, Args: []string{"--version"}, Env: cfg.ChildEnv(), MaxOutput: 4 << 10})
	if err == nil && result.ExitCode == 0 {
		version, _, _ := strings.Cut(string(result.Stdout), "\n")
		return fmt.Sprintf("%s (%s)", path, strings.TrimSpace(version)), showsAPage(ctx, cfg, path)
	}
	if lacking := lackingLibraries(ctx, cfg, path); lacking != nil {
		return "", unavailable("%s lacks system libraries: %s", path, strings.Join(lacking, ", ")).
			WithHint("have an administrator install the packages that hold them, or the system's own chromium, which brings them all")
	}
	why := strings.TrimSpace(string(result.Stderr))
	if err != nil {
		why = err.Error()
	}
	return "", unavailable("%s does not start", path).Quoting(why).
		WithHint("repair or remove it, or name another browser in %sCHROME", config.Prefix)
}

// showsAPage is more than printing a version, which needs no sandbox.
func showsAPage(ctx context.Context, cfg *config.Config, path string) error {
	complaint, ok := cdp.TryPage(ctx, cfg, path)
	if ok {
		return nil
	}
	for line := range strings.Lines(complaint) {
		if strings.Contains(strings.ToLower(line), "sandbox") {
			return unavailable("the sandbox of %s cannot start", path).Quoting(strings.TrimSpace(line)).
				WithHint("install Google Chrome's own package, which Ubuntu's AppArmor allows one; in a container, allow user namespaces")
		}
	}
	return unavailable("%s starts, and shows no page", path).Quoting(complaint[max(0, len(complaint)-400):]).
		WithHint("repair or remove it, or name another browser in %sCHROME", config.Prefix)
}

// lackingLibraries lists them all, where the loader stops at the first.
func lackingLibraries(ctx context.Context, cfg *config.Config, program string) []string {
	result, _ := proc.Run(ctx, proc.Spec{Path: "ldd", Args: []string{program}, Env: cfg.ChildEnv()}) // without ldd, none is known
	var lacking []string
	for line := range strings.Lines(string(result.Stdout)) {
		if name, ok := strings.CutSuffix(strings.TrimSpace(line), " => not found"); ok {
			lacking = append(lacking, name)
		}
	}
	return lacking
}

func (c chromium) install(ctx context.Context, in *Installer) error {
	if in.Config.Chrome != "" {
		return nil // the variable would outrank anything installed, and Check says what is wrong with it
	}
	m, managed := systemManager()
	if managed && !c.packagedAsSnap() {
		in.say("Installing Chromium with %s.", m.name)
		err := in.installPackages(ctx, m, "chromium")
		if err == nil || ctx.Err() != nil {
			return err
		}
		in.say("Could not use %s: %v.", m.name, err)
	}
	folder, err := c.download(ctx, in)
	if err != nil {
		return unavailable("could not download Chrome for Testing").Wrapping(err).
			WithHint("try again, or install Chromium, Chrome or Edge yourself; %sCHROME names one in an unusual place", config.Prefix)
	}
	if _, err := c.check(ctx, in.Config); err != nil && m.name == "apt-get" {
		installDebianLibraries(ctx, in, m, folder)
	}
	return nil
}

// packagedAsSnap knows Ubuntu, whose chromium package only installs a snap: that
// fails in a container, and elsewhere cannot see our profile folders.
func (c chromium) packagedAsSnap() bool {
	release, _ := os.ReadFile(c.osRelease)
	return regexp.MustCompile(`(?m)^ID="?ubuntu\b|^ID_LIKE=.*\bubuntu\b`).Match(release)
}

// installDebianLibraries asks apt for what the download lists as its needs. If that fails, Check names what is lacking.
func installDebianLibraries(ctx context.Context, in *Installer, apt manager, folder string) {
	list, err := os.ReadFile(filepath.Join(folder, "deb.deps"))
	if err == nil {
		apt.install = aptGet + "satisfy"
		err = in.installPackages(ctx, apt, "--", strings.ReplaceAll(strings.TrimSpace(string(list)), "\n", ", "))
	}
	if err != nil {
		in.say("Could not install its system libraries: %v.", err)
	}
}

// download unpacks the stable release under CACHE_DIR/chromium/VERSION.
func (c chromium) download(ctx context.Context, in *Installer) (folder string, err error) {
	version, address, err := c.stableRelease(ctx, in)
	if err != nil {
		return "", err
	}
	folder = filepath.Join(in.Config.CacheDir, "chromium", version)
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	in.say("Downloading Chrome for Testing %s into %s.", version, folder)
	return folder, in.downloadZip(ctx, address, "chrome-"+testingPlatform(), folder)
}

func (c chromium) stableRelease(ctx context.Context, in *Installer) (version, address string, err error) {
	body, err := in.get(ctx, c.indexURL)
	if err != nil {
		return "", "", err
	}
	defer body.Close()
	var index struct {
		Channels map[string]struct {
			Version   string
			Downloads map[string][]struct{ Platform, URL string }
		}
	}
	if err := json.NewDecoder(io.LimitReader(body, maxIndexBytes)).Decode(&index); err != nil {
		return "", "", fmt.Errorf("reading the list of releases: %w", err)
	}
	stable := index.Channels["Stable"]
	if !regexp.MustCompile(`^\d+(\.\d+)+$`).MatchString(stable.Version) { // it becomes a folder's name
		return "", "", errors.New("the list of releases names no stable version")
	}
	for _, build := range stable.Downloads["chrome"] {
		if build.Platform == testingPlatform() {
			return stable.Version, build.URL, nil
		}
	}
	return "", "", fmt.Errorf("there is no build for %s/%s", runtime.GOOS, runtime.GOARCH)
}

// testingPlatform is Chrome for Testing's name for this system.
func testingPlatform() string {
	switch system := runtime.GOOS + "-" + runtime.GOARCH; system {
	case "linux-amd64":
		return "linux64"
	case "darwin-amd64":
		return "mac-x64"
	case "darwin-arm64":
		return "mac-arm64"
	case "windows-386":
		return "win32"
	case "windows-amd64", "windows-arm64":
		return "win64"
	default:
		return system
	}
}
