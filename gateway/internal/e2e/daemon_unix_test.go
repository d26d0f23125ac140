//go:build unix

package e2e

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"browser-gateway/config"
	"browser-gateway/engines/subprocess/proc"
	gt "browser-gateway/gateway/gatewaytest"
)

const menuPage = `<input id=who aria-label=Name><button onclick="menu.hidden = false; document.cookie = 'seen=1'">More</button>
	<div id=menu hidden><button onclick="out.textContent = 'Archived ' + who.value">Archive</button></div>
	<p id=out></p><script>out.textContent = "Cookie: " + (document.cookie || "none")</script>`

// shell runs commands as one user would. No local host is allowed but the ones that they type.
type shell struct {
	*testing.T
	environ map[string]string
	marker  string // in the command line of each of its browser's processes
}

func newShell(t *testing.T, vars gt.Vars) shell {
	t.Helper()
	gt.SkipIfShort(t)
	t.Parallel()
	temporary, err := os.MkdirTemp("/tmp", "shell")
	must(t, err)
	sh := shell{t, gt.Environ(t, vars), temporary}
	delete(sh.environ, config.Prefix+"ALLOW_PRIVATE_HOSTS")
	sh.environ["TMPDIR"], sh.environ["GORACE"] = temporary, "atexit_sleep_ms=0"
	t.Cleanup(func() {
		os.Remove(sh.home("daemon", "socket")) // which ends the background process
		gt.Eventually(t, "the browser is gone", func() bool { return processesNaming(t, temporary) == 0 })
		os.RemoveAll(temporary)
	})
	return sh
}

func (sh shell) home(inside ...string) string {
	return filepath.Join(sh.environ[config.Prefix+"HOME"], filepath.Join(inside...))
}

func (sh shell) with(vars gt.Vars) shell {
	sh.environ = maps.Clone(sh.environ)
	for name, value := range vars {
		sh.environ[config.Prefix+name] = value
	}
	return sh
}

// output is what a command printed.
type output struct {
	*testing.T
	text string
}

func (sh shell) exits(code int, args ...string) output {
	sh.Helper()
	cmd := program(sh.T, sh.environ, args...)
	printed, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != code {
		sh.Errorf("%q exited with %d, want %d:\n%s", args, got, code, printed)
	}
	return output{sh.T, string(printed)}
}

func (sh shell) act(args ...string) output {
	sh.Helper()
	return sh.exits(0, append([]string{"act", "--session", "s"}, args...)...)
}

func (o output) shows(phrases ...string) output {
	o.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(o.text, phrase) {
			o.Errorf("no %q in:\n%s", phrase, o.text)
		}
	}
	return o
}

func (o output) hides(phrase string) output {
	o.Helper()
	if strings.Contains(o.text, phrase) {
		o.Errorf("%q is in:\n%s", phrase, o.text)
	}
	return o
}

func (sh shell) daemonPid() int {
	sh.Helper()
	pid := int(gjson.Get(sh.exits(0, "session", "list", "--json").text, "items.#(pid>0).pid").Int())
	if pid == 0 {
		sh.Fatal("no session is live")
	}
	return pid
}

func (sh shell) leavesNothing(pid int) {
	sh.Helper()
	gt.Eventually(sh.T, "every process is gone", func() bool {
		return !proc.Alive(pid) && processesNaming(sh.T, sh.marker) == 0
	})
}

func TestASessionStaysLiveUntilItIsClosed(t *testing.T) {
	sh := newShell(t, nil)
	site := gt.Serve(t, gt.Routes{"/": gt.HTML(menuPage)})
	sh.exits(0, "act", site.URL, "click More")
	sh.exits(0, "read", site.URL, "--session", "notes")
	if _, err := os.Stat(sh.home("daemon")); err == nil {
		t.Error("a command that keeps no page started the background process")
	}

	sh.act(site.URL, "fill Name with Ada", "click More")
	sh.act("click Archive").shows("+ Archived Ada").hides("page_reloaded")
	sh.exits(0, "verify", "--session", "s", "Archived Ada")
	sh.exits(0, "act", site.URL, "--session", "other").shows("Cookie: none")
	for path, want := range map[string]os.FileMode{sh.home("daemon"): 0o700, sh.home("daemon", "socket"): 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info.Mode(), err)
		}
	}
	pid := sh.daemonPid()
	sh.with(gt.Vars{"CACHE_DIR": t.TempDir()}).exits(0, "doctor").shows("process "+strconv.Itoa(pid), "other, s")
	sh.exits(0, "session", "close", "other")
	sh.act().shows("Archived Ada")
	sh.exits(0, "session", "close", "s")
	if processesNaming(t, sh.marker) > 0 {
		t.Error("close returned before the browser had ended")
	}
	sh.leavesNothing(pid)
}

