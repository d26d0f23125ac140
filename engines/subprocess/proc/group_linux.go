package proc

import (
	"os"
	"strconv"
	"syscall"
)

// groupAttributes has the kernel kill the leader with us, even where no watcher runs.
func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// onlyZombies reports whether all of the group's members are dead. Many
// containers have no init to reap them, and they would count as members for ever.
func onlyZombies(group int) bool {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return false
	}
	found := false
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if id, err := syscall.Getpgid(pid); err != nil || id != group {
			continue
		}
		if !isZombie(pid) {
			return false
		}
		found = true
	}
	return found
}
