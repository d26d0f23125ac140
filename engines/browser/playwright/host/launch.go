package host

import (
	"net"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	pw "github.com/mxschmitt/playwright-go"

	"browser-gateway/engines"
	"browser-gateway/engines/browser/cdp"
	"browser-gateway/engines/browser/driver"
	"browser-gateway/gates/safe"
)

// browser is one running browser.
type browser struct {
	pw.Browser
	host      *host
	remote    bool          // it is a Playwright server's, out of our proxy's reach
	incoming  string        // where downloads grow
	receiving atomic.Int64  // how many do
	devtools  pw.CDPSession // nil unless it is Chromium
	holding   sync.Mutex    // for changing which requests it holds
	tunnels   tunnels
	gone      chan struct{} // closed when a Chromium disconnects
	userAgent *string       // nil for its own
}

func (h *host) open(to To[Launch]) error {
	c := &browsingContext{host: h, id: to.ID, Launch: to.Value}
	var err error
	if c.ProfileDir != "" {
		err = c.openProfile()
	} else {
		err = c.openThrowaway()
	}
	if err == nil {
		err = c.prepare()
	}
	if err != nil {
		_ = c.close(none{}) // the first error says more
		if c.Browser.Server != "" {
			return unconnected(c.Browser.Server, err)
		}
		return unstarted(c.Browser.Name, err)
	}
	return nil
}

func unstarted(name string, err error) error {
	hint := "run `browser-gateway doctor`"
	if strings.Contains(err.Error(), "Executable doesn't exist") {
		hint = "install Playwright's build with `npx playwright-core@" + Version + " install " + name + "`"
	}
	why, _, _ := strings.Cut(err.Error(), "\n")
	return engines.Errorf(engines.CodeEngineUnavailable, "Playwright could not start %s", name).Quoting(why).WithHint("%s", hint)
}

// Version is that of npm's playwright-core, which must be the one that the library was made for.
const Version = "1.64.1"

// sharesBrowser is false for Firefox, which is safely proxied only as a whole.
func (l Launch) sharesBrowser() bool { return l.ProfileDir == "" && l.Browser.Name != "firefox" }

func (h *host) kind(b Browser) pw.BrowserType {
	return map[string]pw.BrowserType{"chromium": h.playwright.Chromium, "firefox": h.playwright.Firefox, "webkit": h.playwright.WebKit}[b.Name]
}

func (l Launch) launchOptions() (pw.BrowserTypeLaunchOptions, error) {
	incoming, err := os.MkdirTemp("", "downloads") // inside the worker's own temporary folder
	options := pw.BrowserTypeLaunchOptions{Headless: new(!l.Browser.Headed), DownloadsPath: &incoming}
	if l.Browser.Path != "" {
		options.ExecutablePath = &l.Browser.Path
	}
	switch l.Browser.Name {
	case "chromium":
		options.Args, options.ChromiumSandbox = cdp.Flags(), new(true) // the flags turn it off for root
		if !l.Browser.Headed {
			options.Args = append(options.Args, "--disable-gpu")
		}
	case "firefox":
		options.FirefoxUserPrefs = firefoxPreferences(l.Proxy)
		if l.Browser.Path != "" {
			options.Channel = new("moz-firefox") // a stock Firefox, over WebDriver BiDi
		}
	}
	return options, err
}

// firefoxPreferences stand in for Playwright's proxy option, which over BiDi covers http: and leaves https: direct.
func firefoxPreferences(proxy string) map[string]any {
	address, portText, _ := net.SplitHostPort(proxy) // it is our listener's
	port, _ := strconv.Atoi(portText)
	return map[string]any{
		"network.proxy.type": 1, "network.proxy.no_proxies_on": "", "network.proxy.allow_hijacking_localhost": true,
		"network.proxy.http": address, "network.proxy.http_port": port, "network.proxy.ssl": address, "network.proxy.ssl_port": port,
		"network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
		"media.peerconnection.enabled": false, "network.webtransport.enabled": false, "network.http.http3.enable": false,
		"network.dns.disablePrefetch": true, "network.trr.mode": 5,
		"browser.sessionhistory.max_total_viewers": 0, // Playwright never hears of a page that returns from this cache
	}
}

func (l Launch) contextOptions() pw.BrowserNewContextOptions {
	options := pw.BrowserNewContextOptions{AcceptDownloads: new(l.Downloads != "")}
	if l.Browser.Server == "" && (l.Browser.Name != "firefox" || l.Browser.Path == "") {
		options.Proxy = &pw.Proxy{Server: "http://" + l.Proxy}
	}
	if l.Browser.Headed {
		options.NoViewport = new(true)
	} else {
		options.Viewport = &pw.Size{Width: driver.DefaultWidth, Height: driver.DefaultHeight}
	}
	return options
}

func (c *browsingContext) openThrowaway() (err error) {
	if c.browser, err = c.host.browserFor(c.Launch); err != nil {
		return err
	}
	options := c.contextOptions()
	options.UserAgent = c.browser.userAgent
	c.context, err = c.browser.NewContext(options)
	return err
}

func (c *browsingContext) openProfile() error {
	launch, err := c.launchOptions()
	if err != nil {
		return err
	}
	own := c.contextOptions()
	c.context, err = c.host.kind(c.Browser).LaunchPersistentContext(c.ProfileDir, pw.BrowserTypeLaunchPersistentContextOptions{
		Headless: launch.Headless, DownloadsPath: launch.DownloadsPath, ExecutablePath: launch.ExecutablePath, Args: launch.Args,
		ChromiumSandbox: launch.ChromiumSandbox, AcceptDownloads: own.AcceptDownloads, Proxy: own.Proxy, NoViewport: own.NoViewport, Viewport: own.Viewport,
	})
	if err != nil {
		return err
	}
	c.browser = &browser{Browser: c.context.Browser(), host: c.host, incoming: *launch.DownloadsPath}
	c.browser.logLife(c.Browser.Name)
	return c.browser.attach()
}

func (b *browser) logLife(name string) {
	log := func(message string) { _ = Logged.Send(b.host.conn, Line{message, name}) } // plain data always encodes
	log("browser started")
	b.OnDisconnected(func(pw.Browser) { log("browser ended") })
}

func (h *host) browserFor(l Launch) (*browser, error) {
	if !l.sharesBrowser() {
		return h.launch(l)
	}
	h.launching.Lock()
	defer h.launching.Unlock()
	if b := h.shared[l.Browser]; b != nil && b.answers() {
		return b, nil
	}
	b, err := h.launch(l)
	h.shared[l.Browser] = b
	return b, err
}

// answers asks Chromium itself, since Playwright learns of a death late.
func (b *browser) answers() bool {
	if b.devtools == nil {
		return b.IsConnected()
	}
	select {
	case err := <-safe.Async(func() error { return send(b.devtools, "Browser.getVersion", nil, nil) }):
		return err == nil
	case <-b.gone: // Playwright then leaves the question open for ever
		return false
	}
}

func (h *host) launch(l Launch) (*browser, error) {
	if l.Browser.Server != "" {
		return h.connect(l.Browser)
	}
	options, err := l.launchOptions()
	if err != nil {
		return nil, err
	}
	b := &browser{host: h, incoming: *options.DownloadsPath}
	if b.Browser, err = h.kind(l.Browser).Launch(options); err != nil {
		return nil, err
	}
	b.logLife(l.Browser.Name)
	if l.Browser.Name == "chromium" {
		if err := b.attach(); err != nil {
			_ = b.Close() // unguarded, it must not be used
			return nil, err
		}
	}
	return b, nil
}
