package speed

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"browser-gateway/gateway/reply"

	"github.com/tidwall/gjson"
)

// contestant is a server, and the best way that an agent has to do each piece of work with it.
// Each way returns the text that the agent then has.
type contestant struct {
	name string

	// A peer is a pinned npm package. It keeps its default waits and limits, and loses only what calls home.
	npm, version string
	program      string // under node_modules
	flags        func(chromium string, asShipped bool) []string
	env          func(chromium string) []string

	ref    *regexp.Regexp // on a line of a snapshot
	look   func(s *session) string
	visit  func(s *session, url string) string
	click  func(s *session, ref string) string
	fill   func(s *session, ref, value string)
	submit func(s *session, fields []field, button string) string

	// These stand in for visit where a server has something better.
	survey, read, visitWhole func(s *session, url string) string

	shell *shell // nil if it is not timed at the command line

	closeTool string // ends what closing the server's input does not
}

const ours = "gateway"

func contestants() []*contestant {
	return []*contestant{theGateway(), playwrightMCP(), devToolsMCP(), agentBrowser()}
}

// Contestants lists the names.
func Contestants() (names []string) {
	for _, c := range contestants() {
		names = append(names, c.name)
	}
	return names
}

func (f field) verb() string {
	return map[string]string{"textbox": "fill", "combobox": "select", "checkbox": "check"}[f.role]
}

func theGateway() *contestant {
	cdp := func(s *session, arguments args) string {
		arguments["session"] = "bench"
		return s.call("browser_cdp", arguments)
	}
	act := func(s *session, steps ...args) string { return cdp(s, args{"steps": steps}) }
	return &contestant{
		name: ours, ref: regexp.MustCompile(`\[(e\d+)\]`),
		shell: &shell{
			visit: func(url string) [][]string { return [][]string{{"act", url, "--session", "shell"}} },
			click: func(ref string) [][]string { return [][]string{{"act", "--session", "shell", "click " + ref}} },
			close: [][]string{{"session", "close", "shell"}},
		},
		look:  func(s *session) string { return cdp(s, args{"view": "snapshot"}) },
		visit: func(s *session, url string) string { return cdp(s, args{"url": url, "view": "snapshot"}) },
		read:  func(s *session, url string) string { return s.call("browser_fetch", args{"url": url}) },
		click: func(s *session, ref string) string { return act(s, args{"do": "click", "target": ref}) },
		fill:  func(s *session, ref, value string) { act(s, args{"do": "fill", "target": ref, "value": value}) },
		submit: func(s *session, fields []field, button string) string {
			var steps []args
			for _, f := range fields {
				step := args{"do": f.verb(), "target": f.ref}
				if f.role != "checkbox" {
					step["value"] = f.value
				}
				steps = append(steps, step)
			}
			return act(s, append(steps, args{"do": "click", "target": button})...)
		},
		visitWhole: func(s *session, url string) string {
			var whole strings.Builder
			for key, from := "url", url; from != ""; key = "cursor" {
				var result reply.Result
				s.fail(json.Unmarshal([]byte(cdp(s, args{key: from, "view": "snapshot", "max_chars": 200_000, "format": "json"})), &result))
				whole.WriteString(result.Content)
				if from = ""; result.Truncated != nil {
					from = result.Truncated.Cursor
				}
			}
			return whole.String()
		},
	}
}

func playwrightMCP() *contestant {
	// An action saves its snapshot in a file. Reading that is quicker than asking for another, and counts as a call.
	link := regexp.MustCompile(`\[Snapshot\]\((.+)\)`)
	act := func(s *session, tool string, arguments args) string {
		reply := s.call(tool, arguments)
		if name := firstGroup(link, reply); name != "" {
			saved, err := os.ReadFile(filepath.Join(s.home, name))
			s.fail(err)
			reply += s.seen(string(saved))
		}
		return reply
	}
	return &contestant{
		name: "playwright", npm: "@playwright/mcp", version: "0.0.86", program: ".bin/playwright-mcp",
		flags: func(chromium string, _ bool) []string {
			return []string{"--headless", "--isolated", "--executable-path", chromium}
		},
		env:   func(string) []string { return nil },
		ref:   regexp.MustCompile(`\[ref=(\w+)\]`),
		look:  func(s *session) string { return s.call("browser_snapshot", args{}) },
		visit: func(s *session, url string) string { return act(s, "browser_navigate", args{"url": url}) },
		click: func(s *session, ref string) string { return act(s, "browser_click", args{"target": ref}) },
		fill:  func(s *session, ref, value string) { s.call("browser_type", args{"target": ref, "text": value}) },
		submit: func(s *session, fields []field, button string) string {
			var all []args
			for _, f := range fields {
				all = append(all, args{"target": f.ref, "name": f.label, "type": f.role, "value": f.value})
			}
			s.call("browser_fill_form", args{"fields": all})
			return s.click(s, button)
		},
	}
}

