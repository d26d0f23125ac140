// Package proctree follows the descendants of this process through /proc, for the soak and the speed comparison.
package proctree

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Process is one that was alive a moment ago.
type Process struct {
	PID      int
	Ticks    int // of processor time
	Resident int // bytes
}

// Descendants leaves out the dead.
func Descendants() []Process {
	children := map[int][]Process{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is good
	for _, file := range files {
		stat, _ := os.ReadFile(file) // it may have just ended
		// The name may hold spaces. The fields after it start at the third of proc_pid_stat(5).
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) < 22 || fields[0] == "Z" {
			continue
		}
		field := func(n int) int { return number(fields[n-3]) }
		p := Process{PID: number(filepath.Base(filepath.Dir(file))), Ticks: field(14) + field(15), Resident: field(24) * os.Getpagesize()}
		children[field(4)] = append(children[field(4)], p)
	}
	found := children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].PID]...)
	}
	return found
}

// Command is the command line, with a space after each argument.
func (p Process) Command() string { return strings.ReplaceAll(p.read("cmdline"), "\x00", " ") }

func (p Process) String() string { return fmt.Sprintf("%d %.80s", p.PID, p.Command()) }

var proportionalSize = regexp.MustCompile(`(?m)^Pss: +(\d+) kB`)

// Memory is the proportional set size in bytes, which counts once what the processes share.
func Memory(processes []Process) (total int64) {
	for _, p := range processes {
		if match := proportionalSize.FindStringSubmatch(p.read("smaps_rollup")); match != nil {
			total += int64(number(match[1])) << 10
		}
	}
	return total
}

func (p Process) read(name string) string {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.PID, name)) // it may have just ended
	return string(content)
}

func number(text string) int {
	n, _ := strconv.Atoi(text) // the kernel wrote it
	return n
}
