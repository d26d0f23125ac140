// Package proc is the one way to run a child. A child gets argv and never a
// shell, only the environment that it is given, and a process group of its own.
// The whole group ends when the child exits, when it is stopped, and when this
// process dies, however it dies. On Unix a descendant that leaves the group
// escapes all three, but it never blocks a caller.
package proc

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// Spec describes a child.
type Spec struct {
	Path string   // a path, or a name to find in our own PATH
	Args []string // without the program's name
	Env  []string // the whole environment; nil means an empty one
	Dir  string

	// Stdin is the input for Run and Attach.
	Stdin io.Reader

	// Stdout, if set, takes the place of Run's pipe for that stream.
	Stdout *os.File
	// MaxOutput bounds each of Run's two streams, in bytes. The default is 8 MiB.
	MaxOutput int

	// Grace is how long a child of Start has between the polite stop and the kill.
	// The default is half a second.
	Grace time.Duration

	// SidePipes makes Start talk over descriptors 3 (the child reads) and 4 (it
	// writes), as Chromium's --remote-debugging-pipe does. Stdout is discarded.
	SidePipes bool

	// HandleArgs is called on Windows alone, where side pipes are inherited
	// handles. It returns the arguments that name them, which go before Args.
	HandleArgs func(childReads, childWrites uintptr) []string

	// ExitsOnEOF says that the child ends its own descendants when its input
	// closes, which saves running a watcher for it.
	ExitsOnEOF bool
}

func (s Spec) command() (*exec.Cmd, error) {
	path, err := exec.LookPath(s.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q: %w", s.Path, exec.ErrNotFound)
	}
	if err != nil {
		return nil, err
	}
	// A relative path would otherwise be looked up again, from Dir.
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if runtime.GOOS == "windows" {
		if err := checkBatchArgs(path, s.Args); err != nil {
			return nil, err
		}
	}
	return &exec.Cmd{Path: path, Args: append([]string{path}, s.Args...), Env: append([]string{}, s.Env...), Dir: s.Dir}, nil
}

// checkBatchArgs refuses arguments that would not stay text. Windows runs a batch
// file, such as npm.cmd, through cmd.exe, whose syntax os/exec does not escape.
func checkBatchArgs(path string, args []string) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".bat" && extension != ".cmd" {
		return nil
	}
	for i, arg := range args {
		if at := strings.IndexAny(arg, "\"%!^&|<>\r\n"); at >= 0 {
			return fmt.Errorf("%s is a batch file, and cmd.exe would interpret the %q in argument %d; name the program that it starts instead", path, arg[at], i+1)
		}
	}
	return nil
}
