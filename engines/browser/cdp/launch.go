package cdp

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/proc"
)

// maxMessage bounds what a page can make us hold.
const maxMessage = 200 << 20

// Flags are those that any Chromium of ours gets, whichever driver starts it.
func Flags() []string {
	flags := append(PortableFlags(), "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1") // names are for the guard's proxy to look up
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium refuses to start as root with it
	}
	return flags
}

func headlessFlags() []string { return []string{"--headless", "--hide-scrollbars", "--disable-gpu"} }

// PortableFlags are those that also suit a Chromium on another machine.
func PortableFlags() []string {
	return []string{
		// No traffic of the browser's own, and none around the guard's proxy.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-default-apps",
		"--disable-domain-reliability", "--disable-client-side-phishing-detection", "--disable-breakpad", "--no-pings",
		"--disable-quic", "--metrics-recording-only", "--disable-field-trial-config",
		"--force-webrtc-ip-handling-policy=disable_non_proxied_udp", "--webrtc-ip-handling-policy=disable_non_proxied_udp",

		// Nothing that waits for a person, or slows a tab that nobody looks at.
		"--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen", "--disable-extensions",
		"--disable-component-extensions-with-background-pages", "--password-store=basic", "--use-mock-keychain",
		"--disable-popup-blocking", "--disable-prompt-on-repost", "--disable-hang-monitor", "--disable-dev-shm-usage",
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-ipc-flooding-protection", "--allow-pre-commit-input", "--disable-smooth-scrolling", "--mute-audio",

		"--disable-back-forward-cache",
		"--disable-features=" + strings.Join([]string{
			"Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication", "NetworkTimeServiceQuerying",
			"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", // a URL is opened as it was written
			"RenderDocument", "ProactivelySwapBrowsingInstance", // a navigation reuses the frame, which saves a quarter of its time
			"PaintHolding", "Prerender2", // the page that gets input is the page that we see
			"ProcessPerSiteUpToMainFrameThreshold",                                                                    // a hung tab hangs no other
			"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "WebUIReloadButton", "InitialWebUI", // each is a process for every window
		}, ","),
	}
}

type launchOptions struct {
	profileDir string // "" for a temporary one
	proxy      string // for the default context; "" leaves it no way out
	headed     bool
}

// pipe is a Chromium of ours. It exits when the pipe closes, so it cannot outlive us.
type pipe struct {
	path      string
	process   *proc.Process
	messages  *bufio.Reader
	profile   string
	temporary string // the profile, if it is ours to remove
}

func launch(cfg *config.Config, options launchOptions) (*pipe, error) {
	path, err := Find(cfg)
	if err != nil {
		return nil, err
	}
	p := &pipe{path: path}
	if options.profileDir == "" {
		sweepSocketFolders()
		if p.temporary, err = proc.TempDir(tempPurpose); err != nil {
			return nil, p.failed(err.Error())
		}
		options.profileDir = p.temporary
	}
	p.profile = options.profileDir
	args := append(Flags(), "--remote-debugging-pipe", "--no-startup-window", "--user-data-dir="+options.profileDir)
	if options.proxy != "" {
		args = append(args, proxyFlags(options.proxy)...)
	} else {
		args = append(args, "--no-proxy-server")
	}
	if !options.headed {
		args = append(args, headlessFlags()...)
	}
	p.process, err = proc.Start(proc.Spec{
		Path: path, Args: args, Env: cfg.ChildEnv(), SidePipes: true, ExitsOnEOF: true,
		HandleArgs: func(reads, writes uintptr) []string {
			return []string{fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", reads, writes)}
		},
	})
	if err != nil {
		p.removeTemporary()
		return nil, p.failed(err.Error())
	}
	p.messages = bufio.NewReaderSize(p.process.Out, 64<<10)
	return p, nil
}

func proxyFlags(address string) []string {
	return []string{"--proxy-server=http://" + address, "--proxy-bypass-list=" + proxyLoopbackToo}
}

// proxyLoopbackToo cancels Chromium's rule that loopback bypasses a proxy.
const proxyLoopbackToo = "<-loopback>"

func (p *pipe) failed(detail string) error {
	lines := strings.Split(strings.TrimSpace(detail), "\n")
	return engines.Errorf(engines.CodeEngineUnavailable, "the browser %s did not start", p.path).
		Quoting(strings.Join(lines[max(0, len(lines)-4):], "\n")).
		WithHint("run `browser-gateway doctor`, or set %sCHROME to another browser", config.Prefix)
}

func (p *pipe) read() ([]byte, error) {
	var whole []byte
	for len(whole) <= maxMessage {
		part, err := p.messages.ReadSlice(0)
		whole = append(whole, part...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimSuffix(whole, []byte{0}), err
		}
	}
	return nil, bufio.ErrTooLong
}

func (p *pipe) write(messages [][]byte) error {
	_, err := p.process.In.Write(bytes.Join(append(messages, nil), []byte{0}))
	return err
}

func (p *pipe) close() {
	socket, err := os.Readlink(filepath.Join(p.profile, singletonSocket))
	p.process.Stop()
	if err == nil {
		removeSocketFolder(filepath.Dir(socket))
	}
	p.removeTemporary()
}

// singletonSocket is a link in the profile, to a socket in a temporary folder of Chromium's own.
const singletonSocket = "SingletonSocket"

const tempPurpose = "chromium"

// sweepSocketFolders removes those of browsers that died with their gateway, while their profiles still name them.
func sweepSocketFolders() {
	for _, profile := range proc.Abandoned(tempPurpose) {
		socket, err := os.Readlink(filepath.Join(profile, singletonSocket))
		if folder := filepath.Dir(socket); err == nil && filepath.Dir(folder) == filepath.Dir(profile) { // anyone may have made the link
			removeSocketFolder(folder)
		}
	}
}

// removeSocketFolder does what a killed Chromium could not. It spares a socket that another Chromium on the profile still serves.
func removeSocketFolder(folder string) {
	if served, err := net.Dial("unix", filepath.Join(folder, singletonSocket)); err == nil {
		_ = served.Close()
		return
	}
	for _, name := range []string{singletonSocket, "SingletonCookie", ""} {
		_ = os.Remove(filepath.Join(folder, name))
	}
}

func (p *pipe) removeTemporary() {
	if p.temporary != "" {
		_ = os.RemoveAll(p.temporary) // what stays is swept by a later start
	}
}
