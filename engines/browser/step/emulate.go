package step

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/driver"
)

const minSide, maxSide = 100, 8000

func devices() map[string]driver.Emulation {
	const (
		iPhone  = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
		iPad    = "Mozilla/5.0 (iPad; CPU OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
		android = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Mobile Safari/537.36"
	)
	handheld := func(width, height int, scale float64, userAgent string) driver.Emulation {
		return driver.Emulation{Width: width, Height: height, Scale: scale, Mobile: true, UserAgent: userAgent}
	}
	return map[string]driver.Emulation{
		"desktop": {}, "mobile": handheld(390, 844, 3, iPhone), "tablet": handheld(820, 1180, 2, iPad),
		"iphone": handheld(390, 844, 3, iPhone), "iphone se": handheld(375, 667, 2, iPhone), "iphone 15": handheld(393, 852, 3, iPhone),
		"ipad": handheld(820, 1180, 2, iPad), "pixel": handheld(412, 915, 2.625, android), "galaxy": handheld(360, 780, 3, android),
	}
}

// Emulation is what a tab pretends after the step. A device's family stands in for a model that is not listed.
func Emulation(was driver.Emulation, value string) (driver.Emulation, error) {
	value = strings.Join(strings.Fields(strings.ToLower(value)), " ")
	if value == "dark" || value == "light" {
		was.ColorScheme = value
		return was, nil
	}
	if network, known := map[string]string{"offline": driver.Offline, "slow": driver.Slow, "online": ""}[value]; known {
		was.Network = network
		return was, nil
	}
	family, _, _ := strings.Cut(value, " ")
	for _, name := range []string{value, family} {
		if device, known := devices()[name]; known {
			device.ColorScheme, device.Network = was.ColorScheme, was.Network
			return device, nil
		}
	}
	_, err := fmt.Sscanf(value+"\n", "%dx%d\n", &was.Width, &was.Height)
	if err != nil || min(was.Width, was.Height) < minSide || max(was.Width, was.Height) > maxSide {
		return was, engines.Invalid("emulate cannot take %.60q", value).WithHint("give WIDTHxHEIGHT from %d to %d a side, dark, light, offline, slow, online, or one of %s",
			minSide, maxSide, strings.Join(slices.Sorted(maps.Keys(devices())), ", "))
	}
	return was, nil
}

func checkEmulation(value string) error {
	_, err := Emulation(driver.Emulation{}, value)
	return err
}
