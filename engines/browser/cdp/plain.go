package cdp

import (
	"context"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"browser-gateway/config"
	"browser-gateway/engines"
	"browser-gateway/engines/subprocess/proc"
)

const quitPatience = 10 * time.Second

// ShowPlain runs a Chromium that nothing drives, since Google and others refuse a sign-in under remote
// debugging. It returns when the person has quit it, or has had it quit by ending ctx.
func ShowPlain(ctx context.Context, cfg *config.Config, profileDir, proxy, address string, started func()) error {
	path, err := Find(cfg)
	if err != nil {
		return err
	}
	p := &pipe{path: path, profile: profileDir}
	args := slices.Concat(Flags(), []string{"--user-data-dir=" + profileDir}, proxyFlags(proxy), []string{"--", address})
	if p.process, err = proc.Start(proc.Spec{Path: path, Args: args, Env: cfg.ChildEnv()}); err != nil {
		return p.failed(err.Error())
	}
	defer p.close()
	started()
	select {
	case <-p.process.Done():
		if p.process.ExitCode() != 0 {
			return p.failed(p.process.Stderr())
		}
		return nil
	case <-ctx.Done():
	}
	askToQuit(context.WithoutCancel(ctx), cfg, p.process.Pid())
	select {
	case <-p.process.Done():
		return nil
	case <-time.After(quitPatience):
		return engines.Errorf(engines.CodeEngineFailed, "the browser did not quit, so the sign-in may not be saved").WithHint("run login again, and quit the browser yourself")
	}
}

// askToQuit reaches the main process alone: a profile's cookies get to the disk only in an orderly exit.
func askToQuit(ctx context.Context, cfg *config.Config, pid int) {
	if runtime.GOOS == "windows" {
		_, _ = proc.Run(ctx, proc.Spec{Path: "taskkill", Args: []string{"/pid", strconv.Itoa(pid)}, Env: cfg.ChildEnv()}) // the caller sees if it stays
	} else if process, err := os.FindProcess(pid); err == nil {
		_ = process.Signal(os.Interrupt) // likewise
	}
}

// TryPage has a Chromium show an empty page under our flags, sandbox included. If it cannot, it gives what that printed.
func TryPage(ctx context.Context, cfg *config.Config, path string) (complaint string, ok bool) {
	profile, err := proc.TempDir(tempPurpose)
	if err != nil {
		return err.Error(), false
	}
	defer os.RemoveAll(profile)
	args := append(append(Flags(), headlessFlags()...), "--user-data-dir="+profile, "--no-proxy-server", "--dump-dom", "about:blank")
	result, err := proc.Run(ctx, proc.Spec{Path: path, Args: args, Env: cfg.ChildEnv(), MaxOutput: 1 << 20})
	if err != nil {
		return err.Error(), false
	}
	return strings.TrimSpace(string(result.Stderr)), result.ExitCode == 0
}
