package speed

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"browser-gateway/gateway/internal/dev/proctree"
)

// One contestant runs at a time, so every descendant of this process is that contestant's.

// ownMegabytes is resident memory without the browser's.
func ownMegabytes() float64 {
	resident := 0
	for _, p := range proctree.Descendants() {
		if program, err := os.Readlink("/proc/" + strconv.Itoa(p.PID) + "/exe"); err == nil && !strings.HasPrefix(filepath.Base(program), "chrom") {
			resident += p.Resident
		}
	}
	return float64(resident) / (1 << 20)
}

func totalMegabytes() float64 { return float64(proctree.Memory(proctree.Descendants())) / (1 << 20) }

const settlePatience = 2 * time.Second

// awaitIdle returns when the contestant has used at most one tick in 80 ms.
func awaitIdle() {
	used := func() (ticks int) {
		for _, p := range proctree.Descendants() {
			ticks += p.Ticks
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
		left := proctree.Descendants()
		if len(left) == 0 {
			return killed
		} else if time.Now().Before(deadline) {
			continue
		}
		killed = max(killed, len(left))
		for _, p := range left {
			if running, err := os.FindProcess(p.PID); err == nil {
				_ = running.Kill() // it may have just ended
			}
		}
	}
}
