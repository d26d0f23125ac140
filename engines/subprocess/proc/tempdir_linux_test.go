package proc

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheFolderOfAKilledGatewayIsSweptThoughNobodyReapsIt(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	owner := exec.Command("sleep", "60")
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	defer owner.Wait()
	defer owner.Process.Kill()
	folder := filepath.Join(os.TempDir(), fmt.Sprint(tempPrefix, "test-", owner.Process.Pid, "-1"))
	os.Mkdir(folder, 0o700)
	swept := func() bool {
		TempDir("test")
		_, err := os.Stat(folder)
		return err != nil
	}
	if swept() {
		t.Fatal("a running gateway's folder was swept")
	}
	owner.Process.Kill()
	eventually(t, "the sweep", swept)
}
