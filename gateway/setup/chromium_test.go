//go:build unix

package setup

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"browser-gateway/config"
	"browser-gateway/gateway/gatewaytest"
)

const workingChrome = "#!/bin/sh\necho Stand-in 1.2.3\n"

// standIn is a machine whose PATH holds only scripts, and a site in Chrome for Testing's place.
type standIn struct {
	*Installer
	t        *testing.T
	bin      string
	chromium chromium
	site     *gatewaytest.Site
	log      bytes.Buffer
}

func newStandIn(t *testing.T, archive http.HandlerFunc) *standIn {
	s := &standIn{t: t, bin: t.TempDir()}
	env, err := exec.LookPath("env")
	if err != nil {
		t.Fatal(err)
	}
	os.Symlink(env, filepath.Join(s.bin, "env"))
	t.Setenv("PATH", s.bin)
	s.program("sudo", `shift; [ "$1" = true ] || exec "$@"`)

	s.site = gatewaytest.Serve(t, gatewaytest.Routes{
		"/chrome.zip": archive,
		"/index.json": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `{"channels": {"Stable": {"version": "1.2.3", "downloads": {"chrome": [
				{"platform": "other", "url": "http://%s/other.zip"}, {"platform": %q, "url": "http://%[1]s/chrome.zip"}]}}}}`, r.Host, testingPlatform())
		},
	})
	cfg, err := config.Load(gatewaytest.Environ(t, gatewaytest.Vars{"CACHE_DIR": t.TempDir(), "CHROME": ""}))
	if err != nil {
		t.Fatal(err)
	}
	s.Installer = &Installer{Config: cfg, Log: &s.log}
	s.chromium = chromium{indexURL: s.site.URL + "/index.json", osRelease: filepath.Join(s.bin, "os-release"), find: s.find}
	return s
}

// find keeps the machine's own browser out of sight.
func (s *standIn) find(cfg *config.Config) (string, error) {
	if path, err := exec.LookPath("chromium"); err == nil {
		return path, nil
	}
	return exec.LookPath(filepath.Join(cfg.CacheDir, "chromium", "1.2.3", "chrome"))
}

func (s *standIn) program(name, script string) {
	os.WriteFile(filepath.Join(s.bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755)
}

func (s *standIn) ensure() (string, error) { return s.Ensure(s.t.Context(), s.chromium.component()) }

func (s *standIn) installs(want string) {
	s.t.Helper()
	if found, err := s.ensure(); err != nil || !strings.Contains(found, want) {
		s.t.Fatalf("found %q, %v; want %q\n%s", found, err, want, &s.log)
	}
}

type entry struct {
	name, contents string
	mode           fs.FileMode
}

func zipOf(entries ...entry) http.HandlerFunc {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, e := range entries {
		header := &zip.FileHeader{Name: "chrome-" + testingPlatform() + "/" + e.name}
		header.SetMode(e.mode)
		file, _ := w.CreateHeader(header)
		file.Write([]byte(e.contents))
	}
	w.Close()
	return gatewaytest.Reply(http.StatusOK, "application/zip", archive.String())
}

func TestPackageManagerComesFirst(t *testing.T) {
	s := newStandIn(t, http.NotFound)
	s.program("packaged", "echo Packaged 9")
	s.program("apt-get", `case "$*" in *"install chromium") /bin/cp "$PATH/packaged" "$PATH/chromium";; *) exit 100;; esac`)
	s.installs("Packaged 9")
	if asked := s.site.Requests(); len(asked) > 0 {
		t.Errorf("downloaded %v", asked)
	}
}

func TestDownloadsOnceWhenThePackageManagerFails(t *testing.T) {
	s := newStandIn(t, zipOf(entry{"real/chrome", workingChrome, 0o755}, entry{"chrome", "real/chrome", fs.ModeSymlink}))
	s.program("dnf", "exit 1")
	s.installs("Stand-in 1.2.3")
	s.installs("Stand-in 1.2.3")
	if asked := s.site.Requests(); len(asked) != 2 {
		t.Errorf("asked for %v, want the index and the archive once", asked)
	}
}

func TestUbuntuGetsTheDownloadAndItsLibraries(t *testing.T) {
	s := newStandIn(t, zipOf(
		entry{"chrome", "#!/bin/sh\n[ -e \"$PATH/libraries\" ] && echo Stand-in\n", 0o755},
		entry{"deb.deps", "libnss3 (>= 3.35)\nlibgbm1\n", 0o644}))
	os.WriteFile(s.chromium.osRelease, []byte("NAME=Ubuntu\nID=ubuntu\n"), 0o644)
	s.program("apt-get", `case "$*" in *"satisfy -- libnss3 (>= 3.35), libgbm1") : >"$PATH/libraries";; esac`)
	s.installs("Stand-in")
}

func TestNamesEveryLackingLibrary(t *testing.T) {
	s := newStandIn(t, zipOf(entry{"chrome", "#!/bin/sh\nexit 127\n", 0o755}))
	s.program("ldd", `printf '\tlibnss3.so => not found\n\tlibc.so.6 => /lib/libc.so.6\n\tlibgbm.so.1 => not found\n'`)
	if _, err := s.ensure(); err == nil || !strings.HasSuffix(err.Error(), "libraries: libnss3.so, libgbm.so.1") {
		t.Errorf("got %v", err)
	}
}

func TestBadDownloadLeavesNothing(t *testing.T) {
	outside := t.TempDir()
	for want, archive := range map[string]http.HandlerFunc{
		"404":             http.NotFound,
		"not a valid zip": gatewaytest.HTML("<p>Sign in to this network"),
		"escapes":         zipOf(entry{"../../../chrome", workingChrome, 0o755}),
		"chrome.zip":      zipOf(entry{"out", outside, fs.ModeSymlink}, entry{"out/chrome", workingChrome, 0o755}),
	} {
		t.Run(want, func(t *testing.T) {
			s := newStandIn(t, archive)
			if _, err := s.ensure(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
			left, _ := filepath.Glob(filepath.Join(s.Config.CacheDir, "*", "*"))
			if escaped, _ := os.ReadDir(outside); len(left)+len(escaped) > 0 {
				t.Errorf("left %v and %v", left, escaped)
			}
		})
	}
}

func TestInstallsNothingOverTheVariable(t *testing.T) {
	s := newStandIn(t, http.NotFound)
	s.Config.Chrome = "missing"
	if _, err := s.ensure(); !errors.Is(err, fs.ErrNotExist) || s.log.Len() > 0 || len(s.site.Requests()) > 0 {
		t.Errorf("got %v after:\n%s", err, &s.log)
	}
}

func TestABrowserWhoseSandboxCannotStartGetsNoTick(t *testing.T) {
	s := newStandIn(t, zipOf(entry{"chrome", "#!/bin/sh\n[ \"$1\" = --version ] && exit\necho 'No usable sandbox!' >&2\nexit 133\n", 0o755}))
	if _, err := s.ensure(); err == nil || !strings.Contains(err.Error(), "sandbox") {
		t.Errorf("got %v", err)
	}
}
