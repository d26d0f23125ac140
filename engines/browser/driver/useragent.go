package driver

import (
	"runtime"
	"strings"
)

// UserAgentOverride is the parameters of Emulation.setUserAgentOverride. Without the metadata Chromium
// would send no client hints, which is right only for a Safari. It fills in its own brands and versions.
func UserAgentOverride(userAgent string) map[string]any {
	params := map[string]any{"userAgent": userAgent}
	if !strings.Contains(userAgent, "Chrome/") {
		return params
	}
	platform, architecture := "Linux", "x86"
	if runtime.GOARCH == "arm64" {
		architecture = "arm"
	}
	switch {
	case strings.Contains(userAgent, "Android"):
		platform, architecture = "Android", ""
	case strings.Contains(userAgent, "Windows"):
		platform = "Windows"
	case strings.Contains(userAgent, "Macintosh"):
		platform = "macOS"
	}
	params["userAgentMetadata"] = map[string]any{
		"platform": platform, "platformVersion": "", "architecture": architecture, "model": "", "mobile": strings.Contains(userAgent, "Mobile"),
	}
	return params
}
