//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	gt "browser-gateway/gateway/gatewaytest"
)

func processesNaming(t *testing.T, word string) (count int) {
	t.Helper()
	list, err := exec.Command("ps", "-A", "-ww", "-o", "args=").Output()
	must(t, err)
	for line := range strings.Lines(string(list)) {
		if strings.Contains(line, word) {
			count++
		}
	}
	return count
}

func TestTheBrowserDiesWithAKilledGateway(t *testing.T) {
	gt.SkipIfShort(t)
	t.Parallel()
	site := gt.Serve(t, gt.Routes{"/": gt.HTML(`<div id="root"></div><script>root.textContent = "Drawn" + " late"</script>`)})
	temporary, err := os.MkdirTemp("", "kill") // short, since Chromium puts a socket in it
	must(t, err)
	defer func() { _ = os.RemoveAll(temporary) }()

	environ := gt.Environ(t, nil)
	environ["TMPDIR"] = temporary
	gateway := connect(t, program(t, environ, "mcp"))
	reply := gateway.call("browser", gt.Args{"url": site.URL})
	profile := "--user-data-dir=" + filepath.Join(temporary, "browser-gateway-")
	if !strings.Contains(reply, "Drawn late") || processesNaming(t, profile) == 0 {
		t.Fatalf("no browser stayed warm after: %s", reply)
	}

	gateway.kill()
	gt.Eventually(t, "the browser has gone", func() bool { return processesNaming(t, profile) == 0 })

	if out, err := program(t, environ, "read", site.URL).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if left, _ := filepath.Glob(filepath.Join(temporary, "*", "SingletonSocket")); len(left) > 0 {
		t.Errorf("the next gateway did not sweep away %v", left)
	}
}
