//go:build hosts

package e2e

import (
	"context"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	gt "browser-gateway/gateway/gatewaytest"
)

var hostsFolder = flag.String("hosts", "", "the folder into which npm installs the hosts; a temporary one unless given")

var hostPackages = []string{"@anthropic-ai/claude-code@2.1.358", "@openai/codex@0.177.4", "@google/gemini-cli@0.72.0"}

// realHost runs once, with no account, telemetry or update check. MODEL stands for the scripted model's address.
type realHost struct {
	name, command, environment string
	settings                   map[string]string // the user's own, before setup adds to them
}

var realHosts = []realHost{
	{
		name: "claude-code", command: "node node_modules/@anthropic-ai/claude-code/cli-wrapper.cjs -p Go --allowedTools mcp__browser",
		environment: "ANTHROPIC_BASE_URL=MODEL ANTHROPIC_API_KEY=none CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_TELEMETRY=1 DISABLE_AUTOUPDATER=1 DISABLE_ERROR_REPORTING=1",
	},
	{
		name: "codex", command: "node node_modules/@openai/codex/bin/codex.js exec --skip-git-repo-check Go",
		settings: map[string]string{".codex/config.toml": `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
[model_providers.scripted]
name = "scripted"
base_url = "MODEL/v1"
wire_api = "responses"
`},
	},
	{
		name: "gemini", command: "node node_modules/.bin/gemini --yolo --model gemini-2.5-pro -p Go",
		environment: "GOOGLE_GEMINI_BASE_URL=MODEL GEMINI_API_KEY=none GEMINI_CLI_TRUST_WORKSPACE=true",
		settings: map[string]string{".gemini/settings.json": `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "telemetry": {"enabled": false},
"privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}`},
	},
}

const longPageLines = 1500

// longPage is Korean in its second half, since a host counts bytes or tokens where we count characters.
func longPage() string {
	var page strings.Builder
	for i := range longPageLines {
		words := "The ferry leaves the north pier at seven, and is back by noon."
		if i >= longPageLines/2 {
			words = strings.Repeat("여객선은아침일곱시에북쪽부두에서출발합니다", 3)
		}
		fmt.Fprintf(&page, "<p>Line%dx %s</p>", i, words)
	}
	return page.String()
}

func TestRealHostsReadActSeeAndLoseNothing(t *testing.T) {
	if *hostsFolder == "" {
		*hostsFolder = t.TempDir()
	}
	install := exec.CommandContext(t.Context(), "npm", append([]string{"install", "--prefix", *hostsFolder, "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"}, hostPackages...)...)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	site := gt.Serve(t, gt.Routes{
		"/{$}":  gt.HTML(`<p>The harbour closes at dusk.</p><button onclick="this.after('Booked ' + 6 * 7)">Book</button>`),
		"/long": gt.HTML(longPage()),
	})
	for _, host := range realHosts {
		t.Run(host.name, func(t *testing.T) {
			model := &scriptedModel{followed: map[string]bool{}, calls: []toolCall{
				{"browser_fetch", gt.Args{"url": site.URL}},
				{"browser", gt.Args{"url": site.URL, "steps": []gt.Args{{"do": "click", "target": "Book"}}}},
				{"browser", gt.Args{"url": site.URL, "steps": []gt.Args{{"do": "screenshot"}}, "format": "json"}},
				{"browser_adapter", gt.Args{"adapter": "github/repo", "args": []string{"name=value", "x"}}},
				{"browser_fetch", gt.Args{"url": site.URL + "/long", "max_chars": 60000}},
			}}
			printed := host.run(t, model)
			seen := model.seen.String()
			for what, pattern := range map[string]string{"the page": "closes at dusk", "the click": "Booked 42", "the picture": `(iVBORw0KGgo|/9j/)[\w+/]{100}`, "args": "args has no"} {
				if !regexp.MustCompile(pattern).MatchString(seen) {
					t.Errorf("the model was not shown %s", what)
				}
			}
			lines := map[string]bool{}
			for _, line := range matches(`Line\d+x`, seen) {
				lines[line[0]] = true
			}
			if len(lines) != longPageLines || t.Failed() {
				t.Errorf("it saw %d of %d lines in %d calls, and last:\n%s\nThe host printed:\n%.3000s", len(lines), longPageLines, model.made, seen[max(0, len(seen)-1500):], printed)
			}
		})
	}
}

func (h realHost) run(t *testing.T, model *scriptedModel) string {
	server, home := httptest.NewServer(model), t.TempDir()
	defer server.Close()
	for name, text := range h.settings {
		writeFiles(t, home, map[string]string{name: strings.ReplaceAll(text, "MODEL", server.URL)})
	}
	setup := program(t, map[string]string{"HOME": home}, "setup", "host", h.name,
		"--env", "BROWSER_GATEWAY_DEV_HOSTS=127.0.0.1", "--env", "BROWSER_GATEWAY_CHROME="+gt.ChromiumPath(t))
	if out, err := setup.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	words := strings.Fields(h.command)
	words[1] = filepath.Join(*hostsFolder, words[1])
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	// Whatever else it would reach goes to the model's server as its proxy, which refuses it.
	environment := h.environment + " HTTP_PROXY=MODEL HTTPS_PROXY=MODEL NO_PROXY=127.0.0.1"
	command.Env = append(strings.Fields(strings.ReplaceAll(environment, "MODEL", server.URL)), "HOME="+home, "PATH="+os.Getenv("PATH"))
	command.Dir, command.WaitDelay = t.TempDir(), time.Second
	out, err := command.CombinedOutput()
	if err != nil {
		t.Errorf("the host ended with %v", err)
	}
	return string(out)
}
