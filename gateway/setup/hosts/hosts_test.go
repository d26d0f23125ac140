package hosts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var entry = Entry{Name: "browser", Command: "/bin/browser-gateway"}

// hostWith is a host in a new home, whose file holds text.
func hostWith(t testing.TB, name, text string) Host {
	home := map[string]string{"HOME": t.TempDir()}
	for _, host := range on("linux", func(name string) string { return home[name] }) {
		if host.Name == name {
			os.MkdirAll(filepath.Dir(host.File), 0o700)
			if err := os.WriteFile(host.File, []byte(text), 0o640); err != nil {
				t.Fatal(err)
			}
			return host
		}
	}
	t.Fatalf("no host %s", name)
	return Host{}
}

func holds(t *testing.T, host Host, want string) {
	t.Helper()
	if got, _ := os.ReadFile(host.File); string(got) != want {
		t.Errorf("the file holds\n%s\nwant\n%s", got, want)
	}
}

var roundTrips = []struct{ name, host, text string }{
	{"comments", "zed", "// mine\n{\n  \"n\": 1e999, /* big */\n  \"context_servers\": {\n    \"a\": {} // first\n    // \"b\": {}\n  }\n} // end"},
	{"trailing commas", "vscode", "{\n\t\"servers\": {\n\t\t\"a\": {\"command\": \"a\",},\n\t},\n}\n"},
	{"Windows", "cursor", "\ufeff{\r\n    \"mcpServers\": {\r\n        \"a\": {}\r\n    }\r\n}\r\n"},
	{"no servers", "gemini", "{\n  \"mcpServers\": {},\n  \"theme\": \"<é>\"\n}\n"},
	{"the name in a project", "claude-code", "{\n \"projects\": {\"/p\": {\"mcpServers\": {\"browser\": {}}}},\n \"mcpServers\": {}\n}"},
	{"TOML", "codex", "# mine\nnote = '''\n[mcp_servers.browser]\n'''\n\n[mcp_servers.a] # first\ncommand = \"a\"\n"},
	{"TOML on Windows", "codex", "\ufeffmodel = \"m\"\r\n"},
}

func TestAddingThenRemovingGivesTheFileBack(t *testing.T) {
	for _, c := range roundTrips {
		t.Run(c.name, func(t *testing.T) {
			host := hostWith(t, c.host, c.text)
			for _, want := range []bool{true, false} {
				if changed, err := host.Add(entry); changed != want || err != nil {
					t.Fatalf("adding changed it: %v, %v", changed, err)
				}
			}
			added, _ := os.ReadFile(host.File)
			if text := string(added); strings.Contains(c.text, "\r") && strings.Count(text, "\r\n") != strings.Count(text, "\n") {
				t.Errorf("the line endings are mixed: %q", text)
			}
			for _, want := range []bool{true, false} {
				if changed, err := host.Remove(entry); changed != want || err != nil {
					t.Fatalf("removing changed it: %v, %v", changed, err)
				}
			}
			holds(t, host, c.text)
		})
	}
}

func TestAnEntryThatIsThereKeepsWhatTheUserGaveIt(t *testing.T) {
	const table = "[mcp_servers.browser]\ncommand = '/bin/browser-gateway'"
	for _, c := range []struct{ host, before, after string }{
		{
			"cursor", "{\"mcpServers\": {\"browser\": {\n  \"command\": \"C:\\\\browser-gateway.exe\", // moved\n  \"env\": {\n    \"A\": \"1\"\n  }\n}}}",
			"{\"mcpServers\": {\"browser\": {\n  \"command\": \"/bin/browser-gateway\", // moved\n  \"env\": {\n    \"A\": \"1\",\n    \"B\": \"2\"\n  }\n}}}",
		},
		{"codex", "[mcp_servers.browser]\ncommand = \"browser-gateway\" # moved\n[z]\n", table + " # moved\nenv.B = '2'\n[z]\n"},
		{"codex", table + "\nenv = { A = \"1\" } # mine\n", table + "\nenv = {A = '1', B = '2'} # mine\n"},
		{"codex", table + "\n[mcp_servers.browser.env]\nA = \"1\"", table + "\n[mcp_servers.browser.env]\nA = \"1\"\nB = '2'\n"},
	} {
		host := hostWith(t, c.host, c.before)
		if _, err := host.Add(Entry{Name: entry.Name, Command: entry.Command, Env: map[string]string{"B": "2"}}); err != nil {
			t.Error(err)
		}
		holds(t, host, c.after)
	}
}

func TestRemovingLeavesTheNeighbours(t *testing.T) {
	const ours = `"browser": {"command": "browser-gateway"}`
	for _, c := range []struct{ host, before, after string }{
		{"cursor", `{"mcpServers": {` + ours + `, "a": {}}}`, `{"mcpServers": { "a": {}}}`},
		{"cursor", "{\"mcpServers\": {\"a\": {}, // a\n" + ours + "}}", "{\"mcpServers\": {\"a\": {} // a\n}}"},
		{"cursor", "{\"mcpServers\": {\n// a\n" + ours + " // b\n}}", "{\"mcpServers\": {\n// a\n // b\n}}"},
		{"cursor", `{"mcpServers": {"browser": {"command": "npx"}}}`, `{"mcpServers": {"browser": {"command": "npx"}}}`},
		{"codex", "[mcp_servers.\"browser\"]\ncommand = 'browser-gateway'\nargs = [\n'mcp',\n]\n# z\n[z]\n[mcp_servers.browser.env]\nA = '1'", "# z\n[z]\n"},
	} {
		host := hostWith(t, c.host, c.before)
		if _, err := host.Remove(entry); err != nil {
			t.Error(err)
		}
		holds(t, host, c.after)
	}
}

