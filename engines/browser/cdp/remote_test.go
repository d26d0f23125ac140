//go:build linux

package cdp

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"browser-gateway/config"
	"browser-gateway/config/home"
	"browser-gateway/engines"
)

func TestAChromeOpenedFromItsInspectPageIsFoundByItsFile(t *testing.T) {
	chrome := httptest.NewServer(http.NotFoundHandler())
	defer chrome.Close()
	user := t.TempDir()
	cfg, err := config.Load(map[string]string{"HOME": user, config.Prefix + "CDP_URL": chrome.URL})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := dial(t.Context(), cfg); err == nil || !strings.Contains(engines.AsError(err).Hint, "chrome://inspect") {
		t.Errorf("with no file: %v", err)
	}
	address, _ := url.Parse(chrome.URL)
	if err := home.WriteFile(filepath.Join(user, ".config/google-chrome/DevToolsActivePort"), []byte(address.Port()+"\n/devtools/browser/7f")); err != nil {
		t.Fatal(err)
	}
	if got, err := endpointOf(t.Context(), cfg); err != nil || got.String() != "ws://"+address.Host+"/devtools/browser/7f" {
		t.Errorf("got %v, %v", got, err)
	}
}
