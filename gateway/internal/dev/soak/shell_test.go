//go:build linux && soak

package soak_test

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// shell runs the built program, whose commands reach the background process.
type shell struct {
	program string
	environ []string
}

func buildShell(t *testing.T, environ map[string]string) shell {
	s := shell{program: filepath.Join(t.TempDir(), "browser-gateway")}
	if out, err := exec.Command("go", "build", "-o", s.program, "browser-gateway").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for name, value := range environ {
		s.environ = append(s.environ, name+"="+value)
	}
	return s
}

func (v *visit) command(args ...string) reply {
	v.started.Add(1)
	cmd := exec.Command(v.shell.program, append(args, "--json")...)
	cmd.Env = v.shell.environ
	began := time.Now()
	out, _ := cmd.Output() // a failure is in the reply too
	return v.checked(string(out), time.Since(began)-ample)
}

func (v *visit) ordersFromShell() string {
	defer v.command("session", "close", v.nonce)
	if r := v.command("act", v.url("/shop"), "--session", v.nonce, "wait Order"); !r.succeeded() {
		return r.outcome()
	}
	return v.ordered(v.command(append([]string{"act", "--session", v.nonce}, v.orderSteps()...)...))
}