func TestASessionComesBackFromItsStore(t *testing.T) {
	ways := map[string]func(sh shell, pid int) shell{
		"killed": func(sh shell, pid int) shell {
			must(sh, syscall.Kill(pid, syscall.SIGKILL))
			sh.leavesNothing(pid)
			return sh
		},
		"idle": func(sh shell, pid int) shell {
			sh.with(gt.Vars{"SESSION_IDLE": "100ms"}).act()
			sh.leavesNothing(pid)
			return sh
		},
		"other settings": func(sh shell, _ int) shell { return sh.with(gt.Vars{"DOMAINS": "127.0.0.1"}) },
		"turned off":     func(sh shell, _ int) shell { return sh.with(gt.Vars{"NO_DAEMON": "1"}) },
		"used meanwhile": func(sh shell, _ int) shell {
			sh.with(gt.Vars{"NO_DAEMON": "1"}).act()
			return sh
		},
		"hung": func(sh shell, pid int) shell {
			must(sh, syscall.Kill(pid, syscall.SIGSTOP))
			sh.Cleanup(func() { syscall.Kill(pid, syscall.SIGCONT) })
			return sh
		},
	}
	for name, interrupt := range ways {
		t.Run(name, func(t *testing.T) {
			sh := newShell(t, nil)
			site := gt.Serve(t, gt.Routes{"/": gt.HTML(menuPage)})
			sh.act(site.URL, "click More")
			back := interrupt(sh, sh.daemonPid()).act("--view", "snapshot").shows("page_reloaded", "Cookie: seen=1").hides("Archive")
			if name == "other settings" {
				back.shows("another BROWSER_GATEWAY_DOMAINS")
			}
		})
	}
}

func TestAnUpgradeReplacesTheBackgroundProcess(t *testing.T) {
	sh := newShell(t, nil)
	site := gt.Serve(t, gt.Routes{"/": gt.HTML(menuPage)})
	older := filepath.Join(t.TempDir(), "older")
	data, err := os.ReadFile(binary(t))
	must(t, err)
	syscall.ForkLock.RLock() // a child that another test forks now would hold the file open for writing
	err = os.WriteFile(older, data, 0o700)
	syscall.ForkLock.RUnlock()
	must(t, err)
	cmd := program(t, sh.environ, "act", site.URL, "--session", "s", "--json", "click More")
	cmd.Path = older
	must(t, cmd.Run())
	sh.act("--view", "snapshot").shows("page_reloaded", "Cookie: seen=1")
	sh.act("click More", "click Archive").hides("page_reloaded")
	if processesNaming(t, older) > 0 {
		t.Error("the older process is still running")
	}
}

func TestFirstCommandsAtOnceShareOneProcess(t *testing.T) {
	// No socket's address could hold this path.
	sh := newShell(t, gt.Vars{"HOME": filepath.Join(t.TempDir(), strings.Repeat("long", 30))})
	site := gt.Serve(t, gt.Routes{"/": gt.HTML(`<button onclick="this.nextSibling.textContent = ++count + ' clicks'">Add</button><p></p><script>count = 0</script>`)})
	must(t, os.MkdirAll(sh.home("daemon"), 0o755))
	must(t, os.WriteFile(sh.home("daemon", "socket"), nil, 0o600))
	together := func(run func(i int)) {
		var all sync.WaitGroup
		for i := range 3 {
			all.Go(func() { run(i) })
		}
		all.Wait()
	}
	together(func(i int) { sh.exits(0, "act", site.URL, "--session", fmt.Sprint("s", i)).hides("warning") })
	if pids := gjson.Get(sh.exits(0, "session", "list", "--json").text, "items.#.pid").Array(); len(pids) != 3 || pids[0].Raw != pids[1].Raw || pids[1].Raw != pids[2].Raw {
		t.Errorf("the sessions are in %v", pids)
	}
	together(func(int) { sh.exits(0, "act", "--session", "s0", "click Add") })
	sh.exits(0, "act", "--session", "s0").shows("3 clicks")
	pid := sh.daemonPid()
	sh.exits(0, "setup", "remove", "data")
	sh.leavesNothing(pid)
}