func TestAFileThatCannotBeEditedIsLeftAlone(t *testing.T) {
	for _, c := range []struct{ host, text, cause string }{
		{"cursor", "{\n\"a\": 1\n\"b\": 2}", "line 3"},
		{"cursor", "[]", "one object"},
		{"cursor", `{"mcpServers": []}`, "servers by name"},
		{"cursor", `{"mcpServers": {}, "mcpServers": {}}`, "twice"},
		{"cursor", "\xff\xfe{\x00}\x00", "UTF-8"},
		{"cursor", `{"mcpServers": {"browser": {"url": "https://example.com"}}}`, "another program"},
		{"codex", "a = 1\nb = \n", "line 2"},
		{"codex", "mcp_servers = {a = {command = 'a'}}\n", "cannot edit"},
	} {
		host := hostWith(t, c.host, c.text)
		if _, err := host.Add(entry); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.cause)
		}
		holds(t, host, c.text)
	}
}

func TestALinkAndAModeAreKept(t *testing.T) {
	target := hostWith(t, "zed", "")
	link := target
	link.File += ".link"
	if err := os.Symlink(target.File, link.File); err != nil {
		t.Fatal(err)
	}
	if _, err := link.Add(entry); err != nil {
		t.Fatal(err)
	}
	printed, _ := target.Print(entry)
	holds(t, target, printed)
	if info, _ := os.Stat(target.File); info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is now %v", info.Mode())
	}
	os.Chmod(target.File, 0o440)
	if _, err := link.Remove(entry); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("a read-only file: %v", err)
	}
}

func TestFilesOnEachSystem(t *testing.T) {
	variables := map[string]string{"HOME": "/h", "USERPROFILE": "/u", "APPDATA": "/a", "XDG_CONFIG_HOME": "/x", "CODEX_HOME": "/c"}
	for system, want := range map[string][]string{
		"linux":   {"/h/.claude.json", "/x/Code/User/mcp.json", "/x/zed/settings.json", "/c/config.toml"},
		"darwin":  {"/h/Library/Application Support/Claude/claude_desktop_config.json", "/h/.config/zed/settings.json"},
		"windows": {"/u/.cursor/mcp.json", "/a/Claude/claude_desktop_config.json", "/a/Zed/settings.json"},
	} {
		files := map[string]bool{}
		for _, host := range on(system, func(name string) string { return variables[name] }) {
			files[filepath.ToSlash(host.File)] = true
		}
		for _, file := range want {
			if !files[file] {
				t.Errorf("%s lacks %s: %v", system, file, files)
			}
		}
	}
}

// Whatever a file holds, an entry that was added is found, and can be removed.
func FuzzEdit(f *testing.F) {
	for _, c := range roundTrips {
		f.Add(c.host == "codex", strings.TrimPrefix(c.text, byteOrderMark))
	}
	f.Fuzz(func(t *testing.T, isTOML bool, text string) {
		host := Host{syntax: jsonSyntax{}, servers: "mcpServers"}
		if isTOML {
			host = Host{syntax: tomlSyntax{}, servers: "mcp_servers"}
		}
		added, err := host.with(text, entry)
		if err != nil {
			return
		}
		if err := host.checkRest(entry.Name, text, added); err != nil && isTOML {
			return // an inline table of servers takes no more
		}
		found, _ := host.find(added, entry)
		removed, err := host.syntax.remove(added, []string{host.servers, entry.Name})
		if found["command"] != entry.Command || err != nil || host.checkRest(entry.Name, text, removed) != nil {
			t.Errorf("%q became %q, then %q: %v", text, added, removed, err)
		}
	})
}

func TestAHostThatHasMovedItsFileIsFoundAtEitherPlace(t *testing.T) {
	for _, c := range []struct{ system, host, there, want string }{
		{"windows", "claude-desktop", "Packages/Claude_x1/LocalCache/Roaming/Claude", ""},
		{"linux", "windsurf", "", ".config/devin"},
		{"linux", "windsurf", ".codeium/windsurf", ""},
		{"linux", "antigravity", "", ".gemini/config"},
	} {
		home := t.TempDir()
		os.MkdirAll(filepath.Join(home, c.there), 0o700)
		all := on(c.system, func(name string) string { return map[string]string{"HOME": home, "LOCALAPPDATA": home}[name] })
		if got := all[slices.Index(Names(), c.host)].File; filepath.Dir(got) != filepath.Join(home, c.want+c.there) {
			t.Errorf("%s with %q: %s", c.host, c.there, got)
		}
	}
}

func TestCodexMayUseEveryToolAndTheDisplay(t *testing.T) {
	if text, _ := hostWith(t, "codex", "").Print(entry); !strings.Contains(text, "default_tools_approval_mode = 'approve'") || !strings.Contains(text, "'DISPLAY'") {
		t.Errorf("the entry is:\n%s", text)
	}
}