func devToolsMCP() *contestant {
	onPage := func(s *session, tool string, arguments args) string {
		arguments["pageId"] = 1
		return s.call(tool, arguments)
	}
	return &contestant{
		name: "devtools", npm: "chrome-devtools-mcp", version: "1.13.0", program: ".bin/chrome-devtools-mcp",
		flags: func(chromium string, _ bool) []string {
			return []string{"--headless", "--isolated", "--executablePath", chromium, "--no-usage-statistics", "--no-performance-crux"}
		},
		env: func(string) []string {
			return []string{"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1", "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1"}
		},
		ref:  regexp.MustCompile(`uid=(\S+)`),
		look: func(s *session) string { return onPage(s, "take_snapshot", args{}) },
		visit: func(s *session, url string) string {
			onPage(s, "navigate_page", args{"url": url})
			return s.look(s)
		},
		click: func(s *session, ref string) string {
			return onPage(s, "click", args{"uid": ref, "includeSnapshot": true})
		},
		fill: func(s *session, ref, value string) { onPage(s, "fill", args{"uid": ref, "value": value}) },
		submit: func(s *session, fields []field, button string) string {
			var all []args
			for _, f := range fields {
				all = append(all, args{"uid": f.ref, "value": f.value})
			}
			onPage(s, "fill_form", args{"elements": all})
			return s.click(s, button)
		},
	}
}

func agentBrowser() *contestant {
	type command = []string
	batch := func(s *session, commands ...command) string {
		return s.call("agent_browser_batch", args{"commands": commands, "bail": true, "omitCommand": true})
	}
	return &contestant{
		name: "agent-browser", npm: "agent-browser", version: "0.41.2",
		// The native binary, which a global install links to.
		program: "agent-browser/bin/agent-browser-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1),
		flags: func(_ string, asShipped bool) []string {
			if asShipped {
				return []string{"mcp"}
			}
			return []string{"mcp", "--tools", "core,debug"} // which has the batch tool
		},
		env: func(chromium string) []string {
			return []string{"AGENT_BROWSER_EXECUTABLE_PATH=" + chromium, "AGENT_BROWSER_NO_VERSION_CHECK=1"}
		},
		ref:  regexp.MustCompile(`ref=(e\d+)`),
		look: func(s *session) string { return s.call("agent_browser_snapshot", args{"interactive": false}) },
		visit: func(s *session, url string) string {
			s.call("agent_browser_open", args{"url": url})
			return s.look(s)
		},
		survey: func(s *session, url string) string {
			return gjson.Get(batch(s, command{"open", url}, command{"snapshot", "-i"}), "1.result.snapshot").String()
		},
		read:  func(s *session, url string) string { return s.call("agent_browser_read", args{"url": url}) },
		click: func(s *session, ref string) string { return batch(s, command{"click", "@" + ref}, command{"snapshot"}) },
		fill: func(s *session, ref, value string) {
			s.call("agent_browser_fill", args{"selector": "@" + ref, "text": value})
		},
		submit: func(s *session, fields []field, button string) string {
			var all []command
			for _, f := range fields {
				one := command{f.verb(), "@" + f.ref}
				if f.role != "checkbox" {
					one = append(one, f.value)
				}
				all = append(all, one)
			}
			nextPage := command{"wait", "--fn", "document.forms.length === 0"} // its click does not wait
			return batch(s, append(all, command{"click", "@" + button}, nextPage, command{"snapshot"})...)
		},
		shell: &shell{
			visit: func(url string) [][]string { return [][]string{{"open", url}, {"snapshot"}} },
			click: func(ref string) [][]string { return [][]string{{"click", "@" + ref}, {"snapshot"}} },
		},
		closeTool: "agent_browser_close",
	}
}
