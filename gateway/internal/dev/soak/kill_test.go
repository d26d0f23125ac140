//go:build linux && soak

package soak_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"browser-gateway/gateway/internal/dev/proctree"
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
			if len(running) > 0 && unix.Kill(running[random.IntN(len(running))].PID, unix.SIGKILL) == nil {
				killed[victim.name]++
			}
		}
	}()
	return func() map[string]int { return <-done }
}

// awaitRunning waits, since the background process is up only while a shell has a session.
func awaitRunning(matches func(command string) bool, patience time.Duration) []proctree.Process {
	for giveUp := time.Now().Add(patience); ; time.Sleep(200 * time.Millisecond) {
		running := slices.DeleteFunc(proctree.Descendants(), func(p proctree.Process) bool { return !matches(p.Command()) })
		if len(running) > 0 || time.Now().After(giveUp) {
			return running
		}
	}
}

func awaitNoDescendants(patience time.Duration) (left []proctree.Process) {
	for giveUp := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		if left = proctree.Descendants(); len(left) == 0 || time.Now().After(giveUp) {
			return left
		}
	}
}
