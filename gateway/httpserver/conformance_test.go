//go:build conformance

package httpserver

import (
	"encoding/json"
	"io"
	"log"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// suite is a prerelease, since no release knows the protocol of 2026.
const suite = "@modelcontextprotocol/conformance@0.2.0-alpha.12"

// applicable are the scenarios that must pass, for each version of the protocol.
var applicable = map[string][]string{
	"2025-06-18": {"server-initialize", "server-session-lifecycle", "ping", "logging-set-level", "tools-list"},
	"2025-11-25": {"server-initialize", "server-session-lifecycle", "ping", "logging-set-level", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"},
	"2026-07-28": {"server-stateless", "http-header-validation", "caching", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"},
}

// inapplicable are the scenarios that need the suite's sample tools, or a feature that we do not declare: prompts,
// resources, arguments mirrored in headers, and resuming a broken stream, which the protocol leaves optional. The suite
// itself counts most of them as failures.
var inapplicable = regexp.MustCompile(`^(tools-call-|elicitation-|input-required-|json-schema-|http-custom-header-|server-sse-polling|prompts-|resources-|sep-2164-resource-|completion-)`)

type check struct{ ID, Status, ErrorMessage string }

// excused reports whether a check of an applicable scenario fails for one of those same reasons.
func (c check) excused() bool {
	return strings.HasPrefix(c.ErrorMessage, "Not testable: server does not list the diagnostic tool") ||
		strings.Contains(c.ErrorMessage, `method not found: "prompts/`) || strings.Contains(c.ErrorMessage, `method not found: "resources/`)
}

func TestConformance(t *testing.T) {
	if err := exec.Command("node", "-e", "process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)").Run(); err != nil {
		t.Fatal("the suite needs Node 22 or later on the PATH")
	}
	folder := t.TempDir()
	if printed, err := exec.Command("npm", "install", "--ignore-scripts", "--prefix", folder, suite).CombinedOutput(); err != nil {
		t.Fatalf("npm could not install the suite: %v\n%s", err, printed)
	}
	for version, scenarios := range applicable {
		t.Run(version, func(t *testing.T) {
			results := runSuite(t, filepath.Join(folder, "node_modules", ".bin", "conformance"), version)
			for _, scenario := range scenarios {
				judge(t, scenario, results[scenario])
			}
			for scenario := range results {
				if !slices.Contains(scenarios, scenario) && !inapplicable.MatchString(scenario) {
					t.Errorf("the scenario %s is in neither list", scenario)
				}
			}
			t.Logf("%d of %d scenarios apply", len(scenarios), len(results))
		})
	}
}

func judge(t *testing.T, scenario string, checks []check) {
	passed, excused := 0, 0
	for _, c := range checks {
		switch {
		case c.Status == "SUCCESS":
			passed++
		case c.Status == "SKIPPED" || c.excused():
			excused++
		case c.Status != "INFO":
			t.Errorf("%s: %s: %s", scenario, c.ID, c.ErrorMessage)
		}
	}
	if passed == 0 {
		t.Errorf("%s: no check passed", scenario)
	}
	t.Logf("%s: %d checks passed, %d do not apply", scenario, passed, excused)
}

// runSuite gives the checks of each scenario. The suite sends no token, so a proxy adds that, and leaves Host and Origin as they are.
func runSuite(t *testing.T, program, version string) map[string][]check {
	const token = "conformance"
	server, _ := url.Parse(start(t, token).url)
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.Transport, proxy.ErrorLog = bearer(token), log.New(io.Discard, "", 0)
	front := httptest.NewServer(proxy)
	defer front.Close()

	folder := t.TempDir()
	// It exits with 1 for the scenarios that do not apply.
	printed, _ := exec.Command(program, "server", "--url", front.URL+"/mcp", "--suite", "all", "--spec-version", version, "--output-dir", folder).CombinedOutput()
	files, _ := filepath.Glob(filepath.Join(folder, "*", "checks.json"))
	if len(files) == 0 {
		t.Fatalf("the suite did not run:\n%.2000s", printed)
	}
	results, named := map[string][]check{}, regexp.MustCompile(`^server-(.+)-\d{4}-\d\d-\d\dT`)
	for _, file := range files {
		var checks []check
		data, _ := os.ReadFile(file)
		if err := json.Unmarshal(data, &checks); err != nil {
			t.Fatal(err)
		}
		results[named.FindStringSubmatch(filepath.Base(filepath.Dir(file)))[1]] = checks
	}
	return results
}
