package proc

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"browser-gateway/gates/safe"
)

const (
	pollInterval = 5 * time.Millisecond

	// killWait bounds the wait for a killed group, which the kernel can hold up for ever.
	killWait = 2 * time.Second
)

// child is a running program with its three pipes, shared by Run and Start.
type child struct {
	in          *os.File
	out, errOut output
	pid         int
	exitCode    atomic.Int64

	stopping chan struct{}
	stop     func()        // begins to end the group, and does not wait
	gone     chan struct{} // closed once the group has ended
}

func launch(spec Spec) (*child, error) {
	cmd, err := spec.command()
	if err != nil {
		return nil, err
	}
	c := &child{stopping: make(chan struct{}), gone: make(chan struct{})}
	c.stop = sync.OnceFunc(func() { close(c.stopping) })
	c.exitCode.Store(-1)

	// The pipes are our own because exec's would make Wait outlast any grandchild that holds them.
	stdin, in, inErr := os.Pipe()
	out, stdout, outErr := os.Pipe()
	errOut, stderr, errErr := os.Pipe()
	defer closeAll(stdin, stdout, stderr)
	c.in, c.out, c.errOut = in, output{out}, output{errOut}

	if err = errors.Join(inErr, outErr, errErr); err == nil {
		cmd.Stderr = stderr
		if spec.SidePipes {
			err = passSidePipes(cmd, spec, stdin, stdout)
		} else {
			cmd.Stdin, cmd.Stdout = stdin, cmp.Or(spec.Stdout, stdout)
		}
	}
	if err == nil {
		started := make(chan error, 1)
		safe.Go(func() { c.parent(cmd, spec, started) }, c.stop, func() { started <- errors.New("internal error") })
		err = <-started
	}
	if err != nil {
		closeAll(in, out, errOut)
		return nil, fmt.Errorf("starting %s: %w", spec.Path, err)
	}
	return c, nil
}

// parent starts the child and reaps it, on one thread: Linux sends the
// parent-death signal when the thread that forked ends, not the process.
func (c *child) parent(cmd *exec.Cmd, spec Spec, started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	g, err := startGroup(cmd, spec)
	if err != nil {
		started <- err
		return
	}
	c.pid = cmd.Process.Pid
	started <- nil

	reaped := make(chan struct{})
	safe.Go(func() { c.supervise(g, reaped, spec.Grace) }, g.kill)
	_ = cmd.Wait() // with plain files for streams, ProcessState says all there is
	c.exitCode.Store(int64(cmd.ProcessState.ExitCode()))
	close(reaped)
}

// supervise ends the group once its leader exits or a stop is asked for.
func (c *child) supervise(g *group, reaped <-chan struct{}, grace time.Duration) {
	defer close(c.gone)
	select {
	case <-reaped:
	case <-c.stopping:
	}
	closeAll(c.in)
	g.terminate()
	if !ends(g, reaped, grace) {
		g.kill()
		ends(g, reaped, killWait)
	}
	g.release()
	c.out.finish()
	c.errOut.finish()
}

// ends reports whether the group is empty within the limit.
func ends(g *group, reaped <-chan struct{}, limit time.Duration) bool {
	expired := time.After(limit)
	select {
	case <-reaped:
	case <-expired:
		return false
	}
	for g.alive() {
		select {
		case <-time.After(pollInterval):
		case <-expired:
			return false
		}
	}
	return true
}

// output is our end of a pipe from the child.
type output struct{ file *os.File }

func (o output) Close() error { return o.file.Close() }

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
