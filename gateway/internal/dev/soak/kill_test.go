//go:build linux && soak

package soak_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// victims are told apart by their command lines. Only descendants of this process are ever looked at.
var victims = []struct {
	name    string
	matches func(command string) bool
}{
	{"browser", func(c string) bool { return strings.Contains(c, "--user-data-dir") && !strings.Contains(c, "--type=") }},
	{"plugin", func(c string) bool { return strings.Contains(c, "standin.mjs") }},
	{"renderer", func(c string) bool { return strings.Contains(c, "--type=renderer") }},
	{"worker", func(c string) bool { self, _ := os.Executable(); return strings.HasPrefix(c, self) }},
	{"driver", func(c string) bool { return strings.Contains(c, "run-driver") }},
	{"background process", func(c string) bool { return strings.HasSuffix(c, "/browser-gateway daemon ") }},
}

type process struct {
	pid, parent int
	dead        bool
	command     string
}

func (p process) String() string { return fmt.Sprintf("%d %.80s", p.pid, p.command) }

// adoptOrphans keeps the children of a killed process among our descendants, where a leak can be seen.
func adoptOrphans(t *testing.T) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
}

func descendants() (found []process) {
	children := map[int][]process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); err == nil && len(fields) > 1 {
			parent, _ := strconv.Atoi(fields[1])
			children[parent] = append(children[parent], process{pid: pid, parent: parent, dead: fields[0] == "Z"})
		}
	}
	found = children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", found[i].pid))
		found[i].command = strings.ReplaceAll(string(command), "\x00", " ")
		found = append(found, children[found[i].pid]...)
	}
	return slices.DeleteFunc(found, func(p process) bool { return p.dead })
}

// killAtRandom takes the kinds of victim in turn, until stop, which counts them.
func killAtRandom(random *rand.Rand, every time.Duration) (stop func() map[string]int) {
	done := make(chan map[string]int)
	go func() {
		killed := map[string]int{}
		for turn := 0; ; turn++ {
			select {
			case done <- killed:
				return
			case <-time.After(every/2 + time.Duration(random.Int64N(int64(every)))):
			}
			victim := victims[turn%len(victims)]
			running := awaitRunning(victim.matches, 2*every)
			if len(running) > 0 && unix.Kill(running[random.IntN(len(running))].pid, unix.SIGKILL) == nil {
				killed[victim.name]++
			}
		}
	}()
	return func() map[string]int { return <-done }
}

// awaitRunning waits, since the background process is up only while a shell has a session.
func awaitRunning(matches func(command string) bool, patience time.Duration) []process {
	for giveUp := time.Now().Add(patience); ; time.Sleep(200 * time.Millisecond) {
		running := slices.DeleteFunc(descendants(), func(p process) bool { return !matches(p.command) })
		if len(running) > 0 || time.Now().After(giveUp) {
			return running
		}
	}
}

func awaitNoDescendants(patience time.Duration) (left []process) {
	for giveUp := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		if left = descendants(); len(left) == 0 || time.Now().After(giveUp) {
			return left
		}
	}
}
