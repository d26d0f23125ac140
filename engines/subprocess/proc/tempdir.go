package proc

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const tempPrefix = "browser-gateway-"

// TempDir makes a private folder for a child, which the caller removes. It first
// sweeps away those of gateways that were killed before they could.
func TempDir(purpose string) (string, error) {
	for _, folder := range Abandoned(purpose) {
		_ = os.RemoveAll(folder) // another user's stays
	}
	return os.MkdirTemp("", tempPrefix+purpose+"-"+strconv.Itoa(os.Getpid())+"-")
}

// Abandoned lists the folders that TempDir made for gateways that are gone.
func Abandoned(purpose string) (folders []string) {
	prefix := tempPrefix + purpose + "-"
	all, _ := filepath.Glob(filepath.Join(os.TempDir(), prefix+"*")) // a bad pattern finds nothing
	for _, folder := range all {
		owner, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(folder), prefix), "-")
		if pid, err := strconv.Atoi(owner); err == nil && !Alive(pid) {
			folders = append(folders, folder)
		}
	}
	return folders
}
