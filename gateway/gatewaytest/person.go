package gatewaytest

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"browser-gateway/config"
	"browser-gateway/gateway"
	"browser-gateway/gateway/app"
)

// BehindTheWall is what a Guarded page says.
const BehindTheWall = "The harbour closes at dusk."

// Guarded shows a page to those who have the cookie pass, and the wall to others.
func Guarded(wall http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("pass"); err != nil {
			wall(w, r)
			return
		}
		HTML("<title>Harbour</title><p>"+BehindTheWall+"</p>")(w, r)
	}
}

// Challenge answers with a check for bots, followed by more markup.
func Challenge(more string) http.HandlerFunc {
	return Reply(http.StatusForbidden, "text/html", "<title>Just a moment...</title><p>Verify you are human.</p>"+more)
}

// Person plays someone who passes walls in visible windows only. A wrapper notes
// each Chromium that is started with a window, and runs it without one.
type Person struct {
	t      testing.TB
	folder string
}

const chromeWrapper = `#!/bin/sh
here=$(dirname "$0")
case "$*" in *--headless*) exec "$(cat "$here/program")" "$@" ;; esac
echo "$*" > "$here/flags"
: > "$here/window"
unset DISPLAY
exec "$(cat "$here/program")" --headless "$@"
`

// NewPerson needs a POSIX shell.
func NewPerson(t testing.TB) *Person {
	t.Helper()
	SkipIfShort(t)
	p := &Person{t, t.TempDir()}
	must(t, os.WriteFile(filepath.Join(p.folder, "program"), []byte(ChromiumPath(t)), 0o600))
	must(t, os.WriteFile(filepath.Join(p.folder, "chrome"), []byte(chromeWrapper), 0o700)) //nolint:gosec // it has to run
	return p
}

// Start wires a gateway on the person's desktop.
func (p *Person) Start(vars Vars) *Gateway {
	p.t.Helper()
	environ := Environ(p.t, vars)
	environ[config.Prefix+"CHROME"], environ["DISPLAY"] = filepath.Join(p.folder, "chrome"), "none"
	delete(environ, "SSH_CONNECTION")
	return StartWith(p.t, environ, app.Options{})
}

// Driven reports whether the latest window was under remote debugging, where Google refuses a sign-in.
func (p *Person) Driven() bool {
	flags, err := os.ReadFile(filepath.Join(p.folder, "flags"))
	must(p.t, err)
	return strings.Contains(string(flags), "--remote-debugging")
}

// Passes is a wall that the person gets through, once for each window that opens.
func (p *Person) Passes(wall http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if os.Remove(filepath.Join(p.folder, "window")) == nil {
			w.Header().Set("Set-Cookie", "pass=1; Path=/; Max-Age=3600; HttpOnly")
			w.Header().Set("Refresh", "1")
		}
		wall(w, r)
	}
}

// WithPerson repeats a call as a front does once a person has agreed to a window.
func (g *Gateway) WithPerson(tool string, args Args, stopped Result) Result {
	g.t.Helper()
	raw, err := json.Marshal(args)
	if err != nil || !g.PersonCanHelp(stopped.Result) {
		g.t.Fatalf("no window is offered (%v) for:\n%.2000s", err, stopped.Text())
	}
	return Result{g.CallWithPerson(g.t.Context(), gateway.Call{Tool: tool}, raw, stopped.Result), g.t}
}
