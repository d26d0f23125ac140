//go:build linux && soak

package soak_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"browser-gateway/gateway/internal/dev/proctree"
)

func treeMemory() int64 {
	return proctree.Memory(append(proctree.Descendants(), proctree.Process{PID: os.Getpid()}))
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
