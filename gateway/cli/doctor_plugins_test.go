package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"browser-gateway/gateway/gatewaytest"
)

func TestDoctorReportsEachPluginAndPassesDespiteBrokenOnes(t *testing.T) {
	gatewaytest.SkipIfShort(t)
	folder := t.TempDir()
	const good = `{"command": "node", "tools": {"look": "", "run": "custom_script"}}`
	files := []struct{ name, text, want string }{
		{"good", good, "for look, run [gate custom_script: closed]"},
		{"fetch", good, "fetch is a built-in engine"},
		{"comma", "{\n\"command\": \"node\",\n}", "comma.json:3: "},
		{"typo", strings.Replace(good, "custom_script", "script", 1), "is no permission"},
		{"absent", strings.Replace(good, "node", "./absent", 1), "absent.json cannot be started"},
	}
	for _, file := range files {
		os.WriteFile(filepath.Join(folder, file.name+".json"), []byte(file.text), 0o600)
	}
	printed := runInProcess(t, gatewaytest.Vars{"ENGINES_DIR": folder}, 0, "doctor")
	for _, file := range files {
		if !strings.Contains(printed, file.want) {
			t.Errorf("want %q in:\n%s", file.want, printed)
		}
	}
}
