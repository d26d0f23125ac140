package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"browser-gateway/engines/subprocess/proc"
	gt "browser-gateway/gateway/gatewaytest"
)

type (
	object = map[string]any
)

// pluginRig is a gateway with one plugin, called "p".
type pluginRig struct {
	*gt.Gateway
	t    *testing.T
	home string
}

func startPlugin(t *testing.T, settings gt.Vars, definition object) *pluginRig {
	t.Helper()
	gt.SkipIfShort(t)
	r := &pluginRig{t: t, home: t.TempDir()}
	all := gt.Vars{"HOME": r.home}
	maps.Copy(all, settings)
	r.Gateway = gt.Start(t, all)
	r.write("p.json", asJSON(definition))
	return r
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func (r *pluginRig) write(name, text string) string {
	r.t.Helper()
	path := filepath.Join(r.home, "engines", name)
	os.MkdirAll(filepath.Dir(path), 0o700)
	must(r.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func absolute(path string) string {
	path, _ = filepath.Abs(path)
	return path
}

// standInPlugin describes testdata/standin.mjs, with these tools open besides pid.
func standInPlugin(open ...string) object {
	tools := object{"pid": ""}
	for _, tool := range open {
		tools[tool] = ""
	}
	return object{"command": "node", "args": []string{absolute(root + "/testdata/standin.mjs")}, "tools": tools}
}

func (r *pluginRig) run(command string, operands any, more ...gt.Args) gt.Result {
	r.t.Helper()
	request := gt.Args{"engine": "p", "command": command, "args": operands}
	for _, extra := range more {
		maps.Copy(request, extra)
	}
	return r.Call("browser", request)
}

// logged is what the stand-in has put in one of its logs.
func (r *pluginRig) logged(name string) []string {
	text, _ := os.ReadFile(filepath.Join(r.home, "output", "plugins", "p", name))
	return strings.Fields(string(text))
}

func (r *pluginRig) wantNoProcess() {
	r.t.Helper()
	if len(r.logged("pids")) == 0 {
		r.t.Error("no process was ever started")
	}
	for _, word := range r.logged("pids") {
		pid, _ := strconv.Atoi(word)
		gt.Eventually(r.t, "process "+word+" has ended", func() bool { return !proc.Alive(pid) })
	}
}
