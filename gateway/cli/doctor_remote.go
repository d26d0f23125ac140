package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines/browser/cdp"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/engines/browser/playwright"
	"browser-gateway/gates"
)

const endpointPatience = time.Minute

// examineEndpoints opens a blank tab in each browser that a variable names.
func (a *cli) examineEndpoints(ctx context.Context) (findings []finding) {
	guard := gates.NewGuard(a.cfg)
	for _, e := range []struct {
		name     string
		endpoint config.Endpoint
		driver   driver.Driver
	}{
		{"cdp-url", a.cfg.CDPURL, cdp.New(a.cfg, slog.New(slog.DiscardHandler))},
		{"grid-url", a.cfg.GridURL, cdp.New(a.cfg, slog.New(slog.DiscardHandler))},
		{"pw-url", a.cfg.PlaywrightURL, playwright.New(a.cfg, guard, slog.New(slog.DiscardHandler))},
	} {
		if e.endpoint != "" {
			detail, err := describeBrowser(ctx, guard, e.driver, e.endpoint.Host())
			findings = append(findings, findingOf(e.name, detail, err))
		}
		e.driver.Close()
	}
	return findings
}

func describeBrowser(ctx context.Context, guard *gates.Guard, d driver.Driver, host string) (string, error) {
	ctx, stop := context.WithTimeout(ctx, endpointPatience)
	defer stop()
	proxy, err := guard.Listen(nil)
	if err != nil {
		return "", err
	}
	defer proxy.Close()
	start := time.Now()
	window, err := d.Open(ctx, driver.Options{
		Proxy:  proxy.Addr(),
		Admit:  func(driver.Request) driver.Admission { return driver.Admission{} },
		Listen: func(driver.Tab, driver.Event) {},
	})
	if err != nil {
		return "", err
	}
	defer window.Close()
	tab, err := window.NewTab(ctx)
	if err != nil {
		return "", err
	}
	answer, err := tab.Eval(ctx, driver.Call{Function: `() => navigator.userAgent.match(/Chrome\/\d+/)?.[0] ?? "a browser"`})
	if err != nil {
		return "", err
	}
	guarded := "its requests are checked one by one, which misses WebSockets and its own DNS"
	if c, ok := window.(interface{ Proxied() bool }); ok && c.Proxied() {
		guarded = "it is on this machine, and all its traffic is checked"
	}
	var product string
	err = json.Unmarshal(answer, &product)
	return fmt.Sprintf("%s at %s opened a tab in %d ms; %s", product, host, time.Since(start).Milliseconds(), guarded), err
}
