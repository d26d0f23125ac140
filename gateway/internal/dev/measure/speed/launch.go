package speed

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"browser-gateway/engines/browser/cdp"
	"browser-gateway/engines/subprocess/proc"
	"browser-gateway/gateway/internal/dev/measure/rig"
)

// arena is what the contestants have in common.
type arena struct {
	*rig.Rig
	site     *site
	peers    string // npm's prefix
	chromium string
}

// prepare gets every contestant ready, outside the timings.
func (a *arena) prepare(ctx context.Context, field []*contestant) error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	a.peers = filepath.Join(cache, "browser-gateway-dev", "peers")
	if err := a.wrapChromium(); err != nil {
		return err
	}
	for _, c := range field {
		if c.name == ours {
			err = a.Build(ctx)
		} else {
			err = a.install(ctx, c)
		}
		if err != nil {
			return fmt.Errorf("preparing %s: %w", c.name, err)
		}
	}
	return nil
}

// install skips the package's scripts, which would download a browser.
func (a *arena) install(ctx context.Context, peer *contestant) error {
	manifest, _ := os.ReadFile(a.module(peer.npm + "/package.json")) // then it is installed
	if gjson.GetBytes(manifest, "version").String() != peer.version {
		a.Say("installing %s %s into %s", peer.npm, peer.version, a.peers)
		npm := proc.Spec{Path: "npm", Env: a.Config.InstallerEnv(), Args: []string{
			"install", "--prefix", a.peers, "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund", peer.npm + "@" + peer.version,
		}}
		if err := errors.Join(os.MkdirAll(a.peers, 0o755), proc.Attach(ctx, npm, a.Log)); err != nil {
			return err
		}
	}
	return os.Chmod(a.module(peer.program), 0o755)
}

func (a *arena) module(path string) string { return filepath.Join(a.peers, "node_modules", path) }

// wrapChromium writes the script through which all start the same browser, with the same flags and no network.
func (a *arena) wrapChromium() error {
	browser, err := cdp.Find(a.Config)
	if err != nil {
		return err
	}
	script := "#!/bin/sh\nexec '" + strings.ReplaceAll(browser, "'", `'\''`) + "' --no-first-run --disable-gpu --disable-quic --disable-sync" +
		" --disable-background-networking --disable-component-update '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'"
	if os.Geteuid() == 0 {
		script += " --no-sandbox"
	}
	a.chromium = filepath.Join(a.Scratch, "chromium")
	return os.WriteFile(a.chromium, []byte(script+` "$@"`+"\n"), 0o755)
}

// run starts a contestant for some work, and afterwards ends all that it started. As shipped, it has only its default tools.
func (a *arena) run(ctx context.Context, c *contestant, asShipped bool, work func(*session)) error {
	s := &session{contestant: c, ctx: ctx, site: a.site, home: filepath.Join(a.Scratch, c.name)}
	spec, err := a.command(c, s.home, asShipped)
	if err = errors.Join(err, os.MkdirAll(s.home, 0o700)); err != nil {
		return err
	}
	spec.Dir, spec.Env = s.home, append(spec.Env, "TMPDIR="+s.home)
	defer func() {
		if left := endDescendants(); left > 0 {
			a.Say("%s left %d processes running", c.name, left)
		}
	}()
	s.spec, s.spawned = spec, time.Now()
	if s.client, err = rig.Start(ctx, spec); err != nil {
		return err
	}
	defer s.client.Close()
	if work(s); !asShipped && c.closeTool != "" {
		_, _, err = s.client.Call(ctx, c.closeTool, args{})
	}
	return err
}

func (a *arena) command(c *contestant, home string, asShipped bool) (proc.Spec, error) {
	if c.name == ours {
		return a.Gateway("CHROME=" + a.chromium)
	}
	basics := []string{"HOME=" + home, "PATH=" + a.Config.Lookup("PATH"), "LANG=" + a.Config.Lookup("LANG")}
	return proc.Spec{Path: a.module(c.program), Args: c.flags(a.chromium, asShipped), Env: slices.Concat(basics, a.Offline(), c.env(a.chromium))}, nil
}
