//go:build linux && soak

package soak_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

var proportionalSize = regexp.MustCompile(`(?m)^Pss: +(\d+) kB`)

// treeMemory is the proportional set size of this process and all its descendants, in bytes.
func treeMemory() (total int64) {
	for _, p := range append(descendants(), process{pid: os.Getpid()}) {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.pid))
		if match := proportionalSize.FindSubmatch(rollup); match != nil {
			kilobytes, _ := strconv.ParseInt(string(match[1]), 10, 64)
			total += kilobytes << 10
		}
	}
	return total
}

func diskUse(folder string) (total int64) {
	filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil // files come and go
	})
	return total
}

// usage is the most that the gateway and its children held.
type usage struct{ memory, temporary int64 }

// peakUsage samples while work runs.
func peakUsage(work func()) (peak usage) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		peak = usage{max(peak.memory, treeMemory()), max(peak.temporary, diskUse(os.TempDir()))}
		select {
		case <-done:
			return peak
		case <-time.After(2 * time.Second):
		}
	}
}

// outgrows allows for the chance of which processes were up at once.
func (u usage) outgrows(earlier usage) bool {
	return u.memory > earlier.memory*3/2 || u.temporary > earlier.temporary*2
}