func TestAHomeThatCannotBeWrittenIsNamed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file") // root could write to any folder
	must(t, os.WriteFile(file, nil, 0o600))
	sh := newShell(t, gt.Vars{"HOME": filepath.Join(file, "home")})
	site := gt.Serve(t, gt.Routes{"/": gt.HTML(menuPage)})
	sh.exits(1, "act", site.URL, "--session", "s").shows("keeps no page live", file)
}

func TestEachCommandHasItsOwnRights(t *testing.T) {
	sh := newShell(t, nil)
	streaming := make(chan bool, 2)
	inner := gt.Serve(t, gt.Routes{"/": func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		io.WriteString(w, "Inner")
		if r.URL.Path == "/stream" {
			w.(http.Flusher).Flush()
			streaming <- true
			<-r.Context().Done()
			streaming <- false
		}
	}})
	site := gt.Serve(t, gt.Routes{"/": gt.HTML(`<input id=key aria-label=Key><button onclick="out.textContent = key.value">Show</button><p id=out></p>
		<button onclick="fetch('` + inner.URL + `/stream').then(r => window.kept = r.body.getReader(), () => out.textContent = 'Refused')">Stream</button>`)})
	trusted := sh.with(gt.Vars{"ALLOW_CUSTOM_SCRIPT": "1", "ALLOW_PRIVATE_HOSTS": inner.Host(), "SECRET_KEY": "tea-leaf-77", "SECRET_KEY_HOSTS": "127.0.0.1"})
	trusted.act(site.URL, "eval 1+1", "fill Key with {{secret:KEY}}", "click Stream")
	<-streaming

	sh.act("click Show").shows("[secret:KEY]").hides("tea-leaf")
	<-streaming
	sh.act("click Stream").shows("Refused", "subrequest_blocked")
	sh.exits(3, "act", "--session", "s", "eval 1+1")
	sh.exits(3, "act", "--session", "s", "fill Key with {{secret:KEY}}").shows("no secret")
	sh.exits(3, "call", "browser", `{"session": "s"}`).hides("Show")

	// Its other tab is at a host that the operator typed, which an agent's call has not.
	sh.act("tab new "+inner.URL, "tab t1")
	sh.with(gt.Vars{"ALLOW_PRIVATE_HOSTS": site.Host()}).exits(3, "call", "browser", `{"session": "s", "steps": ["tab t2"]}`).hides("Inner")
	sh.act("tab t2").shows("Inner")
	sh.act(site.URL).shows("Show")
}

func TestABadCertificateIsAcceptedOnlyByTheCommandThatMay(t *testing.T) {
	sh := newShell(t, nil)
	site := httptest.NewTLSServer(gt.HTML(menuPage))
	defer site.Close()
	sh.with(gt.Vars{"DEV_HOSTS": "localhost"}).act(site.URL, "click More")
	sh.exits(1, "act", "--session", "s", "click Archive").shows("certificate went unchecked").hides("Archived")
}

func TestFilesAreThoseOfTheCommandsOwnFolder(t *testing.T) {
	sh := newShell(t, nil)
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "form.html"), []byte(`<input type=file aria-label=Photo onchange="out.textContent = 'Got ' + this.files[0].name"><p id=out>`), 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "me.txt"), []byte("me"), 0o600))
	cmd := program(t, sh.environ, "act", "form.html", "--session", "s", "upload me.txt to Photo")
	cmd.Dir = folder
	printed, _ := cmd.CombinedOutput()
	output{t, string(printed)}.shows("Got me.txt")
	sh.act().shows("Got me.txt")
	sh.exits(3, "call", "browser", `{"session": "s"}`)
}

func TestAnInterruptedCommandStopsItsWork(t *testing.T) {
	sh := newShell(t, nil)
	asked := make(chan bool, 1)
	site := gt.Serve(t, gt.Routes{"/": gt.HTML(menuPage + "<a href=/slow>Leave</a>"), "/slow": func(_ http.ResponseWriter, r *http.Request) {
		asked <- true
		<-r.Context().Done()
	}})
	sh.act(site.URL, "click More")
	start := func() (*os.Process, func() output) {
		cmd := program(t, sh.environ, "act", "--session", "s", "--timeout-ms", "300000", "click Leave")
		var printed strings.Builder
		cmd.Stdout, cmd.Stderr = &printed, &printed
		must(t, cmd.Start())
		<-asked
		return cmd.Process, func() output {
			cmd.Wait()
			return output{t, printed.String()}
		}
	}
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		command, wait := start()
		must(t, command.Signal(signal))
		wait()
		sh.act("--view", "snapshot").shows("Archive")
	}
	pid := sh.daemonPid()
	_, wait := start()
	must(t, syscall.Kill(pid, syscall.SIGKILL))
	wait().shows("engine_crashed", "may have landed")
}

