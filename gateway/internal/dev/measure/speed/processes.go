package speed

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// One contestant runs at a time, so every descendant of this process is that contestant's.

type process struct {
	pid, parent  int
	ticks, pages int // of processor time, and resident
}

// descendants reads /proc, and leaves out the dead.
func descendants() []process {
	children := map[int][]process{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is good
	for _, file := range files {
		stat, _ := os.ReadFile(file) // it may have just ended
		// The name may hold spaces. The fields after it start at the third of proc_pid_stat(5).
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) < 22 || fields[0] == "Z" {
			continue
		}
		field := func(n int) int { return number(fields[n-3]) }
		p := process{pid: number(filepath.Base(filepath.Dir(file))), parent: field(4), ticks: field(14) + field(15), pages: field(24)}
		children[p.parent] = append(children[p.parent], p)
	}
	found := children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].pid]...)
	}
	return found
}

func number(text string) int {
	n, _ := strconv.Atoi(text) // the kernel wrote it
	return n
}

// ownMegabytes is resident memory without the browser's.
func ownMegabytes() float64 {
	pages := 0
	for _, p := range descendants() {
		if program, err := os.Readlink("/proc/" + strconv.Itoa(p.pid) + "/exe"); err == nil && !strings.HasPrefix(filepath.Base(program), "chrom") {
			pages += p.pages
		}
	}
	return float64(pages*os.Getpagesize()) / (1 << 20)
}

// totalMegabytes is the proportional set size, which counts once what Chromium's processes share.
func totalMegabytes() float64 {
	kilobytes := 0
	for _, p := range descendants() {
		rollup, _ := os.ReadFile("/proc/" + strconv.Itoa(p.pid) + "/smaps_rollup") // it may have just ended
		kilobytes += number(firstGroup(proportionalSize, string(rollup)))
	}
	return float64(kilobytes) / (1 << 10)
}

var proportionalSize = regexp.MustCompile(`(?m)^Pss: +(\d+) kB`)

const settlePatience = 2 * time.Second

// awaitIdle returns when the contestant has used at most one tick in 80 ms.
func awaitIdle() {
	used := func() (ticks int) {
		for _, p := range descendants() {
			ticks += p.ticks
		}
		return ticks
	}
	for deadline := time.Now().Add(settlePatience); time.Now().Before(deadline); {
		before := used()
		time.Sleep(80 * time.Millisecond)
		if spent := used() - before; -1 <= spent && spent <= 1 {
			return
		}
	}
}

// endDescendants gives them a while, then kills them, and says how many needed that.
func endDescendants() (killed int) {
	for deadline := time.Now().Add(settlePatience); ; time.Sleep(20 * time.Millisecond) {
		left := descendants()
		if len(left) == 0 {
			return killed
		} else if time.Now().Before(deadline) {
			continue
		}
		killed = max(killed, len(left))
		for _, p := range left {
			if running, err := os.FindProcess(p.pid); err == nil {
				_ = running.Kill() // it may have just ended
			}
		}
	}
}
