package proc

import (
	"bytes"
	"errors"
	"os"
	"strconv"
	"syscall"
)

// Alive reports whether a running process has this id.
func Alive(pid int) bool {
	process, err := os.FindProcess(pid) // on Windows this is the test
	if err != nil {
		return errors.Is(err, os.ErrPermission)
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) && !isZombie(pid)
}

// isZombie finds a process that has ended and that nobody has reaped, where there is a /proc.
// It also counts threads, as a process whose first thread has ended looks the same.
func isZombie(pid int) bool {
	status, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
	return err == nil && bytes.Contains(status, []byte("\nState:\tZ")) && bytes.Contains(status, []byte("\nThreads:\t1\n"))
}
