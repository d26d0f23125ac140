//go:build unix

package proc

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// stubborn ignores SIGTERM, as does the grandchild that it leaves on its pipes. It prints both ids.
const stubborn = `trap '' TERM; sleep 60 & echo $$ $!; wait`

// TestMain lets the test binary play the parts that a shell cannot.
func TestMain(m *testing.M) {
	switch os.Getenv("PROC_TEST_PART") {
	case "gateway":
		for range 2 {
			p, err := Start(shell(stubborn))
			if err != nil {
				panic(err)
			}
			line, _ := bufio.NewReader(p.Out).ReadString('\n')
			fmt.Print(line)
		}
		time.Sleep(time.Minute)
	case "daemonizer":
		daemon := &exec.Cmd{Path: "/bin/sleep", Args: []string{"sleep", "60"}, Stdout: os.Stdout, Stderr: os.Stderr,
			SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
		if err := daemon.Start(); err != nil {
			panic(err)
		}
		fmt.Println(daemon.Process.Pid)
	default:
		m.Run()
	}
}

func shell(script string, args ...string) Spec {
	return Spec{Path: "sh", Args: append([]string{"-c", script, "sh"}, args...), Env: []string{"PATH=/usr/bin:/bin"}}
}

func part(name string) Spec {
	return Spec{Path: os.Args[0], Env: []string{"PROC_TEST_PART=" + name, "PATH=/usr/bin:/bin", "GORACE=atexit_sleep_ms=0"}}
}

func run(t *testing.T, spec Spec) Result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	result, err := Run(ctx, spec)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func start(t *testing.T, spec Spec) (*Process, *bufio.Reader) {
	t.Helper()
	p, err := Start(spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Stop)
	return p, bufio.NewReader(p.Out)
}

func pidsIn(t *testing.T, line string) []int {
	t.Helper()
	var pids []int
	for field := range strings.FieldsSeq(line) {
		pid, err := strconv.Atoi(field)
		if err != nil {
			t.Fatal(err)
		}
		pids = append(pids, pid)
	}
	if len(pids) == 0 {
		t.Fatal("the child printed no process ids")
	}
	return pids
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened: " + what)
		}
	}
}

func wantGone(t *testing.T, line string) {
	t.Helper()
	for _, pid := range pidsIn(t, line) {
		eventually(t, fmt.Sprint("the end of process ", pid), func() bool { return !Alive(pid) })
	}
}

func TestRunPassesEverythingThrough(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	spec := shell(`cat; printf '%s|' "$1" "$(pwd)"; printf '\377' >&2; exit 3`, `$(id); "a b"`)
	spec.Stdin, spec.Dir = strings.NewReader("input|"), dir
	got := run(t, spec)
	if want := `input|$(id); "a b"|` + dir + "|"; string(got.Stdout) != want || string(got.Stderr) != "\xff" || got.ExitCode != 3 || got.Cut {
		t.Errorf("got %+v with stdout %q, want %q", got, got.Stdout, want)
	}
}

func TestEnvironmentIsNotInherited(t *testing.T) {
	if got := run(t, Spec{Path: "env"}); len(got.Stdout) != 0 {
		t.Errorf("the child saw %d bytes of environment", len(got.Stdout))
	}
}

func TestMissingProgram(t *testing.T) {
	for _, path := range []string{"no-such-program-anywhere", filepath.Join(t.TempDir(), "absent")} {
		_, runErr := Run(t.Context(), Spec{Path: path})
		_, startErr := Start(Spec{Path: path})
		for _, err := range []error{runErr, startErr, Attach(t.Context(), Spec{Path: path}, io.Discard)} {
			if !errors.Is(err, exec.ErrNotFound) {
				t.Errorf("%s: got %v", path, err)
			}
		}
	}
	if _, err := Run(t.Context(), Spec{Path: "sh", Dir: filepath.Join(t.TempDir(), "absent")}); err == nil || errors.Is(err, exec.ErrNotFound) {
		t.Errorf("a missing folder gave %v", err)
	}
}

func TestFloodIsCutAndStopped(t *testing.T) {
	for _, script := range []string{`trap '' TERM PIPE; while :; do yes; done`, `yes >&2`} {
		spec := shell(script)
		spec.MaxOutput = 1000
		if got := run(t, spec); !got.Cut || len(got.Stdout)+len(got.Stderr) != 1000 {
			t.Errorf("%s: cut %v, %d and %d bytes", script, got.Cut, len(got.Stdout), len(got.Stderr))
		}
	}
	spec := shell(`printf 12345`)
	spec.MaxOutput = 5
	if got := run(t, spec); got.Cut || string(got.Stdout) != "12345" {
		t.Errorf("output of just the limit gave %+v", got)
	}
}

func TestCancelKeepsOutputAndKillsTheGroup(t *testing.T) {
	ready := filepath.Join(t.TempDir(), "ready")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got Result
	var err error
	var wg sync.WaitGroup
	wg.Go(func() { got, err = Run(ctx, shell(`trap '' TERM; sleep 60 & echo $$ $!; : >"$1"; wait`, ready)) })
	eventually(t, "the child's start", func() bool { _, err := os.Stat(ready); return err == nil })
	cancel()
	wg.Wait()
	if !errors.Is(err, context.Canceled) || got.ExitCode != -1 {
		t.Errorf("got %+v, %v", got, err)
	}
	wantGone(t, string(got.Stdout))
}

