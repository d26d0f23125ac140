//go:build unix

package daemon

import (
	"fmt"
	"os"
	"syscall"
)

// shortTempDir is not TMPDIR, which may be as long as any path.
func shortTempDir() string { return "/tmp" }

// makePrivate closes a folder to other users, and refuses one that is another's.
func makePrivate(folder string) error {
	info, err := os.Lstat(folder)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || !info.IsDir() || int(stat.Uid) != os.Geteuid() {
		return fmt.Errorf("%s is not a folder of your own", folder)
	}
	if info.Mode().Perm()&0o077 != 0 {
		return os.Chmod(folder, info.Mode().Perm()&0o700)
	}
	return nil
}
