// Package hosts prints, adds and removes the gateway's entry in the settings of MCP hosts.
// Those files are the user's, so an edit changes the entry's bytes and no others.
package hosts

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"browser-gateway/config"
	"browser-gateway/engines"
)

// Host is a program that starts MCP servers.
type Host struct {
	Name string
	File string // its settings for all of the user's projects

	syntax  syntax
	servers string // the key that holds the entries
	typed   bool   // an entry says "type": "stdio"
	skills  string // its folder of the user's skills, if it has one
}

// All lists the hosts, with their files on this system.
func All(cfg *config.Config) []Host { return on(runtime.GOOS, cfg.Lookup) }

func on(system string, lookup func(string) string) []Host {
	home := lookup("HOME")
	apps := cmp.Or(lookup("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	zed, devin := filepath.Join(apps, "zed"), filepath.Join(apps, "devin")
	var storeClaude []string
	switch system {
	case "darwin":
		apps, zed = filepath.Join(home, "Library", "Application Support"), filepath.Join(home, ".config", "zed")
	case "windows":
		home, apps = lookup("USERPROFILE"), lookup("APPDATA")
		zed, devin = filepath.Join(apps, "Zed"), filepath.Join(apps, "devin")
		storeClaude, _ = filepath.Glob(filepath.Join(lookup("LOCALAPPDATA"), "Packages", "Claude_*", "LocalCache", "Roaming", "Claude")) // a bad pattern finds nothing
	}
	skills := func(folder string) string { return filepath.Join(home, filepath.FromSlash(folder), "skills") }
	claudeSkills := filepath.Join(cmp.Or(lookup("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude")), "skills")
	claudeDesktop := inUse(append(storeClaude, filepath.Join(apps, "Claude"))...)
	windsurf := inUse(devin, filepath.Join(home, ".codeium", "windsurf"))
	antigravity := inUse(filepath.Join(home, ".gemini", "config"), filepath.Join(home, ".gemini", "antigravity"))
	return []Host{
		{"antigravity", filepath.Join(antigravity, "mcp_config.json"), jsonSyntax{}, "mcpServers", false, ""},
		{"claude-code", filepath.Join(cmp.Or(lookup("CLAUDE_CONFIG_DIR"), home), ".claude.json"), jsonSyntax{}, "mcpServers", true, claudeSkills},
		{"claude-desktop", filepath.Join(claudeDesktop, "claude_desktop_config.json"), jsonSyntax{}, "mcpServers", false, ""},
		{"codex", filepath.Join(cmp.Or(lookup("CODEX_HOME"), filepath.Join(home, ".codex")), "config.toml"), tomlSyntax{}, "mcp_servers", false, skills(".agents")},
		{"cursor", filepath.Join(home, ".cursor", "mcp.json"), jsonSyntax{}, "mcpServers", false, skills(".cursor")},
		{"gemini", filepath.Join(home, ".gemini", "settings.json"), jsonSyntax{}, "mcpServers", false, skills(".gemini")},
		{"vscode", filepath.Join(apps, "Code", "User", "mcp.json"), jsonSyntax{}, "servers", true, skills(".copilot")},
		{"windsurf", filepath.Join(windsurf, "mcp_config.json"), jsonSyntax{}, "mcpServers", false, skills(".codeium/windsurf")},
		{"zed", filepath.Join(zed, "settings.json"), jsonSyntax{}, "context_servers", false, ""},
	}
}

// inUse is the first of a host's folders that is there, or else the first.
func inUse(folders ...string) string {
	return folders[max(0, slices.IndexFunc(folders, func(folder string) bool {
		_, err := os.Stat(folder)
		return err == nil
	}))]
}

// Names lists what Select accepts.
func Names() []string {
	var names []string
	for _, host := range on("", func(string) string { return "" }) {
		names = append(names, host.Name)
	}
	return names
}

// Select resolves the names that a user typed.
func Select(cfg *config.Config, names []string) ([]Host, error) {
	all, known := All(cfg), Names()
	var selected []Host
	for _, name := range names {
		at := slices.Index(known, strings.ToLower(name))
		if at < 0 {
			return nil, engines.Invalid("there is no host %.60q%s", name, engines.DidYouMean(name, known)).
				WithHint("the hosts are %s", strings.Join(known, ", "))
		}
		selected = append(selected, all[at])
	}
	return selected, nil
}