func TestGrandchildrenEndWithTheLeader(t *testing.T) {
	got := run(t, shell(`trap '' TERM; sleep 60 & echo $!`))
	if got.ExitCode != 0 || Alive(pidsIn(t, string(got.Stdout))[0]) {
		t.Errorf("got %+v, or the grandchild still runs", got)
	}
}

func TestEscapedDaemonBlocksNobody(t *testing.T) {
	fromRun := run(t, part("daemonizer")).Stdout
	p, out := start(t, part("daemonizer"))
	<-p.Done()
	fromStart, err := io.ReadAll(out)
	if err != nil {
		t.Error(err)
	}
	for _, line := range [][]byte{fromRun, fromStart} {
		if err := syscall.Kill(pidsIn(t, string(line))[0], syscall.SIGKILL); err != nil {
			t.Errorf("the daemon did not outlive its parent: %v", err)
		}
	}
}

func TestUnreadInputBlocksNobody(t *testing.T) {
	endless, writer := io.Pipe()
	defer func() { _ = writer.Close() }()
	for _, input := range []io.Reader{endless, bytes.NewReader(make([]byte, 1<<20))} {
		spec := shell(`echo done`)
		spec.Stdin = input
		if got := run(t, spec); string(got.Stdout) != "done\n" {
			t.Errorf("got %q", got.Stdout)
		}
	}
}

func TestStartTalks(t *testing.T) {
	side := shell(`echo noise; cat <&3 >&4`)
	side.SidePipes, side.ExitsOnEOF = true, true
	for _, spec := range []Spec{shell(`cat`), side} {
		p, out := start(t, spec)
		_, _ = io.WriteString(p.In, "ping\n")
		if line, err := out.ReadString('\n'); line != "ping\n" {
			t.Errorf("got %q, %v", line, err)
		}
		if group, _ := syscall.Getpgid(p.Pid()); group != p.Pid() {
			t.Errorf("process %d is in group %d", p.Pid(), group)
		}
	}
}

func TestDeathMidReply(t *testing.T) {
	p, out := start(t, shell(`yes | head -n 50000 >&2; printf 'last\377' >&2; printf '{"half":'; exit 7`))
	<-p.Done()
	if reply, err := io.ReadAll(out); string(reply) != `{"half":` || err != nil || p.ExitCode() != 7 {
		t.Errorf("got %q, %v, exit %d", reply, err, p.ExitCode())
	}
	if got := p.Stderr(); !strings.HasSuffix(got, "last\uFFFD") || len(got) > tailLength+2 {
		t.Errorf("stderr has %d bytes, or the wrong end", len(got))
	}
	if _, err := io.WriteString(p.In, "more"); err == nil {
		t.Error("a write to a dead child succeeded")
	}
}

func TestStopIsPoliteFirst(t *testing.T) {
	spec := shell(`trap 'echo bye >&2; exit 0' TERM; echo ready; while :; do sleep 0.05; done`)
	spec.Grace = 30 * time.Second
	p, out := start(t, spec)
	_, _ = out.ReadString('\n')
	p.Stop()
	if !strings.Contains(p.Stderr(), "bye") || p.ExitCode() != 0 {
		t.Errorf("stderr %q, exit %d", p.Stderr(), p.ExitCode())
	}
}

func TestStopReturnsWhenTheGroupIsGone(t *testing.T) {
	spec := shell(stubborn)
	spec.Grace = 20 * time.Millisecond
	p, out := start(t, spec)
	line, _ := out.ReadString('\n')
	var wg sync.WaitGroup
	wg.Go(func() { _, _ = p.In.Write(make([]byte, 1<<20)) })
	wg.Go(p.Stop)
	p.Stop()
	for _, pid := range pidsIn(t, line) {
		if Alive(pid) {
			t.Errorf("process %d still runs", pid)
		}
	}
	wg.Wait()
	watcher.mu.Lock()
	defer watcher.mu.Unlock()
	if watcher.input != nil {
		t.Errorf("the watcher still runs, for %v", watcher.groups)
	}
}

func TestGroupsDieWithAKilledGateway(t *testing.T) {
	gateway, out := start(t, part("gateway"))
	first, _ := out.ReadString('\n')
	second, _ := out.ReadString('\n')
	if err := syscall.Kill(-gateway.Pid(), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	wantGone(t, first)
	wantGone(t, second)
}

func TestAttach(t *testing.T) {
	var output bytes.Buffer
	spec := shell(`cat; echo err >&2; exit 2`)
	spec.Stdin = strings.NewReader("out\n")
	err := Attach(t.Context(), spec, &output)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 || output.String() != "out\nerr\n" {
		t.Errorf("got %q, %v", &output, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := Attach(ctx, Spec{Path: "sleep", Args: []string{"60"}}, io.Discard); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkRun(b *testing.B) {
	for b.Loop() {
		if _, err := Run(b.Context(), Spec{Path: "true"}); err != nil {
			b.Fatal(err)
		}
	}
}
