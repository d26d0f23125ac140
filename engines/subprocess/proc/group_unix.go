//go:build unix

package proc

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// group is a process group, known by its leader's id.
type group struct {
	id      int
	release func()
}

func startGroup(cmd *exec.Cmd, spec Spec) (*group, error) {
	cmd.SysProcAttr = groupAttributes()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	g := &group{id: cmd.Process.Pid, release: func() {}}
	if !spec.ExitsOnEOF {
		watcher.add(g.id)
		g.release = func() { watcher.remove(g.id) }
	}
	return g, nil
}

func detachedAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func (g *group) terminate() { _ = syscall.Kill(-g.id, syscall.SIGTERM) }
func (g *group) kill()      { _ = syscall.Kill(-g.id, syscall.SIGKILL) }

// alive is asked only after the leader has been reaped.
func (g *group) alive() bool {
	// As a container's first process we inherit the orphans, and must reap them.
	for {
		if pid, _ := syscall.Wait4(-g.id, nil, syscall.WNOHANG, nil); pid <= 0 {
			return syscall.Kill(-g.id, 0) == nil && !onlyZombies(g.id)
		}
	}
}

func passSidePipes(cmd *exec.Cmd, _ Spec, childReads, childWrites *os.File) error {
	cmd.ExtraFiles = []*os.File{childReads, childWrites}
	return nil
}

// finish ends all waiting for more, as a process outside the group may hold the pipe open.
func (o output) finish() { _ = o.file.SetReadDeadline(time.Now()) }

func (o output) Read(p []byte) (int, error) {
	n, err := o.file.Read(p)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return n, err
	}
	// Past its deadline a File reads nothing, so what the pipe still holds is taken directly.
	if raw, err := o.file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), p) })
	}
	if n <= 0 {
		return 0, io.EOF
	}
	return n, nil
}