func TestAnImportedSignInServesEveryCommand(t *testing.T) {
	sh := newShell(t, nil)
	site := gt.Serve(t, gt.Routes{"/": func(w http.ResponseWriter, r *http.Request) {
		gt.HTML("<p>Sent: "+r.Header.Get("Cookie")+"<p id=out><script>out.textContent = 'Kept: ' + localStorage.token</script>")(w, r)
	}})
	state := filepath.Join(t.TempDir(), "state.json")
	must(t, os.WriteFile(state, []byte(`{"cookies": [
		{"name": "sid", "value": "ada", "domain": "127.0.0.1", "path": "/", "expires": -1, "httpOnly": true, "secure": false, "sameSite": "Lax"},
		{"name": "old", "value": "x", "domain": "127.0.0.1", "path": "/", "expires": 1000},
		{"name": "__Host-bad", "value": "x;y", "domain": "127.0.0.1", "path": "/a"}],
		"origins": [{"origin": "`+site.URL+`", "localStorage": [{"name": "token", "value": "tulip"}]}]}`), 0o600))
	sh.exits(3, "login", "--import", state, "--profile", "work").shows("ALLOW_SESSION_AUTH")

	open := sh.with(gt.Vars{"ALLOW_SESSION_AUTH": "1"})
	open.exits(0, "login", "--import", state, "--profile", "work").shows("Imported 1 cookies", "1 cookies had expired", "refused 1")
	if asked := site.Requests(); len(asked) > 0 {
		t.Errorf("importing asked the site: %v", asked)
	}
	open.act(site.URL, "--profile", "work").shows("Sent: sid=ada", "Kept: tulip")
	sh.exits(3, "act", "--session", "s").hides("ada")
	sh.exits(3, "session", "export", "s")
	// The live session gives the profile up while it is idle.
	open.exits(0, "read", site.URL, "--profile", "work").shows("sid=ada")
	open.act().shows("page_reloaded", "sid=ada")
	open.exits(0, "session", "close", "s")
}

func TestEveryCommandOfTheSkillWorks(t *testing.T) {
	sh := newShell(t, nil)
	site := gt.Serve(t, gt.Routes{
		"/docs":        gt.HTML("<h1>Help</h1><h2>Delivery</h2><p>Delivery is free for orders over 50 euros."),
		"POST /orders": gt.Reply(http.StatusCreated, "application/json", `{"number": 7}`),
		"/{$}": gt.HTML(`<link rel=icon href="data:,"><input id=who aria-label=Name><select aria-label=Size><option>Small<option>Large</select><p id=out></p>
			<button onclick="fetch('/orders', {method: 'POST', body: who.value}).then(r => r.ok, () => false).then(ok => out.textContent = ok ? 'Thank you, ' + who.value : 'Sorry')">Order</button>`),
	})
	user := t.TempDir()
	must(t, os.Symlink(binary(t), filepath.Join(user, "browser-gateway")))
	sh.environ["HOME"], sh.environ["PATH"] = user, user+":"+os.Getenv("PATH")
	sh.exits(0, "setup", "skill").shows("claude-code", "codex").hides("PATH")
	skill, err := os.ReadFile(filepath.Join(user, ".claude", "skills", "browser-gateway", "SKILL.md"))
	must(t, err)
	if !regexp.MustCompile(`^---\nname: browser-gateway\ndescription: [^\n]{1,1000}\n---\n`).Match(skill) || len(skill) > 4000 {
		t.Errorf("its %d bytes are too many, or its front matter is wrong", len(skill))
	}

	var printed strings.Builder
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(skill, -1) {
		cmd := program(t, sh.environ)
		cmd.Path, cmd.Args, cmd.Dir = "/bin/sh", []string{"sh", "-exc", strings.ReplaceAll(string(block[1]), "localhost:3000", site.Host())}, user
		cmd.Stdout, cmd.Stderr = &printed, &printed
		if err := cmd.Run(); err != nil {
			t.Fatalf("%v:\n%s", err, &printed)
		}
	}
	output{t, printed.String()}.shows("request body:\nAda", "box: x=", "+ Sorry", "mocked", "order.yaml: succeeded", "closed shop")
	sh.exits(0, "setup", "skill", "--remove").shows("deleted " + user)
}
